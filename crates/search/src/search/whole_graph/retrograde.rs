//! Retrograde analysis, for two players without chance. It takes one step for each move.
//!
//! ```text
//! for each player, and each result in that player's favour, the best first:
//!     queue the ends with that result
//!     for each position in the queue, and each position one move before it:
//!         if the player moves there, or the opponent has no undecided move left:
//!             it has that result too, one ply later; queue it
//! whatever is left is a draw
//! ```
//!
//! The queue runs outwards from the ends, so the winner takes the fastest way and the loser the
//! slowest. A better result is handed out before a worse, so each side gets the best that it can.

use std::cmp::Reverse;
use std::marker::PhantomData;

use super::edges::{Edges, Id};
use super::walk::{Rules, Walk};
use super::{POSITIONS_PER_REPORT, SolveError, Watch};
use crate::game::{
    Game, GameError, Player, Status, Value, status_without_moves, wide_hash, with_score,
};

pub(super) struct TwoPlayerRules<G> {
    /// Sorted repetition keys of positions that are drawn by an earlier history.
    drawn: Vec<u128>,
    game: PhantomData<fn(&G)>,
}

#[derive(Clone, Copy)]
pub(super) enum Label {
    /// Its datum is the first player's value.
    End,
    Turn(Player),
    /// Its datum is a hash of the repetition key.
    RepeatableTurn(Player),
}

impl<G: Game> TwoPlayerRules<G> {
    pub(super) fn new(drawn: &[u128]) -> Self {
        Self {
            drawn: drawn.to_vec(),
            game: PhantomData,
        }
    }

    pub(super) fn status(&self, game: &G) -> Status {
        let is_drawn = |key| self.drawn.binary_search(&key).is_ok();
        match game.status() {
            Status::Turn(_)
                if !self.drawn.is_empty() && game.repetition_key().is_some_and(is_drawn) =>
            {
                Status::Draw
            }
            status => status,
        }
    }
}

impl<G: Game> Rules for TwoPlayerRules<G> {
    type Position = G;
    type Move = G::Move;
    type Label = Label;
    type Datum = u64;

    /// A [`Fate`] and a place in the queue.
    fn bytes_to_solve(&self) -> usize {
        size_of::<Fate>() + size_of::<Id>()
    }

    #[inline]
    fn key(&self, game: &G) -> Result<u128, GameError> {
        /// Any number without pattern. All ends with one result share a key, made from this.
        const END: u128 = 0x243f_6a88_85a3_08d3_1319_8a2e_0370_7344;
        Ok(match self.status(game) {
            Status::Turn(_) if self.drawn.is_empty() => with_score(game.key(), game.score()),
            // A key may be shared by mirror images, of which the history draws only one.
            Status::Turn(_) => wide_hash(game),
            end => with_score(END, Value::of_end(game, end)?.0),
        })
    }

    fn describe(
        &self,
        game: &G,
        moves: &mut Vec<G::Move>,
        data: &mut Vec<u64>,
    ) -> Result<Label, GameError> {
        let mut status = self.status(game);
        if let Status::Turn(mover) = status {
            game.moves(moves);
            if !moves.is_empty() {
                let key = game.repetition_key();
                data.extend(key.map(|key| wide_hash(&key) as u64));
                return Ok(key.map_or(Label::Turn(mover), |_| Label::RepeatableTurn(mover)));
            }
            status = status_without_moves(game)?;
        }
        data.push(Value::of_end(game, status)?.0 as u64);
        Ok(Label::End)
    }

    #[inline]
    fn play(game: &mut G, chosen: G::Move) {
        game.play(chosen);
    }
}

/// How a game ends under best play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Fate {
    /// The first player's value of the end.
    pub(super) result: Value,
    /// The plies until then, or 0 for a draw. While a position is undecided, its undecided moves.
    pub(super) plies: u32,
}

impl Fate {
    /// The first player's value.
    pub(super) fn value(self) -> Value {
        match self.result.margin() {
            Some(_) => self.result,
            None if self.result > Value::DRAW => Value::win_in(self.plies),
            None => Value::loss_in(self.plies),
        }
    }
}

