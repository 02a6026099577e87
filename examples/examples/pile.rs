//! A whole game in three methods, and its perfect opponent.

use menace::prelude::*;

/// Players take one to three stones in turn. Whoever takes the last stone wins.
#[derive(Clone, Hash)]
struct Pile {
    stones: u32,
    turn: Player,
}

impl Game for Pile {
    type Move = u32;

    fn status(&self) -> Status {
        match self.stones {
            0 => Status::Won(self.turn.other()),
            _ => Status::Turn(self.turn),
        }
    }

    fn moves(&self, out: &mut Vec<u32>) {
        out.extend(1..=self.stones.min(3));
    }

    fn play(&mut self, take: u32) {
        self.stones -= take;
        self.turn = self.turn.other();
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let pile = Pile {
        stones: 201,
        turn: Player::First,
    };
    let analysis = Engine::new().solve(&pile)?;
    assert_eq!(analysis.best_move(), Some(1));
    Ok(())
}
