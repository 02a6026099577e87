//! The plan of a search: deeper and deeper until the value is proven or a limit is reached.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::Search;
use super::bracket::Bracket;
use super::line::Goal;
use super::node::Node;
use super::order::Frame;
use super::team::{Answer, Claims, Crew, Halt, Member, Probe, Shared};
use super::window::{Found, Window};
use crate::game::{Game, GameError, MAX_DEPTH, Value};
use crate::search::limits::Budget;
use crate::search::repeats::Repeats;
use crate::search::request::Root;
use crate::search::{Analysis, Candidate, Limits};

pub(super) fn run<G: Game>(search: Search<'_, G>) -> Result<Analysis<G::Move>, GameError> {
    let (engine, mut request) = (search.engine, search.request);
    let (game, limits) = (request.game, request.limits);
    let budget = Budget::start(limits, request.cancel.take());
    let (mover, mut legal) = match request.root()? {
        Root::Open(mover, legal) => (mover, legal),
        Root::Over(value) => return Ok(Analysis::finished(value)),
    };
    if let Some(seed) = engine.seed {
        legal.shuffle(&mut ChaCha8Rng::seed_from_u64(seed ^ game.key() as u64));
    }
    (engine.table).begin(engine.keeps_table && game.repetition_key().is_none());

    let threads = search.crew.map_or(1, |_| rayon::current_num_threads());
    let shared = Shared {
        table: &engine.table,
        budget,
        evaluator: search.evaluator,
        fixed_depth: limits.depth.is_some(),
        nodes: AtomicU64::new(0),
        answered: AtomicBool::new(false),
        claims: (threads > 1).then(Claims::new),
    };
    let repeats = Repeats::new(request.history, game);
    let member = |_| Member::new(&shared, game, repeats.clone());
    let mut analysis = Analysis::new(mover, shared.evaluate(game).seen_by(mover));
    analysis.line.push(legal[0].clone());
    let mut team = Team {
        shared: &shared,
        members: (0..threads).map(member).collect(),
        crew: search.crew.filter(|_| threads > 1),
        game,
        legal,
        all_moves: request.all_moves,
        breaks_ties: engine.seed.is_some(),
    };

    while !(analysis.proven && has_only_proven_moves(&analysis)) {
        let Some(depth) = next_depth(analysis.depth, game.plies_left(), limits)? else {
            break;
        };
        match team.analyse(depth, &analysis) {
            Ok(deeper) => analysis = deeper,
            Err(Some(error)) => return Err(error),
            Err(None) => break,
        }
        team.distrust_stale_guesses();
        request.report(&analysis);
    }
    analysis.nodes = shared.nodes.load(Relaxed);
    Ok(analysis)
}

fn has_only_proven_moves<M>(analysis: &Analysis<M>) -> bool {
    analysis.moves.iter().all(Candidate::is_exact)
}

/// The depth to search after `done`, unless that was the last.
fn next_depth(done: u32, end: Option<u32>, limits: Limits) -> Result<Option<u32>, GameError> {
    let last = limits.depth.unwrap_or(u32::MAX);
    if done >= last {
        return Ok(None);
    }
    if done >= MAX_DEPTH {
        return limits
            .ends_anyway()
            .then_some(None)
            .ok_or(GameError::TooDeep);
    }
    // Depths near the end cost as much as the end itself. An exact search wants from the shallow
    // ones only a first guess; a limited one may have to play by them.
    let share = if limits == Limits::NONE { 8 } else { 2 };
    let leap = end.filter(|&end| end > done && end <= last.min(MAX_DEPTH) && done >= end / share);
    // With nothing to stop it early, the last depth but one would be searched only for its hints.
    let skips = done >= 4 && done + 2 == last && last <= MAX_DEPTH && !limits.ends_anyway();
    Ok(Some(leap.unwrap_or(done + 1 + u32::from(skips))))
}

struct Team<'a, G: Game> {
    shared: &'a Shared<'a, G>,
    members: Vec<Member<'a, G>>,
    crew: Option<Crew<G>>,
    game: &'a G,
    /// The root's moves, shuffled if ties are broken at random.
    legal: Vec<G::Move>,
    all_moves: bool,
    breaks_ties: bool,
}

