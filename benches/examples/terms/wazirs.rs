//! n wazirs on n×n by the finite-lattice method, written apart from the library's `lattice`.
//!
//! Let Z be a rectangle's counting polynomial, and L = xZ′/Z. The second difference of L in both sides
//! holds just the clusters that span the rectangle. Those have at least width + height − 1 squares,
//! so narrow rectangles give a large board's L up to xⁿ.

use foldhash::HashMap;
use num_bigint::BigInt;

use crate::sweep::{PRIME, add};

/// The count modulo the prime.
pub(crate) fn count(n: usize) -> u128 {
    let strip = |width| {
        strips(width, n + 1 - width, n)
            .map(|counts| logarithm(&counts))
            .collect()
    };
    let strips: Vec<Vec<_>> = (1..=n.div_ceil(2)).map(strip).collect();
    let mut board = vec![BigInt::ZERO; n + 1];
    let difference = [(0, 1), (1, -2), (2, 1)];
    for (width, height) in (1..=n).flat_map(|width| (1..=n + 1 - width).map(move |it| (width, it)))
    {
        let places = ((n + 1 - width) * (n + 1 - height)) as i64;
        for (less_wide, one) in difference.into_iter().take(width) {
            for (less_high, other) in difference.into_iter().take(height) {
                let (width, height) = (width - less_wide, height - less_high);
                let terms = &strips[width.min(height) - 1][width.max(height) - 1];
                for (sum, term) in board.iter_mut().zip(terms) {
                    *sum += term * (places * one * other);
                }
            }
        }
    }
    let prime = BigInt::from(PRIME);
    let mut counts = vec![BigInt::from(1)];
    for power in 1..=n {
        let sum: BigInt = (1..=power).map(|it| &board[it] * &counts[power - it]).sum();
        let inverse = BigInt::from(power)
            .modinv(&prime)
            .expect("it is below the prime");
        counts.push((sum * inverse % &prime + &prime) % &prime);
    }
    counts[n].clone().try_into().expect("it is a residue")
}

/// xZ′/Z, by Newton's identities.
fn logarithm(counts: &[u128]) -> Vec<BigInt> {
    let mut terms: Vec<BigInt> = Vec::new();
    for (power, &count) in counts.iter().enumerate() {
        let earlier: BigInt = (1..power).map(|it| &terms[it] * counts[power - it]).sum();
        terms.push((BigInt::from(count) * power - earlier) % PRIME);
    }
    terms
}

/// For each height from 1, the placements of 0 to `most` wazirs. A state is the last square of each column.
fn strips(width: usize, height: usize, most: usize) -> impl Iterator<Item = Vec<u128>> {
    let add_to = |sums: &mut [u128], counts: &[u128]| {
        (sums.iter_mut().zip(counts)).for_each(|(sum, &count)| *sum = add(*sum, count));
    };
    let mut empty = vec![0; most + 1];
    empty[0] = 1;
    let mut layer = HashMap::from_iter([(0u64, empty)]);
    (0..height).map(move |_| {
        for square in (0..width).map(|column| 1 << column) {
            let mut next = HashMap::<_, Vec<_>>::default();
            for (state, counts) in layer.drain() {
                if state & (square | square >> 1) == 0 {
                    next.insert(state | square, [&[0], &counts[..most]].concat());
                }
                (next
                    .entry(state & !square)
                    .and_modify(|sums| add_to(sums, &counts)))
                .or_insert(counts);
            }
            layer = next;
        }
        let mut all = vec![0; most + 1];
        for counts in layer.values() {
            add_to(&mut all, counts);
        }
        all
    })
}
