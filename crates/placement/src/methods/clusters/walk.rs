//! Visits every shape of cluster once, by Redelmeier's method for polyominoes (1981).
//!
//! A cluster grows from the origin, and keeps a list of the squares next to it. It takes each in
//! turn, and what grows from that may use only the later ones, and those that are new.

use foldhash::fast::FixedState;
use hashbrown::HashSet;
use menace_base::parallel;
use rand::RngExt;

use super::ursell::{Anchor, Members, SmallGraph, Ursell};
use crate::CountError;
use crate::method::Context;
use crate::question::conflicts::Offset;
use crate::random::estimator;
use menace_piece::board::Board;

const SECONDS_A_CLUSTER: f64 = 1.2e-8;
const SECONDS_A_NEIGHBOUR: f64 = 6e-9;

/// Threads share out the clusters of this size, with all that grows from them.
const SIZE_TO_SHARE: usize = 4;

/// A row and a column, from the origin.
type Point = [i32; 2];

#[derive(Clone, Copy)]
enum Axis {
    /// A cluster's ends are at most so far apart.
    Open(i32),
    /// It has this length, and a cluster can reach round it.
    Ring(i32),
}

impl Axis {
    fn new(length: usize, wraps: bool, reach: usize, most: usize) -> Self {
        if wraps && length <= most * reach {
            Self::Ring(length as i32)
        } else {
            Self::Open(((most - 1) * reach).min(length - 1) as i32)
        }
    }

