//! How well the planner chooses, and how well it foretells.

use std::sync::mpsc;
use std::time::Duration;

use menace::Cancel;
use menace::board::{Board, Wrap};
use menace::placement::{Count, CountError, Method, Pieces, Placements};
use menace_benches::{Measured, measure_once, on_threads};

use crate::question;

/// The count, unless it fails or takes longer than `seconds`.
pub(crate) fn within(seconds: f64, question: &Placements) -> Measured<Option<Count>> {
    cancelled_after(seconds, question, Placements::count)
}

pub(crate) fn cancelled_after<T>(
    seconds: f64,
    question: &Placements,
    ask: fn(&Placements) -> Result<T, CountError>,
) -> Measured<Option<T>> {
    let cancel = Cancel::new();
    let question = question.clone().cancel_with(&cancel);
    let (_counting, done) = mpsc::channel::<()>();
    std::thread::spawn(move || {
        let _ = done.recv_timeout(Duration::from_secs_f64(seconds));
        cancel.cancel();
    });
    measure_once(|| ask(&question).ok())
}

pub(crate) fn choices() {
    let torus = |piece, side| question(piece, side).on(Board::square(side).wrapping(Wrap::Both));
    let cases = [
        ("Q 15", question("Q", 15)),
        ("QN 17", question("QN", 17)),
        ("QC 18", question("QC", 18)),
        ("QNN 20", question("QNN", 20)),
        ("RN 16", question("RN", 16)),
        ("RC 13", question("RC", 13)),
        ("RNN 13", question("RNN", 13)),
        ("RfrBblB 13", question("RfrBblB", 13)),
        ("N 11", question("N", 11)),
        ("N 13", question("N", 13)),
        ("K 20", question("K", 20)),
        ("W 13", question("W", 13)),
        ("F 26", question("F", 26)),
        ("Z 12", question("Z", 12)),
        ("C 12", question("C", 12)),
        ("BN 10", question("BN", 10)),
        ("NN 8", question("NN", 8)),
        ("Q 10 any", question("Q", 10).pieces(Pieces::Any)),
        ("Q 12, 6 pieces", question("Q", 12).pieces(6)),
        ("Q 22, 4 pieces", question("Q", 22).pieces(4)),
        ("N 28, 3 pieces", question("N", 28).pieces(3)),
        ("K 16 max", question("K", 16).pieces(Pieces::Max)),
        ("Q 19 torus", torus("Q", 19)),
        ("K 10 torus", torus("K", 10)),
    ];
    let mut worst: f64 = 0.0;
    for (title, question) in cases {
        let chosen = on_threads(1, || within(60.0, &question));
        let mut best = (question.plan().expect("a plan").method(), chosen.seconds);
        let planned = best.0;
        for &method in Method::ALL.iter().filter(|&&method| method != planned) {
            let rival = on_threads(1, || within(best.1, &question.clone().method(method)));
            if rival.result.is_some() {
                assert_eq!(rival.result, chosen.result, "{title} by {method}");
                best = if rival.seconds < best.1 {
                    (method, rival.seconds)
                } else {
                    best
                };
            }
        }
        worst = worst.max(chosen.seconds / best.1);
        println!(
            "{title:<16} {planned:<9} {:>8.4} s, best {:<9} {:>8.4} s",
            chosen.seconds, best.0, best.1
        );
    }
    println!("the planner's choice is at worst {worst:.2} times slower than the best");
}
