use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use menace::Cancel;
use menace::pieces::*;
use menace::placement::{CheckpointError, CountError, Method, Pieces, Shards, merge};
use menace::prelude::*;
use tempfile::{TempDir, tempdir};

fn on(kind: impl Kind, side: usize) -> Placements {
    Placements::of(kind).on(Board::square(side))
}

fn interrupt(question: &Placements, file: &Path, after: f64) {
    let cancel = Cancel::new();
    let question = question.clone().checkpoint(file).cancel_with(&cancel);
    let result = question
        .on_progress(move |done| {
            if done.fraction() > after {
                cancel.cancel();
            }
        })
        .count();
    assert!(matches!(result, Err(CountError::Cancelled)), "{result:?}");
}

fn stored(name: &str, folder: &TempDir) -> PathBuf {
    let copy = folder.path().join(name);
    fs::copy(Path::new("tests/counting/stored").join(name), &copy).unwrap();
    copy
}

/// Each file is a count that format 1 left half done, and pins the cut of its method for good.
#[test]
fn files_of_format_1_are_finished_by_their_own_method() {
    let folder = tempdir().unwrap();
    for (name, question, total) in [
        ("halves-even", on(Queen, 12).distinct(), 1787),
        ("halves-odd", on(Amazon, 13), 1876),
        ("quarters-even", on(Queen, 16), 14_772_512),
        ("quarters-odd", on(Queen, 15).distinct(), 285_053),
        (
            "quarters-given",
            on(Queen, 14).given([Square::new(0, 0)]),
            11_892,
        ),
        ("rows", on(Queen, 11).pieces(Pieces::Max), 2680),
        ("colours", on(Knight, 7), 8_891_854),
        ("bitsets", on(Queen, 7).pieces(Pieces::Any), 16_870),
        ("plain", on(Bishop, 5), 3368),
    ] {
        let question = question.checkpoint(stored(name, &folder));
        assert!(name.starts_with(&question.plan().unwrap().method().to_string()));
        assert_eq!(question.count().unwrap(), total, "{name}");
    }
}

/// Each file is the first of two shards in format 2, and pins the cut and the modulus of its method.
#[test]
fn stored_shards_of_the_sweeps_merge_with_fresh_ones() {
    let folder = tempdir().unwrap();
    for (method, question, total) in [
        (Method::Frontier, on(King, 12), 2_390_359_529_372_724),
        (Method::Subsets, on(Chancellor, 10), 163_058),
    ] {
        let first = stored(&format!("{method}-shard"), &folder);
        let second = folder.path().join(method.to_string());
        let question = question.method(method).shard(1, 2);
        question.checkpoint(&second).count().unwrap();
        assert_eq!(merge([first, second]).unwrap().counts(), [total]);
    }
}

/// Each file is the first of two shards, and pins one version of the cut.
#[test]
fn stored_shards_of_queens_merge_with_fresh_ones_of_their_cut_alone() {
    for (name, side, cut, total) in [
        ("quarters-apart-16", 16, 1, 14_772_512),
        ("quarters-chained-16", 16, 2, 14_772_512),
        ("quarters-chained-15", 15, 2, 2_279_184),
    ] {
        let folder = tempdir().unwrap();
        let merged_with = |cut: u32| {
            let second = folder.path().join(cut.to_string());
            let question = on(Queen, side).cut(Method::Quarters, cut).shard(1, 2);
            question.checkpoint(&second).count().unwrap();
            merge([stored(name, &folder), second])
        };
        assert_eq!(merged_with(cut).unwrap().counts(), [total]);
        let message = merged_with(3 - cut).unwrap_err().to_string();
        assert!(message.contains("one version of its cut"), "{message}");
    }
    let message = on(Queen, 9).cut(Method::Quarters, 3).count().unwrap_err();
    assert!(message.to_string().contains("no cut of that version"));
}

