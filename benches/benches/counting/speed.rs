//! Single counts. Each is checked against its published value or, past those, its second route.

use menace::pieces::{Bishop, King, Knight, Queen};
use menace::placement::{InstructionSet, Method, Rule};
use menace::prelude::*;
use menace_benches::{Measured, measure, measure_once, on_threads, plain_queens, wanted};

use crate::question;

/// Three runs of a case that takes longer than this would mostly add waiting.
const LONG_SECONDS: u64 = 6;

fn time(threads: usize, question: &Placements, starts_with: &str) -> Measured<String> {
    let count = || question.count().expect("a count").to_string();
    let is_long = question.plan().expect("a plan").time().as_secs() > LONG_SECONDS;
    let timed = on_threads(threads, || {
        if is_long {
            measure_once(count)
        } else {
            measure(count)
        }
    });
    assert!(
        timed.result.starts_with(starts_with),
        "{question:?}: {}",
        timed.result
    );
    timed
}

/// Each with its title and the start of its count.
fn queens() -> Vec<(&'static str, Placements, &'static str)> {
    let rows = |piece, side| question(piece, side).method(Method::Rows);
    let halves = |piece, side| question(piece, side).method(Method::Halves);
    let queens_under = |set| question("Q", 19).instruction_set(set);
    vec![
        ("rows Q-17", rows("Q", 17), "95815104"),
        ("rows QN-18", rows("QN", 18), "8924976"),
        ("rows QNN-22", rows("QNN", 22), "2092"),
        ("halves Q-17", halves("Q", 17), "95815104"),
        ("halves Q-18", halves("Q", 18), "666090624"),
        ("quarters Q-17", question("Q", 17), "95815104"),
        ("quarters Q-18", question("Q", 18), "666090624"),
        (
            "quarters Q-18 distinct",
            question("Q", 18).distinct(),
            "83263591",
        ),
        ("quarters Q-19", question("Q", 19), "4968057848"),
        (
            "quarters Q-19 avx2",
            queens_under(InstructionSet::Avx2),
            "4968057848",
        ),
        (
            "quarters Q-19 scalar",
            queens_under(InstructionSet::Scalar),
            "4968057848",
        ),
        ("halves QN-19", question("QN", 19), "64492432"),
        ("halves QN-20", question("QN", 20), "495864256"),
        ("quarters Q-20", question("Q", 20), "39029188884"),
    ]
}

pub(crate) fn cases() {
    let army: [(&dyn Kind, usize); 4] = [(&King, 2), (&Queen, 2), (&Bishop, 2), (&Knight, 1)];
    let cases = [
        (
            "others knight 14",
            question("N", 14),
            "40154319792412218900",
        ),
        (
            "others king 22",
            question("K", 22),
            "1307551051697281633708952496975996914",
        ),
        (
            "covering knight 10 maximal",
            question("N", 10).rule(Rule::Maximal),
            "1534414257",
        ),
        (
            "covering queen 8 dominating",
            question("Q", 8).rule(Rule::Dominating),
            "18446595708474987957",
        ),
        ("others ferz 28", question("F", 28), "34704080910554208396"),
        (
            "others knight 13 any",
            question("N", 13).pieces(Pieces::Any),
            "2933480442104347575000834468",
        ),
        ("others chancellor 16", question("RN", 16), "563504645310"),
        ("others zebra 13", question("Z", 13), "782899186307621151"),
        ("others archbishop 12", question("BN", 12), "1117327217782"),
        (
            "others bishop 300",
            question("B", 300),
            "52695013982848548678",
        ),
        (
            "others rook 1000",
            question("R", 1000),
            "40238726007709377354",
        ),
        (
            "others army on 7x7",
            Placements::of_army(army).on(Board::square(7)),
            "3063828",
        ),
    ];
    if wanted("speed others table") {
        let cell = |piece, side| question(piece, side).count().expect("a count");
        let table = || {
            (2..=10)
                .map(|side| ["N", "B", "R", "Q", "QN"].map(|piece| cell(piece, side)))
                .collect::<Vec<_>>()
        };
        let timed = on_threads(1, || measure(table));
        assert_eq!(
            timed.result[8],
            [1_120_204_619_108, 15_915_225_216, 3_628_800, 724, 4]
        );
        timed.report("the solution table");
    }
    if wanted("speed others show") {
        let first = || question("Q", 1000).list().expect("a listing").next();
        let timed = measure(|| first().expect("a placement").expect("no error"));
        assert_eq!(timed.result.squares().len(), 1000);
        timed.report("one placement of 1000 queens");
    }
    for (title, question, expected) in queens().into_iter().chain(cases) {
        if wanted(&format!("speed {title}")) {
            time(1, &question, expected).report(title);
        }
    }
    if wanted("speed slow backtracking") {
        let timed = measure_once(|| plain_queens(17));
        assert_eq!(timed.result, 95_815_104);
        timed.report("plain backtracking, 17 queens");
    }
}

