//! The kinds of men whose values are sought, and the squares on which they may stand.

use super::ValueError;
use crate::bitboard::{Bitboard, LONGEST_SIDE};
use crate::chess::{Chess, with};
use crate::layout::Role;
use crate::man::SIDES;
use crate::position::Position;
use crate::variant::Variant;
use menace_piece::board::{Board, Square};
use menace_piece::piece::Kind;
use menace_piece::pieces::RuntimePiece;
use menace_search::game::Player;

/// The most kinds of new piece in one game.
const GUESTS: usize = 4;

/// A kind of man whose value is sought.
pub(super) struct Ware {
    pub(super) estimate: f64,
    /// How many of it count towards the total that sets the unit.
    pub(super) in_unit: f64,
    pub(super) is_asked: bool,
    pub(super) source: Source,
}

pub(super) enum Source {
    /// One of the variant's letters.
    Own(char),
    New(RuntimePiece),
}

/// A man of the start that may be removed or exchanged.
#[derive(Clone, Copy)]
pub(super) struct Post {
    pub(super) square: Square,
    pub(super) side: Player,
    pub(super) ware: usize,
    pub(super) is_pawn: bool,
}

/// What armies are made of.
pub(super) struct Market {
    pub(super) variant: Variant,
    pub(super) board: Board,
    pub(super) wares: Vec<Ware>,
    /// The ware of each piece that was asked for.
    pub(super) asked: Vec<usize>,
    pub(super) posts: Vec<Post>,
    pub(super) spare_letters: Vec<char>,
}

impl Market {
    pub(super) fn new(
        variant: &Variant,
        board: Option<Board>,
        pieces: &[RuntimePiece],
    ) -> Result<Self, ValueError> {
        let mut variant = on_board(variant, board)?;
        variant.promotion.choices = SIDES.map(|side| Some(variant.promotion_choices(side)));
        let start = variant.new_game()?;
        let mut market = Self {
            board: start.board(),
            wares: Vec::new(),
            asked: Vec::new(),
            posts: Vec::new(),
            spare_letters: ('a'..='z')
                .filter(|&it| variant.holder_of(it).is_none())
                .take(GUESTS)
                .collect(),
            variant,
        };
        for (square, side, is_pawn) in with!(&start.0, it => exchangeable(it)) {
            let ware = market.own_ware(&start, start.letter(square).unwrap_or_default());
            market.posts.push(Post {
                square,
                side,
                ware,
                is_pawn,
            });
        }
        if market.posts.is_empty()
            || market.variant.aims_to_lose()
            || market.variant.is_game_of_stones()
        {
            return Err(ValueError::NoMaterial);
        }
        // A pawn at home is worth less than the pawn of the tables, so the pieces set the unit.
        let has_pieces = market.posts.iter().any(|post| !post.is_pawn);
        for post in market
            .posts
            .iter()
            .filter(|post| post.is_pawn != has_pieces)
        {
            market.wares[post.ware].in_unit += 1.0;
        }
        for piece in pieces {
            let ware = market.ware_of(&start, piece)?;
            market.wares[ware].is_asked = true;
            market.asked.push(ware);
        }
        Ok(market)
    }

    fn add(&mut self, source: Source, hundredths: Option<i32>) -> usize {
        let estimate = f64::from(hundredths.unwrap_or(0)) / 100.0;
        self.wares.push(Ware {
            estimate,
            in_unit: 0.0,
            is_asked: false,
            source,
        });
        self.wares.len() - 1
    }

    fn own_ware(&mut self, start: &Chess, letter: char) -> usize {
        let letter = letter.to_ascii_lowercase();
        let known = self
            .wares
            .iter()
            .position(|it| matches!(it.source, Source::Own(own) if own == letter));
        known.unwrap_or_else(|| self.add(Source::Own(letter), start.piece_value(letter)))
    }

    fn ware_of(&mut self, start: &Chess, piece: &RuntimePiece) -> Result<usize, ValueError> {
        let variant = &self.variant;
        let kings = with!(&start.0, it => SIDES.map(|side| it.king(side).map(|at| it.type_on(at))));
        let own = variant.types_by_letter().find(|&it| {
            variant.moves_of(it) == piece.moves()
                && !kings.contains(&Some(it))
                && !variant.mobility.confines(it)
        });
        if let Some(own) = own {
            return Ok(self.own_ware(start, variant.letters[&own]));
        }
        let &letter = self.spare_letters.first().ok_or(ValueError::NoLetter)?;
        let value = variant
            .clone()
            .piece(letter, piece)
            .new_game()?
            .piece_value(letter);
        Ok(self.add(Source::New(piece.clone()), value))
    }
}

/// All the men but the kings, and those that keep to a part of the board; and whether each is a pawn.
fn exchangeable<B: Bitboard>(start: &Position<B>) -> Vec<(Square, Player, bool)> {
    let is_free = |&at: &u8| {
        start.king(start.man(at).side()) != Some(at)
            && !start.variant().mobility.confines(start.type_on(at))
    };
    let post = |at| {
        let (man, rays) = (
            start.man(at),
            start.variant().moves_of(start.type_on(at)).rays(),
        );
        // The pawns of shogi and xiangqi do not promote as those of chess do.
        let is_footman = start.layout.value(man) < 150 && rays.iter().all(|ray| ray.step().0 >= 0);
        (
            B::square(at),
            man.side(),
            start.is(at, Role::PROMOTER) || is_footman,
        )
    };
    start.men().squares().filter(is_free).map(post).collect()
}

/// The variant with the orthodox men on a board, unless that is its own.
fn on_board(variant: &Variant, board: Option<Board>) -> Result<Variant, ValueError> {
    let (own, chess) = (
        variant.start_placement()?,
        Variant::chess().start_placement()?,
    );
    let Some(board) = board.filter(|&it| it != own.board) else {
        return Ok(variant.clone());
    };
    let (ranks, files) = (board.rows(), board.columns());
    if own.men != chess.men {
        return Err(ValueError::OwnBoard(own.board));
    } else if !(5..=LONGEST_SIDE).contains(&ranks) || !(4..=LONGEST_SIDE).contains(&files) {
        return Err(ValueError::Board(board));
    }
    let wing = |length| "rnbnbrn".chars().take(length);
    let kingside: String = wing(files - files / 2 - 1).collect();
    let pieces: String = wing(files / 2 - 1)
        .chain("qk".chars())
        .chain(kingside.chars().rev())
        .collect();
    let (pawns, gap) = ("p".repeat(files), format!("{files}/").repeat(ranks - 4));
    let white = format!("{pawns}/{pieces}").to_ascii_uppercase();
    let rights = if files > 6 { "KQkq" } else { "-" };
    let variant = variant
        .clone()
        .double_step(variant.pawns.double_step && ranks > 6);
    Ok(variant.start(&format!("{pieces}/{pawns}/{gap}{white} w {rights} - 0 1")))
}
