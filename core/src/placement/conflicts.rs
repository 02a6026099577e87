//! Which two pieces cannot stand together on one board.

use super::CountError;
use super::question::Subject;
use crate::board::{Board, Square, Symmetry};
use crate::piece::{Kind, Path};
use crate::pieces::RuntimePiece;

/// A rule is called once for each ordered pair of squares: 17 million times at this size.
const MOST_SQUARES_FOR_A_RULE: usize = 4096;

/// Only a rider that winds round a very large torus comes near this.
const MOST_CAPTURES: usize = 1 << 20;

/// Rows and columns. Along a side that wraps it is never negative.
pub(super) type Offset = (isize, isize);

/// A piece on a square. Kinds are numbered in the order of the question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Spot {
    pub(super) square: Square,
    pub(super) kind: usize,
}

pub(super) struct Conflicts {
    board: Board,
    relation: Relation,
}

enum Relation {
    /// For each kind and each other kind, the sorted offsets at which either captures.
    Offsets(Vec<Vec<Vec<Offset>>>),
    /// For each square, the sorted squares that it conflicts with.
    Matrix(Vec<Vec<Square>>),
}

impl Conflicts {
    pub(super) fn new(subject: &Subject, board: Board) -> Result<Self, CountError> {
        let relation = if let Subject::Rule(rule) = subject {
            if board.area() > MOST_SQUARES_FOR_A_RULE {
                let limit = format!("a rule takes at most {MOST_SQUARES_FOR_A_RULE} squares");
                return Err(CountError::TooLarge(limit));
            }
            let row = |a| {
                board
                    .squares()
                    .filter(|&b| a != b && (rule(a, b) || rule(b, a)))
                    .collect()
            };
            Relation::Matrix(board.squares().map(row).collect())
        } else {
            let captures = subject
                .kinds()
                .into_iter()
                .map(|kind| captures(kind, board));
            let captures = captures.collect::<Result<Vec<_>, _>>()?;
            let against = |own: &Vec<_>| {
                captures
                    .iter()
                    .map(|other| either(own, other, board))
                    .collect()
            };
            Relation::Offsets(captures.iter().map(against).collect())
        };
        Ok(Self { board, relation })
    }

    /// Whether either captures the other, or both want one square.
    pub(super) fn between(&self, a: Spot, b: Spot) -> bool {
        a.square == b.square
            || match &self.relation {
                Relation::Offsets(offsets) => {
                    let rows = b.square.row() as isize - a.square.row() as isize;
                    let columns = b.square.column() as isize - a.square.column() as isize;
                    offsets[a.kind][b.kind]
                        .binary_search(&reduce((rows, columns), self.board))
                        .is_ok()
                }
                Relation::Matrix(rows) => rows[self.board.index(a.square)]
                    .binary_search(&b.square)
                    .is_ok(),
            }
    }

    /// Visits every other piece that conflicts with this one, once.
    pub(super) fn around(&self, spot: Spot, mut visit: impl FnMut(Spot)) {
        match &self.relation {
            Relation::Offsets(offsets) => {
                for (kind, offsets) in offsets[spot.kind].iter().enumerate() {
                    let same_square = (kind != spot.kind).then_some(spot.square);
                    (offsets
                        .iter()
                        .filter_map(|&offset| self.board.step(spot.square, offset)))
                    .chain(same_square)
                    .for_each(|square| visit(Spot { square, kind }));
                }
            }
            Relation::Matrix(rows) => {
                for &square in &rows[self.board.index(spot.square)] {
                    visit(Spot { square, kind: 0 });
                }
            }
        }
    }

    /// The most that [`around`](Self::around) looks at for any piece of this kind.
    pub(super) fn breadth(&self, kind: usize) -> usize {
        match &self.relation {
            Relation::Offsets(offsets) => offsets[kind].iter().map(|to| to.len() + 1).sum(),
            Relation::Matrix(rows) => rows.iter().map(Vec::len).max().unwrap_or(0),
        }
    }

