//! Attacks, and which moves expose the royal piece.
//!
//! Most moves plainly cannot. Only those are tried out that leave a pin or a lame piece's leg, or
//! that touch the line of a cannon or a grasshopper, where a piece that arrives becomes the screen.

use super::Position;
use crate::bitboard::Bitboard;
use crate::layout::Role;
use crate::man::Man;
use crate::masks::Targets;
use crate::pins::Pins;
use menace_search::game::Player;

impl<B: Bitboard> Position<B> {
    /// Where the man on a square could step, and where capture.
    #[expect(
        clippy::inline_always,
        reason = "only inlined code gets the newer instructions"
    )]
    #[inline(always)]
    pub(crate) fn targets(&self, from: u8) -> Targets<B> {
        if self.is(from, Role::JANGGI_CANNON) {
            return self.cannon_targets(from, self.occupied(), None);
        }
        self.entry(from).masks.targets(self.occupied())
    }

    pub(crate) fn attacks_from(&self, from: u8) -> B {
        self.targets(from).capture
    }

    /// `arrival` is a man that is taken to have come to a square.
    #[inline]
    pub(crate) fn attacks(
        &self,
        from: u8,
        target: B,
        occupied: B,
        arrival: Option<(Man, u8)>,
    ) -> bool {
        self.entry(from).masks.captures(target, occupied)
            && (!self.is(from, Role::JANGGI_CANNON)
                || self
                    .cannon_targets(from, occupied, arrival)
                    .capture
                    .meets(target))
    }

    /// Whether a man of `side`, other than those that are `gone`, could capture on `target`.
    #[inline]
    pub(crate) fn is_attacked(
        &self,
        target: u8,
        side: Player,
        occupied: B,
        gone: B,
        arrival: Option<(Man, u8)>,
    ) -> bool {
        (self.aiming_at(target, side) & !gone)
            .squares()
            .any(|at| self.attacks(at, B::bit(target), occupied, arrival))
    }

    pub(crate) fn attackers(&self, target: u8, side: Player, occupied: B) -> B {
        (self.aiming_at(target, side)).filter(|at| self.attacks(at, B::bit(target), occupied, None))
    }

    /// The men that attack the mover's royal piece.
    pub(crate) fn checkers(&self) -> B {
        let royal = self.royal(self.mover()).filter(|_| self.state.is_check);
        royal.map_or(B::EMPTY, |at| {
            self.attackers(at, self.mover().other(), self.occupied())
        })
    }

    pub(crate) fn is_royal_attacked(&self, side: Player) -> bool {
        (self.royal(side)).is_some_and(|at| self.attackers(at, side.other(), self.occupied()).any())
    }

    /// Whether the mover's royal piece may not be left on a square.
    #[inline]
    pub(crate) fn is_exposed(
        &self,
        royal: u8,
        occupied: B,
        gone: B,
        arrival: Option<(Man, u8)>,
    ) -> bool {
        self.is_attacked(royal, self.mover().other(), occupied, gone, arrival)
            || self.must_part_kings() && self.faces_other_king(royal, occupied)
    }

    /// Whether the royal piece is safe once `man` has come to `to`, from a square or from none, and
    /// has captured whatever is on `victim`.
    #[inline]
    pub(crate) fn is_safe(&self, man: Man, from: B, to: u8, victim: u8) -> bool {
        let royal = if self.layout.has(man, Role::ROYAL) {
            Some(to)
        } else {
            self.royal(self.mover())
        };
        let occupied = self.occupied() & !(from | B::bit(victim)) | B::bit(to);
        royal.is_none_or(|at| !self.is_exposed(at, occupied, B::bit(victim), Some((man, to))))
    }

    /// Those of a man's `destinations` that do not expose the royal piece.
    #[inline]
    pub(crate) fn keep_safe(&self, from: u8, destinations: B) -> B {
        let pins = &self.state.pins;
        let doubtful = destinations & (pins.arriving | B::ALL.only_if(pins.leaving.has(from)));
        if !doubtful.any() {
            return destinations;
        }
        destinations & !doubtful | self.try_out(from, doubtful)
    }

    #[inline(never)]
    fn try_out(&self, from: u8, destinations: B) -> B {
        let man = self.man(from);
        let useless = self
            .state
            .pins
            .useless
            .only_if(!self.layout.has(man, Role::ROYAL));
        (destinations & !useless).filter(|to| self.is_safe(man, B::bit(from), to, to))
    }

    /// At least the men of `side` that could capture on `target` with the right men in between.
    #[inline]
    pub(crate) fn aiming_at(&self, target: u8, side: Player) -> B {
        let groups = self
            .state
            .groups
            .iter()
            .zip(self.layout.attacking_squares(side, target));
        groups.fold(B::EMPTY, |all, (&men, &squares)| all | men & squares) & self.side(side)
    }

    /// The pins against the mover's royal piece, and whether it is in check.
    #[inline]
    pub(super) fn find_pins(&self) -> (Pins<B>, bool) {
        let Some(royal) = self.royal(self.mover()) else {
            return (Pins::default(), false);
        };
        let (foe, target, occupied) = (self.mover().other(), B::bit(royal), self.occupied());
        let mut pins = Pins {
            leaving: target,
            ..Pins::default()
        };
        for at in self.aiming_at(royal, foe).squares() {
            let masks = &self.entry(at).masks;
            if self.attacks(at, target, occupied, None) {
                return (Pins::exposed(masks.blocks(target) | B::bit(at)), true);
            }
            masks.add_pins(target, occupied, &mut pins);
        }
        if let Some(other) = self.royal(foe).filter(|_| self.must_part_kings()) {
            if self.faces_other_king(royal, occupied) {
                return (Pins::exposed(B::ALL), false);
            }
            self.layout.rook_lines[usize::from(other)].add_pins(target, occupied, &mut pins);
        }
        (pins, false)
    }
}
