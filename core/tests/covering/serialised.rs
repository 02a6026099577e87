//! The feature `serde`.

use menace::board::{Network, Shape, Wrap};
use menace::games::{ConnectFour, Hex, Othello, Pig, TicTacToe, TwentyFortyEight};
use menace::piece::MoveSet;
use menace::pieces::{Amazon, King, Rook};
use menace::placement::{Count, Family, Method, Placement, Rule};
use menace::prelude::*;
use menace::search::{Analysis, Balance, Tally};
use serde_json::{from_value, json};

/// It is written as that JSON, and reads back as itself.
macro_rules! assert_form {
    ($type:ty, $value:expr, $($json:tt)+) => {
        let (value, form): ($type, _) = ($value, json!($($json)+));
        assert_eq!(json!(value), form);
        assert_eq!(from_value::<$type>(form).unwrap(), value);
    };
}

#[test]
fn boards_moves_and_results_read_back_as_themselves() {
    assert_form!(Square, Square::new(6, 2), "c7");
    assert_form!(Board, Board::new(6, 9).wrapping(Wrap::Rows), { "rows": 6, "columns": 9, "wrap": "rows" });
    assert_form!(Shape, Shape::Box(2, 3, 4), { "box": [2, 3, 4] });
    assert_form!(Network, Network::new(2, [(1, 0)]).unwrap(), { "names": ["0", "1"], "edges": [[0, 1]] });
    assert_form!(MoveSet, Amazon::MOVES, "QN");
    assert_form!(MoveSet, MoveSet::EMPTY, "");
    assert_form!(Level, Level::FULL_STRENGTH, 10);
    assert_form!(Value, Value::loss_in(3), { "loss_in": 3 });
    assert_form!(Rule, Rule::Total, "total");
    assert_form!(Method, Method::Frontier, "frontier");
    assert_form!(Pieces, Pieces::Exactly(3), { "exactly": 3 });
    let rooks = |side| Placements::of(Rook).on(Board::square(side));
    assert_form!(Count, rooks(21).count().unwrap(), "51090942171709440000");
    let first = rooks(1).nth(0).unwrap().unwrap();
    assert_form!(Placement, first, {
        "squares": ["a1"], "kinds": [{ "name": "rook", "moves": "R" }],
        "sides": [], "obstacles": [], "safe": null
    });
    assert_eq!(json!(rooks(3).plan().unwrap())["method"], "formulas");
    let formula = Placements::of(King)
        .pieces(1)
        .formula(Family::SQUARES)
        .unwrap();
    assert_eq!(json!(formula)["closed_form"], "n^2");
}

#[test]
fn what_any_search_finds_reads_back_as_itself() {
    for moves in ["", "5", "52", "1425", "14253", "15963287"] {
        let game: TicTacToe = moves.parse().unwrap();
        let (mut engine, mut mcts) = (Engine::new(), Mcts::new());
        for limits in [Limits::depth(2), Limits::nodes(40), Limits::nodes(3000)] {
            let playouts = limits.and(Limits::nodes(3000));
            for analysis in [
                engine.analyse(&game).limits(limits).all_moves().run(),
                engine.analyse(&game).limits(limits).outcome_only().run(),
                mcts.analyse(&game).limits(playouts).run(),
            ] {
                let analysis = analysis.unwrap();
                assert_eq!(json!(analysis)["outcome"], json!(analysis.outcome()));
                assert_eq!(analysis, from_value(json!(analysis)).unwrap());
            }
        }
    }
}

#[test]
fn the_results_of_any_number_of_seats_read_back_as_themselves() {
    let (pig, solitaire) = (
        Pig::new(6, 3).unwrap(),
        TwentyFortyEight::new(3, 16).unwrap(),
    );
    let of_two = Arena::new(|_| TicTacToe::new()).games(5);
    let of_three = Arena::new(|_| pig).games(7);
    let of_one = Arena::new(|_| solitaire).games(2);
    let rows = (of_two.balance(&[1, 9]))
        .chain(of_three.balance(&[1, 9]))
        .chain(of_one.balance(&[1, 2]));
    for row in rows.map(Result::unwrap) {
        assert_eq!(row, from_value(json!(row)).unwrap());
    }
}

#[test]
fn the_moves_of_the_bundled_games_are_written_as_they_print() {
    macro_rules! assert_line {
        ($($game:expr),*) => {$(
            let analysis = Engine::new().search(&$game, Limits::depth(1)).unwrap();
            assert_eq!(json!(analysis)["line"][0], analysis.line()[0].to_string());
        )*};
    }
    assert_line!(Othello::new(), Hex::new(3).unwrap());
}

/// The error has these words.
macro_rules! assert_refused {
    ($type:ty, $words:literal, $($json:tt)+) => {
        let error = from_value::<$type>(json!($($json)+)).unwrap_err().to_string();
        assert!(error.contains($words), "{error}");
    };
}

#[test]
fn boards_and_placements_are_checked_when_they_are_read() {
    assert!(from_value::<Network>(json!({ "names": ["a"], "edges": [[0, 1]] })).is_err());
    assert_refused!(MoveSet, "Betza", "Q?");
    assert!(from_value::<Count>(json!("-1")).is_err());
    assert_refused!(Board, "to 10000", { "rows": 10_001, "columns": 1, "wrap": "neither" });
    assert_refused!(Shape, "to 10000", { "hexagon": usize::MAX });
    let queen = json!({ "name": "queen", "moves": "Q" });
    assert_refused!(Placement, "`kinds`", { "squares": ["a1", "c2"], "kinds": [queen] });
    assert_refused!(Placement, "`sides`", { "squares": ["a1"], "kinds": [], "sides": [0, 1] });
    assert_refused!(Placement, "on a1", { "squares": ["a1"], "kinds": [], "obstacles": ["a1"] });
    assert_refused!(Placement, "`obstacle`", { "squares": [], "kinds": [], "obstacle": ["a1"] });
    assert_eq!(Board::new(usize::MAX, 2).area(), usize::MAX);
}

#[test]
fn the_results_of_games_are_checked_when_they_are_read() {
    assert_refused!(Value, "margin", { "margin": Value::MAX_MARGIN + 1 });
    assert_refused!(Value, "plies", { "win_in": 1_000_001 });
    assert_refused!(Level, "from 1 to 10", 11);
    assert_refused!(Limits, "`dept`", { "dept": 3 });
    let with = |mut whole: serde_json::Value, field: &str, part| {
        *whole.pointer_mut(field).unwrap() = part;
        whole
    };
    let game: ConnectFour = "4455".parse().unwrap();
    let won = || json!(Engine::new().solve(&game).unwrap());
    assert_refused!(
        Analysis<u8>,
        "contradicts",
        with(won(), "/outcome", json!("loss"))
    );
    assert_refused!(
        Analysis<u8>,
        "from 0 to 1",
        with(won(), "/win_chance", json!(7))
    );
    let arena = Arena::new(|_| TicTacToe::new()).games(4);
    let row = arena.balance(&[1]).next().unwrap().unwrap();
    assert_refused!(
        Balance,
        "each seat",
        with(json!(row), "/tally/by_seat", json!([]))
    );
    for field in ["/wins", "/points", "/pairs/0", "/pairs/1"] {
        assert_refused!(Tally, "add up", with(json!(row.first()), field, json!(50)));
    }
}
