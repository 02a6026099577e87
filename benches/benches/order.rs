//! Ranking long shuffled chains, and the tree beside `BTreeSet`.

use std::collections::BTreeSet;
use std::io::Write;

use menace::hierarchy::{Hierarchy, ListReader, Order};
use menace::tree::Tree;
use menace_benches::{measure, wanted};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// From the bytes of the list to the line of the answer. The memory includes the list.
fn chain(title: &str, facts: u32) -> Option<f64> {
    if !wanted(title) {
        return None;
    }
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut ranked: Vec<_> = (0..=facts).collect();
    ranked.shuffle(&mut rng);
    let mut pairs: Vec<_> = ranked.windows(2).collect();
    pairs.shuffle(&mut rng);
    let mut list = format!("{facts}\n").into_bytes();
    for pair in pairs {
        writeln!(list, "Noble{} < Noble{}", pair[0], pair[1]).unwrap();
    }
    let expected = ranked.iter().map(|number| format!("Noble{number}"));
    let expected = expected.collect::<Vec<_>>().join(" < ");
    let answer = |nobles: Hierarchy| match nobles.order() {
        Order::Unique(names) => nobles.join(&names),
        _ => panic!("a chain has one order"),
    };
    let run = measure(|| {
        assert!(
            answer(ListReader::new().read(&list[..]).unwrap()) == expected,
            "wrong order"
        );
    });
    run.report(title);
    Some(run.seconds)
}

/// Inserts a million random values, then looks up a million, half of them present.
fn sets() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let values: Vec<u64> = (0..1_000_000).map(|_| rng.random()).collect();
    let mut probes: Vec<_> = values
        .iter()
        .zip(0..)
        .map(|(value, at)| value ^ (at & 1))
        .collect();
    probes.shuffle(&mut rng);
    let ours = measure(|| {
        let mut tree = Tree::new();
        let added = values.iter().filter(|&&value| tree.insert(value)).count();
        (
            added,
            probes.iter().filter(|&probe| tree.member(probe)).count(),
        )
    });
    let standard = measure(|| {
        let mut set = BTreeSet::new();
        let added = values.iter().filter(|&&value| set.insert(value)).count();
        (
            added,
            probes.iter().filter(|&probe| set.contains(probe)).count(),
        )
    });
    assert_eq!(ours.result, standard.result);
    ours.report("tree: a million inserts and look-ups");
    standard.report("tree: the same with BTreeSet");
    println!(
        "Tree takes {:.2} times as long",
        ours.seconds / standard.seconds
    );
}

fn main() {
    if wanted("tree") {
        sets();
    }
    let short = chain("chain: one million facts", 1_000_000);
    let long = chain("chain: ten million facts", 10_000_000);
    if let (Some(short), Some(long)) = (short, long) {
        println!("ten times the facts take {:.1} times as long", long / short);
    }
}
