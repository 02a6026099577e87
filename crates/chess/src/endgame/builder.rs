//! The question.

use super::error::EndgameError;
use super::family::Family;
use super::frame::{Fold, LONGEST_SIDE, MOST_MEN};
use super::probe::Solved;
use super::table::MateTable;
use super::{kinds, retrograde};
use crate::diagram::Diagram;
use crate::variant::Variant;
use menace_base::Control;
use menace_piece::board::{Board, Wrap};
use menace_search::game::Player;

pub(crate) const USUAL_MEMORY: usize = 1 << 30;

/// An ending to solve. [`Variant::endgame`] makes one.
#[derive(Clone, Debug)]
#[must_use = "an ending does nothing until it is solved"]
pub struct Endgame<'a> {
    variant: &'a Variant,
    men: String,
    board: Board,
    attacker: Player,
    control: Control<'a>,
}

impl Variant {
    /// The ending of the two royal pieces and up to three more men, given by their letters: capitals
    /// for White. It is on 8×8, and asks how White mates, unless told otherwise.
    pub fn endgame(&self, men: &str) -> Endgame<'_> {
        Endgame {
            variant: self,
            men: men.to_owned(),
            board: Board::square(8),
            attacker: Player::First,
            control: Control::default(),
        }
    }
}

impl<'a> Endgame<'a> {
    /// Sets the board, which may be larger than a game's: up to 255 by 255.
    pub fn on(mut self, board: Board) -> Self {
        self.board = board;
        self
    }

    /// Sets the side whose mates are sought.
    pub fn attacker(mut self, side: Player) -> Self {
        self.attacker = side;
        self
    }

    menace_base::control_methods!(
        'a,
        control,
        /// Sets the bytes that the tables may take. Unless told, that is 1 GiB.
        memory_limit
    );

    pub(crate) fn under(mut self, control: Control<'a>) -> Self {
        self.control = control;
        self
    }

    /// Builds the table, on the caller's rayon pool. Its progress is the share of the positions
    /// that are won so far, which in a drawn ending jumps to 1 at the end.
    ///
    /// # Errors
    /// At once if the ending is malformed, unsupported or too large for the memory limit; later if
    /// it is cancelled, or if mates of over 255 moves take it past that limit.
    pub fn solve(self) -> Result<MateTable, EndgameError> {
        self.solve_family(&[]).map(MateTable::new)
    }

    /// `draws` are positions that end the game at once.
    pub(super) fn solve_family(&self, draws: &[Diagram]) -> Result<Solved, EndgameError> {
        let (board, royals) = (self.board, kinds::kings(self.variant, self.attacker)?);
        let men: Vec<_> = royals.into_iter().chain(self.men.chars()).collect();
        if let Some(king) = self.men.chars().find(|man| royals.contains(man)) {
            return Err(EndgameError::RoyalNamed(king));
        } else if men.len() > MOST_MEN {
            return Err(EndgameError::TooManyMen(men.len()));
        } else if board.wrap() != Wrap::Neither || board.rows().max(board.columns()) > LONGEST_SIDE
        {
            return Err(EndgameError::UnsupportedBoard(board));
        } else if board.area() < men.len() {
            let men = men.len();
            return Err(EndgameError::NoRoom { men, board });
        }
        let (kinds, men) = kinds::lay(self.variant, &men, board)?;
        let mut symmetries = kinds::symmetries(&kinds, board);
        // The mirror image of a draw is none.
        symmetries.truncate(if draws.is_empty() { usize::MAX } else { 1 });
        let fold = Fold::new(board, &symmetries);
        let family = Family::new(self.attacker, kinds, fold, men);
        let mut solved = Solved {
            family,
            wins: Vec::new(),
            draws: Vec::new(),
        };
        solved.draws = draws.iter().flat_map(|it| solved.locate_all(it)).collect();
        solved.wins = retrograde::solve(&solved.family, &solved.draws, &self.control)?;
        Ok(solved)
    }
}
