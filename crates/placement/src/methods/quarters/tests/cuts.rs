//! Holds the cuts into tasks to their weights and their numbers, on boards too large to count.

use super::*;
use crate::methods::quarters::lines::Parity;

/// Each minor must be counted exactly once, also where the whole count is out of reach.
#[test]
fn the_sheets_of_every_chained_split_weigh_as_many_as_there_are() {
    let binomial = |n: usize, k: usize| (0..k).fold(1, |all, at| all * (n - at) / (at + 1));
    for side in [21, 22, 24] {
        let job = job("Q", side);
        let mut weights = vec![0; job.splits.len()];
        for task in (0..job.tasks.len()).map(|number| job.tasks.get(number)) {
            let split = &job.splits[task.split];
            for [even, odd] in task.sheets(split) {
                weights[task.split] += usize::from(split.row_weight(even, odd));
            }
        }
        for (split, weight) in job.splits.iter().zip(weights) {
            let sets = |it: Parity| binomial(it.lines(side), split.rows[it][0].lines.len());
            assert!(split.necklace.is_none() || weight == sets(Parity::Even) * sets(Parity::Odd));
        }
    }
}

/// Checkpoints store these, and no stored file is of so large a board.
#[test]
fn the_cuts_of_large_boards_keep_their_numbers_of_tasks() {
    for (side, apart, chained) in [
        (22, 241, 141),
        (25, 11_330, 2784),
        (26, 82_684, 7321),
        (29, 2_439_086, 394_403),
    ] {
        let lens = [job_apart("Q", side), job("Q", side)].map(|job| job.tasks.len());
        assert_eq!(lens, [apart, chained], "{side}");
    }
}
