//! The last ply, where nearly all the time goes.
//!
//! A move that mates must attack the king and each of its flights that is not attacked yet. So it
//! goes to a square from which its man attacks them all, or it uncovers a line or gives a hopper
//! its hurdle. Few moves do, and only those are played.

use std::ops::ControlFlow;

use super::solver::Frame;
use super::stipulation::Goal;
use crate::bitboard::Bitboard;
use crate::layout::Role;
use crate::moves::{Move, MoveKind};
use crate::pins::Pins;
use crate::position::Position;

/// After so many squares hardly a move is left, and more cost more than they save.
const MOST_DUTIES: usize = 3;

/// Squares that the last move must attack, each with the ways in which another man could come to.
struct Duties<B> {
    list: [(u8, Pins<B>); MOST_DUTIES],
    len: usize,
}

impl<B: Bitboard> Duties<B> {
    #[inline]
    fn of(position: &Position<B>, goal: Goal) -> Self {
        let mut duties = Self {
            list: [(0, Pins::default()); MOST_DUTIES],
            len: 0,
        };
        let Some(king) = position.royal(position.mover().other()) else {
            return duties;
        };
        let occupied = position.occupied() ^ B::bit(king);
        if goal == Goal::Mate {
            duties.add_unless_attacked(position, king, position.occupied());
        }
        // These are open to the king whatever stands on the board.
        let steps = [B::ALL, B::EMPTY].map(|it| position.entry(king).masks.targets(it));
        let flights = steps[0].quiet & steps[0].capture & steps[1].quiet & steps[1].capture;
        for flight in (flights & !position.foes() & !position.walls()).squares() {
            duties.add_unless_attacked(position, flight, occupied | B::bit(flight));
            if duties.len == MOST_DUTIES {
                break;
            }
        }
        duties
    }

    #[inline]
    fn add_unless_attacked(&mut self, position: &Position<B>, square: u8, occupied: B) {
        let (mover, target) = (position.mover(), B::bit(square));
        let mut pins = Pins::default();
        for at in position.aiming_at(square, mover).squares() {
            let masks = &position.entry(at).masks;
            if masks.might_capture.meets(target) {
                if masks.captures(target, occupied) {
                    return;
                }
                masks.add_pins(target, occupied, &mut pins);
            }
        }
        self.list[self.len] = (square, pins);
        self.len += 1;
    }

    /// Where the man on a square might reach the goal, without promoting.
    #[inline]
    fn hopes(&self, position: &Position<B>, from: u8) -> B {
        let duties = self.list[..self.len]
            .iter()
            .filter(|(_, pins)| !pins.leaving.has(from));
        duties.fold(B::ALL, |hopes, &(square, pins)| {
            hopes & (position.layout.checking_squares(position.man(from), square) | pins.arriving)
        })
    }
}

impl<B: Bitboard> Position<B> {
    /// Where a move of the man on a square would promote it.
    #[inline]
    pub(super) fn promoting(&self, from: u8) -> B {
        (self.layout.zones(self.mover()).promotion).only_if(self.is(from, Role::PROMOTER))
    }
}

impl<B: Bitboard> Frame<B> {
    /// Lists some legal moves, among which are all that reach the goal.
    #[inline]
    fn list_hopeful_moves(&mut self, goal: Goal) {
        let position = &self.position;
        if !position.has_plain_rules() || position.state.en_passant.any() {
            return self.list_moves();
        }
        self.moves.clear();
        let duties = Duties::of(position, goal);
        for from in position.side(position.mover()).squares() {
            let promoting = position.promoting(from);
            let hopes = duties.hopes(position, from) | promoting;
            if !hopes.any() {
                continue;
            }
            let targets = position.keep_safe(from, position.destinations(from) & hopes);
            if targets.meets(promoting) {
                position.add_promotions(from, targets, &mut self.moves);
            } else {
                self.moves.extend(
                    targets
                        .squares()
                        .map(|to| Move::new::<B>(from, to, MoveKind::Plain)),
                );
            }
        }
        self.moves.extend(position.castlings());
    }
}

/// Gives `found` each move that reaches the goal.
#[inline]
pub(super) fn for_each_finish<B: Bitboard>(
    frames: &mut [Frame<B>],
    goal: Goal,
    mut found: impl FnMut(Move) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let [here, next, ..] = frames else {
        unreachable!("there is a frame for each ply")
    };
    here.list_hopeful_moves(goal);
    here.moves.iter().try_for_each(|&chosen| {
        next.follow(&here.position, chosen);
        if next.position.shows(goal) {
            found(chosen)
        } else {
            ControlFlow::Continue(())
        }
    })
}

/// Whether there are moves, and each reaches the goal.
pub(super) fn must_finish<B: Bitboard>(frames: &mut [Frame<B>], goal: Goal) -> bool {
    let [here, next, ..] = frames else {
        unreachable!("there is a frame for each ply")
    };
    let position = &here.position;
    if position.has_plain_rules() && !position.state.en_passant.any() {
        let duties = Duties::of(position, goal);
        let has_way_out = position.side(position.mover()).squares().any(|from| {
            let idle = !(duties.hopes(position, from) | position.promoting(from));
            position
                .keep_safe(from, position.destinations(from) & idle)
                .any()
        });
        if has_way_out {
            return false;
        }
    }
    here.list_moves();
    !here.moves.is_empty()
        && here.moves.iter().all(|&chosen| {
            next.follow(&here.position, chosen);
            next.position.shows(goal)
        })
}
