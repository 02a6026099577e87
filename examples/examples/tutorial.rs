//! The game of `docs/game-tutorial.md`: Maxit on 4×4, solved with one more hook at each step.

use std::ops::RangeInclusive;
use std::time::Instant;

use menace::game::{Checker, wide_hash};
use menace::prelude::*;

const SIDE: usize = 4;
const CELLS: usize = SIDE * SIDE;

/// `STEP` switches the hooks on one by one. A real game would simply have them.
#[derive(Clone, Hash)]
struct Maxit<const STEP: u8> {
    /// A taken cell is 0.
    cells: [u8; CELLS],
    current: usize,
    lead: i32,
    turn: Player,
}

impl<const STEP: u8> Maxit<STEP> {
    fn new(board: usize) -> Self {
        let cells =
            std::array::from_fn(|at| ((at + 3) * (at + board) * 37 % 101 % CELLS) as u8 + 1);
        Self {
            cells,
            current: 0,
            lead: 0,
            turn: Player::First,
        }
    }

    /// The cells that are left in the row and the column of `from`.
    fn open(&self, from: usize) -> impl Iterator<Item = usize> {
        let row = from / SIDE * SIDE..(from / SIDE + 1) * SIDE;
        let column = (from % SIDE..CELLS)
            .step_by(SIDE)
            .filter(move |&at| at != from);
        row.chain(column).filter(|&at| self.cells[at] > 0)
    }
}

impl<const STEP: u8> Game for Maxit<STEP> {
    type Move = usize;

    fn status(&self) -> Status {
        match self.open(self.current).next() {
            Some(_) => Status::Turn(self.turn),
            None => Status::Scored,
        }
    }

    fn moves(&self, out: &mut Vec<usize>) {
        out.extend(self.open(self.current));
    }

    fn play(&mut self, cell: usize) {
        self.lead += self.turn.sign() * i32::from(std::mem::take(&mut self.cells[cell]));
        (self.current, self.turn) = (cell, self.turn.other());
    }

    fn score(&self) -> i32 {
        self.lead
    }

    fn key(&self) -> u128 {
        if STEP < 1 {
            return wide_hash(self);
        }
        let left = self
            .cells
            .iter()
            .fold(0, |bits, &value| bits << 1 | u128::from(value > 0));
        left << 5 | self.current as u128
    }

    fn plies_left(&self) -> Option<u32> {
        (STEP >= 2).then(|| self.cells.iter().filter(|&&value| value > 0).count() as u32)
    }

    fn priority(&self, &cell: &usize) -> Option<i32> {
        (STEP >= 3).then(|| {
            let replies = self.open(cell).filter(|&at| at != cell);
            let reply = replies.map(|at| self.cells[at]).max().unwrap_or(0);
            3 * i32::from(self.cells[cell]) - 2 * i32::from(reply)
        })
    }

    fn bounds(&self) -> RangeInclusive<Value> {
        if STEP < 4 {
            return Value::loss_in(0)..=Value::win_in(0);
        }
        // Nobody gains more than all that is left. Above all, nobody wins outright.
        let left: i32 = self.cells.iter().map(|&value| i32::from(value)).sum();
        Value::points(self.lead - left)..=Value::points(self.lead + left)
    }
}

fn solve<const STEP: u8>(hook: &str) -> Result<Vec<Value>, Box<dyn std::error::Error>> {
    Checker::new().check(&Maxit::<STEP>::new(0))?;
    let (mut engine, start) = (Engine::new(), Instant::now());
    let (mut values, mut nodes) = (Vec::new(), 0);
    for board in 0..100 {
        let analysis = engine.solve(&Maxit::<STEP>::new(board))?;
        values.push(analysis.value());
        nodes += analysis.nodes();
    }
    println!(
        "{hook:<14} {nodes:>11} nodes {:>7.2} s",
        start.elapsed().as_secs_f64()
    );
    Ok(values)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let values = solve::<0>("score alone")?;
    assert_eq!(solve::<1>("+ key")?, values);
    assert_eq!(solve::<2>("+ plies_left")?, values);
    assert_eq!(solve::<3>("+ priority")?, values);
    assert_eq!(solve::<4>("+ bounds")?, values);
    Ok(())
}
