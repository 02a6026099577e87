//! Problems: known answers, the text of a solution, and a plain solver as the twin.

use menace::Cancel;
use menace::games::Chess;
use menace::games::chess::Variant;
use menace::games::chess::problem::{ProblemError, Solution, Stipulation};
use menace::pieces::{Amazon, Grasshopper, Nightrider, RuntimePiece};
use menace::prelude::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7";

fn solve(stipulation: &str, fen: &str) -> Solution {
    let variant = Variant::chess()
        .piece('g', Grasshopper)
        .piece('x', Nightrider);
    variant.problem(stipulation, fen).unwrap().solve().unwrap()
}

fn keys(solution: &Solution) -> String {
    let keys: Vec<_> = solution.keys().iter().map(ToString::to_string).collect();
    keys.join(" ")
}

/// The answers are those of Popeye 4.104, and the last five diagrams are among its examples.
#[test]
fn the_keys_and_the_counts_are_popeyes() {
    for (stipulation, fen, count, expected) in [
        ("#2", "4x3/N7/8/8/2B2K1G/1x6/2Q5/7k", 1, "c4d5"),
        ("#3", "8/8/2Q2R2/4k3/8/7K/8/8", 4, "c6d6 h3g2 h3g3 h3g4"),
        ("s#2", "8/3x4/6Q1/8/3N2bk/4N3/6GK/7N", 1, "e3f5"),
        ("h#2", "8/8/1g6/8/3K3R/8/8/2k5", 5, "b6e3 c1b1 c1d1"),
        ("h#3", "4X3/2R5/8/8/3k4/5K2/8/8", 20, "d4d3"),
        ("#3", "5Q2/8/2P1pP2/4k3/4P3/8/4N3/R3K2R", 1, "f8e7"),
        ("=2", "4k1N1/2Pp4/2P1N1P1/4P3/B7/3p4/3P4/R3K3", 1, "e1c1"),
        (
            "h#3",
            "1b6/nrp5/N1p5/1pp5/kPp5/p1p5/K1P5/RB6 b - b3",
            2,
            "a7c8 c4b3",
        ),
        ("h=3", "4rnn1/3PP2P/6k1/6N1/8/8/p3K3/8", 1, "a2a1b"),
        (
            "s#6",
            "KR2N3/4P1P1/6QB/3N1pPB/n6P/rP6/ppkPP2P/3R4 w - f6",
            1,
            "g5f6",
        ),
    ] {
        let solution = solve(stipulation, fen);
        assert_eq!(
            (solution.count(), &*keys(&solution)),
            (count, expected),
            "{fen}"
        );
    }
}

#[test]
fn a_solution_reads_as_composers_write_it() {
    let problem = Variant::chess().problem("#2", MORPHY).unwrap();
    let solution = problem.set_play(true).solve().unwrap();
    assert!(solution.is_sound() && solution.play()[0].is_zugzwang());
    let text = solution.to_string();
    assert!(text.starts_with("Set play:\n"), "{text}");
    assert!(
        text.contains("1.Ra6! zugzwang\n  1...bxa6 2.b7#\n"),
        "{text}"
    );
    assert!(text.ends_with("2.Rxa7#\n\nSound: 1 solution."), "{text}");

    let fen = "B2k4/5K2/3N4/4RB2/1P6/2b5/8/R7";
    let cooked = Variant::chess()
        .problem("#2", fen)
        .unwrap()
        .tries(true)
        .solve()
        .unwrap();
    let text = cooked.to_string();
    for part in [
        "1.Nb5? threat: 2.Rd5#, Re8#\n  but 1...Bxe5!\n",
        "  1...Bxe5 2.Rc8#, Nb7#  [dual]\n",
        "1.Ra7! threat: 2.Re8#, Rd7#  [cook]\n",
        "Cooked: 3 solutions, for 1 intended",
    ] {
        assert!(text.contains(part), "{text}");
    }
    let help = Variant::chess()
        .problem("h#2", "r3k3/3np3/8/3K4/6B1/6B1/8/8")
        .unwrap();
    assert_eq!(
        help.set_play(true).solve().unwrap().to_string(),
        "Set play:\n  1...Be2 2.O-O-O Ba6#\n\n1.Rd8 Bd6 2.e5 Bh5#\n\nSound: 1 solution."
    );
}

