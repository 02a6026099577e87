//! Positions and moves of the games other than chess. The lines are a game, a position and a move.
#![no_main]

mod playable;

use std::fmt::Display;

use menace::games::{ConnectFour, Maxit, Notation, Othello, PlacementGame, TicTacToe};
use menace::pieces::Knight;
use menace::prelude::*;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [game, position, typed] = text.lines().collect::<Vec<_>>()[..] else {
        return;
    };
    match game {
        "maxit" => check(position.parse::<Maxit>(), typed),
        "tictactoe" => check(position.parse::<TicTacToe>(), typed),
        "connect4" => check(position.parse::<ConnectFour>(), typed),
        "othello" => {
            let round_trip = |game: &Othello| assert_eq!(game.to_string().parse(), Ok(*game));
            check(position.parse().inspect(round_trip), typed);
        }
        size => {
            if let Ok(Ok(empty)) = size
                .parse::<Board>()
                .map(|board| PlacementGame::new(Knight, board))
            {
                check(empty.after(position), typed);
            }
        }
    }
});

fn check(game: Result<impl Notation, impl Display>, typed: &str) {
    match game {
        Ok(game) => playable::check(&game, typed),
        Err(error) => assert_ne!(error.to_string(), ""),
    }
}
