//! One Monte Carlo search: its options, its start, and the analysis that its trees give.

use std::slice;
use std::sync::atomic::AtomicBool;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use menace_base::parallel;

use super::forest::{self, Plan, Spread};
use super::playout::{Options, Playouts, Priors};
use super::tree::{Node, Policy, ROOT, Tree};
use super::{Mcts, rave};
use crate::game::{
    Actor, AnyEvaluator, AsGame, AsGeneralGame, Evaluation, Evaluator, Game, GameError,
    GeneralGame, PayoffSpec, Payoffs, Player, Rules, Value, wide_hash,
};
use crate::search::repeats::Repeats;
use crate::search::request::{Request, Root, debug_by, request_options};
use crate::search::{Analysis, Candidate, Level, Limits};

/// One search by an [`Mcts`], being set up.
///
/// ```
/// use menace::games::ConnectFour;
/// use menace::prelude::*;
///
/// let analysis = Mcts::new().analyse(&ConnectFour::new()).limits(Limits::nodes(500)).run()?;
/// assert_eq!((analysis.nodes(), analysis.candidates().len()), (500, 7));
/// assert_eq!(analysis.candidates().iter().map(|one| one.visits()).sum::<u64>(), 500);
/// # Ok::<(), menace::game::GameError>(())
/// ```
#[must_use = "a search does nothing until it is run"]
pub struct MctsSearch<'a, G: Rules<K>, K = AsGame> {
    mcts: &'a mut Mcts,
    request: Request<'a, G, K>,
    priors: Option<Priors<'a, G, G::Move>>,
    rave: Option<bool>,
    spread: Option<Spread<G, K>>,
}

