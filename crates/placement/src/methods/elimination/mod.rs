//! Counts on a sparse graph by dynamic programming over a tree decomposition.
//!
//! ```text
//! for each vertex, in the order of elimination:
//!     for each independent set of its separator:
//!         table[the set] = the product of the tables below it, with the vertex and without
//! ```
//!
//! A cover becomes an independent set by inclusion and exclusion. Each need is a vertex too, next to
//! its guards, and weighs −1. A set of pieces that leaves k needs uncovered then counts (1 − 1)ᵏ times.

mod order;
mod table;

use rand::RngExt;

use self::table::{Node, Table, Weight};
#[cfg(feature = "conditions")]
use crate::graph::cover::{Condition, Cover};
use crate::graph::{Graph, Man, Order, Vertex};
use crate::method::{Context, Need, Offer, Polynomial, Problem};
use crate::question::Goal;
use crate::random::{Random, estimator};
use crate::{CountError, Rule};
use menace_base::bits::bits;

const NEED: Need = "a graph that small sets of vertices separate, and any rule but the minimal one";

/// The search for an order may take this share of a rival's time, and no more seconds than these.
const PLANNING: (f64, f64) = (0.02, 0.3);
const SECONDS_A_LOOK: f64 = 2e-9;
const SECONDS_A_VERTEX: f64 = 5e-6;

/// For each entry of a table and each table below it, and then for each product of two terms.
const SECONDS_A_LOOK_UP: f64 = 1e-7;
const SECONDS_A_PRODUCT: f64 = 6e-8;

pub(super) fn offer(problem: &Problem, rival_seconds: f64) -> Result<Offer, Need> {
    let seconds = f64::min(PLANNING.0 * rival_seconds, PLANNING.1);
    if seconds
        < problem.cells.graph_size().seconds() + SECONDS_A_VERTEX * problem.cells.cells() as f64
    {
        return Err(if seconds < PLANNING.1 {
            "a slower rival"
        } else {
            "a smaller board"
        });
    }
    let graph = match problem.cells.rule() {
        Rule::Independent if problem.rectangle().is_err() => {
            problem.new_graph(Order::ByKind, rival_seconds)?
        }
        #[cfg(feature = "conditions")]
        rule if rule != Rule::Independent => {
            incidences(&super::covering::covers(problem, Order::ByKind)?[0])?
        }
        _ => return Err("a covering rule, or a board that is no rectangle"),
    };
    let bags = order::bags(&graph, seconds / SECONDS_A_LOOK).ok_or(NEED)?;
    let tree = Tree::new(&graph, &bags, problem.goal());
    let (seconds, bytes) = (tree.costs.iter().sum(), tree.bytes);
    Ok(Offer::whole(seconds, move |context| tree.count(context)).requiring(bytes))
}

/// The candidates, and after them the needs, which are of another kind.
#[cfg(feature = "conditions")]
fn incidences(cover: &Cover) -> Result<Graph, Need> {
    if cover.condition == Condition::Irredundant {
        return Err(NEED);
    }
    let first_need = cover.candidates.len();
    let vertex = |cell: usize| Vertex {
        man: Man {
            cell,
            kind: usize::from(cell >= first_need),
        },
        weight: cover.candidates.get(cell).map_or(0, |own| own.weight),
    };
    let vertices = (0..first_need + cover.guards.len()).map(vertex).collect();
    Ok(Graph::new(vertices, |vertex, neighbours| {
        match cover.candidates.get(vertex) {
            Some(own) => {
                neighbours.extend(&own.conflicts);
                neighbours.extend(own.covers.iter().map(|need| need + first_need as u32));
            }
            None => neighbours.extend(&cover.guards[vertex - first_need]),
        }
    }))
}

struct Tree {
    /// Each after those below it. The last has no vertex, and joins the connected parts.
    nodes: Vec<Node>,
    goal: Goal,
    /// The seconds that each node should take.
    costs: Vec<f64>,
    bytes: f64,
}