    /// The pattern of conflicts, if there is one kind and it is the same from every square.
    pub(super) fn pattern(&self) -> Option<Pattern<'_>> {
        match &self.relation {
            Relation::Offsets(offsets) if offsets.len() == 1 => Some(Pattern {
                board: self.board,
                offsets: &offsets[0][0],
            }),
            _ => None,
        }
    }

    pub(super) fn preserved_by(&self, symmetry: Symmetry) -> bool {
        let board = self.board;
        match &self.relation {
            Relation::Offsets(offsets) => offsets.iter().flatten().all(|offsets| {
                let pattern = Pattern { board, offsets };
                offsets
                    .iter()
                    .all(|&offset| pattern.has(symmetry.turn(offset)))
            }),
            Relation::Matrix(rows) => board.squares().zip(rows).all(|(square, row)| {
                let image = &rows[board.index(symmetry.apply(board, square))];
                row.iter()
                    .all(|&other| image.binary_search(&symmetry.apply(board, other)).is_ok())
            }),
        }
    }
}

/// The offsets at which two pieces of one kind conflict, as far as the board has room for them.
#[derive(Clone, Copy)]
pub(super) struct Pattern<'a> {
    board: Board,
    offsets: &'a [Offset],
}

impl<'a> Pattern<'a> {
    pub(super) const ROOK: [Offset; 2] = [(0, 1), (1, 0)];
    pub(super) const BISHOP: [Offset; 2] = [(1, 1), (1, -1)];

    pub(super) fn offsets(self) -> &'a [Offset] {
        self.offsets
    }

    pub(super) fn has(self, offset: Offset) -> bool {
        self.offsets
            .binary_search(&reduce(offset, self.board))
            .is_ok()
    }

    /// Whether any two squares conflict that share a line with one of these steps.
    pub(super) fn rides(self, steps: &[Offset]) -> bool {
        steps
            .iter()
            .all(|&step| ride(step, u32::MAX, self.board).all(|offset| self.has(offset)))
    }

    /// Whether the conflicts are those lines and nothing else.
    pub(super) fn only_rides(self, steps: &[Offset]) -> bool {
        let lines = steps
            .iter()
            .flat_map(|&step| ride(step, u32::MAX, self.board));
        let lines: Vec<_> = lines.take(MOST_CAPTURES + 1).collect();
        lines.len() <= MOST_CAPTURES && either(&lines, &lines, self.board) == self.offsets
    }
}

fn reduce((rows, columns): Offset, board: Board) -> Offset {
    let along = |offset: isize, length: usize, wraps: bool| {
        if wraps {
            offset.rem_euclid(length.max(1) as isize)
        } else {
            offset
        }
    };
    (
        along(rows, board.rows(), board.wraps_rows()),
        along(columns, board.columns(), board.wraps_columns()),
    )
}

/// The offsets along a ray, until it leaves the board or comes round to its start.
fn ride(step: Offset, range: u32, board: Board) -> impl Iterator<Item = Offset> {
    let next =
        move |&(rows, columns): &Offset| Some(reduce((rows + step.0, columns + step.1), board));
    std::iter::successors(Some(reduce(step, board)), next)
        .take(range as usize)
        .take_while(move |&(rows, columns)| {
            (rows, columns) != (0, 0)
                && rows.unsigned_abs() < board.rows()
                && columns.unsigned_abs() < board.columns()
        })
}

/// Blocking plays no part for leapers and riders, since a blocker would itself be captured.
fn captures(kind: &RuntimePiece, board: Board) -> Result<Vec<Offset>, CountError> {
    let rays = || {
        kind.moves()
            .rays()
            .iter()
            .filter(|ray| ray.capture_range() > 0)
    };
    if rays().any(|ray| ray.path() != Path::Leap) {
        return Err(CountError::Blockable(kind.name().to_owned()));
    }
    let offsets = rays().flat_map(|ray| ride(ray.step(), ray.capture_range(), board));
    let offsets: Vec<_> = offsets.take(MOST_CAPTURES + 1).collect();
    if offsets.len() > MOST_CAPTURES {
        let limit = format!(
            "`{}` captures in over {MOST_CAPTURES} ways here",
            kind.name()
        );
        return Err(CountError::TooLarge(limit));
    }
    Ok(offsets)
}

/// The offsets at which one piece captures another, or is captured by it.
fn either(own: &[Offset], other: &[Offset], board: Board) -> Vec<Offset> {
    let back = other
        .iter()
        .map(|&(rows, columns)| reduce((-rows, -columns), board));
    let mut offsets: Vec<_> = own.iter().copied().chain(back).collect();
    offsets.sort_unstable();
    offsets.dedup();
    offsets
}
