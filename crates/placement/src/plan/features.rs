//! Names the feature that is off, where a count would be much quicker with it.

use crate::method::Problem;
use crate::question::Goal;
use crate::question::conflicts::{Offset, Pattern};
use crate::{CountError, Method};
use menace_piece::board::Board;

/// Rather than take this long for want of a feature, a count stops and names it.
pub(super) const SECONDS_WITHOUT: f64 = 30.0;

/// The seconds by `rows` from which `quarters`, and `halves`, are at least three times as quick.
const QUARTERS_FROM: f64 = 1.0;
const HALVES_FROM: f64 = 300.0;

/// The feature that is off, and has a method far quicker than the best of the others.
pub(super) fn lacking(problem: &Problem, best: Method, seconds: f64) -> Option<&'static str> {
    let is_off = cfg!(not(feature = "queens"));
    (is_off && best == Method::Rows && wants_queens(problem, seconds)).then_some("queens")
}

/// This stands in for the offers of `quarters` and `halves`, and errs toward no.
fn wants_queens(problem: &Problem, seconds_by_rows: f64) -> bool {
    let Ok((setup, _)) = problem.bare() else {
        return false;
    };
    let (side, pattern) = (setup.board.rows(), setup.one_piece_a_line());
    let Some(pattern) = pattern.filter(|_| setup.board == Board::square(side)) else {
        return false;
    };
    let is_on_a_line = |&(rows, columns): &Offset| rows == 0 || columns == 0;
    let mut moves = pattern.offsets().iter().filter(|it| !is_on_a_line(it));
    let keeps_colour = moves
        .clone()
        .all(|(rows, columns)| (rows + columns) % 2 == 0);
    let is_queen = pattern.rides(&Pattern::BISHOP) && setup.turns().len() == 8;
    let leaps_near = moves.all(|(rows, columns)| rows.abs() == columns.abs() || rows.abs() <= 2);
    keeps_colour && seconds_by_rows > QUARTERS_FROM
        || is_queen && leaps_near && side <= 28 && seconds_by_rows > HALVES_FROM
}

/// Adds to a refusal that a feature which is off might avoid it.
pub(super) fn naming_the_solver(mut error: CountError, problem: &Problem) -> CountError {
    const HINT: &str = "the feature `solver` of menace may reach it";
    if !cfg!(feature = "solver") && matches!(problem.goal(), Goal::Most | Goal::Fewest) {
        match &mut error {
            CountError::OutOfReach(reason) => *reason = format!("{reason}; {HINT}"),
            CountError::OutOfMemory { advice, .. } => *advice = Some(HINT.to_owned()),
            _ => {}
        }
    }
    error
}

#[cfg(all(test, feature = "queens"))]
mod tests {
    use std::sync::Arc;

    use menace_piece::pieces::RuntimePiece;

    use super::*;
    use crate::question::setup::Setup;
    use crate::question::{Question, Subject};

    #[test]
    fn queens_are_named_only_where_they_help_much() {
        let mut named = Vec::new();
        for name in ["Q", "QN", "QC", "QZ", "QNN", "RflBbrB", "RAA", "RCC", "RNN"] {
            for side in [12, 15, 17, 19, 22] {
                let kind: RuntimePiece = name.parse().unwrap();
                let mut question = Question::new(Subject::Kind(kind));
                question.shape = Board::square(side).into();
                let problem = Problem::new(Arc::new(Setup::new(&question).unwrap()));
                let seconds = |method: Method| {
                    let offer = method.scheme().offer(&problem, f64::INFINITY);
                    offer.map_or(f64::INFINITY, |offer| offer.seconds)
                };
                let by_rows = seconds(Method::Rows);
                let quickest = seconds(Method::Quarters).min(seconds(Method::Halves));
                if wants_queens(&problem, by_rows) {
                    assert!(by_rows > 3.0 * quickest, "{name} on {side}");
                    named.push(format!("{name} {side}"));
                }
            }
        }
        assert_eq!(named[..4], ["Q 17", "Q 19", "Q 22", "QN 22"]);
    }
}
