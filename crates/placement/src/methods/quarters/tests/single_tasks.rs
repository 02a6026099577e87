//! Holds single tasks of large boards to a plain count of their minors.

use std::collections::HashMap;

use super::*;
use crate::methods::quarters::lines::{Parity, RankedSet};
use crate::methods::quarters::shape::Role;

/// Leaves a split only some of its column sets, each with its fellow.
fn keep_columns(split: &mut Split, parity: Parity, places: impl Iterator<Item = usize>) {
    let sets = places.map(|place| split.columns[parity][place]);
    let mut sets: Vec<_> = sets
        .flat_map(|set| [set, split.fellow(parity, set)])
        .collect();
    // A lone palindrome would put the pairs after it out of step.
    if split.is_folded() {
        sets.retain(|&set| split.fellow(parity, set) != set);
    }
    sets.sort_unstable();
    sets.dedup();
    split.columns[parity as usize] = sets;
}

/// Each minor of rooks has the product of four factorials, and every lane survives every query. So
/// the bytes of a part fill up, the running sums wrap, and at 24 a minor's 6! × 6! passes 16 bits.
#[test]
fn rooks_fill_every_narrow_counter() {
    let factorial = |n: usize| (1..=n as u128).product::<u128>();
    for vectors in all_vectors() {
        assert_eq!(
            total(&job("R", 13), Budget { vectors, ..ample() }),
            factorial(13)
        );
    }
    let job = job_apart("R", 24);
    let balanced = job
        .splits
        .iter()
        .position(|split| split.weight == 1)
        .unwrap();
    // The second has more bundles in a run than the sums of 32 bits may take.
    let wide = Task {
        odd_rows: 0..1,
        ..first_sets(&job, balanced, 24)
    };
    for task in [first_sets(&job, balanced, 2), wide] {
        let weights = plain_sum(&job, &task, |_, _, _| 1);
        assert!(weights > 0);
        assert_eq!(
            sum(&job, ample(), [task]),
            Ok(weights * factorial(6).pow(4))
        );
    }
}

/// The start of a split's first task, which has few column sets.
fn first_sets(job: &Quarters, split: usize, sets: usize) -> Task {
    let rows = &job.splits[split].rows;
    Task {
        split,
        even_rows: sets - 1..sets,
        odd_rows: 0..job.splits[split].odd_rows_for(rows[0][sets - 1]),
    }
}

/// A task's count by its definition, from one colour's placements on some rows and columns.
fn plain_sum(
    job: &Quarters,
    task: &Task,
    mut placements: impl FnMut(usize, &[usize], &[usize]) -> u128,
) -> u128 {
    let split = &job.splits[task.split];
    let pairs = |evens: &[RankedSet], odds: &[RankedSet]| -> Vec<[RankedSet; 2]> {
        (evens.iter())
            .flat_map(|&even| odds.iter().map(move |&odd| [even, odd]))
            .collect()
    };
    let mut total = 0;
    for rows in task.sheets(split) {
        let weight = |parity, set| split.class_weight(rows[0], parity, set);
        let [evens, odds] = Parity::BOTH.map(|parity| {
            let sets = split.columns[parity].iter().copied();
            sets.filter(|&set| weight(parity, set) > 0)
                .collect::<Vec<_>>()
        });
        for columns in pairs(&evens, &odds) {
            let mut count = u128::from(
                split.row_weight(rows[0], rows[1])
                    * weight(Parity::Even, columns[0]).min(weight(Parity::Odd, columns[1]))
                    * split.mirror_weight(columns[split.lane_parity()]),
            );
            for role in Role::BOTH {
                let [rows, columns] = [rows, columns].map(|sets| {
                    let lines = |parity: Parity| {
                        split
                            .lines(role, parity, sets[parity])
                            .iter()
                            .map(move |at| parity.line(at))
                    };
                    Parity::BOTH.into_iter().flat_map(lines).collect::<Vec<_>>()
                });
                if count > 0 {
                    count *= placements(split.colour(role) as usize, &rows, &columns);
                }
            }
            total += count;
        }
    }
    total * u128::from(split.weight)
}

/// Backtracks over one colour's queens. `used` has the columns and the diagonals of both directions.
fn queens(colour: usize, rows: &[usize], columns: &[usize], used: [u64; 3]) -> u128 {
    let Some((&row, later)) = rows.split_first() else {
        return 1;
    };
    let place = |&column: &usize| {
        let lines = [column, row + column, row + 31 - column].map(|line| 1 << line);
        let is_free = (row + column) % 2 == colour && (0..3).all(|at| used[at] & lines[at] == 0);
        let used = std::array::from_fn(|at| used[at] | lines[at]);
        if is_free {
            queens(colour, later, columns, used)
        } else {
            0
        }
    };
    columns.iter().map(place).sum()
}

