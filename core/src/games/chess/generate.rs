//! Legal moves.
//!
//! Most moves plainly cannot expose the royal piece. Only those that leave or land on a *tripwire*
//! are tried out: a pin, a lame piece's leg, or the line of a cannon or a grasshopper, where a piece
//! that arrives becomes the screen.

use super::moves::Effect;
use super::rules::bit;
use super::{Chess, EnPassant, Move};
use crate::game::Player;
use crate::games::bits;

/// Moves from `leaving`, and moves to `arriving`, must be tried out.
#[derive(Clone, Copy)]
pub(super) struct Tripwires {
    leaving: u128,
    arriving: u128,
}

impl Tripwires {
    /// Every move is tried out.
    pub(super) const IN_CHECK: Self = Self {
        leaving: u128::MAX,
        arriving: 0,
    };
}

#[inline]
fn squares(set: u128) -> impl Iterator<Item = u8> {
    bits(set).map(|square| square as u8)
}

impl Chess {
    #[inline]
    pub(super) fn has_move(&self) -> bool {
        let (own, wires) = (self.side(self.state.mover), self.state.wires);
        squares(own).any(|from| self.keep_safe(from, self.destinations(from), wires) != 0)
            || self.state.en_passant.is_some()
            || self.castlings().next().is_some()
    }

    /// Adds the legal moves, or only those that end on one of `wanted`.
    #[inline]
    pub(super) fn add_moves(&self, wanted: u128, out: &mut Vec<Move>) {
        let (mover, wires) = (self.state.mover, self.state.wires);
        let last_rank = self.rules.home_ranks[mover.other().index()];
        for from in squares(self.side(mover)) {
            let legal = self.keep_safe(from, self.destinations(from) & wanted, wires);
            if legal & last_rank != 0 && self.rules.is_pawn(self.man(from)) {
                squares(legal).for_each(|to| self.add_pawn_move(from, to, out));
            } else {
                let effect = Effect::Plain;
                squares(legal).for_each(|to| out.push(Move { from, to, effect }));
            }
        }
        if let Some(passant) = self
            .state
            .en_passant
            .filter(|it| wanted & bit(it.victim) != 0)
        {
            let (to, effect) = (passant.skipped, Effect::EnPassant);
            for from in self.passant_captors(passant) {
                // A pawn that could also go there quietly captures all the same.
                out.retain(|quiet| (quiet.from, quiet.to) != (from, to));
                out.push(Move { from, to, effect });
            }
        }
        if wanted == u128::MAX {
            out.extend(self.castlings());
        }
    }

    fn add_pawn_move(&self, from: u8, to: u8, out: &mut Vec<Move>) {
        let (rules, mover) = (&self.rules, self.state.mover);
        if rules.home_ranks[mover.other().index()] & bit(to) == 0 || rules.promotions.is_empty() {
            return out.push(Move {
                from,
                to,
                effect: Effect::Plain,
            });
        }
        out.extend(rules.promotions.iter().map(|&black| {
            let (man, letter) = (black.of(mover), rules.letter(black) as u8);
            Move {
                from,
                to,
                effect: Effect::Promotion { man, letter },
            }
        }));
    }

    /// Where the mover's piece on `from` can go, check aside.
    #[inline]
    pub(super) fn destinations(&self, from: u8) -> u128 {
        let (post, occupied) = (self.rules.post(self.man(from), from), self.occupied());
        let mut targets = post.reach.targets(occupied);
        for &(skipped, to) in &post.double_steps {
            targets.quiet |= if occupied & bit(skipped) == 0 {
                bit(to)
            } else {
                0
            };
        }
        targets.quiet & !occupied | targets.capture & self.side(self.state.mover.other())
    }

    /// Those of the `destinations` that leave the mover out of check.
    #[inline]
    fn keep_safe(&self, from: u8, destinations: u128, wires: Tripwires) -> u128 {
        let doubtful = match wires.leaving & bit(from) {
            0 => destinations & wires.arriving,
            _ => destinations,
        };
        let exposing = squares(doubtful).filter(|&to| !self.is_safe(from, to, to));
        exposing.fold(destinations, |safe, to| safe ^ bit(to))
    }

