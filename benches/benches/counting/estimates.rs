//! Whether plans describe their runs, on seeded random questions.

use menace::board::{Board, Square, Wrap};
use menace::piece::Kind;
use menace::pieces::RuntimePiece;
use menace::placement::{Pieces, Placements};
use menace_benches::on_threads;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::planner::within;

const QUESTIONS: usize = 400;
const FACTOR: f64 = 10.0;

/// Nobody waits for less than this, so shorter times count as this long.
const INSTANT: f64 = 0.003;

/// No count runs longer. One that is planned for over a tenth of this gets that tenth, which shows
/// only whether its plan was too high.
const PATIENCE: f64 = 1.0;

const PIECES: &[&str] = &[
    "W", "F", "K", "N", "C", "Z", "A", "D", "WA", "NW", "fN", "(3,4)", "(1,4)", "R", "B", "Q",
    "NN", "QN", "RN", "BN", "RK", "CC", "DD", "B3", "fR",
];

fn random_question(random: &mut ChaCha8Rng) -> (String, Placements) {
    let text = *PIECES.choose(random).expect("a piece");
    let piece: RuntimePiece = text.parse().expect("a piece");
    let rows = random.random_range(4..=16);
    let columns = if random.random_bool(0.7) {
        rows
    } else {
        random.random_range(3..=30)
    };
    let wrap = *[Wrap::Neither, Wrap::Neither, Wrap::Columns, Wrap::Both]
        .choose(random)
        .expect("a wrap");
    let number = Pieces::Exactly(random.random_range(3..=12));
    let pieces = *[Pieces::Any, Pieces::Max, rows.min(columns).into(), number]
        .choose(random)
        .expect("a number");
    let twist = *["", "", "", "", "distinct", "given", "by rule"]
        .choose(random)
        .expect("a twist");
    let question = if twist == "by rule" {
        let attacks = move |a: Square, b: Square| {
            (&piece)
                .at(a.row(), a.column())
                .menaces(&(&piece).at(b.row(), b.column()))
        };
        Placements::by_rule(attacks)
    } else {
        Placements::of(piece)
    };
    let question = question
        .on(Board::new(rows, columns).wrapping(wrap))
        .pieces(pieces);
    let question = match twist {
        "distinct" => question.distinct(),
        "given" => question
            .given([Square::new(1, 2)])
            .without([Square::new(0, 0)]),
        _ => question,
    };
    (
        format!("{text} {rows}x{columns} {wrap:?} {pieces:?} {twist}"),
        question,
    )
}

pub(crate) fn plans() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let (mut asked, mut finished, mut far_out) = (0, 0, 0);
    while asked < QUESTIONS {
        let (title, question) = random_question(&mut random);
        let Ok(plan) = question.plan() else {
            continue;
        };
        let planned = plan.time().as_secs_f64().max(INSTANT);
        let allowed = if planned * FACTOR < PATIENCE {
            planned * FACTOR
        } else {
            PATIENCE / FACTOR
        };
        let timed = on_threads(1, || within(allowed, &question));
        let taken = timed.seconds.max(INSTANT);
        let is_done = timed.result.is_some();
        (asked, finished) = (asked + 1, finished + usize::from(is_done));
        if taken >= planned * FACTOR || is_done && taken * FACTOR < planned {
            far_out += 1;
            let over = if is_done { "" } else { "over " };
            println!(
                "{title}: {} planned {planned:.4} s, took {over}{taken:.4} s",
                plan.method()
            );
        }
    }
    println!(
        "{far_out} of {asked} plans are out by a factor of {FACTOR}; {finished} counts ran to their end"
    );
}
