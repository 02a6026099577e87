//! Sets a search up: its root, its table and its threads.

use std::sync::atomic::{AtomicBool, AtomicU64};

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use menace_base::parallel;

use super::claims::Claims;
use super::deepen::{Aim, Deepening};
use super::root::RootSearch;
use super::selective::{Heuristics, Memory};
use super::shared::Shared;
use super::team::{Member, Team};
use super::{Engine, Search};
use crate::game::{Evaluation, Game, GameError, Player, wide_hash};
use crate::search::Analysis;
use crate::search::level::settle_for;
use crate::search::limits::Budget;
use crate::search::repeats::Repeats;
use crate::search::request::Root;
use crate::search::sample::random_play;

/// What the entries in an engine's table came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Provenance {
    /// A hash of the root.
    root: u128,
    /// A hash of the positions that the history made draws.
    draws: u128,
    is_selective: bool,
}

impl Engine {
    /// Empties the table, unless it is wanted and its values still hold. Says whether the search
    /// goes on from the last one.
    fn prepare_table(&mut self, now: Provenance, resumes: bool) -> bool {
        let last = self.provenance.replace(now);
        let resumes = resumes && last == Some(now);
        let holds = last.is_some_and(|last| {
            Provenance {
                root: now.root,
                ..last
            } == now
        });
        if !resumes {
            self.table.begin(self.keeps_table && holds);
            self.is_tactical &= self.keeps_table && holds;
            self.memories.retain(|_| self.is_tactical);
        }
        resumes
    }
}

pub(super) fn run<G: Game>(search: Search<'_, G>) -> Result<Analysis<G::Move>, GameError> {
    let Search {
        engine,
        mut request,
        race,
        hasher,
        ..
    } = search;
    let game = request.game;
    let evaluator = match request.evaluation {
        Some(Evaluation::Margin(evaluator, _)) => Some(evaluator),
        _ => None,
    };
    request.all_moves |= request.temperature() > 0.0;
    let mut budget = request.budget();
    let (mover, mut legal) = match request.root()? {
        Root::Open(_, actor, legal) => (Player::in_seat(actor.seat().unwrap_or(0)), legal),
        Root::Over(analysis) => return Ok(analysis),
    };
    let is_wanted = |one: &G::Move| search.among.contains(one);
    let is_restricted = legal.iter().any(is_wanted) && !legal.iter().all(is_wanted);
    legal.retain(|one| !is_restricted || is_wanted(one));
    if let Some(seed) = engine.seed {
        legal.shuffle(&mut ChaCha8Rng::seed_from_u64(seed ^ game.key() as u64));
    }
    let aim = match search.aim {
        Aim::Outcome if request.all_moves => Aim::Value,
        aim => aim,
    };
    let hasher = hasher.filter(|_| aim == Aim::Selective);
    let repeats = Repeats::new(request.history, game);
    let provenance = Provenance {
        root: wide_hash(game),
        draws: repeats.fingerprint(),
        is_selective: hasher.is_some(),
    };
    let fits = |so_far: &&Analysis<_>| so_far.line.first().is_some_and(|best| legal.contains(best));
    let so_far = search.so_far.filter(fits);
    let resumes = engine.prepare_table(provenance, so_far.is_some());
    let so_far = so_far.filter(|_| resumes);
    let spent = so_far.map_or(0, Analysis::nodes);
    let limits = request.limits.and(request.level.limits_after(spent));
    budget.tighten(limits);
    engine.is_tactical = engine.is_tactical || hasher.is_some() && has_noisy_moves(game, &budget);

    let threads = race.map_or(1, |_| parallel::current_num_threads());
    let shared = Shared {
        table: &engine.table,
        budget,
        evaluator,
        fixed_depth: limits.depth.is_some() && aim != Aim::Selective,
        is_tactical: engine.is_tactical,
        fastest_first: aim == Aim::Outcome,
        nodes: AtomicU64::new(0),
        answered: AtomicBool::new(false),
        claims: (threads > 1).then(Claims::new),
    };
    let analysis = so_far.cloned().unwrap_or_else(|| Analysis {
        line: vec![legal[0].clone()],
        ..Analysis::new(mover, shared.evaluate(game).seen_by(mover))
    });
    let members = (0..threads).map(|_| {
        let heuristics = hasher.map(|hasher| {
            let memory = engine.memories.pop();
            Heuristics::new(
                hasher,
                memory.unwrap_or_else(|| Memory::new(shared.is_tactical)),
            )
        });
        Member::new(&shared, game, repeats.clone(), heuristics)
    });
    let root = RootSearch {
        team: Team::new(members.collect(), race),
        game,
        legal,
        is_restricted,
        all_moves: request.all_moves,
        breaks_ties: engine.seed.is_some(),
    };
    let mut deepening = Deepening::new(root, aim, limits);
    let mut analysis = deepening.run(analysis, &mut request)?;
    if !deepening.left_a_sound_table() {
        engine.provenance = None;
    }
    if shared.is_tactical {
        engine.memories.extend(deepening.into_memories().rev());
    }
    let seed = engine.seed.unwrap_or(0) ^ provenance.root as u64;
    let temperature = request.temperature_for(&analysis);
    slip(&mut analysis, temperature, seed);
    Ok(analysis)
}

/// Whether random play from `root` soon comes to a noisy move.
fn has_noisy_moves<G: Game>(root: &G, budget: &Budget) -> bool {
    const PLIES: usize = 64;
    let mut noisy = Vec::new();
    (random_play(root, budget).take(PLIES).flatten()).any(|(game, ..)| {
        game.noisy_moves(&mut noisy);
        !noisy.is_empty()
    })
}

/// Lets a low level settle for a worse move, though never one that gives up a win or loses outright.
fn slip<M: Clone>(analysis: &mut Analysis<M>, temperature: f64, seed: u64) {
    let margins = analysis.moves.iter().map_while(|one| one.value.margin());
    let margins: Vec<_> = margins.map(f64::from).collect();
    if let index @ 1.. = settle_for(&margins, temperature, seed) {
        let settled_for = &analysis.moves[index];
        analysis.line = vec![settled_for.chosen.clone()];
        analysis.proven &= settled_for.value == analysis.value;
        analysis.value = settled_for.value;
    }
}
