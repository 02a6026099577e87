//! Deals the states of the last block's groups into the next block's, and runs those.
//!
//! A state's key is its group's key joined with a key of the last automaton. The next block's mask
//! splits each of the two into a touched and an untouched part:
//!
//! ```text
//!                   touched            untouched
//! group's key       a                  b
//! automaton's key   c                  d
//!                   (a, c): new key    (b, d): new group
//! ```
//!
//! Each part has a number, so a state finds its new place by two look-ups and is never hashed. The
//! old groups with one `b` are a *family*. No other feeds its new groups, so it is freed as soon as
//! they are done, and the layer is never held twice.

use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use menace_base::parallel;

use super::automaton::Automaton;
use super::group::{Group, Runner, State, Values};
use super::schedule::Schedule;
use crate::CountError;
use crate::method::Context;
use crate::method::keys::{Keys, inside, joined, outside};
use menace_base::sort::sort_by_key;

/// Groups differ much in size, so a thread that took many at once could end long after the others.
const GROUPS_A_TURN: usize = 8;

/// The numbers of a key's two parts.
#[derive(Clone, Copy)]
struct Parts {
    touched: u32,
    untouched: u32,
}

/// Keys split in two by a mask.
struct SplitKeys {
    touched: Keys,
    untouched: Keys,
    parts: Vec<Parts>,
}

impl SplitKeys {
    fn new<'a>(keys: impl Iterator<Item = &'a [u64]>, mask: &[u64]) -> Self {
        let (mut touched, mut untouched) = (Keys::new(mask.len()), Keys::new(mask.len()));
        let split = |key| Parts {
            touched: touched.number(inside(key, mask)),
            untouched: untouched.number(outside(key, mask)),
        };
        Self {
            parts: keys.map(split).collect(),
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

/// A state on its way into a new group, with its coefficients.
#[derive(Clone, Copy)]
struct Member<'a> {
    state: State,
    limbs: &'a [u64],
}

/// Some of a family's states, dealt by the untouched part of their old key. Riders leave most such
/// parts without a state, so those cost only a zero.
struct Hand<'a> {
    /// The parts that occur.
    parts: Vec<u32>,
    /// For every part, the number of its pile. Pile 0 is empty.
    places: Vec<u32>,
    piles: Vec<Vec<Member<'a>>>,
}

impl<'a> Hand<'a> {
    fn pile(&self, part: u32) -> &[Member<'a>] {
        &self.piles[self.places[part as usize] as usize]
    }
}

/// A layer's states, with their keys split by the next block's mask.
pub(super) struct Regrouping {
    sources: Vec<Source>,
    /// The groups' keys.
    outer: SplitKeys,
    /// The last automaton's keys.
    inner: SplitKeys,
}

/// The numbers of a layer, before a block and after it.
#[derive(Clone, Copy)]
pub(super) struct Arithmetic {
    /// The limbs of a coefficient.
    pub(super) old_width: usize,
    pub(super) new_width: usize,
    pub(super) modulus: Option<u64>,
}

impl Regrouping {
    /// Also returns the keys from which the next automaton starts.
    pub(super) fn new(groups: Vec<Group>, keys: &Keys, touched: &[u64]) -> (Self, Keys) {
        let (outer, inner) = parallel::join(
            || SplitKeys::new(groups.iter().map(|group| &group.key[..]), touched),
            || SplitKeys::new(keys.iter(), touched),
        );
        let source = |(group, &parts): (Group, &Parts)| Source {
            values: group.values,
            parts,
            new_keys: Vec::new(),
            first_key: 0,
        };
        let mut sources: Vec<_> = groups.into_iter().zip(&outer.parts).map(source).collect();
        let start_keys = number_new_keys(&mut sources, &outer, &inner, touched.len());
        (
            Self {
                sources,
                outer,
                inner,
            },
            start_keys,
        )
    }

