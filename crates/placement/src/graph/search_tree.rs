//! The tree that backtracking walks: each node adds a later vertex of the conflict graph.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::OnceLock;

use rand::RngExt;

#[cfg(feature = "conditions")]
use super::cover_filter::CoverFilter;
use super::{Cells, Graph, Man, Order, Permutation};
use crate::question::Goal;
use crate::random::estimator;
use menace_base::sort::sort_by_key;

/// Enough tasks to keep hundreds of cores busy to the end.
const TASKS: usize = 4096;

pub(crate) struct SearchTree {
    /// In [`Order::ByKind`](super::Order::ByKind).
    pub(crate) graph: Graph,
    pub(crate) goal: Goal,
    /// For each vertex, a bound on the pieces of its kind that fit from there on.
    pub(crate) room: Vec<usize>,
    /// Each kind with its vertices, in the order of the graph.
    stages: Vec<(usize, Range<usize>)>,
    sizes: OnceLock<Vec<f64>>,
    /// Under a covering rule, by which only listing walks the tree.
    #[cfg(feature = "conditions")]
    pub(crate) filter: Option<CoverFilter>,
}

/// A task: one node, and what lies below it unless that went to other tasks.
pub(crate) struct Opening {
    pub(crate) chosen: Vec<usize>,
    pub(crate) alone: bool,
}

impl SearchTree {
    pub(crate) fn new(graph: Graph, goal: &Goal) -> Self {
        let kinds = match goal {
            Goal::Exactly(wanted) => wanted.len(),
            _ => 1,
        };
        let mut stages: Vec<_> = (0..kinds).map(|kind| (kind, 0..0)).collect();
        let mut room = Vec::new();
        for run in graph.vertices.chunk_by(|a, b| a.man.kind == b.man.kind) {
            let vertices = room.len()..room.len() + run.len();
            room.extend(&graph.room(&vertices.clone().collect::<Vec<_>>())[..run.len()]);
            stages[run[0].man.kind].1 = vertices;
        }
        sort_by_key(&mut stages, |(_, vertices)| vertices.start);
        Self {
            graph,
            goal: goal.clone(),
            room,
            stages,
            sizes: OnceLock::new(),
            #[cfg(feature = "conditions")]
            filter: None,
        }
    }

    /// The tree of all placements, under any rule.
    pub(crate) fn of(cells: &dyn Cells) -> Self {
        Self {
            #[cfg(feature = "conditions")]
            filter: cells
                .covers(&Permutation::default(), Order::ByKind)
                .pop()
                .map(CoverFilter::new),
            ..Self::new(cells.graph(Order::ByKind), cells.goal())
        }
    }

    /// The first kind that still lacks pieces: how many, and its vertices.
    fn stage(&self, wanted: &[usize], placed: &[usize]) -> Option<(usize, Range<usize>)> {
        let (kind, vertices) = self
            .stages
            .iter()
            .find(|(kind, _)| placed[*kind] < wanted[*kind])?;
        Some((wanted[*kind] - placed[*kind], vertices.clone()))
    }

    /// The vertices from `first` on that can come next, conflicts aside, and the most they may weigh.
    #[inline]
    pub(crate) fn next_choices(&self, placed: &[usize], first: usize) -> (Range<usize>, usize) {
        let Goal::Exactly(wanted) = &self.goal else {
            return (first..self.graph.len(), usize::MAX);
        };
        let Some((lacking, vertices)) = self.stage(wanted, placed) else {
            return (0..0, 0);
        };
        let viable = self.room[vertices.clone()].partition_point(|&room| room >= lacking);
        (first.max(vertices.start)..vertices.start + viable, lacking)
    }

    /// The degree at which a node with these pieces counts, if it does.
    #[inline]
    pub(crate) fn counts_at(&self, placed: &[usize]) -> Option<usize> {
        match &self.goal {
            Goal::Exactly(wanted) => (wanted == placed).then_some(0),
            Goal::Any => Some(0),
            _ => Some(placed[0]),
        }
    }

    pub(crate) fn is_placement(&self, chosen: &[usize]) -> bool {
        let is_placement = self.counts_at(&self.placed(chosen)).is_some();
        #[cfg(feature = "conditions")]
        if let Some(filter) = self.filter.as_ref().filter(|_| is_placement) {
            return filter.accepts(chosen);
        }
        is_placement
    }

    pub(crate) fn men(&self, chosen: &[usize]) -> Vec<Man> {
        chosen
            .iter()
            .map(|&vertex| self.graph.vertices[vertex].man)
            .collect()
    }

    /// The pieces of each kind.
    pub(crate) fn placed(&self, chosen: &[usize]) -> Vec<usize> {
        let mut placed = vec![0; self.stages.len()];
        for vertex in chosen.iter().map(|&vertex| self.graph.vertices[vertex]) {
            placed[vertex.man.kind] += vertex.weight;
        }
        placed
    }

