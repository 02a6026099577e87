//! A position, on a bitboard of one width.

mod attacks;
mod ends;
mod exchange;
mod generate;
mod hints;
mod play;

use std::sync::Arc;

use crate::bitboard::Bitboard;
use crate::endgame::Tablebase;
use crate::layout::{Entry, Layout, Role};
use crate::man::Man;
use crate::moves::Move;
use crate::pins::Pins;
use crate::rules::{Count, History};
use crate::variant::{PieceType, Variant};
pub(crate) use ends::status_for;
use menace_search::game::Player;

pub(crate) struct Position<B: Bitboard> {
    pub(crate) layout: Arc<Layout<B>>,
    pub(crate) tables: Option<Arc<Tablebase>>,
    pub(crate) state: State<B>,
    /// These two are not even copied unless the layout has extra rules.
    pub(crate) extra: Extra<B>,
    pub(crate) history: History<B>,
}

/// All that a move of ordinary chess changes.
#[derive(Clone, Copy)]
pub(crate) struct State<B: Bitboard> {
    /// Meaningful only where `sides` has a piece.
    pub(crate) men: B::Men,
    pub(crate) sides: [B; 2],
    /// Those and the walls.
    pub(crate) occupied: B,
    /// Both sides' men, by [`Man::group`].
    pub(crate) groups: [B; Man::GROUPS],
    /// Both sides' men that promote as pawns do.
    pub(crate) pawns: B,
    /// The rooks that may still castle, and their kings.
    pub(crate) castlers: B,
    /// The skipped squares on which a capture is legal.
    pub(crate) en_passant: B,
    pub(crate) pins: Pins<B>,
    /// The Zobrist hash of the men, on the board and in hand.
    pub(crate) hash: u128,
    pub(crate) quiet_plies: u32,
    pub(crate) move_number: u32,
    pub(crate) royals: [Option<u8>; 2],
    pub(crate) castling_kings: [u8; 2],
    /// The checks that each side has still to give, where they are counted.
    pub(crate) checks_left: [u8; 2],
    pub(crate) en_passant_victim: u8,
    /// Whether the mover's royal piece is attacked, or a pseudo-royal one.
    pub(crate) is_check: bool,
    pub(crate) mover: Player,
}

/// What the extra rules keep.
#[derive(Clone, Copy)]
pub(crate) struct Extra<B> {
    pub(crate) hands: [u16; Man::PLAIN],
    pub(crate) gates: B,
    /// The men whose types can run out, and those of them that are the last.
    pub(crate) vital: B,
    pub(crate) pseudo_royals: B,
    pub(crate) last: Option<Move>,
    pub(crate) has_captured: bool,
    /// The passes in a row, and the turns in a row that began in bikjang.
    pub(crate) passes: u8,
    pub(crate) facings: u8,
    pub(crate) has_shak: [bool; 2],
    pub(crate) count: Count,
    /// How often this position has stood before, and a hash of those that can stand again.
    pub(crate) repeats: u32,
    pub(crate) past: u64,
}

impl<B: Bitboard> Position<B> {
    /// An empty board.
    pub(crate) fn new(layout: Arc<Layout<B>>) -> Self {
        let state = State {
            men: B::NO_MEN,
            sides: [B::EMPTY; 2],
            occupied: B::EMPTY,
            groups: [B::EMPTY; Man::GROUPS],
            pawns: B::EMPTY,
            castlers: B::EMPTY,
            en_passant: B::EMPTY,
            pins: Pins::default(),
            hash: 0,
            quiet_plies: 0,
            move_number: 1,
            royals: [None; 2],
            castling_kings: [0; 2],
            checks_left: [0; 2],
            en_passant_victim: 0,
            is_check: false,
            mover: Player::First,
        };
        let extra = Extra {
            hands: [0; Man::PLAIN],
            gates: B::EMPTY,
            vital: B::EMPTY,
            pseudo_royals: B::EMPTY,
            last: None,
            has_captured: false,
            passes: 0,
            facings: 0,
            has_shak: [false; 2],
            count: Count::default(),
            repeats: 0,
            past: 0,
        };
        Self {
            layout,
            tables: None,
            state,
            extra,
            history: History::default(),
        }
    }

    #[inline]
    pub(crate) fn variant(&self) -> &Variant {
        &self.layout.variant
    }