    /// Whether the mover is out of check after a move that captures whatever is on `victim`.
    fn is_safe(&self, from: u8, to: u8, victim: u8) -> bool {
        let (mover, royal) = (self.state.mover, self.royal(self.state.mover));
        let occupied = self.occupied() & !(bit(from) | bit(victim)) | bit(to);
        let target = if from == royal { to } else { royal };
        !self.is_attacked(target, mover.other(), occupied, bit(victim))
    }

    /// Whether a man of `side`, other than those that are `gone`, could capture on `target`.
    #[inline]
    pub(super) fn is_attacked(&self, target: u8, side: Player, occupied: u128, gone: u128) -> bool {
        squares(self.rules.suspects(side, target) & self.side(side) & !gone).any(|at| {
            self.rules
                .post(self.man(at), at)
                .reach
                .captures(bit(target), occupied)
        })
    }

    pub(super) fn is_in_check(&self, side: Player) -> bool {
        self.is_attacked(self.royal(side), side.other(), self.occupied(), 0)
    }

    /// The tripwires around the mover's royal piece.
    #[inline]
    pub(super) fn tripwires(&self) -> Tripwires {
        let (foe, royal) = (self.state.mover.other(), self.royal(self.state.mover));
        let (target, occupied) = (bit(royal), self.occupied());
        let mut wires = Tripwires {
            leaving: target,
            arriving: 0,
        };
        for at in squares(self.rules.suspects(foe, royal) & self.side(foe)) {
            let reach = &self.rules.post(self.man(at), at).reach;
            if reach.might_capture & target == 0 {
                continue;
            }
            if reach.captures(target, occupied) {
                return Tripwires::IN_CHECK;
            }
            let (leaving, arriving) = reach.tripwires(target, occupied);
            wires.leaving |= leaving;
            wires.arriving |= arriving;
        }
        wires
    }

    /// The mover's pawns that can legally capture en passant.
    pub(super) fn passant_captors(&self, passant: EnPassant) -> impl Iterator<Item = u8> {
        let (mover, EnPassant { skipped, victim }) = (self.state.mover, passant);
        squares(self.rules.suspects(mover, skipped) & self.side(mover)).filter(move |&from| {
            self.rules.is_pawn(self.man(from))
                && (self.rules.post(self.man(from), from).reach)
                    .captures(bit(skipped), self.occupied())
                && self.is_safe(from, skipped, victim)
        })
    }

    #[inline]
    fn castlings(&self) -> impl Iterator<Item = Move> {
        let rooks = self.state.castlers & self.side(self.state.mover);
        squares(rooks).filter_map(|rook| self.castling(rook))
    }

    fn castling(&self, rook: u8) -> Option<Move> {
        let (foe, from) = (self.state.mover.other(), self.royal(self.state.mover));
        let span = |one: u8, other: u8| 2 * bit(one.max(other)) - bit(one.min(other));
        let others = self.occupied() ^ bit(from) ^ bit(rook);
        if others & span(from, rook) != 0 {
            return None;
        }
        let (to, rook_to) = self.rules.castling_squares(from, rook)?;
        let is_legal = others & (span(from, to) | span(rook, rook_to)) == 0
            && !squares(span(from, to)).any(|at| self.is_attacked(at, foe, self.occupied(), 0))
            && !self.is_attacked(to, foe, others | bit(to) | bit(rook_to), 0);
        let reach = &self.rules.post(self.man(from), from).reach;
        let is_ambiguous = to == from || reach.targets(self.occupied()).quiet & bit(to) != 0;
        let to = if is_ambiguous { rook } else { to };
        is_legal.then_some(Move {
            from,
            to,
            effect: Effect::Castling { rook },
        })
    }
}
