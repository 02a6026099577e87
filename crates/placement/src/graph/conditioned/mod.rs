//! A question under conditions that no plain rule says.
//!
//! The kind of a [`Man`] here also tells his side: the kinds of the first side come first, and an
//! obstacle last. Given pieces are only required, and count among the pieces like any other.

pub(crate) mod rays;
mod symmetries;

use std::sync::Arc;

use menace_piece::board::Square;

use self::rays::{Content, Ray};
use super::attacks::domain::Domain;
use super::attacks::group;
use super::{Cells, Graph, GraphSize, Man, Order, Permutation};
use crate::CountError;
use crate::error::{check_limit, contradiction};
use crate::question::conditions::Safe;
use crate::question::describe::{describe, digest, list};
use crate::question::{Attackers, Goal, Question};

const MOST_SIDES: usize = 64;

/// What stays the same however the question is narrowed.
pub(crate) struct Model {
    pub(crate) question: Question,
    domain: Domain,
    /// For each kind and cell.
    pub(crate) rays: Vec<Vec<Vec<Ray>>>,
    /// For each cell, all that any kind could attack from it, in rising order.
    links: Vec<Vec<u32>>,
    pub(crate) kinds: usize,
    pub(crate) sides: usize,
    pub(crate) obstacles: usize,
    pub(crate) attacked: Attackers,
    pub(crate) covered: Attackers,
    pub(crate) safe: Option<Safe>,
    pub(crate) stays_empty: Vec<bool>,
    /// Nothing is asked of such a cell while it is empty, and a piece on it need not be attacked.
    pub(crate) is_exempt: Vec<bool>,
    /// Whether what a piece attacks can be taken not to depend on the other pieces.
    pub(crate) is_static: bool,
    /// Whether obstacles stop rides.
    pub(crate) has_walls: bool,
}

impl Model {
    fn new(question: &Question, memory_limit: usize) -> Result<Self, CountError> {
        let (attacked, covered) = (question.attacked(), question.covered());
        if !attacked.contains(attacked.least) || !covered.contains(covered.least) {
            return contradiction("a range of attackers must rise");
        }
        if question.sides() == 0 {
            return contradiction("there must be at least one side");
        }
        check_limit(question.sides(), MOST_SIDES, "sides")?;
        let domain = Domain::new(question)?;
        let rays = rays::rays(question, &domain, memory_limit)?;
        let mut possible = vec![0; domain.len()];
        let links_from = |cell: usize| {
            let reached = rays
                .iter()
                .flat_map(|rays| &rays[cell])
                .flat_map(Ray::cells);
            let mut links: Vec<_> = reached
                .filter(|&to| to != cell)
                .map(|to| to as u32)
                .collect();
            links.sort_unstable();
            links.dedup();
            for &to in &links {
                possible[to as usize] += 1;
            }
            links
        };
        let links = (0..domain.len()).map(links_from).collect();
        let possible = possible.into_iter().max().unwrap_or(0);
        let marked = |squares: &[Square]| {
            let mut is_marked = vec![false; domain.len()];
            for &square in squares {
                is_marked[domain.cell(square)] = true;
            }
            is_marked
        };
        Ok(Self {
            question: question.clone(),
            links,
            kinds: rays.len(),
            sides: question.sides(),
            obstacles: question.conditions.obstacles.min(domain.len() + 1),
            attacked: attacked.within(possible),
            covered: covered.within(possible),
            safe: question.conditions.safe,
            stays_empty: marked(&question.without),
            is_exempt: marked(&question.exempt),
            is_static: !question.has_hoppers() && !question.do_pieces_block(),
            has_walls: question.conditions.obstacles > 0 && question.has_riders(),
            rays,
            domain,
        })
    }

    pub(crate) fn cells(&self) -> usize {
        self.domain.len()
    }

    /// The kind of man that an obstacle is, which is also the number of kinds of all sides.
    pub(crate) fn obstacle(&self) -> usize {
        self.kinds * self.sides
    }

    pub(crate) fn kinds_of_men(&self) -> usize {
        self.obstacle() + usize::from(self.obstacles > 0)
    }

    /// Whether an attack by a piece of the first kind counts for one of the second.
    #[inline]
    pub(crate) fn are_enemies(&self, one: usize, other: usize) -> bool {
        self.sides == 1 || one / self.kinds != other / self.kinds
    }

    pub(crate) fn rays_of(&self, man: Man) -> &[Ray] {
        &self.rays[man.kind % self.kinds][man.cell]
    }

    /// The cells in an order that suits a sweep.
    pub(crate) fn sweep_order(&self) -> &[usize] {
        &self.domain.sweeps(&self.links)[0]
    }

    /// The empty cells that are not exempt, and that no piece attacks.
    pub(crate) fn safe_cells(&self, men: &[Man]) -> usize {
        let mut contents = vec![Content::Empty; self.cells()];
        let mut is_out = self.is_exempt.clone();
        for man in men {
            (contents[man.cell], is_out[man.cell]) = (Content::Man, true);
        }
        let is_blocking = self.question.is_blocking();
        for &man in men.iter().filter(|man| man.kind != self.obstacle()) {
            for ray in self.rays_of(man) {
                ray.follow(
                    man.cell,
                    is_blocking,
                    |cell| contents[cell],
                    |cell| is_out[cell] = true,
                );
            }
        }
        is_out.into_iter().filter(|is_out| !is_out).count()
    }
}

