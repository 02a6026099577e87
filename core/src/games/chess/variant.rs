use std::collections::BTreeMap;
use std::str::FromStr;

use super::{Chess, ChessError, fen};
use crate::piece::{Kind, Piece};
use crate::pieces::{
    Amazon, Archbishop, Bishop, Biskni, Chancellor, Grasshopper, King, Knibis, Knight, Nightrider,
    Queen, Rook, RuntimePiece,
};

#[derive(Piece)]
#[moves(betza = "fmWfcF")]
struct Pawn;

/// The pieces and rules of a kind of chess. Start from ordinary chess, and say what differs.
///
/// Letters may be given in either case. Mistakes are reported when a position is set up.
///
/// ```
/// use menace::game::perft;
/// use menace::games::chess::Variant;
///
/// let los_alamos = Variant::chess()
///     .without('b')
///     .double_step(false)
///     .start("rnqknr/pppppp/6/6/PPPPPP/RNQKNR w - - 0 1");
/// assert_eq!(perft(&los_alamos.new_game()?, 3)?, 1212);
/// assert_eq!("losalamos".parse::<Variant>()?.new_game()?.board().rows(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Variant {
    pub(super) pieces: BTreeMap<char, RuntimePiece>,
    pub(super) royal: char,
    pub(super) pawn: Option<char>,
    /// `None` for every piece but those two.
    pub(super) promotions: Option<String>,
    pub(super) double_step: bool,
    pub(super) rook: Option<char>,
    pub(super) castling_columns: Option<[usize; 2]>,
    start: String,
}

impl Variant {
    /// The bundled variants, which parse from these names. Their rules are Fairy-Stockfish's.
    pub const NAMES: &[&str] = &[
        "chess",
        "amazon",
        "capablanca",
        "chancellor",
        "gardner",
        "grasshopper",
        "hoppelpoppel",
        "knightmate",
        "losalamos",
        "nightrider",
    ];

    /// Ordinary chess.
    pub fn chess() -> Self {
        let rules = Self {
            pieces: BTreeMap::new(),
            royal: 'k',
            pawn: Some('p'),
            promotions: None,
            double_step: true,
            rook: Some('r'),
            castling_columns: None,
            start: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1".to_owned(),
        };
        let rules = rules.piece('k', King).piece('q', Queen).piece('r', Rook);
        rules.piece('b', Bishop).piece('n', Knight).piece('p', Pawn)
    }

    /// Defines a letter, or gives it other moves. It keeps any role that it has, such as royal.
    ///
    /// Directions are White's. For Black they are turned half round.
    pub fn piece(mut self, letter: char, kind: impl Kind) -> Self {
        (self.pieces).insert(letter.to_ascii_lowercase(), RuntimePiece::of(kind));
        self
    }

    /// Takes a piece out of the game. Without its pawn or its rook, those rules go too.
    pub fn without(mut self, letter: char) -> Self {
        let letter = letter.to_ascii_lowercase();
        self.pieces.remove(&letter);
        self.pawn.take_if(|pawn| *pawn == letter);
        self.rook.take_if(|rook| *rook == letter);
        self
    }

    /// Names the piece that must not be left in check. Each side has exactly one.
    pub fn royal(mut self, letter: char) -> Self {
        self.royal = letter.to_ascii_lowercase();
        self
    }

    /// Names the piece that promotes on the last rank, and whose moves restart the fifty.
    pub fn pawn(mut self, letter: char) -> Self {
        self.pawn = Some(letter.to_ascii_lowercase());
        self
    }

    /// Names what a pawn may promote to. Unless told, that is any piece but itself and the royal.
    pub fn promotions(mut self, letters: &str) -> Self {
        self.promotions = Some(letters.to_ascii_lowercase());
        self
    }

    /// Sets whether a pawn on its second rank may make a quiet step forward twice over, and so be
    /// captured en passant.
    pub fn double_step(mut self, allowed: bool) -> Self {
        self.double_step = allowed;
        self
    }

    /// Names the piece that the royal one castles with, or forbids castling.
    pub fn castling(mut self, rook: Option<char>) -> Self {
        self.rook = rook.map(|letter| letter.to_ascii_lowercase());
        self
    }

    /// Sets the columns, from 0, on which castling puts the royal piece. The rook lands next to it
    /// on the inside. Unless told, they are the third and the last but one.
    pub fn castling_columns(mut self, queenside: usize, kingside: usize) -> Self {
        self.castling_columns = Some([queenside, kingside]);
        self
    }

    /// Sets the starting position, and with it the size of the board.
    pub fn start(mut self, fen: &str) -> Self {
        fen.clone_into(&mut self.start);
        self
    }

    /// The starting position.
    ///
    /// # Errors
    /// As [`position`](Self::position).
    pub fn new_game(&self) -> Result<Chess, ChessError> {
        self.position(&self.start)
    }

    /// The position that a FEN describes, on a board of its size. Fields after the board may be left
    /// off, and then read as `w - - 0 1`.
    ///
    /// # Errors
    /// If the FEN or the variant is malformed, or the position could not be played on.
    pub fn position(&self, fen: &str) -> Result<Chess, ChessError> {
        fen::read(self, fen)
    }
}

impl Default for Variant {
    fn default() -> Self {
        Self::chess()
    }
}

impl FromStr for Variant {
    type Err = ChessError;

    fn from_str(name: &str) -> Result<Self, ChessError> {
        let chess = Self::chess();
        Ok(match &*name.to_lowercase().replace(['-', '_', ' '], "") {
            "chess" => chess,
            "amazon" => (chess.without('q').piece('a', Amazon))
                .start("rnbakbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBAKBNR w KQkq - 0 1"),
            "capablanca" => (chess.piece('a', Archbishop).piece('c', Chancellor))
                .start("rnabqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR w KQkq - 0 1"),
            "chancellor" => (chess.piece('c', Chancellor).castling_columns(2, 6))
                .start("rnbqkcnbr/ppppppppp/9/9/9/9/9/PPPPPPPPP/RNBQKCNBR w KQkq - 0 1"),
            "gardner" => (chess.double_step(false).castling(None))
                .start("rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1"),
            "grasshopper" => (chess.piece('g', Grasshopper).double_step(false))
                .start("rnbqkbnr/gggggggg/pppppppp/8/8/PPPPPPPP/GGGGGGGG/RNBQKBNR w KQkq - 0 1"),
            "hoppelpoppel" => chess.piece('n', Knibis).piece('b', Biskni),
            "knightmate" => (chess.without('n').piece('k', Knight).piece('m', King))
                .start("rmbqkbmr/pppppppp/8/8/8/8/PPPPPPPP/RMBQKBMR w KQkq - 0 1"),
            "losalamos" => (chess.without('b').double_step(false).castling(None))
                .start("rnqknr/pppppp/6/6/PPPPPP/RNQKNR w - - 0 1"),
            "nightrider" => chess.piece('n', Nightrider),
            _ => return Err(ChessError::UnknownVariant(name.to_owned())),
        })
    }
}
