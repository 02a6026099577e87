//! Counting placements. The words that select its parts are `speed`, `threads`, `shards`,
//! `planner`, `published`, `families`, `forecast`, `colourbound`,
//! `cliffs`, `formulas`, `nightriders` and `estimates`; a case of `speed` can also be named, as in `Q-18`.
//!
//! `MENACE_PEERS` may hold commands, one a line, to be timed in the same run.

mod cliffs;
mod estimates;
mod families;
mod forecast;
mod planner;
mod published;
mod speed;

use menace::board::Board;
use menace::pieces::RuntimePiece;
use menace::placement::Placements;
use menace_benches::{UNIT, measure, wanted};

fn question(piece: &str, side: usize) -> Placements {
    let piece: RuntimePiece = piece.parse().expect("a piece");
    Placements::of(piece)
        .on(Board::square(side))
        .memory_limit(4 << 30)
}

fn main() {
    std::sync::LazyLock::force(&UNIT);
    speed::cases();
    forecast::queens();
    cliffs::cases();
    for command in std::env::var("MENACE_PEERS").unwrap_or_default().lines() {
        let timed = measure(|| {
            std::process::Command::new("sh")
                .args(["-c", command])
                .output()
        });
        let output = timed.result.expect("a shell");
        assert!(output.status.success(), "{command}");
        let printed = String::from_utf8_lossy(&output.stdout);
        let units = timed.seconds / *UNIT;
        println!(
            "{command}: {:.3} s, {units:.3} U, printed {:.40}",
            timed.seconds,
            printed.trim()
        );
    }
    let parts: [(&str, fn()); _] = [
        ("threads", speed::threads),
        ("shards", speed::shards),
        ("planner", planner::choices),
        ("forecast amazons", forecast::amazons),
        ("colourbound", speed::colourbound),
        ("planner estimates", estimates::plans),
        ("formulas", cliffs::formulas),
        ("nightriders", cliffs::nightriders),
        ("families", families::terms),
        ("published", published::terms),
    ];
    parts
        .iter()
        .filter(|(word, _)| wanted(word))
        .for_each(|(_, part)| part());
}
