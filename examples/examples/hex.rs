//! Hex has no easy evaluation, so Monte Carlo tree search plays it from the rules alone.
//!
//! X joins the top to the bottom, and O the left to the right. Here X gets a hundred times as many
//! playouts.

use menace::prelude::*;

const SIZE: usize = 7;
const TOP: u64 = (1 << SIZE) - 1;
const BOARD: u64 = (1 << (SIZE * SIZE)) - 1;
const LEFT: u64 = BOARD / TOP;
const RIGHT: u64 = LEFT << (SIZE - 1);
const BOTTOM: u64 = TOP << (SIZE * (SIZE - 1));

#[derive(Clone, Hash)]
struct Hex {
    stones: [u64; 2],
    turn: Player,
}

fn with_neighbours(cells: u64) -> u64 {
    let (rightwards, leftwards) = ((cells & !RIGHT) << 1, (cells & !LEFT) >> 1);
    cells | rightwards | leftwards | (cells | leftwards) << SIZE | (cells | rightwards) >> SIZE
}

impl Game for Hex {
    type Move = usize;

    fn status(&self) -> Status {
        let last = self.turn.other();
        let (from, to) = [(TOP, BOTTOM), (LEFT, RIGHT)][last.index()];
        let stones = self.stones[last.index()];
        let (mut before, mut joined) = (0, stones & from);
        while joined != before {
            (before, joined) = (joined, with_neighbours(joined) & stones);
        }
        if joined & to == 0 {
            Status::Turn(self.turn)
        } else {
            Status::Won(last)
        }
    }

    fn moves(&self, out: &mut Vec<usize>) {
        let taken = self.stones[0] | self.stones[1];
        out.extend((0..SIZE * SIZE).filter(|cell| taken >> cell & 1 == 0));
    }

    fn play(&mut self, cell: usize) {
        self.stones[self.turn.index()] |= 1 << cell;
        self.turn = self.turn.other();
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut hex = Hex {
        stones: [0; 2],
        turn: Player::First,
    };
    let mut mcts = Mcts::new().seed(1);
    while let Status::Turn(mover) = hex.status() {
        let playouts = [20_000, 200][mover.index()];
        let analysis = mcts.search(&hex, Limits::nodes(playouts))?;
        hex.play(analysis.best_move().ok_or("the game is not over")?);
    }

    for row in 0..SIZE {
        let marks = (row * SIZE..(row + 1) * SIZE).map(|cell| {
            match hex.stones.map(|side| side >> cell & 1) {
                [1, _] => " X",
                [_, 1] => " O",
                _ => " .",
            }
        });
        println!("{:row$}{}", "", marks.collect::<String>());
    }
    assert_eq!(hex.status(), Status::Won(Player::First));
    println!("X wins.");
    Ok(())
}
