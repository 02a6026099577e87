//! What a piece is worth: at once by [`estimate`], or by self-play with [`Variant::appraise`].
//!
//! ```
//! use menace::games::chess::{Variant, value};
//! use menace::pieces::Archbishop;
//! use menace::prelude::*;
//!
//! let guess = value::estimate(Archbishop, Board::square(8));
//! let worth = Variant::chess().appraise(Archbishop).games(8).nodes(50).run()?;
//! println!("about {guess:.1} pawns, and by self-play {worth}");
//! # Ok::<(), value::ValueError>(())
//! ```
//!
//! The unit is the pawn of the usual tables, in which a queen, two rooks, two bishops and two
//! knights make 33 on 8×8.

mod armies;
mod error;
mod game;
#[cfg_attr(
    not(feature = "tuning"),
    expect(unreachable_pub, reason = "for `tuning`")
)]
mod least_squares;
mod market;
mod regression;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use rayon::prelude::*;
use web_time::Instant;

pub use crate::estimate::estimate;
use crate::variant::Variant;
pub use error::ValueError;
use market::Market;
use menace_base::Control;
use menace_piece::board::Board;
use menace_piece::piece::Kind;
use menace_piece::pieces::RuntimePiece;
use regression::Beliefs;

/// What the program `tune-values` needs, to fit the estimate.
#[cfg(feature = "tuning")]
pub mod tuning {
    pub use super::least_squares::LeastSquares;
    pub use crate::estimate::{TERMS, WEIGHTS, terms, worth};
}

const USUAL_GAMES: u64 = 1000;

/// More nodes tell a little more in each game, and fewer games in the time.
const USUAL_NODES: u64 = 500;

/// The games between two fits: at first the fewest, and then an eighth of those so far.
const ROUND: RangeInclusive<u64> = 32..=1024;

type Watcher<'a> = Arc<dyn Fn(&Worth) + Send + Sync + 'a>;

/// Self-play to find what a piece is worth, being set up. [`Variant::appraise`] makes one.
///
/// Each game is between two random armies that are thought to be about level, of which one has the
/// piece. A regression of the results on the material gives all the values at once, and the next
/// games are played with those.
#[derive(Clone)]
#[must_use = "an appraisal does nothing until it is run"]
pub struct Appraisal<'a> {
    variant: Variant,
    pieces: Vec<RuntimePiece>,
    board: Option<Board>,
    games: Option<u64>,
    time: Option<Duration>,
    nodes: u64,
    seed: u64,
    watcher: Option<Watcher<'a>>,
    control: Control<'a>,
}

/// What a piece was found to be worth, in pawns. It prints as `8.7 pawns (8.4 to 9.0)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Worth {
    value: f64,
    margin: f64,
    estimate: f64,
    games: u64,
    board: Board,
}

impl Variant {
    /// Prepares to measure a piece in this variant's start. If the variant has a piece with those
    /// moves, that one is measured, with all its rules. Pawns do not promote to a new one.
    pub fn appraise<'a>(&self, piece: impl Kind) -> Appraisal<'a> {
        Appraisal {
            variant: self.clone(),
            pieces: vec![RuntimePiece::of(piece)],
            board: None,
            games: None,
            time: None,
            nodes: USUAL_NODES,
            seed: 0,
            watcher: None,
            control: Control::default(),
        }
    }
}

impl<'a> Appraisal<'a> {
    /// Measures another piece too, for [`run_all`](Self::run_all). Several share each game, so that
    /// they cost less together than apart.
    pub fn and(mut self, piece: impl Kind) -> Self {
        self.pieces.push(RuntimePiece::of(piece));
        self
    }

    /// Plays with the orthodox men on another board, of 5 to 16 ranks and 4 to 16 files. A variant
    /// with another start has its own board.
    pub fn on(mut self, board: Board) -> Self {
        self.board = Some(board);
        self
    }

    /// Stops after so many games. Without this or a time, that is 1,000.
    pub fn games(mut self, games: u64) -> Self {
        self.games = Some(games);
        self
    }

