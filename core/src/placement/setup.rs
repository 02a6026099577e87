//! A question that has been checked, in the terms that the methods use.

use std::collections::{BTreeMap, BTreeSet};

use super::CountError;
use super::conflicts::{Conflicts, Pattern, Spot};
use super::question::{Pieces, Question, Subject};
use crate::board::{Board, Square};
use crate::piece::Kind;
use crate::pieces::RuntimePiece;

const MOST_KINDS: usize = 32;

/// What to count among the squares that the given pieces leave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// The placements of so many more pieces of each kind.
    Exactly(Vec<usize>),
    /// All placements, as one number.
    Any,
    /// All placements, by their number of pieces.
    Each,
    /// Like `Each`, but only the last number has to be right.
    Top,
}

pub(super) struct Setup {
    pub(super) question: Question,
    pub(super) board: Board,
    pub(super) conflicts: Conflicts,
    pub(super) kinds: usize,
    /// The kind on each given square.
    pub(super) given: BTreeMap<Square, usize>,
    pub(super) without: BTreeSet<Square>,
    pub(super) goal: Goal,
}

impl Setup {
    pub(super) fn new(question: &Question) -> Result<Self, CountError> {
        let board = question.board;
        if board.rows().max(board.columns()) > Board::MAX_SIDE {
            let limit = format!(
                "a side of the board is at most {}, not {board}",
                Board::MAX_SIDE
            );
            return Err(CountError::TooLarge(limit));
        }
        let kinds = question.subject.kinds();
        if kinds.len() > MOST_KINDS {
            return Err(CountError::TooLarge(format!(
                "an army has at most {MOST_KINDS} kinds"
            )));
        }
        let mut named = question
            .given
            .iter()
            .map(|(square, _)| square)
            .chain(&question.without);
        if let Some(&square) = named.find(|&&square| !board.contains(square)) {
            return Err(CountError::OffBoard(square, board));
        }
        let without: BTreeSet<_> = question.without.iter().copied().collect();
        let mut given = BTreeMap::new();
        for (square, kind) in &question.given {
            if without.contains(square) {
                return contradiction(format!("{square} is both given and forbidden"));
            }
            if given
                .insert(*square, kind_number(&kinds, *square, kind.as_ref())?)
                .is_some()
            {
                return contradiction(format!("{square} is given twice"));
            }
        }
        Ok(Self {
            goal: goal(question, &given)?,
            conflicts: Conflicts::new(&question.subject, board)?,
            kinds: kinds.len().max(1),
            question: question.clone(),
            board,
            given,
            without,
        })
    }

    pub(super) fn given_spots(&self) -> impl Iterator<Item = Spot> + Clone {
        self.given
            .iter()
            .map(|(&square, &kind)| Spot { square, kind })
    }

    /// Two given pieces of which one attacks the other.
    pub(super) fn clash(&self) -> Option<(Square, Square)> {
        self.given_spots().find_map(|spot| {
            let mut clash = None;
            self.conflicts.around(spot, |other| {
                if self.given.get(&other.square) == Some(&other.kind) {
                    clash.get_or_insert((spot.square, other.square));
                }
            });
            clash
        })
    }

    /// The place of a piece in [`open_spots`](Self::open_spots).
    pub(super) fn index(&self, spot: Spot) -> usize {
        self.board.index(spot.square) * self.kinds + spot.kind
    }

    /// For each square and kind, whether such a piece may join the given ones.
    pub(super) fn open_spots(&self) -> Vec<bool> {
        let mut open = vec![true; self.board.area() * self.kinds];
        for &square in self.without.iter().chain(self.given.keys()) {
            open[self.index(Spot { square, kind: 0 })..][..self.kinds].fill(false);
        }
        for spot in self.given_spots() {
            self.conflicts
                .around(spot, |other| open[self.index(other)] = false);
        }
        open
    }

    /// Whether no square is given or forbidden.
    pub(super) fn is_bare(&self) -> bool {
        self.given.is_empty() && self.without.is_empty()
    }

    /// The conflicts, if the piece includes the rook and every line of the shorter side gets one.
    pub(super) fn one_piece_a_line(&self) -> Option<Pattern<'_>> {
        let lines = self.board.rows().min(self.board.columns());
        let fills = |wanted: &[usize]| wanted[0] + self.given.len() == lines;
        let pattern = self
            .conflicts
            .pattern()
            .filter(|pattern| pattern.rides(&Pattern::ROOK));
        pattern.filter(|_| matches!(&self.goal, Goal::Exactly(wanted) if fills(wanted)))
    }
}

pub(super) fn contradiction<T>(message: impl Into<String>) -> Result<T, CountError> {
    Err(CountError::Contradictory(message.into()))
}

fn kind_number(
    kinds: &[&RuntimePiece],
    square: Square,
    kind: Option<&RuntimePiece>,
) -> Result<usize, CountError> {
    match kind {
        None if kinds.len() <= 1 => Ok(0),
        None => contradiction(format!(
            "in an army a given square needs its kind, as in {}@{square}",
            kinds[0].name()
        )),
        Some(kind) => kinds.iter().position(|known| *known == kind).map_or_else(
            || {
                contradiction(format!(
                    "{} is given on {square}, but is not being placed",
                    kind.name()
                ))
            },
            Ok,
        ),
    }
}

fn goal(question: &Question, given: &BTreeMap<Square, usize>) -> Result<Goal, CountError> {
    let board = question.board;
    let totals = match (&question.subject, question.pieces) {
        (Subject::Army(_), Some(_)) => {
            return contradiction("an army has its own numbers, and takes no number of pieces");
        }
        (Subject::Army(army), None) if army.is_empty() => {
            return contradiction("an army needs at least one kind of piece");
        }
        (Subject::Army(army), None) => army
            .iter()
            .map(|(kind, total)| (kind.name(), *total))
            .collect(),
        (_, Some(Pieces::Any)) => return Ok(Goal::Any),
        (_, Some(Pieces::Max)) => return Ok(Goal::Top),
        (_, Some(Pieces::Exactly(total))) => vec![("piece", total)],
        (_, None) => vec![("piece", board.rows().min(board.columns()))],
    };
    let still_wanted = |(kind, (name, total)): (usize, (&str, usize))| {
        let present = given.values().filter(|&&given| given == kind).count();
        match total.checked_sub(present) {
            // One too many is as impossible as any more, and keeps later sums small.
            Some(wanted) => Ok(wanted.min(board.area() + 1)),
            None => contradiction(format!("{present} squares are given for {total} {name}(s)")),
        }
    };
    totals
        .into_iter()
        .enumerate()
        .map(still_wanted)
        .collect::<Result<_, _>>()
        .map(Goal::Exactly)
}
