//! Direct and self play: one side attacks, and the other defends as best it can.
//!
//! The search proves and refutes, with no evaluation. Its speed is in trying first the move that
//! does the job: the last one that did at this ply, then checks, captures and old favourites.
//! Far from the end, the defence to try first is the one that leaves the attacker the fewest moves.

use std::ops::ControlFlow;

use rayon::prelude::*;

use super::last_move::{for_each_finish, must_finish};
use super::solver::{Frame, Restrictions, Solver};
use super::stipulation::Genre;
use crate::bitboard::Bitboard;
use crate::chess::{Chess, with};
use crate::moves::{Move, MoveKind};
use crate::position::Position;

impl Solver<'_> {
    /// Whether the attacker, who is to move, reaches the goal in at most so many moves.
    pub(super) fn can_force(&self, game: &Chess, moves: u32) -> bool {
        with!(&game.0, it => Battle::new(self).can_force(&mut Frame::stack(it, 2 * moves), moves))
    }

    /// The same just after the first of those moves.
    pub(super) fn has_forced(&self, game: &Chess, moves: u32) -> bool {
        with!(&game.0, it => Battle::new(self).has_forced(&mut Frame::stack(it, 2 * moves), moves))
    }

    /// Whether the restrictions on threats and flights exclude the attack that was just made.
    pub(super) fn passes_over(&self, game: &Chess, moves: u32) -> bool {
        with!(&game.0, it => Battle::new(self).passed_over(&mut Frame::stack(it, 2 * moves), moves).is_some())
    }

    /// Each move that reaches the goal in at most so many.
    pub(super) fn attacks(&self, game: &Chess, moves: u32) -> Vec<Move> {
        with!(&game.0, it => {
            let (mut battle, mut frames, mut attacks) = (Battle::new(self), Frame::stack(it, 2 * moves), Vec::new());
            it.list_moves(&mut attacks);
            attacks.retain(|&chosen| {
                frames[0].follow(it, chosen);
                battle.has_forced(&mut frames, moves)
            });
            attacks
        })
    }
}

const HISTORY: usize = 1 << 12;

/// With so many plies to go, it pays to play each defence and count the attacks that it leaves.
const COUNTING_PLIES: u32 = 4;

/// Each of those has to be refuted, which takes so much from the defence's [`Battle::promise`].
const ATTACK_LEFT: i32 = 30;

/// One thread's search.
struct Battle<'a> {
    solver: &'a Solver<'a>,
    /// How often a move has done its job, by a hash of its man and its square.
    history: Box<[u16; HISTORY]>,
    /// How many more nontrivial defences, beyond one for each move, this line may yet leave.
    spare_defences: u32,
}

/// What the memo keeps: the most moves that are known to fail, and the fewest known to do, or 0.
struct Known {
    too_few: u32,
    enough: u32,
}

impl<'a> Battle<'a> {
    fn new(solver: &'a Solver<'a>) -> Self {
        Self {
            solver,
            history: Box::new([0; HISTORY]),
            spare_defences: solver.restrictions.nontrivial.map_or(0, |it| it.0),
        }
    }

    fn is_direct(&self) -> bool {
        self.solver.stipulation.genre == Genre::Direct
    }

    fn can_force<B: Bitboard>(&mut self, frames: &mut [Frame<B>], moves: u32) -> bool {
        if moves == 0 {
            return false;
        } else if moves == 1 && self.is_direct() {
            return self.attacks(frames, 1);
        }
        let key = frames[0].position.problem_key() ^ u128::from(self.spare_defences) << 8;
        let memo = &self.solver.memo;
        let packed = memo.get(key).unwrap_or(0);
        let mut known = Known {
            too_few: packed >> 16,
            enough: packed & 0xffff,
        };
        if (1..=moves).contains(&known.enough) {
            return true;
        } else if moves <= known.too_few || self.solver.is_cancelled() {
            return false;
        }
        // A short way is far quicker to prove than a long one.
        let shortest = (known.too_few + 1..=moves).find(|&length| self.attacks(frames, length));
        known.too_few = shortest.map_or(moves, |length| length - 1);
        known.enough = shortest.unwrap_or(known.enough);
        memo.set(key, 2 * moves, known.too_few << 16 | known.enough);
        shortest.is_some()
    }