#[derive(Clone)]
pub(crate) struct Conditioned {
    pub(crate) model: Arc<Model>,
    goal: Goal,
    /// The pieces of each kind that one side has, if they are set.
    pub(crate) numbers: Option<Vec<usize>>,
    pub(crate) required: Vec<Man>,
    ruled_out: Vec<Man>,
    /// If so, it may have lost its symmetries.
    pub(crate) is_narrowed: bool,
}

impl Conditioned {
    pub(crate) fn new(question: &Question, memory_limit: usize) -> Result<Self, CountError> {
        let marks = question.marks()?;
        let cells = Domain::new(question)?.len();
        let mut goal = question.goal(&marks, cells)?;
        let model = Model::new(question, memory_limit)?;
        let given = marks.given.iter().map(|(&square, &kind)| Man {
            cell: model.domain.cell(square),
            kind,
        });
        let required: Vec<_> = given.collect();
        let mut numbers = None;
        if let Goal::Exactly(wanted) = &mut goal {
            for man in &required {
                wanted[man.kind] += 1;
            }
            numbers = Some(wanted.clone());
        }
        Ok(Self {
            model: Arc::new(model),
            goal,
            numbers,
            required,
            ruled_out: Vec::new(),
            is_narrowed: false,
        })
    }

    /// For each kind of man, whether he may stand on each cell.
    pub(crate) fn places(&self) -> Vec<Vec<bool>> {
        let free: Vec<_> = self.model.stays_empty.iter().map(|empty| !empty).collect();
        let mut places = vec![free; self.model.kinds_of_men()];
        for man in &self.required {
            for (kind, places) in places.iter_mut().enumerate() {
                places[man.cell] &= kind == man.kind;
            }
        }
        for man in &self.ruled_out {
            places[man.kind][man.cell] = false;
        }
        places
    }

    /// Those under which two placements count as one.
    fn identifying(&self) -> Result<Vec<group::Table>, CountError> {
        if self.question().distinct && !self.is_narrowed {
            self.symmetries()
        } else {
            Ok(vec![group::Table::new()])
        }
    }
}

impl Cells for Conditioned {
    fn goal(&self) -> &Goal {
        &self.goal
    }

    fn question(&self) -> &Question {
        &self.model.question
    }

    fn cells(&self) -> usize {
        self.model.cells()
    }

    fn given(&self) -> Vec<Man> {
        Vec::new()
    }

    fn clash(&self) -> Option<(Square, Square)> {
        None
    }

    fn trivial_count(&self) -> Option<u8> {
        None
    }

    /// There is no conflict graph, since pairs of men do not decide a placement.
    fn graph_size(&self) -> GraphSize {
        GraphSize {
            vertices: usize::MAX,
            edges: 0.0,
            looks: f64::MAX,
        }
    }

    fn graph(&self, _: Order) -> Graph {
        unreachable!("its size says that it cannot be built")
    }

    fn group(&self) -> Result<Vec<Permutation>, CountError> {
        let tables = self.identifying()?.into_iter();
        Ok(tables.map(|table| self.permutation(table)).collect())
    }

    fn classes(&self) -> Result<Vec<(Permutation, usize)>, CountError> {
        let classes = group::classes(&self.identifying()?).into_iter();
        Ok(classes
            .map(|(table, size)| (self.permutation(table), size))
            .collect())
    }

    fn with_goal(&self, goal: Goal) -> Arc<dyn Cells> {
        Arc::new(Self {
            goal,
            ..self.clone()
        })
    }

    fn narrowed(&self, given: &[Man], ruled_out: &[Man]) -> Arc<dyn Cells> {
        let mut narrow = self.clone();
        narrow.is_narrowed = true;
        narrow.required.extend(given);
        narrow.ruled_out.extend(ruled_out);
        Arc::new(narrow)
    }

    fn describe(&self) -> String {
        let (model, question) = (&self.model, self.question());
        let squares = |is_marked: &[bool]| {
            let cells = (0..self.cells()).filter(|&cell| is_marked[cell]);
            cells.map(|cell| self.square(cell)).collect::<Vec<_>>()
        };
        let given = self
            .required
            .iter()
            .map(|man| (self.square(man.cell), man.kind));
        let goal = match &self.goal {
            Goal::Exactly(all) => Goal::Exactly(vec![all.iter().sum::<usize>() - given.len()]),
            other => other.clone(),
        };
        let (given, without): (Vec<_>, _) = (given.collect(), squares(&model.stays_empty));
        let start = describe(question, &goal, &given, &without, || {
            let rows = model
                .links
                .iter()
                .flat_map(|row| row.iter().chain(&[u32::MAX]));
            format!("attacks={}", digest(rows.copied()))
        });
        let safe = list(model.safe.iter().filter_map(|safe| match safe {
            Safe::Exactly(cells) => Some(cells),
            Safe::Sought => None,
        }));
        format!(
            "{start} rule={} exempt={} attacked={} covered={} blocking={} obstacles={} sides={} safe={safe}",
            question.rule,
            list(squares(&model.is_exempt).iter()),
            question.attacked(),
            question.covered(),
            if question.is_blocking() { "yes" } else { "no" },
            model.obstacles,
            model.sides,
        )
    }

    fn square(&self, cell: usize) -> Square {
        self.model.domain.squares[cell]
    }

    fn safe_cells(&self, men: &[Man]) -> Option<usize> {
        self.model.safe.map(|_| self.model.safe_cells(men))
    }

    fn conditioned(&self) -> Option<&Conditioned> {
        Some(self)
    }
}
