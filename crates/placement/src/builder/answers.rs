//! What can be asked of a finished question.

use std::sync::Arc;

use menace_base::Control;
use num_bigint::BigUint;

use super::Placements;
use crate::error::contradiction;
use crate::formula::{Family, Formula, Sequence};
use crate::graph::Cells;
use crate::question::{Question, Subject};
use crate::{Count, CountError, Listing, Pieces, Placement, Plan, Rule, Samples, SpotCheck, list};
use menace_piece::board::Square;

impl Placements {
    /// The number of placements.
    ///
    /// # Errors
    /// If the question makes no sense, is out of reach, outgrows the memory limit, or is cancelled.
    pub fn count(&self) -> Result<Count, CountError> {
        self.advising(Self::cells_as_asked, |cells| {
            Ok(self.session.count(cells)?.remove(0))
        })
    }

    /// Counts again the tasks that the [`checkpoint`](Self::checkpoint) of a [`count`](Self::count)
    /// has finished, and returns how many they are. The file is only read.
    ///
    /// # Errors
    /// [`CheckpointError::Disagrees`](crate::CheckpointError::Disagrees) if their sum is not the
    /// file's, and otherwise as for `count`.
    pub fn verify(&self) -> Result<u64, CountError> {
        self.session.verify(&self.cells(&self.question)?)
    }

    /// Counts a sample of one task both by [`quarters`](crate::Method::Quarters) and by plain
    /// backtracking, which share no inner loop. The task is one of the [`shard`](Self::shard)'s.
    /// No checkpoint is read or written. It needs the feature `queens`.
    ///
    /// ```
    /// use menace::prelude::*;
    ///
    /// let queens = Placements::of(menace::pieces::Queen).on(Board::square(16));
    /// assert!(*queens.shard(1, 4).spot_check()?.placements() != 0);
    /// # Ok::<(), menace::placement::CountError>(())
    /// ```
    ///
    /// # Errors
    /// [`CountError::Inconsistent`] if the two disagree. It also fails if that method cannot count
    /// the question, if another is asked for, or if no sample has a placement.
    pub fn spot_check(&self) -> Result<SpotCheck, CountError> {
        self.session.spot_check(&self.cells(&self.question)?)
    }

    /// As a checkpoint names the question.
    pub(crate) fn description(&self) -> Result<String, CountError> {
        Ok(self.cells(&self.question)?.describe())
    }

    /// The sum, over all symmetries but the identity, of the placements that each fixes.
    pub(crate) fn symmetric(self, control: Control<'static>) -> Result<BigUint, CountError> {
        let mut distinct = self.distinct();
        distinct.session.control = control;
        distinct
            .session
            .symmetric(&distinct.cells(&distinct.question)?)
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
        self.advising(Self::cells_for_each, |cells| self.session.count(cells))
    }

    /// The most pieces that fit, the given ones among them; 0 if those attack each other.
    ///
    /// # Errors
    /// As for [`count_each`](Self::count_each).
    pub fn most(&self) -> Result<usize, CountError> {
        Ok(self.most_if_any()?.unwrap_or(0))
    }

    /// The same, but `None` if there is no placement at all.
    ///
    /// # Errors
    /// As for [`count_each`](Self::count_each).
    pub fn most_if_any(&self) -> Result<Option<usize>, CountError> {
        self.advising(Self::cells_for_most, |cells| self.extreme(cells))
    }

    /// The number that a search for the most or the fewest finds, with reports of its bounds.
    pub(super) fn extreme(&self, cells: &Arc<dyn Cells>) -> Result<Option<usize>, CountError> {
        let mut session = self.session.clone();
        if let Some(report) = self.on_bounds.clone() {
            let cells = Arc::clone(cells);
            session.on_bounds = Arc::new(move |men, bound| {
                let all = list::with_given(&*cells, men.to_vec());
                report(
                    &Placement::new(&*cells, &all),
                    bound + all.len() - men.len(),
                );
            });
        }
        let number = session.count(cells)?.pop();
        Ok(number
            .and_then(|number| number.to_u64())
            .map(|number| number as usize))
    }

    /// The fewest pieces of a placement, the given ones among them, or `None` if there is none.
    ///
    /// # Errors
    /// As for [`count_each`](Self::count_each).
    pub fn fewest(&self) -> Result<Option<usize>, CountError> {
        let cells = self.cells_for_fewest()?;
        if self.question.plain_rule() == Some(Rule::Independent) || cells.trivial_count().is_some()
        {
            return Ok((cells.trivial_count() != Some(0)).then(|| cells.given().len()));
        }
        self.extreme(&cells)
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
        Listing::new(self.cells_to_list()?, self.session.auxiliary(), self.seed)
    }

