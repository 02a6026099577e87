//! What the tests share. They force on small boards everything that only large ones need.

mod cuts;
mod single_tasks;
mod spot_checks;
mod whole_counts;

use super::tasks::Task;
use super::*;
use crate::InstructionSet;
use crate::question::{Question, Subject};
use menace_base::Cancel;

const SEMI_QUEEN: &str = "RfrBblB";

/// With all eight symmetries, with the diagonal ones, with the rotations, and with a mirror.
const PIECES: [&str; 11] = [
    "Q", "QC", "QCC", "RC", "RA", "RG", "RF", "R", SEMI_QUEEN, "QhrC", "QvC",
];

fn setup(piece: &str, side: usize, given: &[Square], without: &[Square]) -> Setup {
    let question = Question {
        shape: Board::square(side).into(),
        given: given.iter().map(|&square| (square, None)).collect(),
        without: without.to_vec(),
        ..Question::new(Subject::Kind(piece.parse().unwrap()))
    };
    Setup::new(&question).unwrap()
}

fn job(piece: &str, side: usize) -> Quarters {
    Quarters::new(&setup(piece, side, &[], &[]), Sheets::Chained).unwrap()
}

fn job_apart(piece: &str, side: usize) -> Quarters {
    Quarters::new(&setup(piece, side, &[], &[]), Sheets::Apart).unwrap()
}

fn ample() -> Budget {
    Budget::new(Vectors::best(InstructionSet::detect()), 1 << 30, 1 << 26)
}

fn all_vectors() -> Vec<Vectors> {
    let sets = [
        InstructionSet::Scalar,
        InstructionSet::Avx2,
        InstructionSet::Avx512,
    ];
    sets.map(Vectors::best).into()
}

fn sum(
    job: &Quarters,
    budget: Budget,
    tasks: impl IntoIterator<Item = Task>,
) -> Result<u128, Halt> {
    let cancel = Cancel::new();
    let mut worker = worker::Worker::new((&job.shape, &job.splits), &job.cache, budget, &cancel);
    tasks.into_iter().map(|task| worker.count(&task)).sum()
}

fn try_total(job: &Quarters, budget: Budget) -> Result<u128, Halt> {
    sum(
        job,
        budget,
        (0..job.tasks.len()).map(|task| job.tasks.get(task)),
    )
}

fn total(job: &Quarters, budget: Budget) -> u128 {
    try_total(job, budget).unwrap()
}
