//! Endgame tables: their speed, and every known answer.

use menace::games::chess::Variant;
use menace::games::chess::endgame::{EndgameError, Mate, MateTable};
use menace::pieces::RuntimePiece;
use menace::prelude::*;
use menace_benches::{measure_once, on_threads, wanted};

use crate::data;

pub(crate) fn run() {
    for (white, black, side, threads, longest) in [
        ("B,N", "-", 8, 1, 33),
        ("Q,Q", "-", 8, 1, 4),
        ("Q", "R", 8, 1, 35),
        ("RN", "R", 8, 1, 47),
        ("QN", "Q", 8, 1, 31),
        ("pawn", "pawn", 8, 1, 33),
        ("B,B", "N", 8, 1, 78),
        ("B,B", "N", 8, 2, 78),
        ("R", "-", 30, 1, 67),
    ] {
        let title =
            format!("endgame: {white} against {black} on {side}x{side}, threads: {threads}");
        if wanted(&title) {
            let ours = measure_once(|| on_threads(threads, || solve(white, black, side, 2 << 30)));
            assert_eq!(ours.result.as_ref().map(longest_mate), Ok(Some(longest)));
            ours.report(&title);
        }
    }
    match_known_mates();
}

/// The men are Betza strings or `pawn`, with commas between them.
fn solve(white: &str, black: &str, side: usize, memory: usize) -> Result<MateTable, EndgameError> {
    let (mut variant, mut men) = (Variant::chess().promotions("qrbn"), String::new());
    let mut spare = "xyz".chars();
    for (list, case) in [
        (white, str::to_uppercase as fn(&str) -> String),
        (black, str::to_lowercase),
    ] {
        // A leap such as (4,1) has a comma of its own.
        for name in list.split(if list.contains('(') { ' ' } else { ',' }) {
            let letter = match name {
                "-" => continue,
                "pawn" => "p".to_owned(),
                "Q" | "R" | "B" | "N" => name.to_owned(),
                _ => {
                    let letter = spare.next().expect("an ending has three men at most");
                    variant = variant.piece(letter, name.parse::<RuntimePiece>().expect("a piece"));
                    letter.into()
                }
            };
            men += &case(&letter);
        }
    }
    variant
        .endgame(&men)
        .on(Board::square(side))
        .memory_limit(memory)
        .solve()
}

fn longest_mate(table: &MateTable) -> Option<u32> {
    table.summary().longest().map(Mate::moves)
}

/// Checks the rows whose tables take no more than `MENACE_ENDGAME_MB` megabytes, or 100.
fn match_known_mates() {
    let title = "endgame: every known mate";
    let Some(rows) = wanted(title).then(|| data("endgames.tsv")).flatten() else {
        return;
    };
    let megabytes =
        std::env::var("MENACE_ENDGAME_MB").map_or(100, |text| text.parse().expect("a number"));
    let (mut checked, mut wrong) = (0, 0);
    for row in rows.lines().skip(1) {
        let [white, black, side, known, source] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not two sides, a size, a mate and a source: {row}");
        };
        let table = match solve(white, black, side.parse().expect("a size"), megabytes << 20) {
            Err(EndgameError::OutOfMemory { needed, .. }) => {
                println!("skipped, as it needs {} MB: {row}", needed >> 20);
                continue;
            }
            solved => solved.expect("the ending is well formed"),
        };
        // That sequence has the bishop on a dark square, which is the first case.
        let dark = table.cases().first().filter(|_| source == "A225556");
        let longest = dark.unwrap_or(table.summary()).longest().map(Mate::moves);
        checked += 1;
        if longest != known.parse().ok() {
            println!("ours is {longest:?}: {row}");
            wrong += 1;
        }
    }
    println!("{title}: {checked} rows, {wrong} differ");
    assert_eq!(wrong, 0);
}
