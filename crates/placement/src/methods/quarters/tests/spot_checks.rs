//! Spot checks pass a sound count, and catch an unsound one.

use super::*;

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