    fn attacks<B: Bitboard>(&mut self, frames: &mut [Frame<B>], moves: u32) -> bool {
        if moves == 1 && self.is_direct() {
            let goal = self.solver.stipulation.goal;
            return for_each_finish(frames, goal, |_| ControlFlow::Break(())).is_break();
        }
        let plies = 2 * moves - u32::from(self.is_direct());
        let found = self.find(frames, plies, |battle, after| {
            battle.has_forced(after, moves)
        });
        found == Some(true)
    }

    fn has_forced<B: Bitboard>(&mut self, frames: &mut [Frame<B>], moves: u32) -> bool {
        let (goal, is_direct) = (self.solver.stipulation.goal, self.is_direct());
        if moves == 1 {
            return if is_direct {
                frames[0].position.shows(goal)
            } else {
                must_finish(frames, goal)
            };
        }
        if let Some(fewer) = self.passed_over(frames, moves) {
            return self.has_forced(frames, fewer);
        }
        if let Some((_, trivial)) = self.solver.restrictions.nontrivial
            && moves - 1 > trivial
        {
            return self.has_forced_narrowly(frames, moves, trivial);
        }
        let refutes =
            |battle: &mut Self, after: &mut [Frame<B>]| battle.holds_out(after, moves - 1);
        match self.find(frames, 2 * moves - 1 - u32::from(is_direct), refutes) {
            Some(is_refuted) => !is_refuted,
            None => is_direct && frames[0].position.shows(goal),
        }
    }

    /// Whether the defence that was just made escapes the goal for so many moves.
    #[inline]
    fn holds_out<B: Bitboard>(&mut self, frames: &mut [Frame<B>], moves: u32) -> bool {
        (self.is_direct() || !frames[0].position.shows(self.solver.stipulation.goal))
            && !self.can_force(frames, moves)
    }

    /// [`has_forced`](Self::has_forced), if few defences hold out for more than `trivial` moves.
    fn has_forced_narrowly<B: Bitboard>(
        &mut self,
        frames: &mut [Frame<B>],
        moves: u32,
        trivial: u32,
    ) -> bool {
        let [here, deeper @ ..] = frames else {
            unreachable!("there is a frame for each ply")
        };
        here.list_moves();
        if here.moves.is_empty() {
            return self.is_direct() && here.position.shows(self.solver.stipulation.goal);
        }
        let (spare, mut nontrivial) = (self.spare_defences, 0);
        for index in 0..here.moves.len() {
            deeper[0].follow(&here.position, here.moves[index]);
            if self.holds_out(deeper, trivial) {
                if nontrivial > spare {
                    return false;
                }
                here.moves.swap(nontrivial as usize, index);
                nontrivial += 1;
            }
        }
        self.spare_defences -= nontrivial.saturating_sub(1);
        let is_refuted = here.moves[..nontrivial as usize].iter().any(|&defence| {
            deeper[0].follow(&here.position, defence);
            !self.can_force(deeper, moves - 1)
        });
        self.spare_defences = spare;
        !is_refuted
    }

    /// If the restrictions exclude the attack that was just made, the fewer moves in which it may
    /// still succeed.
    #[inline]
    fn passed_over<B: Bitboard>(&mut self, frames: &mut [Frame<B>], moves: u32) -> Option<u32> {
        let Restrictions {
            longest_threat,
            most_flights,
            ..
        } = self.solver.restrictions;
        let (here, deeper) = frames.split_first_mut()?;
        let position = &here.position;
        let flights = |king| {
            position
                .keep_safe(king, position.destinations(king))
                .count()
        };
        if let Some(most) = most_flights.filter(|_| moves > 2)
            && position
                .royal(position.mover())
                .is_some_and(|king| flights(king) > most)
        {
            return Some(2);
        }
        let longest = longest_threat.filter(|&it| it < moves - 1 && !position.state.is_check)?;
        deeper[0].position.clone_from(position);
        deeper[0].position.skip_turn();
        (!self.can_force(deeper, longest)).then_some(longest + 1)
    }