    #[inline]
    pub(crate) fn mover(&self) -> Player {
        self.state.mover
    }

    #[inline]
    pub(crate) fn side(&self, player: Player) -> B {
        self.state.sides[player.index()]
    }

    /// The men of the side that is not to move.
    #[inline]
    pub(crate) fn foes(&self) -> B {
        self.side(self.mover().other())
    }

    #[inline]
    pub(crate) fn men(&self) -> B {
        self.state.sides[0] | self.state.sides[1]
    }

    #[inline]
    pub(crate) fn occupied(&self) -> B {
        self.state.occupied
    }

    #[inline]
    pub(crate) fn walls(&self) -> B {
        self.occupied() ^ self.men()
    }

    #[inline]
    pub(crate) fn man(&self, square: u8) -> Man {
        self.state.men.as_ref()[usize::from(square) % B::BITS]
    }

    #[inline]
    pub(crate) fn entry(&self, square: u8) -> &Entry<B> {
        self.layout.entry(self.man(square), square)
    }

    /// Whether the man on a square has any of some roles.
    #[inline]
    pub(crate) fn is(&self, square: u8, role: Role) -> bool {
        self.layout.has(self.man(square), role)
    }

    #[inline]
    pub(crate) fn type_on(&self, square: u8) -> PieceType {
        self.layout.kind(self.man(square)).piece_type
    }

    #[inline]
    pub(crate) fn royal(&self, side: Player) -> Option<u8> {
        self.state.royals[side.index()]
    }

    pub(crate) fn with_role(&self, men: B, role: Role) -> B {
        men.filter(|at| self.is(at, role))
    }

    pub(crate) fn of_type(&self, men: B, piece: PieceType) -> B {
        match piece {
            PieceType::ANY => men,
            _ => men.filter(|at| self.type_on(at) == piece),
        }
    }

    /// How many of a type a side has on the board.
    pub(crate) fn count(&self, side: Player, piece: PieceType) -> u32 {
        self.of_type(self.side(side), piece).count()
    }

    /// All that makes two positions the same for the repetition rule. As in Fairy-Stockfish, the
    /// gates are no part of it.
    #[inline]
    pub(crate) fn identity(&self) -> u128 {
        let state = &self.state;
        // The hash is random, so it is enough that different extras give different numbers.
        let mut key = state.hash
            ^ state.castlers.hash()
            ^ u128::from(u16::from_le_bytes(state.checks_left)) << 48
            ^ state.mover.index() as u128;
        if state.en_passant.any() {
            key ^=
                state.en_passant.hash().rotate_left(17) ^ u128::from(state.en_passant_victim) << 1;
        }
        if self.layout.has_extras {
            key ^= self.walls().hash().rotate_left(37).hash();
        }
        key
    }

    /// The clock is part of it, as it decides how much time is left to win in. So is whatever else
    /// of the past the rules look at.
    #[inline]
    pub(crate) fn key(&self) -> u128 {
        let is_timed = self.layout.ply_limit != u64::MAX;
        let key = self.identity() ^ u128::from(self.state.quiet_plies * u32::from(is_timed)) << 16;
        if !self.layout.has_extras {
            return key;
        }
        let Extra {
            passes,
            facings,
            has_shak: [white, black],
            count,
            past,
            ..
        } = self.extra;
        let marks = u32::from_le_bytes([passes, facings, white.into(), black.into()]);
        let counts =
            u128::from(marks) << 64 | u128::from(count.limit) << 32 | u128::from(count.plies);
        key ^ self.extra.gates.hash().rotate_left(79).hash()
            ^ counts.hash().rotate_left(101)
            ^ u128::from(past) << 64
    }
}

impl<B: Bitboard> Clone for Position<B> {
    fn clone(&self) -> Self {
        Self {
            layout: Arc::clone(&self.layout),
            tables: self.tables.clone(),
            state: self.state,
            extra: self.extra,
            history: self.history.clone(),
        }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        let tables = |position: &Self| position.tables.as_ref().map(Arc::as_ptr);
        if !Arc::ptr_eq(&self.layout, &source.layout) || tables(self) != tables(source) {
            *self = source.clone();
            return;
        }
        self.state = source.state;
        if self.layout.has_extras {
            self.extra = source.extra;
            self.history = source.history.clone();
        }
    }
}
