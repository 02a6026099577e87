//! Fairy chess and the placement game.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use menace::game::{Outcome, perft};
use menace::games::chess::Variant;
use menace::games::{Chess, Notation, PlacementGame};
use menace::pieces::Queen;
use menace::prelude::*;
use menace_benches::{measure, measure_once, wanted};

use crate::{data, report_nodes};

const PERFT_6: u64 = 119_060_324;

pub(crate) fn run() {
    race_fairy_stockfish();
    match_known_counts();
    search_a_queens_gambit();
    beat_a_shallow_search();
    place_queens();
}

/// What the `fairy-stockfish` on the path prints for perft 6, if there is one.
fn their_perft() -> Option<String> {
    let mut command = Command::new("fairy-stockfish");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .ok()?;
    child
        .stdin
        .take()?
        .write_all(b"position startpos\ngo perft 6\nquit\n")
        .ok()?;
    String::from_utf8(child.wait_with_output().ok()?.stdout).ok()
}

fn race_fairy_stockfish() {
    let title = "chess: perft 6";
    if !wanted(title) {
        return;
    }
    let ours = measure(|| perft(&Chess::new(), 6));
    assert_eq!(ours.result, Ok(PERFT_6));
    ours.report(title);
    let theirs = measure(their_perft);
    let Some(output) = &theirs.result else {
        return println!("skipped: no fairy-stockfish on the path to compare with");
    };
    assert!(output.contains(&format!("Nodes searched: {PERFT_6}")));
    theirs.report("    fairy-stockfish");
    println!("    {:.1} times as long", theirs.seconds / ours.seconds);
}

fn match_known_counts() {
    let title = "chess: every known count";
    let Some(table) = wanted(title).then(|| data("chess-perft.tsv")).flatten() else {
        return;
    };
    let check = |row: &str| {
        let [name, fen, depth, count] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not a variant, a position, a depth and a count: {row}");
        };
        let game = name
            .parse::<Variant>()
            .and_then(|variant| variant.position(fen));
        let depth = depth.parse().expect("a depth is a number");
        let counted = perft(&game.expect("the position is well formed"), depth);
        assert_eq!(counted.ok(), count.parse().ok(), "{row}");
    };
    let ours = measure_once(|| table.lines().skip(1).map(check).count());
    ours.report(&format!("{title}, {} rows", ours.result));
}

fn search_a_queens_gambit() {
    const LINE: &str = "d2d4 d7d5 c2c4 e7e6 b1c3 g8f6 c1g5 f8e7 e2e3 e8g8 \
                        g1f3 b8d7 a1c1 c7c6 f1d3 d5c4 d3c4 f6d5 g5e7 d8e7";
    let title = "chess: 100,000 nodes in each of 20 positions";
    if !wanted(title) {
        return;
    }
    let ours = measure(|| {
        let mut game = Chess::new();
        let search = |text| {
            game.play(game.parse_move(text).expect("the move is legal"));
            let mut engine = Engine::new();
            let search = engine.analyse(&game).limits(Limits::nodes(100_000));
            search.selective().run().expect("chess is sound").nodes()
        };
        LINE.split(' ').map(search).sum()
    });
    ours.report(title);
    report_nodes(ours.result, ours.seconds);
}

fn beat_a_shallow_search() {
    let title = "chess: 0.1 s a move against depth 2";
    if wanted(title) {
        let timed = Contestant::engine(Limits::time(Duration::from_millis(100)));
        let tally = Arena::new(|_| Chess::new())
            .games(40)
            .run(&timed, &Contestant::engine(Limits::depth(2)));
        println!("{title}: {}", tally.expect("chess is sound"));
    }
}

/// The outcomes are those of OEIS A344227.
fn place_queens() {
    for (side, outcome) in [(10, Outcome::Loss), (11, Outcome::Win)] {
        let title = format!("placement: solve queens on {side}x{side}");
        if wanted(&title) {
            let game = PlacementGame::new(Queen, Board::square(side)).expect("the board fits");
            let solve = || Engine::new().solve(&game).expect("the game is sound");
            let ours = if side == 10 {
                measure(solve)
            } else {
                measure_once(solve)
            };
            assert!(ours.result.is_exact() && ours.result.outcome() == Some(outcome));
            ours.report(&title);
            report_nodes(ours.result.nodes(), ours.seconds);
        }
    }
}