    /// Whether any move `works`, or `None` if there are no moves.
    #[inline]
    fn find<B: Bitboard>(
        &mut self,
        frames: &mut [Frame<B>],
        plies: u32,
        works: impl Fn(&mut Self, &mut [Frame<B>]) -> bool + Sync,
    ) -> Option<bool> {
        let (here, deeper) = frames.split_first_mut()?;
        let is_defence = plies.is_multiple_of(2) == self.is_direct();
        let counts_attacks = is_defence && plies >= COUNTING_PLIES;
        let tried = here
            .killer
            .filter(|&killer| !counts_attacks && here.position.allows_plainly(killer));
        if let Some(killer) = tried {
            deeper[0].follow(&here.position, killer);
            if works(self, deeper) {
                return Some(true);
            }
        }
        here.list_moves();
        let (position, moves) = (&here.position, &mut here.moves);
        if moves.is_empty() {
            return None;
        }
        moves.retain(|&chosen| Some(chosen) != tried);
        if counts_attacks {
            let after = &mut deeper[0];
            moves.sort_by_cached_key(|&chosen| {
                after.follow(position, chosen);
                after.list_moves();
                ATTACK_LEFT * after.moves.len() as i32 - self.promise(position, chosen)
            });
        } else if plies > 2 {
            // With two plies to go, a move is tried sooner than it is ranked.
            moves.sort_by_cached_key(|&chosen| -self.promise(position, chosen));
        }
        let alone = if self.solver.shares_out(plies) {
            moves.len().min(1)
        } else {
            moves.len()
        };
        let (first, rest) = moves.split_at(alone);
        let try_one = |battle: &mut Self, frames: &mut [Frame<B>], chosen| {
            frames[0].follow(position, chosen);
            works(battle, frames).then_some(chosen)
        };
        let mut found = first
            .iter()
            .find_map(|&chosen| try_one(self, deeper, chosen));
        if found.is_none() && !rest.is_empty() {
            let helper = || {
                let battle = Self {
                    spare_defences: self.spare_defences,
                    ..Self::new(self.solver)
                };
                (battle, Frame::stack(position, plies))
            };
            let results = rest
                .par_iter()
                .map_init(helper, |(battle, frames), &chosen| {
                    try_one(battle, frames, chosen)
                });
            found = results.find_map_any(|found| found);
        }
        if let Some(chosen) = found {
            here.killer = found;
            let count = &mut self.history[history_index(position, chosen)];
            *count = count.saturating_add(1);
        }
        Some(found.is_some())
    }

    fn promise<B: Bitboard>(&self, position: &Position<B>, chosen: Move) -> i32 {
        let (layout, mover) = (&position.layout, position.mover());
        let man = chosen.new_man().unwrap_or(position.man(chosen.from));
        let checks = position.royal(mover.other()).is_some_and(|king| {
            layout
                .entry(man, chosen.to)
                .masks
                .captures(B::bit(king), position.occupied())
        });
        let victim = position
            .foes()
            .has(chosen.to)
            .then(|| layout.value(position.man(chosen.to)));
        let favour = (self.history[history_index(position, chosen)] | 1).ilog2() as i32;
        600 * i32::from(checks)
            + victim.map_or(0, |value| 100 + value)
            + 150 * i32::from(position.royal(mover) == Some(chosen.from))
            + 60 * favour
    }
}

fn history_index<B: Bitboard>(position: &Position<B>, chosen: Move) -> usize {
    (position.man(chosen.from).index() * B::BITS + usize::from(chosen.to)) % HISTORY
}

impl<B: Bitboard> Position<B> {
    /// Whether a move of another position is legal here, as far as is quickly seen.
    #[inline]
    fn allows_plainly(&self, chosen: Move) -> bool {
        let Move { from, to, kind, .. } = chosen;
        let to = B::bit(to) & !self.state.en_passant;
        kind == MoveKind::Plain
            && self.has_plain_rules()
            && self.side(self.mover()).has(from)
            && self
                .keep_safe(from, self.destinations(from) & to & !self.promoting(from))
                .any()
    }
}
