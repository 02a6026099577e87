//! Chooses the patterns of a [`Sieve`], from samples of one colour's lanes and queries.

use super::lanes::KEY_BYTES;
use super::lines::Parity;
use super::sample::Minors;
use super::shape::{Role, Shape};
use super::sieve::Sieve;
use super::split::Split;
use super::workload::{Forecast, MOST_PATTERNS, Workload};
use crate::random::estimator;
use menace_base::sort::sort_by_key;

/// At least the first, or the patterns suit the sample and not the lists. The second gains a few
/// percent more, and is taken up to [`CHEAP_TRIES`] and one for each minor.
const TRIES_A_PATTERN: [f64; 2] = [500.0, 3000.0];

/// They take about ten milliseconds.
const CHEAP_TRIES: f64 = 1e5;

/// A pattern is the best of many, so its share of the sample flatters it by about so many standard
/// deviations.
const DOUBT: f64 = 2.5;

/// The share of a sample that matches is judged from so many that do.
const ENOUGH_MATCHES: usize = 512;

/// A pattern must take this many times its even share of the queries that are left.
const RATION: f64 = 3.0;

/// A longer pattern leaves the other queries to be served in smaller lots, so it must cut the price
/// of its own to this share. From 0.9 to 1 the time hardly changes.
const WORTHWHILE: f64 = 0.97;

/// The sieve of one colour, and what joining through it should take.
pub(super) struct Tuning {
    pub(super) sieve: Sieve,
    pub(super) workload: Workload,
    pub(super) forecast: Forecast,
}

impl Tuning {
    pub(super) fn new(shape: &Shape, split: &Split, role: Role) -> Self {
        let workload = Workload::new(shape, split, role);
        let forecast = workload.forecast(shape);
        let (minors, mut random) = (Minors::new(shape, split), estimator());
        let tries = TRIES_A_PATTERN.map(|tries| tries * (forecast.patterns - 1.0));
        let affordable = CHEAP_TRIES.min(minors.len() as f64);
        let tries = tries[0].max(tries[1].min(affordable)) as usize;
        let mut sample = |rows, tries| -> Vec<Key> {
            let sample = minors.sample((role, rows), tries, &mut random).diagonals;
            sample.iter().map(|&diagonals| diagonals as Key).collect()
        };
        let lanes = sample(Parity::Even, tries / 4);
        let mut chosen = choose(&workload, &lanes, sample(Parity::Odd, tries));
        sort_by_key(&mut chosen, |pattern| pattern.lane_share);
        let diagonals: Vec<_> = chosen
            .iter()
            .map(|pattern| pattern.diagonals.into())
            .collect();
        let lanes = |pattern: &Pattern| workload.lanes_a_minor(pattern.lane_share);
        Self {
            sieve: Sieve::new(&diagonals),
            forecast: Forecast {
                patterns: chosen.len() as f64,
                lanes_a_minor: chosen.iter().map(lanes).sum(),
                ..forecast
            },
            workload,
        }
    }
}

/// The diagonals that a pattern may have.
type Key = u32;

const _: () = assert!(size_of::<Key>() == KEY_BYTES);

fn has(key: Key, pattern: Key) -> bool {
    key & pattern == pattern
}

struct Pattern {
    diagonals: Key,
    lane_share: f64,
}

/// Keeps the keys from `first` on for which the test holds, without a branch to mispredict.
fn retain_from(keys: &mut Vec<Key>, first: usize, is_kept: impl Fn(Key) -> bool) {
    let mut len = first;
    for index in first..keys.len() {
        let key = keys[index];
        keys[len] = key;
        len += usize::from(is_kept(key));
    }
    keys.truncate(len);
}

/// The members of a sample that have every diagonal of a growing pattern. Only as much of the
/// sample is read as it takes to find enough of them.
struct Matches<'a> {
    sample: &'a [Key],
    read: usize,
    found: Vec<Key>,
}

impl<'a> Matches<'a> {
    fn new(sample: &'a [Key]) -> Self {
        Self {
            sample,
            read: 0,
            found: Vec::new(),
        }
    }

    fn narrow_to(&mut self, pattern: Key) {
        retain_from(&mut self.found, 0, |key| has(key, pattern));
        while self.found.len() < ENOUGH_MATCHES && self.read < self.sample.len() {
            let (end, old) = (
                self.sample.len().min(self.read + ENOUGH_MATCHES),
                self.found.len(),
            );
            self.found.extend(&self.sample[self.read..end]);
            retain_from(&mut self.found, old, |key| has(key, pattern));
            self.read = end;
        }
    }

    /// The share of the sample that has these diagonals as well, less so many standard deviations.
    fn share_with(&self, more: Key, doubt: f64) -> f64 {
        let found: u32 = self
            .found
            .iter()
            .map(|&key| u32::from(has(key, more)))
            .sum();
        (f64::from(found) - doubt * f64::from(found).sqrt()).max(0.0) / self.read.max(1) as f64
    }
}

/// Greedy set cover: again and again, grows the pattern that serves the queries still without one
/// most cheaply.
fn choose(workload: &Workload, lanes: &[Key], mut homeless: Vec<Key>) -> Vec<Pattern> {
    let left_free: Vec<_> = lanes.iter().map(|lane| !lane).collect();
    let (all, mut chosen) = (homeless.len(), Vec::new());
    while !homeless.is_empty() && chosen.len() + 1 < MOST_PATTERNS {
        let homeless_share = homeless.len() as f64 / all as f64;
        // The last queries are served in ever smaller lots, so patterns are rationed.
        let least_share = homeless_share / (MOST_PATTERNS - chosen.len()) as f64 * RATION;
        let (mut filed, mut kept) = (Matches::new(&homeless), Matches::new(&left_free));
        let mut diagonals = 0;
        loop {
            filed.narrow_to(diagonals);
            kept.narrow_to(diagonals);
            let price = |more| {
                let query_share = filed.share_with(more, DOUBT) * homeless_share;
                if query_share < least_share && more != 0 {
                    return f64::INFINITY;
                }
                workload.cycles(kept.share_with(more, 0.0), query_share) / query_share
            };
            let longer = (0..Key::BITS).map(|diagonal| (price(1 << diagonal), 1 << diagonal));
            let cheapest = longer.min_by(|a, b| a.0.total_cmp(&b.0));
            match cheapest.filter(|cheapest| cheapest.0 < WORTHWHILE * price(0)) {
                Some((_, diagonal)) => diagonals |= diagonal,
                None => break,
            }
        }
        if diagonals == 0 {
            break;
        }
        let lane_share = kept.share_with(0, 0.0);
        chosen.push(Pattern {
            diagonals,
            lane_share,
        });
        retain_from(&mut homeless, 0, |query| !has(query, diagonals));
    }
    chosen.push(Pattern {
        diagonals: 0,
        lane_share: 1.0,
    });
    chosen
}
