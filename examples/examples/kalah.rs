//! Plugs in a game from outside the crate: Kalah, with its extra turns and its margin.
//!
//! Sow the seeds of one of your pits anticlockwise, into your own store but not the other. If the
//! last seed lands in your store, go again. If it lands in an empty pit of yours, it and any seeds
//! opposite go to your store. When one side is empty, the other stores its own seeds.

use std::ops::RangeInclusive;

use menace::game::wide_hash;
use menace::prelude::*;

const PITS: usize = 6;

#[derive(Clone, Hash)]
struct Kalah {
    /// The mover's pits and store, then the other's.
    ring: [u8; 2 * PITS + 2],
    turn: Player,
}

impl Kalah {
    fn new(seeds: u8) -> Self {
        let mut ring = [seeds; 2 * PITS + 2];
        (ring[PITS], ring[2 * PITS + 1]) = (0, 0);
        let turn = Player::First;
        Self { ring, turn }
    }

    /// The mover's pits, and the other's.
    fn sides(&self) -> [&[u8]; 2] {
        [&self.ring[..PITS], &self.ring[PITS + 1..=2 * PITS]]
    }

    /// The seeds on each of those sides.
    fn seeds(&self) -> [i32; 2] {
        self.sides().map(|pits| pits.iter().sum::<u8>().into())
    }
}

impl Game for Kalah {
    type Move = usize;

    fn status(&self) -> Status {
        if self.seeds().contains(&0) {
            Status::Scored
        } else {
            Status::Turn(self.turn)
        }
    }

    fn moves(&self, out: &mut Vec<usize>) {
        out.extend((0..PITS).rev().filter(|&pit| self.ring[pit] > 0));
    }

    fn play(&mut self, mut pit: usize) {
        for _ in 0..std::mem::take(&mut self.ring[pit]) {
            pit = (pit + 1) % (2 * PITS + 1);
            self.ring[pit] += 1;
        }
        if pit < PITS && self.ring[pit] == 1 {
            self.ring[pit] = 0;
            self.ring[PITS] += 1 + std::mem::take(&mut self.ring[2 * PITS - pit]);
        }
        if pit != PITS {
            self.ring.rotate_left(PITS + 1);
            self.turn = self.turn.other();
        }
    }

    // That is a whole game, but for who wins.
    fn score(&self) -> i32 {
        let stored = i32::from(self.ring[PITS]) - i32::from(self.ring[2 * PITS + 1]);
        let swept = match self.seeds() {
            [own @ 0, other] | [own, other @ 0] => own - other,
            _ => 0,
        };
        (stored + swept) * self.turn.sign()
    }

    // The rest is for speed. Every end is scored, so the stores need not be in the key.
    fn key(&self) -> u128 {
        wide_hash(&(self.sides(), self.turn))
    }

    fn bounds(&self) -> RangeInclusive<Value> {
        let in_play: i32 = self.seeds().iter().sum();
        Value::from_margin(self.score() - in_play)..=Value::from_margin(self.score() + in_play)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let start = Kalah::new(2);
    Checker::new().check(&start)?;

    let analysis = Engine::new().solve(&start)?;
    println!(
        "With two seeds a pit, the first player's margin is {}.",
        analysis.value()
    );
    println!("Best play: {:?}", analysis.line());

    let mut end = start;
    for &pit in analysis.line() {
        end.play(pit);
    }
    assert_eq!(end.status(), Status::Scored);
    assert_eq!(Value::from_margin(end.score()), analysis.value());
    Ok(())
}