impl Tree {
    fn new(graph: &Graph, bags: &[order::Bag], goal: &Goal) -> Self {
        let mut nodes = vec![Node::default(); bags.len() + 1];
        let mut turn_of = vec![0; graph.len()];
        // From the root down, each vertex takes a bit that none of its separator has.
        for (turn, bag) in bags.iter().enumerate().rev() {
            turn_of[bag.vertex] = turn;
            let members = || bag.separator.iter().map(|&member| member as usize);
            let bit_of = |member: usize| nodes[turn_of[member]].bit;
            let rivals = |vertex| {
                members()
                    .filter(|&other| graph.adjacent(vertex, other))
                    .map(bit_of)
                    .sum()
            };
            let separator: u64 = members().map(bit_of).sum();
            let mut conflicts = vec![0; 64 - separator.leading_zeros() as usize];
            for member in members() {
                conflicts[bit_of(member).ilog2() as usize] = rivals(member);
            }
            let own = graph.vertices[bag.vertex];
            nodes[turn] = Node {
                bit: 1 << separator.trailing_ones(),
                rivals: rivals(bag.vertex),
                weight: match (own.man.kind, goal) {
                    (0, Goal::Any) => Weight::Pieces(0),
                    (0, _) => Weight::Pieces(own.weight),
                    _ => Weight::Negative,
                },
                separator,
                conflicts,
                ..Node::default()
            };
            let parent = members().map(|member| turn_of[member]).min();
            nodes[parent.unwrap_or(bags.len())].below.push(turn);
        }
        let mut tree = Self {
            nodes,
            goal: goal.clone(),
            costs: Vec::new(),
            bytes: 0.0,
        };
        tree.measure();
        tree
    }

    /// Finds the length of each node's polynomials, and what the tables should cost.
    fn measure(&mut self) {
        let most_terms = self.goal.pieces().map_or(usize::MAX, |pieces| pieces + 1);
        let (mut random, mut held) = (estimator(), 0.0);
        // For each node, the vertices that it has absorbed and the bytes of its table.
        let mut sizes = Vec::<(f64, f64)>::new();
        for turn in 0..self.nodes.len() {
            let node = &self.nodes[turn];
            let (mut terms, mut products, mut vertices, mut freed) = (1, 1.0, 1.0, 0.0);
            for &below in &node.below {
                let more = self.nodes[below].terms;
                products += (terms * more) as f64;
                terms = most_terms.min(terms + more - 1);
                (vertices, freed) = (vertices + sizes[below].0, freed + sizes[below].1);
            }
            if let Weight::Pieces(pieces) = node.weight {
                terms = most_terms.min(terms + pieces);
            }
            let (entries, limbs) = (independent_sets(node, &mut random), 1.0 + vertices / 256.0);
            let look_ups = (1 + node.below.len()) as f64;
            self.costs.push(
                entries
                    * (look_ups * SECONDS_A_LOOK_UP
                        + products * SECONDS_A_PRODUCT * (1.0 + limbs / 8.0)),
            );
            let bytes = entries * table::bytes_an_entry(terms, limbs as usize) as f64;
            self.bytes = self.bytes.max(held + bytes);
            held += bytes - freed;
            sizes.push((vertices, bytes));
            self.nodes[turn].terms = terms;
        }
    }

    fn count(&self, context: &Context<'_>) -> Result<Polynomial, CountError> {
        let (all, mut done) = (self.costs.iter().sum::<f64>(), 0.0);
        let (mut tables, mut held) = (Vec::<Table>::new(), 0);
        for (node, cost) in self.nodes.iter().zip(&self.costs) {
            let take = |&below: &usize| std::mem::take(&mut tables[below]);
            let below: Vec<_> = node.below.iter().map(take).collect();
            let table = Table::new(node, &below, held, context)?;
            held = held + table.bytes - below.iter().map(|table| table.bytes).sum::<usize>();
            tables.push(table);
            done += cost;
            (context.progress)(done / all);
        }
        let counts = tables.pop().unwrap_or_default().into_counts();
        Ok(match &self.goal {
            Goal::Least | Goal::Fewest => counts.bottom(),
            Goal::Top | Goal::Most => counts.top(),
            goal => counts.answering(goal),
        })
    }
}

/// About how many there are in a node's separator, from random descents (Knuth, 1975).
fn independent_sets(node: &Node, random: &mut Random) -> f64 {
    let descents = 1 + 2 * node.separator.count_ones();
    let mut total = 0.0;
    for _ in 0..descents {
        let (mut sets, mut free) = (1.0, node.separator);
        for bit in bits(node.separator) {
            if free >> bit & 1 == 0 {
                continue;
            }
            free ^= 1 << bit;
            // Fewer sets have a vertex than lack it, the more so the more it rules out.
            let odds = 2 + (free & node.conflicts[bit]).count_ones();
            if random.random_ratio(1, odds) {
                (sets, free) = (sets * f64::from(odds), free & !node.conflicts[bit]);
            } else {
                sets *= f64::from(odds) / f64::from(odds - 1);
            }
        }
        total += sets;
    }
    total / f64::from(descents)
}
