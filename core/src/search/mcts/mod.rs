//! Monte Carlo tree search: random games, steered by UCT towards the moves that win them.

mod playout;
mod tree;

use std::fmt;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::limits::Budget;
use super::repeats::Repeats;
use super::request::{Request, Root, debug_by_limits, request_options};
use super::{Analysis, DEFAULT_MEMORY, Limits};
use crate::game::{Game, GameError, MAX_DEPTH};
use playout::Playouts;
use tree::Tree;

/// A searcher for games with no good evaluation. It needs only the three required methods.
///
/// It plays to win, whatever the margin. Its [`Limits`] and its [`Analysis`] read as follows:
///
/// - A *node* is a playout, and the *depth* is that of the tree's deepest branch.
/// - An estimated value runs from −1000, all playouts lost, to +1000, all won. A certain
///   result on points has the end of that scale, not its margin.
/// - Certain wins, losses and draws are backed up the tree, and end the search when they reach the
///   root. [`Analysis::outcome`] then has the result, but a win need not be the fastest.
/// - [`Analysis::candidates`] has every move that was tried.
///
/// ```
/// use menace::games::ConnectFour;
/// use menace::prelude::*;
///
/// let game: ConnectFour = "112233".parse()?;
/// let analysis = Mcts::new().seed(1).search(&game, Limits::nodes(10_000))?;
/// assert_eq!(analysis.best_move(), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Mcts {
    tree: Tree,
    seed: u64,
}

impl Mcts {
    /// A searcher with seed 0 and a tree of up to 128 MiB. It allocates nothing yet.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            tree: Tree::new(DEFAULT_MEMORY),
            seed: 0,
        }
    }

    /// Limits the tree, which always has room for the root's moves. Playouts go on from the leaves
    /// of a full tree, if there is a limit on time or nodes to end them.
    #[must_use]
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.tree = Tree::new(bytes);
        self
    }

    /// Chooses other random games.
    #[must_use]
    pub const fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Finds the best move within `limits`.
    ///
    /// # Errors
    /// As [`MctsSearch::run`].
    pub fn search<G: Game>(
        &mut self,
        game: &G,
        limits: Limits,
    ) -> Result<Analysis<G::Move>, GameError> {
        self.analyse(game).limits(limits).run()
    }

    /// Prepares a search with more options.
    pub fn analyse<'a, G: Game>(&'a mut self, game: &'a G) -> MctsSearch<'a, G> {
        MctsSearch {
            mcts: self,
            request: Request::new(game),
        }
    }
}

impl Default for Mcts {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Mcts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Mcts").field("seed", &self.seed)).finish_non_exhaustive()
    }
}

/// One search by an [`Mcts`], being set up.
///
/// ```
/// use menace::games::ConnectFour;
/// use menace::prelude::*;
///
/// let analysis = Mcts::new().analyse(&ConnectFour::new()).limits(Limits::nodes(500)).run()?;
/// assert_eq!((analysis.nodes(), analysis.candidates().len()), (500, 7));
/// # Ok::<(), menace::game::GameError>(())
/// ```
#[must_use = "a search does nothing until it is run"]
pub struct MctsSearch<'a, G: Game> {
    mcts: &'a mut Mcts,
    request: Request<'a, G>,
}

impl<'a, G: Game> MctsSearch<'a, G> {
    request_options!();

    /// Runs the search. Without limits it goes on until the outcome is certain or the tree is full.
    ///
    /// # Errors
    /// If a player has no move and the game no result for that, if a score is out of range, or if
    /// the tree grows deeper than [`MAX_DEPTH`] with no limit in sight.
    pub fn run(self) -> Result<Analysis<G::Move>, GameError> {
        let Self { mcts, mut request } = self;
        let limits = request.limits;
        let budget = Budget::start(limits, request.cancel.take());
        let (mover, legal) = match request.root()? {
            Root::Open(mover, legal) => (mover, legal),
            Root::Over(value) => return Ok(Analysis::finished(value)),
        };
        mcts.tree.plant(mover, legal.len());
        let mut playouts = Playouts::new(
            &mut mcts.tree,
            request.game,
            Repeats::new(request.history, request.game),
            ChaCha8Rng::seed_from_u64(mcts.seed),
        );
        while budget.nodes_left(playouts.count()) > 0
            && limits.depth.is_none_or(|depth| playouts.depth() < depth)
            && !playouts.tree.is_settled()
            && (limits.ends_anyway() || !playouts.tree.is_full())
        {
            let before = playouts.depth();
            if before >= MAX_DEPTH && !limits.ends_anyway() {
                return Err(GameError::TooDeep);
            }
            playouts.run_one()?;
            if playouts.depth() > before && request.progress.is_some() {
                request.report(&playouts.analysis());
            }
        }
        Ok(playouts.analysis())
    }
}

debug_by_limits!(MctsSearch);
