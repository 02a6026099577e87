//! One depth of a search: the questions that are put to the root, and the analysis that they give.

use std::cmp::Reverse;
use std::slice;

use menace_base::sort::sort_by_key;

use super::bracket::Bracket;
use super::counter::Stop;
use super::line::Goal;
use super::node::Node;
use super::order::Frame;
use super::team::{Answer, Query, Team};
use super::window::{Found, Window};
use crate::game::{Game, Outcome, Value};
use crate::search::{Analysis, Candidate};

/// Shallower searches are too cheap, and their values too unsteady, for a narrow window to pay.
const ASPIRATION_DEPTH: i16 = 4;

/// The first window reaches this many sixteenths of the swing to either side of the guess.
const ASPIRATION_WIDTH: i32 = 5;

/// The same without noisy moves to steady the value, which then goes up and down with the depth.
const WIDE_ASPIRATION_WIDTH: i32 = 64;

pub(super) struct RootSearch<'a, G: Game> {
    pub(super) team: Team<'a, G>,
    pub(super) game: &'a G,
    /// The root's moves, shuffled if ties are broken at random.
    pub(super) legal: Vec<G::Move>,
    /// Whether the caller has left some legal moves out of `legal`.
    pub(super) is_restricted: bool,
    pub(super) all_moves: bool,
    pub(super) breaks_ties: bool,
}

