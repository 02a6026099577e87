//! The evaluation: a weighted sum of terms, which shades from the opening's weights to the ending's
//! as the pieces leave the board.
#![expect(
    clippy::inline_always,
    reason = "only inlined code gets the newer instructions"
)]

mod aims;
mod chart;
#[cfg(feature = "learn")]
mod details;
mod extra_terms;
mod king_terms;
#[cfg(feature = "learn")]
mod listing;
mod pawn_terms;
mod station;
mod terms;
#[cfg(feature = "tuning")]
pub mod tuning;
mod weights;
#[cfg(feature = "learn")]
mod worksheet;

use crate::bitboard::Bitboard;
use crate::geometry::edge_distance;
use crate::man::SIDES;
use crate::position::Position;
pub(crate) use chart::Chart;
use menace_search::game::Player;
use station::MINOR_PIECE;
pub(crate) use station::{Character, Station};
use terms::{Army, Counts, Reach, View};
use weights::{TERMS, Term, Weights};

/// The phase of a full board. That of a bare one is 0.
pub(crate) const OPENING: i32 = 256;

/// What the pieces of a full board are worth, for each of its files.
const FULL_FILE: i32 = 760;

/// An evaluation, with what it is made of.
pub(crate) struct Assessment {
    /// For White, in hundredths of a pawn.
    pub(crate) worth: i32,
    pub(crate) phase: i32,
    pub(crate) counts: [Counts; 2],
}

impl Assessment {
    pub(crate) const NONE: Self = Self {
        worth: 0,
        phase: 0,
        counts: [Counts::NONE; 2],
    };

    #[inline(always)]
    fn weighted_sum(&self, [early, late]: &Weights) -> i32 {
        let (mut opening, mut ending) = (0_i32, 0_i32);
        for term in 0..TERMS {
            let lead = self.counts[0].0[term] - self.counts[1].0[term];
            opening = opening.wrapping_add(lead.wrapping_mul(early[term]));
            ending = ending.wrapping_add(lead.wrapping_mul(late[term]));
        }
        let (phase, whole) = (i64::from(self.phase), i64::from(OPENING));
        ((i64::from(opening) * phase + i64::from(ending) * (whole - phase)) / (10 * whole)) as i32
    }

    /// Men are a burden here, but moves are still what keeps a side from being forced.
    fn worth_if_losing_wins(&self) -> i32 {
        let lead = |term: usize| self.counts[0].0[term] - self.counts[1].0[term];
        let mobility: i32 = (0..4)
            .map(|class| lead(Term::LeaperMobility as usize + class))
            .sum();
        let men = lead(Term::Pawn as usize) + lead(Term::InHand as usize);
        5 * mobility / 2 - 3 * lead(Term::Pieces as usize) - 100 * men
    }
}

impl<B: Bitboard> Position<B> {
    /// For White, in hundredths of a pawn.
    #[inline]
    pub(crate) fn evaluate(&self) -> i32 {
        if self.layout.chart.is_game_of_stones {
            return self.lead_in_aims();
        }
        let mut assessment = Assessment::NONE;
        self.assess(&mut assessment);
        assessment.worth
    }

    /// Fills in a blank assessment, and gives each side's reach.
    #[inline]
    fn assess(&self, out: &mut Assessment) -> [Reach<B>; 2] {
        self.assess_by(self.layout.chart.weights, out)
    }

