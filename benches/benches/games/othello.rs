//! Endgames 40 to 44 of the Fédération Française d'Othello.

use menace::games::Othello;
use menace::prelude::*;
use menace_benches::{measure, measure_once, wanted};

use crate::{data, report_nodes};

pub(crate) fn run() {
    let title = |number| format!("othello: solve FFO {number}");
    let any_wanted = (40..=44).any(|number| wanted(&title(number)));
    let Some(table) = any_wanted.then(|| data("othello-ffo.tsv")).flatten() else {
        return;
    };
    for row in table.lines().skip(1) {
        let [number, position, best, margin] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not a number, a position, the best moves and a margin: {row}");
        };
        let number = number.parse().expect("an endgame has a number");
        if !wanted(&title(number)) {
            continue;
        }
        let game: Othello = position.parse().expect("the position is well formed");
        let solve = || Engine::new().solve(&game).expect("Othello is sound");
        let ours = if number == 40 {
            measure(solve)
        } else {
            measure_once(solve)
        };
        assert!(ours.result.is_exact());
        assert_eq!(ours.result.value().margin(), margin.parse().ok());
        assert!(best.contains(&ours.result.line()[0].to_string()));
        ours.report(&title(number));
        report_nodes(ours.result.nodes(), ours.seconds);
    }
}
