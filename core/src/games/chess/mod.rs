//! Chess with any pieces, on any board up to 12 files by 10 ranks.
//!
//! A [`Variant`] names the pieces and the rules, and a [`Chess`] is a position of it.
//!
//! ```
//! use menace::games::chess::Variant;
//! use menace::prelude::*;
//!
//! #[derive(Piece)]
//! #[moves(rook, knight)]
//! struct Chancellor;
//!
//! let variant = Variant::chess().piece('c', Chancellor);
//! let game = variant.position("6rk/6pp/8/8/8/8/8/K4C2 w - - 0 1")?;
//! let mate = Engine::new().solve(&game)?;
//! assert_eq!(mate.line()[0].to_string(), "f1f7");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod fen;
mod generate;
mod moves;
mod play;
mod reach;
mod rules;
mod variant;
mod worth;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::board::{Board, Square};
use crate::game::{Game, Player, Status};
pub use error::ChessError;
use generate::Tripwires;
pub use moves::Move;
use rules::{Man, Rules, index_of};
pub use variant::Variant;

/// Plies without a capture or a pawn's move that draw.
const FIFTY_MOVES: u32 = 100;

/// A position of some [`Variant`]. White is the first player. It reads and prints as FEN.
///
/// Stalemate, the third repetition and fifty moves without a capture or a pawn's move all draw at
/// once. Evaluations are in hundredths of a pawn, roughly.
///
/// ```
/// use menace::games::{Chess, Notation};
/// use menace::prelude::*;
///
/// let mut game = Chess::new();
/// for text in ["f2f3", "e7e5", "g2g4", "d8h4"] {
///     game.play(game.parse_move(text)?);
/// }
/// assert_eq!(game.status(), Status::Won(Player::Second));
/// assert_eq!(game.to_string(), "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3");
/// # Ok::<(), menace::games::ParseError>(())
/// ```
pub struct Chess {
    rules: Arc<Rules>,
    state: State,
}

/// Squares are numbered with twelve to a rank, whatever the board, and sets of them are bits.
#[derive(Clone, Copy)]
struct State {
    /// Meaningful only where `sides` has a piece.
    men: [Man; 128],
    sides: [u128; 2],
    /// The rooks that may still castle.
    castlers: u128,
    /// The Zobrist hash of the men.
    hash: u128,
    wires: Tripwires,
    /// White's men less Black's.
    worth: i32,
    quiet_plies: u32,
    move_number: u32,
    royals: [u8; 2],
    /// Only when the capture is legal.
    en_passant: Option<EnPassant>,
    mover: Player,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct EnPassant {
    skipped: u8,
    victim: u8,
}

impl Chess {
    /// The start of ordinary chess.
    #[must_use]
    #[expect(
        clippy::missing_panics_doc,
        reason = "a test sets up each bundled variant"
    )]
    pub fn new() -> Self {
        Variant::chess()
            .new_game()
            .expect("ordinary chess is well formed")
    }

    /// The board's size.
    #[must_use]
    pub fn board(&self) -> Board {
        self.rules.board
    }

    /// The letter of the piece on a square: a capital for White.
    #[must_use]
    pub fn letter(&self, square: Square) -> Option<char> {
        let index = self.board().contains(square).then(|| index_of(square))?;
        (self.occupied() >> index & 1 == 1).then(|| self.rules.letter(self.man(index)))
    }

    /// Whose turn it is, or would be if the game were not over.
    #[must_use]
    pub fn side_to_move(&self) -> Player {
        self.state.mover
    }

    /// Whether the royal piece of the side to move is attacked.
    #[must_use]
    pub fn is_check(&self) -> bool {
        self.is_in_check(self.state.mover)
    }

    /// What a piece is estimated to be worth on this board, from how it moves.
    #[must_use]
    pub fn piece_value(&self, letter: char) -> Option<i32> {
        Some(self.rules.value(self.rules.find(letter).ok()?))
    }

    #[inline]
    fn occupied(&self) -> u128 {
        self.state.sides[0] | self.state.sides[1]
    }

    #[inline]
    fn side(&self, player: Player) -> u128 {
        self.state.sides[player.index()]
    }

    #[inline]
    fn man(&self, square: u8) -> Man {
        self.state.men[usize::from(square % 128)]
    }

    #[inline]
    fn royal(&self, side: Player) -> u8 {
        self.state.royals[side.index()]
    }

    /// All that makes two positions the same for the repetition rule.
    #[inline]
    fn identity(&self) -> u128 {
        let State {
            hash,
            castlers,
            en_passant,
            mover,
            ..
        } = self.state;
        let passant = en_passant.map_or(0, |it| {
            1 + u128::from(it.skipped) * 128 + u128::from(it.victim)
        });
        // The hash is random, so it is enough that different extras give different numbers.
        let rights = castlers.wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
        hash ^ rights ^ passant << 1 ^ mover.index() as u128
    }
}

impl Default for Chess {
    fn default() -> Self {
        Self::new()
    }
}

impl Clone for Chess {
    fn clone(&self) -> Self {
        Self {
            rules: Arc::clone(&self.rules),
            state: self.state,
        }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.rules, &source.rules) {
            self.rules = Arc::clone(&source.rules);
        }
        self.state = source.state;
    }
}

impl Hash for Chess {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key().hash(hasher);
    }
}

impl fmt::Debug for Chess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Chess({self})")
    }
}

impl Game for Chess {
    type Move = Move;
    const REPETITIONS: u32 = 3;

    #[inline]
    fn status(&self) -> Status {
        match (self.has_move(), self.state.quiet_plies < FIFTY_MOVES) {
            (true, true) => Status::Turn(self.state.mover),
            (false, _) if self.is_check() => Status::Won(self.state.mover.other()),
            _ => Status::Draw,
        }
    }

    #[inline]
    fn moves(&self, out: &mut Vec<Move>) {
        self.add_moves(u128::MAX, out);
    }

    #[inline]
    fn play(&mut self, chosen: Move) {
        self.make(chosen);
    }

    #[inline]
    fn evaluate(&self) -> i32 {
        self.state.worth + self.royal_worth(Player::First) - self.royal_worth(Player::Second)
    }

    /// The clock is part of it, as it decides how much time is left to win in.
    #[inline]
    fn key(&self) -> u128 {
        self.identity() ^ u128::from(self.state.quiet_plies) << 16
    }

    /// Captures and promotions first: the largest gain, by the smallest piece.
    #[inline]
    fn priority(&self, &chosen: &Move) -> Option<i32> {
        Some(match self.gain(chosen) {
            0 => 0,
            gain => (16 * gain - self.rules.value(self.man(chosen.from))).max(1),
        })
    }

    #[inline]
    fn repetition_key(&self) -> Option<u128> {
        Some(self.identity())
    }

    /// Captures, but for those of a defended piece by a clearly better one.
    #[inline]
    fn noisy_moves(&self, out: &mut Vec<Move>) {
        self.add_moves(self.side(self.state.mover.other()), out);
        out.retain(|&capture| !self.loses_material(capture));
    }
}
