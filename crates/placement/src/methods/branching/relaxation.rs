//! A bound from cliques, such as a rider's lines or a king's blocks of 2×2.
//!
//! Give each clique a price of at least 0. A vertex *costs* the prices of its cliques, and a
//! placement meets each clique once at most. So it has no more pieces than all prices together, plus
//! what each vertex costs less than 1. Any prices give a true bound. The best are those of the linear
//! programme in which pieces may be fractions, and Chambolle and Pock's iteration approaches them.

use std::cmp::Reverse;

use crate::graph::Graph;
use menace_base::bits::BitSet;
use menace_base::sort::sort_by_key;

/// Fractions move so many times as fast as prices, by trial on nightriders.
const BALANCE: f32 = 1.0;

/// Cliques that between them hold every edge and every vertex.
pub(crate) struct Cliques(Vec<Vec<u32>>);

/// Where the iteration stands. A child node goes on from its parent's.
#[derive(Clone)]
pub(super) struct Solution {
    /// For each vertex, how much of a piece it holds.
    pub(super) fractions: Vec<f32>,
    prices: Vec<f32>,
}

impl Solution {
    pub(super) fn bytes(&self) -> usize {
        (self.fractions.len() + self.prices.len()) * size_of::<f32>()
    }
}

impl Cliques {
    #[cfg(feature = "solver")]
    pub(crate) fn of_two_or_more(mut self) -> Vec<Vec<u32>> {
        self.0.retain(|clique| clique.len() > 1);
        self.0
    }

    pub(crate) fn new(graph: &Graph) -> Self {
        let (mut cliques, mut of_vertex) = (
            Vec::<Vec<u32>>::new(),
            vec![Vec::<usize>::new(); graph.len()],
        );
        let mut shares_one_with = vec![None; graph.len()];
        for vertex in 0..graph.len() {
            let mut noted = 0;
            for other in graph.neighbours(vertex).filter(|&other| other > vertex) {
                for &member in of_vertex[vertex][noted..]
                    .iter()
                    .flat_map(|&clique| &cliques[clique])
                {
                    shares_one_with[member as usize] = Some(vertex);
                }
                noted = of_vertex[vertex].len();
                if shares_one_with[other] != Some(vertex) {
                    let clique = large_clique(graph, vertex, other);
                    for &member in &clique {
                        of_vertex[member as usize].push(cliques.len());
                    }
                    cliques.push(clique);
                }
            }
            if of_vertex[vertex].is_empty() {
                cliques.push(vec![vertex as u32]);
            }
        }
        Self(cliques)
    }

    /// Prices of 1 on cliques that cover the vertices, taken greedily, and how many those are.
    pub(super) fn cover(&self, vertices: usize) -> (Solution, usize) {
        let mut of_vertex = vec![Vec::new(); vertices];
        for (index, clique) in self.0.iter().enumerate() {
            for &member in clique {
                of_vertex[member as usize].push(index);
            }
        }
        let (mut prices, mut is_covered, mut taken) =
            (vec![0.0; self.0.len()], vec![false; vertices], 0);
        for vertex in 0..vertices {
            let gain = |&&clique: &&usize| {
                Reverse(
                    self.0[clique]
                        .iter()
                        .filter(|&&member| !is_covered[member as usize])
                        .count(),
                )
            };
            if !is_covered[vertex]
                && let Some(&clique) = of_vertex[vertex].iter().min_by_key(gain)
            {
                (prices[clique], taken) = (1.0, taken + 1);
                for &member in &self.0[clique] {
                    is_covered[member as usize] = true;
                }
            }
        }
        (
            Solution {
                fractions: vec![0.0; vertices],
                prices,
            },
            taken,
        )
    }
}

