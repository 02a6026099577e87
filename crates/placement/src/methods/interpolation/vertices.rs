//! The denominators of the polytopes' vertices.
//!
//! The pieces are points of the unit square, so a placement is a point of a cube. That two pieces
//! share a line is a hyperplane, and an intersection of those is a *flat*. A vertex is a point of the
//! cube at which a flat of d dimensions has d independent coordinates at 0 or 1. Three queens give
//! 1 and 2: two can stand in corners and the third in the centre.

use std::collections::HashSet;

use num_integer::gcd;

use crate::question::conflicts::Offset;
use menace_base::sort::distinct;

/// A row and a column for each of up to five pieces.
type Vector = [i64; 10];

/// `None` if the numbers outgrow a word.
pub(super) fn denominators(steps: &[Offset], pieces: usize) -> Option<Vec<usize>> {
    let mut found = vec![1];
    for basis in flats(&hyperplanes(steps, pieces), 2 * pieces)? {
        fix_coordinates(&basis, 0, 0..2 * pieces, 1, &mut found)?;
    }
    Some(distinct(found))
}

/// Their normals.
fn hyperplanes(steps: &[Offset], pieces: usize) -> Vec<Vector> {
    let pairs = (0..pieces).flat_map(|a| (0..a).map(move |b| (a, b)));
    let normal = |(a, b): (usize, usize), &(rows, columns): &Offset| {
        let mut normal = Vector::default();
        (normal[2 * a], normal[2 * a + 1]) = (columns as i64, -rows as i64);
        (normal[2 * b], normal[2 * b + 1]) = (-columns as i64, rows as i64);
        normal
    };
    pairs
        .flat_map(|pair| steps.iter().map(move |step| normal(pair, step)))
        .collect()
}

fn dot(a: &Vector, b: &Vector) -> i64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// `a · times − b · less`, if it stays small enough for a dot product with a normal.
fn combine(a: &Vector, times: i64, b: &Vector, less: i64) -> Option<Vector> {
    let mut combined = Vector::default();
    for ((sum, a), b) in combined.iter_mut().zip(a).zip(b) {
        *sum = a.checked_mul(times)?.checked_sub(b.checked_mul(less)?)?;
    }
    combined
        .iter()
        .all(|entry| entry.unsigned_abs() < 1 << 56)
        .then_some(combined)
}

/// A basis of each flat. Flats are told apart by the hyperplanes that hold them, a bit for each.
fn flats(hyperplanes: &[Vector], dimensions: usize) -> Option<Vec<Vec<Vector>>> {
    let unit = |axis| std::array::from_fn(|index| i64::from(index == axis));
    let mut flats = vec![((0..dimensions).map(unit).collect::<Vec<Vector>>(), 0u64)];
    let mut seen = HashSet::new();
    let mut next = 0;
    while let Some((basis, mut tried)) = flats.get(next).cloned() {
        next += 1;
        for (index, normal) in hyperplanes.iter().enumerate() {
            if tried >> index & 1 == 1 {
                continue;
            }
            let smaller = intersect(&basis, normal)?;
            let holds = |normal: &Vector| smaller.iter().all(|vector| dot(vector, normal) == 0);
            let holders = hyperplanes
                .iter()
                .enumerate()
                .map(|(index, normal)| u64::from(holds(normal)) << index)
                .sum();
            tried |= holders;
            if seen.insert(holders) {
                flats.push((smaller, holders));
            }
        }
    }
    Some(flats.into_iter().map(|(basis, _)| basis).collect())
}

/// With a hyperplane that does not hold the flat.
fn intersect(basis: &[Vector], normal: &Vector) -> Option<Vec<Vector>> {
    let pivot = basis.iter().find(|vector| dot(vector, normal) != 0)?;
    let project = |vector: &Vector| {
        let projected = combine(vector, dot(pivot, normal), pivot, dot(vector, normal))?;
        let common = projected.iter().copied().fold(0, gcd);
        Some(projected.map(|entry| entry / common))
    };
    basis
        .iter()
        .filter(|&vector| vector != pivot)
        .map(project)
        .collect()
}

/// Tries each way to go on choosing coordinates, by Gauss–Jordan elimination without fractions.
/// Each of the first `fixed` vectors is `scale` at its own coordinate, where all others are 0.
fn fix_coordinates(
    basis: &[Vector],
    fixed: usize,
    coordinates: std::ops::Range<usize>,
    scale: i64,
    found: &mut Vec<usize>,
) -> Option<()> {
    if fixed == basis.len() {
        note_vertices(basis, scale, found);
        return Some(());
    }
    for coordinate in coordinates.start..=coordinates.end - (basis.len() - fixed) {
        let Some(row) = (fixed..basis.len()).find(|&row| basis[row][coordinate] != 0) else {
            continue;
        };
        let (mut reduced, pivot) = (basis.to_vec(), basis[row]);
        reduced.swap(fixed, row);
        for (_, vector) in reduced
            .iter_mut()
            .enumerate()
            .filter(|&(row, _)| row != fixed)
        {
            *vector = combine(vector, pivot[coordinate], &pivot, vector[coordinate])?
                .map(|entry| entry / scale);
        }
        fix_coordinates(
            &reduced,
            fixed + 1,
            coordinate + 1..coordinates.end,
            pivot[coordinate],
            found,
        )?;
    }
    Some(())
}

/// Each sum of some of the vectors, over `scale`, is a vertex if it lies in the cube.
fn note_vertices(basis: &[Vector], scale: i64, found: &mut Vec<usize>) {
    let is_known = |denominator: i64| found.iter().any(|&known| known as i64 % denominator == 0);
    if is_known(scale) {
        return;
    }
    let mut point = Vector::default();
    // In the order of the Gray code, each point differs from the last by one vector.
    for step in 1..1u32 << basis.len() {
        let row = step.trailing_zeros();
        let sign = if (step ^ step >> 1) >> row & 1 == 1 {
            scale.signum()
        } else {
            -scale.signum()
        };
        point
            .iter_mut()
            .zip(basis[row as usize])
            .for_each(|(at, by)| *at += sign * by);
        if point.iter().all(|at| (0..=scale.abs()).contains(at)) {
            let denominator = (scale.abs() / point.iter().copied().fold(scale, gcd)) as usize;
            if !found.contains(&denominator) {
                found.push(denominator);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The periods of A036464, A047659 and A061994, and of A172141 and A173429.
    #[test]
    fn the_denominators_give_the_published_periods() {
        let period = |steps: &[Offset], pieces| {
            denominators(steps, pieces)
                .unwrap()
                .into_iter()
                .fold(1, num_integer::lcm)
        };
        let queen = [(0, 1), (1, 0), (1, 1), (1, -1)];
        assert_eq!([2, 3, 4].map(|pieces| period(&queen, pieces)), [1, 2, 6]);
        let nightrider = [(1, 2), (2, 1), (1, -2), (2, -1)];
        assert_eq!([2, 3].map(|pieces| period(&nightrider, pieces)), [2, 60]);
    }
}
