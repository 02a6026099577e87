//! The tree of a Monte Carlo search. It holds no moves or positions: a node's children stand in the
//! order in which the game lists its moves.

use std::cmp::Reverse;
use std::ops::Range;

use crate::game::{Player, Value};

/// The weight of doubt against results that run from −1 to 1. Theory has 2√2; as usual, less plays
/// better.
const EXPLORATION: f32 = 1.4;

pub(super) const ROOT: usize = 0;

#[derive(Clone)]
pub(super) struct Node {
    visits: u32,
    /// The first player's wins less losses.
    balance: i32,
    /// The first player's value by some line of play that forces the outcome.
    pub(super) settled: Option<Value>,
    children: Range<u32>,
    /// Known once there are children.
    mover: Player,
}

impl Node {
    const NEW: Self = Self {
        visits: 0,
        balance: 0,
        settled: None,
        children: 0..0,
        mover: Player::First,
    };

    pub(super) fn visits(&self) -> u32 {
        self.visits
    }

    pub(super) fn mover(&self) -> Player {
        self.mover
    }

    pub(super) fn children(&self) -> Range<usize> {
        self.children.start as usize..self.children.end as usize
    }

    /// An outright result for `player`, or else the balance for each thousand playouts. A certain
    /// result on points counts as all of them, since its margin is on another scale.
    pub(super) fn value(&self, player: Player) -> Value {
        let value = match self.settled {
            Some(value) if value.is_outright() => value,
            Some(value) => Value::from_margin(1000 * value.0.signum()),
            None => {
                let estimate = 1000 * i64::from(self.balance) / i64::from(self.visits.max(1));
                Value::from_margin(estimate as i32)
            }
        };
        value.seen_by(player)
    }

    fn is_drawn(&self) -> bool {
        self.settled == Some(Value::DRAW)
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

pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    most_nodes: usize,
    full: bool,
}

impl Tree {
    pub(super) const fn new(bytes: usize) -> Self {
        Self {
            nodes: Vec::new(),
            most_nodes: bytes / size_of::<Node>(),
            full: false,
        }
    }

    /// Starts again from a root with `count` children.
    pub(super) fn plant(&mut self, mover: Player, count: usize) {
        self.nodes.clear();
        self.nodes.reserve_exact(1 + count);
        self.nodes.push(Node::NEW);
        self.full = false;
        self.expand(ROOT, mover, count);
    }

    pub(super) fn is_full(&self) -> bool {
        self.full
    }

    /// Whether more playouts can teach nothing, or could not be counted.
    pub(super) fn is_settled(&self) -> bool {
        self.nodes[ROOT].settled.is_some() || self.nodes[ROOT].visits == i32::MAX as u32
    }

    /// Gives a leaf its children, if there is room.
    pub(super) fn expand(&mut self, leaf: usize, mover: Player, count: usize) {
        let (start, end) = (self.nodes.len(), self.nodes.len() + count);
        let room = self.nodes.capacity();
        if end > room {
            // The old and the new allocation exist side by side for a moment.
            let wanted = (2 * end).min(self.most_nodes.saturating_sub(room));
            let wanted = wanted.min(u32::MAX as usize);
            if wanted < end || self.nodes.try_reserve_exact(wanted - start).is_err() {
                self.full = true;
                return;
            }
        }
        self.nodes.resize(end, Node::NEW);
        self.nodes[leaf].children = start as u32..end as u32;
        self.nodes[leaf].mover = mover;
    }

    /// The open child with the highest upper confidence bound, and whether the mover would sooner
    /// take a certain draw. The search for an untried child starts at `offset`, so that the order of
    /// the moves is no bias.
    pub(super) fn select(&self, parent: usize, offset: usize) -> (usize, bool) {
        let parent = &self.nodes[parent];
        let Range { start, end } = parent.children();
        let doubt = EXPLORATION * (parent.visits.max(1) as f32).ln().sqrt();
        let (mut best, mut best_bound, mut can_draw) = (start, f32::NEG_INFINITY, false);
        for index in (start + offset..end).chain(start..start + offset) {
            let child = &self.nodes[index];
            if child.visits == 0 {
                return (index, false);
            }
            let visits = child.visits as f32;
            let bound =
                (child.balance * parent.mover.sign()) as f32 / visits + doubt / visits.sqrt();
            can_draw |= child.is_drawn();
            if child.settled.is_none() && bound > best_bound {
                (best, best_bound) = (index, bound);
            }
        }
        (best, can_draw && best_bound < 0.0)
    }

    /// Counts a result along `path`, and settles each node that it decides.
    pub(super) fn back_up(&mut self, path: &[Step], mut result: Value) {
        let mut below_is_settled = false;
        for &Step { index, takes_draw } in path.iter().rev() {
            if below_is_settled {
                self.nodes[index].settled = self.settle(&self.nodes[index]);
            }
            if takes_draw {
                result = Value::DRAW;
            }
            let node = &mut self.nodes[index];
            node.visits += 1;
            node.balance += result.0.signum();
            below_is_settled = node.settled.is_some();
        }
    }

    /// A node is decided by one winning move, or by having no open move left.
    fn settle(&self, node: &Node) -> Option<Value> {
        let children = &self.nodes[node.children()];
        let settled = children.iter().filter_map(|child| child.settled);
        let best = settled.max_by_key(|value| value.seen_by(node.mover))?;
        let wins = best.seen_by(node.mover) > Value::DRAW;
        (wins || children.iter().all(|child| child.settled.is_some())).then(|| best.delayed(1))
    }

    /// The children from best to worst: certain wins, then the most tried, then certain losses.
    pub(super) fn ranked(&self, parent: usize) -> Vec<usize> {
        let mover = self.nodes[parent].mover;
        let mut children: Vec<_> = self.nodes[parent].children().collect();
        let can_draw = children.iter().any(|&index| self.nodes[index].is_drawn());
        children.sort_by_key(|&index| {
            let child = &self.nodes[index];
            let certain = child.settled.unwrap_or(Value::DRAW).seen_by(mover);
            let worse_than_a_draw = can_draw && child.value(mover) < Value::DRAW;
            Reverse((certain, !worse_than_a_draw, child.visits))
        });
        children
    }
}
