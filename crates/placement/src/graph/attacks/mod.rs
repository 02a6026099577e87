//! A question whose attacks are listed cell by cell. That serves every board and every rule, where
//! a [`Setup`](crate::question::setup::Setup) serves independence on a rectangle.

mod automorphisms;
pub(crate) mod domain;
pub(crate) mod group;
mod sweep_order;

use std::sync::Arc;

use self::domain::Domain;
use super::cells::Occupancy;
#[cfg(feature = "conditions")]
use super::cover::{Cellwise, Condition, Cover};
use super::{Cells, Graph, GraphSize, Man, Order, Permutation};
use crate::CountError;
use crate::error::contradiction;
use crate::question::describe::{describe, digest, list};
use crate::question::{Goal, Question, Rule};
use menace_piece::board::Square;

#[derive(Clone)]
pub(crate) struct AttackGraph {
    question: Arc<Question>,
    domain: Arc<Domain>,
    /// The cells that a piece covers, in rising order. Where pieces may not attack each other, those
    /// from which it would be attacked are among them. Its own is, unless the rule is `Total`.
    reach: Arc<[Vec<u32>]>,
    pairs: usize,
    occupancy: Vec<Occupancy>,
    /// The cells that a covering rule is about.
    needed: Vec<bool>,
    goal: Goal,
    distinct: bool,
}

impl AttackGraph {
    pub(crate) fn new(question: &Question, memory_limit: usize) -> Result<Self, CountError> {
        let rule = question.rule;
        if rule.is_peaceful() && !question.exempt.is_empty() {
            return contradiction("this rule asks no square to be covered, so none can be exempt");
        }
        let (marks, domain) = (question.marks()?, Domain::new(question)?);
        let mut occupancy = vec![Occupancy::Open; domain.len()];
        let mut needed = vec![true; domain.len()];
        for &square in &question.exempt {
            needed[domain.cell(square)] = false;
        }
        for &square in &marks.without {
            occupancy[domain.cell(square)] = Occupancy::Empty;
            // No piece can be added there, which is all that `Maximal` asks.
            needed[domain.cell(square)] &= rule != Rule::Maximal;
        }
        for &square in marks.given.keys() {
            occupancy[domain.cell(square)] = Occupancy::Given;
        }
        let reach = reach(domain.attacks(question, memory_limit)?, rule);
        Ok(Self {
            goal: question.goal(&marks, domain.len())?,
            distinct: question.distinct,
            question: Arc::new(question.clone()),
            domain: Arc::new(domain),
            pairs: reach.iter().map(Vec::len).sum(),
            reach: reach.into(),
            occupancy,
            needed,
        })
    }

    fn cells_that_are(&self, wanted: Occupancy) -> impl Iterator<Item = usize> {
        (0..self.occupancy.len()).filter(move |&cell| self.occupancy[cell] == wanted)
    }

    /// The other cells on which no piece may stand beside one on this.
    fn conflicts(&self, cell: usize) -> impl Iterator<Item = usize> {
        let reach = if self.question.rule.is_peaceful() {
            &self.reach[cell][..]
        } else {
            &[]
        };
        reach
            .iter()
            .map(|&other| other as usize)
            .filter(move |&other| other != cell)
    }

    fn symmetries(&self) -> Result<Vec<group::Table>, CountError> {
        if !self.distinct {
            return Ok(vec![(0..self.cells() as u32).collect()]);
        }
        let marks = (self.occupancy.iter().zip(&self.needed))
            .map(|(&occupancy, &needed)| 2 * occupancy as u32 + u32::from(needed));
        group::symmetries(&self.domain, &self.reach, &marks.collect::<Vec<_>>())
    }

    fn orders(&self, order: Order) -> Vec<Vec<usize>> {
        match order {
            // Backtracking is cut into tasks by this order, so it must never change.
            Order::ByKind => vec![(0..self.occupancy.len()).collect()],
            Order::BySquare => self.domain.sweeps(&self.reach).to_vec(),
            Order::Snake => vec![
                self.domain.sweeps(&self.reach)[0]
                    .iter()
                    .rev()
                    .copied()
                    .collect(),
            ],
        }
    }
}

fn reach(mut attacks: Vec<Vec<u32>>, rule: Rule) -> Vec<Vec<u32>> {
    if rule.is_peaceful() {
        let own: Vec<_> = attacks.iter().map(Vec::len).collect();
        for (cell, own) in own.into_iter().enumerate() {
            for index in 0..own {
                let other = attacks[cell][index] as usize;
                attacks[other].push(cell as u32);
            }
        }
    }
    for (cell, reached) in (0..).zip(&mut attacks) {
        reached.retain(|&other| other != cell);
        reached.extend((rule != Rule::Total).then_some(cell));
        reached.sort_unstable();
        reached.dedup();
        reached.shrink_to_fit();
    }
    attacks
}

impl Cells for AttackGraph {
    fn goal(&self) -> &Goal {
        &self.goal
    }

    fn question(&self) -> &Question {
        &self.question
    }

    fn cells(&self) -> usize {
        self.domain.len()
    }

    fn given(&self) -> Vec<Man> {
        self.cells_that_are(Occupancy::Given)
            .map(|cell| Man { cell, kind: 0 })
            .collect()
    }