    /// The vertices from `first` on that make a child of this node.
    pub(crate) fn children(&self, chosen: &[usize], first: usize) -> impl Iterator<Item = usize> {
        let (choices, heaviest) = self.next_choices(&self.placed(chosen), first);
        #[cfg(feature = "conditions")]
        let choices = match self.filter.as_ref().filter(|_| !choices.is_empty()) {
            Some(filter) => choices.start..choices.end.min(filter.end_of_choices(chosen, heaviest)),
            None => choices,
        };
        choices.filter(move |&vertex| {
            self.graph.vertices[vertex].weight <= heaviest
                && chosen
                    .iter()
                    .all(|&other| !self.graph.adjacent(vertex, other))
        })
    }

    /// Steps to the next node in depth-first order, and leaves the first `fixed` vertices alone.
    /// Returns false once there is none.
    pub(crate) fn advance(&self, chosen: &mut Vec<usize>, fixed: usize) -> bool {
        let mut first = chosen.last().map_or(0, |last| last + 1);
        loop {
            let child = self.children(chosen, first).next();
            if let Some(child) = child {
                chosen.push(child);
                return true;
            }
            if chosen.len() == fixed {
                return false;
            }
            first = chosen.pop().map_or(0, |tried| tried + 1);
        }
    }

    /// A bound on the vertices that a node holds.
    pub(crate) fn depth(&self) -> usize {
        match &self.goal {
            Goal::Exactly(wanted) => wanted.iter().sum::<usize>().min(self.graph.len()),
            _ => self.room.first().copied().unwrap_or(0),
        }
    }

    /// Cuts the tree into tasks. Nodes near the root and to the left are largest, and are cut first.
    pub(crate) fn openings(&self) -> Vec<Opening> {
        let mut whole = VecDeque::from([Vec::new()]);
        let mut openings = Vec::new();
        for _ in 0..TASKS {
            let Some(chosen) = (whole.len() < TASKS).then(|| whole.pop_front()).flatten() else {
                break;
            };
            let first = chosen.last().map_or(0, |last: &usize| last + 1);
            whole.extend(
                self.children(&chosen, first)
                    .map(|child| [&chosen[..], &[child]].concat()),
            );
            if self.counts_at(&self.placed(&chosen)).is_some() {
                openings.push(Opening {
                    chosen,
                    alone: true,
                });
            }
        }
        openings.extend(whole.into_iter().map(|chosen| Opening {
            chosen,
            alone: false,
        }));
        openings
    }

    /// An estimate of the nodes at each depth, from random descents (Knuth, 1975).
    pub(crate) fn sizes(&self) -> &[f64] {
        const EFFORT: usize = 200_000;
        self.sizes.get_or_init(|| {
            let descents = (EFFORT / (self.graph.len() * self.depth()).max(1)).clamp(4, 64);
            let mut random = estimator();
            let mut sizes = vec![1.0];
            for _ in 0..descents {
                let widths =
                    self.descend(|choices| random.random_range(0..choices as u32) as usize);
                sizes.resize(sizes.len().max(widths.len() + 1), 0.0);
                for (size, width) in sizes[1..].iter_mut().zip(widths) {
                    *size += width / descents as f64;
                }
            }
            sizes
        })
    }

    /// One descent. Where there is room to spare it picks in any order and divides by the orders,
    /// since picking only later vertices would nearly always run out of board.
    fn descend(&self, mut pick: impl FnMut(usize) -> usize) -> Vec<f64> {
        const HOPELESS: f64 = 1e60;
        let mut blocked = vec![false; self.graph.len()];
        let mut placed = vec![0; self.stages.len()];
        let mut picks = placed.clone();
        let (mut widths, mut width, mut last) = (Vec::new(), 1.0, None);
        while width < HOPELESS {
            let (lacking, all) = match &self.goal {
                Goal::Exactly(wanted) => self.stage(wanted, &placed).unwrap_or((0, 0..0)),
                _ => (usize::MAX, 0..self.graph.len()),
            };
            let ordered = matches!(&self.goal, Goal::Exactly(wanted)
            if all.clone().next().is_some_and(|first| {
                self.room[first] <= wanted[self.graph.vertices[first].man.kind] + 1
            }));
            let first = last.map_or(0, |last| last + 1);
            let choices = if ordered {
                self.next_choices(&placed, first).0
            } else {
                all
            };
            let free: Vec<_> = choices
                .filter(|&vertex| !blocked[vertex] && self.graph.vertices[vertex].weight <= lacking)
                .collect();
            if free.is_empty() {
                break;
            }
            let choice = free[pick(free.len())];
            let vertex = self.graph.vertices[choice];
            placed[vertex.man.kind] += vertex.weight;
            picks[vertex.man.kind] += 1;
            width *= free.len() as f64
                / if ordered {
                    1.0
                } else {
                    picks[vertex.man.kind] as f64
                };
            widths.push(width);
            last = Some(choice);
            blocked[choice] = true;
            for other in self.graph.neighbours(choice) {
                blocked[other] = true;
            }
        }
        widths
    }
}
