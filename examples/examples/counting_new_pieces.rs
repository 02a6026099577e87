//! Defines three pieces, and counts their placements.

use menace::pieces::Knight;
use menace::placement::CountError;
use menace::prelude::*;

/// Composed from the catalogue.
#[derive(Piece)]
#[moves(bishop, camel)]
struct Caliph;

/// From a piece of our own, and a leap in Betza notation.
#[derive(Piece)]
#[moves(Caliph, betza = "(1,4)")]
struct GrandCaliph;

/// Any piece, on horseback.
#[derive(Piece)]
#[moves(P, knight)]
struct Mounted<P>(P);

fn report(piece: &impl Kind) -> Result<(), CountError> {
    let counts = (1..=7).map(|n| {
        Ok(Placements::of(piece)
            .on(Board::square(n))
            .count()?
            .to_string())
    });
    let counts = counts.collect::<Result<Vec<_>, CountError>>()?;
    println!(
        "{} ({}): {}",
        piece.name(),
        piece.moves(),
        counts.join(", ")
    );
    Ok(())
}

fn jumps(piece: &impl MovesLike<Knight>) {
    println!("{} is a knight, among other things", piece.name());
}

fn main() -> Result<(), CountError> {
    report(&Caliph)?;
    report(&GrandCaliph)?;
    report(&Mounted(Caliph))?;
    jumps(&Mounted(Caliph));
    Ok(())
}