pub(crate) fn threads() {
    for (title, question, expected) in [
        (
            "rows Q-17",
            question("Q", 17).method(Method::Rows),
            "95815104",
        ),
        (
            "halves Q-18",
            question("Q", 18).method(Method::Halves),
            "666090624",
        ),
        ("quarters Q-19", question("Q", 19), "4968057848"),
        (
            "frontier N-14",
            question("N", 14).method(Method::Frontier),
            "40154319792412218900",
        ),
    ] {
        let [one, two] = [1, 2].map(|threads| time(threads, &question, expected).seconds);
        println!(
            "{title}: {one:.3} s on one thread, {two:.3} s on two, {:.2} times as fast",
            one / two
        );
    }
}

/// `quarters` beside the best other method, on other pieces and on marked boards.
pub(crate) fn colourbound() {
    let square = |name: &str| [name.parse::<Square>().expect("a square")];
    for (title, question, rival) in [
        ("semi-queen 15", question("RfrBblB", 15), Method::Rows),
        ("QC 19", question("QC", 19), Method::Halves),
        ("QCC 21", question("QCC", 21), Method::Rows),
        ("RC 16", question("RC", 16), Method::Subsets),
        ("RA 18", question("RA", 18), Method::Subsets),
        ("RG 16", question("RG", 16), Method::Subsets),
        (
            "Q 17, given c5",
            question("Q", 17).given(square("c5")),
            Method::Rows,
        ),
        (
            "Q 16, without c5",
            question("Q", 16).without(square("c5")),
            Method::Rows,
        ),
    ] {
        let other = time(1, &question.clone().method(rival), "");
        let quarters = time(1, &question.clone().method(Method::Quarters), &other.result);
        let (own, other) = (quarters.seconds, other.seconds);
        let planned = question.plan().expect("a plan").method();
        println!(
            "{title}: quarters {own:.3} s, {rival} {other:.3} s, {:.1} times as fast; the planner takes {planned}",
            other / own
        );
    }
}

pub(crate) fn shards() {
    const SHARDS: u64 = 16;
    let queens = question("Q", 18);
    // The rounds go over all shards, so that a spell of noise does not fall on one of them alone.
    let mut seconds = [f64::MAX; SHARDS as usize];
    for _ in 0..5 {
        let mut total = 0;
        for (shard, best) in (0..).zip(&mut seconds) {
            let shard = queens.clone().shard(shard, SHARDS);
            let timed = on_threads(1, || measure_once(|| shard.count().expect("a count")));
            total += timed.result.to_u64().expect("a small count");
            *best = best.min(timed.seconds);
        }
        assert_eq!(total, 666_090_624);
    }
    let mean = seconds.iter().sum::<f64>() / SHARDS as f64;
    let slowest = seconds.into_iter().fold(0.0, f64::max);
    println!(
        "18 queens in {SHARDS} shards: the slowest takes {:.2} times the mean",
        slowest / mean
    );

    let file = std::env::temp_dir().join(format!("menace-bench-{}", std::process::id()));
    let once = |question: &Placements| {
        let timed = on_threads(1, || measure_once(|| question.count().expect("a count")));
        assert_eq!(timed.result, 666_090_624);
        let _ = std::fs::remove_file(&file);
        timed.seconds
    };
    let pairs = (0..4).map(|_| (once(&queens), once(&queens.clone().checkpoint(&file))));
    let (plain, saved) = pairs.fold((f64::MAX, f64::MAX), |best, pair| {
        (best.0.min(pair.0), best.1.min(pair.1))
    });
    println!("18 queens: {plain:.3} s, and {saved:.3} s with a checkpoint");
}
