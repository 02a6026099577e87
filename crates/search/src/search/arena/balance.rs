//! Is a game fair? Equal players meet at several strengths, since the answer changes with strength.

use std::fmt;

use super::{Arena, ArenaError, Contestant, Tally};
use crate::search::{DEFAULT_MEMORY, Limits, Opponent, Searchable};

/// Random openings would hide the worth of the first move. Games differ instead by a choice among
/// the moves that look nearly best, for this many plies.
const VARIED_PLIES: usize = 6;

/// How a game goes between equal players of one strength, from [`Arena::balance`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Balance {
    nodes: u64,
    tally: Tally,
    gain: Option<Tally>,
    /// Whether the seats took turns to begin.
    shares_first_move: bool,
}

#[cfg(feature = "serde")]
menace_base::deserialize_checked!(Balance {
    nodes: u64,
    tally: Tally,
    gain: Option<Tally>,
    shares_first_move: bool,
});

impl Balance {
    #[cfg(feature = "serde")]
    fn fault(&self) -> Option<&'static str> {
        self.by_seat()
            .is_empty()
            .then_some("a balance needs a tally for each seat")
    }

    /// The strength: the nodes, or the playouts, for each move.
    #[must_use]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The games from the side of the first seat: its share with an interval, draws and lengths.
    #[must_use]
    pub fn first(&self) -> &Tally {
        &self.by_seat()[0]
    }

    /// The same for every seat.
    #[must_use]
    pub fn by_seat(&self) -> &[Tally] {
        self.tally.by_seat()
    }

    /// The match of this strength against the one before: what more thought gains.
    #[must_use]
    pub fn gain(&self) -> Option<&Tally> {
        self.gain.as_ref()
    }

    /// That gain in Elo. One imagined draw keeps it finite after a whitewash.
    #[must_use]
    pub fn elo(&self) -> Option<f64> {
        let (share, games) = (self.gain()?.share(), self.gain()?.games() as f64);
        Some(super::tally::elo((share * games + 0.5) / (games + 1.0)))
    }
}

impl fmt::Display for Balance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = self.first();
        let (least, most) = first.share_interval().into_inner();
        let draws = first.draws() as f64 / first.games() as f64;
        let [share, least, most, draws] = [first.share(), least, most, draws].map(|it| 100.0 * it);
        let seat = if self.shares_first_move {
            "army"
        } else {
            "player"
        };
        let nodes = if self.nodes == 1 { "node" } else { "nodes" };
        write!(
            f,
            "{} {nodes}: the first {seat} scores {share:.0}% ({least:.0} to {most:.0}), \
             {draws:.0}% drawn, {} plies",
            self.nodes,
            first.median_length()
        )?;
        if let Some(elo) = self.elo() {
            write!(f, ", Elo {elo:+.0}")?;
        }
        if let [_, others @ ..] = self.by_seat()
            && others.len() > 1
        {
            let shares = others
                .iter()
                .map(|seat| format!("{:.0}%", 100.0 * seat.share()));
            write!(
                f,
                "; the others score {}",
                shares.collect::<Vec<_>>().join(", ")
            )?;
        }
        Ok(())
    }
}

impl<G> Arena<'_, G> {
    /// Tells how fair the game is, and how much it rewards thought, at each of the `strengths`:
    /// the nodes for each move, weakest first. Each is played when the iterator comes to it.
    ///
    /// An [`Opponent`] plays itself for the arena's number of games, and then the strength before.
    /// There is no random opening, unless you [ask for one](Self::opening_plies). With an
    /// [`other_start`](Self::other_start), the games are rounded up to a multiple of four. Once it is
    /// [cancelled](Self::cancel_with), each strength that is left gives [`ArenaError::Cancelled`].
    ///
    /// ```
    /// use menace::games::TicTacToe;
    /// use menace::prelude::*;
    ///
    /// let arena = Arena::new(|_| TicTacToe::new()).games(20);
    /// let strong = arena.balance(&[10, 10_000]).last().unwrap()?;
    /// assert_eq!(strong.first().draws(), 20);
    /// assert!(strong.gain().unwrap().share() > 0.5);
    /// # Ok::<(), menace::search::ArenaError>(())
    /// ```
    pub fn balance<'s, K: 's>(
        &'s self,
        strengths: &'s [u64],
    ) -> impl Iterator<Item = Result<Balance, ArenaError>>
    where
        G: Searchable<K>,
    {
        self.balance_of(Opponent::new(), strengths)
    }

    /// The same with an opponent of your own, such as one with an evaluator.
    pub fn balance_of<'s, K>(
        &'s self,
        opponent: Opponent<'s, G, K>,
        strengths: &'s [u64],
    ) -> impl Iterator<Item = Result<Balance, ArenaError>>
    where
        G: Searchable<K>,
    {
        let matches = (2 * strengths.len()).saturating_sub(1);
        let shares_first_move = self.other_start.is_some();
        (0..strengths.len()).map(move |index| {
            let play = |other: usize, number: usize| {
                let [one, other] = [strengths[index], strengths[other]].map(|nodes| {
                    let opponent = opponent
                        .fresh(DEFAULT_MEMORY, 0)
                        .limits(Limits::nodes(nodes));
                    Contestant::searching(opponent, false, VARIED_PLIES)
                });
                let report = |done| (self.control).report((number as f64 + done) / matches as f64);
                let (games, opening) = (self.games.max(1), self.opening_plies.unwrap_or(0));
                let games = if shares_first_move {
                    games.next_multiple_of(4)
                } else {
                    games
                };
                self.hold([&one, &other], games, opening, &report)
            };
            let gain = index
                .checked_sub(1)
                .map(|before| play(before, 2 * index - 1));
            Ok(Balance {
                nodes: strengths[index],
                shares_first_move,
                gain: gain.transpose()?,
                tally: play(index, 2 * index)?,
            })
        })
    }
}
