//! A variant laid out on a board of one size: the tables that all its positions share.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::reach::{Reach, steps};
use super::worth::Appraisal;
use super::{ChessError, Variant};
use crate::board::{Board, Square};
use crate::game::Player;
use crate::games::bits;
use crate::piece::{Kind, MoveSet, Path};

pub(super) const MOST_FILES: usize = 12;
pub(super) const MOST_RANKS: usize = 10;
const SQUARES: usize = MOST_FILES * MOST_RANKS;

#[inline]
pub(super) fn index_of(square: Square) -> u8 {
    (square.row() * MOST_FILES + square.column()) as u8
}

#[inline]
pub(super) fn square_of(index: u8) -> Square {
    Square::new(
        usize::from(index) / MOST_FILES,
        usize::from(index) % MOST_FILES,
    )
}

/// The set of one square. A look-up is faster than a shift of 128 bits.
#[inline]
pub(super) fn bit(square: u8) -> u128 {
    static BITS: [u128; 128] = {
        let (mut bits, mut index) = ([0; 128], 0);
        while index < 128 {
            bits[index] = 1 << index;
            index += 1;
        }
        bits
    };
    BITS[usize::from(square % 128)]
}

/// A kind of piece of one colour: twice the kind's number, and one more for Black.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Man(u8);

impl Man {
    #[inline]
    pub(super) fn side(self) -> Player {
        [Player::First, Player::Second][usize::from(self.0 % 2)]
    }

    #[inline]
    pub(super) fn of(self, side: Player) -> Self {
        Self(self.0 & !1 | side.index() as u8)
    }
}

/// One man on one square.
#[derive(Default)]
pub(super) struct Post {
    pub(super) reach: Reach,
    pub(super) hash: u128,
    /// For White, so it is negative for Black's men.
    pub(super) worth: i32,
    /// For a pawn on its second rank: the square skipped and the square reached.
    pub(super) double_steps: Vec<(u8, u8)>,
}

pub(super) struct Rules {
    pub(super) board: Board,
    /// Each kind's lower-case letter and value.
    kinds: Vec<(char, i32)>,
    posts: Vec<Post>,
    /// For each side and square, where one of that side's men might attack it from.
    suspects: [[u128; 128]; 2],
    pub(super) royal: Man,
    pub(super) pawn: Option<Man>,
    pub(super) rook: Option<Man>,
    /// The most valuable first.
    pub(super) promotions: Vec<Man>,
    /// Each side's first rank, which is the other's last.
    pub(super) home_ranks: [u128; 2],
    pub(super) castling_columns: [usize; 2],
}

impl Rules {
    pub(super) fn new(variant: &Variant, board: Board) -> Result<Self, ChessError> {
        if let Some(&odd) = variant
            .pieces
            .keys()
            .find(|letter| !letter.is_ascii_lowercase())
        {
            return Err(ChessError::NotALetter(odd));
        }
        let rank = |row: usize| ((1 << board.columns()) - 1) << (row * MOST_FILES);
        let mut rules = Self {
            board,
            kinds: Vec::new(),
            posts: Vec::new(),
            suspects: [[0; 128]; 2],
            royal: Man::default(),
            pawn: None,
            rook: None,
            promotions: Vec::new(),
            home_ranks: [rank(0), rank(board.rows() - 1)],
            castling_columns: (variant.castling_columns)
                .unwrap_or([2, board.columns().saturating_sub(2)]),
        };
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        for (&letter, piece) in &variant.pieces {
            rules.add_kind(variant, letter, piece.moves(), &mut rng);
        }
        rules.assign_roles(variant)?;
        Ok(rules)
    }

