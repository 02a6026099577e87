//! What is quickly known of the fewest pieces of a cover.

use super::annealing::independent_cover;
use super::prices::Prices;
use crate::graph::Man;
use crate::graph::cover::{Condition, Cover};
use crate::graph::small_cover::small_cover;
use crate::method::Problem;
use menace_base::sort::sort;

/// No cover has fewer pieces.
pub(crate) fn least_pieces(cover: &Cover, problem: &Problem) -> usize {
    let by_lines = problem
        .symmetry
        .is_identity()
        .then(|| by_lines(cover, problem));
    Prices::of(cover)
        .least_pieces()
        .max(by_lines.flatten().unwrap_or(0))
}

/// The candidates of a small cover, if one is found, and a number of pieces that none is below.
pub(crate) fn bounds(cover: &Cover, problem: &Problem) -> (Option<Vec<usize>>, usize) {
    let least = least_pieces(cover, problem);
    let mut best = small_cover(cover, least);
    let pieces = |members: &Option<Vec<usize>>| {
        members
            .as_ref()
            .map_or(usize::MAX, |members| cover.weight_of(members))
    };
    if cover.condition == Condition::Independent && pieces(&best) > least {
        best = std::cmp::min_by_key(best, independent_cover(cover, least), pieces);
    }
    (best, least)
}

/// The pieces that some candidates add to the given ones.
pub(crate) fn men(cover: &Cover, members: &[usize]) -> Vec<Man> {
    let added = members
        .iter()
        .map(|&member| &cover.candidates[member])
        .filter(|own| own.weight > 0);
    added
        .map(|own| Man {
            cell: own.cell,
            kind: 0,
        })
        .collect()
}

/// The rook's bound, of which prices find only half. Suppose that each need is covered only from
/// one row and one column, and that every row of these is paired with every column. Fewer pieces
/// than rows and than columns would leave a pair empty.
fn by_lines(cover: &Cover, problem: &Problem) -> Option<usize> {
    let place = |&guard: &u32| {
        let square = problem.cells.square(cover.candidates[guard as usize].cell);
        (square.row(), square.column())
    };
    // A given piece would fill its lines at no cost.
    if cover.candidates.iter().any(|own| own.weight == 0) {
        return None;
    }
    let mut crossings = Vec::new();
    for guards in &cover.guards {
        let places = || guards.iter().map(place);
        let first = places().next()?;
        let off_its_row = places().find(|place| place.0 != first.0).unwrap_or(first);
        let off_its_column = places().find(|place| place.1 != first.1).unwrap_or(first);
        let holds_all = |&(row, column): &(usize, usize)| {
            places().all(|place| place.0 == row || place.1 == column)
        };
        crossings.push(
            [(first.0, off_its_row.1), (off_its_column.0, first.1)]
                .into_iter()
                .find(holds_all)?,
        );
    }
    sort(&mut crossings);
    crossings.dedup();
    let rows = crossings.chunk_by(|a, b| a.0 == b.0).count();
    let mut columns: Vec<_> = crossings.iter().map(|crossing| crossing.1).collect();
    columns.sort_unstable();
    columns.dedup();
    (crossings.len() == rows * columns.len()).then_some(rows.min(columns.len()))
}
