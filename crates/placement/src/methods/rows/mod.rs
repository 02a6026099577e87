//! One piece a row, for any piece that includes the rook.
//!
//! A task pre-places a few pieces ([`seeds`]). The rest is backtracking with a candidate mask for
//! every remaining row, run on many states at once ([`search`]), or on one ([`plain`]).

mod plain;
mod search;
mod seeds;

use rand::RngExt;

use self::search::Search;
use self::seeds::{Cell, Seed, Seeding};
use crate::method::{Context, Job, Need, Offer, Polynomial, Problem, Worker, scatter};
use crate::question::conflicts::{Pattern, Spot};
use crate::question::setup::Setup;
use crate::random::estimator;
use crate::simd::Vectors;
use menace_base::bits::bits;
use menace_base::sort::sort_by_key;
use menace_piece::board::Square;

/// A row's candidates are one 32-bit lane.
const WIDEST: usize = 32;

const SECONDS_A_NODE: f64 = 4e-9;
const SECONDS_A_SEED: f64 = 2e-6;

pub(super) fn offer(problem: &Problem, _rival_seconds: f64) -> Result<Offer, Need> {
    let setup = problem.unrestricted()?;
    let pattern = setup.one_piece_a_line();
    let pattern = pattern.ok_or("a piece that includes the rook, and one of them in every row")?;
    if setup.board.rows().max(setup.board.columns()) > WIDEST {
        return Err("a board of at most 32 squares a side");
    }
    let grid = Grid::new(setup, pattern);
    let seeding = Seeding::new(setup, &grid);
    let seeds = seeding.most_seeds();
    let seconds =
        (grid.estimate_nodes() * SECONDS_A_NODE + seeds * SECONDS_A_SEED) / seeding.gain();
    Ok(Offer::new(seconds, move || Rows {
        seeds: seeding.seeds(&grid),
        grid,
    }))
}

/// The board, turned so that it has no more rows than columns.
struct Grid {
    rows: usize,
    columns: usize,
    /// For each distance in rows, from -31, the conflicts of a piece in column 31.
    patterns: [u64; 2 * WIDEST - 1],
    /// The candidates of each row that has no given piece.
    open: Vec<(usize, u32)>,
    given: Vec<Cell>,
}

impl Grid {
    fn new(setup: &Setup, pattern: Pattern<'_>) -> Self {
        let board = setup.board;
        let turned = board.rows() > board.columns();
        let orient = |(a, b): (isize, isize)| if turned { (b, a) } else { (a, b) };
        let (rows, columns) = orient((board.rows() as isize, board.columns() as isize));
        let centre = WIDEST as isize - 1;
        let patterns = std::array::from_fn(|index| {
            let distance = index as isize - centre;
            (1 - columns..columns)
                .filter(|&shift| distance == 0 || pattern.has(orient((distance, shift))))
                .map(|shift| 1 << (centre + shift))
                .sum()
        });
        let given: Vec<_> = (setup.given.keys())
            .map(|square| orient((square.row() as isize, square.column() as isize)))
            .map(|(row, column)| (row as u8, column as u8))
            .collect();
        let is_open = |row, column| {
            let (row, column) = orient((row, column));
            let square = Square::new(row as usize, column as usize);
            setup.is_open(Spot { square, kind: 0 })
        };
        let candidates = |row| {
            (0..columns)
                .filter(|&column| is_open(row, column))
                .map(|column| 1 << column)
                .sum()
        };
        let open = (0..rows)
            .filter(|&row| given.iter().all(|cell| isize::from(cell.0) != row))
            .map(|row| (row as usize, candidates(row)))
            .collect();
        Self {
            rows: rows as usize,
            columns: columns as usize,
            patterns,
            open,
            given,
        }
    }

    fn is_square(&self) -> bool {
        self.rows == self.columns
    }

    fn pattern(&self, from_row: usize, to_row: usize) -> u64 {
        self.patterns[WIDEST - 1 + to_row - from_row]
    }

    /// The squares of a row that conflict with a piece.
    fn attacked(&self, (row, column): Cell, target_row: usize) -> u32 {
        (self.pattern(row.into(), target_row) >> (WIDEST - 1 - usize::from(column))) as u32
    }

    /// The rows still empty once these pieces stand, with their candidates. The last is filled
    /// first. That is the one nearest the middle, whose piece rules out the most.
    fn rows_left(&self, pieces: &[Cell]) -> Vec<(usize, u32)> {
        let mut left = self.open.clone();
        left.retain(|&(row, _)| pieces.iter().all(|piece| usize::from(piece.0) != row));
        for (row, candidates) in &mut left {
            *candidates &= !pieces
                .iter()
                .fold(0, |all, &piece| all | self.attacked(piece, *row));
        }
        sort_by_key(&mut left, |&(row, _)| {
            std::cmp::Reverse((2 * row + 1).abs_diff(self.rows))
        });
        left
    }

    /// The size of the search without symmetry, from random descents.
    fn estimate_nodes(&self) -> f64 {
        const DESCENTS: usize = 200;
        let mut random = estimator();
        let root = self.rows_left(&[]);
        let mut nodes = 0.0;
        for _ in 0..DESCENTS {
            let (mut left, mut width) = (root.clone(), 1.0);
            while let Some((row, candidates)) = left.pop().filter(|&(_, open)| open != 0) {
                width *= f64::from(candidates.count_ones());
                nodes += if left.is_empty() && self.is_square() {
                    0.0
                } else {
                    width
                };
                let pick = random.random_range(0..candidates.count_ones()) as usize;
                let piece = (row as u8, bits(candidates).nth(pick).unwrap_or(0) as u8);
                for (row, open) in &mut left {
                    *open &= !self.attacked(piece, *row);
                }
                let columns = left
                    .iter()
                    .fold(0, |all, (_, open)| all | open)
                    .count_ones();
                if (columns as usize) < left.len() || left.iter().any(|&(_, open)| open == 0) {
                    break;
                }
            }
        }
        nodes / DESCENTS as f64
    }
}

struct Rows {
    grid: Grid,
    seeds: Vec<Seed>,
}

impl Job for Rows {
    fn tasks(&self) -> u64 {
        self.seeds.len() as u64
    }

    fn worker<'a>(&'a self, context: &'a Context<'a>) -> Worker<'a> {
        let vectors = Vectors::best(context.instructions);
        let mut search = Search::new(&self.grid, context);
        Box::new(move |task| {
            let seed = &self.seeds[scatter(task, self.tasks()) as usize];
            let rows = self.grid.rows_left(seed.pieces());
            let count = if vectors.shuffle_fast() {
                search.count(vectors, &rows)?
            } else {
                plain::count(&self.grid, &rows, context)?
            };
            Ok(Polynomial::single(
                u128::from(count) * u128::from(seed.weight),
            ))
        })
    }
}
