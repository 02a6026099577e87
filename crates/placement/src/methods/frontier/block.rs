//! Chooses how many vertices the next block has, from a sample of the states.

use std::ops::Range;

use super::schedule::{Schedule, Step};
use crate::method::keys::{Keys, inside, set_bit};

/// A group is copied a few times during a block, and all of that should fit an L2 cache.
const GROUP_BYTES: f64 = 160_000.0;

const LONGEST_BLOCK: usize = 24;

pub(super) struct Block<'a> {
    /// The automaton may stop short of the last.
    pub(super) steps: &'a [Step],
    /// The bits that the automaton keeps. The others name a state's group.
    pub(super) touched: Vec<u64>,
}

impl<'a> Block<'a> {
    /// `sample` draws about so many different states at random.
    pub(super) fn choose(
        schedule: &'a Schedule,
        Range { start, end }: Range<usize>,
        (states, bytes): (usize, usize),
        sample: impl FnOnce(usize) -> Keys,
    ) -> Self {
        let steps = &schedule.steps[start..end.min(start + LONGEST_BLOCK)];
        let mut best = Self {
            steps,
            touched: vec![u64::MAX; schedule.words()],
        };
        if states < schedule.grain.fewest_states_to_group {
            return best;
        }
        // By the birthday effect, this many show several matches for each state of a group.
        let sample = sample(2 * states.isqrt());
        let mut touched = vec![0; schedule.words()];
        for (index, step) in steps.iter().enumerate() {
            set_bit(&mut touched, step.bit);
            step.blocks
                .iter()
                .for_each(|&bit| set_bit(&mut touched, bit.into()));
            let same_inside = chance_of_a_match(&sample, &touched);
            let untouched: Vec<_> = touched.iter().map(|word| !word).collect();
            let same_group = chance_of_a_match(&sample, &untouched);
            if same_inside * (states as f64) < schedule.grain.states_a_key
                || index > 0 && same_group * bytes as f64 > GROUP_BYTES
            {
                break;
            }
            best = Self {
                steps: &steps[..=index],
                touched: touched.clone(),
            };
        }
        best
    }
}

/// The chance that two states agree on these bits.
fn chance_of_a_match(sample: &Keys, mask: &[u64]) -> f64 {
    let mut parts = Keys::with_capacity(mask.len(), sample.len());
    let mut seen = vec![0usize; sample.len()];
    let mut matches = 0;
    for key in sample.iter() {
        let earlier = &mut seen[parts.number(inside(key, mask)) as usize];
        matches += *earlier;
        *earlier += 1;
    }
    2.0 * matches as f64 / (sample.len() * sample.len()) as f64
}
