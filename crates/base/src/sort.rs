//! One compiled sort for all the places where speed does not matter.
//!
//! The standard library compiles its sorts anew for each type and each closure. Those were a tenth of
//! the build of the placement crate, and of the searches for each game.

use std::cmp::Ordering;

/// A stable sort that works out each key once.
pub fn sort_by_key<T, K: PartialOrd>(items: &mut [T], mut key: impl FnMut(&T) -> K) {
    let mut keys = Vec::with_capacity(items.len());
    for item in &*items {
        keys.push(key(item));
    }
    let order = |a: usize, b: usize| keys[a].partial_cmp(&keys[b]);
    arrange(items.len(), &order, &mut |a, b| items.swap(a, b));
}

/// The same for items that are their own keys.
pub fn sort<T: Ord + Copy>(items: &mut [T]) {
    sort_by_key(items, |&item| item);
}

/// Each once, in order. A `BTreeSet` would compile some hundred functions for each type.
pub fn distinct<T: Ord + Copy>(mut items: Vec<T>) -> Vec<T> {
    sort(&mut items);
    items.dedup();
    items
}

fn arrange(
    len: usize,
    order: &dyn Fn(usize, usize) -> Option<Ordering>,
    swap: &mut dyn FnMut(usize, usize),
) {
    let mut sources: Vec<_> = (0..len).collect();
    sources.sort_by(|&a, &b| order(a, b).unwrap_or(Ordering::Equal));
    for start in 0..len {
        // Follows one cycle of the permutation, and marks each place as done.
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for len in 0..50 {
            let mut items: Vec<_> = (0..len).map(|at| (random.random_range(0..9), at)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item: &(u8, u8)| item.0);
            super::sort_by_key(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
