//! All the states between two blocks.
//!
//! ```text
//! to sweep a block:
//!     choose its vertices, from a sample of the states        (block)
//!     split every key by the bits that those touch            (regroup)
//!     follow the touched parts through the block, once        (automaton)
//!     widen the coefficients, if the block could overflow them
//!     run each group of states through the automaton          (regroup, group)
//! ```

use menace_base::parallel;
use num_bigint::BigUint;
use rand::RngExt;

use super::automaton::Automaton;
use super::block::Block;
use super::group::{Group, State, Values};
use super::regroup::{Arithmetic, Regrouping};
use super::schedule::Schedule;
use crate::CountError;
use crate::method::keys::{Keys, joined};
use crate::method::{Context, Polynomial};
use crate::random::estimator;

pub(super) struct Layer<'a> {
    schedule: &'a Schedule,
    /// The steps that are done.
    swept: usize,
    groups: Vec<Group>,
    /// The last automaton's, which the states name by number.
    keys: Keys,
    /// The limbs of a coefficient.
    width: usize,
    modulus: Option<u64>,
}

impl<'a> Layer<'a> {
    /// One state, which blocks nothing and has one way.
    pub(super) fn start(schedule: &'a Schedule, modulus: Option<u64>) -> Self {
        let nothing = vec![0; schedule.words()];
        let mut keys = Keys::new(schedule.words());
        let state = State {
            key: keys.number(nothing.iter().copied()),
            low: 0,
            len: 1,
        };
        let values = Values {
            states: vec![state],
            limbs: vec![1],
            top_bits: 1,
        };
        Self {
            schedule,
            swept: 0,
            groups: vec![Group {
                key: nothing.into(),
                values,
            }],
            keys,
            width: 1,
            modulus,
        }
    }

    fn states(&self) -> usize {
        self.groups
            .iter()
            .map(|group| group.values.states.len())
            .sum()
    }

    fn bytes(&self) -> usize {
        self.groups.iter().map(Group::bytes).sum::<usize>() + self.keys.bytes()
    }

    /// The length of the largest coefficient.
    fn coefficient_bits(&self) -> usize {
        let top_bits = self
            .groups
            .iter()
            .fold(0, |bits, group| bits | group.values.top_bits);
        64 * self.width - top_bits.leading_zeros() as usize
    }

    /// The placements on the vertices swept so far.
    pub(super) fn sum(&self) -> Polynomial {
        let add = |mut sums: Vec<u128>, Group { values, .. }: &Group| {
            let mut limbs = &values.limbs[..];
            for state in &values.states {
                let own;
                (own, limbs) = limbs.split_at(usize::from(state.len) * self.width);
                let start = usize::from(state.low) * self.width;
                sums.resize(sums.len().max(start + own.len()), 0);
                sums[start..]
                    .iter_mut()
                    .zip(own)
                    .for_each(|(sum, &limb)| *sum += u128::from(limb));
            }
            sums
        };
        let carry = |limbs: &[u128]| {
            limbs
                .iter()
                .rev()
                .fold(BigUint::ZERO, |high, &limb| (high << 64) + limb)
        };
        let batch = self.groups.len().div_ceil(parallel::current_num_threads());
        let batches: Vec<_> = self.groups.chunks(batch.max(1)).collect();
        let sum = |at: usize| -> Polynomial {
            let sums = batches[at].iter().fold(Vec::new(), add);
            sums.chunks(self.width).map(carry).collect()
        };
        let mut total = Polynomial::default();
        for part in &parallel::map(batches.len(), sum) {
            total += part;
        }
        total
    }

    /// Sweeps up to, and not including, this step.
    pub(super) fn advance_to(
        mut self,
        end: usize,
        context: &Context<'_>,
    ) -> Result<Self, CountError> {
        while self.swept < end && !self.groups.is_empty() {
            self = self.sweep_a_block(end, context)?;
            (context.progress)(self.swept as f64 / self.schedule.steps.len() as f64);
        }
        Ok(self)
    }

    fn sweep_a_block(self, end: usize, context: &Context<'_>) -> Result<Self, CountError> {
        let (states, bytes, bits) = (self.states(), self.bytes(), self.coefficient_bits());
        let block = Block::choose(self.schedule, self.swept..end, (states, bytes), |size| {
            self.sample(size)
        });

        // Each state gets the number of its new key.
        let bytes = bytes + states * size_of::<u32>();
        context.check_memory(bytes + 3 * self.keys.bytes())?;
        let (regrouping, start_keys) = Regrouping::new(self.groups, &self.keys, &block.touched);
        drop(self.keys);

        let automaton = Automaton::new(start_keys, block.steps, bytes, context)?;
        debug_assert!(!automaton.stages.is_empty(), "a block makes progress");
        let width = match self.modulus {
            Some(_) => 1,
            None => (bits + automaton.growth_bits).div_ceil(64).max(self.width),
        };
        let arithmetic = Arithmetic {
            old_width: self.width,
            new_width: width,
            modulus: self.modulus,
        };
        let steps = (&automaton, self.schedule);
        Ok(Self {
            groups: regrouping.run(steps, arithmetic, bytes + automaton.bytes, context)?,
            swept: self.swept + automaton.stages.len(),
            keys: automaton.final_keys,
            width,
            ..self
        })
    }

    /// The whole keys of about so many random states.
    fn sample(&self, size: usize) -> Keys {
        let (mut random, states) = (estimator(), self.states() as u64);
        let mut picks: Vec<_> = (0..size)
            .map(|_| random.random_range(0..states) as usize)
            .collect();
        picks.sort_unstable();
        let mut picks = picks.into_iter().peekable();
        let (mut sample, mut passed) = (Keys::with_capacity(self.schedule.words(), size), 0);
        for Group { key, values } in &self.groups {
            while let Some(pick) = picks.next_if(|&pick| pick < passed + values.states.len()) {
                sample.number(joined(key, self.keys.get(values.states[pick - passed].key)));
            }
            passed += values.states.len();
        }
        sample
    }
}