#[test]
fn short_solutions_are_marked_and_long_play_is_abridged() {
    let problem = Variant::chess().problem("#3", MORPHY).unwrap();
    let solution = problem.clone().solve().unwrap();
    assert!(solution.short() == 1 && solution.is_cooked() && !solution.is_abridged());
    assert!(
        solution
            .to_string()
            .starts_with("1.Ra6! zugzwang  [short solution]")
    );
    let brief = problem.max_lines(0).solve().unwrap();
    assert!(brief.is_abridged() && brief.keys() == solution.keys());

    let many = Variant::chess().problem("h#3", "8/8/1N6/5K2/8/8/R7/6k1");
    let many = many.unwrap().max_lines(3).solve().unwrap();
    assert!(many.count() > 3 && many.play().len() == 3 && many.is_abridged());
}

#[test]
fn restrictions_find_a_long_mate_and_do_not_call_it_sound() {
    let fen = "rb6/4Q3/p1Pp4/3k1p2/K1R1pppp/1P6/3PPPPP/4nn1q";
    let problem = Variant::chess().problem("#10", fen).unwrap();
    let solution = problem
        .longest_threat(1)
        .most_flights(1)
        .max_lines(1)
        .solve()
        .unwrap();
    assert_eq!(keys(&solution), "e7f7");
    assert!(!solution.is_sound() && solution.to_string().contains("passed over"));
}

/// With defences to spare nothing is passed over, and with none only what works is found.
#[test]
fn a_limit_on_nontrivial_defences_only_ever_loses_keys() {
    let (rng, mut lost, mut kept) = (&mut ChaCha8Rng::seed_from_u64(2), 0, 0);
    while lost < 3 || kept < 3 {
        let (variant, fen) = random_diagram(rng);
        let stipulation = ["#3", "s#3", "=3"].choose(rng).unwrap();
        let Ok(problem) = variant.problem(stipulation, &fen) else {
            continue;
        };
        let all = problem.clone().solve().unwrap();
        let [none, one, many] = [0, 1, 1000].map(|spare| {
            let limited = problem.clone().nontrivial_defences(spare, spare % 2);
            limited.solve().unwrap()
        });
        assert_eq!(many.play(), all.play(), "{stipulation} {fen}");
        for fewer in [&none, &one] {
            assert!(fewer.keys().iter().all(|key| all.keys().contains(key)));
            assert!(!fewer.is_sound());
        }
        lost += u32::from(none.count() < all.count());
        kept += u32::from(none.count() > none.short());
    }
}

#[test]
fn a_pawn_becomes_only_an_orthodox_piece_or_one_of_the_diagram() {
    let promotions = |variant: Variant, fen| {
        let mut moves = Vec::new();
        variant
            .problem("#1", fen)
            .unwrap()
            .position()
            .moves(&mut moves);
        let mut letters: Vec<_> = moves.iter().filter_map(|it| it.promotion()).collect();
        letters.sort_unstable();
        String::from_iter(letters)
    };
    let variant = Variant::chess().piece('a', Amazon);
    assert_eq!(promotions(variant.clone(), "8/P7/8/8/8/8/8/K6k"), "bnqr");
    assert_eq!(promotions(variant.clone(), "8/P7/7a/8/8/8/8/K6k"), "abnqr");
    assert_eq!(
        promotions(variant.promotions("aq"), "8/P7/8/8/8/8/8/K6k"),
        "aq"
    );
}

#[test]
fn mistakes_are_refused_and_a_search_can_be_cancelled() {
    for text in [
        "", "#", "#0", "2", "s#1.5", "h#2.4", "h#0", "r#2", "#101", "#-1", "##2",
    ] {
        assert_eq!(
            text.parse::<Stipulation>(),
            Err(ProblemError::Stipulation(text.to_owned()))
        );
    }
    for text in ["#2", "s=3", "h#0.5", "h=2.5", "h#100"] {
        assert_eq!(text.parse::<Stipulation>().unwrap().to_string(), text);
    }
    let chess = Variant::chess();
    let no_king = chess.problem("s#2", "k7/8/8/Q7").unwrap_err();
    assert!(matches!(no_king, ProblemError::Position(_)), "{no_king}");
    assert_eq!(
        chess.problem("s#2", "k7/8/8/1Q6").unwrap_err(),
        ProblemError::NoKing(Player::First)
    );
    for stipulation in ["#40", "s#40", "h#40", "h=40"] {
        let (cancel, start) = (Cancel::new(), Chess::new().to_string());
        cancel.cancel();
        let problem = chess
            .problem(stipulation, &start)
            .unwrap()
            .cancel_with(&cancel);
        assert_eq!(problem.solve(), Err(ProblemError::Cancelled));
    }
}

/// Each move, with the position that it leads to.
fn children(game: &Chess) -> Vec<(String, Chess)> {
    let mut moves = Vec::new();
    game.moves(&mut moves);
    let child = |chosen| {
        let mut next = game.clone();
        next.play(chosen);
        (chosen.to_string(), next)
    };
    moves.into_iter().map(child).collect()
}

