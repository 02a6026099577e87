//! Pascal Pons' test sets. A score is 0 for a draw, or else ±(22 − the winner's discs at the end).

use menace::games::ConnectFour;
use menace::prelude::*;
use menace_benches::{measure, measure_once, on_threads, wanted};

use crate::{data, peer, report_nodes};

struct Case {
    game: ConnectFour,
    value: Value,
}

fn load(set: &str, count: usize) -> Option<Vec<Case>> {
    let case = |line: &str| {
        let (moves, score) = line.split_once(' ').expect("a line is moves and a score");
        let score: i32 = score.parse().expect("a score is a number");
        let (discs, played) = (22 - score.unsigned_abs(), moves.len() as u32);
        let value = match score {
            0 => Value::DRAW,
            1.. => Value::win_in(2 * (discs - played / 2) - 1),
            _ => Value::loss_in(2 * (discs - played.div_ceil(2))),
        };
        let game = moves.parse().expect("the moves are legal");
        Case { game, value }
    };
    let text = data(&format!("connect-four/{set}"))?;
    Some(text.lines().take(count).map(case).collect())
}

/// Solves each case from an empty table, and returns the nodes that took.
fn solve(cases: &[Case], parallel: bool) -> u64 {
    let mut engine = Engine::new();
    let nodes = |case: &Case| {
        let search = engine.analyse(&case.game);
        let search = if parallel { search.parallel() } else { search };
        let analysis = search.run().expect("Connect Four is sound");
        assert!(analysis.is_exact());
        assert_eq!(analysis.value(), case.value, "{:?}", case.game);
        analysis.nodes()
    };
    cases.iter().map(nodes).sum()
}

pub(crate) fn run() {
    for (set, count, is_long) in [
        ("Test_L3_R1", 1000, false),
        ("Test_L2_R1", 1000, false),
        ("Test_L2_R2", 1000, false),
        ("Test_L1_R1", 1000, false),
        ("Test_L1_R2", 1000, true),
        ("Test_L1_R3", 10, true),
    ] {
        let title = format!("connect4: solve {count} of {set}");
        if let Some(cases) = wanted(&title).then(|| load(set, count)).flatten() {
            let work = || solve(&cases, false);
            let ours = if is_long {
                measure_once(work)
            } else {
                measure(work)
            };
            ours.report(&title);
            report_nodes(ours.result, ours.seconds);
        }
    }
    race_the_peer();
    compare_threads();
}

fn race_the_peer() {
    let title = "connect4: against the minimax crate, 200 middle games";
    let Some(cases) = wanted(title).then(|| load("Test_L2_R1", 200)).flatten() else {
        return;
    };
    let ours = measure(|| solve(&cases, false));
    ours.report(title);
    let games: Vec<_> = cases.iter().map(|case| case.game).collect();
    let to_the_end = |game: &ConnectFour| game.plies_left().unwrap_or(0);
    let theirs = measure(|| peer::values::<_, { peer::BY_PRIORITY }>(&games, to_the_end));
    for (case, value) in cases.iter().zip(&theirs.result) {
        assert_eq!(Value::from_margin(*value).outcome(), case.value.outcome());
    }
    theirs.report("    minimax crate, moves by our priority");
    println!("    {:.1} times as long", theirs.seconds / ours.seconds);
}

fn compare_threads() {
    let title = "connect4: two threads against one, 100 openings";
    let Some(cases) = wanted(title).then(|| load("Test_L1_R2", 100)).flatten() else {
        return;
    };
    let [one, two] = [1, 2].map(|threads| measure(|| on_threads(threads, || solve(&cases, true))));
    println!("{title}");
    for (name, run) in [("    one thread", &one), ("    two threads", &two)] {
        run.report(name);
        report_nodes(run.result, run.seconds);
    }
    println!("    {:.2} times as fast", one.seconds / two.seconds);
}
