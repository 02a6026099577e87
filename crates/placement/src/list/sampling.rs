//! Draws placements uniformly, by whichever of two exact ways is quicker.
//!
//! Throwing the pieces at random until none conflict needs no count, and is quick where they are
//! few. Otherwise the placement with a random index is looked up. The switch never depends on what
//! would be drawn, so the mixture is uniform too.

use std::fmt;
use std::iter::FusedIterator;
use std::sync::Arc;

use num_bigint::BigUint;
use rand::{RngExt, SeedableRng};

use super::placement::{images, with_given};
use super::{Index, Placement};
use crate::graph::{Cells, Man, Permutation};
use crate::question::Goal;
use crate::question::conflicts::Spot;
use crate::question::setup::Setup;
use crate::random::Random;
use crate::run::{OnPlan, Session};
use crate::{CountError, Plan};
use menace_piece::board::Square;

const SECONDS_A_LOOK: f64 = 2e-8;

/// Throwing always gets the first of these, and no more than the second if there is no count.
const THROWING_SECONDS: (f64, f64) = (0.002, 3.0);

/// If throwing takes longer, the count that may follow is reported.
const SECONDS_UNREPORTED: f64 = 0.3;

/// A look-up takes about as long as so many counts for each piece.
const COUNTS_A_PIECE: f64 = 1.0;

/// The iterator of [`Placements::sample`](crate::Placements::sample). It ends only if
/// there is no placement, or after an error.
#[must_use]
pub struct Samples {
    /// With the identity for its group.
    cells: Arc<dyn Cells>,
    group: Vec<Permutation>,
    session: Session,
    /// Until the count that a draw may take has been reported.
    on_plan: Option<OnPlan>,
    random: Random,
    /// Once throwing has proved too slow.
    index: Option<Index>,
    has_ended: bool,
}

impl Samples {
    pub(crate) fn new(
        cells: &Arc<dyn Cells>,
        session: &Session,
        seed: u64,
    ) -> Result<Self, CountError> {
        Ok(Self {
            group: cells.group()?,
            cells: cells.narrowed(&[], &[]),
            session: session.auxiliary(),
            on_plan: session.on_plan.clone(),
            random: Random::seed_from_u64(seed),
            index: None,
            has_ended: cells.trivial_count() == Some(0),
        })
    }

    /// A class with m members is drawn m times as often, and so is kept one time in m.
    fn draw_a_class(&mut self) -> Result<Option<Vec<Man>>, CountError> {
        while let Some(men) = self.draw()? {
            let mut class: Vec<_> = images(&self.group, &men).collect();
            class.sort_unstable();
            class.dedup();
            if self.random.random_ratio(1, class.len() as u32) {
                return Ok(class.into_iter().next());
            }
        }
        Ok(None)
    }

    fn draw(&mut self) -> Result<Option<Vec<Man>>, CountError> {
        if self.index.is_none() {
            if let Some(men) = self.throw_for(THROWING_SECONDS.0, None)? {
                return Ok(Some(men));
            }
            let plan = self.session.plan(&self.cells);
            let plan = match plan.and_then(|plan| plan.unless_far_slower(false)) {
                Ok(plan) => plan,
                Err(error) => {
                    return self
                        .throw_for(THROWING_SECONDS.1, None)?
                        .map(Some)
                        .ok_or(error);
                }
            };
            let seconds = plan.time().as_secs_f64();
            if let Some(men) = self.throw_for(seconds, Some(&plan))? {
                return Ok(Some(men));
            }
            self.report(Some(&plan));
            let index = Index::new(Arc::clone(&self.cells), self.session.clone())?;
            if index.total.bits() == 0 {
                return Ok(None);
            }
            let pieces = self.cells.goal().pieces().unwrap_or(0) as f64;
            if let Some(men) = self.throw_for(seconds * pieces * COUNTS_A_PIECE, None)? {
                return Ok(Some(men));
            }
            self.index = Some(index);
        }
        let index = self.index.as_mut().expect("it was just made");
        index.get(below(&index.total, &mut self.random))
    }

