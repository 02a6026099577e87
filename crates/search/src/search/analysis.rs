use crate::game::{Actor, Outcome, PayoffSpec, Payoffs, Player, Value};

/// What a search found out about a position. `M` is the game's move.
///
/// Read a [`Game`](crate::game::Game) by its [`value`](Self::value), and a
/// [`GeneralGame`](crate::game::GeneralGame) by its [`payoffs`](Self::payoffs).
///
/// ```
/// use menace::games::TicTacToe;
/// use menace::prelude::*;
///
/// let analysis = Engine::new().solve(&"52".parse::<TicTacToe>()?)?;
/// assert_eq!(analysis.value(), Value::win_in(5));
/// assert_eq!(analysis.value_for(Player::Second), Value::loss_in(5));
/// assert_eq!(analysis.line().len(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Analysis<M> {
    pub(super) mover: Player,
    pub(super) value: Value,
    pub(super) proven: bool,
    /// Known without the value being so, after Monte Carlo search or a solve for the outcome alone.
    pub(super) outcome: Option<Outcome>,
    pub(super) payoffs: Vec<f64>,
    pub(super) win_chance: Option<f64>,
    pub(super) line: Vec<M>,
    pub(super) moves: Vec<Candidate<M>>,
    pub(super) depth: u32,
    pub(super) nodes: u64,
}

impl<M: PartialEq> PartialEq for Analysis<M> {
    fn eq(&self, other: &Self) -> bool {
        let verdict = |it: &Self| (it.mover, it.value, it.proven, it.outcome(), it.win_chance);
        verdict(self) == verdict(other)
            && (self.depth, self.nodes) == (other.depth, other.nodes)
            && self.payoffs == other.payoffs
            && self.line == other.line
            && self.moves == other.moves
    }
}

// A payoff is never NaN.
impl<M: Eq> Eq for Analysis<M> {}
impl<M: Eq> Eq for Candidate<M> {}

impl<M> Analysis<M> {
    /// An unproven value, with no line yet.
    pub(super) fn new(mover: Player, value: Value) -> Self {
        Self {
            mover,
            value,
            proven: false,
            outcome: None,
            payoffs: Vec::new(),
            win_chance: None,
            line: Vec::new(),
            moves: Vec::new(),
            depth: 0,
            nodes: 0,
        }
    }

    /// Unproven payoffs, with no line yet.
    pub(super) fn of_payoffs(spec: PayoffSpec, actor: Actor, payoffs: &Payoffs) -> Self {
        let seat = actor.seat().unwrap_or(0);
        Self {
            payoffs: payoffs[..spec.seats].to_vec(),
            ..Self::new(Player::in_seat(seat), Value::in_thousandths(payoffs[seat]))
        }
    }

    pub(super) fn has_only_proven_moves(&self) -> bool {
        self.moves.iter().all(Candidate::is_exact)
    }

    /// The move to play. It is `None` only if the game is over, or chance is to act.
    #[must_use]
    pub fn best_move(&self) -> Option<M>
    where
        M: Clone,
    {
        self.line.first().cloned()
    }

    /// The best move and the best play after it, as far as the search could tell.
    #[must_use]
    pub fn line(&self) -> &[M] {
        &self.line
    }

    /// The value for the player to move, or for the first player if the game is over. In a
    /// [`GeneralGame`](crate::game::GeneralGame) it is that seat's payoff in thousandths.
    #[must_use]
    pub fn value(&self) -> Value {
        self.value
    }

    /// Each seat's mean payoff, in the order of the seats. The engine gives none.
    #[must_use]
    pub fn payoffs(&self) -> &[f64] {
        &self.payoffs
    }

    /// The mover's chance of winning by the best move, from 0 to 1, a draw counting half. Only a
    /// Monte Carlo search of a [`Game`](crate::game::Game) gives it.
    #[must_use]
    pub fn win_chance(&self) -> Option<f64> {
        self.win_chance
    }

    /// The value for either player of a [`Game`](crate::game::Game).
    #[must_use]
    pub fn value_for(&self, player: Player) -> Value {
        self.value.seen_by(self.mover).seen_by(player)
    }

    /// Whether the value or the payoffs are exact, down to the margin or the length of the win.
    #[must_use]
    pub fn is_exact(&self) -> bool {
        self.proven
    }

    /// How the game ends under best play, on the same side as [`value`](Self::value), if that is
    /// certain. A win can be certain before it is proven to be the fastest.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        let certain = (self.proven && self.payoffs.is_empty()) || self.value.is_outright();
        self.outcome.or(certain.then(|| self.value.outcome()))
    }

    /// Each legal move with the value that it leads to, best first, if the search was asked for
    /// [`all_moves`](super::Search::all_moves).
    #[must_use]
    pub fn candidates(&self) -> &[Candidate<M>] {
        &self.moves
    }

    /// The last depth that was searched completely, or the deepest branch of a Monte Carlo tree.
    #[must_use]
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The positions visited, or the playouts.
    #[must_use]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

/// One legal move, and what a search made of it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Candidate<M> {
    #[cfg_attr(feature = "serde", serde(rename = "move"))]
    pub(super) chosen: M,
    pub(super) payoff: f64,
    pub(super) value: Value,
    #[cfg_attr(feature = "serde", serde(rename = "exact"))]
    pub(super) proven: bool,
    pub(super) visits: u64,
}

impl<M> Candidate<M> {
    pub(super) fn new(chosen: M, value: Value, proven: bool) -> Self {
        Self {
            chosen,
            payoff: value.points(),
            value,
            proven,
            visits: 0,
        }
    }

    pub(super) fn with_payoff(chosen: M, payoff: f64, proven: bool) -> Self {
        let value = Value::in_thousandths(payoff);
        Self {
            payoff,
            ..Self::new(chosen, value, proven)
        }
    }

    /// The mean payoff for the seat that makes it. From the engine it is 1, ½ or 0, by the sign of
    /// the value.
    #[must_use]
    pub fn payoff(&self) -> f64 {
        self.payoff
    }

    /// The playouts that began with it, in a Monte Carlo search. In any other it is 0.
    #[must_use]
    pub fn visits(&self) -> u64 {
        self.visits
    }

    /// The move.
    #[must_use]
    pub fn as_move(&self) -> &M {
        &self.chosen
    }

    /// Its value for the player who makes it. A win is counted from before the move.
    #[must_use]
    pub fn value(&self) -> Value {
        self.value
    }

    /// Whether that value is exact.
    #[must_use]
    pub fn is_exact(&self) -> bool {
        self.proven
    }
}
