//! Making a move.

use super::moves::Effect;
use super::rules::{Man, bit};
use super::{Chess, EnPassant, Move};
use crate::game::Player;

impl Chess {
    #[inline]
    pub(super) fn make(&mut self, Move { from, to, effect }: Move) {
        let (mover, man) = (self.state.mover, self.man(from));
        let captures = self.side(mover.other()) & bit(to) != 0;
        let is_pawn = self.rules.is_pawn(man);
        let passed = self.state.en_passant.take();
        let skipped = is_pawn
            .then(|| self.skipped_by(man, from, to))
            .flatten()
            .filter(|_| !captures);
        if captures {
            self.lift(to);
        }
        self.lift(from);
        match effect {
            Effect::Plain => self.put(man, to),
            Effect::Promotion { man, .. } => self.put(man, to),
            Effect::EnPassant => {
                passed.inspect(|passed| self.lift(passed.victim));
                self.put(man, to);
            }
            Effect::Castling { rook } => {
                let (partner, squares) = (self.man(rook), self.rules.castling_squares(from, rook));
                let (to, rook_to) = squares.unwrap_or((from, rook));
                self.lift(rook);
                self.put(man, to);
                self.put(partner, rook_to);
            }
        }

        let state = &mut self.state;
        state.quiet_plies = if captures || is_pawn {
            0
        } else {
            state.quiet_plies.saturating_add(1)
        };
        state.move_number = state.move_number.saturating_add(mover.index() as u32);
        state.mover = mover.other();
        let passant = skipped.filter(|_| effect == Effect::Plain);
        self.begin_turn(passant.map(|skipped| EnPassant {
            skipped,
            victim: to,
        }));
    }

    /// The square that a pawn skips, if this is its double step.
    #[inline]
    fn skipped_by(&self, pawn: Man, from: u8, to: u8) -> Option<u8> {
        let post = self.rules.post(pawn, from);
        let (skipped, _) = post.double_steps.iter().find(|&&(_, end)| end == to)?;
        (post.reach.leaps.quiet & bit(to) == 0 && self.occupied() & bit(*skipped) == 0)
            .then_some(*skipped)
    }

    /// Works out what the new mover needs to know.
    #[inline]
    pub(super) fn begin_turn(&mut self, passant: Option<EnPassant>) {
        self.state.wires = self.tripwires();
        self.state.en_passant = passant.filter(|&it| self.passant_captors(it).next().is_some());
    }

    #[inline]
    fn lift(&mut self, square: u8) {
        let man = self.man(square);
        let (post, state) = (self.rules.post(man, square), &mut self.state);
        state.sides[man.side().index()] ^= bit(square);
        state.castlers &= !bit(square);
        state.hash ^= post.hash;
        state.worth -= post.worth;
    }

    #[inline]
    pub(super) fn put(&mut self, man: Man, square: u8) {
        let (post, state, side) = (self.rules.post(man, square), &mut self.state, man.side());
        state.men[usize::from(square % 128)] = man;
        state.sides[side.index()] |= bit(square);
        state.hash ^= post.hash;
        state.worth += post.worth;
        if man.of(Player::Second) == self.rules.royal {
            state.royals[side.index()] = square;
            state.castlers &= !self.rules.home_ranks[side.index()];
        }
    }
}
