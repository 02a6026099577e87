//! What must hold of any position that was read.

use menace::game::Record;
use menace::games::Notation;
use menace::prelude::*;

/// Its moves read back from their text, a typed move is legal or refused, and it can be searched.
pub fn check<G: Notation>(game: &G, typed: &str) {
    let legal = Record::new(game.clone()).unwrap().moves();
    for chosen in legal.first().into_iter().chain(legal.last()) {
        assert_eq!(game.parse_move(&chosen.to_string()).as_ref(), Ok(chosen));
    }
    if let Ok(chosen) = game.parse_move(typed) {
        assert!(legal.contains(&chosen));
    }
    let limits = Limits::depth(2).and(Limits::nodes(50));
    let best = Engine::new().search(game, limits).unwrap().best_move();
    assert!(best.map_or(legal.is_empty(), |best| legal.contains(&best)));
}
