//! A move.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::bitboard::Bitboard;
use crate::man::Man;
use menace_piece::board::Square;

/// A move of chess. It prints as Fairy-Stockfish writes it.
///
/// | Move | Text |
/// |---|---|
/// | A step, a capture | `e2e4` |
/// | A pawn's promotion; one as in shogi; the reverse | `e7e8q`, `b2b7+`, `b7b2-` |
/// | Castling; the same where that could be an ordinary move | `e1g1`, `e1h1` |
/// | A drop | `P@e5` |
/// | A move that gates a piece in | `b1c3h` |
/// | A move that places a wall on d5 | `e2e4,e4d5` |
/// | A pass | `e1e1` |
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(8))] // So that it is written and compared in one piece.
pub struct Move {
    /// For a drop, the same as `to`.
    pub(crate) from: u8,
    pub(crate) to: u8,
    pub(crate) kind: MoveKind,
    /// The rook's square in castling. For a promotion or a drop, the man that arrives.
    pub(crate) operand: u8,
    /// What the text adds for a promotion, a drop or a gated piece; or 0.
    letter: u8,
    pub(crate) placement: Placement,
    /// Where that is placed.
    pub(crate) placed_on: u8,
    /// The squares to a rank in the numbering of the others.
    files: u8,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum MoveKind {
    Plain,
    EnPassant,
    Castling,
    /// A pawn's, to a piece of its choice.
    Promotion,
    /// As in shogi, to the one thing that the piece becomes.
    PiecePromotion,
    Demotion,
    Drop,
    PromotedDrop,
    Pass,
}

/// What a move puts on the board besides the man that makes it.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Placement {
    Nothing,
    Wall,
    GatedPiece,
}

impl Move {
    #[inline]
    pub(crate) fn new<B: Bitboard>(from: u8, to: u8, kind: MoveKind) -> Self {
        Self {
            from,
            to,
            kind,
            operand: 0,
            letter: 0,
            placement: Placement::Nothing,
            placed_on: 0,
            files: B::FILES as u8,
        }
    }

    #[inline]
    pub(crate) fn ending_on(self, to: u8) -> Self {
        Self { to, ..self }
    }

    /// With the man that it promotes to or drops, and the letter that says so.
    #[inline]
    pub(crate) fn bringing(mut self, man: Man, letter: char) -> Self {
        (self.operand, self.letter) = (man.byte(), letter as u8);
        self
    }

    pub(crate) fn with_wall(mut self, square: u8) -> Self {
        (self.placement, self.placed_on) = (Placement::Wall, square);
        self
    }

    pub(crate) fn with_gate(mut self, square: u8, letter: char) -> Self {
        (self.placement, self.placed_on) = (Placement::GatedPiece, square);
        self.letter = letter as u8;
        self
    }

    /// The man that arrives, if that is not the one that left.
    #[inline]
    pub(crate) fn new_man(self) -> Option<Man> {
        let changes = matches!(
            self.kind,
            MoveKind::Promotion | MoveKind::PiecePromotion | MoveKind::Demotion
        );
        (changes || self.is_drop()).then_some(Man::from_byte(self.operand))
    }

    #[inline]
    pub(crate) fn is_drop(self) -> bool {
        matches!(self.kind, MoveKind::Drop | MoveKind::PromotedDrop)
    }

    /// The square of the rook, if this is castling.
    #[inline]
    pub(crate) fn rook(self) -> Option<u8> {
        (self.kind == MoveKind::Castling).then_some(self.operand)
    }

    pub(crate) fn square(self, index: u8) -> Square {
        Square::new((index / self.files).into(), (index % self.files).into())
    }

    /// The square that the piece leaves. For a drop, which has none, the one that it goes to.
    #[must_use]
    pub fn from(self) -> Square {
        self.square(self.from)
    }

    /// The square that it goes to.
    #[must_use]
    pub fn to(self) -> Square {
        self.square(self.to)
    }

    /// The lower-case letter of the piece that this one becomes.
    #[must_use]
    pub fn promotion(self) -> Option<char> {
        (self.new_man().is_some() && !self.is_drop()).then_some(self.letter.into())
    }

    /// The lower-case letter of the piece that comes from the hand, by a drop or through a gate.
    #[must_use]
    pub fn from_hand(self) -> Option<char> {
        (self.is_drop() || self.placement == Placement::GatedPiece).then_some(self.letter.into())
    }

    /// The square on which it places a wall.
    #[must_use]
    pub fn wall(self) -> Option<Square> {
        (self.placement == Placement::Wall).then(|| self.square(self.placed_on))
    }
}

impl Hash for Move {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let (kind, on) = (self.kind as u8, self.placed_on);
        let bytes = [
            self.from,
            self.to,
            kind,
            self.operand,
            self.letter,
            on,
            0,
            0,
        ];
        hasher.write_u64(u64::from_le_bytes(bytes));
    }
}

#[cfg(feature = "serde")]
menace_base::serialize_as_text!(Move);

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (from, to, letter) = (self.from(), self.to(), char::from(self.letter));
        let gates = self.placement == Placement::GatedPiece;
        let text = match self.kind {
            MoveKind::Drop => format!("{}@{to}", letter.to_ascii_uppercase()),
            MoveKind::PromotedDrop => format!("+{}@{to}", letter.to_ascii_uppercase()),
            MoveKind::Promotion => format!("{from}{to}{letter}"),
            MoveKind::PiecePromotion => format!("{from}{to}+"),
            MoveKind::Demotion => format!("{from}{to}-"),
            // Castling that gates on the rook's square is written as the rook's move.
            _ if gates && self.placed_on != self.from => {
                format!("{}{from}{letter}", self.square(self.placed_on))
            }
            _ if gates => format!("{from}{to}{letter}"),
            _ => format!("{from}{to}"),
        };
        match self.wall() {
            Some(wall) => f.pad(&format!("{text},{to}{wall}")),
            None => f.pad(&text),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