    /// Stops after this time. Without one, the result is the same on any number of threads.
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Sets the positions that the engine visits for each move: 500 unless told.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.nodes = nodes.max(1);
        self
    }

    /// Chooses other armies and openings.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Tells `watcher` the first piece's worth after each round of games, as its interval narrows.
    pub fn on_estimate(mut self, watcher: impl Fn(&Worth) + Send + Sync + 'a) -> Self {
        self.watcher = Some(Arc::new(watcher));
        self
    }

    menace_base::control_methods!(
        'a,
        control,
        /// Limits the tables of all the engines together. They need little: 64 bytes a node each.
        memory_limit
    );

    /// Plays on the current rayon pool. If it is cancelled, it gives the worth so far.
    ///
    /// # Errors
    /// If the variant is malformed, has no use for material, or does not fit the board.
    pub fn run(&self) -> Result<Worth, ValueError> {
        Ok(self.run_all()?[0])
    }

    /// The same, with the worth of each piece in their order.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn run_all(&self) -> Result<Vec<Worth>, ValueError> {
        let market = Market::new(&self.variant, self.board, &self.pieces)?;
        let started = self.time.map(|time| (Instant::now(), time));
        let time_spent =
            || started.map_or(0.0, |(start, time)| start.elapsed().div_duration_f64(time));
        let most = self
            .games
            .unwrap_or(self.time.map_or(USUAL_GAMES, |_| u64::MAX));
        let memory =
            (self.control.memory_limit).map_or(usize::MAX, |it| it / rayon::current_num_threads());
        let referee = game::Referee {
            nodes: self.nodes,
            memory,
            cancel: &self.control.cancel,
            clock: started,
        };
        let (mut beliefs, mut results, mut dealt) = (Beliefs::new(&market), Vec::new(), 0);
        let worths = |beliefs: &Beliefs, games: usize| {
            let worth = |&ware: &usize| Worth {
                value: beliefs.values[ware],
                margin: beliefs.margins[ware],
                estimate: market.wares[ware].estimate,
                games: games as u64,
                board: market.board,
            };
            market.asked.iter().map(worth).collect::<Vec<_>>()
        };
        while dealt < most && !referee.must_stop() {
            let round = (dealt / 8)
                .clamp(*ROUND.start(), *ROUND.end())
                .min(most - dealt);
            let play = |number| referee.play(&market, &beliefs, self.seed, number);
            let played: Vec<_> = (dealt..dealt + round)
                .into_par_iter()
                .map(play)
                .collect::<Result<_, _>>()?;
            results.extend(played.into_iter().flatten());
            dealt += round;
            beliefs.fit(&market, &results);
            self.control
                .report(time_spent().max(dealt as f64 / most as f64).min(1.0));
            if let Some(watcher) = &self.watcher {
                watcher(&worths(&beliefs, results.len())[0]);
            }
        }
        Ok(worths(&beliefs, results.len()))
    }
}

impl fmt::Debug for Appraisal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Appraisal").field("pieces", &self.pieces)).finish_non_exhaustive()
    }
}

impl Worth {
    /// The likeliest value.
    #[must_use]
    pub fn value(&self) -> f64 {
        self.value
    }

    /// Its 95% interval. That is the doubt that more games would remove, and not what stronger
    /// players or other company would change.
    #[must_use]
    pub fn interval(&self) -> RangeInclusive<f64> {
        self.value - self.margin..=self.value + self.margin
    }

    /// The value that the engine gave it before any game.
    #[must_use]
    pub fn estimate(&self) -> f64 {
        self.estimate
    }

    /// The games that were played.
    #[must_use]
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The board that they were played on.
    #[must_use]
    pub fn board(&self) -> Board {
        self.board
    }
}

impl fmt::Display for Worth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (digits, (least, most)) = (f.precision().unwrap_or(1), self.interval().into_inner());
        write!(
            f,
            "{:.digits$} pawns ({least:.digits$} to {most:.digits$})",
            self.value
        )
    }
}
