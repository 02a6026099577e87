//! The selective search of a game without noisy moves, in which the evaluation orders moves well.

use super::Selective;
use super::pruning::Outlook;
use super::reductions::QUIET;
use super::standing::Standing;
use crate::game::{Game, MAX_DEPTH, Value, play_into};
use crate::search::engine::counter::Stopped;
use crate::search::engine::node::Node;
use crate::search::engine::order::{Frame, Picker, split};
use crate::search::engine::window::{Found, Window};
use crate::search::engine::worker::Worker;

/// A node two plies from the limit tries this many moves, and deeper ones more.
const FEWEST_MOVES: usize = 3;

impl<G: Game> Selective<'_, '_, G> {
    /// Above the depth limit: the table, the guesses that spare a search, the moves.
    pub(super) fn search_quiet(
        &mut self,
        frames: &mut [Frame<G>],
        node: Node,
        window: Window,
    ) -> Result<Found, Stopped> {
        let game = &frames[0].game;
        // There, a look-up would cost more than it saves.
        let is_last_ply = node.depth == 1;
        let score = self.worker.score(game, node)?;
        let slot = (!is_last_ply).then(|| self.slot(game));
        let entry = slot.and_then(|slot| self.look_up(game, slot));
        if let Some(found) = self.cutoff_by_table(entry, node, score, window) {
            return Ok(found);
        }
        let evaluate = || self.worker.shared.evaluate(game).seen_by(node.mover);
        let guess: Option<Value> = (!game.is_forced()).then(evaluate);
        let outlook = self.outlook(game, node, window, guess);
        if Worker::is_dead_end(&mut frames[0]) {
            return self.worker.without_moves(&frames[0].game, node);
        }
        if let Some(found) = self.cutoff_without_moves(frames, node, window, outlook)? {
            return Ok(found);
        }
        if !self.worker.shared.generate(&mut frames[0], node) {
            return self.worker.without_moves(&frames[0].game, node);
        }
        let Some(slot) = slot else {
            return self.last_ply(frames, node, window);
        };
        let hash_move = entry.and_then(|entry| entry.hash_move).map(usize::from);
        let (found, best) = self.try_quiet_moves(frames, node, window, hash_move, outlook)?;
        let entry = node.summarise(
            found.on_any_path(node.ply),
            best.or(hash_move),
            score,
            window,
        );
        self.remember(&frames[0].game, slot, entry);
        Ok(found)
    }

    /// The best of the moves in `frames[0]`, and its index if it is above the window's bottom.
    #[inline]
    pub(super) fn try_quiet_moves(
        &mut self,
        frames: &mut [Frame<G>],
        node: Node,
        window: Window,
        hash_move: Option<usize>,
        outlook: Outlook,
    ) -> Result<(Found, Option<usize>), Stopped> {
        let (frame, deeper) = split(frames);
        let (ply, earlier) = (usize::from(node.ply), self.known.earlier(node));
        // The game may yet have some that the first glance missed.
        self.known.list_noisy_moves(&frame.game, node);
        self.known.plies[ply].failed.clear();
        let is_only = frame.moves.len() == 1 && ply > 0;
        let may_stop = outlook.may_prune && outlook.guess.is_some();
        let enough = FEWEST_MOVES + (node.depth as usize).abs_diff(2).pow(2);

        let mut picker = Picker::new(frame, hash_move);
        let mut so_far = Standing::new(node, window, outlook.is_open);
        while let Some(index) = picker.next(frame, self.rater(&mut deeper[0], node, earlier)) {
            let chosen = &frame.moves[index];
            let is_noisy = self.known.plies[ply].noisy.contains(chosen);
            // While there is no move but one that loses outright, that loss would be a false one.
            if may_stop && so_far.tried >= enough && !is_noisy && !so_far.best.value.is_outright() {
                (self.worker.guessed, so_far.best.proven) = (true, false);
                break;
            }
            let id = self.known.id(&frame.game, chosen, node);
            play_into(&mut deeper[0].game, &frame.game, chosen.clone());
            let extends =
                deeper[0].game.is_forced() && frame.game.priority(chosen).unwrap_or(0) >= 0;
            self.known.plies[ply].trying = Some(id);
            let depth = (node.depth + i16::from(extends || is_only)).min(MAX_DEPTH as i16);
            let less = if extends || is_noisy || outlook.guess.is_none() {
                0
            } else {
                let merit = self.known.memory.history.merit(id, earlier);
                QUIET.plies(
                    depth,
                    so_far.tried,
                    merit,
                    -100 * i32::from(outlook.is_open),
                )
            };
            let from = Node { depth, ..node };
            let found = self.try_move(deeper, from, so_far.window, so_far.tried, less)?;
            if so_far.note(
                (self.known, frame),
                (index, (!is_noisy).then_some(id)),
                found,
            ) {
                break;
            } else if !is_noisy {
                self.known.plies[ply].failed.push(id);
            }
        }
        Ok(so_far.result())
    }

    /// The best of the moves at the last ply of a game without noisy ones. A leaf costs no more than
    /// rating its move would, so only the killers go first.
    #[inline]
    fn last_ply(
        &mut self,
        frames: &mut [Frame<G>],
        node: Node,
        window: Window,
    ) -> Result<Found, Stopped> {
        let (frame, deeper) = split(frames);
        frame.put_killers_first();
        let (mut best, mut best_index) = (Found::NOTHING, 0);
        for (index, chosen) in frame.moves.iter().enumerate() {
            play_into(&mut deeper[0].game, &frame.game, chosen.clone());
            let alpha = window.alpha.max(best.value);
            let found = self.visit(deeper, node, Window { alpha, ..window })?;
            if found.value > best.value {
                best_index = index;
            }
            if found.value >= window.beta {
                best = found;
                frame.remember_killer(index);
                break;
            }
            best = best.or(found);
        }
        if window.is_open() && best.value > window.alpha {
            self.known.extend_line(node, &frame.moves[best_index]);
        }
        Ok(best)
    }
}
