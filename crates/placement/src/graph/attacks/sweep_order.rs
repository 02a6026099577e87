//! Finds an order in which to sweep a graph.
//!
//! A sweep's states are exponential in its *boundary*: the later vertices next to an earlier one.
//! From several starts, two kinds of order are tried, each forwards and backwards:
//!
//! - *greedy*, which takes the vertex that adds least to the boundary. It suits sparse graphs.
//! - *smoothed*, which moves each vertex to the mean place of its neighbours, again and again. It
//!   finds the long axis of a mesh, even where the edges are leaps.

use std::collections::BTreeSet;

/// About a tenth of a second.
const LOOKS: usize = 40_000_000;
const MOST_STARTS: usize = 24;
const SMOOTHINGS: usize = 40;

pub(super) fn sweep_order(neighbours: &[Vec<u32>]) -> Vec<usize> {
    let given: Vec<_> = (0..neighbours.len()).collect();
    let size = neighbours
        .iter()
        .map(|others| others.len() + 20)
        .sum::<usize>()
        .max(1);
    let starts = (LOOKS / (3 * SMOOTHINGS * size)).clamp(1, MOST_STARTS.min(given.len()).max(1));
    let smoothings = SMOOTHINGS.min(LOOKS / size);
    let from_start = |start: usize| {
        // The far end of a search is on the rim of the graph.
        let seed = start * given.len() / starts;
        let rim = breadth_first(neighbours, seed)
            .last()
            .copied()
            .filter(|_| start.is_multiple_of(2));
        let first = rim.unwrap_or(seed);
        let smoothed = smoothed(neighbours, breadth_first(neighbours, first), smoothings);
        [
            greedy(neighbours, &breadth_first(neighbours, first)),
            greedy(neighbours, &smoothed),
            smoothed,
        ]
    };
    let both_ways = |order: Vec<usize>| [order.iter().rev().copied().collect(), order];
    let found = (0..starts).flat_map(from_start).flat_map(both_ways);
    let costed = found.map(|order| (cost(neighbours, &order), order));
    // An order that somebody chose may follow lines, which the boundary does not see.
    let (widest, steps) = cost(neighbours, &given);
    let given = ((widest - widest / 8, steps), given.clone());
    std::iter::once(given)
        .chain(costed)
        .min_by_key(|(cost, _)| *cost)
        .unwrap_or_default()
        .1
}

/// The widest boundary, and the sum of the squares of all.
fn cost(neighbours: &[Vec<u32>], order: &[usize]) -> (usize, u64) {
    let mut is_met = vec![false; order.len()];
    let (mut met, mut widest, mut sum) = (0, 0, 0);
    for (done, &vertex) in (1..).zip(order) {
        for other in neighbours[vertex]
            .iter()
            .map(|&other| other as usize)
            .chain([vertex])
        {
            met += usize::from(!std::mem::replace(&mut is_met[other], true));
        }
        widest = widest.max(met - done);
        sum += ((met - done) as u64).pow(2);
    }
    (widest, sum)
}

/// Every vertex, one connected part after another.
pub(super) fn breadth_first(neighbours: &[Vec<u32>], start: usize) -> Vec<usize> {
    let mut is_met = vec![false; neighbours.len()];
    let (mut order, mut done) = (Vec::new(), 0);
    let mut meet = |vertex: usize, order: &mut Vec<usize>| {
        if !std::mem::replace(&mut is_met[vertex], true) {
            order.push(vertex);
        }
    };
    for root in (start..neighbours.len()).chain(0..start) {
        meet(root, &mut order);
        while let Some(&vertex) = order.get(done) {
            neighbours[vertex]
                .iter()
                .for_each(|&other| meet(other as usize, &mut order));
            done += 1;
        }
    }
    order
}

fn places(order: &[usize]) -> Vec<usize> {
    let mut places = vec![0; order.len()];
    (order.iter().enumerate()).for_each(|(place, &vertex)| places[vertex] = place);
    places
}

fn smoothed(neighbours: &[Vec<u32>], mut order: Vec<usize>, rounds: usize) -> Vec<usize> {
    for _ in 0..rounds {
        let places = places(&order);
        order.sort_by_cached_key(|&vertex| {
            let around = neighbours[vertex]
                .iter()
                .map(|&other| places[other as usize] as u64);
            16 * (places[vertex] as u64 + around.sum::<u64>())
                / (neighbours[vertex].len() as u64 + 1)
        });
    }
    order
}

/// Ties go to the vertex that comes first in `guide`.
fn greedy(neighbours: &[Vec<u32>], guide: &[usize]) -> Vec<usize> {
    let places = places(guide);
    let around = |vertex: usize| neighbours[vertex].iter().map(|&other| other as usize);
    let mut unmet_around: Vec<_> = neighbours.iter().map(Vec::len).collect();
    let mut is_met = vec![false; guide.len()];
    let rank = |unmet: usize, vertex: usize| (unmet as u64) << 32 | places[vertex] as u64;
    let (mut boundary, mut order, mut roots) = (BTreeSet::new(), Vec::new(), guide.iter().copied());
    loop {
        let next = boundary
            .pop_first()
            .map(|rank: u64| guide[rank as u32 as usize]);
        let arrivals: Vec<_> = match next {
            Some(vertex) => around(vertex).filter(|&other| !is_met[other]).collect(),
            None => Vec::from_iter(roots.find(|&root| !is_met[root])),
        };
        if next.is_none() && arrivals.is_empty() {
            return order;
        }
        order.extend(next);
        for arrival in arrivals {
            is_met[arrival] = true;
            for other in around(arrival) {
                unmet_around[other] -= 1;
                if boundary.remove(&rank(unmet_around[other] + 1, other)) {
                    boundary.insert(rank(unmet_around[other], other));
                }
            }
            boundary.insert(rank(unmet_around[arrival], arrival));
        }
    }
}
