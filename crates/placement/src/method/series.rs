//! Sequences of integers, and the polynomials that generate them.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use menace_base::sort::distinct;

/// Coefficients from x⁰ up, or terms from n = 0.
pub(crate) type Series = Vec<BigInt>;

pub(crate) fn product(a: &[BigInt], b: &[BigInt]) -> Series {
    let mut product = vec![BigInt::ZERO; (a.len() + b.len()).saturating_sub(1)];
    for (degree, own) in a.iter().enumerate() {
        for (sum, other) in product[degree..].iter_mut().zip(b) {
            *sum += own * other;
        }
    }
    product
}

/// What the recurrence with this denominator, which starts with 1, gives after these terms.
pub(crate) fn next_term(terms: &[BigInt], denominator: &[BigInt]) -> BigInt {
    let earlier = terms.iter().rev().zip(&denominator[1..]);
    -earlier.map(|(term, factor)| term * factor).sum::<BigInt>()
}

pub(crate) fn extend(terms: &mut Series, denominator: &[BigInt], len: usize) {
    while terms.len() < len {
        terms.push(next_term(terms, denominator));
    }
}

/// The quotient by a polynomial that starts with 1, if there is no remainder.
pub(crate) fn quotient(dividend: &[BigInt], divisor: &[BigInt]) -> Option<Series> {
    let len = (dividend.len() + 1).checked_sub(divisor.len())?;
    let mut quotient = Series::new();
    for coefficient in dividend {
        quotient.push(coefficient + next_term(&quotient, divisor));
    }
    let is_exact = quotient.split_off(len).iter().all(|rest| rest.bits() == 0);
    is_exact.then_some(quotient)
}

/// The factor of 1 − xᵈ that divides no such polynomial of a lower degree.
pub(crate) fn cyclotomic(order: usize) -> Series {
    let mut all = vec![BigInt::ZERO; order + 1];
    (all[0], all[order]) = (1.into(), (-1).into());
    let divisors = (1..order).filter(|&divisor| order.is_multiple_of(divisor));
    divisors.fold(all, |rest, divisor| {
        quotient(&rest, &cyclotomic(divisor)).expect("a factor of it")
    })
}

/// A denominator for every sum of quasi-polynomials of this degree with any of these periods.
pub(crate) fn quasi_denominator(periods: impl IntoIterator<Item = usize>, degree: usize) -> Series {
    let divisors =
        |period: usize| (1..=period).filter(move |&divisor| period.is_multiple_of(divisor));
    let orders = distinct(periods.into_iter().flat_map(divisors).collect());
    let factors = orders
        .into_iter()
        .flat_map(|order| std::iter::repeat_n(cyclotomic(order), degree + 1));
    factors.fold(vec![1.into()], |all, factor| product(&all, &factor))
}

/// The part of the ordered placements of `pieces` in which the first piece's cluster is smaller.
fn split_placements(pieces: usize, logs: &[BigInt], ordered: &[BigInt]) -> BigInt {
    let (mut sum, mut companions) = (BigInt::ZERO, BigInt::from(1));
    for size in 1..pieces {
        sum += &companions * &logs[size] * &ordered[pieces - size];
        companions = companions * (pieces - size) / size;
    }
    sum
}

/// For each k up to `most`, k! times the coefficient of xᵏ in the logarithm of a counting polynomial.
pub(crate) fn logarithm(counts: &[BigUint], most: usize) -> Series {
    let (mut logs, mut ordered, mut orders) =
        (vec![BigInt::ZERO], vec![BigInt::from(1)], BigInt::from(1));
    for pieces in 1..=most {
        orders *= pieces;
        ordered.push(&orders * BigInt::from(counts.get(pieces).cloned().unwrap_or_default()));
        logs.push(&ordered[pieces] - split_placements(pieces, &logs, &ordered));
    }
    logs
}

/// The last count of the polynomial with this [`logarithm`], unless that is no natural number.
pub(crate) fn exponential(logs: &[BigInt]) -> Option<BigUint> {
    let (mut ordered, mut orders) = (vec![BigInt::from(1)], BigInt::from(1));
    for pieces in 1..logs.len() {
        orders *= pieces;
        ordered.push(&logs[pieces] + split_placements(pieces, logs, &ordered));
    }
    let (count, remainder) = ordered.pop()?.div_rem(&orders);
    count.to_biguint().filter(|_| remainder.bits() == 0)
}