debug_by!([G: Rules<K>, K] MctsSearch<'_, G, K>, request.limits);

impl<'a, G: Game> MctsSearch<'a, G> {
    /// Judges a leaf by `evaluator`, in place of a random game. Unless it has an
    /// [`expected_outcome`](Evaluator::expected_outcome), an evaluation of `clear_lead` counts as
    /// winning three games in four, and larger ones come ever nearer to winning all.
    pub fn evaluator(mut self, evaluator: &'a dyn Evaluator<G>, clear_lead: u32) -> Self {
        self.request.evaluation = Some(Evaluation::Margin(evaluator, clear_lead.max(1).into()));
        self
    }
}

impl<'a, G: GeneralGame> MctsSearch<'a, G, AsGeneralGame> {
    /// Judges a leaf by `evaluator`, in place of a random game.
    pub fn evaluator(mut self, evaluator: &'a dyn AnyEvaluator<G, AsGeneralGame>) -> Self {
        self.request.evaluation = Some(evaluator.as_evaluation());
        self
    }
}

impl<'a, G: Rules<K>, K> MctsSearch<'a, G, K> {
    pub(in crate::search) fn new(mcts: &'a mut Mcts, request: Request<'a, G, K>) -> Self {
        Self {
            mcts,
            request,
            priors: None,
            rave: None,
            spread: None,
        }
    }

    request_options!();

    /// Judges a leaf by the game's own `evaluate`, in place of a random game. In a [`Game`], a lead
    /// of 100 counts as winning three games in four.
    pub fn evaluate_leaves(mut self) -> Self {
        self.request.evaluation = Some(Evaluation::Own);
        self
    }

    /// Plays no better than `level`, by running few playouts.
    pub fn level(mut self, level: Level) -> Self {
        self.request.level = level;
        self
    }

    /// Turns RAVE on or off: a playout then also counts for the moves that come later in it.
    ///
    /// Unless told, it is on where random play shows that the order of a player's moves hardly
    /// matters, as in Hex, and there is no evaluator. It never goes with [`priors`](Self::priors).
    pub fn rave(mut self, is_on: bool) -> Self {
        self.rave = Some(is_on);
        self
    }

    /// Steers the search by PUCT. `priors` gets a position and a seat's moves, and gives each a
    /// weight in proportion to its chance of being the best. One that is not positive counts as tiny.
    ///
    /// ```
    /// use menace::games::ConnectFour;
    /// use menace::prelude::*;
    ///
    /// let central = |_: &ConnectFour, columns: &[u8], weights: &mut [f32]| {
    ///     for (column, weight) in columns.iter().zip(weights) {
    ///         *weight = f32::from(4 - column.abs_diff(4));
    ///     }
    /// };
    /// let (mut mcts, game) = (Mcts::new(), ConnectFour::new());
    /// let search = mcts.analyse(&game).limits(Limits::nodes(200));
    /// let analysis = search.priors(&central).evaluator(&Game::evaluate, 10).run()?;
    /// assert_eq!(analysis.best_move(), Some(4));
    /// # Ok::<(), menace::game::GameError>(())
    /// ```
    pub fn priors(mut self, priors: &'a (impl Fn(&G, &[G::Move], &mut [f32]) + Sync)) -> Self {
        self.priors = Some(priors);
        self
    }

    /// Grows a tree on every thread of the current rayon pool, and adds them up. Progress shows the
    /// calling thread's tree alone.
    pub fn parallel(mut self) -> Self
    where
        G: Send,
        G::Move: Send,
    {
        self.spread = Some(forest::spread);
        self
    }

    /// Runs the search. Without limits it goes on until the outcome is certain, or the tree is full
    /// or has stopped growing.
    ///
    /// # Errors
    /// If the game breaks the contract of its trait, or the tree grows deeper than
    /// [`MAX_DEPTH`](crate::game::MAX_DEPTH) with no limit in sight.
    pub fn run(self) -> Result<Analysis<G::Move>, GameError> {
        let (budget, mcts, mut request) = (self.request.budget(), self.mcts, self.request);
        let (game, evaluation) = (request.game, request.evaluation);
        let (spec, actor, legal) = match request.root()? {
            Root::Open(spec, actor, legal) => (spec, actor, legal),
            Root::Over(analysis) => return Ok(analysis),
        };
        let rave_helps = || evaluation.is_none() && rave::suits(game, &budget);
        let options = Options {
            spec,
            evaluation,
            priors: self.priors,
            policy: match self.priors {
                Some(_) => Policy::Puct,
                None if self.rave.unwrap_or_else(rave_helps) => Policy::Rave,
                None => Policy::Uct,
            },
            repeats: Repeats::new(request.history, game),
            keeps_tree: mcts.keeps_tree,
        };
        // What the tree has proven about repetitions holds only for the history that it grew from.
        let history = (options.repeats.has_keys).then(|| wide_hash(&(request.history, game)));
        let threads = self.spread.map_or(1, |_| parallel::current_num_threads());
        if std::mem::replace(&mut mcts.history, history) != history || mcts.trees.len() != threads {
            let tree = |_| Tree::new(mcts.memory / threads);
            mcts.trees = (0..threads).map(tree).collect();
        }
        let mut all = Vec::new();
        for (thread, tree) in (0..).zip(&mut mcts.trees) {
            let mut rng = ChaCha8Rng::seed_from_u64(mcts.seed.wrapping_add(mcts.searches));
            rng.set_stream(thread);
            all.push(Playouts::new(tree, game, &options, rng)?);
        }
        // A tree that is kept must not be fed the same random games again.
        mcts.searches += u64::from(mcts.keeps_tree);
        let plan = Plan {
            limits: request.limits,
            budget,
            level_playouts: request.level.playouts(),
            threads: threads as u64,
            is_over: AtomicBool::new(false),
        };
        let start = Start {
            game,
            spec,
            actor,
            legal,
        };
        let mut on_deeper = |leader: &Playouts<'_, G, K>| {
            if request.progress.is_some() {
                request.report(&start.analysis(slice::from_ref(leader)));
            }
        };
        let (leader, helpers) = all.split_at_mut(1);
        let mut lead = || plan.grow(&mut leader[0], 0, &mut on_deeper);
        match self.spread {
            Some(spread) => spread(helpers, &plan, &mut lead)?,
            None => lead()?,
        }
        Ok(start.analysis(&all))
    }
}

/// The position that the trees grow from.
struct Start<'a, G: Rules<K>, K> {
    game: &'a G,
    spec: PayoffSpec,
    actor: Actor,
    legal: Vec<G::Move>,
}

