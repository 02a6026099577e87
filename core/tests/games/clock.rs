//! Searches of a slow game stop by the clock. These count the calls that begin after the deadline,
//! which a busy machine can only make fewer.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use menace::prelude::*;

const TIME: Duration = Duration::from_millis(40);

/// A long game of twenty moves a turn, in which each move takes a while.
#[derive(Clone)]
struct Slow<'a> {
    played: u32,
    path: u64,
    timer: &'a Timer,
}

#[derive(Default)]
struct Timer {
    first_call: std::sync::OnceLock<Instant>,
    late_calls: AtomicUsize,
}

impl std::hash::Hash for Slow<'_> {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        (self.played, self.path).hash(hasher);
    }
}

impl Game for Slow<'_> {
    type Move = u64;

    fn status(&self) -> Status {
        match self.played {
            500 => Status::Draw,
            played => Status::Turn([Player::First, Player::Second][played as usize % 2]),
        }
    }

    fn moves(&self, out: &mut Vec<u64>) {
        out.extend(0..20);
    }

    fn play(&mut self, chosen: u64) {
        let is_late = self.timer.first_call.get_or_init(Instant::now).elapsed() > TIME;
        self.timer.late_calls.fetch_add(is_late.into(), Relaxed);
        std::thread::sleep(Duration::from_micros(200));
        self.played += 1;
        self.path = self.path.wrapping_mul(31).wrapping_add(chosen);
    }
}

#[test]
fn a_slow_game_is_stopped_within_a_few_moves_of_the_deadline() {
    let limits = Limits::time(TIME);
    let searches: [&dyn Fn(&Slow<'_>) -> _; 3] = [
        &|game| Engine::new().search(game, limits),
        &|game| Engine::new().analyse(game).limits(limits).selective().run(),
        &|game| Mcts::new().search(game, limits),
    ];
    for search in searches {
        let timer = &Timer::default();
        let game = Slow {
            played: 0,
            path: 0,
            timer,
        };
        assert!(search(&game).unwrap().best_move().is_some());
        assert!(
            timer.late_calls.load(Relaxed) <= 3,
            "{:?}",
            timer.late_calls
        );
    }
}
