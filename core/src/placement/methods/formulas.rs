//! Counts that take polynomial time. Each is recognised from the conflicts, never from a name.

use num_bigint::BigUint;

use super::{Context, Job, Memory, Offer, Worker};
use crate::board::{Board, Wrap};
use crate::placement::CountError;
use crate::placement::conflicts::Pattern;
use crate::placement::problem::{Need, Problem};
use crate::placement::setup::{Goal, Setup};
use crate::placement::tally::Tally;

const NEED: Need = "one or two pieces, rooks, or bishops on a flat square board, with no given or forbidden squares";
const SECONDS_A_LIMB: f64 = 2e-9;

pub(super) fn offer(problem: &Problem, _rival_seconds: f64) -> Result<Offer, Need> {
    let setup = &problem.setup;
    let (formula, limb_operations) = match settled(setup) {
        Some(count) => (Formula::Settled(count.into()), 0.0),
        None => recognise(problem.unrestricted()?).ok_or(NEED)?,
    };
    let job = Formulas {
        formula,
        goal: setup.goal.clone(),
    };
    let memory = Memory {
        required: job.formula.bytes(most_pieces(&job.goal)),
        ..Memory::default()
    };
    Ok(Offer {
        memory,
        divisible: false,
        ..Offer::new(limb_operations * SECONDS_A_LIMB, || job)
    })
}

/// The count where it is plainly 0 or 1, under any symmetry.
pub(in crate::placement) fn settled(setup: &Setup) -> Option<u8> {
    let board = setup.board;
    if setup.clash().is_some() {
        return Some(0);
    }
    let Goal::Exactly(wanted) = &setup.goal else {
        return (board.area() == 0).then_some(1);
    };
    let (wanted, given) = (wanted.iter().sum::<usize>(), setup.given.len());
    let rides = |steps: &[_]| {
        setup
            .conflicts
            .pattern()
            .is_some_and(|pattern| pattern.rides(steps))
    };
    let side = board.rows().min(board.columns());
    let fills_a_torus =
        board == Board::square(wanted + given).wrapping(Wrap::Both) && rides(&Pattern::ROOK);
    // On a torus, columns and diagonals must both be permutations. Summing them rules out an even
    // side; with both diagonals, summing their squares rules out a multiple of 3 (Pólya, 1918).
    let impossible = wanted + given + setup.without.len() > board.area()
        || wanted + given > side && rides(&Pattern::ROOK)
        || fills_a_torus
            && side.is_multiple_of(2)
            && Pattern::BISHOP.iter().any(|&step| rides(&[step]))
        || fills_a_torus && side.is_multiple_of(3) && rides(&Pattern::BISHOP);
    if wanted == 0 {
        Some(1)
    } else {
        impossible.then_some(0)
    }
}

enum Formula {
    Settled(u64),
    /// Pieces that never conflict, on so many squares.
    Harmless(usize),
    Rooks(Board),
    /// On a square board of this side.
    Bishops(usize),
}

impl Formula {
    /// The whole polynomial is held, and each piece adds at most the bits of a square's number.
    fn bytes(&self, most_pieces: usize) -> f64 {
        let (terms, squares) = match *self {
            Self::Settled(_) => return 0.0,
            Self::Harmless(squares) => (squares, 2),
            Self::Rooks(board) => (board.rows().min(board.columns()), board.area()),
            Self::Bishops(side) => (2 * side, side * side),
        };
        (terms.min(most_pieces) as f64).powi(2) * (squares as f64 + 1.0).log2() / 16.0
    }
}

/// All pairs of squares, less those at each offset that conflicts.
fn pairs(board: Board, pattern: Pattern<'_>) -> u64 {
    let starts = |offset: isize, side: usize, wraps: bool| {
        (side - if wraps { 0 } else { offset.unsigned_abs() }) as u64
    };
    let at_offset = |&(rows, columns): &(isize, isize)| {
        starts(rows, board.rows(), board.wraps_rows())
            * starts(columns, board.columns(), board.wraps_columns())
    };
    let area = board.area() as u64;
    (area * area - area - pattern.offsets().iter().map(at_offset).sum::<u64>()) / 2
}

