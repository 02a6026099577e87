//! Names the feature that is off, where a count would be much quicker with it.

use super::{BurnsideTerm, PATIENCE_SECONDS, Plan};
use crate::method::Problem;
use crate::question::Goal;
use crate::question::conflicts::{Offset, Pattern};
use crate::{CountError, Method};
use menace_piece::board::Board;

/// Rather than take this long for want of a feature, a count stops and names it.
const SECONDS_WITHOUT: f64 = 30.0;

/// `quarters` is far quicker if `rows` takes so long on this side, and so many times more on each next.
const QUARTERS_FROM: (f64, usize, f64) = (0.5, 17, 7.0);

/// The seconds by `rows` from which `halves` is far quicker, and the longest leap for which it is.
const HALVES_FROM: (f64, isize) = (300.0, 3);

/// The feature that is off, and has a method far quicker than the best of the others.
pub(super) fn lacking(problem: &Problem, best: Method, seconds: f64) -> Option<&'static str> {
    let is_off = cfg!(not(feature = "queens"));
    (is_off && best == Method::Rows && wants_queens(problem, seconds)).then_some("queens")
}

/// This stands in for the offers of `quarters` and `halves`, and errs toward no.
fn wants_queens(problem: &Problem, seconds_by_rows: f64) -> bool {
    let Ok(setup) = problem.unrestricted() else {
        return false;
    };
    let (side, pattern) = (setup.board.rows(), setup.one_piece_a_line());
    let Some(pattern) = pattern.filter(|_| setup.board == Board::square(side)) else {
        return false;
    };
    let is_off_the_lines = |&&(rows, columns): &&Offset| rows != 0 && columns != 0;
    let moves = || pattern.offsets().iter().filter(is_off_the_lines);

    let (seconds, least_side, growth) = QUARTERS_FROM;
    let wants_quarters = moves().all(|(rows, columns)| (rows + columns) % 2 == 0)
        && seconds_by_rows > seconds * growth.powi(side.saturating_sub(least_side) as i32);

    let (seconds, reach) = HALVES_FROM;
    let is_queen = pattern.rides(&Pattern::BISHOP) && setup.turns().len() == 8;
    let wants_halves = (is_queen && setup.is_bare() && side <= 28 && seconds_by_rows > seconds)
        && moves().all(|(rows, columns)| rows.abs() == columns.abs() || rows.abs() <= reach);
    wants_quarters || wants_halves
}

impl Plan {
    /// Fails if the count is long for want of a feature. The slow method is offered if `can_insist`.
    pub(crate) fn unless_far_slower(self, can_insist: bool) -> Result<Self, CountError> {
        match self.faster_with() {
            Some(feature) if self.time().as_secs_f64() > SECONDS_WITHOUT => {
                Err(CountError::without(feature, can_insist.then_some(self)))
            }
            _ => Ok(self),
        }
    }
}

/// Adds to the refusal of a term that a feature which is off might avoid it.
pub(super) fn naming_a_feature(
    mut error: CountError,
    problem: &Problem,
    term: &BurnsideTerm,
) -> CountError {
    let wants_solver =
        cfg!(not(feature = "solver")) && matches!(problem.goal(), Goal::Most | Goal::Fewest);
    let has_way_round = matches!(&error, CountError::OutOfMemory { alternative: Some(plan), .. }
        if plan.time().as_secs_f64() < PATIENCE_SECONDS);
    if !has_way_round
        && let Some(feature) = wants_solver.then_some("solver").or(term.faster_with)
        && let CountError::OutOfReach { advice, .. } | CountError::OutOfMemory { advice, .. } =
            &mut error
    {
        advice.push(format!("the feature `{feature}` of menace may reach it"));
    }
    error
}

#[cfg(all(test, feature = "queens"))]
mod tests {
    use std::sync::Arc;

    use menace_piece::board::Square;

    use super::*;
    use crate::question::setup::Setup;
    use crate::question::{Question, Subject};

    /// The seconds by `rows` over those with the feature, if that is named.
    fn named_gain(piece: &str, side: usize, given: &[(usize, usize)]) -> Option<f64> {
        let mut question = Question::new(Subject::Kind(piece.parse().unwrap()));
        question.shape = Board::square(side).into();
        for &(row, column) in given {
            question.given.push((Square::new(row, column), None));
        }
        let problem = Problem::new(Arc::new(Setup::new(&question).unwrap()));
        let seconds = |method: Method| {
            let offer = method.scheme().offer(&problem, f64::INFINITY);
            offer.map_or(f64::INFINITY, |offer| offer.seconds)
        };
        let by_rows = seconds(Method::Rows);
        wants_queens(&problem, by_rows)
            .then(|| by_rows / seconds(Method::Quarters).min(seconds(Method::Halves)))
    }

    #[test]
    fn queens_are_named_only_where_they_help_much() {
        for piece in [
            "Q", "QN", "QC", "QZ", "QCC", "QNN", "RflBbrB", "RAA", "RCC", "RNN",
        ] {
            for side in [12, 15, 17, 19, 22] {
                for given in [&[][..], &[(4, 2)], &[(4, 2), (1, 6), (9, 0), (11, 11)]] {
                    let gain = named_gain(piece, side, given);
                    assert!(
                        gain.is_none_or(|gain| gain > 2.0),
                        "{piece} {side} {given:?}: {gain:?}"
                    );
                }
            }
        }
        for (piece, side) in [("Q", 17), ("QN", 22), ("QZ", 22), ("RCC", 15)] {
            assert!(named_gain(piece, side, &[]).is_some(), "{piece} {side}");
        }
        assert!(named_gain("Q", 20, &[(4, 2)]).is_some());
    }
}
