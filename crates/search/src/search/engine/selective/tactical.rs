//! The selective search of a game with noisy moves, such as chess. Those steady the evaluation, so
//! that it can be pruned by; but a quiet move may have a point that shows only later.

use super::Selective;
use super::pruning::Outlook;
use super::reductions::TACTICAL;
use super::standing::Standing;
use crate::game::{Game, MAX_DEPTH, Temper, Value, play_into};
use crate::search::engine::counter::Stopped;
use crate::search::engine::node::Node;
use crate::search::engine::order::{Frame, Picker, split};
use crate::search::engine::table::{Bound, Entry};
use crate::search::engine::window::{Found, Window};
use crate::search::engine::worker::Worker;

/// From this depth on, a position without a move in the table is searched a ply less.
const UNEXPLORED_DEPTH: i16 = 4;

/// From this depth on, it pays to ask whether the table's move is the only good one.
const SINGULAR_DEPTH: i16 = 6;

/// What to do with the table's move.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub(super) index: Option<usize>,
    /// The plies to add to its search, or `None` to leave it out.
    pub(super) extension: Option<i16>,
}

impl<G: Game> Selective<'_, '_, G> {
    /// Above the depth limit: the table, the guesses that spare a search, the moves.
    pub(super) fn search_tactical(
        &mut self,
        frames: &mut [Frame<G>],
        mut node: Node,
        window: Window,
    ) -> Result<Found, Stopped> {
        let game = &frames[0].game;
        let (score, slot) = (self.worker.score(game, node)?, self.slot(game));
        let guess = (!game.is_forced()).then(|| self.evaluate(game, slot, node));
        let entry = self.look_up(game, slot);
        if let Some(found) = self.cutoff_by_table(entry, node, score, window) {
            return Ok(found);
        }
        let outlook = self.outlook(game, node, window, guess);
        self.known.judge_last_move(node, guess);
        if Worker::is_dead_end(&mut frames[0]) {
            return self.worker.without_moves(&frames[0].game, node);
        }
        let informed = Outlook {
            guess: guess.map(|guess| node.refine(guess, entry, score)),
            ..outlook
        };
        if let Some(found) = self.razor(frames, node, window, informed)? {
            return Ok(found);
        }
        if let Some(found) = self.cutoff_without_moves(frames, node, window, informed)? {
            return Ok(found);
        }
        if !self.worker.shared.generate(&mut frames[0], node) {
            return self.worker.without_moves(&frames[0].game, node);
        }

        let index = entry.and_then(|entry| entry.hash_move).map(usize::from);
        // A position that no earlier depth found a move for is seldom important.
        node.depth -= i16::from(index.is_none() && node.depth >= UNEXPLORED_DEPTH);
        let mut lead = Lead {
            index,
            extension: Some(0),
        };
        if let Some(bar) = entry.and_then(|entry| self.singular_bar(&frames[0], node, entry, score))
        {
            let (others, half) = (
                Lead {
                    extension: None,
                    ..lead
                },
                Node {
                    depth: node.depth / 2,
                    ..node
                },
            );
            let closed = Outlook {
                is_open: false,
                ..outlook
            };
            let (found, _) =
                self.try_tactical_moves(frames, half, Window::reaching(bar), others, closed)?;
            if found.value < bar {
                lead.extension = Some(1);
            } else if found.value >= window.beta && outlook.may_prune {
                // Two moves reach the top, so one of them will surely hold.
                return Ok(found);
            } else if bar >= window.beta {
                lead.extension = Some(-1);
            }
        }
        let (found, best) = self.try_tactical_moves(frames, node, window, lead, outlook)?;
        if best.is_none() {
            self.known.reward_last_move(node);
        }
        let entry = node.summarise(found.on_any_path(node.ply), best.or(index), score, window);
        self.remember(&frames[0].game, slot, entry);
        Ok(found)
    }

    /// The value that another move must reach, or else the table's is *singular* and searched deeper.
    #[inline]
    fn singular_bar(
        &self,
        frame: &Frame<G>,
        node: Node,
        entry: Entry,
        score: Value,
    ) -> Option<Value> {
        let is_worth_asking = node.depth >= SINGULAR_DEPTH
            && entry.depth as i16 >= node.depth - 3
            && entry.bound != Bound::AtMost
            && frame.moves.len() > 1
            && entry
                .hash_move
                .is_some_and(|index| usize::from(index) < frame.moves.len());
        let value = entry.value.margin().filter(|_| is_worth_asking)? + score.0;
        Some(Value::from_margin(
            value - self.known.margin(node.depth.into()) / 4,
        ))
    }

