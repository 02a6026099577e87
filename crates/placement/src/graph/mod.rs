//! The conflict graph. A placement is a set of its vertices with no edge between them.
//!
//! The placements that a symmetry fixes are made of its whole orbits, so for them a vertex is an
//! orbit, and weighs as many pieces as the orbit has squares.

pub(crate) mod attacks;
mod cells;
#[cfg(feature = "conditions")]
pub(crate) mod conditioned;
#[cfg(feature = "conditions")]
pub(crate) mod cover;
#[cfg(feature = "conditions")]
mod cover_filter;
pub(crate) mod local_search;
mod rectangle;
pub(crate) mod search_tree;
#[cfg(feature = "conditions")]
pub(crate) mod small_cover;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

pub(crate) use self::cells::{Cells, GraphSize, Man, Permutation};

/// The order of the vertices. Each goes line by line, by rows or by columns as suits its use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    /// The whole board for one kind, then for the next, the kind with most conflicts first.
    ByKind,
    /// All kinds on one square, then on the next.
    BySquare,
    /// Like `BySquare`, but every other line runs backwards.
    Snake,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Vertex {
    /// For an orbit, its first.
    pub(crate) man: Man,
    pub(crate) weight: usize,
}

pub(crate) struct Graph {
    pub(crate) vertices: Vec<Vertex>,
    /// Where each vertex's neighbours start, and where the last one's end.
    starts: Vec<usize>,
    neighbours: Vec<u32>,
}

impl Graph {
    /// `neighbours` pushes those of a vertex, in any order and any number of times.
    pub(crate) fn new(
        vertices: Vec<Vertex>,
        mut neighbours: impl FnMut(usize, &mut Vec<u32>),
    ) -> Self {
        let (mut starts, mut all, mut own) = (vec![0], Vec::new(), Vec::new());
        for vertex in 0..vertices.len() {
            neighbours(vertex, &mut own);
            own.sort_unstable();
            own.dedup();
            debug_assert!(!own.contains(&(vertex as u32)), "a graph has no loops");
            all.append(&mut own);
            starts.push(all.len());
        }
        Self {
            vertices,
            starts,
            neighbours: all,
        }
    }

    /// With one piece to a vertex.
    pub(crate) fn of_men(
        men: impl IntoIterator<Item = Man>,
        neighbours: impl FnMut(usize, &mut Vec<u32>),
    ) -> Self {
        let vertices = men.into_iter().map(|man| Vertex { man, weight: 1 });
        Self::new(vertices.collect(), neighbours)
    }

    /// The graph of those orbits under a symmetry of this one that have no conflict within.
    pub(crate) fn of_orbits(self, symmetry: &Permutation) -> Self {
        if symmetry.is_identity() {
            return self;
        }
        let men = self.vertices.iter().map(|vertex| vertex.man);
        let vertex_of: HashMap<_, _, FixedState> = men.zip(0..).collect();
        let image = |vertex: usize| vertex_of[&symmetry.apply(self.vertices[vertex].man)];
        let (mut seen, mut orbit_of) = (vec![false; self.len()], vec![None; self.len()]);
        let (mut firsts, mut orbits) = (Vec::new(), Vec::new());
        for first in 0..self.len() {
            if seen[first] {
                continue;
            }
            let next = |&member: &usize| Some(image(member)).filter(|&next| next != first);
            let orbit: Vec<_> = std::iter::successors(Some(first), next).collect();
            let is_peaceful = !orbit.iter().any(|&other| self.adjacent(first, other));
            for &member in &orbit {
                seen[member] = true;
                orbit_of[member] = is_peaceful.then_some(orbits.len() as u32);
            }
            if is_peaceful {
                firsts.push(first);
                orbits.push(Vertex {
                    weight: orbit.len(),
                    ..self.vertices[first]
                });
            }
        }
        Self::new(orbits, |orbit, neighbours| {
            neighbours.extend(
                self.neighbours(firsts[orbit])
                    .filter_map(|other| orbit_of[other]),
            );
        })
    }

    /// The graph on some connected part, in order.
    pub(crate) fn induced(&self, part: &[usize]) -> Self {
        Self::new(
            part.iter().map(|&vertex| self.vertices[vertex]).collect(),
            |vertex, neighbours| {
                let places = self
                    .neighbours(part[vertex])
                    .filter_map(|other| part.binary_search(&other).ok());
                neighbours.extend(places.map(|place| place as u32));
            },
        )
    }

    fn row(&self, vertex: usize) -> &[u32] {
        &self.neighbours[self.starts[vertex]..self.starts[vertex + 1]]
    }

    /// In rising order.
    pub(crate) fn neighbours(
        &self,
        vertex: usize,
    ) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone + '_ {
        self.row(vertex).iter().map(|&other| other as usize)
    }

    /// Each counted from both ends.
    pub(crate) fn edges(&self) -> usize {
        self.neighbours.len()
    }

    /// Whether every vertex is one piece.
    pub(crate) fn is_unweighted(&self) -> bool {
        self.vertices.iter().all(|vertex| vertex.weight == 1)
    }

    pub(crate) fn len(&self) -> usize {
        self.vertices.len()
    }

    pub(crate) fn adjacent(&self, a: usize, b: usize) -> bool {
        self.row(a).binary_search(&(b as u32)).is_ok()
    }

    /// For each place in `run`, and for its end, a bound on the pieces that fit from there on.
    /// Vertices in a row that all conflict, as a rook's do along a line, hold one piece at most.
    pub(crate) fn room(&self, run: &[usize]) -> Vec<usize> {
        let mut room = vec![0; run.len() + 1];
        let mut clique_end = run.len();
        for (place, &vertex) in run.iter().enumerate().rev() {
            if !run[place + 1..clique_end]
                .iter()
                .all(|&other| self.adjacent(vertex, other))
            {
                clique_end = place + 1;
            }
            room[place] = room[place + 1].max(room[clique_end] + self.vertices[vertex].weight);
        }
        room
    }

    /// Colours the vertices so that every conflict is between colours, if that can be done.
    pub(crate) fn two_colouring(&self) -> Option<Vec<bool>> {
        let mut colours = vec![None; self.len()];
        for start in 0..self.len() {
            let mut waiting = vec![(start, colours[start].unwrap_or(start % 2 == 0))];
            while let Some((vertex, colour)) = waiting.pop() {
                match colours[vertex].replace(colour) {
                    None => waiting.extend(self.neighbours(vertex).map(|other| (other, !colour))),
                    Some(known) if known != colour => return None,
                    Some(_) => {}
                }
            }
        }
        colours.into_iter().collect()
    }

    /// The connected parts, each in order.
    pub(crate) fn components(&self) -> Vec<Vec<usize>> {
        let mut seen = vec![false; self.len()];
        let mut components = Vec::new();
        for start in 0..self.len() {
            let mut component = Vec::new();
            let mut waiting = vec![start];
            while let Some(vertex) = waiting.pop() {
                if !std::mem::replace(&mut seen[vertex], true) {
                    component.push(vertex);
                    waiting.extend(self.neighbours(vertex));
                }
            }
            component.sort_unstable();
            components.extend((!component.is_empty()).then_some(component));
        }
        components
    }
}
