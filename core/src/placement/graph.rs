//! The conflict graph. A placement is a set of its vertices with no edge between them.
//!
//! The placements that a symmetry fixes are made of its whole orbits, so for them a vertex is an
//! orbit, and weighs as many pieces as the orbit has squares.

use std::cmp::Reverse;

use super::conflicts::Spot;
use super::setup::Setup;
use crate::board::{Square, Symmetry};

/// A graph is built only if that takes at most so many looks at a square: about a second.
const MOST_EFFORT: usize = 1 << 25;
const MOST_SPOTS: usize = 1 << 20;

/// The order of the vertices. Each goes line by line, by rows or by columns as suits its use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// The whole board for one kind, then for the next, the kind with most conflicts first.
    ByKind,
    /// All kinds on one square, then on the next.
    BySquare,
    /// Like `BySquare`, but every other line runs backwards.
    Snake,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Vertex {
    pub(super) spot: Spot,
    pub(super) weight: usize,
}

pub(super) struct Graph {
    pub(super) vertices: Vec<Vertex>,
    /// Sorted.
    pub(super) neighbours: Vec<Vec<u32>>,
}

impl Graph {
    /// The looks at a square that building takes, or `None` if they are too many.
    pub(super) fn effort(setup: &Setup) -> Option<usize> {
        let breadth: usize = (0..setup.kinds)
            .map(|kind| setup.conflicts.breadth(kind))
            .sum();
        let effort = setup.board.area().checked_mul(breadth)?;
        (effort <= MOST_EFFORT && setup.board.area() <= MOST_SPOTS / setup.kinds).then_some(effort)
    }

    pub(super) fn new(setup: &Setup, symmetry: Symmetry, order: Order) -> Self {
        let mut open = setup.open_spots();
        let mut vertex_at = vec![None; open.len()];
        let mut vertices = Vec::new();
        for spot in ordered_spots(setup, order) {
            if !open[setup.index(spot)] {
                continue;
            }
            let next = |at: &Spot| {
                let square = symmetry.apply(setup.board, at.square);
                (square != spot.square).then_some(Spot { square, ..spot })
            };
            let orbit: Vec<_> = std::iter::successors(Some(spot), next).collect();
            let peaceful = orbit[1..]
                .iter()
                .all(|&other| !setup.conflicts.between(spot, other));
            for &member in &orbit {
                open[setup.index(member)] = false;
                vertex_at[setup.index(member)] = peaceful.then_some(vertices.len() as u32);
            }
            if peaceful {
                vertices.push(Vertex {
                    spot,
                    weight: orbit.len(),
                });
            }
        }
        let neighbours_of = |vertex: &Vertex| {
            let mut neighbours = Vec::new();
            setup.conflicts.around(vertex.spot, |other| {
                neighbours.extend(vertex_at[setup.index(other)]);
            });
            neighbours.sort_unstable();
            neighbours.dedup();
            neighbours
        };
        Self {
            neighbours: vertices.iter().map(neighbours_of).collect(),
            vertices,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.vertices.len()
    }

    pub(super) fn adjacent(&self, a: usize, b: usize) -> bool {
        self.neighbours[a].binary_search(&(b as u32)).is_ok()
    }

    /// For each place in `run`, and for its end, a bound on the pieces that fit from there on.
    /// Vertices in a row that all conflict, as a rook's do along a line, hold one piece at most.
    pub(super) fn room(&self, run: &[usize]) -> Vec<usize> {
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

    /// The connected parts, each in order.
    pub(super) fn components(&self) -> Vec<Vec<usize>> {
        let mut seen = vec![false; self.len()];
        let mut components = Vec::new();
        for start in 0..self.len() {
            let mut component = Vec::new();
            let mut waiting = vec![start];
            while let Some(vertex) = waiting.pop() {
                if !std::mem::replace(&mut seen[vertex], true) {
                    component.push(vertex);
                    waiting.extend(self.neighbours[vertex].iter().map(|&other| other as usize));
                }
            }
            component.sort_unstable();
            components.extend((!component.is_empty()).then_some(component));
        }
        components
    }
}

fn ordered_spots(setup: &Setup, order: Order) -> Vec<Spot> {
    let board = setup.board;
    // A sweep toward an edge that wraps must also remember its first lines, which doubles its width.
    let width = |side: usize, toward_a_wrap: bool| if toward_a_wrap { 2 * side } else { side };
    let by_columns = match order {
        // Backtracking does best with few long lines, since each holds one rook at most.
        Order::ByKind => board.columns() < board.rows(),
        _ => {
            width(board.rows(), board.wraps_columns()) < width(board.columns(), board.wraps_rows())
        }
    };
    let place = |square: Square| {
        let (row, column) = (square.row() as isize, square.column() as isize);
        let (line, along) = if by_columns {
            (column, row)
        } else {
            (row, column)
        };
        (
            line,
            if order == Order::Snake && line % 2 == 1 {
                -along
            } else {
                along
            },
        )
    };
    let mut spots: Vec<_> = (board.squares())
        .flat_map(|square| (0..setup.kinds).map(move |kind| Spot { square, kind }))
        .collect();
    spots.sort_by_key(|spot| place(spot.square));
    if order == Order::ByKind && setup.kinds > 1 {
        spots.sort_by_cached_key(|spot| (Reverse(setup.conflicts.breadth(spot.kind)), spot.kind));
    }
    spots
}
