//! Every term in `placements.tsv`, in the folder that `MENACE_DATA` names. Its columns are the
//! sequence, piece, side, pieces, torus, distinct and count.

use std::path::Path;

use menace::board::{Board, Wrap};
use menace::placement::Pieces;
use menace_benches::{UNIT, on_threads};

use crate::planner::within;
use crate::question;

const UNITS_A_TERM: f64 = 2.5;
const THREADS: usize = 2;

pub(crate) fn terms() {
    let Some(folder) = std::env::var_os("MENACE_DATA") else {
        return println!("published terms: skipped, since MENACE_DATA is not set");
    };
    let table =
        std::fs::read_to_string(Path::new(&folder).join("placements.tsv")).expect("the table");
    let limit = UNITS_A_TERM * *UNIT;
    let (mut reached, mut all, mut wrong) = (0, 0, 0);
    for line in table.lines().skip(1) {
        let [sequence, piece, side, pieces, torus, distinct, count] =
            line.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("seven columns: {line}");
        };
        let board = Board::square(side.parse().expect("a side"));
        let board = board.wrapping(if torus == "yes" {
            Wrap::Both
        } else {
            Wrap::Neither
        });
        let question = question(piece, 0).on(board).pieces(match pieces {
            "any" => Pieces::Any,
            "max" => Pieces::Max,
            number => Pieces::Exactly(number.parse().expect("a number")),
        });
        let question = if distinct == "yes" {
            question.distinct()
        } else {
            question
        };
        all += 1;
        // A term that is planned to take far longer is not tried, so the result is a lower bound.
        let planned = question
            .plan()
            .map_or(f64::MAX, |plan| plan.time().as_secs_f64());
        if planned > 2.0 * limit {
            continue;
        }
        let timed = on_threads(THREADS, || within(limit, &question));
        match timed.result.map(|found| found.to_string()) {
            Some(found) if found == count => reached += 1,
            Some(found) => {
                wrong += 1;
                println!("{sequence}({side}): {found}, but the table has {count}");
            }
            None => {
                println!("{sequence}({side}): planned for {planned:.2} s, but not done in time");
            }
        }
    }
    println!(
        "{reached} of {all} terms within {UNITS_A_TERM} U each on {THREADS} threads, {wrong} different"
    );
    assert_eq!(wrong, 0);
}
