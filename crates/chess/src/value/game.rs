//! One short game, which is given to a side as soon as it is clearly won.

use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use web_time::Instant;

use super::ValueError;
use super::armies::Deal;
use super::market::Market;
use super::regression::{Beliefs, Played, logistic};
use crate::chess::Chess;
use menace_base::Cancel;
use menace_search::game::{Game, Player, Record, Status};
use menace_search::search::{Engine, Limits};

const RANDOM_PLIES: usize = 4;

/// An opening is dealt again if it hangs something: the search then differs by so much from the
/// evaluation of the start.
const UPSET: i32 = 150;
const MOST_DEALS: usize = 200;

/// A game is over once a side has led by so much for so many plies.
const DECISIVE: (i32, usize) = (700, 4);

/// A game that lasts so many plies for each rank is scored by the lead, of which this much wins 73%.
const PLIES_A_RANK: usize = 20;
const SCALE: f64 = 200.0;

pub(super) struct Referee<'a> {
    pub(super) nodes: u64,
    pub(super) memory: usize,
    pub(super) cancel: &'a Cancel,
    /// When the games began, and how long they may take.
    pub(super) clock: Option<(Instant, Duration)>,
}

impl Referee<'_> {
    fn time_left(&self) -> Option<Duration> {
        self.clock
            .map(|(start, time)| time.saturating_sub(start.elapsed()))
    }

    pub(super) fn must_stop(&self) -> bool {
        self.cancel.is_cancelled() || self.time_left() == Some(Duration::ZERO)
    }

    /// `None` if it had to stop.
    pub(super) fn play(
        &self,
        market: &Market,
        beliefs: &Beliefs,
        seed: u64,
        number: u64,
    ) -> Result<Option<Played>, ValueError> {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(number);
        let memory = usize::try_from(self.nodes.saturating_mul(64)).unwrap_or(usize::MAX);
        for deals in 0..MOST_DEALS {
            if self.must_stop() {
                return Ok(None);
            }
            let Some(Deal { start, surplus }) = market.deal(beliefs, rng)? else {
                continue;
            };
            let mut engine = Engine::new()
                .memory_limit(memory.clamp(1 << 17, 1 << 27).min(self.memory))
                .keep_table();
            let (expected, mut record) = (start.evaluate(), Record::new(start)?);
            for _ in 0..RANDOM_PLIES + rng.random_range(..2usize) {
                if let Some(&chosen) = record.moves().choose(rng) {
                    record.play(chosen)?;
                }
            }
            // A piece that upsets every opening is worth that.
            let tolerance = UPSET * (1 + deals as i32 / 4);
            if record.status().turn().is_some()
                && (self.think(&mut engine, &record)?.0 - expected).abs() <= tolerance
            {
                let score = self.finish(&mut engine, record)?;
                // A search that was cut short may have misjudged the game.
                let score = score.filter(|_| !self.must_stop());
                return Ok(score.map(|score| Played { surplus, score }));
            }
        }
        Err(ValueError::NoGame)
    }

    /// White's lead, and the move.
    fn think(
        &self,
        engine: &mut Engine,
        record: &Record<Chess>,
    ) -> Result<(i32, Option<crate::Move>), ValueError> {
        const WON: i32 = 100_000;
        let search = engine.analyse(record.position()).history(record.history());
        let limits =
            Limits::nodes(self.nodes).and(self.time_left().map_or(Limits::NONE, Limits::time));
        let analysis = search
            .limits(limits)
            .cancel_with(self.cancel)
            .selective()
            .run()?;
        let value = analysis.value_for(Player::First);
        Ok((
            value.margin().unwrap_or(WON * value.cmp(&-value) as i32),
            analysis.best_move(),
        ))
    }

    /// White's score.
    fn finish(
        &self,
        engine: &mut Engine,
        mut record: Record<Chess>,
    ) -> Result<Option<f64>, ValueError> {
        let (mut lead, mut streak) = (0i32, 0);
        for _ in 0..PLIES_A_RANK * record.position().board().rows() {
            match record.status() {
                Status::Turn(_) if self.must_stop() => return Ok(None),
                Status::Turn(_) => {}
                Status::Won(winner) => return Ok(Some(f64::from(winner == Player::First))),
                _ => return Ok(Some(0.5)),
            }
            let (now, Some(best)) = self.think(engine, &record)? else {
                break;
            };
            streak = if now.abs() >= DECISIVE.0 && now.signum() == lead.signum() {
                streak + 1
            } else {
                0
            };
            if streak == DECISIVE.1 {
                return Ok(Some(f64::from(now > 0)));
            }
            lead = now;
            record.play(best)?;
        }
        Ok(Some(logistic(f64::from(lead) / SCALE)))
    }
}
