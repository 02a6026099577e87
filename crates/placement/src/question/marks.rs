//! Checks the squares that a question names, and works out what is left to count.

use std::collections::{BTreeMap, BTreeSet};

use menace_piece::board::{Board, Shape, Square};
use menace_piece::piece::Kind;
use menace_piece::pieces::RuntimePiece;

use super::{Attackers, Goal, Pieces, Question, Rule, Subject};
use crate::CountError;
use crate::error::{check_limit, contradiction};

const MOST_KINDS: usize = 32;

/// The squares that are given or forbidden.
pub(crate) struct Marks {
    /// The kind on each given square.
    pub(crate) given: BTreeMap<Square, usize>,
    pub(crate) without: BTreeSet<Square>,
}

impl Question {
    /// Fails if the board, the army or a named square makes no sense.
    pub(crate) fn marks(&self) -> Result<Marks, CountError> {
        let longest = match self.shape {
            Shape::Rectangle(board) => board.rows().max(board.columns()),
            Shape::Triangle(side) | Shape::Hexagon(side) => side,
            Shape::Box(layers, rows, columns) => layers.max(rows).max(columns),
            Shape::Mobius(rows, columns) => rows.max(columns),
        };
        check_limit(longest, Board::MAX_SIDE, "squares along a side")?;
        check_limit(self.subject.kinds().len(), MOST_KINDS, "kinds in an army")?;
        let given = self.given.iter().map(|(square, _)| square);
        for &square in given.chain(&self.without).chain(&self.exempt) {
            match &self.subject {
                Subject::Graph(network) if network.vertex(square).is_some() => {}
                Subject::Graph(_) => return self.fault(square, "no vertex of the graph"),
                _ if self.shape.contains(square) => {}
                _ => return Err(CountError::OffBoard(square, self.shape)),
            }
        }
        let without: BTreeSet<_> = self.without.iter().copied().collect();
        let mut given = BTreeMap::new();
        for &(square, ref kind) in &self.given {
            if without.contains(&square) {
                return self.fault(square, "both given and forbidden");
            }
            if (given.insert(square, self.kind_number(square, kind.as_ref())?)).is_some() {
                return self.fault(square, "given twice");
            }
        }
        Ok(Marks { given, without })
    }

    fn fault<T>(&self, square: Square, fault: impl Into<String>) -> Result<T, CountError> {
        let vertex = self.subject.graph().and_then(|graph| graph.name(square));
        Err(CountError::Square {
            square,
            name: vertex.map_or_else(|| square.to_string(), |name| format!("`{name}`")),
            fault: fault.into(),
        })
    }

    fn kind_number(
        &self,
        square: Square,
        kind: Option<&RuntimePiece>,
    ) -> Result<usize, CountError> {
        let kinds = self.subject.kinds();
        let fault = match kind {
            None if kinds.len() <= 1 => return Ok(0),
            None => {
                let first = kinds[0].name();
                format!("given to an army, so it needs its kind, as in {first}@{square}")
            }
            Some(kind) => match kinds.iter().position(|known| *known == kind) {
                Some(number) => return Ok(number),
                None => format!("given to {}, which is not being placed", kind.name()),
            },
        };
        self.fault(square, fault)
    }

    /// What to count beside the given pieces, on a board of so many cells.
    pub(crate) fn goal(&self, marks: &Marks, cells: usize) -> Result<Goal, CountError> {
        let totals = match (&self.subject, self.pieces.or(self.default_pieces())) {
            (Subject::Army(_), _) if self.pieces.is_some() => {
                return contradiction("an army has its own numbers, and takes no number of pieces");
            }
            (Subject::Army(army), _) if army.is_empty() => {
                return contradiction("an army needs at least one kind of piece");
            }
            (Subject::Army(army), _) => army.iter().map(|&(_, total)| total).collect(),
            (_, None | Some(Pieces::Any)) => return Ok(Goal::Any),
            (_, Some(Pieces::Max)) => return Ok(Goal::Top),
            (_, Some(Pieces::Min)) if self.plain_rule() != Some(Rule::Independent) => {
                return Ok(Goal::Least);
            }
            (_, Some(Pieces::Min)) => vec![marks.given.len()],
            (_, Some(Pieces::Exactly(total))) => vec![total],
        };
        let still_wanted = |(kind, pieces): (usize, usize)| {
            let given = marks.given.values().filter(|&&given| given == kind).count();
            let wanted = pieces.checked_sub(given);
            // One too many is as impossible as any more, and keeps later sums small.
            (wanted.map(|wanted| wanted.min(cells + 1)))
                .ok_or(CountError::TooManyGiven { given, pieces })
        };
        let wanted = totals.into_iter().enumerate().map(still_wanted);
        wanted.collect::<Result<_, _>>().map(Goal::Exactly)
    }

    /// The shorter side, for independent pieces on a rectangle.
    pub(crate) fn default_pieces(&self) -> Option<Pieces> {
        let is_independent = (self.attacked(), self.covered()) == (Attackers::NONE, Attackers::ANY)
            && !matches!(self.rule, Rule::Maximal | Rule::Minimal);
        let board = self.board().filter(|_| is_independent)?;
        Some(board.rows().min(board.columns()).into())
    }
}