    /// Draws placements without end, each uniformly from all and regardless of the others. With
    /// [`distinct`](Self::distinct), each class is equally likely. The [`seed`](Self::seed) fixes them.
    ///
    /// ```
    /// use menace::prelude::*;
    ///
    /// let knights = Placements::of(menace::pieces::Knight).on(Board::square(50)).seed(7);
    /// assert_eq!(knights.sample()?.next().unwrap()?.squares().len(), 50);
    /// # Ok::<(), menace::placement::CountError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`count`](Self::count), though a few pieces are drawn without a count.
    pub fn sample(&self) -> Result<Samples, CountError> {
        Samples::new(&self.cells_to_list()?, &self.session, self.seed)
    }

    /// The placement with this index from 0, if there are more than that. They are in the order of
    /// a dictionary, with squares taken along the longer side and an army kind by kind. Under
    /// conditions the order is another, but as fixed.
    ///
    /// ```
    /// use menace::prelude::*;
    ///
    /// let rooks = Placements::of(menace::pieces::Rook).on(Board::square(3));
    /// let names: Vec<_> = rooks.nth(5)?.unwrap().squares().iter().map(Square::to_string).collect();
    /// assert_eq!(names, ["c1", "b2", "a3"]);
    /// assert_eq!(rooks.nth(6)?, None);
    /// # Ok::<(), menace::placement::CountError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`count`](Self::count), which it takes for each of a few narrower questions a piece,
    /// or with [`distinct`](Self::distinct).
    pub fn nth(&self, index: impl Into<Count>) -> Result<Option<Placement>, CountError> {
        if self.question.distinct {
            return contradiction(
                "placements have an index, but their classes under symmetry have none",
            );
        }
        let cells = self.cells_to_list()?;
        let men =
            list::Index::new(Arc::clone(&cells), self.session.auxiliary())?.get(index.into().0)?;
        Ok(men.map(|men| Placement::new(&*cells, &men)))
    }

    /// The generating function of the counts on a family of boards, which takes the place of
    /// [`on`](Self::on). It is proved for leapers, for a few riders and for strips, and otherwise fitted.
    ///
    /// # Errors
    /// As for [`count`](Self::count); if no number of pieces is set or any square is named; or
    /// [`CountError::NoFormula`].
    pub fn formula(&self, family: Family) -> Result<Formula, CountError> {
        let question = &self.question;
        if question.board().is_none() {
            return contradiction(
                "a formula is for a family of rectangles, so it takes no other board",
            );
        }
        if !(question.given.is_empty() && question.without.is_empty() && question.exempt.is_empty())
        {
            return contradiction(
                "a formula is for boards of every size, so it takes no given or forbidden square",
            );
        }
        if question.pieces.is_none() && !matches!(question.subject, Subject::Army(_)) {
            return contradiction("a formula needs the number of pieces, which may be any");
        }
        let sequence = Sequence {
            family,
            cells: &|n| {
                self.cells(&Question {
                    shape: family.board(n).into(),
                    ..question.clone()
                })
            },
            is_provable: matches!(question.subject, Subject::Kind(_))
                && !question.distinct
                && question.is_classic(),
            session: self.session.auxiliary(),
        };
        sequence.formula()
    }

    /// What [`count`](Self::count) would do, without doing it.
    ///
    /// # Errors
    /// Those that `count` gives before it starts.
    pub fn plan(&self) -> Result<Plan, CountError> {
        self.advising(Self::cells_as_asked, |cells| self.session.plan(cells))
    }

    /// What [`count_each`](Self::count_each) would do, without doing it.
    ///
    /// # Errors
    /// Those that `count_each` gives before it starts.
    pub fn plan_each(&self) -> Result<Plan, CountError> {
        self.advising(Self::cells_for_each, |cells| self.session.plan(cells))
    }

    /// What [`most`](Self::most) would do, without doing it.
    ///
    /// # Errors
    /// Those that `most` gives before it starts.
    pub fn plan_most(&self) -> Result<Plan, CountError> {
        self.advising(Self::cells_for_most, |cells| self.session.plan(cells))
    }

    /// What [`fewest`](Self::fewest) would do, without doing it.
    ///
    /// # Errors
    /// Those that `fewest` gives before it starts.
    pub fn plan_fewest(&self) -> Result<Plan, CountError> {
        self.session.plan(&self.cells_for_fewest()?)
    }

    /// Two given pieces of which one attacks the other, against the rule. If there are any, every count is 0.
    ///
    /// # Errors
    /// If the question makes no sense.
    pub fn clash(&self) -> Result<Option<(Square, Square)>, CountError> {
        let mut question = self.question.clone();
        if !matches!(question.subject, Subject::Army(_)) {
            question.pieces.get_or_insert(Pieces::Any);
        }
        if question.given.len() < 2 {
            return question.marks().map(|_| None);
        }
        Ok(self.cells(&question)?.clash())
    }
}
