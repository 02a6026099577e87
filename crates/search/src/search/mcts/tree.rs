//! The tree of a Monte Carlo search. It holds no moves or positions: a node's children stand in the
//! order in which the game lists its moves, and always after the node itself.

use std::cmp::Reverse;
use std::ops::Range;

use menace_base::sort::sort_by_key;

use crate::game::{Actor, Payoffs, Player, Value};

/// The weight of doubt against results that run from −1 to 1. Theory has 2√2; as usual, less plays
/// better.
const EXPLORATION: f32 = 1.4;

/// The weight of a prior against such results.
const PRIOR_WEIGHT: f32 = 2.5;

/// With RAVE, which tells about untried moves too, far less doubt is needed.
const RAVE_EXPLORATION: f32 = 0.2;

/// The playouts of its own at which a move trusts them as much as the rough estimate of RAVE.
const RAVE_EQUIVALENCE: f32 = 100.0;

/// How a move is chosen in the tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Policy {
    Uct,
    Rave,
    Puct,
}

pub(super) const ROOT: usize = 0;

#[derive(Clone)]
pub(super) struct Node {
    pub(super) visits: u32,
    /// The sum of the playouts' payoffs, for the seat that chose this move.
    total: f64,
    /// In a [`Game`](crate::game::Game), the first player's value by some line of play that forces
    /// the outcome.
    pub(super) proven: Option<Value>,
    children: Range<u32>,
    /// Who chooses among the children. For chance, any seat.
    seat: u8,
    /// How likely this move is thought to be the best, if there are priors. With RAVE, the sum
    /// of the results of the playouts in which it was made here or later.
    pub(super) prior: f32,
    /// The number of those.
    visits_as_first: u32,
    /// A hash of the position, if it has children and the tree is to be kept.
    pub(super) fingerprint: u64,
}

impl Node {
    const NEW: Self = Self {
        visits: 0,
        total: 0.0,
        proven: None,
        children: 0..0,
        seat: 0,
        prior: 0.0,
        visits_as_first: 0,
        fingerprint: 0,
    };

    pub(super) fn children(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }

    /// The mean payoff for the seat that chose this move.
    pub(super) fn mean(&self) -> f64 {
        self.total / f64::from(self.visits.max(1))
    }

    /// The player who chooses among the children, in a game for two.
    fn mover(&self) -> Player {
        Player::in_seat(self.seat.into())
    }

    /// Counts a playout's result for RAVE if this move `was_made` in it. That is a coin toss, so
    /// there is no branch.
    #[inline]
    pub(super) fn count_as_first(&mut self, was_made: bool, result: f32) {
        self.visits_as_first += u32::from(was_made);
        self.prior += f32::from(was_made) * result;
    }

    fn is_drawn(&self) -> bool {
        self.proven == Some(Value::DRAW)
    }
}

/// A node on a playout's way down.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) index: usize,
    /// The playout went on below, where there is still something to prove, but counts as a draw
    /// from here up.
    pub(super) takes_draw: bool,
}

/// Maps payoffs onto −1 to 1.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    least: f64,
    most: f64,
}

impl Scale {
    /// Without a known range it follows the payoffs that turn up.
    pub(super) fn new(range: Option<(f64, f64)>) -> Self {
        let (least, most) = range.unwrap_or((f64::INFINITY, f64::NEG_INFINITY));
        Self { least, most }
    }

    pub(super) fn include(&mut self, payoffs: &[f64]) {
        for &payoff in payoffs {
            (self.least, self.most) = (self.least.min(payoff), self.most.max(payoff));
        }
    }

    pub(super) fn result(self, payoff: f64) -> f32 {
        let (middle, factor) = self.map();
        ((payoff - middle) * factor) as f32
    }

    /// The middle of the range, and the factor for a distance from it.
    fn map(self) -> (f64, f64) {
        if self.least < self.most {
            (
                self.least.midpoint(self.most),
                2.0 / (self.most - self.least),
            )
        } else {
            (0.0, 0.0)
        }
    }
}

pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    pub(super) scale: Scale,
    most_nodes: usize,
    full: bool,
}

impl Tree {
    pub(super) fn new(bytes: usize) -> Self {
        Self {
            nodes: Vec::new(),
            scale: Scale::new(None),
            most_nodes: bytes / size_of::<Node>(),
            full: false,
        }
    }