    fn add_kind(&mut self, variant: &Variant, letter: char, moves: &MoveSet, rng: &mut ChaCha8Rng) {
        let (board, is_pawn) = (self.board, variant.pawn == Some(letter));
        let appraisal = Appraisal::new(moves, board, is_pawn, variant.royal == letter);
        self.kinds.push((letter, appraisal.value()));
        for side in [Player::First, Player::Second] {
            let first = self.posts.len();
            self.posts.resize_with(first + SQUARES, Post::default);
            for square in board.squares() {
                let reach = Reach::new(moves, side, square, board);
                for target in bits(reach.might_capture) {
                    self.suspects[side.index()][target] |= bit(index_of(square));
                }
                let may_double =
                    is_pawn && variant.double_step && rank_for(side, square, board) == 1;
                let forward = (moves.rays().iter().filter(|_| may_double)).filter(|ray| {
                    ray.path() == Path::Leap && ray.step().0 == 1 && ray.quiet_range() == 1
                });
                let double_steps = forward.filter_map(|&ray| {
                    let (_, skipped) = steps(ray, side, square, board).next()?;
                    let (_, end) = steps(ray, side, square_of(skipped), board).next()?;
                    Some((skipped, end))
                });
                self.posts[first + usize::from(index_of(square))] = Post {
                    reach,
                    hash: rng.random(),
                    worth: side.sign() * appraisal.on(side, square),
                    double_steps: double_steps.collect(),
                };
            }
        }
    }

    fn assign_roles(&mut self, variant: &Variant) -> Result<(), ChessError> {
        self.royal = self.find(variant.royal)?;
        let commoner = |letter| match self.find(letter)? {
            man if man == self.royal => Err(ChessError::RoyalInOtherRole(letter)),
            man => Ok(man),
        };
        let mut promotions: Vec<_> = match &variant.promotions {
            Some(letters) => letters.chars().map(commoner).collect::<Result<_, _>>()?,
            None => (variant
                .pieces
                .keys()
                .filter(|&&letter| Some(letter) != variant.pawn))
            .filter_map(|&letter| commoner(letter).ok())
            .collect(),
        };
        promotions.sort_by_key(|&man| (-self.value(man), man.0));
        promotions.dedup();
        let [pawn, rook] = [variant.pawn, variant.rook].map(|role| role.map(commoner).transpose());
        (self.pawn, self.rook, self.promotions) = (pawn?, rook?, promotions);
        Ok(())
    }

    /// The man that a letter stands for: White's for a capital.
    pub(super) fn find(&self, letter: char) -> Result<Man, ChessError> {
        let lower = letter.to_ascii_lowercase();
        match self.kinds.iter().position(|&(known, _)| known == lower) {
            Some(kind) => Ok(Man(2 * kind as u8 + u8::from(lower == letter))),
            None => Err(ChessError::UndefinedLetter {
                letter,
                defined: self.kinds.iter().map(|&(known, _)| known).collect(),
            }),
        }
    }

    pub(super) fn letter(&self, man: Man) -> char {
        let (letter, _) = self.kinds[usize::from(man.0 / 2)];
        match man.side() {
            Player::First => letter.to_ascii_uppercase(),
            Player::Second => letter,
        }
    }

    #[inline]
    pub(super) fn value(&self, man: Man) -> i32 {
        self.kinds[usize::from(man.0 / 2)].1
    }

    #[inline]
    pub(super) fn post(&self, man: Man, square: u8) -> &Post {
        &self.posts[usize::from(man.0) * SQUARES + usize::from(square)]
    }

    #[inline]
    pub(super) fn suspects(&self, side: Player, target: u8) -> u128 {
        self.suspects[side.index()][usize::from(target % 128)]
    }

    #[inline]
    pub(super) fn is_pawn(&self, man: Man) -> bool {
        self.pawn == Some(man.of(Player::Second))
    }

    /// Where castling with the rook on `rook` puts the royal piece and the rook, if on the board.
    pub(super) fn castling_squares(&self, royal: u8, rook: u8) -> Option<(u8, u8)> {
        let column = self.castling_columns[usize::from(rook > royal)];
        let beside = column.checked_add_signed(if rook > royal { -1 } else { 1 })?;
        let on_rank = |column| index_of(Square::new(square_of(royal).row(), column));
        (column.max(beside) < self.board.columns()).then(|| (on_rank(column), on_rank(beside)))
    }
}

/// The rank of a square as `side` counts it, from 0.
pub(super) fn rank_for(side: Player, square: Square, board: Board) -> usize {
    match side {
        Player::First => square.row(),
        Player::Second => board.rows() - 1 - square.row(),
    }
}
