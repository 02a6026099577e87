//! Fail-soft principal-variation search, on one thread.
//!
//! Values are negated when the turn changes hands, not at every ply, so extra turns need nothing.

use std::sync::atomic::Ordering::Relaxed;

use super::node::Node;
use super::order::{Frame, Picker};
use super::table::Signature;
use super::team::{Claim, Shared};
use super::thrift::Thrift;
use super::window::{Found, Window};
use crate::game::{Game, GameError, Status, Value, play_into, status_without_moves};
use crate::search::NOISY_PLIES;
use crate::search::repeats::{Repeat, Repeats};

/// Nodes between looks at the limits: tens of microseconds in most games.
const NODES_PER_POLL: u64 = 256;

/// Nearer the end of the search than this, a look-up costs more than it saves.
const TABLE_REACH: i32 = 2;

/// Results that took fewer nodes are as cheap to find again, and would push the table out of the
/// cache sooner.
const WORK_WORTH_STORING: u64 = 2;

/// Nearer than this, evaluating the children to order them costs as much as searching them.
const LOOKAHEAD_REACH: i32 = 2;

/// Nearer than this, threads do not bother to stay out of each other's way.
const SHARING_REACH: i32 = 4;

/// The search was cut short: by a limit, by another thread's answer, or by [`Worker::error`].
pub(super) struct Stopped;

pub(super) struct Worker<'a, G: Game> {
    shared: &'a Shared<'a, G>,
    repeats: Repeats,
    /// Nodes until the next poll, and how many were allowed at the last.
    countdown: u64,
    allowance: u64,
    handed_in: u64,
    stores: usize,
    thrift: Thrift,
    /// Whether the game has shown noisy moves. Until then, the last ply is not worth ordering.
    noisy: bool,
    /// Whether this depth has evaluated any position.
    pub(super) guessed: bool,
    /// Whether the table's unproven values are to be ignored.
    pub(super) wants_proof: bool,
    pub(super) error: Option<GameError>,
}

impl<'a, G: Game> Worker<'a, G> {
    pub(super) fn new(shared: &'a Shared<'a, G>, repeats: Repeats) -> Self {
        Self {
            shared,
            repeats,
            countdown: 0,
            allowance: 0,
            handed_in: 0,
            stores: 0,
            thrift: Thrift::default(),
            noisy: false,
            guessed: false,
            wants_proof: false,
            error: None,
        }
    }

    /// The value for `from.mover` of the position in `frames[0]`, which is one ply below `from`.
    #[expect(clippy::inline_always, reason = "a call would cost as much as a leaf")]
    #[inline(always)]
    pub(super) fn visit(
        &mut self,
        frames: &mut [Frame<G>],
        from: Node,
        window: Window,
    ) -> Result<Found, Stopped> {
        if self.countdown == 0 {
            self.poll()?;
        }
        self.countdown -= 1;
        let (ply, depth) = (from.ply + 1, from.depth - 1);
        let game = &frames[0].game;
        let mover = match game.status() {
            Status::Turn(mover) => mover,
            end => return self.ended(game, Ok(end), Node { ply, ..from }),
        };
        match self.repeats.enter(game, ply) {
            None => {}
            Some(Repeat::OfHistory) => return Ok(Found::new(Value::DRAW, true)),
            Some(Repeat::OfPath(cycle)) => {
                let draw = Found::new(Value::DRAW, true);
                return Ok(Found { cycle, ..draw });
            }
        }
        let node = Node { mover, ply, depth };
        let same_side = mover == from.mover;
        let window = if same_side { window } else { -window };
        let found = if depth > 0 {
            self.search(frames, node, window)?
        } else {
            self.settle(frames, node, window)?
        };
        Ok(if same_side { found } else { -found })
    }

    #[inline]
    fn ended(
        &mut self,
        game: &G,
        end: Result<Status, GameError>,
        node: Node,
    ) -> Result<Found, Stopped> {
        let value = self.check(end.and_then(|end| Value::of_end(game, end)))?;
        let value = value.seen_by(node.mover).delayed(node.ply.into());
        Ok(Found::new(value, true))
    }

