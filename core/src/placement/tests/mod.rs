//! Seeded property tests. They live in the crate, where small boards can reach every code path.

mod chancellors;
mod oracle;

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use self::oracle::Case;
use super::{CountError, InstructionSet, Method, Pieces, Placements};
use crate::board::{Board, Square, Wrap};
use crate::pieces::RuntimePiece;

const INSTRUCTION_SETS: [InstructionSet; 3] = [
    InstructionSet::Scalar,
    InstructionSet::Avx2,
    InstructionSet::Avx512,
];

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Leapers and riders, symmetric or not, added to one of `bases`.
fn piece(bases: &'static [&'static str]) -> impl Strategy<Value = RuntimePiece> {
    let term = "(|||f|b|l|v|s|fr|bl|fh)(|||m|c)(W|F|D|N|A|H|C|Z|\\(1,4\\))(|||2|0)";
    (
        prop::sample::select(bases),
        prop::collection::vec(term, 0..3),
    )
        .prop_map(|(base, terms)| {
            let parts: Vec<_> = std::iter::once(base)
                .chain(terms.iter().map(String::as_str))
                .collect();
            parts.join("+").parse().unwrap()
        })
}

fn any_piece() -> impl Strategy<Value = RuntimePiece> {
    piece(&["mW", "mW", "mW", "R", "B", "Q", "N", "BN"])
}