fn check_against_backtracking(job: &Quarters, task: &Task) -> u128 {
    let expected = plain_sum(job, task, |colour, rows, columns| {
        queens(colour, rows, columns, [0; 3])
    });
    assert_eq!(sum(job, ample(), [task.clone()]), Ok(expected), "{task:?}");
    expected
}

#[test]
fn tasks_of_large_boards_agree_with_backtracking() {
    for (side, sets) in [(24, 3), (28, 1)] {
        let job = job_apart("Q", side);
        let balanced = job
            .splits
            .iter()
            .position(|split| split.weight == 1)
            .unwrap();
        assert!(check_against_backtracking(&job, &first_sets(&job, balanced, sets)) > 0);
    }
}

/// Rows far from the centre, where the heavy colour has placements, against a few column sets. Where
/// the sheets are chained, two of a chain.
#[test]
fn every_split_of_the_largest_boards_agrees_with_backtracking() {
    for side in [24, 27, 28, 31, 32] {
        let mut job = job("Q", side);
        let mut found = HashMap::new();
        for index in 0..job.splits.len() {
            let split = &mut job.splits[index];
            let pieces = split
                .rows
                .iter()
                .map(|sets| sets[0].lines.len())
                .sum::<usize>();
            if pieces > side / 2 + if side > 28 { 1 } else { 4 } {
                continue;
            }
            for parity in Parity::BOTH {
                let all = split.columns[parity].len();
                let places = (all / 5..all).step_by(if split.is_folded() { all } else { all / 2 });
                keep_columns(split, parity, places);
            }
            split.fold_columns();
            let first = split.steps.iter().rposition(Option::is_some).unwrap();
            let odd = split.odd_rows_for(split.rows[0][first]) / 2;
            let task = Task {
                split: index,
                even_rows: first..first + 2,
                odd_rows: odd..odd + 1,
            };
            found.insert(pieces, check_against_backtracking(&job, &task));
        }
        assert!(found.values().any(|&count| count > 0), "{side}: {found:?}");
    }
}

/// A sheet of 27 has more than a shelf of groups, and weights of two bytes.
#[test]
fn a_wide_sheet_agrees_with_backtracking() {
    let mut job = job("Q", 27);
    let is_level = |split: &Split| split.rows.iter().all(|sets| sets[0].lines.len() == 7);
    let index = job.splits.iter().position(is_level).unwrap();
    let split = &mut job.splits[index];
    keep_columns(split, split.lane_parity(), 0..3);
    split.fold_columns();
    let first = split.steps.iter().rposition(Option::is_some).unwrap();
    let task = Task {
        split: index,
        even_rows: first..first + 2,
        odd_rows: 0..900,
    };
    let (split, cancel) = (&job.splits[index], Cancel::new());
    assert!(split.columns[!split.lane_parity()].len() > queries::SHELF);
    let spots = Spots::new(split, &task).unwrap();
    let expected = spots.count(split, &job.rules, &cancel).unwrap();
    assert!(expected > 0);
    let mut worker = worker::Worker::new((&job.shape, &job.splits), &job.cache, ample(), &cancel);
    worker.only = Some(&spots.columns);
    assert_eq!(worker.count(&spots.sheets), Ok(expected));
}

/// On a board of 25 a band of groups is wider than a vector of weights, and the first of these even
/// row sets ends within a band of the second.
#[test]
fn a_narrower_sheet_sees_no_weights_of_a_wider_one() {
    let mut job = job_apart("Q", 25);
    let is_wanted =
        |split: &Split| split.lane_parity() == Parity::Odd && split.rows[0][0].lines.len() == 7;
    let index = job.splits.iter().position(is_wanted).unwrap();
    let split = &mut job.splits[index];
    keep_columns(split, Parity::Odd, 200..201);
    split.fold_columns();
    let groups = |even: usize| split.columns_for(split.rows[0][even], Parity::Even);
    let straddles = |&even: &usize| groups(even) > queries::SHELF && groups(even) % 64 == 32;
    let even = (0..split.rows[0].len()).find(straddles).unwrap();
    let task = |even_rows| Task {
        split: index,
        even_rows,
        odd_rows: 500..505,
    };
    let apart = sum(
        &job,
        ample(),
        [task(even..even + 1), task(even + 1..even + 2)],
    );
    assert_ne!(apart, Ok(0));
    assert_eq!(sum(&job, ample(), [task(even..even + 2)]), apart);
}