/// A clique through an edge. The common neighbours that have most in common come first.
fn large_clique(graph: &Graph, a: usize, b: usize) -> Vec<u32> {
    let common: Vec<_> = graph
        .neighbours(a)
        .filter(|&other| graph.adjacent(b, other))
        .collect();
    let mut candidates = common.clone();
    sort_by_key(&mut candidates, |&vertex| {
        Reverse(
            common
                .iter()
                .filter(|&&other| graph.adjacent(vertex, other))
                .count(),
        )
    });
    let mut clique = vec![a as u32, b as u32];
    for vertex in candidates {
        if clique
            .iter()
            .all(|&member| graph.adjacent(vertex, member as usize))
        {
            clique.push(vertex as u32);
        }
    }
    clique
}

/// The linear programme of one node.
pub(super) struct Relaxation {
    live: Vec<u32>,
    /// The cliques that still hold two vertices, each with its stretch of `members`.
    cliques: Vec<(usize, std::ops::Range<usize>)>,
    members: Vec<u32>,
    /// For each vertex: its cost, the size of its steps, and where its fraction is heading.
    costs: Vec<f32>,
    strides: Vec<f32>,
    headings: Vec<f32>,
}

impl Relaxation {
    pub(super) fn new(all: &Cliques, live: &BitSet, solution: &Solution) -> Self {
        let (mut cliques, mut members) = (Vec::new(), Vec::new());
        let mut memberships = vec![0.0f32; solution.fractions.len()];
        for (index, clique) in all.0.iter().enumerate() {
            let start = members.len();
            members.extend(
                clique
                    .iter()
                    .filter(|&&member| live.contains(member as usize)),
            );
            if members.len() < start + 2 {
                members.truncate(start);
            } else {
                cliques.push((index, start..members.len()));
            }
        }
        for &member in &members {
            memberships[member as usize] += 1.0;
        }
        Self {
            live: live.iter().map(|vertex| vertex as u32).collect(),
            cliques,
            members,
            costs: vec![0.0; memberships.len()],
            strides: memberships
                .iter()
                .map(|cliques| BALANCE / cliques.max(1.0))
                .collect(),
            headings: solution.fractions.clone(),
        }
    }

    /// The work of one iteration.
    pub(super) fn size(&self) -> usize {
        self.members.len() + self.live.len() + 2 * self.cliques.len()
    }

    /// Raises the price of each overfull clique, then moves each fraction toward what is cheap.
    pub(super) fn iterate(&mut self, solution: &mut Solution) {
        for (clique, stretch) in &self.cliques {
            let members = &self.members[stretch.clone()];
            let load: f32 = members
                .iter()
                .map(|&member| self.headings[member as usize])
                .sum();
            let price = &mut solution.prices[*clique];
            *price = (*price + (load - 1.0) / (BALANCE * members.len() as f32)).max(0.0);
            for &member in members {
                self.costs[member as usize] += *price;
            }
        }
        for vertex in self.live.iter().map(|&vertex| vertex as usize) {
            let (old, cost) = (
                solution.fractions[vertex],
                std::mem::take(&mut self.costs[vertex]),
            );
            let new = (old + self.strides[vertex] * (1.0 - cost)).clamp(0.0, 1.0);
            (solution.fractions[vertex], self.headings[vertex]) = (new, 2.0 * new - old);
        }
    }

    /// The bound, and each vertex's cost. Its rounding error is far below a millionth.
    pub(super) fn bound(&self, solution: &Solution) -> (f64, Vec<f64>) {
        let (mut bound, mut costs) = (0.0, vec![0.0; self.costs.len()]);
        for (clique, stretch) in &self.cliques {
            let price = f64::from(solution.prices[*clique]);
            bound += price;
            for &member in &self.members[stretch.clone()] {
                costs[member as usize] += price;
            }
        }
        bound += self
            .live
            .iter()
            .map(|&vertex| (1.0 - costs[vertex as usize]).max(0.0))
            .sum::<f64>();
        (bound, costs)
    }

    /// About the value of the programme, once the iteration has settled.
    pub(super) fn pieces(&self, solution: &Solution) -> f64 {
        self.live
            .iter()
            .map(|&vertex| f64::from(solution.fractions[vertex as usize]))
            .sum()
    }
}
