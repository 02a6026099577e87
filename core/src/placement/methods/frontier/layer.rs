//! All the states between two blocks, and how they are regrouped for the next.
//!
//! A state's key is its group's key joined with a key of the last automaton. The next block's mask
//! cuts each of those in two, so new keys are pairs of numbers, and no state is ever hashed.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use num_bigint::BigUint;
use rand::RngExt;
use rayon::prelude::*;

use super::automaton::Automaton;
use super::block::Block;
use super::group::{Runner, State, Values};
use super::keys::{Keys, inside, joined, outside};
use super::schedule::Schedule;
use crate::placement::CountError;
use crate::placement::methods::Context;
use crate::placement::random::estimator;
use crate::placement::tally::Tally;

pub(super) struct Layer {
    groups: Vec<Group>,
    keys: Keys,
    words: usize,
    /// The limbs of a coefficient.
    width: usize,
}

struct Group {
    key: Box<[u64]>,
    values: Values,
}

impl Group {
    fn bytes(&self) -> usize {
        /// Three allocations, and the bookkeeping of a regrouping.
        const OVERHEAD: usize = 256;
        self.values.bytes() + size_of_val(&self.key[..]) + OVERHEAD
    }
}

/// The numbers of a key's two parts.
#[derive(Clone, Copy)]
struct Parts {
    touched: u32,
    untouched: u32,
}

/// Keys cut in two by a mask.
struct Cut {
    touched: Keys,
    untouched: Keys,
    parts: Vec<Parts>,
}

impl Cut {
    fn new<'a>(keys: impl Iterator<Item = &'a [u64]>, mask: &[u64]) -> Self {
        let (mut touched, mut untouched) = (Keys::new(mask.len()), Keys::new(mask.len()));
        let cut = |key| Parts {
            touched: touched.number(inside(key, mask)),
            untouched: untouched.number(outside(key, mask)),
        };
        Self {
            parts: keys.map(cut).collect(),
            touched,
            untouched,
        }
    }
}

/// A group on its way into the next block.
struct Source {
    values: Values,
    parts: Parts,
    /// For each state, its key in the next automaton, counted from `first_key`.
    new_keys: Vec<u32>,
    first_key: u32,
}

/// Where a state lies among the sources.
#[derive(Clone, Copy)]
struct Mover {
    state: State,
    source: usize,
    start: usize,
}

impl Layer {
    pub(super) fn start(schedule: &Schedule) -> Self {
        let empty = vec![0; schedule.words];
        let mut keys = Keys::new(schedule.words);
        let state = State {
            key: keys.number(empty.iter().copied()),
            low: 0,
            len: 1,
        };
        let values = Values {
            states: vec![state],
            limbs: vec![1],
            top_bits: 1,
        };
        Self {
            groups: vec![Group {
                key: empty.into(),
                values,
            }],
            keys,
            words: schedule.words,
            width: 1,
        }
    }

    pub(super) fn states(&self) -> usize {
        self.groups
            .iter()
            .map(|group| group.values.states.len())
            .sum()
    }

    pub(super) fn bytes(&self) -> usize {
        self.groups.iter().map(Group::bytes).sum::<usize>() + self.keys.bytes()
    }

    /// After the last vertex nothing is blocked, so at most one state is left.
    pub(super) fn into_tally(self) -> Tally {
        let Some(Group { values, .. }) = self.groups.first() else {
            return Tally::default();
        };
        let number = |limbs: &[u64]| {
            limbs
                .iter()
                .rev()
                .fold(BigUint::ZERO, |high, &limb| (high << 64) + limb)
        };
        let below = std::iter::repeat_n(BigUint::ZERO, values.states[0].low.into());
        below
            .chain(values.limbs.chunks(self.width).map(number))
            .collect()
    }

