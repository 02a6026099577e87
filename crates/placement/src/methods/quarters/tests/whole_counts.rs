//! Holds whole counts to other methods, to each other and to the published ones.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::*;
use crate::methods::quarters::counts::MOST_DIGIT_BITS;
use crate::methods::quarters::shape::Role;
use crate::{Method, Placements};
use menace_piece::board::Symmetry;
use menace_piece::pieces::RuntimePiece;

fn by_rows(piece: &str, side: usize) -> Placements {
    Placements::of(piece.parse::<RuntimePiece>().unwrap())
        .on(Board::square(side))
        .method(Method::Rows)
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
