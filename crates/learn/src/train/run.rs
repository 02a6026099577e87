//! The rounds of training. In each, the last round's weights play while the students learn.

use menace_search::game::Rules;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::replay::Replay;
use super::self_play::{Player, Style};
use super::student::{Course, Lesson, Student};
use crate::error::TrainError;
use crate::features::{Features, Layout};
use crate::model::weights::Weights;
use crate::source::Source;

/// Rounds start short, so that a small game is learnt soon, and grow to this many positions.
const LONGEST_ROUND: usize = 16_384;
const SHORTEST_ROUND: usize = 256;
/// A round's games are cut into so many tasks, whatever the number of threads, so that a seed repeats.
const TASKS: u64 = 16;
/// The most samples that a network learns from at one time.
const WINDOW: usize = 1 << 17;
const SMALLEST_WINDOW: usize = 1024;

pub(super) struct Run<'a> {
    layout: &'a Layout,
    course: Course,
    pub(super) weights: Weights,
    students: Vec<(Student, Replay)>,
    /// For each student, the samples that it has yet to study.
    due: Vec<usize>,
    pub(super) rng: ChaCha8Rng,
    pub(super) games: u64,
    positions: usize,
    /// The mean length of the latest games.
    pub(super) plies: f32,
    /// It is tuned as training goes, since games differ in how far apart their moves' values lie.
    noise: f32,
}

/// What one task played.
struct Played {
    games: u64,
    evaluations: usize,
    deviations: usize,
    replays: Vec<Replay>,
}

impl<'a> Run<'a> {
    /// How many samples each replay may hold within `memory`.
    pub(super) fn window(
        course: &Course,
        inputs: usize,
        networks: usize,
        memory: usize,
    ) -> Result<usize, TrainError> {
        let sample = Replay::sample_bytes(inputs, course.scale.outputs);
        // A vector that grows may take twice its length.
        let fixed = networks * course.student_bytes(inputs) + 2 * LONGEST_ROUND * sample;
        let window = memory.saturating_sub(fixed) / (2 * networks * sample);
        if window < SMALLEST_WINDOW {
            let needed = fixed + 2 * networks * sample * SMALLEST_WINDOW;
            return Err(TrainError::Memory {
                needed,
                limit: memory,
            });
        }
        Ok(window.min(WINDOW))
    }

    pub(super) fn new(
        layout: &'a Layout,
        course: Course,
        weights: Weights,
        window: usize,
        rng: ChaCha8Rng,
    ) -> Self {
        let replay = Replay::new(layout.len, course.scale.outputs, window);
        let students =
            (weights.networks.iter()).map(|it| (Student::new(&course, it), replay.clone()));
        Self {
            layout,
            students: students.collect(),
            due: vec![0; weights.networks.len()],
            course,
            weights,
            rng,
            games: 0,
            positions: 0,
            plies: 64.0,
            noise: 0.1,
        }
    }

    /// Plays at most `most_games`. `done` is the share of the budget that is spent.
    pub(super) fn round<G: Rules<K> + Features, K>(
        &mut self,
        source: &Source<'_, G>,
        most_games: u64,
        done: f32,
    ) -> Result<(), TrainError> {
        let positions = (self.positions / 32).clamp(SHORTEST_ROUND, LONGEST_ROUND);
        let games = ((positions as f32 / self.plies).ceil() as u64).min(most_games);
        let (style, lesson, seed) = (self.style(done), self.lesson(done), self.rng.random());
        let rng_of = |stream: u64| {
            let mut rng = ChaCha8Rng::seed_from_u64(seed);
            rng.set_stream(stream);
            rng
        };
        let Self {
            layout,
            course,
            weights,
            students,
            due,
            ..
        } = self;
        let play = |task: u64| {
            let (mut rng, mut player) = (rng_of(task), Player::<G, K>::new(weights, layout));
            let mut replays =
                vec![Replay::new(layout.len, course.scale.outputs, usize::MAX); due.len()];
            let mut ended = 0;
            for _ in 0..(games + task) / TASKS {
                ended +=
                    u64::from(player.play_and_record(source, style, &mut rng, &mut replays)?);
            }
            Ok(Played {
                games: ended,
                evaluations: player.evaluations,
                deviations: player.deviations,
                replays,
            })
        };
        let study = |(number, (student, replay)): (usize, &mut (Student, Replay))| {
            let window = (replay.added() / 4).max(SMALLEST_WINDOW);
            let lesson = Lesson {
                samples: due[number],
                window,
                ..lesson
            };
            student.study(
                course,
                replay,
                lesson,
                source.cancel,
                &mut rng_of(TASKS + number as u64),
            );
            student.rounded(course)
        };
        let (networks, played): (_, Result<Vec<_>, TrainError>) = rayon::join(
            || students.par_iter_mut().enumerate().map(study).collect(),
            || {
                (TASKS.saturating_sub(games)..TASKS)
                    .into_par_iter()
                    .map(play)
                    .collect()
            },
        );
        self.weights.networks = networks;
        self.collect(&played?);
        Ok(())
    }

    fn collect(&mut self, played: &[Played]) {
        let games: u64 = played.iter().map(|task| task.games).sum();
        let evaluations: usize = played.iter().map(|task| task.evaluations).sum();
        for (number, (_, replay)) in self.students.iter_mut().enumerate() {
            let before = replay.added();
            for task in played {
                replay.append(&task.replays[number]);
            }
            self.due[number] = replay.added() - before;
        }
        let positions: usize = self.due.iter().sum();
        // Where a position is dear to play, for its many moves, it is studied more often.
        let repeats = (1.0 + evaluations as f32 / positions.max(1) as f32 / 16.0).min(8.0);
        for due in &mut self.due {
            *due = (*due as f32 * repeats) as usize;
        }
        if games > 0 {
            self.plies = (positions as f32 / games as f32).max(1.0);
            let deviations: usize = played.iter().map(|task| task.deviations).sum();
            let is_too_tame = (deviations as f32) < self.wanted_deviation() * positions as f32;
            self.noise = (self.noise * if is_too_tame { 1.1 } else { 0.9 }).clamp(1e-4, 2.0);
        }
        (self.games, self.positions) = (self.games + games, self.positions + positions);
    }

    /// The share of the moves that should be other than the best. Without an opponent, chance
    /// explores enough, and one slip ends a long game.
    fn wanted_deviation(&self) -> f32 {
        let a_game = if self.course.scale.seats == 1 {
            0.2
        } else {
            4.0
        };
        (a_game / self.plies).min(0.12)
    }

    fn style(&self, done: f32) -> Style {
        // A very short game is soon known by heart, and only random moves then find its refutations.
        let shortness = 1.0 - self.plies / 16.0;
        Style {
            opening: (self.plies / 6.0).clamp(2.0, 8.0) as usize,
            // A gross slip teaches less than a slight one, and ends a good game.
            exploration: (self.wanted_deviation() / 8.0).max(0.5 * shortness),
            noise: self.noise,
            trace_decay: 0.9,
            // Haste guides a player that never wins yet, but it bends the values, so it fades.
            discount: 1.0 - (0.3 * (1.0 - done) + 0.02) / self.plies.max(8.0),
        }
    }

    fn lesson(&self, done: f32) -> Lesson {
        Lesson {
            samples: 0,
            window: 0,
            // Many noisy steps at first, and then fewer exact ones.
            batch: (self.positions / 4096).clamp(32, 512),
            rate: 0.003 * (1.02 - done),
        }
    }
}
