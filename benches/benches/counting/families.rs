//! Every term in `families.tsv`, in the folder that `MENACE_DATA` names. Its columns are the
//! sequence, piece, board, rule, pieces and count.

use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use menace::Cancel;
use menace::board::{Board, Wrap};
use menace::placement::{CountError, Pieces, Placements};
use menace_benches::{UNIT, on_threads};

use crate::question;

const UNITS_A_TERM: f64 = 2.5;

/// A term that is planned to take so many times its limit is not tried.
const DOUBT: f64 = 3.0;

pub(crate) fn terms() {
    let Some(folder) = std::env::var_os("MENACE_DATA") else {
        return println!("families: skipped, since MENACE_DATA is not set");
    };
    let table =
        std::fs::read_to_string(Path::new(&folder).join("families.tsv")).expect("the table");
    let rows: Vec<Vec<_>> = table
        .lines()
        .skip(1)
        .map(|line| line.split('\t').collect())
        .collect();
    let limit = UNITS_A_TERM * *UNIT;
    let (mut reached, mut wrong) = (0, 0);
    for sequence in rows.chunk_by(|one, other| one[0] == other[0]) {
        let (mut own, mut last, mut misses) = (0, String::new(), 0);
        for row in sequence {
            let [name, piece, board, rule, pieces, count] = row[..] else {
                panic!("six columns: {row:?}");
            };
            let question = on(question(piece, 0), board).rule(rule.parse().expect("a rule"));
            let start = Instant::now();
            match on_threads(1, || answer(&question, pieces, limit)) {
                Ok(Some(found)) if found == count => {
                    own += 1;
                    last = format!(", to {board} in {:.2} s", start.elapsed().as_secs_f64());
                }
                Ok(Some(found)) => {
                    wrong += 1;
                    println!("{name}({board}): {found}, but the table has {count}");
                }
                // The rest is not tried after a time-out or a few refusals, so this is a lower bound.
                Err(CountError::Cancelled) => break,
                Ok(None) | Err(_) if misses == 2 => break,
                Ok(None) | Err(_) => misses += 1,
            }
        }
        println!("{}: {own} of {}{last}", sequence[0][0], sequence.len());
        reached += own;
    }
    println!(
        "{reached} of {} terms within {UNITS_A_TERM} U each on one thread, {wrong} different",
        rows.len()
    );
    assert_eq!(wrong, 0);
}

fn on(question: Placements, board: &str) -> Placements {
    let wrapped = |size: &str, wrap| size.parse::<Board>().expect("a size").wrapping(wrap);
    match board.split_once(':') {
        Some(("torus", size)) => question.on(wrapped(size, Wrap::Both)),
        Some(("cylinder", size)) => question.on(wrapped(size, Wrap::Columns)),
        _ => question.on(board.parse::<menace::board::Shape>().expect("a board")),
    }
}

/// `None` if it is planned to take far too long. The limit is on the count, which plans again.
fn answer(question: &Placements, pieces: &str, seconds: f64) -> Result<Option<String>, CountError> {
    let question = match pieces {
        "most" | "fewest" => question.clone(),
        "any" => question.clone().pieces(Pieces::Any),
        "max" => question.clone().pieces(Pieces::Max),
        "min" => question.clone().pieces(Pieces::Min),
        number => question
            .clone()
            .pieces(number.parse::<usize>().expect("a number")),
    };
    let plan = match pieces {
        "most" => question.plan_most(),
        "fewest" => question.plan_fewest(),
        _ => question.plan(),
    };
    if plan?.time().as_secs_f64() > DOUBT * seconds {
        return Ok(None);
    }
    let cancel = Cancel::new();
    let question = question.cancel_with(&cancel);
    let (_running, ended) = mpsc::channel::<()>();
    std::thread::spawn(move || {
        let _ = ended.recv_timeout(Duration::from_secs_f64(seconds));
        cancel.cancel();
    });
    Ok(Some(match pieces {
        "most" => question.most()?.to_string(),
        "fewest" => question.fewest()?.unwrap_or_default().to_string(),
        _ => question.count()?.to_string(),
    }))
}
