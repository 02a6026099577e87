//! Queens, and any rook whose other moves keep their colour, by splitting the board into colours.
//!
//! Pieces on black squares meet those on white ones only through rows and columns. A *minor* is a
//! choice of the rows and columns that one colour has, and the count is
//!
//! ```text
//! the sum over all minors of (placements of the one colour on its lines)
//!                         × (placements of the other on the remaining lines)
//! ```
//!
//! Sergii Cherepanov's `ColorSplit` and Peter Allen Webb's pnqueens found Q(28) by this sum. They list
//! each colour's placements, which here are only counted.
//!
//! A colour is two *quarters*, its squares on the even rows and those on the odd rows, which share
//! no row or column. Its placements are the pairs, one from each quarter, that do not attack each
//! other. The quarters have few placements ([`list`]), so each list serves a great many minors:
//!
//! 1. [`split`] and [`tasks`] choose the minors, one for each orbit under the symmetries.
//! 2. Placements on the even rows become the *lanes* of bit vectors ([`blocks`]), and those on the
//!    odd rows become [`queries`]. The [`sieve`] keeps most of them from meeting.
//! 3. The [`join`] tests a query against 512 lanes in a few loads from [`tables`].
//! 4. One colour's pairs are added up by minor ([`counts`]), and weigh the other's ([`weights`]),
//!    a [`sheet`] of minors at a time.
//! 5. Minors whose lines are a [`necklace`] turned or flipped share one colour's counts, along
//!    [`chains`] of rows and across [`folds`] of columns.
#![expect(
    clippy::inline_always,
    reason = "a kernel must inline into its instruction set"
)]

mod blocks;
mod cache;
mod chains;
mod cost;
mod counts;
mod filer;
mod folds;
mod join;
mod lanes;
mod lines;
mod list;
mod necklace;
mod patterns;
mod queries;
mod room;
mod sample;
mod shape;
mod sheet;
mod side;
mod sieve;
mod split;
mod spot;
mod tables;
mod tasks;
#[cfg(test)]
mod tests;
mod weights;
mod worker;
mod workload;

use self::cache::{Cache, MOST_KEPT_BYTES};
use self::room::Halt;
use self::shape::{LARGEST_SIDE, SMALLEST_SIDE, Shape, Symmetries};
use self::split::{Sheets, Split};
use self::spot::{Rules, Spots};
use self::tasks::Tasks;
use self::worker::{Budget, MOST_OWN_BYTES};
use crate::CountError;
use crate::method::{Context, Job, Need, Offer, Polynomial, Problem, Recount, Worker};
use crate::question::conflicts::Spot;
use crate::question::setup::Setup;
use crate::simd::Vectors;
use menace_piece::board::{Board, Square};

pub(super) fn offer(problem: &Problem, rival_seconds: f64) -> Result<Offer, Need> {
    offer_with(problem, rival_seconds, Sheets::Chained)
}

/// The cut of version 1.
pub(super) fn offer_apart(problem: &Problem, rival_seconds: f64) -> Result<Offer, Need> {
    offer_with(problem, rival_seconds, Sheets::Apart)
}

fn offer_with(problem: &Problem, rival_seconds: f64, sheets: Sheets) -> Result<Offer, Need> {
    if rival_seconds < cost::LEAST_SECONDS {
        return Err("a slower rival");
    }
    let job = Quarters::new(problem.unrestricted()?, sheets)?;
    let (seconds, memory) = cost::estimate(&job.shape, &job.splits, &job.tasks);
    Ok(Offer {
        memory,
        ..Offer::new(seconds, || job)
    })
}

struct Quarters {
    shape: Shape,
    rules: Rules,
    splits: Vec<Split>,
    tasks: Tasks,
    cache: Cache,
}

impl Quarters {
    fn new(setup: &Setup, sheets: Sheets) -> Result<Self, Need> {
        let (shape, rules) = shape_of(setup)?;
        let splits = Split::all(&shape, sheets);
        Ok(Self {
            tasks: Tasks::new(&splits),
            cache: Cache::new(&splits),
            shape,
            rules,
            splits,
        })
    }

    fn new_worker<'a>(&'a self, context: &Context<'a>) -> worker::Worker<'a> {
        let shared_bytes = (context.memory_limit / 4).min(MOST_KEPT_BYTES);
        let own_bytes = (context.memory_limit - shared_bytes) / context.workers;
        let vectors = Vectors::best(context.instructions);
        let budget = Budget::new(vectors, own_bytes.min(MOST_OWN_BYTES), shared_bytes);
        worker::Worker::new(
            (&self.shape, &self.splits),
            &self.cache,
            budget,
            context.cancel,
        )
    }
}

fn shape_of(setup: &Setup) -> Result<(Shape, Rules), Need> {
    let side = setup.board.rows();
    if setup.board != Board::square(side) || !(SMALLEST_SIDE..=LARGEST_SIDE).contains(&side) {
        return Err("a flat, square board with a side from 4 to 32");
    }
    let pattern = setup.one_piece_a_line();
    let pattern = pattern.ok_or("a piece that includes the rook, in every row")?;
    // A given piece leaves nothing else open in its row, so it is placed like any other.
    let is_open = |row, column| {
        let square = Square::new(row, column);
        setup.given.contains_key(&square) || setup.is_open(Spot { square, kind: 0 })
    };
    let turns = setup.turns();
    let has = |image| turns.iter().any(|turn| turn.turn((1, 2)) == image);
    let symmetries = Symmetries {
        reverses_rows: has((-1, 2)),
        reverses_columns: has((1, -2)),
        half_turn: has((-1, -2)),
        transposes: has((2, 1)),
        antitransposes: has((-2, -1)),
        quarter_turn: has((2, -1)),
    };
    let conflicts = |offset| pattern.has(offset);
    let shape = Shape::new(side, conflicts, is_open, symmetries);
    let shape = shape.ok_or("a rook whose other moves keep their colour")?;
    Ok((shape, Rules::new(side, &conflicts, &is_open)))
}

impl Job for Quarters {
    /// There is one even where no split can have a placement.
    fn tasks(&self) -> u64 {
        self.tasks.len().max(1)
    }

    fn worker<'a>(&'a self, context: &'a Context<'a>) -> Worker<'a> {
        let mut worker = self.new_worker(context);
        Box::new(move |number| {
            if self.tasks.len() == 0 {
                return Ok(Polynomial::default());
            }
            let count = worker.count(&self.tasks.get(number));
            Ok(Polynomial::single(
                count.map_err(|halt| error(halt, context))?,
            ))
        })
    }

    fn recount(&self, number: u64, context: &Context<'_>) -> Result<Recount, CountError> {
        let task = (self.tasks.len() > 0).then(|| self.tasks.get(number));
        let Some(spots) = task.and_then(|task| Spots::new(&self.splits[task.split], &task)) else {
            return Ok(Recount::default());
        };
        let (split, error) = (&self.splits[spots.sheets.split], |halt| {
            error(halt, context)
        });
        let mut worker = self.new_worker(context);
        worker.only = Some(&spots.columns);
        Ok(Recount {
            minors: spots.len(),
            by_method: worker.count(&spots.sheets).map_err(error)?,
            by_backtracking: spots
                .count(split, &self.rules, context.cancel)
                .map_err(error)?,
        })
    }
}

fn error(halt: Halt, context: &Context<'_>) -> CountError {
    match halt {
        Halt::Cancelled => CountError::Cancelled,
        Halt::OutOfRoom => CountError::outgrown(context.memory_limit),
    }
}
