//! Loops on the caller's rayon pool.
//!
//! They share one compiled recursion. Rayon's own iterators compile some hundred functions for each
//! loop, and with that crate itself were a tenth of a first build.

use std::convert::Infallible;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

pub use rayon_core::{current_num_threads, current_thread_index, in_place_scope, join, scope};

/// A batch for many cheap items, small enough that no thread ends long after the others.
pub fn fair_batch(len: usize) -> usize {
    len.div_ceil(16 * current_num_threads()).max(1)
}

/// The value for each index below `len`, in order. A thread takes one at a time.
pub fn map<T: Send>(len: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let Ok(values) = try_map(len, |index| Ok::<_, Infallible>(work(index)));
    values
}

/// The same, but after an error no more are begun. Of several errors, it gives the lowest index's.
pub fn try_map<T: Send, E: Send>(
    len: usize,
    work: impl Fn(usize) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let mut slots = Vec::new();
    slots.resize_with(len, || Mutex::new(None));
    while_true(0..len, &AtomicBool::new(true), &|index| {
        let result = work(index);
        let goes_on = result.is_ok();
        *slots[index].lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
        goes_on
    });
    let mut values = Vec::with_capacity(len);
    for slot in &mut slots {
        if let Some(result) = slot.get_mut().ok().and_then(Option::take) {
            values.push(result?);
        }
    }
    Ok(values)
}

/// As [`try_map`], but a thread takes a batch of indices at a time, which share some scratch space.
pub fn try_map_in_batches<S, T: Send, E: Send>(
    len: usize,
    batch: usize,
    new_scratch: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, usize) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let mut batches = try_map(len.div_ceil(batch), |number| {
        let indices = number * batch..len.min((number + 1) * batch);
        let (mut scratch, mut values) = (new_scratch(), Vec::with_capacity(indices.len()));
        for index in indices {
            values.push(work(&mut scratch, index)?);
        }
        Ok(values)
    })?;
    let mut values = Vec::with_capacity(len);
    for batch in &mut batches {
        values.append(batch);
    }
    Ok(values)
}

/// The value that some index gives. Once there is one, no more are begun.
pub fn find_any<T: Send>(len: usize, work: impl Fn(usize) -> Option<T> + Sync) -> Option<T> {
    try_map(len, |index| work(index).map_or(Ok(()), Err)).err()
}

fn while_true(indices: Range<usize>, goes_on: &AtomicBool, work: &(dyn Fn(usize) -> bool + Sync)) {
    let Range { start, end } = indices;
    if start == end || !goes_on.load(Relaxed) {
        return;
    }
    if start + 1 < end {
        let middle = start.midpoint(end);
        join(
            || while_true(start..middle, goes_on, work),
            || while_true(middle..end, goes_on, work),
        );
    } else if !work(start) {
        goes_on.store(false, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;

    use rayon_core::ThreadPoolBuilder;

    use super::*;

    #[test]
    fn every_loop_agrees_with_a_plain_one() {
        for (len, batch) in (0..40).flat_map(|len| [1, 3, 8, 100].map(|batch| (len, batch))) {
            let squares: Vec<_> = (0..len).map(|index| index * index).collect();
            assert_eq!(map(len, |index| index * index), squares);
            let turn = |turns: &mut usize, index| {
                *turns += 1;
                if index == 30 { Err(index) } else { Ok(*turns) }
            };
            let turns = (0..len).map(|index| turn(&mut (index % batch), index));
            assert_eq!(try_map_in_batches(len, batch, || 0, turn), turns.collect());
            let sought = |index| (index == 17).then_some(index);
            assert_eq!(find_any(len, sought), (0..len).find_map(sought));
        }
    }

    #[test]
    fn nothing_is_begun_after_an_error() {
        let begun = AtomicUsize::new(0);
        let work = |index| {
            begun.fetch_add(1, Relaxed);
            if index < 5 { Ok(()) } else { Err(index) }
        };
        let one_thread = ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        assert_eq!(one_thread.install(|| try_map(1000, work)), Err(5));
        assert_eq!(begun.into_inner(), 6);
    }
}