/// Each position that has a datum, with its label and that datum.
fn with_data<'a>(labels: &'a [Label], data: &'a [u64]) -> impl Iterator<Item = (Id, Label, u64)> {
    let labelled = (0..)
        .zip(labels)
        .filter(|(_, label)| !matches!(label, Label::Turn(_)));
    labelled
        .zip(data)
        .map(|((id, &label), &datum)| (id, label, datum))
}

/// The fate of each position.
pub(super) fn solve<G: Game>(
    walk: &mut Walk<TwoPlayerRules<G>>,
    watch: Watch<'_>,
) -> Result<Vec<Fate>, SolveError> {
    fates(&walk.labels, &walk.data, &mut walk.children, watch)
}

/// Not generic, so that it is compiled once for all games.
fn fates(
    labels: &[Label],
    data: &[u64],
    children: &mut Edges,
    watch: Watch<'_>,
) -> Result<Vec<Fate>, SolveError> {
    if data.is_empty() && !labels.is_empty() {
        return Err(SolveError::Endless);
    }
    let undecided = |id| Fate {
        result: Value::DRAW,
        plies: children.of(id).len() as u32,
    };
    let mut fates: Vec<_> = (0..children.positions() as Id).map(undecided).collect();
    let parents = std::mem::replace(children, Edges::new()).reversed();

    let ends = with_data(labels, data).filter(|(_, label, _)| matches!(label, Label::End));
    let mut ends: Vec<_> = ends
        .map(|(id, _, datum)| (Value(datum as i32), id))
        .collect();
    ends.retain(|&(result, _)| result != Value::DRAW);
    ends.sort_unstable_by_key(|&(result, _)| Reverse((result.0.abs(), result)));
    let (mut queue, mut next) = (Vec::with_capacity(fates.len()), 0);
    for alike in ends.chunk_by(|one, other| one.0 == other.0) {
        for &(result, id) in alike {
            fates[id as usize].result = result;
            queue.push(id);
        }
        while let Some(&child) = queue.get(next) {
            if next % POSITIONS_PER_REPORT == 0 {
                watch(next as f64 / fates.len() as f64)?;
            }
            next += 1;
            let fate = fates[child as usize];
            let decided = (parents.of(child).iter())
                .filter(|&&id| take_back(&mut fates[id as usize], labels[id as usize], fate));
            queue.extend(decided);
        }
    }
    drop((parents, queue));
    for fate in fates.iter_mut().filter(|fate| fate.result == Value::DRAW) {
        fate.plies = 0;
    }
    check_repetitions(labels, data, &fates)?;
    watch(1.0)?;
    Ok(fates)
}

/// Tells a position that one of its moves leads to `child`, and says whether that decides it.
#[inline]
fn take_back(parent: &mut Fate, label: Label, child: Fate) -> bool {
    let (Label::Turn(mover) | Label::RepeatableTurn(mover)) = label else {
        unreachable!("an end has no moves");
    };
    if parent.result != Value::DRAW {
        return false;
    }
    parent.plies -= 1;
    let is_decided = parent.plies == 0 || child.result.seen_by(mover) > Value::DRAW;
    if is_decided {
        let plies = child.plies + 1;
        *parent = Fate { plies, ..child };
    }
    is_decided
}

/// The winner's way gets shorter with every ply. So it never repeats a position, provided that
/// positions which count as the same for repetition have the same fate.
fn check_repetitions(labels: &[Label], data: &[u64], fates: &[Fate]) -> Result<(), SolveError> {
    let repeatable = with_data(labels, data).filter(|(_, label, _)| !matches!(label, Label::End));
    // Packed into 12 bytes, which the moves have just made room for.
    let mut keys = Vec::with_capacity(data.len());
    keys.extend(repeatable.map(|(id, _, key)| (key.to_le_bytes(), id)));
    keys.sort_unstable_by_key(|&(key, _)| u64::from_le_bytes(key));
    let differ = |pair: &[(_, Id)]| {
        pair[0].0 == pair[1].0 && fates[pair[0].1 as usize] != fates[pair[1].1 as usize]
    };
    if keys.windows(2).any(differ) {
        return Err(SolveError::DependsOnPath);
    }
    Ok(())
}