    /// Sweeps one block from step `first`. Returns the layer after it, and the states at each step.
    pub(super) fn advance(
        self,
        schedule: &Schedule,
        first: usize,
        context: &Context<'_>,
    ) -> Result<(Self, Vec<usize>), CountError> {
        let (states, bytes) = (self.states(), self.bytes());
        let block = Block::choose(schedule, first, (states, bytes), |size| self.sample(size));
        let top_bits = self
            .groups
            .iter()
            .fold(0, |bits, group| bits | group.values.top_bits);
        let bits = 64 * self.width - top_bits.leading_zeros() as usize;
        let bytes = bytes + states * size_of::<u32>();
        context.check_memory(bytes + 3 * self.keys.bytes())?;

        let outer = Cut::new(
            self.groups.iter().map(|group| &group.key[..]),
            &block.touched,
        );
        let inner = Cut::new(self.keys.iter(), &block.touched);
        let mut sources: Vec<_> = (self.groups.into_iter().zip(&outer.parts))
            .map(|(group, &parts)| Source {
                values: group.values,
                parts,
                new_keys: Vec::new(),
                first_key: 0,
            })
            .collect();
        let start_keys = number_new_keys(&mut sources, &outer, &inner, self.words);
        let automaton = Automaton::new(start_keys, block.steps, bytes, context)?;

        let pass = Pass {
            old_width: self.width,
            new_width: (bits + automaton.growth_bits).div_ceil(64).max(self.width),
            bytes_in_use: AtomicUsize::new(bytes + automaton.bytes),
            runners: Mutex::default(),
            automaton: &automaton,
            outer: &outer,
            inner: &inner,
            schedule,
            context,
        };
        let mut families: Vec<Vec<Source>> =
            (0..outer.untouched.len()).map(|_| Vec::new()).collect();
        for source in sources {
            families[source.parts.untouched as usize].push(source);
        }
        let groups = families
            .into_par_iter()
            .map(|family| pass.regroup_and_run(&family));
        let groups = groups.collect::<Result<Vec<_>, _>>()?.into_iter().flatten();
        let groups = groups
            .filter(|group| !group.values.states.is_empty())
            .collect();
        let width = pass.new_width;
        let visits: Vec<_> = automaton
            .stages
            .iter()
            .map(|stage| stage.visits.load(Relaxed))
            .collect();
        Ok((
            Self {
                groups,
                keys: automaton.final_keys,
                words: self.words,
                width,
            },
            visits,
        ))
    }

    fn sample(&self, size: usize) -> Keys {
        let (mut random, states) = (estimator(), self.states() as u64);
        let mut picks: Vec<_> = (0..size)
            .map(|_| random.random_range(0..states) as usize)
            .collect();
        picks.sort_unstable();
        let mut picks = picks.into_iter().peekable();
        let (mut sample, mut passed) = (Keys::with_capacity(self.words, size), 0);
        for Group { key, values } in &self.groups {
            while let Some(pick) = picks.next_if(|&pick| pick < passed + values.states.len()) {
                sample.number(joined(key, self.keys.get(values.states[pick - passed].key)));
            }
            passed += values.states.len();
        }
        sample
    }
}

/// Finds the touched keys that occur, and tells each state the number of its own.
fn number_new_keys(sources: &mut [Source], outer: &Cut, inner: &Cut, words: usize) -> Keys {
    let alike = |a: &Source, b: &Source| a.parts.touched == b.parts.touched;
    sources.sort_by_key(|source| source.parts.touched);
    let number_within = |places: &mut Vec<u32>, class: &mut [Source]| {
        let mut seen = Vec::new();
        for source in class {
            let parts = source
                .values
                .states
                .iter()
                .map(|state| inner.parts[state.key as usize].touched);
            source.new_keys = parts
                .map(|part| number_in(&mut seen, places, part))
                .collect();
        }
        seen
    };
    let classes: Vec<_> = (sources.par_chunk_by_mut(alike))
        .map_init(|| vec![0; inner.touched.len()], number_within)
        .collect();
    let mut keys = Keys::with_capacity(words, classes.iter().map(Vec::len).sum());
    for (class, seen) in sources.chunk_by_mut(alike).zip(classes) {
        for source in class.iter_mut() {
            source.first_key = keys.len() as u32;
        }
        for part in seen {
            keys.number(joined(
                outer.touched.get(class[0].parts.touched),
                inner.touched.get(part),
            ));
        }
    }
    keys
}