    fn clash(&self) -> Option<(Square, Square)> {
        self.cells_that_are(Occupancy::Given).find_map(|cell| {
            let is_given = |&other: &usize| self.occupancy[other] == Occupancy::Given;
            Some((
                self.square(cell),
                self.square(self.conflicts(cell).find(is_given)?),
            ))
        })
    }

    fn graph_size(&self) -> GraphSize {
        let pairs = self.pairs as f64;
        GraphSize {
            vertices: self.cells_that_are(Occupancy::Open).count(),
            edges: pairs,
            looks: pairs,
        }
    }

    fn graph(&self, order: Order) -> Graph {
        let is_open = |&cell: &usize| {
            self.occupancy[cell] == Occupancy::Open
                && self
                    .conflicts(cell)
                    .all(|other| self.occupancy[other] != Occupancy::Given)
        };
        let cells: Vec<_> = self
            .orders(order)
            .remove(0)
            .into_iter()
            .filter(is_open)
            .collect();
        let mut vertex_at = vec![None; self.occupancy.len()];
        (cells.iter().zip(0..)).for_each(|(&cell, vertex)| vertex_at[cell] = Some(vertex));
        Graph::of_men(
            cells.iter().map(|&cell| Man { cell, kind: 0 }),
            |vertex, neighbours| {
                neighbours.extend(
                    self.conflicts(cells[vertex])
                        .filter_map(|other| vertex_at[other]),
                );
            },
        )
    }

    /// The cells of one connected part that both halves of the usual sweep cover.
    #[cfg(feature = "conditions")]
    fn least_width(&self) -> usize {
        let is_bare = self.cells_that_are(Occupancy::Open).count() == self.cells();
        if self.domain.shape.is_none() || !is_bare || self.needed.contains(&false) {
            return 0;
        }
        let (early, late) = self.domain.sweeps(&self.reach)[0].split_at(self.cells() / 2);
        let mut halves = vec![2u8; self.cells()];
        for &cell in early {
            halves[cell] = 1;
        }
        let (mut covered_by, mut waiting) = (vec![0; self.cells()], late[..1].to_vec());
        while let Some(cell) = waiting.pop() {
            for other in self.reach[cell].iter().map(|&other| other as usize) {
                waiting.extend((covered_by[other] == 0).then_some(other));
                covered_by[other] |= halves[cell];
            }
        }
        covered_by.into_iter().filter(|&halves| halves == 3).count()
    }

    #[cfg(feature = "conditions")]
    fn covers(&self, symmetry: &Permutation, order: Order) -> Vec<Cover> {
        let has_given = self.occupancy.contains(&Occupancy::Given);
        let condition = match self.question.rule {
            Rule::Independent => return Vec::new(),
            Rule::Maximal => Condition::Independent,
            // No cover of the fewest pieces has one to spare, unless that one is given.
            Rule::Minimal if has_given || !self.goal.is_least() => Condition::Irredundant,
            Rule::Minimal | Rule::Dominating | Rule::Total => Condition::Free,
        };
        let cellwise = Cellwise {
            reach: &self.reach,
            occupancy: &self.occupancy,
            needed: &self.needed,
            condition,
            symmetry: &|cell| symmetry.apply(Man { cell, kind: 0 }).cell,
        };
        let in_order = |order: &Vec<usize>| match (&self.goal, condition) {
            (Goal::Fewest, Condition::Free) => cellwise.cover(order).reduced(),
            _ => cellwise.cover(order),
        };
        self.orders(order).iter().map(in_order).collect()
    }

    fn group(&self) -> Result<Vec<Permutation>, CountError> {
        Ok(self
            .symmetries()?
            .into_iter()
            .map(group::permutation)
            .collect())
    }

    fn classes(&self) -> Result<Vec<(Permutation, usize)>, CountError> {
        let classes = group::classes(&self.symmetries()?).into_iter();
        Ok(classes
            .map(|(table, size)| (group::permutation(table), size))
            .collect())
    }

    fn with_goal(&self, goal: Goal) -> Arc<dyn Cells> {
        Arc::new(Self {
            goal,
            ..self.clone()
        })
    }

    fn narrowed(&self, given: &[Man], ruled_out: &[Man]) -> Arc<dyn Cells> {
        let mut narrow = Self {
            distinct: false,
            ..self.clone()
        };
        for man in ruled_out {
            narrow.occupancy[man.cell] = Occupancy::Empty;
        }
        for man in given {
            narrow.occupancy[man.cell] = Occupancy::Given;
        }
        if let Goal::Exactly(wanted) = &mut narrow.goal {
            wanted[0] -= given.len();
        }
        Arc::new(narrow)
    }

    fn describe(&self) -> String {
        let squares = |wanted| self.cells_that_are(wanted).map(|cell| self.square(cell));
        let given: Vec<_> = squares(Occupancy::Given)
            .map(|square| (square, 0))
            .collect();
        let without: Vec<_> = squares(Occupancy::Empty).collect();
        let start = describe(&self.question, &self.goal, &given, &without, || {
            let rows = self
                .reach
                .iter()
                .flat_map(|row| row.iter().chain(&[u32::MAX]));
            format!("attacks={}", digest(rows.copied()))
        });
        let exempt = (0..self.cells()).filter(|&cell| !self.needed[cell]);
        let exempt = list(exempt.map(|cell| self.square(cell)));
        format!("{start} rule={} exempt={exempt}", self.question.rule)
    }

    fn square(&self, cell: usize) -> Square {
        self.domain.squares[cell]
    }
}
