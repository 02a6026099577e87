//! Random armies that are thought to be about level, since those games tell most.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::ValueError;
use super::market::{Market, Post, Source};
use super::regression::{Beliefs, Surplus};
use crate::bitboard::Bitboard;
use crate::chess::{Chess, with};
use crate::estimate::LEAST_VALUE;
use crate::man::{SIDES, Symbol, in_case_of};
use crate::position::Position;
use menace_piece::board::Square;
use menace_search::game::Player;

/// The most that one side is meant to lead by, in pawns. Without leads, nothing would tell what
/// share of the points a pawn is.
const LEAD: f64 = 2.0;

/// Two armies on the board.
pub(super) struct Deal {
    pub(super) start: Chess,
    pub(super) surplus: Vec<Surplus>,
}

impl Market {
    /// `None` if the armies do not make a game, as when the side that waits is in check.
    pub(super) fn deal(
        &self,
        beliefs: &Beliefs,
        rng: &mut ChaCha8Rng,
    ) -> Result<Option<Deal>, ValueError> {
        let men = self.level_armies(beliefs, rng);
        let (start, surplus) = (
            self.set_up(&men, &beliefs.values)?,
            self.surplus(&men, beliefs),
        );
        Ok(start.map(|start| Deal { start, surplus }))
    }

    /// The ware at each post.
    pub(super) fn level_armies(
        &self,
        beliefs: &Beliefs,
        rng: &mut ChaCha8Rng,
    ) -> Vec<Option<usize>> {
        // A game between armies that could not be levelled tells little.
        const DRAFTS: usize = 10;
        let mut best = self.draft(beliefs, rng);
        for _ in 1..DRAFTS {
            if best.1 > LEAD {
                let other = self.draft(beliefs, rng);
                best = std::cmp::min_by(best, other, |one, other| one.1.total_cmp(&other.1));
            }
        }
        best.0
    }

    pub(super) fn surplus(&self, men: &[Option<usize>], beliefs: &Beliefs) -> Vec<Surplus> {
        let mut counts = vec![0; self.wares.len()];
        for (post, man) in self.posts.iter().zip(men) {
            counts[post.ware] -= post.side.sign();
            man.inspect(|&ware| counts[ware] += post.side.sign());
        }
        let surplus = |(ware, men): (usize, i32)| Surplus {
            ware,
            men: men.into(),
            believed: beliefs.values[ware],
        };
        counts
            .into_iter()
            .enumerate()
            .filter(|it| it.1 != 0)
            .map(surplus)
            .collect()
    }

    /// The ware at each post, and by how much the armies miss the lead that was meant.
    fn draft(&self, beliefs: &Beliefs, rng: &mut ChaCha8Rng) -> (Vec<Option<usize>>, f64) {
        let guests: Vec<_> = self
            .asked
            .sample(rng, self.spare_letters.len().max(1))
            .copied()
            .collect();
        let mut draft = Draft {
            posts: &self.posts,
            values: &beliefs.values,
            men: self.posts.iter().map(|post| Some(post.ware)).collect(),
            open: (0..self.posts.len()).collect(),
        };
        draft.open.shuffle(rng);
        // With as many guests on each side, the games would tell only of their differences.
        for &guest in &guests {
            let side = SIDES[rng.random_range(..2usize)];
            draft.enlist(guest, side, guests.len() > 2, rng);
        }
        let excess = draft.level(rng.random_range(-LEAD..LEAD) - beliefs.head_start(), rng);
        (draft.men, excess.abs())
    }

    fn set_up(&self, men: &[Option<usize>], values: &[f64]) -> Result<Option<Chess>, ValueError> {
        let (mut variant, mut spare) = (self.variant.clone(), self.spare_letters.iter().copied());
        let mut letters = vec![None; self.wares.len()];
        for (index, ware) in self.wares.iter().enumerate() {
            let letter = match &ware.source {
                Source::Own(letter) => *letter,
                Source::New(_) if !men.contains(&Some(index)) => continue,
                Source::New(piece) => {
                    let letter = spare.next().ok_or(ValueError::NoLetter)?;
                    variant = variant.piece(letter, piece);
                    letter
                }
            };
            letters[index] = Some(letter);
            if ware.is_asked {
                variant =
                    variant.piece_value(letter, (100.0 * values[index].max(LEAST_VALUE)) as u16);
            }
        }
        let mut start = variant.new_game()?;
        for (post, &man) in self
            .posts
            .iter()
            .zip(men)
            .filter(|(post, man)| **man != Some(post.ware))
        {
            let letter = man
                .and_then(|ware| letters[ware])
                .map(|it| in_case_of(post.side, it));
            with!(&mut start.0, it => it.exchange(post.square, letter))?;
        }
        let is_legal = with!(&mut start.0, it => {
            it.begin_turn(Bitboard::of([]), 0);
            !it.is_royal_attacked(it.mover().other())
        });
        Ok(is_legal.then_some(start))
    }
}

