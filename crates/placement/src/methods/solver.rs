//! The most and the fewest pieces as integer programmes, for the solver `microlp`.
//!
//! Each connected part is a programme with a variable for each cell. A need asks for at least one of
//! its guards, and a clique of conflicts allows at most one of its cells. Local search gives a
//! placement, and the solver is asked for a better one, which is checked in integers.

use std::time::Duration;

use microlp::{ComparisonOp, Error, OptimizationDirection, SolveOptions, Variable};

use super::branching::{Cliques, first_bounds};
use super::covering::{bounds, covers};
use crate::graph::cover::{Condition, Cover};
use crate::graph::{Graph, Man, Order};
use crate::method::{Context, Need, Offer, OnBounds, Polynomial, Problem};
use crate::question::{Goal, Subject};
use crate::{CountError, Rule};

const NEED: Need = "the most pieces under the independent rule, or the fewest under a covering one";

/// A rival that takes less is not worth the first bounds.
const LEAST_RIVAL_SECONDS: f64 = 0.5;

/// Of a programme. With more, one step of the solver could keep a cancellation waiting.
const MOST_ENTRIES: usize = 1 << 20;

const SLICE: Duration = Duration::from_millis(50);

/// Far more than the solver's rounding errors, which are near 10⁻⁷.
const SLACK: f64 = 1e-3;

pub(super) fn offer(problem: &Problem, rival_seconds: f64) -> Result<Offer, Need> {
    problem.check_no_symmetry()?;
    let is_covering = problem.cells.rule() != Rule::Independent;
    if *problem.goal()
        != if is_covering {
            Goal::Fewest
        } else {
            Goal::Most
        }
    {
        return Err(NEED);
    } else if rival_seconds < LEAST_RIVAL_SECONDS {
        return Err("a slower rival");
    } else if problem.cells.graph_size().edges > MOST_ENTRIES as f64 {
        return Err("a smaller board");
    }
    let parts: Vec<_> = if is_covering {
        let cover = covers(problem, Order::ByKind)?.swap_remove(0);
        if cover.is_hopeless() {
            return Ok(Offer::whole(0.0, |_| Ok(Polynomial::default())));
        } else if cover.condition == Condition::Irredundant {
            return Err("no given piece under the minimal rule");
        }
        cover
            .parts()
            .iter()
            .map(|part| Programme::covering(part, problem))
            .collect()
    } else {
        let graph = problem.graph(rival_seconds)?;
        graph
            .components()
            .iter()
            .map(|part| Programme::packing(graph.induced(part)))
            .collect()
    };
    report(&parts, &problem.on_bounds);
    let is_board = !matches!(problem.cells.question().subject, Subject::Graph(_));
    let seconds = parts.iter().map(|part| part.seconds(is_board)).sum();
    let bytes = parts.iter().map(Programme::bytes).max().unwrap_or(0);
    let on_bounds = problem.on_bounds.clone();
    let count = move |context: &Context<'_>| solve(parts.clone(), &on_bounds, context);
    Ok(Offer::whole(seconds, count).requiring(bytes as f64))
}

fn solve(
    mut parts: Vec<Programme>,
    on_bounds: &OnBounds,
    context: &Context<'_>,
) -> Result<Polynomial, CountError> {
    for index in 0..parts.len() {
        let mut part = parts[index].clone();
        part.solve(context, &mut |part| {
            (parts[index].best, parts[index].bound) = (part.best.clone(), part.bound);
            report(&parts, on_bounds);
        })?;
        if part.best.is_none() {
            return Ok(Polynomial::default());
        }
    }
    Ok(Polynomial::monomial(
        parts.iter().map(|part| part.bound).sum(),
        1u8,
    ))
}

/// Once every part has a placement.
fn report(parts: &[Programme], on_bounds: &OnBounds) {
    let mut men = Vec::new();
    for part in parts {
        let Some(best) = &part.best else { return };
        men.extend(best.iter().map(|&variable| part.men[variable]));
    }
    on_bounds(&men, parts.iter().map(|part| part.bound).sum());
}

#[derive(Clone)]
struct Programme {
    /// One for each variable.
    men: Vec<Man>,
    at_least_one: Vec<Vec<u32>>,
    at_most_one: Vec<Vec<u32>>,
    wants_most: bool,
    /// The variables that are 1 in the best placement so far.
    best: Option<Vec<usize>>,
    /// No placement is better.
    bound: usize,
}

impl Programme {
    fn covering(cover: &Cover, problem: &Problem) -> Self {
        let men = bounds::men(cover, &(0..cover.candidates.len()).collect::<Vec<_>>());
        let conflicts = Graph::of_men(men.iter().copied(), |vertex, neighbours| {
            neighbours.extend(&cover.candidates[vertex].conflicts);
        });
        let (best, bound) = bounds::bounds(cover, problem);
        Self {
            men,
            at_least_one: cover.guards.clone(),
            at_most_one: Cliques::new(&conflicts).of_two_or_more(),
            wants_most: false,
            best,
            bound,
        }
    }

    fn packing(graph: Graph) -> Self {
        let men = graph.vertices.iter().map(|vertex| vertex.man).collect();
        let (cliques, best, bound) = first_bounds(graph);
        Self {
            men,
            at_least_one: Vec::new(),
            at_most_one: cliques.of_two_or_more(),
            wants_most: true,
            best: Some(best),
            bound,
        }
    }

