//! What a task counts: placements by their number of pieces, or one number at index 0.

use std::ops::AddAssign;

use num_bigint::BigUint;

use super::CountError;
use crate::Cancel;

/// A polynomial with no trailing zeros.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally(Vec<BigUint>);

impl Tally {
    pub(super) fn single(count: impl Into<BigUint>) -> Self {
        std::iter::once(count).collect()
    }

    pub(super) fn counts(&self) -> &[BigUint] {
        &self.0
    }

    pub(super) fn get(&self, pieces: usize) -> BigUint {
        self.0.get(pieces).cloned().unwrap_or_default()
    }

    pub(super) fn sum(&self) -> BigUint {
        self.0.iter().sum()
    }

    /// With every count but the last set to zero.
    pub(super) fn top(mut self) -> Self {
        self.0
            .iter_mut()
            .rev()
            .skip(1)
            .for_each(|count| *count = BigUint::ZERO);
        self
    }

    pub(super) fn scaled(&self, factor: usize) -> Self {
        self.0.iter().map(|count| count * factor).collect()
    }

    /// The tally of two regions that do not affect each other, up to `most` pieces.
    pub(super) fn beside(
        &self,
        other: &Self,
        most: usize,
        cancel: &Cancel,
    ) -> Result<Self, CountError> {
        let len = (self.0.len() + other.0.len()).min(most.saturating_add(1));
        let mut product = vec![BigUint::ZERO; len];
        for (pieces, own) in self
            .0
            .iter()
            .enumerate()
            .take(len)
            .filter(|(_, own)| own.bits() > 0)
        {
            if cancel.is_cancelled() {
                return Err(CountError::Cancelled);
            }
            for (sum, count) in product[pieces..].iter_mut().zip(&other.0) {
                *sum += own * count;
            }
        }
        Ok(product.into_iter().collect())
    }
}

impl<C: Into<BigUint>> FromIterator<C> for Tally {
    fn from_iter<I: IntoIterator<Item = C>>(counts: I) -> Self {
        let mut counts: Vec<BigUint> = counts.into_iter().map(Into::into).collect();
        while counts.pop_if(|count| count.bits() == 0).is_some() {}
        Self(counts)
    }
}

impl AddAssign<&Self> for Tally {
    fn add_assign(&mut self, other: &Self) {
        if self.0.len() < other.0.len() {
            self.0.resize(other.0.len(), BigUint::ZERO);
        }
        for (sum, count) in self.0.iter_mut().zip(&other.0) {
            *sum += count;
        }
    }
}