#[test]
fn finished_tasks_are_verified_and_a_wrong_sum_is_found() {
    let folder = tempdir().unwrap();
    let file = stored("quarters-even", &folder);
    let queens = on(Queen, 16).checkpoint(&file);
    let good = fs::read_to_string(&file).unwrap();
    let done = queens.verify().unwrap();
    assert!(done > 0 && good.contains(&format!(" done={done} ")));
    assert_eq!(fs::read_to_string(&file).unwrap(), good);

    // As a faulty machine would have written it: a wrong sum under a right checksum.
    let body = good[..good.find("checksum").unwrap()].replace("sum=", "sum=1");
    let checksum = crc::Crc::<u64>::new(&crc::CRC_64_XZ).checksum(body.as_bytes());
    fs::write(&file, format!("{body}checksum {checksum:016x}\n")).unwrap();
    let message = queens.verify().unwrap_err().to_string();
    assert!(message.contains("does not agree"), "{message}");

    fs::remove_file(&file).unwrap();
    assert!(
        queens
            .verify()
            .unwrap_err()
            .to_string()
            .contains("cannot read")
    );
}

#[test]
fn a_total_of_queens_is_held_to_the_symmetric_placements() {
    let folder = tempdir().unwrap();
    // OEIS A000170.
    for (side, total) in [
        (1, 1),
        (2, 0),
        (4, 2),
        (5, 10),
        (6, 4),
        (8, 92),
        (13, 73_712),
    ] {
        let file = folder.path().join(side.to_string());
        on(Queen, side).checkpoint(&file).count().unwrap();
        let residue = merge([&file]).unwrap().confirmed_modulo_8();
        assert_eq!(residue, Some((total % 8) as u8));
    }
    let file = folder.path().join("13");
    let unchecked = Shards::new([&file]).unchecked().merge().unwrap();
    assert_eq!(unchecked.confirmed_modulo_8(), None);
    let cancel = Cancel::new();
    cancel.cancel();
    assert!(Shards::new([&file]).cancel_with(&cancel).merge().is_err());
    let good = fs::read_to_string(&file).unwrap();
    for wrong in 73_713..73_720 {
        let body = good[..good.find("checksum").unwrap()].replace("73712", &wrong.to_string());
        let checksum = crc::Crc::<u64>::new(&crc::CRC_64_XZ).checksum(body.as_bytes());
        fs::write(&file, format!("{body}checksum {checksum:016x}\n")).unwrap();
        let message = merge([&file]).unwrap_err().to_string();
        assert!(message.contains("modulo 8"), "{message}");
    }
    let file = folder.path().join("marked");
    let marked = on(Queen, 8).without([Square::new(0, 1)]);
    marked.checkpoint(&file).count().unwrap();
    assert_eq!(merge([&file]).unwrap().confirmed_modulo_8(), None);
}