    /// The new groups that still have a state after the block.
    pub(super) fn run(
        self,
        (automaton, schedule): (&Automaton<'_>, &Schedule),
        arithmetic: Arithmetic,
        bytes_in_use: usize,
        context: &Context<'_>,
    ) -> Result<Vec<Group>, CountError> {
        let mut families: Vec<Vec<Source>> = (0..self.outer.untouched.len())
            .map(|_| Vec::new())
            .collect();
        for source in self.sources {
            families[source.parts.untouched as usize].push(source);
        }
        let pass = Pass {
            arithmetic,
            bytes_in_use: AtomicUsize::new(bytes_in_use),
            runners: (0..parallel::current_num_threads())
                .map(|_| Mutex::default())
                .collect(),
            automaton,
            outer: &self.outer,
            inner: &self.inner,
            schedule,
            context,
        };
        let families: Vec<_> = families.into_iter().map(Mutex::new).collect();
        let run_family = |at: usize| pass.run_family(&take(&families[at]));
        let mut groups = Vec::new();
        for of_family in &mut parallel::try_map(families.len(), run_family)? {
            groups.append(of_family);
        }
        groups.retain(|group| !group.values.states.is_empty());
        Ok(groups)
    }
}

/// Finds the touched keys that occur, and tells each state the number of its own.
fn number_new_keys(
    sources: &mut [Source],
    outer: &SplitKeys,
    inner: &SplitKeys,
    words: usize,
) -> Keys {
    let alike = |a: &Source, b: &Source| a.parts.touched == b.parts.touched;
    sort_by_key(sources, |source| source.parts.touched);
    let classes: Vec<_> = sources.chunk_by_mut(alike).map(Mutex::new).collect();
    let number_within = |places: &mut Vec<u32>, class: usize| {
        let mut seen = Vec::new();
        for source in take(&classes[class]) {
            let parts = source
                .values
                .states
                .iter()
                .map(|state| inner.parts[state.key as usize].touched);
            source.new_keys = parts
                .map(|part| number_in(&mut seen, places, part))
                .collect();
        }
        Ok::<_, Infallible>(seen)
    };
    let (batch, places) = (parallel::fair_batch(classes.len()), || {
        vec![0; inner.touched.len()]
    });
    let Ok(classes) = parallel::try_map_in_batches(classes.len(), batch, places, number_within);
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

/// Each place is for one thread, which takes what is there.
fn take<T: Default>(place: &Mutex<T>) -> T {
    std::mem::take(&mut *place.lock().unwrap_or_else(PoisonError::into_inner))
}

/// What all groups share during one block.
struct Pass<'a> {
    arithmetic: Arithmetic,
    bytes_in_use: AtomicUsize,
    /// One for each thread, so that its buffers stay in that core's cache.
    runners: Vec<Mutex<Runner>>,
    automaton: &'a Automaton<'a>,
    outer: &'a SplitKeys,
    inner: &'a SplitKeys,
    schedule: &'a Schedule,
    context: &'a Context<'a>,
}

impl Pass<'_> {
    fn run_family(&self, family: &[Source]) -> Result<Vec<Group>, CountError> {
        let states: usize = family.iter().map(|source| source.new_keys.len()).sum();
        let scratch = states * size_of::<Member<'_>>();
        self.context
            .check_memory(self.bytes_in_use.fetch_add(scratch, Relaxed) + scratch)?;
        let shared = self.outer.untouched.get(family[0].parts.untouched);
        // One family may hold most of the layer, so a large one is dealt by several threads.
        let dealers = (states / self.schedule.grain.states_a_dealer)
            .clamp(1, parallel::current_num_threads());
        let decks: Vec<_> = family.chunks(family.len().div_ceil(dealers)).collect();
        let hands = parallel::map(decks.len(), |at| self.deal(decks[at]));
        let run_group = |part: u32| {
            let group = Group {
                key: joined(shared, self.inner.untouched.get(part)).collect(),
                values: self.run_group(hands.iter().flat_map(|hand| hand.pile(part)))?,
            };
            self.bytes_in_use.fetch_add(group.bytes(), Relaxed);
            Ok(group)
        };
        let mut parts: Vec<_> = hands.iter().flat_map(|hand| &hand.parts).copied().collect();
        parts.sort_unstable();
        parts.dedup();
        let batch = parallel::fair_batch(parts.len()).min(GROUPS_A_TURN);
        let groups =
            parallel::try_map_in_batches(parts.len(), batch, || (), |(), at| run_group(parts[at]));
        let freed: usize = family.iter().map(|source| source.values.bytes()).sum();
        self.bytes_in_use.fetch_sub(freed + scratch, Relaxed);
        groups
    }

    fn deal<'s>(&self, sources: &'s [Source]) -> Hand<'s> {
        let part_of = |state: &State| self.inner.parts[state.key as usize].untouched as usize;
        let (mut sizes, mut parts) = (vec![0u32; self.inner.untouched.len()], Vec::new());
        for state in sources.iter().flat_map(|source| &source.values.states) {
            let part = part_of(state);
            if sizes[part] == 0 {
                parts.push(part as u32);
            }
            sizes[part] += 1;
        }
        // Each size makes way for the number of its pile.
        let (mut places, mut piles) = (sizes, vec![Vec::new()]);
        for &part in &parts {
            let size = std::mem::replace(&mut places[part as usize], piles.len() as u32);
            piles.push(Vec::with_capacity(size as usize));
        }
        for source in sources {
            let mut rest = &source.values.limbs[..];
            for (old, new_key) in source.values.states.iter().zip(&source.new_keys) {
                let state = State {
                    key: source.first_key + new_key,
                    ..*old
                };
                let limbs;
                (limbs, rest) = rest.split_at(usize::from(state.len) * self.arithmetic.old_width);
                piles[places[part_of(old)] as usize].push(Member { state, limbs });
            }
            debug_assert!(rest.is_empty());
        }
        Hand {
            parts,
            places,
            piles,
        }
    }

    fn run_group<'s>(
        &self,
        members: impl Iterator<Item = &'s Member<'s>>,
    ) -> Result<Values, CountError> {
        let Arithmetic {
            old_width,
            new_width,
            modulus,
        } = self.arithmetic;
        let thread = parallel::current_thread_index().unwrap_or(0) % self.runners.len();
        let own = &self.runners[thread];
        // On the stack, it shares no cache line with another thread's.
        let mut runner = take(own);
        runner.begin(new_width, modulus);
        members.for_each(|member| runner.load(member.state, member.limbs, old_width));
        let in_use = self.bytes_in_use.load(Relaxed);
        let values = runner.run(self.automaton, &self.schedule.degrees, in_use, self.context);
        *own.lock().unwrap_or_else(PoisonError::into_inner) = runner;
        values
    }
}
