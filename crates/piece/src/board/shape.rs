//! Boards that are not rectangles.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::{Board, Square};

/// A board of any kind, for counting placements. Every kind names its cells by [`Square`].
///
/// ```
/// use menace::board::Shape;
///
/// let names: Vec<_> = Shape::Triangle(2).squares().map(|cell| cell.to_string()).collect();
/// assert_eq!(names, ["a1", "b1", "a2"]);
/// assert_eq!("hexagon:4".parse(), Ok(Shape::Hexagon(4)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Shape {
    /// An ordinary board.
    Rectangle(Board),
    /// Hexagonal cells, so many along each side. Each row starts half a cell to the right of the
    /// one below, so a column leans to the right.
    Triangle(usize),
    /// Hexagonal cells, so many along each side, with rows and columns as on a triangle. The lower
    /// rows lack their first columns, and the upper rows their last.
    Hexagon(usize),
    /// Layers, rows and columns of cubes. Rows are numbered on from one layer to the next.
    Box(usize, usize, usize),
    /// Rows and columns, with the last column joined to the first upside down.
    Mobius(usize, usize),
}

impl Shape {
    /// Every cell, row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        let cells = move |row| {
            self.columns(row)
                .map(move |column| Square::new(row, column))
        };
        (0..self.rows()).flat_map(cells)
    }

    /// Whether it has this cell.
    #[must_use]
    pub fn contains(self, square: Square) -> bool {
        square.row() < self.rows() && self.columns(square.row()).contains(&square.column())
    }

    fn rows(self) -> usize {
        match self {
            Self::Rectangle(board) => board.rows(),
            Self::Triangle(rows) | Self::Mobius(rows, _) => rows,
            Self::Hexagon(side) => side.saturating_mul(2).saturating_sub(1),
            Self::Box(layers, rows, _) => layers.saturating_mul(rows),
        }
    }

    fn columns(self, row: usize) -> Range<usize> {
        match self {
            Self::Rectangle(board) => 0..board.columns(),
            Self::Triangle(side) => 0..side - row,
            Self::Hexagon(side) => {
                let middle = side - 1;
                middle.saturating_sub(row)..self.rows() - row.saturating_sub(middle)
            }
            Self::Box(_, _, columns) | Self::Mobius(_, columns) => 0..columns,
        }
    }
}

impl From<Board> for Shape {
    fn from(board: Board) -> Self {
        Self::Rectangle(board)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rectangle(board) => board.fmt(f),
            Self::Triangle(side) => write!(f, "triangle:{side}"),
            Self::Hexagon(side) => write!(f, "hexagon:{side}"),
            Self::Box(layers, rows, columns) => write!(f, "{layers}x{rows}x{columns}"),
            Self::Mobius(rows, columns) => write!(f, "mobius:{rows}x{columns}"),
        }
    }
}

/// Reads `8`, `6x9`, `4x4x4`, `triangle:8`, `hexagon:4`, `mobius:8` or `mobius:3x9`.
impl FromStr for Shape {
    type Err = ParseShapeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let lower = text.to_lowercase();
        let (name, numbers) = lower.split_once(':').unwrap_or(("", &lower));
        let side = |digits: &str| {
            digits
                .trim()
                .parse()
                .ok()
                .filter(|&side| side <= Board::MAX_SIDE)
        };
        let sides: Option<Vec<_>> = numbers.split(['x', '×']).map(side).collect();
        Ok(match (name.trim(), &sides.unwrap_or_default()[..]) {
            ("", &[side]) => Board::square(side).into(),
            ("", &[rows, columns]) => Board::new(rows, columns).into(),
            ("", &[layers, rows, columns]) => Self::Box(layers, rows, columns),
            ("triangle", &[side]) => Self::Triangle(side),
            ("hexagon", &[side]) => Self::Hexagon(side),
            ("mobius" | "möbius" | "moebius", &[side]) => Self::Mobius(side, side),
            ("mobius" | "möbius" | "moebius", &[rows, columns]) => Self::Mobius(rows, columns),
            _ => return Err(ParseShapeError(text.to_owned())),
        })
    }
}

/// The text is not the size of a board of any kind.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{0}` is not a board size: write one side (8), rows by columns (6x9), a box (4x4x4), \
     triangle:8, hexagon:4 or mobius:3x9, each number from 0 to {max}",
    max = Board::MAX_SIDE
)]
pub struct ParseShapeError(String);