/// Any other win or margin might be bettered by a move that was not followed up.
fn is_exact(node: &Node, value: Value) -> bool {
    node.proven.is_some() && [Value::DRAW, Value::win_in(1)].contains(&value)
}

impl<G: Rules<K>, K> Start<'_, G, K> {
    /// What a node with this mean payoff is worth to `seat`, as a payoff and as a value.
    ///
    /// In a [`Game`] the value is an outright result, or else the wins less the losses in a thousand
    /// playouts. A certain result on points counts as all of them, as its margin is on another scale.
    fn worth(node: &Node, mean: f64, seat: usize) -> (f64, Value) {
        let proven = (node.proven).map(|value| value.seen_by(Player::in_seat(seat)));
        let payoff = proven.map_or(mean, Value::points);
        let lead = if G::HAS_VALUES {
            2.0 * payoff - 1.0
        } else {
            payoff
        };
        let outright = proven.filter(|value| value.is_outright());
        (payoff, outright.unwrap_or(Value::in_thousandths(lead)))
    }

    /// What the trees say so far.
    fn analysis(&self, all: &[Playouts<'_, G, K>]) -> Analysis<G::Move> {
        let top = (all[0].tree).merged_top(all[1..].iter().map(|one| &*one.tree));
        let (root, playouts) = (&top.nodes[ROOT], all.iter().map(|one| one.count).sum());
        let total = |seat: usize| all.iter().map(|one| one.totals[seat]).sum::<f64>();
        let means: Payoffs = match (root.proven, playouts) {
            (Some(value), _) => self.spec.given_first(value.points()),
            (None, 0) => (self.spec.guesses(self.game, Evaluation::Own)).unwrap_or_default(),
            (None, _) => std::array::from_fn(|seat| total(seat) / playouts as f64),
        };
        let mut analysis = Analysis::of_payoffs(self.spec, self.actor, &means);
        analysis.depth = all.iter().map(|one| one.depth).max().unwrap_or(0);
        analysis.nodes = playouts;
        let Actor::Seat(seat) = self.actor else {
            return analysis;
        };
        analysis.value = Self::worth(root, means[seat], seat).1;
        analysis.outcome = root.proven.map(|_| analysis.value.outcome());
        analysis.proven = is_exact(root, analysis.value);
        let ranked = top.ranked(ROOT);
        for &index in ranked.iter().filter(|&&index| top.nodes[index].visits > 0) {
            let (child, chosen) = (
                &top.nodes[index],
                &self.legal[index - root.children().start],
            );
            let (payoff, value) = Self::worth(child, child.mean(), seat);
            let value = value.delayed(1);
            analysis.moves.push(Candidate {
                payoff,
                visits: child.visits.into(),
                ..Candidate::new(chosen.clone(), value, is_exact(child, value))
            });
        }
        let best_payoff = analysis
            .moves
            .first()
            .map_or(means[seat], Candidate::payoff);
        analysis.win_chance = G::HAS_VALUES.then_some(best_payoff);
        let first = |one: &&Playouts<'_, G, K>| {
            let node = &one.tree.nodes[ranked[0]];
            (node.proven.is_some(), node.visits)
        };
        let knows_most = all.iter().max_by_key(first).unwrap_or(&all[0]);
        analysis.line = self.line(knows_most.tree, ranked[0]);
        analysis
    }

    /// The move of the root's `child`, and the best play after it until chance has a say.
    fn line(&self, tree: &Tree, mut child: usize) -> Vec<G::Move> {
        let (mut game, mut parent, mut line) = (self.game.clone(), ROOT, Vec::new());
        let mut moves = self.legal.clone();
        loop {
            let chosen = moves.swap_remove(child - tree.nodes[parent].children().start);
            line.push(chosen.clone());
            game.make_move(chosen);
            let (Some(&next), Ok(Actor::Seat(_))) = (
                tree.ranked(child).first(),
                self.spec.list(&game, &mut moves),
            ) else {
                return line;
            };
            (parent, child) = (child, next);
        }
    }
}
