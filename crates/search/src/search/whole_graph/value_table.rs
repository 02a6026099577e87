use std::cmp::Reverse;
use std::collections::HashSet;

use menace_base::sort::sort_by_key;

use super::index::Index;
use super::retrograde::{self, Fate, Label, TwoPlayerRules};
use super::walk::{Rules, Walk};
use super::{SolveError, Watch};
use crate::game::{Game, MAX_DEPTH, Player, Record, Value};
use crate::search::{Analysis, Candidate, debug_by};

/// The exact value of every position of a [`Game`], from a [`GraphSolver`](super::GraphSolver).
///
/// It keeps about 35 bytes for each, and no position itself.
pub struct ValueTable<G> {
    rules: TwoPlayerRules<G>,
    index: Index,
    fates: Vec<Fate>,
    open: usize,
}

impl<G: Game> ValueTable<G> {
    pub(super) fn solve(
        rules: TwoPlayerRules<G>,
        mut walk: Walk<TwoPlayerRules<G>>,
        watch: Watch<'_>,
    ) -> Result<Self, SolveError> {
        let is_open = |label: &&Label| !matches!(label, Label::End);
        Ok(Self {
            rules,
            fates: retrograde::solve(&mut walk, watch)?,
            open: walk.labels.iter().filter(is_open).count(),
            index: walk.index,
        })
    }

    /// How many positions it holds in which a player is to move.
    #[must_use]
    pub fn positions(&self) -> usize {
        self.open
    }

    /// The value for the player to move, or for the first player if the game is over. It is `None`
    /// if the position cannot follow the start.
    #[must_use]
    pub fn value(&self, game: &G) -> Option<Value> {
        let mover = Record::new(game.clone()).ok()?.status().turn();
        Some(
            self.fate(game)?
                .value()
                .seen_by(mover.unwrap_or(Player::First)),
        )
    }

    /// Every move that keeps the [`value`](Self::value). There is none if the game is over, or the
    /// position is not in the table.
    ///
    /// Of moves with equal margins the fastest comes first, so always taking the first one ends the
    /// game even where it could loop.
    #[must_use]
    pub fn best_moves(&self, game: &G) -> Vec<G::Move> {
        let mut legal = Vec::new();
        if self.rules.status(game).turn().is_some() {
            game.moves(&mut legal);
        }
        let ranked = self.rank(game, &legal).unwrap_or_default();
        let best = ranked.first().map(Candidate::value);
        let equals = ranked.into_iter().take_while(|one| Some(one.value) == best);
        equals.map(|one| one.chosen).collect()
    }

    /// The analysis of an open position. Of equal moves it takes the first in `legal`.
    ///
    /// A drawn line stops where it repeats itself. Any other that is too long for a search is cut
    /// off one ply beyond the limit.
    pub(in crate::search) fn analyse_among(
        &self,
        game: &G,
        legal: &[G::Move],
    ) -> Option<Analysis<G::Move>> {
        let moves = self.rank(game, legal)?;
        let best = moves.first()?;
        let mut analysis = Analysis::new(game.status().turn()?, best.value);
        let longest = MAX_DEPTH as usize + usize::from(best.value != Value::DRAW);
        let (mut next, mut game, mut seen) =
            (Some(best.chosen.clone()), game.clone(), HashSet::new());
        while let Some(chosen) = next
            && analysis.line.len() < longest
            && seen.insert(self.rules.key(&game).ok()?)
        {
            game.play(chosen.clone());
            analysis.line.push(chosen);
            next = self.best_moves(&game).into_iter().next();
        }
        analysis.depth = analysis.line.len() as u32;
        (analysis.proven, analysis.moves) = (true, moves);
        Some(analysis)
    }

    fn fate(&self, game: &G) -> Option<Fate> {
        let id = self.index.get(self.rules.key(game).ok()?)?;
        Some(self.fates[id as usize])
    }

    /// The `legal` moves, best first.
    fn rank(&self, game: &G, legal: &[G::Move]) -> Option<Vec<Candidate<G::Move>>> {
        let (mover, _) = game.status().turn().zip(self.fate(game))?;
        let mut ranked = Vec::new();
        for chosen in legal {
            let mut child = game.clone();
            child.play(chosen.clone());
            let fate = self.fate(&child)?;
            let plies = fate.plies + 1;
            let value = Fate { plies, ..fate }.value().seen_by(mover);
            ranked.push((Candidate::new(chosen.clone(), value, true), plies));
        }
        sort_by_key(&mut ranked, |(candidate, plies)| {
            (Reverse(candidate.value), *plies)
        });
        Some(ranked.into_iter().map(|(candidate, _)| candidate).collect())
    }
}

debug_by!([G] ValueTable<G>, open);
