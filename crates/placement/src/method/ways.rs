//! The ways to reach a state, kept as a few words beside its key.

use num_bigint::BigUint;

use super::Polynomial;

/// How the ways are told apart by their number of pieces, or of whatever else is counted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grading {
    /// Not at all: one count.
    Total,
    /// A count for each number below this.
    Below(usize),
    /// The fewest pieces, and then their count.
    Fewest,
    /// The most pieces, and then their count.
    Most,
}

/// A count has outgrown its limbs.
pub(crate) struct Overflow;

#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub(crate) grading: Grading,
    /// The words of one count. With none, only the number of pieces is kept.
    pub(crate) limbs: usize,
    /// If there is one, it is below 2⁶³ and a count is one residue.
    pub(crate) modulus: Option<u64>,
}

impl Format {
    /// The fewest pieces, and no count.
    pub(crate) const PIECES_ALONE: Self = Self {
        grading: Grading::Fewest,
        limbs: 0,
        modulus: None,
    };

    /// The words before the counts.
    fn head(self) -> usize {
        usize::from(matches!(self.grading, Grading::Fewest | Grading::Most))
    }

    pub(crate) fn words(self) -> usize {
        match self.grading {
            Grading::Below(counts) => counts * self.limbs,
            _ => self.head() + self.limbs,
        }
    }

    /// The one way to place nothing.
    pub(crate) fn one(self) -> Vec<u64> {
        (0..self.words())
            .map(|word| u64::from(word == self.head()))
            .collect()
    }

    /// Ways that are in a narrower format, in this one.
    pub(crate) fn widened(self, ways: &[u64], limbs: usize) -> Vec<u64> {
        let (head, counts) = ways.split_at(self.head());
        let padding = std::iter::repeat_n(&0, self.limbs - limbs);
        let counts = counts
            .chunks(limbs)
            .flat_map(|count| count.iter().chain(padding.clone()));
        head.iter().chain(counts).copied().collect()
    }

    /// The limbs of each count.
    pub(crate) fn counts(self, ways: &[u64]) -> std::slice::ChunksExact<'_, u64> {
        ways[self.head()..].chunks_exact(self.limbs)
    }

    /// No way has fewer pieces.
    #[inline]
    pub(crate) fn least_pieces(self, ways: &[u64]) -> usize {
        match self.grading {
            Grading::Fewest => ways[0] as usize,
            Grading::Below(counts) => {
                (ways.iter().position(|&limb| limb != 0)).map_or(counts, |word| word / self.limbs)
            }
            Grading::Total | Grading::Most => 0,
        }
    }

    /// Adds ways that get so many more pieces. A `fresh` sum is all zeros, and holds no way yet.
    #[inline]
    pub(crate) fn add(
        self,
        sum: &mut [u64],
        fresh: bool,
        ways: &[u64],
        pieces: usize,
    ) -> Result<(), Overflow> {
        match self.grading {
            Grading::Total => self.add_count(sum, ways),
            Grading::Below(counts) => {
                let raised = sum[pieces.min(counts) * self.limbs..].chunks_exact_mut(self.limbs);
                (raised.zip(ways.chunks_exact(self.limbs)))
                    .try_for_each(|(sum, count)| self.add_count(sum, count))
            }
            Grading::Fewest | Grading::Most => {
                let pieces = ways[0] + pieces as u64;
                if pieces == sum[0] {
                    return self.add_count(&mut sum[1..], &ways[1..]);
                }
                if fresh || (pieces < sum[0]) == (self.grading == Grading::Fewest) {
                    sum[0] = pieces;
                    sum[1..]
                        .iter_mut()
                        .zip(&ways[1..])
                        .for_each(|(own, new)| *own = *new);
                }
                Ok(())
            }
        }
    }

    #[inline]
    fn add_count(self, sum: &mut [u64], count: &[u64]) -> Result<(), Overflow> {
        let mut carry = false;
        for (own, &limb) in sum.iter_mut().zip(count) {
            (*own, carry) = own.carrying_add(limb, carry);
            if let Some(modulus) = self.modulus {
                *own = (*own).min(own.wrapping_sub(modulus));
            }
        }
        if carry { Err(Overflow) } else { Ok(()) }
    }

    pub(crate) fn polynomial(self, ways: &[u64]) -> Polynomial {
        let number = |limbs: &[u64]| {
            (limbs.iter().rev()).fold(BigUint::ZERO, |high, &limb| (high << 64u8) + limb)
        };
        match (self.head(), self.limbs) {
            (0, limbs) => ways.chunks(limbs).map(number).collect(),
            (_, 0) => Polynomial::monomial(ways[0] as usize, 1u8),
            _ => Polynomial::monomial(ways[0] as usize, number(&ways[1..])),
        }
    }
}