fn board(sides: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Board> {
    let wrap = prop_oneof![3 => Just(Wrap::Neither), 1 => Just(Wrap::Rows), 1 => Just(Wrap::Columns), 2 => Just(Wrap::Both)];
    (sides.clone(), prop::option::weighted(0.4, sides), wrap)
        .prop_map(|(rows, columns, wrap)| Board::new(rows, columns.unwrap_or(rows)).wrapping(wrap))
}

/// Up to one given square, and up to two forbidden ones; often none.
fn marks(board: Board) -> impl Strategy<Value = (Vec<Square>, Vec<Square>)> {
    let squares = Just(board.squares().collect::<Vec<_>>()).prop_shuffle();
    (
        squares,
        prop::sample::select(&[(0, 0), (0, 0), (0, 0), (1, 0), (2, 0), (0, 1), (1, 2)][..]),
    )
        .prop_map(|(squares, (given, without))| {
            let mut squares = squares.into_iter();
            (
                squares.by_ref().take(given).collect(),
                squares.take(without).collect(),
            )
        })
}

fn case(most_kinds: usize) -> impl Strategy<Value = Case> {
    let marked = board(0..=4).prop_flat_map(|board| (Just(board), marks(board)));
    (
        prop::collection::vec(any_piece(), 1..=most_kinds),
        marked,
        any::<bool>(),
    )
        .prop_map(|(kinds, (board, (given, without)), distinct)| {
            let numbered = kinds.iter().enumerate();
            let kinds = numbered
                .map(|(number, kind)| oracle::renamed(kind, number))
                .collect();
            Case {
                kinds,
                board,
                given,
                without,
                distinct,
            }
        })
}

/// The answer of the planner, and of each method that fits under each instruction set.
fn answers<T>(
    question: &Placements,
    ask: impl Fn(&Placements) -> Result<T, CountError>,
) -> Vec<(String, T)> {
    let mut answers = vec![("the planner".to_owned(), ask(question).unwrap())];
    for &method in Method::ALL {
        let vectorised = !matches!(
            method,
            Method::Plain | Method::Frontier | Method::Snake | Method::Formulas
        );
        for &set in &INSTRUCTION_SETS[..if vectorised { 3 } else { 1 }] {
            match ask(&question.clone().method(method).instruction_set(set)) {
                Err(CountError::Unfit(..)) => {}
                answer => answers.push((format!("{method} with {set}"), answer.unwrap())),
            }
        }
    }
    answers
}

fn assert_all<T: PartialEq<E> + std::fmt::Debug, E: std::fmt::Debug>(
    answers: Vec<(String, T)>,
    expected: &E,
) {
    for (route, answer) in answers {
        assert_eq!(&answer, expected, "by {route}");
    }
}

fn assert_lists(question: &Placements, expected: u64) {
    let listed: Vec<_> = question.list().unwrap().map(Result::unwrap).collect();
    let different: BTreeSet<_> = listed
        .iter()
        .map(|placement| format!("{placement:?}"))
        .collect();
    assert_eq!(
        (listed.len() as u64, different.len() as u64),
        (expected, expected)
    );
}

fn assert_agree(question: &Placements, reference: Method) {
    let expected = question.clone().method(reference).count().unwrap();
    assert_all(answers(question, Placements::count), &expected);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_question_and_method_agrees_with_brute_force(case in case(1), more in 0..5usize) {
        let question = case.ask(Placements::of(&case.kinds[0]));
        let each = case.count_each();
        let (most, pieces) = (each.len() - 1, case.given.len() + more);
        let with = |pieces: Pieces| question.clone().pieces(pieces);
        let exactly = each.get(pieces).copied().unwrap_or(0);
        assert_all(answers(&question, Placements::count_each), &each);
        assert_all(answers(&question, Placements::most), &most);
        assert_all(answers(&with(Pieces::Max), Placements::count), &each[most]);
        assert_all(answers(&with(Pieces::Any), Placements::count), &each.iter().sum::<u64>());
        assert_all(answers(&with(pieces.into()), Placements::count), &exactly);
        assert_lists(&with(pieces.into()), exactly);
        assert_lists(&with(Pieces::Max), each[most]);
    }

    #[test]
    fn armies_agree_with_brute_force(case in case(3), more in prop::collection::vec(0..3usize, 3)) {
        let mut totals = more[..case.kinds.len()].to_vec();
        totals[0] = totals[0].max(case.given.len());
        let question = case.ask(Placements::of_army(case.kinds.iter().zip(totals.iter().copied())));
        let expected = case.count_army(&totals);
        assert_all(answers(&question, Placements::count), &expected);
        assert_lists(&question, expected);
    }

    #[test]
    fn a_rule_counts_like_the_piece_that_it_describes(case in case(1)) {
        let moves = case.clone();
        let rule = Placements::by_rule(move |a, b| moves.attacks((a, 0), (b, 0)));
        let rule = rule.on(case.board).given(case.given.clone()).without(case.without.clone());
        let rule = if case.distinct { rule.distinct() } else { rule };
        assert_all(answers(&rule, Placements::count_each), &case.count_each());
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn one_piece_a_row_agrees_with_plain(
        kind in piece(&["R", "Q", "Q"]),
        (board, (given, without)) in board(5..=7).prop_flat_map(|board| (Just(board), marks(board))),
    ) {
        assert_agree(&Placements::of(kind).on(board).given(given).without(without), Method::Plain);
    }

    #[test]
    fn colours_agrees_with_bitsets(
        kind in prop::sample::select(&["W", "N", "Z", "C", "fN", "WlhZ", "BN", "BW", "BfrN", "B"][..]),
        (board, (given, without)) in board(4..=7).prop_flat_map(|board| (Just(board), marks(board))),
        pieces in 2..8usize,
    ) {
        let question = Placements::of(kind.parse::<RuntimePiece>().unwrap()).pieces(pieces);
        let question = question.on(board).given(given).without(without);
        let expected = question.clone().method(Method::Bitsets).count().unwrap();
        match question.method(Method::Colours).count() {
            Err(CountError::Unfit(..)) => assert_ne!(board.wrap(), Wrap::Neither),
            count => assert_eq!(count.unwrap(), expected),
        }
    }

    #[test]
    fn a_few_pieces_on_a_wider_board_agree_with_plain(kind in any_piece(), board in board(5..=6), pieces in 2..5usize) {
        assert_agree(&Placements::of(kind).on(board).pieces(pieces).distinct(), Method::Plain);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    /// Large enough to fill the batches, which the boards that plain can count are not.
    #[test]
    fn full_batches_agree_with_bitsets(kind in piece(&["Q"]), side in 11..=12usize) {
        let question = Placements::of(kind).on(Board::square(side));
        let expected = question.clone().method(Method::Bitsets).count().unwrap();
        for set in INSTRUCTION_SETS {
            assert_eq!(question.clone().method(Method::Rows).instruction_set(set).count().unwrap(), expected);
        }
    }
}
