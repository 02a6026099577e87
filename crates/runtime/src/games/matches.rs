//! Matches in any game, and their results in words or for `serde`.

use std::fmt;

use anyhow::{Context, ensure};
use menace::prelude::*;
use menace::search::{ArenaError, Balance, Tally};
use serde::Serialize;

use super::Host;
use super::any_game::{Kind, Typed};
use super::entrant::{Entrant, Style, THINKING_TIME};

/// How a match is held.
pub struct Match {
    pub games: usize,
    /// Random plies that open each pair of games, unless the game's usual number will do.
    pub opening: Option<u32>,
    /// The two differences in Elo of a sequential test.
    pub sprt: Option<(f64, f64)>,
    pub seed: u64,
}

fn contestant<'a, G: Kind<K>, K: 'static>(
    entrant: &'a Entrant,
    game: &G,
) -> anyhow::Result<Contestant<'a, G, K>> {
    const NO_CHANCE: &str = "`,eval=score` and `,selective` are only for games without chance";
    let mut contestant = match entrant.style {
        Style::Random => Contestant::random(),
        Style::Engine(limits) => Contestant::look_ahead(limits),
        Style::ByScore(limits) => G::by_score(limits).context(NO_CHANCE)?,
        Style::Mcts(limits) => Contestant::mcts(limits),
        Style::Level(level) => Opponent::new()
            .limits(Limits::time(THINKING_TIME))
            .level(level)
            .into(),
    };
    if entrant.is_selective {
        ensure!(G::HAS_VALUES, NO_CHANCE);
        contestant = contestant.selective();
    }
    if let Some(model) = &entrant.model {
        contestant = contestant.evaluator(model.evaluator(game)?);
    }
    Ok(contestant)
}

impl Match {
    pub(super) fn arena<'a, G: Kind<K>, K: 'static>(
        &self,
        game: &'a Typed<G, K>,
        usual_opening: u32,
        host: &'a dyn Host,
    ) -> anyhow::Result<Arena<'a, G>> {
        let arena = Arena::new(game.starts()?)
            .games(self.games)
            .opening_plies(self.opening.unwrap_or(usual_opening))
            .seed(self.seed)
            .memory_limit(host.memory_limit())
            .on_progress(|so_far| host.show_progress(so_far.fraction()));
        let arena = match &game.other_start {
            Some(other) => arena.other_start(|_| other.clone()),
            None => arena,
        };
        Ok(match self.sprt {
            Some((lower, higher)) => arena.sequential_test(lower, higher),
            None => arena,
        })
    }

    pub(super) fn hold<G: Kind<K>, K: 'static>(
        &self,
        game: &Typed<G, K>,
        players: [&Entrant; 2],
        host: &dyn Host,
    ) -> anyhow::Result<MatchReport> {
        let arena = self.arena(game, G::OPENING_PLIES, host)?;
        let [one, other] = players.map(|entrant| contestant(entrant, game.record.position()));
        let (one, other) = (one?, other?);
        match host.watched(|cancel| arena.cancel_with(cancel).run(&one, &other)) {
            Err(ArenaError::Cancelled { so_far, .. }) => Ok(self.report(*so_far, true)),
            tally => Ok(self.report(tally?, false)),
        }
    }

    fn report(&self, tally: Tally, is_cut_short: bool) -> MatchReport {
        let accepted = |(lower, higher)| {
            let verdict = tally.sequential_test(lower, higher);
            verdict.map(|is_higher| if is_higher { higher } else { lower })
        };
        MatchReport {
            result: Side::of(&tally),
            elo: tally.elo(),
            elo_interval: tally.elo_interval().into_inner(),
            seed: self.seed,
            sprt: self.sprt.map(accepted),
            opponent_payoff: tally.mean_payoffs()[1],
            plies: tally.median_length(),
            seats: tally.by_seat().iter().map(Side::of).collect(),
            tally,
            is_cut_short,
        }
    }
}

/// The games from the side of one player or seat.
#[derive(Serialize)]
struct Side {
    wins: usize,
    draws: usize,
    losses: usize,
    share: f64,
    share_interval: (f64, f64),
    payoff: f64,
}

impl Side {
    fn of(tally: &Tally) -> Self {
        Self {
            wins: tally.wins(),
            draws: tally.draws(),
            losses: tally.losses(),
            share: tally.share(),
            share_interval: tally.share_interval().into_inner(),
            payoff: tally.mean_payoffs()[0],
        }
    }
}

/// It prints as one line, and with `{:#}` adds the seats, the payoffs and the length.
#[derive(Serialize)]
pub struct MatchReport {
    #[serde(flatten)]
    result: Side,
    elo: f64,
    elo_interval: (f64, f64),
    seed: u64,
    /// If there is a sequential test, the difference that it accepts.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[expect(clippy::option_option, reason = "a missing field is not a null one")]
    sprt: Option<Option<f64>>,
    opponent_payoff: f64,
    plies: usize,
    seats: Vec<Side>,
    #[serde(skip)]
    tally: Tally,
    #[serde(skip)]
    pub is_cut_short: bool,
}

impl fmt::Display for MatchReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.tally)?;
        match self.sprt {
            None => {}
            Some(None) => write!(f, "; the sequential test needs more games")?,
            Some(Some(elo)) => write!(f, "; the sequential test accepts Elo {elo:+}")?,
        }
        if f.alternate() {
            let (own, other, plies) = (self.result.payoff, self.opponent_payoff, self.plies);
            write!(
                f,
                "\n  mean payoffs {own:.3} and {other:.3}; the median game has {plies} plies"
            )?;
            for (number, seat) in (1..).zip(&self.seats) {
                let Side {
                    wins,
                    draws,
                    losses,
                    payoff,
                    ..
                } = seat;
                let share = 100.0 * seat.share;
                write!(
                    f,
                    "\n  player {number}: {wins} won, {draws} drawn, {losses} lost: {share:.1}%, mean payoff {payoff:.3}"
                )?;
            }
        }
        Ok(())
    }
}

/// How a game goes between equal players of one strength.
#[derive(Serialize)]
pub struct BalanceReport {
    nodes: u64,
    games: usize,
    first: f64,
    first_interval: (f64, f64),
    draws: f64,
    plies: usize,
    elo: Option<f64>,
    seats: Vec<Side>,
    #[serde(skip)]
    pub words: String,
}

impl BalanceReport {
    pub(super) fn new(balance: &Balance) -> Self {
        let first = balance.first();
        Self {
            nodes: balance.nodes(),
            games: first.games(),
            first: first.share(),
            first_interval: first.share_interval().into_inner(),
            draws: first.draws() as f64 / first.games() as f64,
            plies: first.median_length(),
            elo: balance.elo(),
            seats: balance.by_seat().iter().map(Side::of).collect(),
            words: balance.to_string(),
        }
    }
}
