//! The engine's other modes: selective, for the outcome alone, and in slices.

use menace::game::{Outcome, Record};
use menace::games::{ConnectFour, Maxit, Othello};
use menace::prelude::*;

use crate::engine::random_games;
use crate::parallel::on_threads;

#[test]
fn what_a_selective_search_is_sure_of_is_true() {
    let mut exact = 0;
    for (seed, game) in random_games(1600) {
        let truth = game.truth().seen_by(game.status().turn().unwrap());
        let mut engine = Engine::new().keep_table().seed(seed);
        let some = [Limits::depth(2), Limits::nodes(40), Limits::depth(5)];
        for limits in some.into_iter().chain([Limits::NONE]) {
            let analysis = engine
                .analyse(&game)
                .limits(limits)
                .selective()
                .run()
                .unwrap();
            assert!(
                !analysis.is_exact() || analysis.value() == truth,
                "seed {seed}"
            );
            assert!(
                analysis.outcome().is_some() || limits != Limits::NONE,
                "seed {seed}"
            );
            assert!(
                analysis.outcome().is_none_or(|it| it == truth.outcome()),
                "seed {seed}"
            );
            let mut record = Record::new(game.clone()).unwrap();
            assert!(!analysis.line().is_empty(), "seed {seed}");
            analysis
                .line()
                .iter()
                .for_each(|&exit| record.play(exit).unwrap());
            exact += usize::from(analysis.is_exact());
        }
        // What the selective searches left in the table does not spoil an exact one.
        assert_eq!(engine.solve(&game).unwrap().value(), truth, "seed {seed}");
    }
    assert!(exact > 1000, "{exact}");
}

#[test]
fn it_finds_a_deep_win_on_any_threads_and_values_every_move() {
    let game: ConnectFour = "32164625".parse().unwrap();
    let truth = Engine::new().analyse(&game).run().unwrap();
    for threads in [1, 3] {
        let analysis = on_threads(threads, || {
            let mut engine = Engine::new();
            let search = engine.analyse(&game).limits(Limits::depth(25));
            search.selective().parallel().run().unwrap()
        });
        assert_eq!(analysis.outcome(), truth.outcome());
    }
    let mut engine = Engine::new();
    let search = engine.analyse(&game).limits(Limits::depth(6));
    let analysis = search.selective().all_moves().run().unwrap();
    assert_eq!(analysis.candidates().len(), 7);
    assert_eq!(
        analysis.best_move().as_ref(),
        Some(analysis.candidates()[0].as_move())
    );
}

#[test]
fn it_beats_the_exact_search_at_equal_nodes() {
    let [plain, selective] = [(); 2].map(|()| Contestant::engine(Limits::nodes(2000)));
    let arena = Arena::new(|_| Othello::new()).games(100);
    let tally = arena.run(&selective.selective(), &plain).unwrap();
    assert!(tally.share() > 0.55, "{tally}");
}

#[test]
fn the_outcome_alone_is_that_of_brute_force_and_its_move_keeps_it() {
    for (seed, game) in random_games(1600) {
        let mover = game.status().turn().unwrap();
        let truth = game.truth().seen_by(mover);
        let analysis = Engine::new().analyse(&game).outcome_only().run().unwrap();
        assert_eq!(analysis.outcome(), Some(truth.outcome()), "seed {seed}");
        assert!(
            !analysis.is_exact() || analysis.value() == truth,
            "seed {seed}"
        );
        let after = game.after(analysis.best_move().unwrap()).truth();
        assert_eq!(
            after.seen_by(mover).outcome(),
            truth.outcome(),
            "seed {seed}"
        );
    }
}

/// The first player places dominoes upright on a 6×6 board, and the second sideways.
#[derive(Clone, Hash)]
struct Domineering(u64, Player);

impl Domineering {
    fn shape(&self) -> u64 {
        [0x101, 0b11][self.1.index()]
    }
}

impl Game for Domineering {
    type Move = u32;

    fn status(&self) -> Status {
        Status::Turn(self.1)
    }

    fn moves(&self, out: &mut Vec<u32>) {
        out.extend((0..48).filter(|at| self.shape() << at & !self.0 == 0));
    }

    fn play(&mut self, at: u32) {
        *self = Self(self.0 ^ self.shape() << at, self.1.other());
    }

    fn no_moves(&self) -> Option<Status> {
        Some(Status::Won(self.1.other()))
    }
}

#[test]
fn the_outcome_of_domineering_takes_few_nodes() {
    let game = Domineering(0x3f3f_3f3f_3f3f, Player::First);
    let analysis = Engine::new().analyse(&game).outcome_only().run().unwrap();
    assert_eq!(analysis.outcome(), Some(Outcome::Win));
    // That is what a plain win-or-loss search takes with the fewest replies first.
    assert!(analysis.nodes() <= 181_637, "{}", analysis.nodes());
}

#[test]
fn slices_reach_the_exact_value_with_little_waste() {
    let slice = Limits::nodes(3000);
    for seed in 0..3 {
        let (game, mut engine) = (Maxit::random(4, seed).unwrap(), Engine::new());
        let whole = engine.search(&game, Limits::nodes(u64::MAX)).unwrap();
        let mut so_far = engine.search(&game, slice).unwrap();
        while !so_far.is_exact() {
            assert!(so_far.nodes() < 3 * whole.nodes(), "seed {seed}");
            so_far = engine
                .analyse(&game)
                .limits(slice)
                .resume(&so_far)
                .run()
                .unwrap();
        }
        assert_eq!(so_far.value(), whole.value());

        let other = Maxit::random(5, seed).unwrap();
        let afresh = engine.analyse(&other).limits(slice).resume(&so_far).run();
        assert_eq!(afresh, Engine::new().search(&other, slice));
    }
}
