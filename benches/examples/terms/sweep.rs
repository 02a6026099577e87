//! The textbook sweep: decide the spots in order, and merge the ways that leave the same future.
//!
//! A state is a set of flags: a later spot is blocked, or a need is still open. It is slower than the
//! library's sweeps, with which it shares no code, and counts modulo a prime.

use std::ops::Range;

use foldhash::HashMap;

use crate::puzzle::Puzzle;

pub(crate) const PRIME: u128 = (1 << 127) - 1;

/// The sum of two residues.
pub(crate) fn add(one: u128, other: u128) -> u128 {
    (one + other).checked_sub(PRIME).unwrap_or(one + other)
}

/// How many pieces a placement has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Any,
    Exactly(u16),
    Fewest,
}

/// The number of solutions, modulo [`PRIME`].
pub(crate) fn count(puzzle: &Puzzle, wanted: Wanted) -> u128 {
    if puzzle.needs.iter().any(Vec::is_empty) {
        return 0;
    }
    let flags = Flags::of(puzzle);
    match flags.width.div_ceil(64) {
        0 | 1 => sweep::<1>(puzzle, &flags, wanted),
        2 => sweep::<2>(puzzle, &flags, wanted),
        3 => sweep::<3>(puzzle, &flags, wanted),
        4 | 5 => sweep::<5>(puzzle, &flags, wanted),
        _ => sweep::<10>(puzzle, &flags, wanted),
    }
}

/// A flag has its bit from the first spot that can change it to the last that reads it.
struct Flag {
    life: Range<usize>,
    bit: usize,
}

struct Flags {
    blocked: Vec<Flag>,
    open: Vec<Flag>,
    width: usize,
}

