//! The placement game.

use menace::board::Wrap;
use menace::game::{Outcome, Record, perft};
use menace::games::{PlacementGame, PlacementGameError};
use menace::pieces::{self, Cannon, King, Queen};
use menace::prelude::*;

use crate::bundled::random_game;

/// OEIS A344227.
#[test]
fn with_queens_the_first_player_wins_up_to_nine() {
    for side in 1..=9 {
        let game = PlacementGame::new(Queen, Board::square(side)).unwrap();
        assert_eq!(
            Engine::new().solve(&game).unwrap().outcome(),
            Some(Outcome::Win)
        );
    }
}

#[test]
fn a_square_is_open_unless_it_menaces_or_is_menaced() {
    let board = Board::new(11, 13);
    for (piece, _) in pieces::all() {
        let Ok(start) = PlacementGame::new(&piece, board) else {
            continue;
        };
        let record = random_game(start, 1);
        let at = |square: Square| (&piece).at(square.row(), square.column());
        let mut open: Vec<_> = board.squares().collect();
        for (game, &placed) in record.history().iter().zip(record.played()) {
            assert_eq!(
                Record::new(game.clone()).unwrap().moves(),
                open,
                "{}",
                piece.name()
            );
            open.retain(|&other| {
                other != placed
                    && !at(other).menaces(&at(placed))
                    && !at(placed).menaces(&at(other))
            });
        }
        assert!(open.is_empty());
    }
}

#[test]
fn whole_games_are_the_known_placements_in_every_order() {
    let games = |board, depth| perft(&PlacementGame::new(Queen, board).unwrap(), depth);
    assert_eq!(games(Board::square(6), 6), Ok(4 * 720));
    assert_eq!(
        games(Board::square(5).wrapping(Wrap::Both), 5),
        Ok(10 * 120)
    );
    assert_eq!(games(Board::square(6).wrapping(Wrap::Both), 6), Ok(0));
}

#[test]
fn the_hooks_pass_the_checker() {
    for side in [5, 12] {
        let game = PlacementGame::new(Queen, Board::square(side)).unwrap();
        assert!(
            Checker::new()
                .positions(20_000)
                .games(5)
                .check(&game)
                .unwrap()
                .solved()
                > 100
        );
    }
}

#[test]
fn what_cannot_be_played_is_named() {
    let large = Board::new(1, 257);
    assert_eq!(
        PlacementGame::new(King, large).unwrap_err(),
        PlacementGameError::BoardTooLarge(large)
    );
    assert!(
        PlacementGame::new(Cannon, Board::square(4))
            .unwrap_err()
            .to_string()
            .contains("cannon")
    );
    let game = PlacementGame::new(Queen, Board::square(16)).unwrap();
    for (squares, cause) in [
        (
            "a1,p16",
            "move 2: cannot play `p16`: it conflicts with the piece on a1",
        ),
        ("a1, a1", "that square is taken"),
        ("q1", "off the 16x16 board"),
        ("1a", "such as c2"),
    ] {
        assert!(
            game.after(squares).unwrap_err().to_string().contains(cause),
            "{squares}"
        );
    }
}
