//! Games that go round in circles, against brute force that follows the rule to the letter.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use menace::game::Record;
use menace::prelude::*;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::random_games::one_ply_later;

/// A token on a random graph. With its `Rc`, this game is not `Send` either.
#[derive(Clone)]
struct Maze<const TIMES: u32> {
    rooms: Rc<Vec<(Status, Vec<usize>)>>,
    at: usize,
}

const ENDS: [Status; 4] = [
    Status::Won(Player::First),
    Status::Won(Player::Second),
    Status::Scored,
    Status::Scored,
];

impl<const TIMES: u32> Maze<TIMES> {
    fn new(open: usize, rng: &mut ChaCha8Rng) -> Self {
        let room = |_| {
            let mover = *[Player::First, Player::Second].choose(rng).unwrap();
            let mut doors: Vec<_> = (0..2).map(|_| rng.random_range(0..open)).collect();
            doors.push(rng.random_range(0..open + ENDS.len()));
            doors.sort_unstable();
            doors.dedup();
            (Status::Turn(mover), doors)
        };
        let rooms = (0..open).map(room).chain(ENDS.map(|end| (end, Vec::new())));
        Self {
            rooms: Rc::new(rooms.collect()),
            at: 0,
        }
    }

    /// The first player's value, given how often each room has been entered before.
    fn truth(&self, entered: &mut [u32]) -> Value {
        let mover = match self.status() {
            Status::Won(winner) => return Value::win_in(0).seen_by(winner),
            Status::Turn(_) if entered[self.at] + 1 >= TIMES => return Value::DRAW,
            Status::Turn(mover) => mover,
            _ => return Value::from_margin(self.score()),
        };
        entered[self.at] += 1;
        let doors = self.rooms[self.at].1.iter();
        let values = doors.map(|&at| one_ply_later(Self { at, ..self.clone() }.truth(entered)));
        let best = values.max_by_key(|value| value.seen_by(mover));
        entered[self.at] -= 1;
        best.unwrap()
    }
}

impl<const TIMES: u32> Hash for Maze<TIMES> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.at.hash(hasher);
    }
}

impl<const TIMES: u32> Game for Maze<TIMES> {
    type Move = usize;
    const REPETITIONS: u32 = TIMES;

    fn status(&self) -> Status {
        self.rooms[self.at].0
    }

    fn moves(&self, out: &mut Vec<usize>) {
        out.extend(&self.rooms[self.at].1);
    }

    fn play(&mut self, door: usize) {
        self.at = door;
    }

    fn score(&self) -> i32 {
        [3, -2][self.at % 2]
    }

    fn repetition_key(&self) -> Option<u128> {
        Some(self.at as u128)
    }
}

/// Checks every position of random games in random mazes. Gives how many values the history changed.
fn check_mazes<const TIMES: u32>(open: usize, mazes: u64) -> usize {
    let mut changed = 0;
    for seed in 0..mazes {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut record = Record::new(Maze::<TIMES>::new(open, &mut rng)).unwrap();
        let mut entered = vec![0; open];
        let mut engine = Engine::new().keep_table().seed(seed);
        loop {
            let (game, history) = (record.position(), record.history());
            let truth = game.truth(&mut entered);
            changed += usize::from(truth != game.truth(&mut vec![0; open]));
            let analysis = engine.analyse(game).history(history).run().unwrap();
            assert_eq!(analysis.value_for(Player::First), truth, "seed {seed}");
            assert!(analysis.is_exact());

            let mut mcts = Mcts::new();
            let sampled = mcts
                .analyse(game)
                .history(history)
                .limits(Limits::nodes(300))
                .run();
            let outcome = sampled.unwrap().outcome();
            assert!(
                outcome.is_none() || outcome == analysis.outcome(),
                "seed {seed}"
            );

            let Some(&door) = record.moves().choose(&mut rng) else {
                assert_eq!(record.result(), Some(truth));
                break;
            };
            entered[game.at] += 1;
            let best = Maze {
                at: analysis.best_move().unwrap(),
                ..game.clone()
            };
            assert_eq!(
                one_ply_later(best.truth(&mut entered)),
                truth,
                "seed {seed}"
            );
            record.play(door).unwrap();
        }
    }
    changed
}

#[test]
fn values_are_exact_when_the_second_time_draws() {
    assert!(check_mazes::<2>(12, 1500) > 500);
}

#[test]
fn values_are_exact_when_the_third_time_draws() {
    assert!(check_mazes::<3>(6, 600) > 100);
}

#[test]
fn the_checker_comes_out_of_a_maze() {
    let maze = Maze::<2>::new(12, &mut ChaCha8Rng::seed_from_u64(1));
    assert!(Checker::new().check(&maze).unwrap().positions() > 4);
}