#[test]
fn a_spot_check_is_of_a_task_of_its_shard_or_says_why_not() {
    let queens = on(Queen, 15);
    let check = queens.spot_check().unwrap();
    let (index, of) = check.task();
    assert_eq!(queens.clone().shard(index, of).spot_check().unwrap(), check);
    for (question, cause) in [
        (queens.clone().method(Method::Halves), "only the quarters"),
        (queens.shard(of, of + 1), "nothing was checked"),
        (on(Amazon, 12), "keep their colour"),
    ] {
        let message = question.spot_check().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn each_reported_task_is_the_shard_that_it_names() {
    let queens = on(Queen, 13).method(Method::Quarters);
    let (sender, reports) = std::sync::mpsc::channel();
    let reporting = queens.clone().shard(1, 2).on_task(move |shard, count| {
        sender.send((shard, count.clone())).unwrap();
    });
    let total = reporting.count().unwrap();
    let reports: Vec<_> = reports.try_iter().collect();
    assert!(reports.len() > 3);
    for ((index, of), count) in &reports {
        assert_eq!(queens.clone().shard(*index, *of).count().unwrap(), *count);
    }
    assert_eq!(
        reports
            .into_iter()
            .map(|report| report.1)
            .sum::<menace::placement::Count>(),
        total
    );
    assert!(matches!(
        reporting.distinct().count(),
        Err(CountError::Contradictory(_))
    ));
}

#[test]
fn a_count_resumes_where_it_stopped_and_then_answers_at_once() {
    let folder = tempdir().unwrap();
    let (question, file) = (on(Queen, 12), folder.path().join("queens"));
    interrupt(&question, &file, 0.3);
    interrupt(&question, &file, 0.6);
    let resumed = on("rook+bishop".parse::<RuntimePiece>().unwrap(), 12).checkpoint(&file);
    assert_eq!(
        resumed
            .clone()
            .on_progress(|done| assert!(done.fraction() > 0.6))
            .count()
            .unwrap(),
        14_200
    );
    assert_eq!(
        resumed
            .on_progress(|_| panic!("no work is left"))
            .count()
            .unwrap(),
        14_200
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn shards_of_any_question_merge_to_its_total() {
    let given = [Square::new(0, 1)];
    for question in [
        on(Queen, 9).distinct(),
        on(King, 4).pieces(Pieces::Max).distinct(),
        on(Zebra, 6).given(given),
        Placements::by_rule(|a, b| a.row() + b.column() == 3).on(Board::square(4)),
    ] {
        let folder = tempdir().unwrap();
        let files = [0, 1, 2, 3, 4].map(|shard| folder.path().join(shard.to_string()));
        for (shard, file) in (0..).zip(&files) {
            question
                .clone()
                .shard(shard, 5)
                .checkpoint(file)
                .count()
                .unwrap();
        }
        assert_eq!(merge(&files).unwrap().counts(), [question.count().unwrap()]);
    }
    let (folder, each) = (tempdir().unwrap(), on(Queen, 6).given(given));
    let files = [0, 1].map(|shard| folder.path().join(shard.to_string()));
    for (shard, file) in (0..).zip(&files) {
        each.clone()
            .shard(shard, 2)
            .checkpoint(file)
            .count_each()
            .unwrap();
    }
    assert_eq!(merge(&files).unwrap().counts(), each.count_each().unwrap());
}

#[test]
fn merge_names_every_shard_that_is_amiss() {
    let folder = tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    let shard = |index| on(Queen, 13).shard(index, 5);
    shard(0).checkpoint(file("a")).count().unwrap();
    shard(0).checkpoint(file("b")).count().unwrap();
    interrupt(&shard(2), &file("c"), 0.2);
    let error = merge(["a", "b", "c"].map(file)).unwrap_err();
    let CheckpointError::Incomplete {
        unfinished,
        repeated,
        missing,
        ..
    } = &error
    else {
        panic!("{error}");
    };
    assert_eq!(*unfinished, [(2, file("c"))]);
    assert_eq!(*repeated, [(0, vec![file("a"), file("b")])]);
    assert_eq!(*missing, [1..2, 3..5]);
    let message = error.to_string();
    for fault in [
        "0 is repeated",
        "1 is missing",
        "2 is unfinished",
        "3 is missing",
        "4 is missing",
    ] {
        assert!(message.contains(fault), "{message}");
    }
    for (name, stranger, difference) in [
        (
            "side",
            on(Queen, 9).shard(1, 5),
            "board=9x9, not board=13x13",
        ),
        ("number", on(Queen, 13).shard(1, 6), "one of 6 shards"),
        ("cut", shard(1).method(Method::Bitsets), "bitsets/1"),
    ] {
        stranger.checkpoint(file(name)).count().unwrap();
        let message = merge(["a", name].map(file)).unwrap_err().to_string();
        assert!(message.contains(difference), "{message}");
    }
}

#[test]
fn a_file_that_cannot_be_used_is_refused_by_its_cause_and_left_alone() {
    let folder = tempdir().unwrap();
    let file = stored("plain", &folder);
    let good = fs::read_to_string(&file).unwrap();
    let bishops = on(Bishop, 5).checkpoint(&file);
    for (content, question, cause) in [
        (good.replace("sum=", "sum=1"), &bishops, "is damaged"),
        (good[..good.len() / 2].to_owned(), &bishops, "is damaged"),
        (good.replacen('m', "n", 1), &bishops, "is damaged"),
        (
            good.replace("checkpoint 1", "checkpoint 3"),
            &bishops,
            "newer version",
        ),
        (
            "Dear diary\n".to_owned(),
            &bishops,
            "not a menace checkpoint",
        ),
        (String::new(), &bishops, "not a menace checkpoint"),
        (
            good.clone(),
            &bishops.clone().distinct(),
            "it has distinct=no, not distinct=yes",
        ),
        (
            good.clone(),
            &bishops.clone().shard(0, 2),
            "it has shard 0/1, not 0/2",
        ),
    ] {
        fs::write(&file, &content).unwrap();
        let message = question.count().unwrap_err().to_string();
        assert!(message.contains(cause), "{content}: {message}");
        assert_eq!(fs::read_to_string(&file).unwrap(), content);
    }
}

#[test]
fn no_change_of_one_byte_gives_a_wrong_total() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("queens");
    on(Queen, 8).checkpoint(&file).count().unwrap();
    let good = fs::read(&file).unwrap();
    for index in 0..good.len() {
        let mut bad = good.clone();
        bad[index] ^= 1;
        fs::write(&file, bad).unwrap();
        assert!(
            merge([&file])
                .ok()
                .is_none_or(|merged| merged.counts() == [92] && index + 1 == good.len())
        );
    }
}

#[test]
fn a_file_in_use_is_refused() {
    let folder = tempdir().unwrap();
    let question = on(Queen, 8).checkpoint(folder.path().join("queens"));
    let (second, (report, reported)) = (
        Mutex::new(Some(question.clone())),
        std::sync::mpsc::channel(),
    );
    let meanwhile = move |_| {
        if let Some(second) = second.lock().unwrap().take() {
            report.send(second.count()).unwrap();
        }
    };
    assert_eq!(question.on_progress(meanwhile).count().unwrap(), 92);
    assert!(matches!(
        reported.recv().unwrap(),
        Err(CountError::Checkpoint(CheckpointError::InUse(_)))
    ));
}

#[test]
fn a_failed_save_is_reported_and_the_last_state_stays() {
    let folder = tempdir().unwrap();
    let file = stored("plain", &folder);
    let before = fs::read(&file).unwrap();
    fs::create_dir(folder.path().join(".plain.new")).unwrap();
    let message = on(Bishop, 5)
        .checkpoint(&file)
        .count()
        .unwrap_err()
        .to_string();
    assert!(message.contains("cannot save"), "{message}");
    assert_eq!(fs::read(&file).unwrap(), before);
}

#[test]
fn a_single_task_says_so_and_writes_nothing() {
    let folder = tempdir().unwrap();
    let result = on(Rook, 20).checkpoint(folder.path().join("rooks")).count();
    assert!(matches!(
        result,
        Err(CountError::Indivisible {
            method: Method::Formulas,
            ..
        })
    ));
    assert!(matches!(
        on(Rook, 20).shard(0, 2).count(),
        Err(CountError::Indivisible { .. })
    ));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_long_count_resumes_unasked_and_leaves_no_file() {
    use std::sync::{Arc, Mutex};
    use std::time::Duration;

    let folder = tempfile::tempdir().unwrap();
    let state = folder.path().join("state");
    let queens = Placements::of(menace::pieces::Queen).method(Method::Plain);
    let saving = |time| {
        queens
            .clone()
            .checkpoint_if_longer(time, &state, |file| _ = file.unwrap())
    };
    let files = || std::fs::read_dir(&state).map_or(0, Iterator::count);
    let stopped_halfway = |time| {
        let (cancel, seen) = (menace::Cancel::new(), Arc::new(Mutex::new(Vec::new())));
        let log = Arc::clone(&seen);
        let question = saving(time).cancel_with(&cancel).on_progress(move |done| {
            log.lock().unwrap().push(done.fraction());
            if done.fraction() > 0.5 {
                cancel.cancel();
            }
        });
        assert!(matches!(question.count(), Err(CountError::Cancelled)));
        seen.lock().unwrap()[0]
    };
    stopped_halfway(Duration::MAX);
    assert_eq!(files(), 0);
    assert!(stopped_halfway(Duration::ZERO) < 0.1);
    assert!(stopped_halfway(Duration::ZERO) > 0.5);
    assert_eq!(files(), 1);
    assert_eq!(saving(Duration::ZERO).count().unwrap(), 92);
    assert_eq!(files(), 0);

    let no_folder = tempfile::NamedTempFile::new().unwrap();
    let unsaved = queens.checkpoint_if_longer(Duration::ZERO, no_folder.path(), |file| {
        assert!(file.is_err());
    });
    assert_eq!(unsaved.count().unwrap(), 92);
}
