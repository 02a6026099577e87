//! Holds tasks to a plain count of their minors, and whole counts to *rows*, with everything forced
//! on small boards that only large ones need.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::counts::MOST_DIGIT_BITS;
use super::lines::{Parity, RankedSet};
use super::shape::Role;
use super::tasks::Task;
use super::*;
use crate::question::{Question, Subject};
use crate::{InstructionSet, Method, Placements};
use menace_base::Cancel;
use menace_piece::board::Symmetry;
use menace_piece::pieces::RuntimePiece;

const SEMI_QUEEN: &str = "RfrBblB";

/// With all eight symmetries, with the diagonal ones, with the rotations, and with a mirror.
const PIECES: [&str; 11] = [
    "Q", "QC", "QCC", "RC", "RA", "RG", "RF", "R", SEMI_QUEEN, "QhrC", "QvC",
];

fn setup(piece: &str, side: usize, given: &[Square], without: &[Square]) -> Setup {
    let question = Question {
        shape: Board::square(side).into(),
        given: given.iter().map(|&square| (square, None)).collect(),
        without: without.to_vec(),
        ..Question::new(Subject::Kind(piece.parse().unwrap()))
    };
    Setup::new(&question).unwrap()
}

fn job(piece: &str, side: usize) -> Quarters {
    Quarters::new(&setup(piece, side, &[], &[]), Sheets::Chained).unwrap()
}

fn job_apart(piece: &str, side: usize) -> Quarters {
    Quarters::new(&setup(piece, side, &[], &[]), Sheets::Apart).unwrap()
}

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

fn by_rows(piece: &str, side: usize) -> Placements {
    Placements::of(piece.parse::<RuntimePiece>().unwrap())
        .on(Board::square(side))
        .method(Method::Rows)
}

fn ample() -> Budget {
    Budget::new(Vectors::best(InstructionSet::detect()), 1 << 30, 1 << 26)
}

fn all_vectors() -> Vec<Vectors> {
    let sets = [
        InstructionSet::Scalar,
        InstructionSet::Avx2,
        InstructionSet::Avx512,
    ];
    sets.map(Vectors::best).into()
}

fn sum(
    job: &Quarters,
    budget: Budget,
    tasks: impl IntoIterator<Item = Task>,
) -> Result<u128, Halt> {
    let cancel = Cancel::new();
    let mut worker = worker::Worker::new((&job.shape, &job.splits), &job.cache, budget, &cancel);
    tasks.into_iter().map(|task| worker.count(&task)).sum()
}

fn try_total(job: &Quarters, budget: Budget) -> Result<u128, Halt> {
    sum(
        job,
        budget,
        (0..job.tasks.len()).map(|task| job.tasks.get(task)),
    )
}

fn total(job: &Quarters, budget: Budget) -> u128 {
    try_total(job, budget).unwrap()
}

#[test]
fn any_piece_and_marks_with_any_symmetry_agree_with_rows() {
    let square = || (0..11usize, 0..11usize);
    let cases = (
        prop::sample::select(&PIECES[..]),
        4..=11usize,
        (
            prop::option::weighted(0.3, square()),
            prop::collection::vec(square(), 0..3),
        ),
        prop::collection::vec(0..8usize, 0..3),
        (prop::sample::select(all_vectors()), 1..=MOST_DIGIT_BITS),
    );
    let config = Config {
        cases: 400,
        rng_seed: RngSeed::Fixed(16),
        failure_persistence: None,
        ..Config::default()
    };
    let groups_seen = std::cell::RefCell::new(std::collections::HashSet::new());
    let outcome =
        TestRunner::new(config).run(&cases, |(piece, side, (given, without), turns, budget)| {
            let board = Board::square(side);
            let on_board = |&(row, column): &(usize, usize)| Square::new(row % side, column % side);
            let given: Vec<_> = given.iter().map(on_board).collect();
            // The forbidden squares get the symmetries that these turns generate.
            let mut without: Vec<_> = without.iter().map(on_board).collect();
            for &turn in turns.iter().cycle().take(4 * turns.len()) {
                let turn = Symmetry::turns(board).nth(turn).unwrap();
                without.extend(
                    without
                        .clone()
                        .into_iter()
                        .map(|square| turn.apply(board, square)),
                );
                without.sort_unstable();
                without.dedup();
            }
            without.retain(|square| !given.contains(square));
            let setup = setup(piece, side, &given, &without);
            groups_seen.borrow_mut().insert((side % 2, setup.turns()));
            let budget = Budget {
                vectors: budget.0,
                most_digit_bits: budget.1,
                ..ample()
            };
            // Rooks with leaps have too many placements to list, but few states.
            let method = if piece.contains('Q') {
                Method::Rows
            } else {
                Method::Frontier
            };
            let question = by_rows(piece, side).given(given).without(without);
            let expected = question.method(method).count().unwrap();
            prop_assert_eq!(
                Some(total(
                    &Quarters::new(&setup, Sheets::Chained).unwrap(),
                    budget
                )),
                expected.to_u128()
            );
            Ok(())
        });
    outcome.unwrap();
    // The square's symmetries have ten subgroups, which act differently on even and on odd boards.
    assert_eq!(groups_seen.borrow().len(), 20);
}

