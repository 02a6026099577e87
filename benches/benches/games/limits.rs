//! How closely searches keep to their limits on time and memory.

use std::time::{Duration, Instant};

use menace::games::{Chess, ConnectFour, Maxit, Othello, PlacementGame};
use menace::pieces::Queen;
use menace::prelude::*;
use menace_benches::{measure_once, on_threads, wanted};

pub(crate) fn run() {
    if wanted("limits: memory") {
        memory();
    }
    if wanted("limits: time") {
        overrun("maxit", &Maxit::random(10, 1).expect("the size is allowed"));
        overrun("connect4", &ConnectFour::new());
        overrun("othello", &Othello::new());
        overrun("chess", &Chess::new());
        let queens = PlacementGame::new(Queen, Board::square(16));
        overrun("placement", &queens.expect("the board fits"));
    }
}

type Searcher<'a, M> = dyn Fn(&mut Engine, &mut Mcts, Limits) -> Option<M> + 'a;

/// Prints the most that each kind of search runs over its time, from a new searcher each time.
fn overrun<G: Game<Move: Send> + Send + Sync>(name: &str, game: &G) {
    let worst = |search: &Searcher<'_, G::Move>| {
        let late = [1, 3, 10, 30, 100, 300, 1500]
            .map(Duration::from_millis)
            .map(|time| {
                let (mut engine, mut mcts, start) = (Engine::new(), Mcts::new(), Instant::now());
                assert!(search(&mut engine, &mut mcts, Limits::time(time)).is_some());
                start.elapsed().saturating_sub(time)
            });
        late.into_iter().max().unwrap_or_default().as_secs_f64() * 1000.0
    };
    let alone = worst(&|engine, _, limits| engine.search(game, limits).ok()?.best_move());
    let sampled = worst(&|_, mcts, limits| mcts.search(game, limits).ok()?.best_move());
    let together = on_threads(2, || {
        worst(&|engine, _, limits| {
            engine
                .analyse(game)
                .limits(limits)
                .parallel()
                .run()
                .ok()?
                .best_move()
        })
    });
    println!(
        "limits: time, {name:<10} latest by {alone:.2} ms alone, {together:.2} ms on two threads, \
         {sampled:.2} ms for MCTS"
    );
}

/// Runs searches that would outgrow 16 MiB, and checks what the process gains.
fn memory() {
    const LIMIT: u64 = 16;
    let game = ConnectFour::new();
    let check = |name: &str, search: &dyn Fn() -> Option<u8>| {
        let (idle, busy) = (measure_once(|| ()), measure_once(search));
        assert!(busy.result.is_some());
        if let Some((idle, busy)) = idle.megabytes.zip(busy.megabytes) {
            let gained = busy.saturating_sub(idle);
            println!("limits: memory, {name} gains {gained} MiB under a limit of {LIMIT} MiB");
            // The gauge rounds to whole MiB.
            assert!(gained <= LIMIT + 1);
        }
    };
    check("MCTS", &|| {
        let mut mcts = Mcts::new().memory_limit((LIMIT << 20) as usize);
        mcts.search(&game, Limits::nodes(1_000_000))
            .ok()?
            .best_move()
    });
    check("the engine", &|| {
        let mut engine = Engine::new().memory_limit((LIMIT << 20) as usize);
        engine
            .search(&game, Limits::nodes(20_000_000))
            .ok()?
            .best_move()
    });
}