impl Flags {
    fn of(puzzle: &Puzzle) -> Self {
        let mut lives: Vec<_> = (0..puzzle.sizes.len()).map(|spot| spot..spot + 1).collect();
        for &(early, late) in &puzzle.conflicts {
            lives[late].start = lives[late].start.min(early);
        }
        lives.extend(
            puzzle
                .needs
                .iter()
                .map(|need| need[0]..need[need.len() - 1] + 1),
        );
        let mut flags: Vec<_> = lives
            .into_iter()
            .map(|life| Flag { life, bit: 0 })
            .collect();
        let mut by_birth: Vec<_> = flags.iter_mut().collect();
        by_birth.sort_by_key(|flag| flag.life.start);
        let mut free_from = Vec::new();
        for flag in by_birth {
            let free = free_from.iter().position(|&spot| spot <= flag.life.start);
            flag.bit = free.unwrap_or(free_from.len());
            free_from.resize(free_from.len().max(flag.bit + 1), 0);
            free_from[flag.bit] = flag.life.end;
        }
        Self {
            open: flags.split_off(puzzle.sizes.len()),
            blocked: flags,
            width: free_from.len(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Bits<const N: usize>([u64; N]);

impl<const N: usize> Bits<N> {
    const NONE: Self = Self([0; N]);

    fn of<'a>(flags: impl IntoIterator<Item = &'a Flag>) -> Self {
        let mut words = [0; N];
        for flag in flags {
            words[flag.bit / 64] |= 1 << (flag.bit % 64);
        }
        Self(words)
    }

    fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    fn meets(self, other: Self) -> bool {
        self.0
            .iter()
            .zip(other.0)
            .any(|(own, other)| own & other != 0)
    }
}

/// A need that has guards on both sides of the sweep's edge.
#[derive(Clone, Copy)]
struct Waiting<const N: usize> {
    /// Its later guards, unless one of them cannot be blocked yet.
    guards: Option<Bits<N>>,
    /// The needs that are met by whatever meets this one. Calling them open makes more states equal.
    implied: Bits<N>,
}

/// What deciding one spot does to a state.
struct Step<const N: usize> {
    own: Bits<N>,
    blocks: Bits<N>,
    opens: Bits<N>,
    meets: Bits<N>,
    /// The needs for which this spot is the last chance.
    due: Bits<N>,
    /// The needs that can end a state or imply others, and for each one's bit, how.
    watched: Bits<N>,
    waiting: Vec<Waiting<N>>,
}

impl<const N: usize> Step<N> {
    fn new(puzzle: &Puzzle, flags: &Flags, spot: usize) -> Self {
        let needs = || puzzle.needs.iter().zip(&flags.open);
        let needs_where = |test: &dyn Fn(&[usize]) -> bool| {
            Bits::of(needs().filter(|(need, _)| test(need)).map(|(_, flag)| flag))
        };
        let is_waiting = |need: &[usize]| need[0] <= spot && spot < need[need.len() - 1];
        let idle = Waiting {
            guards: None,
            implied: Bits::NONE,
        };
        let (mut watched, mut waiting) = (Bits::NONE, vec![idle; flags.width]);
        for (need, flag) in needs().filter(|(need, _)| is_waiting(need)) {
            let later = &need[need.partition_point(|&guard| guard <= spot)..];
            let guards = || later.iter().map(|&guard| &flags.blocked[guard]);
            let guards =
                (guards().all(|guard| guard.life.start <= spot)).then(|| Bits::of(guards()));
            let implied = needs_where(&|other| {
                is_waiting(other) && later.iter().all(|guard| other.contains(guard))
            });
            if guards.is_some() || implied != Bits::of([flag]) {
                watched = watched.with(Bits::of([flag]));
                waiting[flag.bit] = Waiting { guards, implied };
            }
        }
        let rivals = puzzle.conflicts.iter().filter(|&&(early, _)| early == spot);
        Self {
            own: Bits::of([&flags.blocked[spot]]),
            blocks: Bits::of(rivals.map(|&(_, late)| &flags.blocked[late])),
            opens: needs_where(&|need| need[0] == spot),
            meets: needs_where(&|need| need.contains(&spot)),
            due: needs_where(&|need| need.last() == Some(&spot)),
            watched,
            waiting,
        }
    }

    /// The state after the spot is taken or left, unless no solution goes that way.
    fn after(&self, before: Bits<N>, takes: bool) -> Option<Bits<N>> {
        let mut state = before.with(self.opens).without(self.own);
        if takes {
            state = state.with(self.blocks).without(self.meets);
        }
        if takes && before.meets(self.own) || state.meets(self.due) {
            return None;
        }
        for word in 0..N {
            let mut open = state.0[word] & self.watched.0[word];
            while open != 0 {
                let need = &self.waiting[64 * word + open.trailing_zeros() as usize];
                if (need.guards).is_some_and(|guards| guards.without(state) == Bits::NONE) {
                    return None;
                }
                state = state.with(need.implied);
                open &= !need.implied.0[word];
            }
        }
        Some(state)
    }
}

fn sweep<const N: usize>(puzzle: &Puzzle, flags: &Flags, wanted: Wanted) -> u128 {
    // A set number of pieces is part of the key. Otherwise a state keeps the least number only.
    let mut layer = vec![((Bits::<N>::NONE, 0), (0, 1))];
    let mut next = HashMap::<_, (u16, u128)>::default();
    for (spot, &size) in puzzle.sizes.iter().enumerate() {
        let step = Step::new(puzzle, flags, spot);
        for ((before, _), (placed, ways)) in layer.drain(..) {
            for takes in [false, true] {
                let placed = placed + u16::from(takes) * size;
                let (placed, in_key) = match wanted {
                    Wanted::Any => (0, 0),
                    Wanted::Exactly(all) if placed > all => continue,
                    Wanted::Exactly(_) => (placed, placed),
                    Wanted::Fewest => (placed, 0),
                };
                let Some(state) = step.after(before, takes) else {
                    continue;
                };
                let (best, sum) = next.entry((state, in_key)).or_insert((placed, 0));
                if placed == *best {
                    *sum = add(*sum, ways);
                } else if placed < *best {
                    (*best, *sum) = (placed, ways);
                }
            }
        }
        layer.extend(next.drain());
    }
    let is_short = |placed| matches!(wanted, Wanted::Exactly(all) if placed < all);
    let complete = layer.iter().filter(|(_, (placed, _))| !is_short(*placed));
    complete.map(|(_, (_, ways))| ways).sum()
}
