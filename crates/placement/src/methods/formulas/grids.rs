//! Pieces that ride two families of lines, of which each line meets each of the other family:
//! rooks, and on a torus the bishops of one colour.
//!
//! A given piece removes its two lines. Forbidden squares are holes, and by inclusion and exclusion
//! k pieces miss all holes in Σ (−1)ʲ rⱼ · full(k − j) ways, where rⱼ counts j pieces on holes and
//! the full grid has j lines fewer each way.

use num_bigint::{BigInt, BigUint};

use super::SECONDS_A_LIMB;
use crate::CountError;
use crate::graph::{Graph, Man};
use crate::method::{Context, Polynomial};
use crate::methods::frontier::Sweep;
use crate::question::Goal;
use crate::question::conflicts::Pattern;
use crate::question::setup::Setup;
use menace_base::sort::{distinct, sort};
use menace_piece::board::{Square, Wrap};

/// Each two are compared.
const MOST_HOLES: usize = 4096;

/// A line of each family.
type Crossing = [usize; 2];

pub(super) struct Grid {
    /// In each family.
    lines: [usize; 2],
    /// The squares in which two lines meet.
    multiplicity: usize,
    holes: Sweep,
    hole_count: usize,
    hole_seconds: f64,
}

/// The one or two grids that make up the board, if it is made of grids.
pub(super) fn grids(setup: &Setup, pattern: Pattern<'_>) -> Option<Vec<Grid>> {
    let board = setup.board;
    if pattern.only_rides(&Pattern::ROOK) {
        let crossing = |square: Square| Some([square.row(), square.column()]);
        return Some(vec![Grid::new(
            setup,
            [board.rows(), board.columns()],
            1,
            crossing,
        )?]);
    }
    if board.wrap() != Wrap::Both || !pattern.only_rides(&Pattern::BISHOP) {
        return None;
    }
    let diagonals = num_integer::gcd(board.rows(), board.columns());
    let colours = 2 - diagonals % 2;
    let lines = diagonals / colours;
    let grid = |colour| {
        let crossing = |square: Square| {
            let (row, column) = (square.row() % diagonals, square.column() % diagonals);
            let pair = [row + column, row + diagonals - column].map(|line| line % diagonals);
            (pair[0] % colours == colour).then_some(pair.map(|line| line / colours))
        };
        Grid::new(
            setup,
            [lines; 2],
            board.area() / (colours * lines * lines),
            crossing,
        )
    };
    (0..colours).map(grid).collect()
}

impl Grid {
    /// `crossing` gives the lines of each square of this grid.
    fn new(
        setup: &Setup,
        mut lines: [usize; 2],
        multiplicity: usize,
        crossing: impl Fn(Square) -> Option<Crossing>,
    ) -> Option<Self> {
        let ruled_out = setup.ruled_out.iter().map(|spot| spot.square);
        let forbidden = distinct(setup.without.iter().copied().chain(ruled_out).collect());
        let mut holes: Vec<_> = forbidden.into_iter().filter_map(&crossing).collect();
        let given: Vec<_> = setup.given.keys().copied().filter_map(&crossing).collect();
        for family in 0..2 {
            let taken = distinct(given.iter().map(|crossing| crossing[family]).collect());
            holes.retain(|hole| taken.binary_search(&hole[family]).is_err());
            lines[family] -= taken.len();
        }
        // A line that is all holes is no line.
        for family in 0..2 {
            let mut lines_of_holes: Vec<_> = holes.iter().map(|hole| hole[family]).collect();
            sort(&mut lines_of_holes);
            let mut gone = Vec::new();
            for on_line in lines_of_holes.chunk_by(usize::eq) {
                if on_line.len() == lines[1 - family] * multiplicity {
                    gone.push(on_line[0]);
                }
            }
            holes.retain(|hole| gone.binary_search(&hole[family]).is_err());
            lines[family] -= gone.len();
        }
        if holes.len() > MOST_HOLES {
            return None;
        }
        let men = (0..holes.len()).map(|cell| Man { cell, kind: 0 });
        let graph = Graph::of_men(men, |hole, neighbours| {
            let shares_a_line = |&other: &usize| {
                other != hole && (0..2).any(|family| holes[other][family] == holes[hole][family])
            };
            neighbours.extend(
                (0..holes.len())
                    .filter(shares_a_line)
                    .map(|other| other as u32),
            );
        });
        let sweep = Sweep::new(&graph, &Goal::Each).ok()?;
        Some(Self {
            lines,
            multiplicity,
            hole_seconds: sweep.forecast(&graph, f64::INFINITY).ok()?.seconds(),
            holes: sweep,
            hole_count: holes.len(),
        })
    }

    pub(super) fn room(&self) -> usize {
        self.lines[0].min(self.lines[1])
    }

    /// For so many counts, each of up to `most` pieces.
    pub(super) fn seconds(&self, counts: usize, most: usize) -> f64 {
        let pieces = most.min(self.room()) as f64 + 1.0;
        let corrections =
            counts as f64 * pieces.min(self.hole_count as f64) * (pieces + pieces.powi(2) / 200.0);
        self.hole_seconds + (pieces * pieces + corrections) * SECONDS_A_LIMB
    }

    /// The ways to place 0, 1 … pieces if there were no holes.
    fn full(&self) -> impl Iterator<Item = BigUint> {
        let mut next = BigUint::from(1u8);
        (0..=self.room()).map(move |placed| {
            let following = &next * self.squares_after(placed) / (placed + 1);
            std::mem::replace(&mut next, following)
        })
    }

    fn squares_after(&self, placed: usize) -> u64 {
        let [rows, columns] = self.lines.map(|lines| (lines - placed) as u64);
        rows * columns * self.multiplicity as u64
    }

    fn missing_holes(&self, pieces: usize, mut full: BigUint, on_holes: &Polynomial) -> BigUint {
        let mut ways = BigInt::ZERO;
        for (hit, placements) in on_holes.counts().iter().enumerate().take(pieces + 1) {
            let term = BigInt::from(placements * &full);
            ways += if hit % 2 == 0 { term } else { -term };
            if hit < pieces {
                full = full * (pieces - hit) / self.squares_after(hit);
            }
        }
        ways.into_parts().1
    }

    /// The counts for 0, 1 … pieces, each made when it is reached.
    pub(super) fn each<'a>(
        &'a self,
        context: &'a Context<'a>,
    ) -> Result<impl Iterator<Item = Result<BigUint, CountError>> + 'a, CountError> {
        let on_holes = self.holes.count(context)?;
        Ok(self.full().enumerate().map(move |(pieces, full)| {
            context.check_cancel()?;
            Ok(self.missing_holes(pieces, full, &on_holes))
        }))
    }

    pub(super) fn exactly(
        &self,
        pieces: usize,
        context: &Context<'_>,
    ) -> Result<BigUint, CountError> {
        let on_holes = self.holes.count(context)?;
        let full = self.full().nth(pieces);
        Ok(full.map_or(BigUint::ZERO, |full| {
            self.missing_holes(pieces, full, &on_holes)
        }))
    }

    /// The placements of as many as fit.
    pub(super) fn top(&self, context: &Context<'_>) -> Result<Polynomial, CountError> {
        for pieces in (1..=self.room()).rev() {
            context.check_cancel()?;
            let ways = self.exactly(pieces, context)?;
            if ways.bits() > 0 {
                return Ok(Polynomial::monomial(pieces, ways));
            }
        }
        Ok(Polynomial::single(1u8))
    }
}
