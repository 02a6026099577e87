//! Squares and boards.

mod network;
mod shape;
mod square;
mod symmetry;

use std::fmt;
use std::str::FromStr;

#[cfg(feature = "graph-files")]
pub use network::NetworkReader;
pub use network::{Network, NetworkError};
pub use shape::{ParseShapeError, Shape};
pub use square::{ParseSquareError, Square};
#[doc(hidden)]
pub use symmetry::Symmetry;

/// A rectangle of squares, whose opposite edges may be joined.
///
/// ```
/// use menace::board::{Board, Wrap};
///
/// let cylinder = Board::new(6, 9).wrapping(Wrap::Columns);
/// assert_eq!((cylinder.rows(), cylinder.columns()), (6, 9));
/// assert_eq!("8".parse(), Ok(Board::square(8)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Board {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) wrap: Wrap,
}

/// Which edges of a [`Board`] are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Wrap {
    /// A flat board.
    #[default]
    Neither,
    /// A cylinder on which the first row follows the last.
    Rows,
    /// A cylinder on which the first column follows the last.
    Columns,
    /// A torus.
    Both,
}

impl Board {
    /// The longest side on which placements are counted or listed.
    pub const MAX_SIDE: usize = 10_000;

    /// A flat board of `rows` by `columns`.
    #[must_use]
    pub const fn new(rows: usize, columns: usize) -> Self {
        Self {
            rows,
            columns,
            wrap: Wrap::Neither,
        }
    }

    /// A flat board of `side` by `side`.
    #[must_use]
    pub const fn square(side: usize) -> Self {
        Self::new(side, side)
    }

    /// The same board with the given edges joined.
    #[must_use]
    pub const fn wrapping(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// The number of rows.
    #[must_use]
    pub const fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[must_use]
    pub const fn columns(self) -> usize {
        self.columns
    }

    /// Which edges are joined.
    #[must_use]
    pub const fn wrap(self) -> Wrap {
        self.wrap
    }

    /// Whether the square is on this board.
    #[must_use]
    pub const fn contains(self, square: Square) -> bool {
        square.row() < self.rows && square.column() < self.columns
    }

    /// Every square, row by row from `a1`.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        (0..self.rows)
            .flat_map(move |row| (0..self.columns).map(move |column| Square::new(row, column)))
    }

    /// The square so many rows and columns on, unless that is over an edge that does not wrap, or
    /// `from` is off the board.
    ///
    /// ```
    /// use menace::board::{Board, Square, Wrap};
    ///
    /// let (board, a1) = (Board::square(8), Square::new(0, 0));
    /// assert_eq!(board.step(a1, (2, -1)), None);
    /// assert_eq!(board.wrapping(Wrap::Columns).step(a1, (2, -1)), Some(Square::new(2, 7)));
    /// ```
    #[inline]
    #[must_use]
    pub fn step(self, from: Square, (rows, columns): (isize, isize)) -> Option<Square> {
        let along = |start: usize, offset: isize, length: usize, wraps: bool| {
            let wrapped = || (start as i128 + offset as i128).rem_euclid(length as i128) as usize;
            let end = start.checked_add_signed(offset).filter(|&end| end < length);
            end.or_else(|| wraps.then(wrapped))
        };
        let from = Some(from).filter(|&from| self.contains(from))?;
        Some(Square::new(
            along(from.row(), rows, self.rows, self.wraps_rows())?,
            along(from.column(), columns, self.columns, self.wraps_columns())?,
        ))
    }

    /// The squares that a rider passes by repeating a step, until it leaves the board or comes
    /// round to `from`.
    ///
    /// ```
    /// use menace::board::{Board, Square, Wrap};
    ///
    /// let (board, a1) = (Board::square(5), Square::new(0, 0));
    /// assert_eq!(board.ride(a1, (2, 1)).last(), Some(Square::new(4, 2)));
    /// assert_eq!(board.wrapping(Wrap::Both).ride(a1, (2, 1)).count(), 4);
    /// ```
    pub fn ride(self, from: Square, step: (isize, isize)) -> impl Iterator<Item = Square> + Clone {
        std::iter::successors(self.step(from, step), move |&at| self.step(at, step))
            .take_while(move |&at| at != from)
    }

    /// The number of squares, or `usize::MAX` if it is larger.
    #[must_use]
    pub const fn area(self) -> usize {
        self.rows.saturating_mul(self.columns)
    }

    /// Whether the first row follows the last.
    #[must_use]
    pub const fn wraps_rows(self) -> bool {
        matches!(self.wrap, Wrap::Rows | Wrap::Both)
    }

    /// Whether the first column follows the last.
    #[must_use]
    pub const fn wraps_columns(self) -> bool {
        matches!(self.wrap, Wrap::Columns | Wrap::Both)
    }

    /// The square's place in [`squares`](Self::squares).
    #[must_use]
    pub const fn index(self, square: Square) -> usize {
        square.row() * self.columns + square.column()
    }

    /// The places for a shape whose squares lie so many rows and columns apart at most.
    #[doc(hidden)]
    #[must_use]
    pub fn fits(self, rows: usize, columns: usize) -> u64 {
        let along = |span: usize, length: usize, wraps: bool| {
            (if wraps {
                length
            } else {
                length.saturating_sub(span)
            }) as u64
        };
        along(rows, self.rows, self.wraps_rows())
            * along(columns, self.columns, self.wraps_columns())
    }

    /// The square with that [`index`](Self::index).
    #[must_use]
    pub const fn square_at(self, index: usize) -> Square {
        Square::new(index / self.columns, index % self.columns)
    }
}

/// Prints the size alone, as `6x9`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

/// Reads `8`, or rows by columns as in `6x9`.
impl FromStr for Board {
    type Err = ParseBoardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |digits: &str| {
            let side = digits
                .trim()
                .parse()
                .ok()
                .filter(|&side| side <= Self::MAX_SIDE);
            side.ok_or_else(|| ParseBoardError(text.to_owned()))
        };
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Ok(Self::new(side(rows)?, side(columns)?))
    }
}

/// The text is not the size of a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{0}` is not a board size: write one side (8) or rows by columns (6x9), each from 0 to {max}",
    max = Board::MAX_SIDE
)]
pub struct ParseBoardError(String);