    /// Starts again from a root with `count` children.
    pub(super) fn plant(&mut self, actor: Actor, count: usize, scale: Scale) {
        self.nodes.clear();
        self.nodes.reserve_exact(1 + count);
        self.nodes.push(Node::NEW);
        (self.full, self.scale) = (false, scale);
        self.expand(ROOT, actor, count);
    }

    /// Keeps only what lies below the best-known node with this fingerprint and so many children,
    /// and says whether there was one.
    pub(super) fn reroot(&mut self, fingerprint: u64, count: usize) -> bool {
        let fits = |(_, node): &(usize, &Node)| {
            node.fingerprint == fingerprint && node.children.len() == count
        };
        if self.nodes.first().is_some_and(|root| fits(&(ROOT, root))) {
            return true;
        }
        let found = self
            .nodes
            .iter()
            .enumerate()
            .filter(fits)
            .max_by_key(|(_, node)| node.visits);
        let Some((root, _)) = found else {
            return false;
        };
        // Each family moves down in the order of its old place, so none lands on one yet to move.
        self.nodes.swap(ROOT, root);
        let mut waiting =
            std::collections::BinaryHeap::from([Reverse((self.nodes[ROOT].children.start, ROOT))]);
        let mut end = ROOT + 1;
        while let Some(Reverse((_, parent))) = waiting.pop() {
            let start = end;
            for old in self.nodes[parent].children() {
                self.nodes.swap(end, old);
                if !self.nodes[end].children.is_empty() {
                    waiting.push(Reverse((self.nodes[end].children.start, end)));
                }
                end += 1;
            }
            self.nodes[parent].children = start as u32..end as u32;
        }
        self.nodes.truncate(end);
        self.full = false;
        true
    }

