//! Where each step of a block takes each key, worked out once for all groups.

use super::schedule::Step;
use crate::CountError;
use crate::method::Context;
use crate::method::keys::{Keys, joined, outside, set_bit};

/// In place of a key's number: the vertex is blocked, and cannot be taken.
pub(super) const BLOCKED: u32 = u32::MAX;

/// The automaton knows nothing of degrees, so it also follows keys that no state will have.
/// Ending the block once the keys have multiplied bounds that waste.
const MOST_GROWTH: usize = 3;
const KEYS_ALWAYS_ALLOWED: usize = 512;

/// 32 MB. A block of one large group would otherwise keep many times its states in edges.
const MOST_EDGES: usize = 1 << 22;

#[derive(Clone, Copy)]
pub(super) struct Edges {
    pub(super) skip: u32,
    pub(super) take: u32,
}

pub(super) struct Stage<'a> {
    pub(super) step: &'a Step,
    pub(super) edges: Vec<Edges>,
}

pub(super) struct Automaton<'a> {
    pub(super) stages: Vec<Stage<'a>>,
    pub(super) final_keys: Keys,
    /// The most keys after any step.
    pub(super) widest: usize,
    /// No number grows by more than so many bits during the block.
    pub(super) growth_bits: usize,
    pub(super) bytes: usize,
}

impl<'a> Automaton<'a> {
    pub(super) fn new(
        mut keys: Keys,
        steps: &'a [Step],
        bytes_in_use: usize,
        context: &Context<'_>,
    ) -> Result<Self, CountError> {
        let words = keys.words();
        let most_keys = (MOST_GROWTH * keys.len()).max(KEYS_ALWAYS_ALLOWED);
        let mut paths = vec![1u64; keys.len()];
        let (mut stages, mut edge_count, mut widest, mut most_paths) = (Vec::new(), 0, 0, 1);
        let mut bytes = 0;
        for step in steps {
            edge_count += keys.len();
            // A step at most doubles the keys, and holds them beside those before it.
            bytes = 3 * (keys.bytes() + size_of_val(&paths[..])) + edge_count * size_of::<Edges>();
            context.check_memory(bytes_in_use + bytes)?;
            if keys.len() >= BLOCKED as usize / 2 {
                return Err(CountError::TooLarge {
                    limit: 1 << 31,
                    what: "keys in a sweep",
                });
            }
            let edges;
            (keys, edges) = follow(&keys, step, words, context)?;
            paths = count_paths(&paths, &edges, keys.len());
            most_paths = paths.iter().copied().fold(most_paths, u64::max);
            widest = widest.max(keys.len());
            stages.push(Stage { step, edges });
            if keys.len() > most_keys || edge_count > MOST_EDGES {
                break;
            }
        }
        let growth_bits = most_paths.next_power_of_two().ilog2() as usize;
        Ok(Self {
            stages,
            final_keys: keys,
            widest,
            growth_bits,
            bytes,
        })
    }
}

fn follow(
    keys: &Keys,
    step: &Step,
    words: usize,
    context: &Context<'_>,
) -> Result<(Keys, Vec<Edges>), CountError> {
    let (mut own, mut blocks) = (vec![0; words], vec![0; words]);
    set_bit(&mut own, step.bit);
    step.blocks
        .iter()
        .for_each(|&bit| set_bit(&mut blocks, bit.into()));
    let mut next = Keys::with_capacity(words, keys.len() + keys.len() / 4);
    let mut edges = Vec::with_capacity(keys.len());
    for key in keys.iter() {
        context.check_cancel()?;
        let is_free = key[step.bit / 64] >> (step.bit % 64) & 1 == 0;
        edges.push(Edges {
            skip: next.number(outside(key, &own)),
            take: if is_free {
                next.number(joined(key, &blocks))
            } else {
                BLOCKED
            },
        });
    }
    Ok((next, edges))
}

/// Their sum starts below 2³¹ and at most doubles in each of a block's steps, so it fits.
fn count_paths(before: &[u64], edges: &[Edges], keys: usize) -> Vec<u64> {
    let mut after = vec![0; keys];
    for (paths, edges) in before.iter().zip(edges) {
        after[edges.skip as usize] += paths;
        if edges.take != BLOCKED {
            after[edges.take as usize] += paths;
        }
    }
    after
}