/// The index of `item` in `seen`, to which it is added if new. `places` never needs clearing.
#[inline]
fn number_in(seen: &mut Vec<u32>, places: &mut [u32], item: u32) -> u32 {
    let place = &mut places[item as usize];
    if seen.get(*place as usize) != Some(&item) {
        *place = seen.len() as u32;
        seen.push(item);
    }
    *place
}

/// What all groups share during one block.
struct Pass<'a> {
    old_width: usize,
    new_width: usize,
    bytes_in_use: AtomicUsize,
    runners: Mutex<Vec<Runner>>,
    automaton: &'a Automaton<'a>,
    outer: &'a Cut,
    inner: &'a Cut,
    schedule: &'a Schedule,
    context: &'a Context<'a>,
}

impl Pass<'_> {
    /// A family is the old groups that agree outside the new mask. No other feeds its new groups,
    /// so it is freed as soon as they are done, and the layer is never held twice.
    fn regroup_and_run(&self, family: &[Source]) -> Result<Vec<Group>, CountError> {
        let states: usize = family.iter().map(|source| source.new_keys.len()).sum();
        let scratch = states * size_of::<Mover>();
        self.context
            .check_memory(self.bytes_in_use.fetch_add(scratch, Relaxed) + scratch)?;
        let part_of = |state: &State| self.inner.parts[state.key as usize].untouched as usize;
        let mut sizes = vec![0; self.inner.untouched.len()];
        family
            .iter()
            .flat_map(|source| &source.values.states)
            .for_each(|state| sizes[part_of(state)] += 1);
        let mut movers: Vec<_> = sizes.into_iter().map(Vec::with_capacity).collect();
        for (index, source) in family.iter().enumerate() {
            let mut start = 0;
            for (old, new_key) in source.values.states.iter().zip(&source.new_keys) {
                let state = State {
                    key: source.first_key + new_key,
                    ..*old
                };
                movers[part_of(old)].push(Mover {
                    state,
                    source: index,
                    start,
                });
                start += usize::from(state.len) * self.old_width;
            }
        }
        let shared = self.outer.untouched.get(family[0].parts.untouched);
        let new_groups = (movers
            .par_iter()
            .enumerate()
            .filter(|(_, movers)| !movers.is_empty()))
        .map(|(part, movers)| {
            let key = joined(shared, self.inner.untouched.get(part as u32)).collect();
            let group = Group {
                key,
                values: self.run(family, movers)?,
            };
            self.bytes_in_use.fetch_add(group.bytes(), Relaxed);
            Ok(group)
        })
        .collect();
        let freed = family
            .iter()
            .map(|source| source.values.bytes())
            .sum::<usize>();
        self.bytes_in_use.fetch_sub(freed + scratch, Relaxed);
        new_groups
    }

    fn run(&self, family: &[Source], movers: &[Mover]) -> Result<Values, CountError> {
        let runners = || self.runners.lock().unwrap_or_else(PoisonError::into_inner);
        let mut runner = runners().pop().unwrap_or_default();
        runner.begin(self.new_width);
        for mover in movers {
            let limbs = &family[mover.source].values.limbs[mover.start..];
            runner.load(
                mover.state,
                &limbs[..usize::from(mover.state.len) * self.old_width],
                self.old_width,
            );
        }
        let in_use = self.bytes_in_use.load(Relaxed);
        let values = runner.run(self.automaton, &self.schedule.degrees, in_use, self.context)?;
        runners().push(runner);
        Ok(values)
    }
}
