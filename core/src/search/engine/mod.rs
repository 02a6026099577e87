//! Alpha-beta search. From the top down:
//!
//! - `deepen` decides which depths to search, and `bracket` which windows;
//! - `line` then finds the moves that go with the value;
//! - `team` runs each such probe on one thread or several;
//! - `worker` is the recursion, with `order` to choose the next move and `table` to remember
//!   what `thrift` finds worth remembering.

mod bracket;
mod deepen;
mod line;
mod node;
mod order;
mod table;
mod team;
mod thrift;
mod window;
mod worker;

use std::fmt;

use super::request::{Request, debug_by_limits, request_options};
use super::{Analysis, DEFAULT_MEMORY, Limits};
use crate::game::{Evaluator, Game, GameError};
use table::Table;
use team::Crew;

/// An alpha-beta searcher for any [`Game`]. It plays for the fastest win, the slowest loss and the
/// largest margin.
///
/// Keep one for a whole game, so that its table's memory is reused. Nothing else carries over from
/// one search to the next unless you ask, so one engine can serve different games.
///
/// ```
/// use menace::games::Maxit;
/// use menace::prelude::*;
///
/// let mut game = Maxit::random(4, 7)?;
/// let mut engine = Engine::new();
/// let promised = engine.solve(&game)?.value();
/// while let Some(best) = engine.solve(&game)?.best_move() {
///     game.play(best);
/// }
/// assert_eq!(promised, Value::from_margin(game.score()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # How exact is exact?
/// The table never confuses two [keys](Game::key) that fit 64 bits. Of wider keys it keeps 79 mixed
/// bits: with a full table of the default size, the chance of one false match in 10¹⁰ look-ups is
/// about 10⁻⁷.
pub struct Engine {
    table: Table,
    keeps_table: bool,
    seed: Option<u64>,
}

impl Engine {
    /// An engine with a table of up to 128 MiB. It allocates nothing yet, and can be a `static`.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            table: Table::new(DEFAULT_MEMORY),
            keeps_table: false,
            seed: None,
        }
    }

    /// Limits the table, which starts small and doubles as it fills. It needs at least 64 bytes.
    #[must_use]
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.table = Table::new(bytes);
        self
    }

    /// Chooses at random among equally good moves. A seed and a position always give one choice.
    #[must_use]
    pub const fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Lets each search start from what the earlier ones learnt.
    ///
    /// All searches must then be of one game, with one board and one evaluator. Games that draw by
    /// repetition start afresh all the same, as their values change with their history.
    #[must_use]
    pub const fn keep_table(mut self) -> Self {
        self.keeps_table = true;
        self
    }

    /// Finds the exact value and a best line, however long it takes.
    ///
    /// # Errors
    /// As [`Search::run`].
    pub fn solve<G: Game>(&mut self, game: &G) -> Result<Analysis<G::Move>, GameError> {
        self.analyse(game).run()
    }

    /// Finds the best move within `limits`.
    ///
    /// # Errors
    /// As [`Search::run`].
    pub fn search<G: Game>(
        &mut self,
        game: &G,
        limits: Limits,
    ) -> Result<Analysis<G::Move>, GameError> {
        self.analyse(game).limits(limits).run()
    }

    /// Prepares a search with more options.
    pub fn analyse<'a, G: Game>(&'a mut self, game: &'a G) -> Search<'a, G> {
        Search {
            engine: self,
            request: Request::new(game),
            evaluator: None,
            crew: None,
        }
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("keeps_table", &self.keeps_table)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}

/// One search by an [`Engine`], being set up.
///
/// ```
/// use menace::games::ConnectFour;
/// use menace::prelude::*;
///
/// let mut depths = Vec::new();
/// let analysis = Engine::new()
///     .analyse(&ConnectFour::new())
///     .limits(Limits::depth(4))
///     .all_moves()
///     .on_progress(|so_far| depths.push(so_far.depth()))
///     .run()?;
/// assert_eq!(analysis.candidates().len(), 7);
/// assert_eq!(depths, [1, 2, 3, 4]);
/// # Ok::<(), menace::game::GameError>(())
/// ```
#[must_use = "a search does nothing until it is run"]
pub struct Search<'a, G: Game> {
    engine: &'a mut Engine,
    request: Request<'a, G>,
    pub(super) evaluator: Option<&'a dyn Evaluator<G>>,
    crew: Option<Crew<G>>,
}

impl<'a, G: Game> Search<'a, G> {
    request_options!();

    /// Evaluates with this instead of [`Game::evaluate`].
    pub fn evaluator(mut self, evaluator: &'a dyn Evaluator<G>) -> Self {
        self.evaluator = Some(evaluator);
        self
    }

    /// Finds the value of every legal move, for [`Analysis::candidates`].
    pub fn all_moves(mut self) -> Self {
        self.request.all_moves = true;
        self
    }

    /// Searches on every thread of the current rayon pool, with one table.
    ///
    /// Exact values are the same on any number of threads. The choice among equal moves may vary.
    pub fn parallel(mut self) -> Self
    where
        G: Send,
        G::Move: Send,
    {
        self.crew = Some(team::probe_together);
        self
    }

    /// Runs the search. Without limits it is exact.
    ///
    /// With a depth limit the value is that of [`minimax`](super::minimax), except that a position
    /// which turns up at several depths may be known from the deepest.
    ///
    /// # Errors
    /// If a player has no move and the game no result for that, if a score is out of range, or if
    /// no limit is reached within [`MAX_DEPTH`](crate::game::MAX_DEPTH) plies.
    pub fn run(self) -> Result<Analysis<G::Move>, GameError> {
        deepen::run(self)
    }
}

debug_by_limits!(Search);