/// With digits so small that saved counts carry too.
#[test]
fn chains_and_folds_agree_with_sheets_counted_apart() {
    for (index, piece) in ["Q", "QC", "QCC", "RC", "RF", "R"].into_iter().enumerate() {
        for side in 4..=if piece.contains('Q') { 16 } else { 12 } {
            let (chained, apart) = (job(piece, side), job_apart(piece, side));
            let budget = Budget {
                vectors: all_vectors()[(index + side) % 3],
                most_digit_bits: if side < 15 { 2 } else { MOST_DIGIT_BITS },
                ..ample()
            };
            assert_eq!(
                total(&chained, budget),
                total(&apart, ample()),
                "{piece} {side}"
            );
            let shares = |split: &Split| split.steps.iter().any(Option::is_some);
            assert!(side < 8 || chained.splits.iter().any(shares));
            assert!(!apart.splits.iter().any(shares));
        }
    }
}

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

#[test]
fn sieved_boards_agree_with_rows_under_every_instruction_set() {
    for (piece, side) in [("Q", 14), ("QC", 15), (SEMI_QUEEN, 12)] {
        let expected = by_rows(piece, side).count().unwrap().to_u128().unwrap();
        for vectors in all_vectors() {
            assert_eq!(
                total(&job(piece, side), Budget { vectors, ..ample() }),
                expected,
                "{piece} {vectors:?}"
            );
        }
    }
}

/// OEIS A000170.
#[test]
fn seventeen_queens_use_patterns_and_agree_with_the_published_count() {
    let job = job("Q", 17);
    assert_eq!(total(&job, ample()), 95_815_104);
    let patterns = |split| {
        job.cache
            .tuning(&job.shape, split, Role::Heavy)
            .sieve
            .patterns()
    };
    assert!(job.splits.iter().enumerate().map(patterns).max() > Some(4));
}

#[test]
fn little_memory_cuts_a_task_into_portions_with_the_same_sum() {
    for (piece, side) in [("Q", 14), ("QC", 13)] {
        let expected = total(&job(piece, side), ample());
        let with = |own_bytes, shared_bytes| Budget {
            own_bytes,
            shared_bytes,
            ..ample()
        };
        let attempt = |budget| try_total(&job(piece, side), budget);
        assert_eq!(attempt(with(1 << 10, 0)), Err(Halt::OutOfRoom));
        // The least power of two that will do leaves the portions about as small as they can be.
        for shared_bytes in [0, 1 << 20] {
            let tries = (10..30).map(|power| attempt(with(1 << power, shared_bytes)));
            let counts: Vec<_> = tries.flatten().take(3).collect();
            assert_eq!(counts, [expected; 3], "{piece}");
        }
    }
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

fn recounts(job: &Quarters, memory_limit: usize) -> Vec<Recount> {
    let cancel = Cancel::new();
    let context = Context {
        instructions: InstructionSet::detect(),
        ..Context::alone(memory_limit, &cancel)
    };
    let recount = |task| job.recount(task, &context).unwrap();
    (0..job.tasks()).map(recount).collect()
}

#[test]
fn spot_checks_agree_for_any_piece_and_marks() {
    let marks = ([Square::new(2, 3)], [Square::new(0, 1), Square::new(5, 5)]);
    for (index, piece) in PIECES.into_iter().enumerate() {
        let side = 11 + index % 2;
        for setup in [
            setup(piece, side, &[], &[]),
            setup(piece, side, &marks.0, &marks.1),
        ] {
            let recounts = recounts(&Quarters::new(&setup, Sheets::Chained).unwrap(), 1 << 30);
            let agrees = |it: &Recount| it.by_method == it.by_backtracking;
            assert!(recounts.iter().all(agrees), "{piece}: {recounts:?}");
            assert!(piece.contains('Q') || recounts.iter().any(|it| it.by_method > 0));
        }
    }
}

#[test]
fn a_spot_check_finds_a_method_that_counts_by_other_rules() {
    let mut queens = job("Q", 15);
    let agrees = |it: &Recount| it.by_method == it.by_backtracking;
    assert!(recounts(&queens, 1 << 30).iter().all(agrees));
    queens.rules = Quarters::new(&setup("Q", 15, &[], &[Square::new(7, 7)]), Sheets::Chained)
        .unwrap()
        .rules;
    assert!(!recounts(&queens, 1 << 30).iter().all(agrees));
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