    /// Most of this is counting bits, for which the first x86-64 processors had no instruction.
    #[inline(never)]
    fn assess_by(&self, weights: &Weights, out: &mut Assessment) -> [Reach<B>; 2] {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
            return fearless_simd::Simd::vectorize(
                avx2,
                #[inline(always)]
                || self.assess_anywhere(weights, out),
            );
        }
        self.assess_anywhere(weights, out)
    }

    #[inline(always)]
    fn assess_anywhere(&self, weights: &Weights, out: &mut Assessment) -> [Reach<B>; 2] {
        let mut armies = [Army::default(), Army::default()];
        for (army, side) in armies.iter_mut().zip(SIDES) {
            army.muster(self, side, &mut out.counts[side.index()]);
        }
        for side in SIDES {
            let [white, black] = &mut armies;
            let (own, foe) = if side == Player::First {
                (white, black)
            } else {
                (black, white)
            };
            own.deploy(self, side, foe, &mut out.counts[side.index()]);
        }
        for side in SIDES {
            let (own, foe) = (&armies[side.index()], &armies[side.other().index()]);
            View {
                game: self,
                side,
                own,
                foe,
            }
            .count(&mut out.counts[side.index()]);
        }
        let full = FULL_FILE * self.layout.board.columns() as i32;
        out.phase = OPENING * (armies[0].material + armies[1].material).clamp(0, full) / full;
        let worth = out.weighted_sum(weights);
        out.worth = match &self.layout.chart {
            chart if chart.is_game_of_stones => self.lead_in_aims(),
            chart if chart.aims_to_lose => out.worth_if_losing_wins(),
            _ if self.layout.has_sudden_end => worth + self.lead_in_aims(),
            _ => self.in_ending(worth, &armies),
        };
        [armies[0].reach(), armies[1].reach()]
    }

    fn lead_in_aims(&self) -> i32 {
        self.nearness_to_aim(Player::First) - self.nearness_to_aim(Player::Second)
    }

    /// A small lead does not win without pawns, and seldom with lone pieces on opposite colours. A
    /// large one wins by driving the other royal piece to the edge.
    #[inline(always)]
    fn in_ending(&self, worth: i32, armies: &[Army<B>; 2]) -> i32 {
        let leader = SIDES[usize::from(worth < 0)];
        let (own, foe) = (&armies[leader.index()], &armies[leader.other().index()]);
        let Some((own_king, hunted)) = own.king.zip(foe.king) else {
            return worth;
        };
        if own.material - foe.material < MINOR_PIECE {
            let never_meet = own.material.max(foe.material) < MINOR_PIECE
                && own.colour_bound.any()
                && foe.colour_bound.any()
                && own.colour_bound.meets(self.layout.dark)
                    != foe.colour_bound.meets(self.layout.dark);
            match own.pawns.count() {
                0 => worth / 8,
                _ if never_meet => worth / 2,
                1 => worth * 3 / 4,
                _ => worth,
            }
        } else if foe.material < MINOR_PIECE {
            let (board, square) = (self.layout.board, B::square(hunted));
            let room = edge_distance(square.row(), board.rows())
                + edge_distance(square.column(), board.columns());
            worth + leader.sign() * (200 - 12 * room as i32 - 16 * B::distance(own_king, hunted))
        } else {
            worth
        }
    }
}

#[cfg(test)]
mod tests {
    use menace_search::game::{Game, Record};
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::chess::{Chess, with};
    use crate::variant::Variant;

    /// A random game in each column of the weights, on each width of bitboard, and with each aim.
    pub(super) fn random_positions(rng: &mut ChaCha8Rng) -> Vec<Chess> {
        let names =
            "chess crazyhouse atomic xiangqi shogi horde antichess grasshopper 3check ataxx";
        let rank = |men: &str| format!("2{men}2/");
        let huge = format!(
            "{}{}{}12 w",
            rank("rnbqkbnr"),
            "12/".repeat(9),
            rank("RNBQKBNR")
        );
        let variants = names.split(' ').map(|name| name.parse().unwrap());
        let mut positions = Vec::new();
        for variant in variants.chain([Variant::chess().start(&huge)]) {
            let mut record = Record::new(variant.new_game().unwrap()).unwrap();
            while record.position().status().turn().is_some() && record.played().len() < 80 {
                positions.push(record.position().clone());
                let Some(&chosen) = record.moves().choose(rng) else {
                    break;
                };
                record.play(chosen).unwrap();
            }
        }
        positions
    }

    #[test]
    fn the_newer_instructions_give_what_the_plain_ones_do() {
        for game in random_positions(&mut ChaCha8Rng::seed_from_u64(0)) {
            let [mut quick, mut plain] = [Assessment::NONE; 2];
            with!(&game.0, it => {
                let reach = it.assess_anywhere(it.layout.chart.weights, &mut plain);
                assert!(it.assess(&mut quick) == reach, "{game}");
            });
            let parts = |it: Assessment| (it.worth, it.phase, it.counts.map(|counts| counts.0));
            assert_eq!(parts(quick), parts(plain), "{game}");
        }
    }
}
