//! A checkpoint is merged, resumed or refused, and a refused one is left as it was.
#![no_main]

use std::fs;

use crc::{CRC_64_XZ, Crc};
use menace::pieces::Queen;
use menace::placement::{CountError, merge};
use menace::prelude::*;

const CHECKSUM: Crc<u64> = Crc::<u64>::new(&CRC_64_XZ);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // No mutation would find the right checksum, so one is added wherever a line ends the input.
    let mut content = bytes.to_vec();
    if bytes.ends_with(b"\n") {
        content.extend(format!("checksum {:016x}\n", CHECKSUM.checksum(bytes)).bytes());
    }
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("saved");
    fs::write(&file, &content).unwrap();

    let merged = merge([&file]);
    assert!(merge([&file, &file]).is_err());
    let queens = Placements::of(Queen).on(Board::square(6)).distinct();
    match (queens.checkpoint(&file).count(), merged) {
        (Ok(count), Ok(merged)) => assert_eq!(count, merged.counts()[0]),
        (Ok(count), Err(_)) => assert_eq!(count, merge([&file]).unwrap().counts()[0]),
        // False sums under a right checksum show only once the other tasks are counted and saved.
        (Err(CountError::Inconsistent(_)), _) => assert!(merge([&file]).is_err()),
        (Err(_), _) => assert_eq!(fs::read(&file).unwrap(), content),
    }
});