    fn gap(&self) -> usize {
        self.best
            .as_ref()
            .map_or(self.men.len() + 1, Vec::len)
            .abs_diff(self.bound)
    }

    fn rows(&self) -> impl Iterator<Item = &Vec<u32>> {
        self.at_least_one.iter().chain(&self.at_most_one)
    }

    fn entries(&self) -> usize {
        self.rows().map(Vec::len).sum()
    }

    fn bytes(&self) -> usize {
        200 * self.entries()
    }

    /// A rough guess. The tree doubles with each step of the bound, and the more cells a row of the
    /// programme holds, the smaller those steps are.
    fn seconds(&self, is_board: bool) -> f64 {
        const SECONDS_AN_ENTRY: f64 = 6e-7;
        const DOUBLINGS: f64 = 0.3;
        if self.gap() == 0 {
            return 0.0;
        }
        let (entries, rows) = (self.entries() as f64, self.rows().count().max(1) as f64);
        // The first bound on a cover knows nothing of conflicts, and the solver soon makes that up.
        let is_weak = !self.wants_most && !self.at_most_one.is_empty();
        let gap = if is_weak {
            self.gap().min(self.bound / 5 + 3)
        } else {
            self.gap()
        };
        // A whole number, for which every machine finds the same power.
        let mut doublings = (DOUBLINGS * entries / rows * gap as f64) as usize;
        // A board has many branches that tie, and none of them can be cut. This errs high, since
        // our own methods are nearly always quicker there.
        if is_board {
            doublings += 5 + 2 * gap;
        }
        entries * SECONDS_AN_ENTRY * (rows / 10.0 + 2f64.powi(doublings.min(200) as i32))
    }

    /// The programme of the placements that beat the best.
    fn for_the_solver(&self) -> (microlp::Problem, Vec<Variable>) {
        let (direction, better, step) = if self.wants_most {
            (OptimizationDirection::Maximize, ComparisonOp::Ge, 1.0)
        } else {
            (OptimizationDirection::Minimize, ComparisonOp::Le, -1.0)
        };
        let mut programme = microlp::Problem::new(direction);
        let variables: Vec<_> = self
            .men
            .iter()
            .map(|_| programme.add_binary_var(1.0))
            .collect();
        for (rows, comparison) in [
            (&self.at_least_one, ComparisonOp::Ge),
            (&self.at_most_one, ComparisonOp::Le),
        ] {
            for row in rows {
                let terms = row.iter().map(|&member| (variables[member as usize], 1.0));
                programme.add_constraint(terms, comparison, 1.0);
            }
        }
        if let Some(best) = &self.best {
            let all = variables.iter().map(|&variable| (variable, 1.0));
            programme.add_constraint(all, better, best.len() as f64 + step);
        }
        (programme, variables)
    }

    /// Goes on until the bound meets the best, and calls `on_change` as either moves.
    fn solve(
        &mut self,
        context: &Context<'_>,
        on_change: &mut dyn FnMut(&Self),
    ) -> Result<(), CountError> {
        if self.gap() == 0 {
            return Ok(());
        }
        let (programme, variables) = self.for_the_solver();
        let mut options = SolveOptions::default();
        options.time_limit = Some(SLICE);
        let mut attempt = programme.solve_with(options);
        loop {
            let gap = self.gap();
            let outcome = match attempt {
                Ok(outcome) => Some(outcome),
                Err(Error::Infeasible) => None,
                Err(_) => return Err(CountError::Inconsistent("the integer solver failed")),
            };
            if let Some(solution) = outcome.as_ref().and_then(|outcome| outcome.solution()) {
                let is_taken = |&variable: &usize| solution.var_value(variables[variable]) > 0.5;
                self.best = Some(self.checked((0..variables.len()).filter(is_taken).collect())?);
            }
            let pieces = self.best.as_ref().map_or(self.men.len(), Vec::len);
            let Some(outcome) = outcome.filter(|outcome| !outcome.is_optimal()) else {
                self.bound = pieces;
                on_change(self);
                return Ok(());
            };
            self.bound = match outcome.stats().best_bound {
                Some(most) if self.wants_most => {
                    self.bound.min((most + SLACK) as usize).max(pieces)
                }
                Some(least) => self.bound.max((least - SLACK).ceil() as usize).min(pieces),
                None => self.bound,
            };
            if self.gap() != gap {
                on_change(self);
            }
            if self.gap() == 0 {
                return Ok(());
            }
            context.check_cancel()?;
            // Each node that it has solved may have left one waiting, with its basis.
            let waiting =
                outcome.stats().nodes_solved as usize * (self.men.len() + self.rows().count());
            context.check_memory(self.bytes() + waiting)?;
            attempt = outcome.resume();
        }
    }

    /// The solver works in floating point, so nothing that it returns is taken on trust.
    fn checked(&self, taken: Vec<usize>) -> Result<Vec<usize>, CountError> {
        let pieces_in = |row: &Vec<u32>| {
            row.iter()
                .filter(|&&member| taken.binary_search(&(member as usize)).is_ok())
                .count()
        };
        if self.at_least_one.iter().all(|row| pieces_in(row) >= 1)
            && self.at_most_one.iter().all(|row| pieces_in(row) <= 1)
        {
            Ok(taken)
        } else {
            Err(CountError::Inconsistent(
                "the integer solver's placement breaks the rule",
            ))
        }
    }
}