impl<G: Game> Team<'_, G> {
    /// One complete depth.
    fn analyse(
        &mut self,
        depth: u32,
        previous: &Analysis<G::Move>,
    ) -> Result<Analysis<G::Move>, Halt> {
        let root = Node {
            mover: previous.mover,
            ply: 0,
            depth: depth as i16,
        };
        let is_exact = |found: Found| found.proven || root.sees_end_of(found.value);
        let mut analysis = Analysis::new(root.mover, Value::DRAW);
        analysis.depth = depth;
        let best = if self.all_moves {
            for chosen in self.legal.clone() {
                let earlier = previous.moves.iter().find(|known| known.chosen == chosen);
                let guess = earlier.map_or(previous.value, Candidate::value);
                let (found, _) = self.value_of(std::slice::from_ref(&chosen), root, guess, None)?;
                let (value, proven) = (found.value, is_exact(found));
                analysis.moves.push(Candidate {
                    chosen,
                    value,
                    proven,
                });
            }
            analysis.moves.sort_by_key(|one| Reverse(one.value));
            analysis.value = analysis.moves[0].value;
            analysis.proven = root.sees_end_of(analysis.value) || has_only_proven_moves(&analysis);
            analysis.moves[0].chosen.clone()
        } else {
            let mut frame = Frame::new(self.game.clone());
            self.shared.generate(&mut frame, root);
            let hint = (frame.moves.iter()).position(|one| *one == previous.line[0]);
            let hint = hint.filter(|_| previous.depth > 0);
            let (found, best) = self.value_of(&frame.moves, root, previous.value, hint)?;
            (analysis.value, analysis.proven) = (found.value, is_exact(found));
            self.break_tie(frame.moves.swap_remove(best), Goal::of(&analysis, root))?
        };
        analysis.line = Goal::of(&analysis, root).line(&mut self.members[0], best)?;
        analysis.nodes = self.shared.nodes.load(Relaxed);
        Ok(analysis)
    }

    /// In a game with cycles, old guesses can feed each other through the table for ever. So after
    /// a depth that made no guess of its own, the next does without them.
    fn distrust_stale_guesses(&mut self) {
        let guessed = self.members.iter().any(|member| member.worker.guessed);
        for Member { worker, .. } in &mut self.members {
            (worker.guessed, worker.wants_proof) = (false, !guessed);
        }
    }

    fn probe(&mut self, moves: &[G::Move], probe: Probe) -> Answer {
        for member in &mut self.members {
            moves.clone_into(&mut member.frames[0].moves);
        }
        match self.crew {
            Some(crew) => crew(&mut self.members, probe),
            None => self.members[0].probe(probe),
        }
    }

    /// The value of the root if only `moves` were legal, and the index of the best.
    fn value_of(
        &mut self,
        moves: &[G::Move],
        root: Node,
        guess: Value,
        mut hint: Option<usize>,
    ) -> Result<(Found, usize), Halt> {
        let end = self.game.plies_left();
        if end.is_none_or(|end| end != root.depth as u32) {
            let window = Window::FULL;
            let (found, best) = self.probe(moves, Probe { root, window, hint })?;
            return Ok((found, best.unwrap_or(0)));
        }
        let (least, most) = self.shared.bounds(self.game, root);
        // One move on its own can be worse than the position.
        let least = Some(least).filter(|_| !self.all_moves);
        let mut bracket = Bracket::new(least, most, root.depth as u32, guess);
        let mut proven = true;
        while let Some(window) = bracket.next_question() {
            let (found, best) = self.probe(moves, Probe { root, window, hint })?;
            bracket.learn(window, found.value);
            proven &= found.proven;
            hint = best.or(hint);
        }
        Ok((Found::new(bracket.value(), proven), hint.unwrap_or(0)))
    }

    /// The first of the shuffled moves that is as good as `best`.
    fn break_tie(&mut self, best: G::Move, goal: Goal) -> Result<G::Move, Halt> {
        if !self.breaks_ties {
            return Ok(best);
        }
        for rival in self.legal.clone().iter().take_while(|&one| *one != best) {
            match self.probe(std::slice::from_ref(rival), goal.probe(goal.root, None)) {
                Ok((found, Some(_))) if goal.trusts(found) => return Ok(rival.clone()),
                Ok(_) => {}
                Err(Some(error)) => return Err(Some(error)),
                Err(None) => break,
            }
        }
        Ok(best)
    }
}
