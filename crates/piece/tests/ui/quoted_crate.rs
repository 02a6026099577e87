use menace::prelude::*;

#[derive(Piece)]
#[menace(crate = "menace")]
#[moves(rook, knight)]
struct Chancellor;

fn main() {}
