//! Defines a new piece, draws it, counts its placements, and plays chess with it.

use menace::game::Record;
use menace::games::PlacementGame;
use menace::games::chess::Variant;
use menace::prelude::*;

#[derive(Piece)]
#[moves(bishop, camel)]
struct Caliph;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let centre = Caliph.at(4, 4);
    for row in (0..9).rev() {
        let marks = (0..9).map(|column| match Caliph.at(row, column) {
            other if other.square() == centre.square() => " C",
            other if centre.menaces(&other) => " x",
            _ => " .",
        });
        println!("{}", marks.collect::<String>());
    }

    let ways = Placements::of(Caliph).on(Board::square(6)).count()?;
    println!("Six caliphs stand in peace on a 6x6 board in {ways} ways.");

    let mut engine = Engine::new();
    let placing = engine.solve(&PlacementGame::new(Caliph, Board::square(5))?)?;
    println!(
        "Placing them in turn on 5x5 is a {} for the first player.",
        placing.value()
    );

    // Caliphs take the bishops' places. White looks further ahead than Black.
    let mut record = Record::new(Variant::chess().piece('b', Caliph).new_game()?)?;
    while let Status::Turn(mover) = record.status() {
        let search = engine.analyse(record.position()).history(record.history());
        let analysis = search.limits(Limits::depth([4, 1][mover.index()])).run()?;
        record.play(analysis.best_move().ok_or("the game is not over")?)?;
    }
    println!("A game of chess with them: {:?}", record.played());
    println!("{:?}: {}", record.status(), record.position());
    Ok(())
}
