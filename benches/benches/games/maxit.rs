use std::time::Duration;

use menace::games::Maxit;
use menace::prelude::*;
use menace_benches::{measure, wanted};

use crate::{peer, report_nodes};

pub(crate) fn run() {
    solve_small_boards();
    search_large_boards();
    race_the_peer();
    compare_evaluations();
}

fn boards(size: usize, count: u64) -> Vec<Maxit> {
    let board = |seed| Maxit::random(size, seed).expect("the size is allowed");
    (0..count).map(board).collect()
}

/// Searches each board, and checks that playing out the line gives the value.
fn search(boards: &[Maxit], limits: Limits) -> (Vec<i32>, u64) {
    let mut engine = Engine::new();
    let (mut margins, mut nodes) = (Vec::new(), 0);
    for board in boards {
        let analysis = engine.search(board, limits).expect("Maxit is sound");
        let mut end = board.clone();
        analysis.line().iter().for_each(|&cell| end.play(cell));
        assert_eq!(analysis.value(), Value::from_margin(end.evaluate()));
        assert_eq!(analysis.is_exact(), limits == Limits::NONE);
        margins.push(end.evaluate());
        nodes += analysis.nodes();
    }
    (margins, nodes)
}

fn solve_small_boards() {
    let title = "maxit: solve twenty 5x5 boards";
    if wanted(title) {
        let boards = boards(5, 20);
        let ours = measure(|| search(&boards, Limits::NONE));
        ours.report(title);
        report_nodes(ours.result.1, ours.seconds);
    }
}

fn search_large_boards() {
    let title = "maxit: depth 10 on ten 10x10 boards";
    if wanted(title) {
        let boards = boards(10, 10);
        let ours = measure(|| search(&boards, Limits::depth(10)));
        ours.report(title);
        report_nodes(ours.result.1, ours.seconds);
    }
}

fn race_the_peer() {
    const DEPTH: u32 = 10;
    let title = "maxit: against the minimax crate, depth 10, three boards";
    if !wanted(title) {
        return;
    }
    let boards = boards(10, 3);
    let ours = measure(|| search(&boards, Limits::depth(DEPTH)).0);
    ours.report(title);
    // A search of its own for each board, as that crate cannot forget a grid.
    let each = |values: fn(&[Maxit]) -> Vec<i32>| {
        measure(|| boards.chunks(1).flat_map(values).collect::<Vec<_>>())
    };
    let plain = each(|board| peer::values::<_, { peer::BOARD_ORDER }>(board, |_| DEPTH));
    let listed = each(|board| peer::values::<_, { peer::AS_LISTED }>(board, |_| DEPTH));
    for (name, theirs) in [("in board order", plain), ("sorted by value", listed)] {
        assert_eq!(theirs.result, ours.result);
        theirs.report(&format!("    minimax crate, moves {name}"));
        println!("    {:.1} times as long", theirs.seconds / ours.seconds);
    }
}

/// Matches against the plain score, with sides swapped. Both are passed as evaluators, so that
/// neither has the help of the game's bounds, but for the last match.
fn compare_evaluations() {
    let board = |seed| Maxit::random(10, seed).expect("the size is allowed");
    let arena = Arena::new(board).games(600).opening_plies(0);
    let play = |title: &str, limits, one: Contestant<'_, Maxit>| {
        let title = format!("maxit: evaluation, {title}");
        wanted(&title).then(|| {
            let other = Contestant::engine_with(limits, Maxit::score);
            let tally = arena.run(&one, &other).expect("Maxit is sound");
            println!("{title}: {tally}");
            tally.share()
        })
    };
    let unaided = |limits| Contestant::engine_with(limits, Maxit::evaluate);
    for depth in 1..=6 {
        let limits = Limits::depth(depth);
        let share = play(&format!("equal depth {depth}"), limits, unaided(limits));
        assert!(share.is_none_or(|share| share > 0.5));
    }
    let limits = Limits::time(Duration::from_millis(1));
    play("equal time", limits, unaided(limits));
    play(
        "equal time, with its bounds",
        limits,
        Contestant::engine(limits),
    );
}