    /// The coordinates that occur, and how far they go below 0.
    fn extent(self) -> (usize, i32) {
        match self {
            Self::Open(span) => (2 * span as usize + 1, span),
            Self::Ring(length) => (length as usize, 0),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cluster {
    pub(super) graph: SmallGraph,
    /// Its rows, where each holds one square at most.
    pub(super) rows: Members,
    low: Point,
    high: Point,
}

impl Cluster {
    const EMPTY: Self = Self {
        graph: SmallGraph::EMPTY,
        rows: 0,
        low: [0; 2],
        high: [0; 2],
    };

    /// How many rows and columns its ends are apart.
    #[inline]
    pub(super) fn spans(self) -> [usize; 2] {
        [0, 1].map(|axis| (self.high[axis] - self.low[axis]) as usize)
    }

    #[inline]
    fn with(self, point: Point, neighbours: Members) -> Self {
        Self {
            graph: self.graph.with_vertex(neighbours),
            rows: self.rows | Members::wrapping_shl(1, point[0] as u32),
            low: [0, 1].map(|axis| self.low[axis].min(point[axis])),
            high: [0, 1].map(|axis| self.high[axis].max(point[axis])),
        }
    }
}

pub(super) trait Visitor: Send {
    fn visit(&mut self, cluster: Cluster);
}

/// Where clusters may grow.
pub(super) struct Space {
    axes: [Axis; 2],
    offsets: Vec<Point>,
    /// The squares of the largest cluster.
    pub(super) most: usize,
    pub(super) one_a_row: bool,
}

impl Space {
    pub(super) fn new(board: Board, offsets: Vec<Offset>, most: usize) -> Self {
        let offsets: Vec<_> = offsets
            .into_iter()
            .map(|(rows, columns)| [rows as i32, columns as i32])
            .collect();
        let reach = |axis: usize| {
            offsets
                .iter()
                .map(|offset| offset[axis].unsigned_abs() as usize)
                .max()
        };
        let axes = [
            Axis::new(
                board.rows(),
                board.wraps_rows(),
                reach(0).unwrap_or(0),
                most,
            ),
            Axis::new(
                board.columns(),
                board.wraps_columns(),
                reach(1).unwrap_or(0),
                most,
            ),
        ];
        Self {
            axes,
            offsets,
            most,
            one_a_row: false,
        }
    }

    #[inline]
    pub(super) fn anchor(&self) -> Anchor {
        match self.axes {
            [Axis::Open(_), Axis::Open(_)] => Anchor::FirstSquare,
            _ => Anchor::FirstPiece,
        }
    }

    fn points(&self) -> usize {
        self.axes[0].extent().0 * self.axes[1].extent().0
    }

    /// For one thread.
    pub(super) fn bytes(&self) -> f64 {
        self.points() as f64 * size_of::<Members>() as f64
    }

    #[inline]
    fn index(&self, point: Point) -> usize {
        let [(_, below), (width, left)] = self.axes.map(Axis::extent);
        (point[0] + below) as usize * width + (point[1] + left) as usize
    }

    /// Whether the cluster could take the point. If not, no larger one could.
    #[inline]
    fn admits(&self, cluster: Cluster, point: Point) -> bool {
        let fits = |axis: usize| match self.axes[axis] {
            Axis::Open(span) => {
                point[axis] - cluster.low[axis] <= span && cluster.high[axis] - point[axis] <= span
            }
            Axis::Ring(_) => true,
        };
        fits(0) && fits(1) && !(self.one_a_row && cluster.rows >> point[0] & 1 == 1)
    }

    /// The points in conflict with this one that the cluster could take.
    #[inline]
    fn around(&self, cluster: Cluster, point: Point) -> impl Iterator<Item = Point> {
        let step = move |offset: &Point| {
            [0, 1].map(|axis| match (point[axis] + offset[axis], self.axes[axis]) {
                (at, Axis::Ring(length)) if at < 0 => at + length,
                (at, Axis::Ring(length)) if at >= length => at - length,
                (at, _) => at,
            })
        };
        let is_late = |&[row, column]: &Point| match self.anchor() {
            Anchor::FirstSquare => (row, column) > (0, 0),
            Anchor::FirstPiece => (row, column) != (0, 0),
        };
        let points = self.offsets.iter().map(step).filter(is_late);
        points.filter(move |&other| self.admits(cluster, other))
    }

    /// From random descents (Knuth, 1975), and more of them if much is at stake.
    pub(super) fn seconds(&self, rival_seconds: f64) -> f64 {
        let rough = self.sample_seconds(2000);
        if rough.min(rival_seconds) < 0.01 || rough > 1e4 * rival_seconds {
            rough
        } else {
            self.sample_seconds(100_000)
        }
    }

    fn sample_seconds(&self, looks: usize) -> f64 {
        let descents = (looks / (self.offsets.len() * self.most + 1)).clamp(3, 500);
        let (mut random, mut seconds) = (estimator(), 0.0);
        for _ in 0..descents {
            let (mut cluster, mut untried, mut width) = (Cluster::EMPTY, vec![[0; 2]], 1.0);
            let mut seen = HashSet::<Point, FixedState>::default();
            while !untried.is_empty() {
                width *= untried.len() as f64;
                seconds += width * SECONDS_A_CLUSTER;
                if cluster.graph.len() + 1 == self.most {
                    break;
                }
                seconds += width * self.offsets.len() as f64 * SECONDS_A_NEIGHBOUR;
                let pick = random.random_range(0..untried.len() as u32) as usize;
                let point = untried[pick];
                cluster = cluster.with(point, 0);
                untried.drain(..=pick);
                untried.retain(|&other| self.admits(cluster, other));
                untried.extend(
                    self.around(cluster, point)
                        .filter(|&other| seen.insert(other)),
                );
            }
        }
        seconds / descents as f64 + self.bytes() * 2e-10
    }

    /// Shares the clusters among one visitor for each thread.
    pub(super) fn walk<V: Visitor>(
        &self,
        context: &Context<'_>,
        visitor: impl Fn(Ursell) -> V + Sync,
    ) -> Result<Vec<V>, CountError> {
        let bytes = self.bytes() as usize;
        context.check_memory(bytes)?;
        let threads = parallel::current_num_threads().min(context.memory_limit / bytes);
        let walk = |thread| {
            let mut walk = Walk {
                space: self,
                context,
                visitor: visitor(Ursell::new(context.memory_limit / threads - bytes)),
                touches: vec![0; self.points()],
                touched: Vec::new(),
                untried: vec![[0; 2]],
                turn: thread,
                threads,
            };
            walk.grow(Cluster::EMPTY, 0)?;
            Ok(walk.visitor)
        };
        parallel::try_map(threads, walk)
    }
}

struct Walk<'a, V> {
    space: &'a Space,
    context: &'a Context<'a>,
    visitor: V,
    /// For each point, the members of the cluster that conflict with it.
    touches: Vec<Members>,
    /// A stack of the places in `touches` to restore.
    touched: Vec<usize>,
    /// A stack of points.
    untried: Vec<Point>,
    /// Counts the small clusters. This thread has those at which it is a multiple of `threads`.
    turn: usize,
    threads: usize,
}

impl<V: Visitor> Walk<'_, V> {
    /// Visits all that grows from a cluster by the untried points from `first` on.
    fn grow(&mut self, cluster: Cluster, first: usize) -> Result<(), CountError> {
        let (space, size, end) = (self.space, cluster.graph.len() + 1, self.untried.len());
        let size_to_share = SIZE_TO_SHARE.min(space.most - 1).max(1);
        self.context.check_cancel()?;
        for place in first..end {
            let point = self.untried[place];
            if !space.admits(cluster, point) {
                continue;
            }
            let grown = cluster.with(point, self.touches[space.index(point)]);
            self.turn += usize::from(size <= size_to_share);
            let is_own = size > size_to_share || self.turn.is_multiple_of(self.threads);
            if is_own {
                self.visitor.visit(grown);
            }
            if size < space.most && (is_own || size < size_to_share) {
                let (member, restore_from) = (1 << (size - 1), self.touched.len());
                for other in space.around(grown, point) {
                    let index = space.index(other);
                    if self.touches[index] == 0 {
                        self.untried.push(other);
                    }
                    self.touches[index] |= member;
                    self.touched.push(index);
                }
                self.grow(grown, place + 1)?;
                self.untried.truncate(end);
                for index in self.touched.drain(restore_from..) {
                    self.touches[index] &= !member;
                }
            }
        }
        Ok(())
    }
}
