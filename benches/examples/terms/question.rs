//! Boards and pieces, by their definitions in the OEIS.

use crate::puzzle::{Cell, Puzzle, Rule};
use crate::sweep::{self, Wanted, add};

#[derive(Clone, Copy)]
pub(crate) enum Board {
    Square(i32),
    /// The last column is next to the first.
    Cylinder(i32),
    /// Hexagonal cells, whose lines are rows, columns and falling diagonals.
    Triangle(i32),
}

/// Whether a piece attacks the square so many rows and columns away.
pub(crate) type Piece = fn(i32, i32) -> bool;

pub(crate) fn leaps<const A: i32, const B: i32>(rows: i32, columns: i32) -> bool {
    [(A, B), (B, A)].contains(&(rows.abs(), columns.abs()))
}

pub(crate) fn rides<const A: i32, const B: i32>(rows: i32, columns: i32) -> bool {
    let step = (rows.abs(), columns.abs());
    (1..=step.0.max(step.1))
        .any(|times| [(A * times, B * times), (B * times, A * times)].contains(&step))
}

#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub(crate) board: Board,
    pub(crate) piece: Piece,
    pub(crate) rule: Rule,
    pub(crate) wanted: Wanted,
    /// A cell's place in the sweep, which changes only the time.
    pub(crate) order: fn(Cell) -> (i32, Cell),
}

impl Question {
    /// Any number of pieces, swept by rows.
    pub(crate) fn new(board: Board, piece: Piece, rule: Rule) -> Self {
        Self {
            board,
            piece,
            rule,
            wanted: Wanted::Any,
            order: |cell| (0, cell),
        }
    }

    pub(crate) fn pieces(self, wanted: Wanted) -> Self {
        Self { wanted, ..self }
    }

    pub(crate) fn swept_by(self, order: fn(Cell) -> (i32, Cell)) -> Self {
        Self { order, ..self }
    }

    pub(crate) fn count(&self) -> u128 {
        self.fixed_by(&|cell| cell)
    }

    /// Burnside's lemma on a square, which has `all` placements.
    pub(crate) fn distinct(&self, all: u128) -> u128 {
        let last = self.side() - 1;
        let half_turn = self.fixed_by(&|(row, column)| (last - row, last - column));
        let twice = [
            self.fixed_by(&|(row, column)| (column, last - row)),
            self.fixed_by(&|(row, column)| (row, last - column)),
            self.fixed_by(&|(row, column)| (column, row)),
        ];
        let terms = [all, half_turn].into_iter().chain(twice).chain(twice);
        let sum = terms.fold(0, add);
        // To divide by 8 modulo 2¹²⁷ − 1 is to rotate by three bits.
        sum >> 3 | (sum & 7) << 124
    }

    fn side(&self) -> i32 {
        let (Board::Square(side) | Board::Cylinder(side) | Board::Triangle(side)) = self.board;
        side
    }

    fn fixed_by(&self, turn: &dyn Fn(Cell) -> Cell) -> u128 {
        let side = self.side();
        let mut cells: Vec<_> = (0..side * side).map(|at| (at / side, at % side)).collect();
        cells.retain(|(row, column)| {
            !matches!(self.board, Board::Triangle(_)) || row + column < side
        });
        cells.sort_by_key(|&cell| (self.order)(cell));
        let laps = if matches!(self.board, Board::Cylinder(_)) {
            2
        } else {
            0
        };
        let attacks = |from: Cell, to: Cell| {
            (-laps..=laps).any(|lap| (self.piece)(to.0 - from.0, to.1 - from.1 + lap * side))
        };
        sweep::count(&Puzzle::new(&cells, &attacks, self.rule, turn), self.wanted)
    }
}
