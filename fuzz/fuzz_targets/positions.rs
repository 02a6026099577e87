//! Positions and moves of the games other than chess. The lines are a game, a position and a move.
#![no_main]

mod playable;

use std::fmt::Display;

use menace::game::GeneralGame;
use menace::games::{
    ConnectFour, Maxit, Notation, Othello, Pig, PlacementGame, TicTacToe, TwentyFortyEight,
};
use menace::pieces::Knight;
use menace::prelude::*;
use menace::search::Expectimax;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [game, position, typed] = text.lines().collect::<Vec<_>>()[..] else {
        return;
    };
    match game {
        "maxit" => check(position.parse::<Maxit>(), typed),
        "tictactoe" => check(position.parse::<TicTacToe>(), typed),
        "connect4" => check(position.parse::<ConnectFour>(), typed),
        "pig" => check_general(Pig::new(100, 2).unwrap().after(position)),
        "2048" => check_general(TwentyFortyEight::new(4, 2048).unwrap().after(position)),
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

fn check_general(game: Result<impl GeneralGame, impl Display>) {
    match game {
        Ok(game) => _ = Expectimax::new().search(&game, Limits::depth(2)).unwrap(),
        Err(error) => assert_ne!(error.to_string(), ""),
    }
}
