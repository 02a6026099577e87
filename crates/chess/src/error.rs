use crate::bitboard::LONGEST_SIDE;
use crate::man::colour;
use crate::names::{NAMES, nearest};
use menace_search::game::Player;

/// Why a variant or a FEN does not make a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ChessError {
    /// No bundled variant has this name.
    #[error("unknown variant `{0}`{hint}: choose from {names}", hint = nearest(.0, NAMES.iter().copied()), names = NAMES.join(", "))]
    UnknownVariant(String),
    /// A piece was given something other than a letter from a to z.
    #[error("`{0}` cannot stand for a piece: use a letter from a to z")]
    NotALetter(char),
    /// The FEN or a rule uses a letter that no piece has.
    #[error("the letter `{letter}` is not defined; this variant has {defined}")]
    #[non_exhaustive]
    UndefinedLetter {
        /// The letter.
        letter: char,
        /// The letters that do stand for pieces.
        defined: String,
    },
    /// One letter has two roles that exclude each other, such as royal and pawn.
    #[error("`{0}` is the royal piece, so it cannot be a pawn, a promotion or a castling rook")]
    RoyalInOtherRole(char),
    /// The board has more than 16 files or ranks.
    #[error(
        "the board is too large: it has {columns} files and {rows} ranks, and the limit is \
         {LONGEST_SIDE} of each"
    )]
    #[non_exhaustive]
    BoardTooLarge {
        /// Its width.
        columns: usize,
        /// Its height.
        rows: usize,
    },
    /// A side has no royal piece, or several.
    #[error("{} must have one royal piece (`{letter}`), but has {count}", colour(*side))]
    #[non_exhaustive]
    RoyalCount {
        /// Which side.
        side: Player,
        /// The royal piece's letter for that side.
        letter: char,
        /// How many it has.
        count: usize,
    },
    /// The royal piece of this side could be captured, as it is the other's turn.
    #[error("{} is in check, but it is {}'s move", colour(*.0), colour(.0.other()))]
    WaitingSideInCheck(Player),
    /// The FEN gives a castling right that its board does not allow.
    #[error("bad FEN: the castling right `{letter}` {reason}")]
    #[non_exhaustive]
    CastlingRight {
        /// The right, as the FEN has it.
        letter: char,
        /// What is wrong with it.
        reason: String,
    },
    /// Options or a file of variants are malformed, or ask for what is not supported.
    #[error("{}{}", variant.as_ref().map_or_else(String::new, |name| format!("in the variant `{name}`: ")), reasons.join("; "))]
    #[non_exhaustive]
    Definition {
        /// The variant, if the fault lies in one of a file.
        variant: Option<String>,
        /// All that is wrong.
        reasons: Vec<String>,
    },
    /// The FEN is malformed or at odds with its own board, for this reason.
    #[error("bad FEN: {0}")]
    Fen(String),
}

impl ChessError {
    /// A [`Definition`](Self::Definition), if there is any reason for one.
    pub(crate) fn unless_none(reasons: Vec<String>) -> Result<(), Self> {
        if reasons.is_empty() {
            return Ok(());
        }
        let variant = None;
        Err(Self::Definition { variant, reasons })
    }
}

/// Returns from the function with the reason why a FEN is bad.
macro_rules! refuse {
    ($($reason:tt)+) => {
        return Err($crate::ChessError::Fen(format!($($reason)+)))
    };
}
pub(crate) use refuse;
