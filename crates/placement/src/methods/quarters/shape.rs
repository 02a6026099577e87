//! The board and the piece, cut into two colours of two quarters each.

use super::lines::{LineSet, Parity};
use menace_base::sort::sort;
use menace_base::sort::sort_by_key;

pub(super) const LARGEST_SIDE: usize = 2 * LineSet::MOST;

/// Below this a quarter has too few lines for the split to mean much.
pub(super) const SMALLEST_SIDE: usize = 4;

/// Rows and columns.
pub(super) type Offset = (isize, isize);

/// Black is the colour of the corner a1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Colour {
    Black,
    White,
}

impl Colour {
    pub(super) fn other(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    /// The columns on which this colour lies in those rows, or the rows in those columns.
    pub(super) fn across(self, lines: Parity) -> Parity {
        match self {
            Self::Black => lines,
            Self::White => !lines,
        }
    }
}

/// Diagonals of one colour, in both directions, the longest in the lowest bits. A colour has at
/// most 63 of them.
pub(super) type Diagonals = u64;

/// The symmetries of the question, by what each does to the board.
#[derive(Clone, Copy, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is there or not")]
pub(super) struct Symmetries {
    pub(super) reverses_rows: bool,
    pub(super) reverses_columns: bool,
    pub(super) half_turn: bool,
    /// The reflection in the diagonal through a1.
    pub(super) transposes: bool,
    /// The reflection in the other diagonal.
    pub(super) antitransposes: bool,
    pub(super) quarter_turn: bool,
}

/// A square of a quarter.
#[derive(Clone, Debug)]
pub(super) struct Site {
    /// Whether a piece may stand here.
    pub(super) open: bool,
    /// Those through it that the piece rides.
    pub(super) diagonals: Diagonals,
    /// What it attacks by any other move, row by row: in the quarter of this colour that has the
    /// even rows, and in the one that has the odd rows. Empty if the piece has no other move.
    pub(super) leaps: [Vec<LineSet>; 2],
}

/// The squares whose rows have one parity, and whose columns have one parity.
#[derive(Clone, Debug)]
pub(super) struct Quarter {
    pub(super) rows: Parity,
    pub(super) height: usize,
    pub(super) width: usize,
    sites: Vec<Site>,
}

impl Quarter {
    pub(super) fn site(&self, row: usize, column: usize) -> &Site {
        &self.sites[row * self.width + column]
    }

    pub(super) fn open_columns(&self, row: usize) -> LineSet {
        (0..self.width)
            .filter(|&column| self.site(row, column).open)
            .collect()
    }

    pub(super) fn open_rows(&self, column: usize) -> LineSet {
        (0..self.height)
            .filter(|&row| self.site(row, column).open)
            .collect()
    }
}

/// The squares of one colour.
#[derive(Clone, Debug)]
pub(super) struct Field {
    /// By the parity of their rows.
    pub(super) quarters: [Quarter; 2],
    /// The bit of each diagonal that the piece rides: those of one direction from left to right,
    /// then those of the other.
    pub(super) diagonals: Vec<usize>,
    /// Whether the piece has a move that is neither the rook's nor along those diagonals.
    pub(super) has_leaps: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Shape {
    pub(super) side: usize,
    pub(super) symmetries: Symmetries,
    /// In how many of their two directions the piece rides the diagonals.
    pub(super) slopes: usize,
    fields: [Field; 2],
}

impl Shape {
    /// `None` if the piece, which must include the rook, has another move that changes colour.
    pub(super) fn new(
        side: usize,
        conflicts: impl Fn(Offset) -> bool,
        open: impl Fn(usize, usize) -> bool,
        symmetries: Symmetries,
    ) -> Option<Self> {
        debug_assert!((SMALLEST_SIDE..=LARGEST_SIDE).contains(&side));
        let distances = || 1..side as isize;
        let slopes: Vec<isize> = [1, -1]
            .into_iter()
            .filter(|slope| distances().all(|rows| conflicts((rows, slope * rows))))
            .collect();
        let leaps = |(rows, columns): Offset| {
            rows != 0
                && columns != 0
                && slopes.iter().all(|slope| columns != slope * rows)
                && conflicts((rows, columns))
        };
        let all_leaps: Vec<Offset> = distances()
            .flat_map(|rows| {
                distances().flat_map(move |columns| [(rows, columns), (rows, -columns)])
            })
            .filter(|&offset| leaps(offset))
            .collect();
        if all_leaps
            .iter()
            .any(|(rows, columns)| (rows + columns) % 2 != 0)
        {
            return None;
        }
        // A rook has no leaps, but a block needs some planes.
        let has_leaps = !all_leaps.is_empty() || slopes.is_empty();
        let leaps = has_leaps.then_some(&leaps as &dyn Fn(Offset) -> bool);
        let field = |colour| Field::new(side, colour, &slopes, leaps, &open);
        Some(Self {
            side,
            symmetries,
            slopes: slopes.len(),
            fields: [Colour::Black, Colour::White].map(field),
        })
    }

