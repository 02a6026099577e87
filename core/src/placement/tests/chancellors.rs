//! A second route to the new terms of A218244, on boards that no other method can count in full.

use std::sync::Arc;

use num_bigint::BigUint;

use crate::Cancel;
use crate::board::Board;
use crate::pieces::{Chancellor, RuntimePiece};
use crate::placement::Method;
use crate::placement::graph::Cells;
use crate::placement::method::{Context, Problem};
use crate::placement::question::setup::Setup;
use crate::placement::question::{Question, Subject};

/// All placements of 17, 18 … chancellors, from A137774 of the OEIS.
const PUBLISHED: [u128; 8] = [
    9_248_221_393_974,
    161_670_971_937_362,
    2_996_936_692_836_754,
    58_689_061_747_521_430,
    1_210_222_434_323_163_704,
    26_204_614_054_454_840_842,
    594_313_769_819_021_397_534,
    14_086_979_362_268_860_896_282,
];

/// Burnside's lemma, with the identity's term as published and the others by `snake`.
fn distinct(side: usize, all: u128) -> BigUint {
    let question = Question {
        distinct: true,
        board: Board::square(side),
        ..Question::new(Subject::Kind(RuntimePiece::of(Chancellor)))
    };
    let setup = Arc::new(Setup::new(&question).unwrap());
    let cancel = Cancel::new();
    let context = Context::alone(usize::MAX, &cancel);
    let mut fixed = BigUint::from(all);
    for (symmetry, weight) in setup.classes().unwrap().into_iter().skip(1) {
        let mut problem = Problem::new(setup.clone());
        problem.symmetry = symmetry;
        let offer = Method::Snake.scheme().offer(&problem, f64::INFINITY);
        let job = (offer.unwrap().cut)();
        fixed += job.worker(&context)(0).unwrap().get(0) * weight;
    }
    assert_eq!(&fixed % 8u8, BigUint::ZERO);
    fixed / 8u8
}

#[test]
#[ignore = "it takes minutes"]
fn the_new_terms_follow_from_the_published_totals() {
    let b_file = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/terms/b218244.txt");
    let b_file = std::fs::read_to_string(b_file).unwrap();
    for (side, all) in (17..).zip(PUBLISHED) {
        let line = format!("{side} {}", distinct(side, all));
        assert!(b_file.lines().any(|stored| stored == line), "{line}");
        println!("{line}");
    }
}
