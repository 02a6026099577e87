//! Covers a board with as few as possible of a new piece.

use menace::placement::{Pieces, Rule};
use menace::prelude::*;

#[derive(Piece)]
#[moves(bishop, knight)]
struct Cardinal;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board = Board::square(8);
    let covers = Placements::of(Cardinal).on(board).rule(Rule::Dominating);
    let smallest = covers.pieces(Pieces::Min);

    let cover = smallest.list()?.next().ok_or("there is no cover")??;
    for row in (0..board.rows()).rev() {
        let is_taken = |column| cover.squares().contains(&Square::new(row, column));
        let marks = (0..board.columns()).map(|column| if is_taken(column) { " C" } else { " ." });
        println!("{}", marks.collect::<String>());
    }
    let (pieces, ways) = (cover.squares().len(), smallest.count()?);
    let distinct = smallest.distinct().count()?;
    println!("{pieces} cardinals dominate the board in {ways} ways, {distinct} of them distinct.");
    Ok(())
}
