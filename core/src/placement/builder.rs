//! The public face of counting: a question is built up, then asked.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::driver::Controls;
use super::question::{Question, Subject};
use super::session::Session;
use super::setup::{Goal, Setup, contradiction};
use super::{Count, CountError, InstructionSet, Listing, Method, Pieces, Plan};
use crate::board::{Board, Square};
use crate::piece::{Kind, Placed};
use crate::pieces::RuntimePiece;
use crate::{Cancel, Progress};

const DEFAULT_MEMORY_LIMIT: usize = 2 << 30;

/// A question about non-attacking placements, and how to go about it.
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
}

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

    fn new(subject: Subject) -> Self {
        let question = Question::new(subject);
        let controls = Controls {
            memory_limit: DEFAULT_MEMORY_LIMIT,
            instructions: InstructionSet::Avx512,
            cancel: Cancel::new(),
            on_progress: Arc::new(|_| ()),
        };
        Self {
            question,
            session: Session {
                controls,
                method: None,
                checkpoint: None,
                shard: None,
            },
            seed: 0,
        }
    }

    /// Sets the board.
    pub fn on(mut self, board: Board) -> Self {
        self.question.board = board;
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
        self.session.method = Some(method);
        self
    }

    /// Limits the memory that the count takes, in bytes. The default is 2 GiB.
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.session.controls.memory_limit = bytes;
        self
    }

    /// Uses no better vector instructions than these. The default is the best that there are.
    pub fn instruction_set(mut self, cap: InstructionSet) -> Self {
        self.session.controls.instructions = cap;
        self
    }

    /// Stops with [`CountError::Cancelled`] soon after the flag is raised.
    ///
    /// ```
    /// use menace::placement::CountError;
    /// use menace::prelude::*;
    ///
    /// let cancel = menace::Cancel::new();
    /// let queens = Placements::of(menace::pieces::Queen).on(Board::square(20));
    /// let queens = queens.cancel_with(&cancel);
    /// let counting = std::thread::spawn(move || queens.count());
    /// cancel.cancel();
    /// assert!(matches!(counting.join().unwrap(), Err(CountError::Cancelled)));
    /// ```
    pub fn cancel_with(mut self, cancel: &Cancel) -> Self {
        self.session.controls.cancel = cancel.clone();
        self
    }

    /// Reports from the working threads, after each task. It should return quickly.
    pub fn on_progress(mut self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.session.controls.on_progress = Arc::new(report);
        self
    }

    /// Saves the count to a file every few seconds and when it is cancelled, and resumes from that
    /// file if it exists, with the file's method. A finished file answers at once.
    ///
    /// The count must be one that is cut into tasks, or it fails with [`CountError::Indivisible`].
    pub fn checkpoint(mut self, file: impl Into<PathBuf>) -> Self {
        self.session.checkpoint = Some(file.into());
        self
    }

    /// Counts only one of `of` balanced parts, numbered from 0, so **the result is partial**. Give
    /// each part a [`checkpoint`](Self::checkpoint), and [`merge`](super::merge) those.
    pub fn shard(mut self, index: u64, of: u64) -> Self {
        self.session.shard = Some((index, of));
        self
    }

    /// Seeds the local search that [`list`](Self::list) turns to where backtracking stalls.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// The number of placements.
    ///
    /// # Errors
    /// If the question makes no sense, is out of reach, outgrows the memory limit, or is cancelled.
    pub fn count(&self) -> Result<Count, CountError> {
        Ok(self
            .session
            .finish(Setup::new(&self.question)?)?
            .counts()
            .remove(0))
    }

    /// The number of placements of 0, 1, 2 … pieces, up to the most that fit.
    ///
    /// ```
    /// use menace::prelude::*;
    ///
    /// let rooks = Placements::of(menace::pieces::Rook).on(Board::square(3));
    /// assert_eq!(rooks.count_each()?, [1, 9, 18, 6]);
    /// # Ok::<(), menace::placement::CountError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`count`](Self::count), or if a number of pieces is set.
    pub fn count_each(&self) -> Result<Vec<Count>, CountError> {
        Ok(self.session.finish(self.setup_for_each()?)?.counts())
    }

    /// The most pieces that fit, the given ones among them; 0 if those attack each other.
    ///
    /// # Errors
    /// As for [`count_each`](Self::count_each).
    pub fn most(&self) -> Result<usize, CountError> {
        self.check_no_number("the most that fit")?;
        if self.session.checkpoint.is_some() || self.session.shard.is_some() {
            return contradiction(
                "the most that fit is no sum, so it takes no checkpoint or shard",
            );
        }
        let setup = Setup::new(&Question {
            pieces: Some(Pieces::Max),
            distinct: false,
            ..self.question.clone()
        })?;
        let (board, given) = (setup.board, setup.given.len());
        if Listing::full_lines(&setup, &self.session.controls)?.is_some() {
            return Ok(board.rows().min(board.columns()));
        }
        let added = self
            .session
            .finish(setup)?
            .tally()
            .counts()
            .len()
            .checked_sub(1);
        Ok(added.map_or(0, |added| added + given))
    }

    /// Lists the placements lazily, each once. With [`distinct`](Self::distinct), one of each class.
    ///
    /// ```
    /// use menace::prelude::*;
    ///
    /// let mut queens = Placements::of(menace::pieces::Queen).on(Board::square(4)).list()?;
    /// let first = queens.next().unwrap()?;
    /// let names: Vec<_> = first.squares().iter().map(Square::to_string).collect();
    /// assert_eq!(names, ["b1", "d2", "a3", "c4"]);
    /// # Ok::<(), menace::placement::CountError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`count`](Self::count).
    pub fn list(&self) -> Result<Listing, CountError> {
        let mut question = self.question.clone();
        if question.pieces == Some(Pieces::Max) {
            let mut unnumbered = self.clone();
            unnumbered.question.pieces = None;
            question.pieces = Some(unnumbered.most()?.max(question.given.len()).into());
        }
        Listing::new(Setup::new(&question)?, &self.session.controls, self.seed)
    }

    /// What [`count`](Self::count) would do, without doing it.
    ///
    /// # Errors
    /// Those that `count` gives before it starts.
    pub fn plan(&self) -> Result<Plan, CountError> {
        self.plan_for(Setup::new(&self.question)?)
    }

    /// What [`count_each`](Self::count_each) would do, without doing it.
    ///
    /// # Errors
    /// Those that `count_each` gives before it starts.
    pub fn plan_each(&self) -> Result<Plan, CountError> {
        self.plan_for(self.setup_for_each()?)
    }

    /// Two given pieces of which one attacks the other. If there are any, every count is 0.
    ///
    /// # Errors
    /// If the question makes no sense.
    pub fn clash(&self) -> Result<Option<(Square, Square)>, CountError> {
        let mut question = self.question.clone();
        if !matches!(question.subject, Subject::Army(_)) {
            question.pieces.get_or_insert(Pieces::Any);
        }
        Ok(Setup::new(&question)?.clash())
    }

    fn plan_for(&self, setup: Setup) -> Result<Plan, CountError> {
        let terms = self.session.plan(setup)?;
        let shards = self.session.shard.map_or(1, |(_, of)| of.max(1));
        Ok(Plan::new(
            &terms,
            shards,
            self.session.controls.memory_limit,
        ))
    }

    fn setup_for_each(&self) -> Result<Setup, CountError> {
        self.check_no_number("a count for each number of pieces")?;
        Ok(Setup {
            goal: Goal::Each,
            ..Setup::new(&self.clone().pieces(Pieces::Any).question)?
        })
    }

    fn check_no_number(&self, wish: &str) -> Result<(), CountError> {
        match (&self.question.subject, self.question.pieces) {
            (Subject::Army(_), _) => contradiction(format!(
                "an army has its own numbers, so it cannot give {wish}"
            )),
            (_, Some(_)) => contradiction(format!(
                "with a number of pieces set, it cannot give {wish}"
            )),
            _ => Ok(()),
        }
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