    /// Whether moving or reflecting one colour's pieces keeps them legal, as long as they stay on
    /// the board, and the question has every symmetry.
    pub(super) fn is_uniform(&self) -> bool {
        let quarters = self.fields.iter().flat_map(|field| &field.quarters);
        let is_open = quarters.flat_map(|it| &it.sites).all(|site| site.open);
        is_open && self.symmetries.reverses_rows && self.symmetries.transposes
    }

    pub(super) fn field(&self, colour: Colour) -> &Field {
        &self.fields[colour as usize]
    }
}

impl Field {
    fn new(
        side: usize,
        colour: Colour,
        slopes: &[isize],
        leaps: Option<&dyn Fn(Offset) -> bool>,
        open: &dyn Fn(usize, usize) -> bool,
    ) -> Self {
        // A diagonal is named by its slope and by where it passes the centre.
        let diagonal = |slope: isize, (row, column): Offset| {
            let centred = |line: isize| 2 * line + 1 - side as isize;
            (slope, centred(column) - slope * centred(row))
        };
        let place = |rows: Parity, row, column| {
            let columns = colour.across(rows);
            (rows.line(row) as isize, columns.line(column) as isize)
        };
        let extent = |rows: Parity| (rows.lines(side), colour.across(rows).lines(side));
        let places = |rows: Parity| {
            let (height, width) = extent(rows);
            (0..height * width).map(move |at| place(rows, at / width, at % width))
        };
        let mut diagonals: Vec<_> = (Parity::BOTH.into_iter().flat_map(places))
            .flat_map(|at| slopes.iter().map(move |&slope| diagonal(slope, at)))
            .collect();
        sort(&mut diagonals);
        diagonals.dedup();
        let mut by_length = diagonals.clone();
        sort_by_key(&mut by_length, |&(_, miss)| miss.abs());
        let bit = |line| by_length.iter().position(|&known| known == line);
        let leapt_on = |from: Offset, rows: Parity| {
            let (Some(leaps), (height, width)) = (leaps, extent(rows)) else {
                return Vec::new();
            };
            let hits = |to: Offset| leaps((to.0 - from.0, to.1 - from.1));
            let in_row = |row| (0..width).filter(move |&column| hits(place(rows, row, column)));
            (0..height).map(|row| in_row(row).collect()).collect()
        };
        let describe = |at: Offset| Site {
            open: open(at.0 as usize, at.1 as usize),
            diagonals: (slopes.iter().filter_map(|&slope| bit(diagonal(slope, at))))
                .fold(0, |diagonals, bit| diagonals | 1 << bit),
            leaps: Parity::BOTH.map(|rows| leapt_on(at, rows)),
        };
        let quarter = |rows| Quarter {
            rows,
            height: extent(rows).0,
            width: extent(rows).1,
            sites: places(rows).map(describe).collect(),
        };
        Self {
            quarters: Parity::BOTH.map(quarter),
            diagonals: diagonals.iter().filter_map(|&line| bit(line)).collect(),
            has_leaps: leaps.is_some(),
        }
    }
}

/// The colour with more pieces is the heavy one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Light,
    Heavy,
}

impl Role {
    pub(super) const BOTH: [Self; 2] = [Self::Light, Self::Heavy];
}

impl<T> std::ops::Index<Role> for [T; 2] {
    type Output = T;

    fn index(&self, role: Role) -> &T {
        &self[role as usize]
    }
}
