//! The fullest placements where the conflict graph is bipartite, as a knight's is.
//!
//! By Kőnig's theorem they have every vertex that a maximum matching leaves out, and one end of each
//! matched edge. Taking one end can force an end of another edge. Edges that force each other form a
//! block that has just two choices (Dulmage and Mendelsohn), and the few blocks are swept.

use std::collections::VecDeque;
use std::convert::Infallible;

use super::frontier::Sweep;
use crate::graph::{Graph, Man};
use crate::method::{Context, Need, Offer, Polynomial, Problem};
use crate::question::Goal;
use menace_base::components;
use menace_base::sort::sort_by_key;

const NEED: Need = "as many pieces as fit, of a kind that never attacks its own colour";

pub(super) fn offer(problem: &Problem, rival_seconds: f64) -> Result<Offer, Need> {
    problem.check_no_symmetry()?;
    let wanted = match problem.goal() {
        Goal::Top | Goal::Most => None,
        Goal::Exactly(wanted)
            if wanted.len() == 1 && 2 * wanted[0] >= problem.cells.graph_size().vertices =>
        {
            Some(wanted[0])
        }
        _ => return Err(NEED),
    };
    let graph = problem.graph(rival_seconds)?;
    let matching = Matching::new(graph, graph.two_colouring().ok_or(NEED)?);
    let most = graph.len() - matching.mates.iter().flatten().count() / 2;
    let known = |answer: Polynomial| Ok(Offer::whole(0.0, move |_| Ok(answer.clone())));
    match wanted {
        Some(wanted) if wanted < most => return Err(NEED),
        Some(wanted) if wanted > most => return known(Polynomial::default()),
        None if *problem.goal() == Goal::Most => return known(Polynomial::monomial(most, 1u8)),
        _ => {}
    }
    let choices = matching.choices();
    let sweep = Sweep::new(&choices, &Goal::Exactly(vec![choices.len() / 2]))?;
    let forecast = sweep.forecast(&choices, rival_seconds)?;
    let degree = if wanted.is_some() { 0 } else { most };
    let count =
        move |context: &Context<'_>| Ok(Polynomial::monomial(degree, sweep.count(context)?.get(0)));
    Ok(Offer::whole(forecast.seconds(), count).requiring(forecast.bytes()))
}

struct Matching<'a> {
    graph: &'a Graph,
    is_dark: Vec<bool>,
    mates: Vec<Option<usize>>,
}

impl<'a> Matching<'a> {
    fn new(graph: &'a Graph, is_dark: Vec<bool>) -> Self {
        let mut matching = Self {
            graph,
            is_dark,
            mates: vec![None; graph.len()],
        };
        while matching.augment() {}
        matching
    }

    /// Grows a tree of alternating paths from each unmatched dark vertex, all at once, and flips
    /// the first path of each that ends unmatched. Returns whether any did.
    fn augment(&mut self) -> bool {
        let roots = (0..self.graph.len())
            .filter(|&vertex| self.is_dark[vertex] && self.mates[vertex].is_none());
        let mut waiting: VecDeque<_> = roots.map(|root| (root, root)).collect();
        let (mut reached_from, mut has_grown) = (vec![None; self.graph.len()], false);
        while let Some((dark, root)) = waiting.pop_front() {
            for light in self.graph.neighbours(dark) {
                if self.mates[root].is_some() || reached_from[light].is_some() {
                    continue;
                }
                reached_from[light] = Some(dark);
                if let Some(mate) = self.mates[light] {
                    waiting.push_back((mate, root));
                    continue;
                }
                let mut end = Some(light);
                while let Some((light, dark)) =
                    end.and_then(|light| Some((light, reached_from[light]?)))
                {
                    self.mates[light] = Some(dark);
                    end = self.mates[dark].replace(light);
                }
                has_grown = true;
            }
        }
        has_grown
    }

    /// What must be taken with a vertex: the mates of its neighbours.
    fn forced_by(&self, vertex: usize) -> Vec<u32> {
        let neighbours = self.graph.neighbours(vertex);
        let mates = neighbours.filter_map(|other| self.mates[other]);
        mates.map(|mate| mate as u32).collect()
    }

    /// The blocks as their light vertices: the strong components of what forces what.
    fn blocks(&self) -> Vec<Vec<usize>> {
        let all = 0..self.graph.len();
        let forced: Vec<_> = all.clone().map(|vertex| self.forced_by(vertex)).collect();
        // Unmatched vertices are always taken, and so is all that they force.
        let mut waiting: Vec<_> = all.filter(|&vertex| self.mates[vertex].is_none()).collect();
        let mut is_settled = vec![false; forced.len()];
        while let Some(vertex) = waiting.pop() {
            if !std::mem::replace(&mut is_settled[vertex], true) {
                waiting.extend(forced[vertex].iter().map(|&other| other as usize));
            }
        }
        let is_free_light = |vertex: usize| {
            let is_free = |mate: usize| !is_settled[vertex] && !is_settled[mate];
            !self.is_dark[vertex] && self.mates[vertex].is_some_and(is_free)
        };
        let mut blocks = Vec::<Vec<usize>>::new();
        let children = |vertex| &forced[vertex as usize][..];
        let Ok(()) = components::for_each(forced.len(), children, |members| {
            if is_free_light(members[0] as usize) {
                blocks.push(members.iter().map(|&member| member as usize).collect());
            }
            Ok::<_, Infallible>(())
        });
        sort_by_key(&mut blocks, |block| block.iter().copied().min());
        blocks
    }

    /// Two vertices for each block, its light ends and its dark ones, and their conflicts.
    fn choices(&self) -> Graph {
        let both_ends = |lights: Vec<usize>| {
            let darks = lights
                .iter()
                .filter_map(|&light| self.mates[light])
                .collect();
            [lights, darks]
        };
        let choices: Vec<_> = self.blocks().into_iter().flat_map(both_ends).collect();
        let mut choice_of = vec![None; self.graph.len()];
        for (choice, vertices) in (0..).zip(&choices) {
            for &vertex in vertices {
                choice_of[vertex] = Some(choice);
            }
        }
        Graph::of_men(
            (0..choices.len()).map(|cell| Man { cell, kind: 0 }),
            |choice, neighbours| {
                let attacked = choices[choice]
                    .iter()
                    .flat_map(|&vertex| self.graph.neighbours(vertex));
                neighbours.extend(attacked.filter_map(|vertex| choice_of[vertex]));
            },
        )
    }
}
