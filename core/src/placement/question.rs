//! A question as the caller put it.

use std::fmt;
use std::sync::Arc;

use crate::board::{Board, Square};
use crate::pieces::RuntimePiece;

/// How many pieces to place. A number converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pieces {
    /// That many, the given ones among them.
    Exactly(usize),
    /// Any number, none included.
    Any,
    /// As many as fit.
    Max,
}

impl From<usize> for Pieces {
    fn from(pieces: usize) -> Self {
        Self::Exactly(pieces)
    }
}

pub(super) type Closure = Arc<dyn Fn(Square, Square) -> bool + Send + Sync>;

#[derive(Clone)]
pub(super) enum Subject {
    Kind(RuntimePiece),
    Army(Vec<(RuntimePiece, usize)>),
    Rule(Closure),
}

impl Subject {
    /// Empty for a rule.
    pub(super) fn kinds(&self) -> Vec<&RuntimePiece> {
        match self {
            Self::Kind(kind) => vec![kind],
            Self::Army(army) => army.iter().map(|(kind, _)| kind).collect(),
            Self::Rule(_) => Vec::new(),
        }
    }
}

impl fmt::Debug for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Kind(kind) => kind.fmt(f),
            Self::Army(army) => army.fmt(f),
            Self::Rule(_) => f.write_str("Rule"),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Question {
    pub(super) subject: Subject,
    pub(super) board: Board,
    pub(super) pieces: Option<Pieces>,
    pub(super) distinct: bool,
    pub(super) given: Vec<(Square, Option<RuntimePiece>)>,
    pub(super) without: Vec<Square>,
}

impl Question {
    pub(super) fn new(subject: Subject) -> Self {
        Self {
            subject,
            board: Board::square(8),
            pieces: None,
            distinct: false,
            given: Vec::new(),
            without: Vec::new(),
        }
    }
}