    /// At the depth limit: the evaluation, or a noisy move that betters it.
    #[expect(clippy::inline_always, reason = "a call would cost as much as a leaf")]
    #[inline(always)]
    fn settle(
        &mut self,
        frames: &mut [Frame<G>],
        node: Node,
        window: Window,
    ) -> Result<Found, Stopped> {
        let Frame { game, moves, .. } = &mut frames[0];
        if game.no_moves().is_some() {
            moves.clear();
            game.moves(moves);
            if moves.is_empty() {
                return self.ended(game, status_without_moves(game), node);
            }
        }
        self.guessed = true;
        let guess = Found::new(self.shared.evaluate(game).seen_by(node.mover), false);
        if guess.value >= window.beta || i32::from(node.depth) <= -NOISY_PLIES {
            return Ok(guess);
        }
        moves.clear();
        game.noisy_moves(moves);
        if moves.is_empty() {
            return Ok(guess);
        }
        self.noisy = true;
        let alpha = window.alpha.max(guess.value);
        let (noisy, _) = self.try_moves(frames, node, Window { alpha, ..window }, None, 0)?;
        Ok(guess.or(noisy))
    }

    /// Above the depth limit: the bounds, then the table, then the moves.
    fn search(
        &mut self,
        frames: &mut [Frame<G>],
        node: Node,
        window: Window,
    ) -> Result<Found, Stopped> {
        let game = &frames[0].game;
        if let Some(value) = window.settled_by(self.shared.bounds(game, node)) {
            return Ok(Found::new(value, true));
        }
        let bounds = self.shared.bounds_at_depth(game, node);
        if let Some(value) = bounds.and_then(|bounds| window.settled_by(bounds)) {
            return Ok(Found::new(value, false));
        }

        let reach = node.reach(game);
        let signature = (reach >= TABLE_REACH).then(|| Signature::of(game.key()));
        let label = signature.map_or(0, |signature| signature.check);
        let ticket = signature.and_then(|signature| self.thrift.ticket(reach as usize, signature));
        let score = self.check(Value::of_score(game))?.seen_by(node.mover);
        let entry = ticket.and_then(|ticket| self.shared.table.get(ticket.signature));
        if let Some((ticket, entry)) = ticket.zip(entry)
            && (entry.proven || !self.wants_proof)
            && let Some(found) = node.recall(entry, score, window)
        {
            self.thrift.note(ticket, 0);
            return Ok(found);
        }

        if !self.shared.generate(&mut frames[0], node) {
            let game = &frames[0].game;
            return self.ended(game, status_without_moves(game), node);
        }
        let hint = entry.and_then(|entry| entry.hint).map(usize::from);
        let before = self.nodes();
        let (found, best) = if frames[0].moves.len() == 1 || reach <= 1 && !self.noisy {
            (self.try_as_listed(frames, node, window)?, None)
        } else {
            self.try_moves(frames, node, window, hint, label)?
        };
        if let Some(ticket) = ticket {
            let work = self.nodes() - before;
            self.thrift.note(ticket, work);
            if work >= WORK_WORTH_STORING {
                let entry = node.summarise(found, best.or(hint), score, window);
                self.shared.table.put(ticket.signature, entry);
                self.stores += 1;
            }
        }
        Ok(found)
    }

