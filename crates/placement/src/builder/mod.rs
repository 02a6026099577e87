//! The public face of counting: a question is built up here, then asked in [`answers`].

mod answers;
mod cells;
mod conditions;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::{CheckpointError, Count, InstructionSet, Method, Pieces, Placement, Plan, Rule};
use crate::question::{Question, Subject};
use crate::run::{Autosave, Session};
use menace_piece::board::{Network, Shape, Square};
use menace_piece::piece::{Kind, Placed};
use menace_piece::pieces::RuntimePiece;

/// A question about placements, non-attacking ones unless another [`Rule`] is set, and how to go about it.
///
/// Unless told otherwise it asks for as many pieces as the board's shorter side, on 8×8. The work
/// runs on the caller's rayon pool.
///
/// ```
/// use menace::pieces::{King, Queen};
/// use menace::placement::Pieces;
/// use menace::prelude::*;
///
/// let queens = Placements::of(Queen).on(Board::square(8));
/// assert_eq!(queens.count()?, 92);
/// assert_eq!(queens.distinct().count()?, 12);
///
/// let kings = Placements::of(King).on(Board::new(3, 4));
/// assert_eq!(kings.most()?, 4);
/// assert_eq!(kings.pieces(Pieces::Any).count()?, 93);
/// # Ok::<(), menace::placement::CountError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Placements {
    question: Question,
    session: Session,
    seed: u64,
    on_bounds: Option<OnBounds>,
}

type OnBounds = Arc<dyn Fn(&Placement, usize) + Send + Sync>;

impl Placements {
    /// Placements of one kind of piece.
    pub fn of(kind: impl Kind) -> Self {
        Self::new(Subject::Kind(RuntimePiece::of(kind)))
    }

    /// Placements of so many pieces of each kind. A kind that comes twice has the sum.
    ///
    /// ```
    /// use menace::pieces::{King, Rook};
    /// use menace::prelude::*;
    ///
    /// let army: [(&dyn Kind, usize); 2] = [(&King, 2), (&Rook, 1)];
    /// assert_eq!(Placements::of_army(army).on(Board::square(3)).count()?, 4);
    /// # Ok::<(), menace::placement::CountError>(())
    /// ```
    pub fn of_army<K: Kind>(army: impl IntoIterator<Item = (K, usize)>) -> Self {
        let mut troops: Vec<(RuntimePiece, usize)> = Vec::new();
        for (kind, pieces) in army {
            let kind = RuntimePiece::of(kind);
            match troops.iter_mut().find(|(known, _)| *known == kind) {
                Some((_, total)) => *total = total.saturating_add(pieces),
                None => troops.push((kind, pieces)),
            }
        }
        Self::new(Subject::Army(troops))
    }

    /// Placements of a piece that no move set describes, on at most 4,096 squares. The rule says
    /// whether a piece on the first square attacks the second, and must take wrapping on itself.
    ///
    /// ```
    /// use menace::prelude::*;
    ///
    /// let same_row = Placements::by_rule(|a, b| a.row() == b.row());
    /// assert_eq!(same_row.on(Board::square(3)).count()?, 27);
    /// # Ok::<(), menace::placement::CountError>(())
    /// ```
    pub fn by_rule(attacks: impl Fn(Square, Square) -> bool + Send + Sync + 'static) -> Self {
        Self::new(Subject::Rule(Arc::new(attacks)))
    }

    /// Placements on the vertices of a graph, where a piece attacks its neighbours. The graph is the
    /// board, so [`on`](Self::on) has no effect. The number of pieces is any, unless it is set.
    pub fn of_network(network: &Network) -> Self {
        Self::new(Subject::Graph(network.clone()))
    }

    fn new(subject: Subject) -> Self {
        Self {
            question: Question::new(subject),
            session: Session::new(),
            seed: 0,
            on_bounds: None,
        }
    }

    /// Sets the board: a [`Board`](menace_piece::board::Board), or a [`Shape`] of another kind.
    /// Off a rectangle, the number of pieces is any unless it is set.
    ///
    /// ```
    /// use menace::board::Shape;
    /// use menace::prelude::*;
    ///
    /// let rooks = Placements::of(menace::pieces::Rook).on(Shape::Hexagon(3));
    /// assert_eq!(rooks.pieces(5).count()?, 6);
    /// # Ok::<(), menace::placement::CountError>(())
    /// ```
    pub fn on(mut self, board: impl Into<Shape>) -> Self {
        self.question.shape = board.into();
        self
    }

    /// The same as [`on`](Self::on), for a shape whose type is to be inferred.
    pub fn on_shape(self, shape: Shape) -> Self {
        self.on(shape)
    }

    /// Sets which placements count. Under any rule but the default, the number of pieces is any
    /// unless it is set, and counting needs the feature `conditions`.
    pub fn rule(mut self, rule: Rule) -> Self {
        self.question.rule = rule;
        self
    }

    /// These squares need not be covered. One that is only kept empty, by
    /// [`without`](Self::without), must be; so name a hole in the board in both.
    pub fn exempt(mut self, squares: impl IntoIterator<Item = Square>) -> Self {
        self.question.exempt.extend(squares);
        self
    }

    /// Sets how many pieces to place: a number, or one of [`Pieces`]. An army takes none.
    pub fn pieces(mut self, pieces: impl Into<Pieces>) -> Self {
        self.question.pieces = Some(pieces.into());
        self
    }