/// The plain twin: every line, with no memory. It counts help play, and gives 1 for a forced goal.
/// The goal must befall the side that moves when an even number of plies is left.
fn ways(game: &Chess, plies: u32, (genre, is_mate): (&str, bool), attacks: bool) -> u64 {
    if plies == 0 && game.is_check() != is_mate {
        return 0;
    }
    let children = children(game);
    if children.is_empty() || plies == 0 {
        return (children.is_empty() && plies.is_multiple_of(2) && game.is_check() == is_mate)
            .into();
    }
    let mut below = children
        .iter()
        .map(|it| ways(&it.1, plies - 1, (genre, is_mate), !attacks));
    match (genre, attacks) {
        ("h", _) => below.sum(),
        (_, true) => below.any(|it| it > 0).into(),
        _ => below.all(|it| it > 0).into(),
    }
}

/// A few men on a small board, where the goal is never far.
fn random_diagram(rng: &mut ChaCha8Rng) -> (Variant, String) {
    let kinds = [
        "gQ", "NN", "mRcpR", "nN", "WD", "mNcB", "fRbB", "mWcF", "DD",
    ];
    let piece: RuntimePiece = kinds.choose(rng).unwrap().parse().unwrap();
    let mut variant = Variant::chess().piece('x', piece).move_limit(None);
    if rng.random_bool(0.15) {
        variant = variant.piece(
            'k',
            ["N", "WD", "R2", "FgQ"]
                .choose(rng)
                .unwrap()
                .parse::<RuntimePiece>()
                .unwrap(),
        );
    }
    let (ranks, files) = *[(4, 4), (5, 3), (3, 5), (9, 2)].choose(rng).unwrap();
    let mut squares = vec!['1'; ranks * files];
    let others: Vec<_> = (0..rng.random_range(2..5))
        .map(|_| *b"PPPpppXXxxRrNnBbQ".choose(rng).unwrap() as char)
        .collect();
    for letter in others.into_iter().chain(['K', 'k']) {
        squares[rng.random_range(..ranks * files)] = letter;
    }
    let rank = |squares: &[char]| {
        let runs = squares.chunk_by(|one, next| [*one, *next] == ['1'; 2]);
        runs.map(|run| {
            if run[0] == '1' {
                run.len().to_string()
            } else {
                run[0].to_string()
            }
        })
        .collect::<String>()
    };
    (
        variant,
        squares
            .chunks(files)
            .map(rank)
            .collect::<Vec<_>>()
            .join("/"),
    )
}

#[test]
fn the_solver_agrees_with_its_plain_twin() {
    let cases = std::env::var("PROPTEST_CASES").map_or(72, |text| text.parse().unwrap());
    let (rng, mut solved) = (&mut ChaCha8Rng::seed_from_u64(1), [0; 6]);
    let lengths = [
        ("", "2", 3),
        ("", "3", 5),
        ("s", "2", 4),
        ("h", "2", 4),
        ("h", "2.5", 5),
        ("h", "3", 6),
    ];
    let mut case = 0;
    while case < cases {
        let ((variant, fen), (genre, length, plies)) = (random_diagram(rng), lengths[case % 6]);
        let is_mate = rng.random_bool(0.5);
        let stipulation = format!("{genre}{}{length}", if is_mate { '#' } else { '=' });
        let Ok(problem) = variant.problem(&stipulation, &format!("{fen} w")) else {
            continue;
        };
        let memory = *[1 << 12, 1 << 24, 1 << 24].choose(rng).unwrap();
        let start = problem.position().clone();
        let solution = problem.memory_limit(memory).max_lines(20).solve().unwrap();
        // Most diagrams have no solution, and few of those are worth the twin's time.
        if solution.count() == 0 && rng.random_bool(if genre == "s" { 0.99 } else { 0.5 }) {
            continue;
        }
        let count = |(name, next)| (name, ways(&next, plies - 1, (genre, is_mate), false));
        let mut counts: Vec<_> = children(&start)
            .into_iter()
            .map(count)
            .filter(|it| it.1 > 0)
            .collect();
        counts.sort();
        let (names, counts): (Vec<_>, Vec<_>) = counts.into_iter().unzip();
        assert_eq!(
            (keys(&solution), solution.count()),
            (names.join(" "), counts.iter().sum()),
            "{stipulation} {fen} {variant:?}"
        );
        solved[case % 6] += solution.count().min(1);
        case += 1;
    }
    assert!(solved.iter().all(|&count| count > 0), "{solved:?}");
}
