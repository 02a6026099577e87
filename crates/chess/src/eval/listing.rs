//! The terms that a model weighs anew. Models' files depend on their number and order.
//!
//! First comes the evaluation. Then come the *basics*: each of its terms, for the opening and for the
//! ending; and for each kind of man its number on the board and in hand, on each rank, and on each
//! pair of files. Last come the [details](super::details), which older models lack. Each of the two
//! has White's leads, or where the armies differ, White's own and then Black's.

use menace_search::game::Player;

use super::details::{Details, number_of_details};
use super::terms::Reach;
use super::weights::TERMS;
use super::worksheet::{List, Sum, Worksheet};
use super::{Assessment, OPENING};
use crate::bitboard::Bitboard;
use crate::man::{Man, SIDES};
use crate::position::Position;

/// A man counts so many times, since its worth may be much further off than any other weight.
const MAN: f32 = 4.0;

impl<B: Bitboard> Position<B> {
    #[inline(always)]
    fn basics_of_a_kind(&self) -> usize {
        2 + self.layout.board.rows() + self.layout.board.columns().div_ceil(2)
    }

    /// Where the basics of each side start, and then where they end; and the same for the details.
    #[inline(always)]
    fn places(&self) -> [[usize; 3]; 2] {
        let kinds = self.layout.men(Player::First).count();
        let apart = usize::from(self.layout.chart.has_unlike_armies);
        let part =
            |first: usize, len: usize| [first, first + apart * len, first + (1 + apart) * len];
        let basics = part(1, 2 * TERMS + kinds * self.basics_of_a_kind());
        [basics, part(basics[2], number_of_details(kinds))]
    }

    pub(crate) fn terms_without_details(&self) -> usize {
        self.places()[0][2]
    }

    #[inline(always)]
    fn write_terms(
        &self,
        side: Player,
        (assessment, reach): (&Assessment, &[Reach<B>; 2]),
        sheet: &mut impl Worksheet,
    ) {
        let ([basics, details], counts) = (self.places(), &assessment.counts[side.index()]);
        let (first, opening) = (
            basics[side.index()],
            assessment.phase as f32 / OPENING as f32,
        );
        sheet.add_counts(first, &counts.0, opening);
        sheet.add_counts(first + TERMS, &counts.0, 1.0 - opening);
        let details = Details {
            game: self,
            side,
            own: &reach[side.index()],
            foe: &reach[side.other().index()],
            first: details[side.index()],
        };
        details.write(counts, sheet);
        let (ranks, width) = (self.layout.board.rows(), self.basics_of_a_kind());
        let first_of = |man: Man| first + 2 * TERMS + man.index() / 2 * width;
        for at in self.side(side).squares() {
            let (first, [rank, file]) =
                (first_of(self.man(at)), self.entry(at).station.rank_and_file);
            let [rank, file] = [
                first + 2 + usize::from(rank),
                first + 2 + ranks + usize::from(file),
            ];
            let [area, state] = details.of_man(at);
            sheet.add([(first, MAN), (rank, 1.0), (file, 1.0), area, state]);
        }
        if self.layout.has_extras && self.variant().drops.has_hands() {
            for (man, count) in self.hand(side) {
                sheet.add([(first_of(man) + 1, MAN * count as f32)]);
            }
        }
    }

    pub(crate) fn list_terms(&self, amounts: &mut Vec<f32>) {
        let mut assessment = Assessment::NONE;
        let reach = self.assess(&mut assessment);
        amounts.resize(self.places()[1][2], 0.0);
        amounts[0] = assessment.worth as f32;
        for side in SIDES {
            let sign = side.sign() as f32;
            self.write_terms(side, (&assessment, &reach), &mut List { amounts, sign });
        }
    }

    /// The sum of the listed terms, each times its weight, as far as there are weights.
    #[inline(never)]
    pub(crate) fn sum_terms(&self, weights: &[f32]) -> f32 {
        let mut assessment = Assessment::NONE;
        let reach = self.assess(&mut assessment);
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
            return fearless_simd::Simd::vectorize(
                avx2,
                #[inline(always)]
                || self.sum_anywhere((&assessment, &reach), weights),
            );
        }
        self.sum_anywhere((&assessment, &reach), weights)
    }

    #[inline(always)]
    fn sum_anywhere(&self, found: (&Assessment, &[Reach<B>; 2]), weights: &[f32]) -> f32 {
        let mut total = found.0.worth as f32 * weights.first().unwrap_or(&0.0);
        for side in SIDES {
            let mut sum = Sum::new(weights);
            self.write_terms(side, found, &mut sum);
            total += side.sign() as f32 * sum.total();
        }
        total
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::super::tests::random_positions;
    use super::*;
    use crate::chess::with;

    #[test]
    fn the_sum_is_that_of_the_list_by_any_instructions_and_with_an_older_models_weights() {
        let rng = &mut ChaCha8Rng::seed_from_u64(0);
        let weights: Vec<f32> = (0..4000).map(|_| rng.random_range(-1.0..1.0)).collect();
        for game in random_positions(rng) {
            with!(&game.0, it => {
                let (mut amounts, mut assessment) = (Vec::new(), Assessment::NONE);
                it.list_terms(&mut amounts);
                let reach = it.assess(&mut assessment);
                for weights in [&weights[..amounts.len()], &weights[..it.terms_without_details()]] {
                    let listed: f32 = amounts.iter().zip(weights).map(|(a, b)| a * b).sum();
                    for sum in [it.sum_terms(weights), it.sum_anywhere((&assessment, &reach), weights)] {
                        assert!((sum - listed).abs() < 0.01, "{sum} for {listed} in {game}");
                    }
                }
            });
        }
    }
}
