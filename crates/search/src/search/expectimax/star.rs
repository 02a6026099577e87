//! The recursion of expectiminimax, with the pruning of Bruce Ballard's Star1.
//!
//! Seats prune as in alpha-beta. Chance prunes because payoffs are bounded: after some of its moves,
//! the mean lies between what it would be if all the others paid the least, and the most. So each
//! move gets the window beyond which that whole range would miss the node's own.

use super::memo::{Entry, Memo};
use super::window::Window;
use crate::game::{
    Actor, Evaluation, GameError, GeneralGame, MAX_SEATS, PayoffSpec, Payoffs, play_into,
    total_weight,
};
use crate::search::limits::{Budget, Pace};

/// Why a search was cut short.
pub(super) enum Stop {
    Limit,
    Error(GameError),
}

impl From<GameError> for Stop {
    fn from(error: GameError) -> Self {
        Self::Error(error)
    }
}

/// One ply's scratch space, on the heap so that a deep search needs little stack.
struct Frame<G: GeneralGame> {
    game: G,
    moves: Vec<G::Move>,
    /// The moves' indices, with how good each looks.
    order: Vec<(f64, usize)>,
    /// The result of the search of `game`.
    payoffs: Payoffs,
}

pub(super) struct Star<'a, G: GeneralGame> {
    evaluation: Evaluation<'a, G>,
    pub(super) spec: PayoffSpec,
    pub(super) nodes: u64,
    budget: Budget,
    pace: Pace,
    pub(super) memo: Memo,
    frames: Vec<Frame<G>>,
    /// The evaluations that this depth has relied on.
    guesses: u64,
}

/// Nearer the depth limit than this, neither the table nor ordering pays.
const CAREFUL_DEPTH: u32 = 2;

impl<'a, G: GeneralGame> Star<'a, G> {
    pub(super) fn new(
        spec: PayoffSpec,
        evaluation: Evaluation<'a, G>,
        budget: Budget,
        memo: Memo,
    ) -> Self {
        Self {
            evaluation,
            spec,
            nodes: 0,
            budget,
            pace: Pace::new(),
            memo,
            frames: Vec::new(),
            guesses: 0,
        }
    }

    /// Makes ready for a search of `depth`, after smaller ones that took `nodes`.
    pub(super) fn begin(&mut self, root: &G, depth: u32, nodes: u64) {
        self.guesses = 0;
        if self.budget.has_time_for(self.memo.time_to_free()) || self.memo.is_empty() {
            self.memo.make_room(nodes + 256);
        }
        self.frames.resize_with(depth as usize + 1, || Frame {
            game: root.clone(),
            moves: Vec::new(),
            order: Vec::new(),
            payoffs: [0.0; MAX_SEATS],
        });
    }

    pub(super) fn is_proven(&self) -> bool {
        self.guesses == 0
    }

    /// Whether one bounded number tells how all seats fare.
    pub(super) fn prunes(&self) -> bool {
        self.spec.seats <= 2 && self.spec.range.is_some()
    }

    /// The payoffs of `game` at `depth`. If the first is outside `window`, it is only a bound.
    pub(super) fn value_of(
        &mut self,
        game: &G,
        depth: u32,
        window: Window,
    ) -> Result<Payoffs, Stop> {
        let mut frames = std::mem::take(&mut self.frames);
        frames[0].game.clone_from(game);
        let result = self
            .visit(&mut frames, depth, window)
            .map(|()| frames[0].payoffs);
        self.frames = frames;
        result
    }

    /// Sets the payoffs in `frames[0]`.
    fn visit(&mut self, frames: &mut [Frame<G>], depth: u32, window: Window) -> Result<(), Stop> {
        let (frame, deeper) = frames
            .split_first_mut()
            .expect("there is a frame for each ply");
        if self.answer_at_once(frame, depth, window)? {
            return Ok(());
        }
        let guesses = self.guesses;
        match self.spec.list(&frame.game, &mut frame.moves)? {
            Actor::Seat(seat) => self.choose(frame, deeper, seat, depth, window)?,
            _ => self.average(frame, deeper, depth, window)?,
        }
        if depth >= CAREFUL_DEPTH {
            self.remember(frame, depth, window, self.guesses == guesses);
        }
        Ok(())
    }

    /// Counts a node, and sets its payoffs if it is an end, a leaf or in the table.
    #[inline(never)] // Its temporaries would add to the stack at every ply.
    fn answer_at_once(
        &mut self,
        frame: &mut Frame<G>,
        depth: u32,
        window: Window,
    ) -> Result<bool, Stop> {
        if self.budget.is_spent_by(self.nodes) || self.pace.is_over(&self.budget) {
            return Err(Stop::Limit);
        }
        self.nodes += 1;
        let game = &frame.game;
        let actor = game.actor();
        self.spec.check_seat(actor.seat().unwrap_or(0))?;
        frame.payoffs = if actor == Actor::Nobody {
            self.spec.payoffs(game)?
        } else if depth == 0 {
            self.guesses += 1;
            self.spec.guesses(game, self.evaluation)?
        } else if depth >= CAREFUL_DEPTH
            && let Some(entry) = self.memo.get(game.key(), depth)
            && window.is_answered_by(entry.payoffs[0], entry.window)
        {
            self.guesses += u64::from(!entry.proven);
            entry.payoffs
        } else {
            return Ok(false);
        };
        Ok(true)
    }