    /// The root and its children, with the playouts and the proofs of all `trees` added up.
    pub(super) fn merged_top<'a>(&self, others: impl Iterator<Item = &'a Self>) -> Self {
        let mut top = Self::new(0);
        top.nodes = self.nodes[..self.nodes[ROOT].children().end].to_vec();
        for other in others {
            for (sum, node) in top.nodes.iter_mut().zip(&other.nodes) {
                sum.visits = sum.visits.saturating_add(node.visits);
                sum.total += node.total;
                sum.proven = sum.proven.or(node.proven);
            }
        }
        top
    }

    pub(super) fn is_full(&self) -> bool {
        self.full
    }

    /// Whether more playouts can teach nothing, or could not be counted.
    pub(super) fn is_finished(&self) -> bool {
        self.nodes[ROOT].proven.is_some() || self.nodes[ROOT].visits == i32::MAX as u32
    }

    /// Gives a leaf its children, and says whether there was room.
    pub(super) fn expand(&mut self, leaf: usize, actor: Actor, count: usize) -> bool {
        let (start, end) = (self.nodes.len(), self.nodes.len() + count);
        let room = self.nodes.capacity();
        if end > room {
            // The old and the new allocation exist side by side for a moment.
            let wanted = (2 * end).min(self.most_nodes.saturating_sub(room));
            let wanted = wanted.min(u32::MAX as usize);
            if wanted < end || self.nodes.try_reserve_exact(wanted - start).is_err() {
                self.full = true;
                return false;
            }
        }
        self.nodes.resize(end, Node::NEW);
        self.nodes[leaf].children = start as u32..end as u32;
        self.nodes[leaf].seat = actor.seat().unwrap_or(0) as u8;
        true
    }

    /// The open child with the highest upper confidence bound, and whether the mover would sooner
    /// take a certain draw. Ties go to the first from `offset` on, so that the order of the moves is
    /// no bias.
    pub(super) fn select(&self, parent: usize, offset: usize, policy: Policy) -> (usize, bool) {
        let Range { start, end } = self.nodes[parent].children();
        let visits = self.nodes[parent].visits.max(1) as f32;
        let (middle, factor) = self.scale.map();
        let sum = |total: f64, visits: u32| ((total - middle * f64::from(visits)) * factor) as f32;
        let result = |total: f64, visits: u32| sum(total, visits) / visits.max(1) as f32;
        let own = |child: &Node| result(child.total, child.visits);
        let children = (start + offset..end).chain(start..start + offset);
        match policy {
            Policy::Uct => {
                let doubt = EXPLORATION * visits.ln().sqrt();
                self.highest(children, |child| match child.visits {
                    0 => f32::INFINITY,
                    visits => own(child) + doubt / (visits as f32).sqrt(),
                })
            }
            Policy::Rave => {
                let doubt = RAVE_EXPLORATION * visits.ln().sqrt();
                self.highest(children, |child| {
                    // One imagined win makes a move worth a try while little is known of it.
                    let (rough_sum, rough) =
                        (child.prior + 1.0, child.visits_as_first as f32 + 1.0);
                    // A mean of both kinds of playout, weighted so that the rough ones never count
                    // for more than the equivalence. So it takes one division, which is what costs.
                    let (visits, weight) =
                        (child.visits as f32, 1.0 + rough * (1.0 / RAVE_EQUIVALENCE));
                    let mean = (rough_sum + weight * sum(child.total, child.visits))
                        / (rough + weight * visits);
                    mean + doubt / (visits + 1.0).sqrt()
                })
            }
            Policy::Puct => {
                // An untried move is expected to do as well as the others have.
                let add = |(total, visits), one: &Node| (total + one.total, visits + one.visits);
                let (total, tried) = self.nodes[start..end].iter().fold((0.0, 0), add);
                let (doubt, untried) = (PRIOR_WEIGHT * visits.sqrt(), result(total, tried));
                self.highest(children, |child| match child.visits {
                    0 => untried + doubt * child.prior,
                    visits => own(child) + doubt * child.prior / (1.0 + visits as f32),
                })
            }
        }
    }

    #[inline]
    fn highest(
        &self,
        children: impl Iterator<Item = usize>,
        bound: impl Fn(&Node) -> f32,
    ) -> (usize, bool) {
        let (mut best, mut best_bound, mut can_draw) = (ROOT, f32::NEG_INFINITY, false);
        for index in children {
            let child = &self.nodes[index];
            let bound = bound(child);
            if bound == f32::INFINITY {
                return (index, false);
            }
            can_draw |= child.is_drawn();
            if child.proven.is_none() && (bound > best_bound || best == ROOT) {
                (best, best_bound) = (index, bound);
            }
        }
        (best, can_draw && best_bound < 0.0)
    }

    /// Counts `payoffs` along `path`, and proves each node that they decide. They are left as the
    /// root sees them.
    pub(super) fn back_up(&mut self, path: &[Step], payoffs: &mut Payoffs) {
        let mut below_is_proven = false;
        for (ply, &Step { index, takes_draw }) in path.iter().enumerate().rev() {
            if below_is_proven {
                self.nodes[index].proven = self.prove(&self.nodes[index]);
            }
            if takes_draw {
                payoffs[..2].fill(0.5);
            }
            let chooser = self.nodes[path[ply.saturating_sub(1)].index].seat;
            let node = &mut self.nodes[index];
            node.visits += 1;
            node.total += payoffs[usize::from(chooser)];
            below_is_proven = node.proven.is_some();
        }
    }

    /// A node is decided by one winning move, or by having no open move left.
    fn prove(&self, node: &Node) -> Option<Value> {
        let children = &self.nodes[node.children()];
        let proven = children.iter().filter_map(|child| child.proven);
        let best = proven.max_by_key(|value| value.seen_by(node.mover()))?;
        let wins = best.seen_by(node.mover()) > Value::DRAW;
        (wins || children.iter().all(|child| child.proven.is_some())).then(|| best.delayed(1))
    }

    /// The children from best to worst: certain wins, then the most tried, then certain losses.
    pub(super) fn ranked(&self, parent: usize) -> Vec<usize> {
        let mover = self.nodes[parent].mover();
        let mut children: Vec<_> = self.nodes[parent].children().collect();
        let can_draw = children.iter().any(|&index| self.nodes[index].is_drawn());
        sort_by_key(&mut children, |&index| {
            let child = &self.nodes[index];
            let certain = child.proven.unwrap_or(Value::DRAW).seen_by(mover);
            let worse_than_a_draw = can_draw && child.proven.is_none() && child.mean() < 0.5;
            Reverse((
                certain,
                !worse_than_a_draw,
                child.visits,
                (child.prior * 1e9) as i64,
            ))
        });
        children
    }
}
