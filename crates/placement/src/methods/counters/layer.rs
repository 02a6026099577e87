//! The states between two steps, each with the ways that lead to it.

use super::program::{Program, Step};
use crate::CountError;
use crate::method::keys::Keys;
use crate::method::ways::{Format, Grading};
use crate::method::{Context, Polynomial};

/// A layer adds up fewer than 2⁴⁰ numbers, so a last limb below this cannot overflow.
const ROOMY: u64 = 1 << 24;

const STATES_A_LOOK: usize = 1 << 12;

pub(super) struct Layer {
    format: Format,
    /// A byte for each counter.
    keys: Keys,
    /// State after state.
    ways: Vec<u64>,
}

fn bytes_of(key: &[u64]) -> impl Iterator<Item = u8> {
    key.iter().flat_map(|word| word.to_le_bytes())
}

impl Layer {
    /// The one state before the first cell.
    pub(super) fn first(program: &Program, format: Format) -> Self {
        let mut keys = Keys::new(program.key_words);
        keys.number(std::iter::repeat_n(0, program.key_words));
        let ways = format.one();
        Self { format, keys, ways }
    }

    fn ways(&self, state: usize) -> &[u64] {
        let words = self.format.words();
        &self.ways[state * words..][..words]
    }

    pub(super) fn len(&self) -> usize {
        self.keys.len()
    }

    fn bytes(&self) -> usize {
        // Room that a buffer has never used takes no memory, but an index that grows is there twice.
        self.keys.bytes() + self.keys.index_bytes() + size_of_val(&*self.ways)
    }

    /// Gives each count another limb, if a step could overflow one.
    fn widen(&mut self) {
        let Format { limbs, modulus, .. } = self.format;
        let is_large =
            |state| (self.format.counts(self.ways(state))).any(|it| it[limbs - 1] >= ROOMY);
        if limbs > 0 && modulus.is_none() && (0..self.len()).any(is_large) {
            let wider = Format {
                limbs: limbs + 1,
                ..self.format
            };
            let widened = |state| wider.widened(self.ways(state), limbs);
            (self.ways, self.format) = ((0..self.len()).flat_map(widened).collect(), wider);
        }
    }

    /// Becomes the layer that a step makes of another.
    pub(super) fn follow(
        &mut self,
        before: &mut Self,
        program: &Program,
        step: &Step,
        context: &Context<'_>,
    ) -> Result<(), CountError> {
        self.keys.clear();
        self.ways.clear();
        before.widen();
        self.format = before.format;
        let (format, words) = (self.format, self.format.words());
        let mut key = vec![[0; 8]; program.key_words];
        for (state, old_key) in before.keys.iter().enumerate() {
            if state % STATES_A_LOOK == 0 {
                context.check_cancel()?;
                context.check_memory(before.bytes() + self.bytes())?;
                crate::error::check_limit(self.len(), 1 << 31, "states in a sweep")?;
            }
            let ways = before.ways(state);
            for choice in &step.choices {
                for (bytes, word) in key.iter_mut().zip(old_key) {
                    *bytes = word.to_le_bytes();
                }
                let Some(raise) = program.advance(step, choice, key.as_flattened_mut()) else {
                    continue;
                };
                // A residue of 0 does not show that there is no way.
                if let (Grading::Below(most), None) = (format.grading, format.modulus)
                    && format.least_pieces(ways) + raise >= most
                {
                    continue;
                }
                let known = self.len();
                let place = self
                    .keys
                    .number(key.iter().copied().map(u64::from_le_bytes))
                    as usize;
                self.ways.resize(self.len() * words, 0);
                let sum = &mut self.ways[place * words..][..words];
                let added = format.add(sum, place == known, ways, raise);
                assert!(added.is_ok(), "the counts were widened");
            }
        }
        Ok(())
    }

    /// How many states another layer has too.
    pub(super) fn common(&self, other: &Self) -> usize {
        self.keys
            .iter()
            .filter(|key| other.keys.contains(key))
            .count()
    }

    /// Becomes some of the states of a layer that keeps no ways.
    pub(super) fn sample(&mut self, all: &Self, mut is_kept: impl FnMut() -> bool) {
        self.keys.clear();
        for key in all.keys.iter().filter(|_| is_kept()) {
            self.keys.number(key.iter().copied());
        }
    }

    /// Those of the one state that is complete, if it is there.
    pub(super) fn counts(&self, program: &Program) -> Polynomial {
        let is_complete = |key| program.is_complete(&bytes_of(key).collect::<Vec<_>>());
        let state = self.keys.iter().position(is_complete);
        state.map_or_else(Polynomial::default, |it| {
            self.format.polynomial(self.ways(it))
        })
    }
}
