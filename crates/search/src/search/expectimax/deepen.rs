//! The root of an expectiminimax search: one depth after another, and a low level's choice.

use menace_base::sort::sort_by_key;

use super::ExpectimaxSearch;
use super::memo::Memo;
use super::star::{Star, Stop};
use super::window::Window;
use crate::game::{
    Actor, Evaluation, GameError, GeneralGame, MAX_DEPTH, PayoffSpec, Payoffs, wide_hash,
};
use crate::search::level::settle_for;
use crate::search::request::Root;
use crate::search::{Analysis, Candidate};

impl<G: GeneralGame> ExpectimaxSearch<'_, G> {
    pub(super) fn deepen(mut self) -> Result<Analysis<G::Move>, GameError> {
        let (game, mut budget) = (self.request.game, self.request.budget());
        let (spec, actor, legal) = match self.request.root()? {
            Root::Open(spec, actor, legal) => (spec, actor, legal),
            Root::Over(analysis) => return Ok(analysis),
        };
        let evaluation = self.request.evaluation.unwrap_or(Evaluation::Own);
        let (mut analysis, memo) = if let Some(resumed) = self.resumed(spec, actor, &legal) {
            resumed
        } else {
            let guesses = spec.guesses(game, evaluation)?;
            let any = actor.seat().map(|_| (legal[0].clone(), guesses));
            let analysis = Self::analysis(spec, actor, &guesses, Vec::from_iter(any), false);
            (analysis, Memo::new(spec.seats, self.searcher.memory))
        };
        let earlier_nodes = analysis.nodes;
        let limits = (self.request.limits).and(self.request.level.limits_after(earlier_nodes));
        budget.tighten(limits);
        let mut star = Star::new(spec, evaluation, budget, memo);
        while !analysis.proven && limits.depth.is_none_or(|last| analysis.depth < last) {
            if analysis.depth == MAX_DEPTH {
                if limits.ends_anyway() {
                    break;
                }
                return Err(GameError::TooDeep);
            }
            match self.one_deeper(&mut star, actor, &legal, &analysis) {
                Ok(deeper) => analysis = deeper,
                Err(Stop::Limit) => break,
                Err(Stop::Error(error)) => return Err(error),
            }
            analysis.nodes = earlier_nodes + star.nodes;
            self.request.report(&analysis);
        }
        analysis.nodes = earlier_nodes + star.nodes;
        self.searcher.last = Some((wide_hash(game), star.memo));
        self.slip(&mut analysis, spec);
        Ok(analysis)
    }

    /// The analysis and the table of the search that this one resumes.
    fn resumed(
        &mut self,
        spec: PayoffSpec,
        actor: Actor,
        legal: &[G::Move],
    ) -> Option<(Analysis<G::Move>, Memo)> {
        let (root, memo) = self.searcher.last.take()?;
        let mut analysis = self.so_far?.clone();
        let fits = match analysis.moves.first() {
            Some(best) => actor != Actor::Chance && legal.contains(&best.chosen),
            None => actor == Actor::Chance,
        };
        // This undoes the last slice's slip.
        sort_by_key(&mut analysis.moves, |one| -one.payoff);
        (fits && root == wide_hash(self.request.game) && memo.seats() == spec.seats)
            .then_some((analysis, memo))
    }

    /// The analysis of these `moves`, which are the best first.
    fn analysis(
        spec: PayoffSpec,
        actor: Actor,
        payoffs: &Payoffs,
        moves: Vec<(G::Move, Payoffs)>,
        proven: bool,
    ) -> Analysis<G::Move> {
        let seat = actor.seat().unwrap_or(0);
        let candidate =
            |(chosen, payoffs): (_, Payoffs)| Candidate::with_payoff(chosen, payoffs[seat], proven);
        Analysis {
            proven,
            line: Vec::from_iter(moves.first().map(|best| best.0.clone())),
            moves: moves.into_iter().map(candidate).collect(),
            ..Analysis::of_payoffs(spec, actor, payoffs)
        }
    }

    /// Lets a low level put a worse move first, though never one that gives up the most that a seat
    /// can get, or that gets the least.
    fn slip(&self, analysis: &mut Analysis<G::Move>, spec: PayoffSpec) {
        let (least, most) = spec.range.unwrap_or((f64::NEG_INFINITY, f64::INFINITY));
        let payoffs = analysis.moves.iter().map(Candidate::payoff);
        let is_open = |&payoff: &f64| least < payoff && payoff < most;
        let payoffs: Vec<_> = payoffs.take_while(is_open).collect();
        let seed = self.searcher.seed ^ wide_hash(self.request.game) as u64;
        let slip = settle_for(&payoffs, self.request.temperature_for(analysis), seed);
        if let Some(settled_for) = analysis.moves.get(slip) {
            analysis.line = vec![settled_for.chosen.clone()];
            analysis.moves[..=slip].rotate_right(1);
        }
    }

    fn one_deeper(
        &self,
        star: &mut Star<'_, G>,
        actor: Actor,
        legal: &[G::Move],
        previous: &Analysis<G::Move>,
    ) -> Result<Analysis<G::Move>, Stop> {
        let (depth, spec) = (previous.depth + 1, star.spec);
        star.begin(self.request.game, depth, previous.nodes);
        let Actor::Seat(seat) = actor else {
            let payoffs = star.value_of(self.request.game, depth, Window::FULL)?;
            let analysis = Self::analysis(spec, actor, &payoffs, Vec::new(), star.is_proven());
            return Ok(Analysis { depth, ..analysis });
        };
        let all_moves = self.request.all_moves || self.request.temperature() > 0.0;
        let mut order = legal.to_vec();
        if star.prunes() {
            sort_by_key(&mut order, |chosen| *chosen != previous.moves[0].chosen);
        }
        let (mut window, mut found) = (Window::FULL, Vec::new());
        for chosen in order {
            let mut child = self.request.game.clone();
            child.play(chosen.clone());
            let payoffs = star.value_of(&child, depth - 1, window)?;
            if window.holds(payoffs[0]) {
                found.push((chosen, payoffs));
                if star.prunes() && !all_moves {
                    window.narrow(seat, payoffs[0]);
                }
            }
        }
        sort_by_key(&mut found, |(_, payoffs)| -payoffs[seat]);
        found.truncate(if all_moves { legal.len() } else { 1 });
        let payoffs = found[0].1;
        let analysis = Self::analysis(spec, actor, &payoffs, found, star.is_proven());
        Ok(Analysis { depth, ..analysis })
    }
}