    /// The best of the moves in `frames[0]`, and its index if it is above the window's bottom.
    /// `label` tells the position from others that threads may be in.
    #[inline]
    pub(super) fn try_moves(
        &mut self,
        frames: &mut [Frame<G>],
        node: Node,
        mut window: Window,
        hint: Option<usize>,
        label: u64,
    ) -> Result<(Found, Option<usize>), Stopped> {
        let (frame, deeper) = split(frames);
        let shared = self.shared;
        let reach = node.reach(&frame.game);
        let claims = (shared.claims.as_ref()).filter(|_| reach >= SHARING_REACH);
        let mut picker = Picker::new(frame, hint);
        let mut best = Found::new(-Value::INFINITE, true);
        let mut best_index = None;
        while let Some(index) = picker.next(frame, |game, candidate| {
            game.priority(candidate).unwrap_or_else(|| match reach {
                LOOKAHEAD_REACH.. => shared.look_ahead(&mut deeper[0].game, game, candidate, node),
                _ => 0,
            })
        }) {
            let claim = claims.map(|claims| claims.on(label, index));
            if picker.may_put_off() && claim.as_ref().is_some_and(Claim::is_taken) {
                Picker::put_off(frame, index);
                continue;
            }
            let _held = claim.map(Claim::take);
            play_into(&mut deeper[0].game, &frame.game, frame.moves[index].clone());

            // After the first move, a cheap search shows that most others are no better.
            let mut asked = match best.value {
                first if first == -Value::INFINITE => window,
                _ => Window::above(window.alpha),
            };
            let found = loop {
                let found = self.visit(deeper, node, asked)?;
                if found.value < asked.beta || found.value >= window.beta {
                    break found;
                }
                asked = window;
            };

            if found.value >= window.beta {
                frame.remember_killer(index);
                return Ok((found, Some(index)));
            }
            best = best.or(found);
            if found.value > window.alpha {
                (window.alpha, best_index) = (found.value, Some(index));
            }
        }
        debug_assert!(best.value > -Value::INFINITE, "there was a move to try");
        Ok((best, best_index))
    }

    /// The best of the moves in `frames[0]`, where ordering them would cost more than it saves.
    #[expect(clippy::inline_always, reason = "a call would cost as much as a leaf")]
    #[inline(always)]
    fn try_as_listed(
        &mut self,
        frames: &mut [Frame<G>],
        node: Node,
        mut window: Window,
    ) -> Result<Found, Stopped> {
        let (frame, deeper) = split(frames);
        let mut best = Found::new(-Value::INFINITE, true);
        for chosen in &frame.moves {
            play_into(&mut deeper[0].game, &frame.game, chosen.clone());
            let found = self.visit(deeper, node, window)?;
            if found.value >= window.beta {
                return Ok(found);
            }
            best = best.or(found);
            window.alpha = window.alpha.max(found.value);
        }
        Ok(best)
    }

    /// The move that the table would try first.
    pub(super) fn hint(&self, game: &G) -> Option<usize> {
        let entry = self.shared.table.get(Signature::of(game.key()))?;
        entry.hint.map(usize::from)
    }

    /// Steps down to a position of the best line, and says whether play goes on there.
    pub(super) fn enter(&mut self, game: &G, ply: u16) -> bool {
        self.repeats.enter(game, ply).is_none()
    }

    #[inline]
    fn check<T>(&mut self, result: Result<T, GameError>) -> Result<T, Stopped> {
        result.map_err(|error| {
            self.error = Some(error);
            Stopped
        })
    }

    #[inline]
    fn nodes(&self) -> u64 {
        self.handed_in + self.allowance - self.countdown
    }

    /// Adds this thread's latest nodes to the total, and returns that.
    pub(super) fn hand_in_nodes(&mut self) -> u64 {
        let visited = self.allowance - self.countdown;
        self.handed_in += visited;
        (self.allowance, self.countdown) = (0, 0);
        self.shared.nodes.fetch_add(visited, Relaxed) + visited
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stopped> {
        let Shared { table, budget, .. } = self.shared;
        if table.is_crowded_after(std::mem::take(&mut self.stores)) && budget.is_in_first_half() {
            table.grow();
        }
        let left = budget.nodes_left(self.hand_in_nodes());
        if left == 0 || self.shared.answered.load(Relaxed) {
            return Err(Stopped);
        }
        self.allowance = left.min(NODES_PER_POLL);
        self.countdown = self.allowance;
        Ok(())
    }
}

#[inline]
fn split<T>(frames: &mut [T]) -> (&mut T, &mut [T]) {
    (frames.split_first_mut()).expect("there is a frame for each ply")
}
