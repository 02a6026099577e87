use std::path::{Path, PathBuf};

use super::{CheckpointError, file};
use crate::run::ledger::Shard;
use crate::run::record::{Answer, Record};
use crate::{Count, Placements};
use menace_base::Control;
use menace_base::sort::sort_by_key;
use menace_piece::board::Board;
use menace_piece::pieces::Queen;

/// The total of a full set of shards.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Merged {
    counts: Vec<Count>,
    is_each: bool,
    method: String,
    residue: Option<u8>,
}

impl Merged {
    /// The one total, or one for each number of pieces.
    #[must_use]
    pub fn counts(&self) -> &[Count] {
        &self.counts
    }

    /// Whether the shards came from [`count_each`](crate::Placements::count_each).
    #[must_use]
    pub fn is_each(&self) -> bool {
        self.is_each
    }

    /// The name of the method that counted them, which may be one that only a later release has.
    #[must_use]
    pub fn method(&self) -> &str {
        &self.method
    }

    /// For n queens, the total modulo 8, which a count of the symmetric placements has confirmed.
    #[must_use]
    pub fn confirmed_modulo_8(&self) -> Option<u8> {
        self.residue
    }
}

/// Adds up the checkpoint files of all the shards of one count.
///
/// A total for n queens is checked modulo 8, by counting the symmetric placements on the caller's
/// rayon pool. That is a small share of the count itself, but minutes or hours from 26 queens on.
/// [`Shards`] can watch, stop or skip it.
///
/// ```
/// use menace::placement::merge;
/// use menace::prelude::*;
///
/// let folder = tempfile::tempdir()?;
/// let files = [0, 1, 2].map(|shard| folder.path().join(format!("queens-{shard}")));
/// let queens = Placements::of(menace::pieces::Queen).on(Board::square(10));
/// for (shard, file) in (0..).zip(&files) {
///     queens.clone().shard(shard, 3).checkpoint(file).count()?;
/// }
/// assert_eq!(merge(&files)?.counts(), [724]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If a file cannot be used or belongs to another count, or if any shard is missing, unfinished or
/// repeated, or if the total fails its check.
pub fn merge(files: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Merged, CheckpointError> {
    Shards::new(files).merge()
}

/// A [`merge`] with settings for its check.
#[derive(Clone, Debug)]
#[must_use]
pub struct Shards {
    files: Vec<PathBuf>,
    is_checked: bool,
    control: Control<'static>,
}

impl Shards {
    /// From the checkpoint of each.
    pub fn new(files: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Self {
            files: files.into_iter().map(|it| it.as_ref().to_owned()).collect(),
            is_checked: true,
            control: Control::default(),
        }
    }

    /// Skips the check modulo 8.
    pub fn unchecked(mut self) -> Self {
        self.is_checked = false;
        self
    }

    menace_base::control_methods!(
        'static,
        control,
        /// Limits the memory that the check takes, in bytes. The default is 2 GiB.
        memory_limit
    );

    /// Adds them up.
    ///
    /// # Errors
    /// As for [`merge`], and if the check is cancelled.
    pub fn merge(self) -> Result<Merged, CheckpointError> {
        let read = |path: &PathBuf| Ok((path.clone(), file::read(path)?));
        let shards: Vec<_> = self.files.iter().map(read).collect::<Result<_, _>>()?;
        let Some(((first_path, first), others)) = shards.split_first() else {
            return Err(CheckpointError::NoFiles);
        };
        let mut total = first.clone();
        for (path, record) in others {
            if let Some(difference) = mismatch(record, (first_path, first)) {
                return Err(CheckpointError::OtherQuestion(path.clone(), difference));
            }
            for (sum, term) in total.terms.iter_mut().zip(&record.terms) {
                sum.ledger.sum += &term.ledger.sum;
            }
        }
        check_complete(&shards, first.shard.of)?;
        total.shard = Shard::WHOLE;
        let counts = total.counts().map_err(CheckpointError::WrongTotal)?;
        let queens = queens_in(&total.question).filter(|_| self.is_checked);
        let residue = queens.map(|it| residue(it, self.control)).transpose()?;
        if residue
            .is_some_and(|residue| counts.iter().any(|count| &count.0 % 8u8 != residue.into()))
        {
            return Err(CheckpointError::WrongTotal(
                "the remainder modulo 8 is not the one that the symmetric placements give",
            ));
        }
        Ok(Merged {
            counts,
            residue,
            is_each: matches!(total.answer, Answer::Each(_)),
            method: total.terms[0].cut.method().to_owned(),
        })
    }
}

/// The question, if it is that of n queens, on a board that can be counted.
fn queens_in(question: &str) -> Option<Placements> {
    let board = question
        .split(' ')
        .find_map(|field| field.strip_prefix("board="))?;
    let side = board.split_once('x')?.0.parse().ok();
    let side = side.filter(|side| (1..=32).contains(side))?;
    let queens = Placements::of(Queen).on(Board::square(side));
    (queens.description().ok()? == question).then_some(queens)
}

/// What the count is modulo 8. By Burnside's lemma, it and the symmetric placements add up to eight
/// times the distinct ones.
fn residue(queens: Placements, control: Control<'static>) -> Result<u8, CheckpointError> {
    let symmetric = queens
        .symmetric(control)
        .map_err(|error| CheckpointError::Unchecked(Box::new(error)))?;
    Ok(symmetric.to_bytes_le()[0].wrapping_neg() % 8)
}

fn mismatch(record: &Record, (first_path, first): (&Path, &Record)) -> Option<String> {
    let first_path = first_path.display();
    let same_cut = record.answer == first.answer
        && record
            .terms
            .iter()
            .map(|term| &term.cut)
            .eq(first.terms.iter().map(|term| &term.cut));
    let schemes = (&record.terms[0].cut.scheme, &first.terms[0].cut.scheme);
    (record.differs_from(&first.question))
        .or_else(|| {
            (record.shard.of != first.shard.of).then(|| {
                format!(
                    "it is one of {} shards, not of {}",
                    record.shard.of, first.shard.of
                )
            })
        })
        .map(|difference| format!("{difference} as in {first_path}"))
        .or_else(|| {
            (!same_cut).then(|| {
                format!(
                    "its tasks are those of {}, not those of {} as in {first_path}; \
                     count all shards by one method, with one version of its cut",
                    schemes.0, schemes.1
                )
            })
        })
}

fn check_complete(shards: &[(PathBuf, Record)], of: u64) -> Result<(), CheckpointError> {
    let (mut unfinished, mut repeated, mut missing) = (Vec::new(), Vec::new(), Vec::new());
    let mut files = Vec::new();
    for (path, record) in shards {
        files.push((record.shard.index, path));
        if !record.is_finished() {
            unfinished.push((record.shard.index, path.clone()));
        }
    }
    sort_by_key(&mut files, |&(index, _)| index);
    let mut expected = 0;
    for copies in files.chunk_by(|a, b| a.0 == b.0) {
        let index = copies[0].0;
        if copies.len() > 1 {
            repeated.push((index, copies.iter().map(|it| it.1.clone()).collect()));
        }
        missing.push(expected..index);
        expected = index + 1;
    }
    missing.push(expected..of);
    missing.retain(|indices| !indices.is_empty());
    if unfinished.is_empty() && repeated.is_empty() && missing.is_empty() {
        return Ok(());
    }
    Err(CheckpointError::Incomplete {
        unfinished,
        repeated,
        missing,
    })
}
