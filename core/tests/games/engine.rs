//! The engine against plain minimax and brute force.

use std::collections::BTreeSet;
use std::sync::Mutex;

use menace::game::Record;
use menace::games::{ConnectFour, Maxit, TicTacToe};
use menace::prelude::*;
use menace::search::minimax;

use crate::lines::{assert_line_delivers, one_ply_later};
use crate::random_games::{LEVELS, RandomGame, Shape};

pub(crate) fn random_games(count: u64) -> impl Iterator<Item = (u64, RandomGame)> {
    (0..count).map(|seed| (seed, RandomGame::new(seed, Shape::from_bits(seed))))
}

fn engines() -> [Engine; 3] {
    [
        Engine::new(),
        Engine::new().memory_limit(0),
        Engine::new().memory_limit(256).seed(1),
    ]
}

#[test]
fn solved_values_equal_brute_force_and_minimax() {
    let mut engines = engines();
    for (seed, game) in random_games(3200) {
        let plain = minimax(&game, u32::MAX, &Game::evaluate).unwrap();
        assert_eq!(plain.value_for(Player::First), game.truth(), "seed {seed}");
        assert_line_delivers(&game, &plain);
        for engine in &mut engines {
            let analysis = engine.solve(&game).unwrap();
            assert!(analysis.is_exact(), "seed {seed}");
            assert_eq!(analysis.value(), plain.value(), "seed {seed}");
            assert_eq!(analysis.outcome(), Some(plain.value().outcome()));
            assert_line_delivers(&game, &analysis);
            let best = game.after(analysis.best_move().unwrap());
            assert_eq!(one_ply_later(best.truth()), game.truth(), "seed {seed}");
        }
    }
}

#[test]
fn values_at_a_depth_equal_minimax_where_positions_recur_at_one_depth() {
    let mut engines = engines();
    for (seed, game) in random_games(1600).filter(|(seed, _)| !Shape::from_bits(*seed).skips) {
        for depth in 1..=LEVELS as u32 {
            let plain = minimax(&game, depth, &Game::evaluate).unwrap();
            for engine in &mut engines {
                let analysis = engine.search(&game, Limits::depth(depth)).unwrap();
                assert_eq!(
                    analysis.value(),
                    plain.value(),
                    "seed {seed}, depth {depth}"
                );
            }
        }
    }
}

#[test]
fn whatever_a_limited_search_calls_proven_is_true() {
    let mut proven = 0;
    for (seed, game) in random_games(1600) {
        let mut engine = Engine::new().keep_table();
        for limits in
            (1..6).flat_map(|size| [Limits::depth(size), Limits::nodes(9 * u64::from(size))])
        {
            let analysis = engine.search(&game, limits).unwrap();
            let truth = game.truth().seen_by(game.status().turn().unwrap());
            assert!(
                !analysis.is_exact() || analysis.value() == truth,
                "seed {seed}"
            );
            assert!(
                analysis
                    .outcome()
                    .is_none_or(|outcome| outcome == truth.outcome())
            );
            proven += usize::from(analysis.is_exact());
        }
    }
    assert!((2000..14_000).contains(&proven), "{proven} of 16,000");
}

#[test]
fn every_move_gets_its_exact_value() {
    for (seed, game) in random_games(640) {
        let analysis = Engine::new().analyse(&game).all_moves().run().unwrap();
        let mover = game.status().turn().unwrap();
        assert_eq!(
            analysis.candidates().len(),
            Record::new(game.clone()).unwrap().moves().len()
        );
        assert!(
            analysis
                .candidates()
                .is_sorted_by(|one, next| one.value() >= next.value())
        );
        for one in analysis.candidates() {
            assert!(one.is_exact());
            let truth = one_ply_later(game.after(*one.as_move()).truth());
            assert_eq!(one.value().seen_by(mover), truth, "seed {seed}");
        }
    }
}

#[test]
fn the_hooks_of_the_random_games_pass_the_checker() {
    for (seed, game) in random_games(64) {
        let coverage = Checker::new().check(&game);
        assert_eq!(
            coverage.map(|it| it.positions() - it.solved()),
            Ok(0),
            "seed {seed}"
        );
    }
}

#[test]
fn maxit_at_a_depth_equals_minimax_with_either_evaluation() {
    let greedy = |game: &Maxit| game.score();
    let mut engine = Engine::new();
    for (size, deepest) in [(1, 2), (2, 5), (3, 10), (4, 7), (6, 5), (10, 3)] {
        for (seed, depth) in (0..4).flat_map(|seed| (1..=deepest).map(move |depth| (seed, depth))) {
            let (game, limits) = (Maxit::random(size, seed).unwrap(), Limits::depth(depth));
            let own = engine.search(&game, limits).unwrap();
            assert_eq!(
                own.value(),
                minimax(&game, depth, &Game::evaluate).unwrap().value()
            );
            let other = engine
                .analyse(&game)
                .limits(limits)
                .evaluator(&greedy)
                .run();
            assert_eq!(
                other.unwrap().value(),
                minimax(&game, depth, &greedy).unwrap().value()
            );
        }
    }
}

#[test]
fn a_search_can_be_replayed_and_a_seed_picks_among_the_best_moves() {
    static ENGINE: Mutex<Engine> = Mutex::new(Engine::new());
    let game: ConnectFour = "4453".parse().unwrap();
    let search = || {
        ENGINE
            .lock()
            .unwrap()
            .search(&game, Limits::nodes(20_000))
            .unwrap()
    };
    assert_eq!(search(), search());
    assert_eq!(search().nodes(), 20_000);

    // Only the corners hold the draw against the centre.
    let game: TicTacToe = "5".parse().unwrap();
    let choice = |seed| {
        Engine::new()
            .seed(seed)
            .solve(&game)
            .unwrap()
            .best_move()
            .unwrap()
    };
    assert_eq!(
        (0..40).map(choice).collect::<BTreeSet<_>>(),
        [1, 3, 7, 9].into()
    );
    assert!((0..40).map(choice).eq((0..40).map(choice)));
}

#[test]
fn a_kept_table_saves_work() {
    let game: ConnectFour = "274552224131661".parse().unwrap();
    let mut engine = Engine::new().keep_table();
    let [first, second] = [(); 2].map(|()| engine.solve(&game).unwrap());
    assert_eq!(first.value(), second.value());
    assert!(second.nodes() * 10 < first.nodes());
}

#[test]
fn a_limit_that_is_never_reached_costs_a_search_for_the_outcome_nothing() {
    let game = menace::games::Hex::new(4).unwrap().after("a1").unwrap();
    let [free, limited] = [Limits::NONE, Limits::nodes(u64::MAX)].map(|limits| {
        Engine::new()
            .analyse(&game)
            .outcome_only()
            .limits(limits)
            .run()
            .unwrap()
    });
    assert_eq!(free.outcome(), Some(menace::game::Outcome::Win));
    assert_eq!(free, limited);
}

#[test]
fn results_can_be_fields_of_a_type_that_is_eq() {
    use menace::search::{Analysis, ArenaError, Tally};
    #[derive(Debug, PartialEq, Eq)]
    struct Kept(Analysis<u8>, Result<Tally, ArenaError>);
    let kept = |moves: &str| {
        let game: TicTacToe = moves.parse().unwrap();
        Kept(Engine::new().solve(&game).unwrap(), Ok(Tally::default()))
    };
    assert_eq!(kept("52"), kept("52"));
    assert_ne!(kept("52"), kept("51"));
}