fn recognise(setup: &Setup) -> Option<(Formula, f64)> {
    let (board, pattern) = (setup.board, setup.conflicts.pattern()?);
    let terms = |most: usize| most_pieces(&setup.goal).min(most) as f64 + 1.0;
    let side = board.rows().min(board.columns());
    if pattern.offsets().is_empty() {
        let squares = board.area() - setup.given.len() - setup.without.len();
        // The polynomial takes as many bits as the square of this, or 500 MB at the limit.
        return (terms(squares) < 65_536.0)
            .then(|| (Formula::Harmless(squares), terms(squares).powi(2) / 8.0));
    }
    if !setup.is_bare() {
        None
    } else if most_pieces(&setup.goal) == 1 {
        Some((Formula::Settled(board.area() as u64), 0.0))
    } else if most_pieces(&setup.goal) == 2 {
        Some((Formula::Settled(pairs(board, pattern)), 0.0))
    } else if pattern.only_rides(&Pattern::ROOK) {
        Some((Formula::Rooks(board), terms(side).powi(2)))
    } else if board == Board::square(side) && pattern.only_rides(&Pattern::BISHOP) {
        let (side, terms) = (side as f64, terms(side));
        let recurrence = side * terms * (20.0 + terms / 8.0);
        let product = if setup.goal == Goal::Each {
            terms.powi(4) / 200.0
        } else {
            0.0
        };
        Some((Formula::Bishops(board.rows()), recurrence + product))
    } else {
        None
    }
}

fn most_pieces(goal: &Goal) -> usize {
    if let Goal::Exactly(wanted) = goal {
        wanted[0]
    } else {
        usize::MAX
    }
}

struct Formulas {
    formula: Formula,
    goal: Goal,
}

impl Formulas {
    fn count(&self, context: &Context<'_>) -> Result<Tally, CountError> {
        let most = most_pieces(&self.goal);
        let each = match self.formula {
            Formula::Settled(count) => return Ok(Tally::single(count)),
            Formula::Harmless(squares) => by_ratio(squares.min(most), |placed| squares - placed),
            Formula::Rooks(board) => {
                let (rows, columns) = (board.rows(), board.columns());
                by_ratio(rows.min(columns).min(most), |placed| {
                    (rows - placed) * (columns - placed)
                })
            }
            Formula::Bishops(side) => {
                let (dark, light) = (
                    bishops(side, 0, most, context)?,
                    bishops(side, 1, most, context)?,
                );
                match self.goal {
                    Goal::Exactly(_) => {
                        let splits = dark.counts().iter().enumerate();
                        let ways = splits.map(|(on_dark, ways)| ways * light.get(most - on_dark));
                        return Ok(Tally::single(ways.sum::<BigUint>()));
                    }
                    Goal::Any => return Ok(Tally::single(dark.sum() * light.sum())),
                    Goal::Top => dark.top().beside(&light.top(), most, context.cancel)?,
                    Goal::Each => dark.beside(&light, most, context.cancel)?,
                }
            }
        };
        Ok(match self.goal {
            Goal::Exactly(_) => Tally::single(each.get(most)),
            Goal::Any => Tally::single(each.sum()),
            Goal::Each | Goal::Top => each,
        })
    }
}

/// Where the squares left free depend only on how many pieces stand.
fn by_ratio(most: usize, free_after: impl Fn(usize) -> usize) -> Tally {
    let mut counts = vec![BigUint::from(1u8)];
    for placed in 0..most {
        counts.push(&counts[placed] * free_after(placed) / (placed + 1));
    }
    counts.into_iter().collect()
}

/// The diagonals of one colour are nested: each meets every crossing line that a shorter one meets.
/// Taken shortest first, a diagonal has as many free squares as its length, less the pieces so far.
fn bishops(
    side: usize,
    colour: usize,
    most: usize,
    context: &Context<'_>,
) -> Result<Tally, CountError> {
    let offsets = (0..side).rev().filter(|offset| offset % 2 == colour);
    let lengths = offsets
        .flat_map(|offset| std::iter::repeat_n(side - offset, if offset == 0 { 1 } else { 2 }));
    let mut counts = vec![BigUint::from(1u8)];
    for length in lengths {
        context.check_cancel()?;
        counts.resize((counts.len() + 1).min(length.min(most) + 1), BigUint::ZERO);
        for placed in (0..counts.len() - 1).rev() {
            let more = &counts[placed] * (length - placed);
            counts[placed + 1] += more;
        }
    }
    Ok(counts.into_iter().collect())
}

impl Job for Formulas {
    fn tasks(&self) -> u64 {
        1
    }

    fn worker<'a>(&'a self, context: &'a Context<'a>) -> Worker<'a> {
        Box::new(|_| self.count(context))
    }
}