    fn report(&mut self, plan: Option<&Plan>) {
        if let Some(plan) = plan {
            self.on_plan.take().inspect(|report| report(plan));
        }
    }

    /// The time is estimated, so that a seed gives the same placements on every machine.
    fn throw_for(
        &mut self,
        seconds: f64,
        count: Option<&Plan>,
    ) -> Result<Option<Vec<Man>>, CountError> {
        let Some(setup) = Arc::clone(&self.cells).rectangle() else {
            return Ok(None);
        };
        let Some(mut thrower) = Thrower::new(&setup) else {
            return Ok(None);
        };
        while (thrower.looks as f64) * SECONDS_A_LOOK < seconds {
            if self.session.control.cancel.is_cancelled() {
                return Err(CountError::Cancelled);
            }
            if thrower.looks as f64 * SECONDS_A_LOOK > SECONDS_UNREPORTED {
                self.report(count);
            }
            if thrower.throw(&mut self.random) {
                let men = thrower.spots.iter().map(|&spot| setup.man(spot));
                return Ok(Some(with_given(&*setup, men.collect())));
            }
        }
        Ok(None)
    }
}

fn below(bound: &BigUint, random: &mut Random) -> BigUint {
    loop {
        let words = bound.bits().div_ceil(32);
        let number = BigUint::new((0..words).map(|_| random.random()).collect())
            >> (32 * words - bound.bits());
        if number < *bound {
            return number;
        }
    }
}

/// Puts each piece on a random square, and gives up at the first conflict.
struct Thrower<'a> {
    setup: &'a Setup,
    kinds: Vec<usize>,
    /// If each line gets one piece: the free lines, and the free ones that cross them.
    lines: Option<[Vec<usize>; 2]>,
    spots: Vec<Spot>,
    looks: u64,
}

impl<'a> Thrower<'a> {
    fn new(setup: &'a Setup) -> Option<Self> {
        let Goal::Exactly(wanted) = &setup.goal else {
            return None;
        };
        let board = setup.board;
        if board.area() == 0 {
            return None;
        }
        let free = |lines: usize, line_of: fn(Square) -> usize| {
            let is_free = |&line: &usize| setup.given.keys().all(|&square| line_of(square) != line);
            (0..lines).filter(is_free).collect::<Vec<_>>()
        };
        let troops = wanted.iter().enumerate();
        Some(Self {
            setup,
            kinds: troops
                .flat_map(|(kind, &pieces)| std::iter::repeat_n(kind, pieces))
                .collect(),
            lines: (setup.one_piece_a_line()).map(|_| {
                [
                    free(board.rows(), Square::row),
                    free(board.columns(), Square::column),
                ]
            }),
            spots: Vec::new(),
            looks: 0,
        })
    }

    fn throw(&mut self, random: &mut Random) -> bool {
        let mut pick =
            |from: usize, to: usize| random.random_range(from as u32..to as u32) as usize;
        self.spots.clear();
        for (piece, &kind) in self.kinds.iter().enumerate() {
            let square = if let Some([rows, columns]) = &mut self.lines {
                // One more step of a shuffle of the lines that are not all used.
                let longer = if rows.len() > columns.len() {
                    &mut *rows
                } else {
                    &mut *columns
                };
                let other = pick(piece, longer.len());
                longer.swap(piece, other);
                Square::new(rows[piece], columns[piece])
            } else {
                self.setup.board.square_at(pick(0, self.setup.board.area()))
            };
            let spot = Spot { square, kind };
            self.looks += piece as u64 + 1;
            let conflicts = |&other: &Spot| self.setup.conflicts.between(spot, other);
            if !self.setup.is_open(spot) || self.spots.iter().rev().any(conflicts) {
                return false;
            }
            self.spots.push(spot);
        }
        true
    }
}

impl Iterator for Samples {
    type Item = Result<Placement, CountError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let drawn = self.draw_a_class().transpose();
        self.has_ended = !matches!(drawn, Some(Ok(_)));
        Some(drawn?.map(|men| Placement::new(&*self.cells, &men)))
    }
}

impl FusedIterator for Samples {}

impl fmt::Debug for Samples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Samples").finish_non_exhaustive()
    }
}
