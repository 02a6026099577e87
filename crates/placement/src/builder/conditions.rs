//! Conditions on attacks, of which each [`Rule`](crate::Rule) is a case.

use super::Placements;
use crate::question::Goal;
use crate::question::conditions::Safe;
use crate::{Attackers, CountError, Plan};

/// Counting under these needs the feature `conditions`.
impl Placements {
    /// Sets how many other pieces attack each piece, in place of what the [`rule`](Self::rule) says.
    /// Unless that is 0, the number of pieces is any unless it is set.
    ///
    /// ```
    /// use menace::prelude::*;
    ///
    /// let kings = Placements::of(menace::pieces::King).on(Board::square(4));
    /// assert_eq!(kings.clone().attacked(1).count()?, 361);
    /// assert_eq!(kings.attacked(0..=1).most()?, 8);
    /// # Ok::<(), menace::placement::CountError>(())
    /// ```
    pub fn attacked(mut self, by: impl Into<Attackers>) -> Self {
        self.question.conditions.attacked = Some(by.into());
        self
    }

    /// Sets how many pieces attack each empty square, in place of what the [`rule`](Self::rule) says.
    /// The number of pieces is then any unless it is set.
    pub fn covered(mut self, by: impl Into<Attackers>) -> Self {
        self.question.conditions.covered = Some(by.into());
        self
    }

    /// Stops each ride at the first man. Hoppers and lame pieces always obey the men on the board.
    pub fn blocking(mut self) -> Self {
        self.question.conditions.blocking = true;
        self
    }

    /// So many identical men also stand anywhere. They block, can be hopped and may be attacked,
    /// and their squares are not empty. Any at all imply [`blocking`](Self::blocking).
    ///
    /// ```
    /// use menace::prelude::*;
    ///
    /// assert_eq!(Placements::of(menace::pieces::Queen).pieces(9).obstacles(1).count()?, 128);
    /// # Ok::<(), menace::placement::CountError>(())
    /// ```
    pub fn obstacles(mut self, men: usize) -> Self {
        self.question.conditions.obstacles = men;
        self
    }

    /// Places the pieces or the army once for each of so many sides, up to 64. Only enemies count
    /// for [`attacked`](Self::attacked), and changing the sides round is a symmetry for
    /// [`distinct`](Self::distinct). All face forward, and given pieces are on the first side.
    ///
    /// ```
    /// use menace::prelude::*;
    ///
    /// let queens = Placements::of(menace::pieces::Queen).on(Board::square(5));
    /// assert_eq!(queens.sides(2).most()?, 4);
    /// # Ok::<(), menace::placement::CountError>(())
    /// ```
    pub fn sides(mut self, sides: usize) -> Self {
        self.question.conditions.sides = Some(sides);
        self
    }

    /// Takes only the placements that leave so many empty squares unattacked, exempt ones aside.
    pub fn safe(mut self, squares: usize) -> Self {
        self.question.conditions.safe = Some(Safe::Exactly(squares));
        self
    }

    /// The most empty squares that a placement leaves unattacked, or `None` if there is no placement.
    ///
    /// ```
    /// use menace::prelude::*;
    ///
    /// let queens = Placements::of(menace::pieces::Queen).on(Board::square(5));
    /// assert_eq!(queens.pieces(5).attacked(..).most_safe()?, Some(3));
    /// # Ok::<(), menace::placement::CountError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`count`](Self::count), or if their number is set, or the pieces are the most or the fewest.
    pub fn most_safe(&self) -> Result<Option<usize>, CountError> {
        self.extreme(&self.cells_for_safe(Goal::Most)?)
    }

    /// Likewise, the fewest.
    ///
    /// # Errors
    /// As for [`most_safe`](Self::most_safe).
    pub fn fewest_safe(&self) -> Result<Option<usize>, CountError> {
        self.extreme(&self.cells_for_safe(Goal::Fewest)?)
    }

    /// What [`most_safe`](Self::most_safe) would do, without doing it.
    ///
    /// # Errors
    /// Those that `most_safe` gives before it starts.
    pub fn plan_most_safe(&self) -> Result<Plan, CountError> {
        self.session.plan(&self.cells_for_safe(Goal::Most)?)
    }

    /// What [`fewest_safe`](Self::fewest_safe) would do, without doing it.
    ///
    /// # Errors
    /// Those that `fewest_safe` gives before it starts.
    pub fn plan_fewest_safe(&self) -> Result<Plan, CountError> {
        self.session.plan(&self.cells_for_safe(Goal::Fewest)?)
    }
}