    /// The best of the moves in `frames[0]`, and its index if it is above the window's bottom.
    pub(super) fn try_tactical_moves(
        &mut self,
        frames: &mut [Frame<G>],
        node: Node,
        window: Window,
        lead: Lead,
        outlook: Outlook,
    ) -> Result<(Found, Option<usize>), Stopped> {
        let (frame, deeper) = split(frames);
        let (ply, earlier) = (usize::from(node.ply), self.known.earlier(node));
        if frame.game.temper(&frame.moves[0]).is_none() {
            self.known.list_noisy_moves(&frame.game, node);
        }
        self.known.plies[ply].failed.clear();
        let is_only = frame.moves.len() == 1 && ply > 0;
        let may_skip = ply > 0 && !node.reaches_end(&frame.game) && !outlook.is_open;
        let expects_cutoff = self.known.plies[ply].expects_cutoff;

        let mut picker = Picker::new(frame, lead.index);
        let (mut so_far, mut seen) = (Standing::new(node, window, outlook.is_open), 0);
        while let Some(index) = picker.next(frame, self.rater(&mut deeper[0], node, earlier)) {
            let is_lead = Some(index) == lead.index;
            let Some(bonus) = lead.extension.or((!is_lead).then_some(0)) else {
                continue;
            };
            let (game, chosen) = (&frame.game, &frame.moves[index]);
            let Standing {
                window,
                best,
                tried,
                ..
            } = so_far;
            // While there is no move but one that loses outright, that loss would be a false one.
            let may_skip = may_skip && !best.value.is_outright() && !window.alpha.is_outright();
            seen += 1;
            let temper = self.temper(game, chosen, &mut deeper[0], node);
            let id = || self.known.id(game, chosen, node);
            let merit = || self.known.memory.history.merit(id(), earlier);
            if may_skip
                && self.is_hopeless((game, chosen), temper, merit, seen, (node, window, outlook))
            {
                (self.worker.guessed, so_far.best.proven) = (true, false);
                continue;
            }

            let (id, merit) = (id(), merit());
            play_into(&mut deeper[0].game, game, chosen.clone());
            let is_noisy = temper == Temper::Noisy;
            let is_sound = || game.priority(chosen).unwrap_or(0) >= 0;
            let forces = deeper[0].game.is_forced();
            let extends = is_only || forces && is_sound() && game.may_gain(chosen, 0);
            let bonus = if extends {
                1
            } else {
                bonus * i16::from(is_lead)
            };
            let depth = (node.depth + bonus).min(MAX_DEPTH as i16);
            let less = if is_noisy && is_sound() {
                0
            } else {
                let is_sharp = forces || is_noisy || outlook.guess.is_none();
                let more = 50 * i32::from(expects_cutoff)
                    - 100 * (i32::from(outlook.is_open) + i32::from(is_sharp));
                TACTICAL.plies(depth, tried, merit, more)
            };
            let here = &mut self.known.plies[ply];
            (here.trying, here.is_trying_quietly) = (Some(id), !is_noisy);
            self.known.plies[ply + 1].expects_cutoff =
                less > 0 || !expects_cutoff && (tried > 0 || !outlook.is_open);
            let found = self.try_move(deeper, Node { depth, ..node }, window, tried, less)?;
            if so_far.note(
                (self.known, frame),
                (index, (!is_noisy).then_some(id)),
                found,
            ) {
                break;
            } else if !is_noisy && so_far.best_index != Some(index) {
                self.known.plies[ply].failed.push(id);
            }
        }
        Ok(so_far.result())
    }

    /// The game's word on a move, or else what playing it shows.
    #[inline]
    fn temper(&self, game: &G, chosen: &G::Move, child: &mut Frame<G>, node: Node) -> Temper {
        game.temper(chosen).unwrap_or_else(|| {
            if self.known.plies[usize::from(node.ply)]
                .noisy
                .contains(chosen)
            {
                return Temper::Noisy;
            }
            play_into(&mut child.game, game, chosen.clone());
            if child.game.is_forced() {
                Temper::Forcing
            } else {
                Temper::Quiet
            }
        })
    }
}