impl<G: Game> RootSearch<'_, G> {
    /// The value and the line at `depth`. `previous` is the analysis of a smaller depth.
    pub(super) fn analyse(
        &mut self,
        depth: u32,
        previous: &Analysis<G::Move>,
    ) -> Result<Analysis<G::Move>, Stop> {
        let root = Node::root(previous.mover, depth);
        let (mut analysis, best) = if self.all_moves {
            self.value_each_move(root, previous)?
        } else {
            self.value_best_move(root, previous)?
        };
        if !self.team.is_selective() {
            let goal = Goal::of(&analysis, root);
            let best = self.break_tie(best, goal)?;
            analysis.line = goal.line(&mut self.team.members[0], best)?;
        }
        Ok(analysis)
    }

    fn value_best_move(
        &mut self,
        root: Node,
        previous: &Analysis<G::Move>,
    ) -> Result<(Analysis<G::Move>, G::Move), Stop> {
        let (mut moves, first) = self.moves_to_search(root, previous);
        let answer = self.value_of(&moves, root, previous.value, first)?;
        let analysis = Analysis {
            proven: self.is_exact(answer.found, root),
            line: answer.line,
            depth: root.depth as u32,
            ..Analysis::new(root.mover, answer.found.value)
        };
        Ok((analysis, moves.swap_remove(answer.best.unwrap_or(0))))
    }

    fn value_each_move(
        &mut self,
        root: Node,
        previous: &Analysis<G::Move>,
    ) -> Result<(Analysis<G::Move>, G::Move), Stop> {
        let mut analysis = Analysis::new(root.mover, Found::NOTHING.value);
        for chosen in self.legal.clone() {
            let earlier = previous.moves.iter().find(|known| known.chosen == chosen);
            let guess = earlier.map_or(previous.value, Candidate::value);
            let Answer { found, line, .. } =
                self.value_of(slice::from_ref(&chosen), root, guess, None)?;
            let proven = self.is_exact(found, root);
            analysis
                .moves
                .push(Candidate::new(chosen, found.value, proven));
            if found.value > analysis.value {
                (analysis.value, analysis.line) = (found.value, line);
            }
        }
        sort_by_key(&mut analysis.moves, |one| Reverse(one.value));
        analysis.depth = root.depth as u32;
        analysis.proven = self.is_exact(Found::new(analysis.value, false), root)
            || analysis.has_only_proven_moves();
        let best = analysis.moves[0].chosen.clone();
        Ok((analysis, best))
    }

    /// Who wins, by at most two yes-or-no questions. The value is then only a bound.
    pub(super) fn find_outcome(
        &mut self,
        depth: u32,
        previous: &Analysis<G::Move>,
    ) -> Result<Analysis<G::Move>, Stop> {
        let node = Node::root(previous.mover, depth);
        let (moves, first) = self.moves_to_search(node, previous);
        // One ply deep the moves are not ordered, and the first that will do is any move at all.
        let first = first.filter(|_| previous.depth > 1);
        let mut ask = |window| {
            self.team.ask(
                &moves,
                Query {
                    node,
                    window,
                    first,
                },
            )
        };
        let mut answer = ask(Window::above(Value::DRAW))?;
        if answer.found.value == Value::DRAW {
            let cannot_win = answer.found.proven;
            answer = ask(Window::reaching(Value::DRAW))?;
            answer.found.proven &= cannot_win || answer.best.is_none();
            answer.found.value = answer.found.value.min(Value::DRAW);
        }
        let Found { value, proven, .. } = answer.found;
        Ok(Analysis {
            outcome: (proven || value.is_outright()).then(|| value.outcome()),
            proven: proven && value.outcome() == Outcome::Draw,
            line: vec![moves[answer.best.or(first).unwrap_or(0)].clone()],
            depth,
            ..Analysis::new(node.mover, value)
        })
    }

    /// The line of a move that a selective search found to be better before it was cut short.
    pub(super) fn unfinished_line(&self) -> Option<Vec<G::Move>> {
        let line = self.team.members[0].heuristics.as_ref()?.best_line();
        (!self.all_moves && !line.is_empty()).then_some(line)
    }

    /// Besides a proof, a win will do if no faster one can have been missed.
    fn is_exact(&self, found: Found, root: Node) -> bool {
        let depth = if self.team.is_selective() {
            1
        } else {
            root.depth
        };
        found.proven || Node { depth, ..root }.sees_end_of(found.value)
    }

    /// The moves among which there is a best one, and the index of the last depth's best.
    fn moves_to_search(
        &self,
        root: Node,
        previous: &Analysis<G::Move>,
    ) -> (Vec<G::Move>, Option<usize>) {
        let mut frame = Frame::new(self.game.clone());
        self.team.shared.generate(&mut frame, root);
        let mut moves = if self.is_restricted {
            self.legal.clone()
        } else {
            frame.moves
        };
        if self.team.is_selective() && self.breaks_ties {
            sort_by_key(&mut moves, |one| {
                self.legal.iter().position(|legal| legal == one)
            });
        }
        let first = moves.iter().position(|one| *one == previous.line[0]);
        (moves, first.filter(|_| previous.depth > 0))
    }

    /// The value of the root if only `moves` were legal.
    fn value_of(
        &mut self,
        moves: &[G::Move],
        node: Node,
        guess: Value,
        first: Option<usize>,
    ) -> Result<Answer<G::Move>, Stop> {
        let window = Window::FULL;
        let query = Query {
            node,
            window,
            first,
        };
        if self.team.is_selective() {
            self.aspire(moves, query, guess)
        } else if self.game.plies_left() == Some(node.depth as u32) {
            self.close_in(moves, query, guess)
        } else {
            self.team.ask(moves, query)
        }
    }

    /// Aspiration windows: a narrow one around the guess, widened until the value falls inside.
    fn aspire(
        &mut self,
        moves: &[G::Move],
        mut query: Query,
        guess: Value,
    ) -> Result<Answer<G::Move>, Stop> {
        let known = self.team.members[0].heuristics.as_ref();
        let sixteenths = if self.team.shared.is_tactical {
            ASPIRATION_WIDTH
        } else {
            WIDE_ASPIRATION_WIDTH
        };
        let mut width = known.map_or(1, |known| known.margin(sixteenths));
        let around = |value: Value, width: i32| match value.margin() {
            Some(margin) if width < Value::MAX_MARGIN => Window {
                alpha: Value(margin - width),
                beta: Value(margin + width),
            },
            _ => Window::FULL,
        };
        if query.node.depth >= ASPIRATION_DEPTH {
            query.window = around(guess, width);
        }
        loop {
            let answer = self.team.ask(moves, query)?;
            width = width.saturating_mul(2);
            match answer.found.value {
                low if low <= query.window.alpha => query.window.alpha = around(low, width).alpha,
                high if high >= query.window.beta => query.window.beta = around(high, width).beta,
                _ => return Ok(answer),
            }
            query.first = answer.best.or(query.first);
        }
    }

    /// Yes-or-no questions, for a search that reaches the end of the game.
    fn close_in(
        &mut self,
        moves: &[G::Move],
        mut query: Query,
        guess: Value,
    ) -> Result<Answer<G::Move>, Stop> {
        let (least, most) = self.team.shared.bounds(self.game, query.node);
        // One move on its own can be worse than the position.
        let least = Some(least).filter(|_| !self.all_moves);
        let mut bracket = Bracket::new(least, most, query.node.depth as u32, guess);
        let mut proven = true;
        while let Some(window) = bracket.next_question() {
            let answer = self.team.ask(moves, Query { window, ..query })?;
            bracket.learn(window, answer.found.value);
            proven &= answer.found.proven;
            query.first = answer.best.or(query.first);
        }
        Ok(Answer {
            found: Found::new(bracket.value(), proven),
            best: query.first,
            line: Vec::new(),
        })
    }

    /// The first of the shuffled moves that is as good as `best`.
    fn break_tie(&mut self, best: G::Move, goal: Goal) -> Result<G::Move, Stop> {
        if !self.breaks_ties || self.all_moves {
            return Ok(best);
        }
        for rival in self.legal.iter().take_while(|&one| *one != best) {
            match self
                .team
                .ask(slice::from_ref(rival), goal.query(goal.root, None))
            {
                Ok(answer) if answer.best.is_some() && goal.trusts(answer.found) => {
                    return Ok(rival.clone());
                }
                Ok(_) => {}
                Err(Stop::Limit | Stop::Pause) => break,
                Err(error) => return Err(error),
            }
        }
        Ok(best)
    }
}