/// Armies in the making.
struct Draft<'a> {
    posts: &'a [Post],
    values: &'a [f64],
    /// The ware at each post.
    men: Vec<Option<usize>>,
    /// The posts that may still change, in a random order.
    open: Vec<usize>,
}

impl Draft<'_> {
    /// Each copy of a piece multiplies its effect on the result, so a weak one comes in numbers.
    fn enlist(&mut self, ware: usize, side: Player, shares_side: bool, rng: &mut ChaCha8Rng) {
        let is_piece = |&post: &usize| self.posts[post].side == side && !self.posts[post].is_pawn;
        let (room, value) = (
            self.open.iter().filter(|it| is_piece(it)).count(),
            self.values[ware],
        );
        let fewest = usize::from(value < 7.0) + usize::from(value < 3.0 && !shares_side) + 1;
        let copies = (fewest + usize::from(rng.random_bool(0.5))).min(room.div_ceil(2).max(1));
        // A side of pawns alone gives up a pawn.
        let has_pieces = (0..self.posts.len()).any(|it| is_piece(&it));
        let fits = |post: &usize| is_piece(post) || !has_pieces && self.posts[*post].side == side;
        let taken: Vec<_> = self
            .open
            .iter()
            .copied()
            .filter(fits)
            .take(copies)
            .collect();
        self.open.retain(|post| !taken.contains(post));
        for post in taken {
            self.men[post] = Some(ware);
        }
    }

    /// Changes a few men at random, and then whichever bring White's lead near to `lead`.
    /// Gives what is left over.
    fn level(&mut self, lead: f64, rng: &mut ChaCha8Rng) -> f64 {
        const AT_RANDOM: usize = 3;
        const ATTEMPTS: usize = 200;
        const NEAR_ENOUGH: f64 = 0.5;
        let pieces: Vec<_> = self.posts.iter().filter(|post| !post.is_pawn).collect();
        let worth = |post: usize, man: Option<usize>| {
            f64::from(self.posts[post].side.sign()) * man.map_or(0.0, |ware| self.values[ware])
        };
        let gains = (0..self.posts.len())
            .map(|it| worth(it, self.men[it]) - worth(it, Some(self.posts[it].ware)));
        let mut excess = gains.sum::<f64>() - lead;
        for attempt in 0..ATTEMPTS {
            let Some(&post) = self
                .open
                .choose(rng)
                .filter(|_| attempt < AT_RANDOM || excess.abs() > NEAR_ENOUGH)
            else {
                break;
            };
            let man = match self.posts[post] {
                // Pawns are many, and would otherwise do all the levelling.
                Post { is_pawn: true, .. }
                    if attempt >= AT_RANDOM && excess.abs() > 2.0 && !pieces.is_empty() =>
                {
                    continue;
                }
                Post {
                    is_pawn: true,
                    ware,
                    ..
                } => self.men[post].xor(Some(ware)),
                _ => pieces
                    .choose(rng)
                    .map(|it| it.ware)
                    .filter(|_| rng.random_bool(0.8)),
            };
            let changed = excess + worth(post, man) - worth(post, self.men[post]);
            if attempt < AT_RANDOM || changed.abs() < excess.abs() {
                (self.men[post], excess) = (man, changed);
            }
        }
        excess
    }
}

impl<B: Bitboard> Position<B> {
    fn exchange(&mut self, square: Square, letter: Option<char>) -> Result<(), ValueError> {
        self.lift(B::index(square));
        if let Some(letter) = letter {
            self.put(self.layout.find(Symbol::plain(letter))?, B::index(square));
        }
        Ok(())
    }
}