    #[inline(never)]
    fn remember(&mut self, frame: &Frame<G>, depth: u32, window: Window, proven: bool) {
        let payoffs = frame.payoffs;
        self.memo.put(
            frame.game.key(),
            depth,
            &Entry {
                payoffs,
                window,
                proven,
            },
        );
    }

    #[inline]
    fn guess(&self, game: &G, seat: usize) -> Result<f64, GameError> {
        match self.evaluation {
            Evaluation::Own => Ok(game.evaluate(seat)),
            _ => self.guess_by_evaluator(game, seat),
        }
    }

    #[inline(never)] // Its temporaries would add to the stack at every ply.
    fn guess_by_evaluator(&self, game: &G, seat: usize) -> Result<f64, GameError> {
        Ok(self.spec.guesses(game, self.evaluation)?[seat])
    }

    /// The best move for `seat`.
    fn choose(
        &mut self,
        frame: &mut Frame<G>,
        deeper: &mut [Frame<G>],
        seat: usize,
        depth: u32,
        mut window: Window,
    ) -> Result<(), Stop> {
        frame.order.clear();
        frame
            .order
            .extend((0..frame.moves.len()).map(|index| (0.0, index)));
        if self.prunes() && depth > CAREFUL_DEPTH {
            for (look, index) in &mut frame.order {
                play_into(
                    &mut deeper[0].game,
                    &frame.game,
                    frame.moves[*index].clone(),
                );
                *look = match deeper[0].game.actor() {
                    _ if self.pace.is_over(&self.budget) => return Err(Stop::Limit),
                    Actor::Nobody => deeper[0].game.payoff(seat),
                    _ => self.guess(&deeper[0].game, seat)?,
                };
            }
            sort_best_first(&mut frame.order);
        }
        frame.payoffs[seat] = f64::NEG_INFINITY;
        for &(_, index) in &frame.order {
            play_into(&mut deeper[0].game, &frame.game, frame.moves[index].clone());
            self.visit(deeper, depth - 1, window)?;
            if deeper[0].payoffs[seat] > frame.payoffs[seat] {
                frame.payoffs = deeper[0].payoffs;
            }
            if let Some((_, most)) = self.spec.range.filter(|_| self.prunes()) {
                window.narrow(seat, frame.payoffs[0]);
                if window.alpha >= window.beta || frame.payoffs[seat] >= most {
                    break;
                }
            }
        }
        Ok(())
    }

    /// The mean over chance's moves.
    fn average(
        &mut self,
        frame: &mut Frame<G>,
        deeper: &mut [Frame<G>],
        depth: u32,
        window: Window,
    ) -> Result<(), Stop> {
        let total = total_weight(&frame.game, &frame.moves)?;
        let (range, mut weight_left) = (self.spec.range.filter(|_| self.prunes()), total);
        frame.payoffs.fill(0.0);
        for outcome in &frame.moves {
            let weight = u64::from(frame.game.weight(outcome));
            weight_left = weight_left.saturating_sub(weight);
            let [share, rest] = [weight, weight_left].map(|weight| weight as f64 / total as f64);
            let asked = range.map_or(Window::FULL, |(least, most)| Window {
                alpha: (window.alpha - frame.payoffs[0] - rest * most) / share,
                beta: (window.beta - frame.payoffs[0] - rest * least) / share,
            });
            play_into(&mut deeper[0].game, &frame.game, outcome.clone());
            self.visit(deeper, depth - 1, asked)?;
            for (sum, payoff) in frame
                .payoffs
                .iter_mut()
                .zip(&deeper[0].payoffs[..self.spec.seats])
            {
                *sum += share * payoff;
            }
            let first = deeper[0].payoffs[0];
            if let Some((least, most)) = range.filter(|_| !asked.holds(first)) {
                // Rounding must not carry a bound back into the window.
                frame.payoffs = self.spec.given_first(if first <= asked.alpha {
                    (frame.payoffs[0] + rest * most).min(window.alpha)
                } else {
                    (frame.payoffs[0] + rest * least).max(window.beta)
                });
                break;
            }
        }
        Ok(())
    }
}

/// Not generic, so that it is compiled once for all games.
fn sort_best_first(looks: &mut [(f64, usize)]) {
    looks.sort_by(|one, other| other.0.total_cmp(&one.0));
}
