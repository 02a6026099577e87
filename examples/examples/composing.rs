//! Composes pieces, asks what they menace, and counts their placements.

use menace::pieces::{Amazon, Knight, Rook};
use menace::prelude::*;

#[derive(Piece)]
#[moves(rook, knight)]
struct Chancellor;

// A diamond: the rook's moves arrive twice and count once.
#[derive(Piece)]
#[moves(Chancellor, queen)]
struct Sovereign;

#[derive(Piece)]
#[moves(queen, betza = "NN")]
struct AmazonRider;

fn guards_a_file(_: impl MovesLike<Rook>) {}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    assert_eq!(Sovereign::MOVES, Amazon::MOVES);
    guards_a_file(Sovereign);

    let mut knight = Knight.at(0, 0);
    knight.place(1, 2);
    assert_eq!((knight.row(), knight.column()), (1, 2));
    assert!(Chancellor.at(0, 0).menaces(&knight));
    assert!(!Rook.at(0, 0).menaces(&knight));

    let chancellors = Placements::of(Chancellor).on(Board::square(6)).count()?;
    assert_eq!(chancellors.to_string(), "94");
    let riders = Placements::of(AmazonRider).on(Board::square(20)).count()?;
    assert_eq!(riders.to_string(), "516");
    Ok(())
}