    /// Counts placements as one if a rotation, a reflection, or a shift along a wrapping side takes
    /// one to the other, as far as those keep the conflicts and the given and forbidden squares.
    pub fn distinct(mut self) -> Self {
        self.question.distinct = true;
        self
    }

    /// Puts pieces on these squares beforehand. They are among the pieces to place.
    ///
    /// ```
    /// use menace::prelude::*;
    ///
    /// let queens = Placements::of(menace::pieces::Queen).given(["a1".parse()?]);
    /// assert_eq!(queens.count()?, 4);
    /// assert_eq!(queens.without(["e2".parse()?]).count()?, 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn given(mut self, squares: impl IntoIterator<Item = Square>) -> Self {
        self.question
            .given
            .extend(squares.into_iter().map(|square| (square, None)));
        self
    }

    /// Puts a piece of an army on its square beforehand.
    pub fn given_piece<K: Kind + ?Sized>(mut self, piece: &Placed<K>) -> Self {
        self.question
            .given
            .push((piece.square(), Some(RuntimePiece::of(piece.kind()))));
        self
    }

    /// Keeps these squares empty. Moves still pass over them.
    pub fn without(mut self, squares: impl IntoIterator<Item = Square>) -> Self {
        self.question.without.extend(squares);
        self
    }

    /// Overrules the planner. With [`distinct`](Self::distinct), the method also counts the
    /// symmetric placements, if it can.
    ///
    /// ```
    /// use menace::placement::Method;
    /// use menace::prelude::*;
    ///
    /// let kings = Placements::of(menace::pieces::King).on(Board::square(9));
    /// assert_eq!(kings.count()?, kings.method(Method::Snake).count()?);
    /// # Ok::<(), menace::placement::CountError>(())
    /// ```
    pub fn method(mut self, method: Method) -> Self {
        (self.session.method, self.session.cut) = (Some(method), None);
        self
    }

    /// A [`method`](Self::method) with an earlier version of its cut into tasks, so that new
    /// [shards](Self::shard) fit those that an earlier release began.
    pub fn cut(mut self, method: Method, version: u32) -> Self {
        (self.session.method, self.session.cut) = (Some(method), Some(version));
        self
    }

    menace_base::control_methods!(
        'static,
        session.control,
        /// Limits the memory that the count takes, in bytes. The default is 2 GiB.
        memory_limit
    );

    /// Uses no better vector instructions than these. The default is the best that there are.
    pub fn instruction_set(mut self, cap: InstructionSet) -> Self {
        self.session.instructions = cap;
        self
    }

    /// Reports each finished task from the working threads: the index and the number of the
    /// [`shard`](Self::shard) that is that task alone, and its count. So any task can be counted
    /// again. The count must be one plain sum, which [`distinct`](Self::distinct) is not.
    pub fn on_task(mut self, report: impl Fn((u64, u64), &Count) + Send + Sync + 'static) -> Self {
        self.session.on_task = Some(Arc::new(report));
        self
    }

    /// Reports the plan of a count just before its work starts, which spares planning twice.
    pub fn on_plan(mut self, report: impl Fn(&Plan) + Send + Sync + 'static) -> Self {
        self.session.on_plan = Some(Arc::new(report));
        self
    }

    /// Reports what a search for the [`most`](Self::most) or the [`fewest`](Self::fewest) knows, each
    /// time that improves: the best placement so far, and a number that none beats. The last report
    /// stands if the search is cancelled or refused. A question that needs no such search gives none.
    pub fn on_bounds(mut self, report: impl Fn(&Placement, usize) + Send + Sync + 'static) -> Self {
        self.on_bounds = Some(Arc::new(report));
        self
    }

    /// Saves the count to a file every few seconds and when it is cancelled, and resumes from that
    /// file if it exists, with the file's method. A finished file answers at once.
    ///
    /// The count must be one that is cut into tasks, or it fails with
    /// [`CountError::Indivisible`](super::CountError::Indivisible).
    pub fn checkpoint(mut self, file: impl Into<PathBuf>) -> Self {
        self.session.checkpoint = Some(file.into());
        self
    }

    /// Keeps a checkpoint in `folder` if the count is planned to take longer than `time` on the
    /// current pool, and saving costs it little. The same count resumes from that file, and removes
    /// it at the end. `report` hears the file's name, or why the count goes on unsaved.
    ///
    /// It has no effect beside a [`checkpoint`](Self::checkpoint) or a [`shard`](Self::shard).
    pub fn checkpoint_if_longer(
        mut self,
        time: Duration,
        folder: impl Into<PathBuf>,
        report: impl Fn(Result<&Path, &CheckpointError>) + Send + Sync + 'static,
    ) -> Self {
        self.session.autosave = Some(Autosave {
            folder: folder.into(),
            longer_than: time,
            on_save: Arc::new(report),
        });
        self
    }

    /// Counts only one of `of` balanced parts, numbered from 0, so **the result is partial**. Give
    /// each part a [`checkpoint`](Self::checkpoint), and [`merge`](super::merge) those.
    pub fn shard(mut self, index: u64, of: u64) -> Self {
        self.session.shard = Some((index, of));
        self
    }

    /// Seeds [`sample`](Self::sample), and the local search that [`list`](Self::list) turns to where
    /// backtracking stalls.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }
}

impl fmt::Debug for Placements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Placements");
        fields
            .field("question", &self.question)
            .field("method", &self.session.method)
            .finish_non_exhaustive()
    }
}
