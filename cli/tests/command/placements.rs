//! `count`, `merge`, `show`, `table` and `piece`, as a script would use them.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

fn run(arguments: &str) -> (i32, String, String) {
    crate::run(arguments.split(' '), "")
}

fn out(arguments: &str) -> String {
    let (status, out, errors) = run(arguments);
    assert_eq!(status, 0, "{arguments}: {errors}");
    out
}

fn object(arguments: &str) -> Value {
    serde_json::from_str(&out(arguments)).unwrap()
}

#[test]
fn count_prints_the_number_alone() {
    for (arguments, expected) in [
        ("queen 8", "92\n"),
        ("Rook+Knight 6", "94\n"),
        ("queen 7 --torus --distinct", "1\n"),
        ("queen 8 --given a1", "4\n"),
        ("queen 8 --without a1,h1", "84\n"),
        ("rook 2x3 --pieces each", "0 1\n1 6\n2 6\n"),
        ("king 3 --pieces most", "4\n"),
        ("king 1x4 --wrap columns --pieces max", "2\n"),
        ("king=2,rook=1 3x3", "4\n"),
        ("king=2,rook=1 3x3 --given king@a1", "2\n"),
        ("(1,4)=1,king=1 1x3", "2\n"),
        ("knight 0", "1\n"),
    ] {
        assert_eq!(out(&format!("count {arguments}")), expected, "{arguments}");
    }
    assert_eq!(
        object("count queen 8 --method rows --json"),
        json!({"method": "rows", "count": "92"})
    );
    assert!(out("count queen 24 --explain").starts_with("method: quarters\n"));
    let (_, count, note) = run("count queen 8 --given a1,b2");
    assert!(count == "0\n" && note.contains("a1 and b2 attack each other"));
}

#[test]
fn bad_input_exits_2_and_names_the_cause() {
    for (arguments, cause) in [
        ("count qeen 8", "did you mean `queen`?"),
        ("count QX 8", "bad Betza"),
        ("count queen -3", "`-3` is not a board size"),
        ("count queen 99999999999999999999", "from 0 to 10000"),
        ("count mao hexagon:3", "no meaning"),
        ("count king 3 --attacked 2..1", "rising range"),
        ("count king=2 3 --pieces 2", "its own numbers"),
        ("count king,rook 3", "needs its number"),
        ("count queen 8 --given j1", "j1 is off the 8x8 board"),
        ("count queen 8 --without 11", "not a square"),
        ("count \x1b[2Jfoo 8", "\\u{1b}[2Jfoo"),
        ("table --sizes 5..2", "rising range"),
        ("table --board n-3", "for n = 2"),
        ("table --format bfile", "one piece"),
        ("merge no-such-file", "cannot read"),
    ] {
        let (status, out, errors) = run(arguments);
        assert!(
            status == 2 && out.is_empty() && errors.contains(cause),
            "{arguments}: {errors}"
        );
    }
    assert_eq!(run("count knight 25 --memory 2G").0, 1);
    assert_eq!(run("count knight 40").0, 1);
    cargo_bin_cmd!("menace")
        .env("MENACE_SIMD", "mmx")
        .args(["count", "queen", "8"])
        .assert()
        .code(2);
}

#[test]
fn tables_come_in_every_format() {
    assert_eq!(
        out("table --sizes 3..4 --format csv"),
        "n,knight,bishop,rook,queen,amazon\n3,36,26,6,0,0\n4,412,260,24,2,0\n"
    );
    assert_eq!(
        out("table R(1,4) --sizes 2 --format csv"),
        "n,\"R(1,4)\"\n2,2\n"
    );
    assert_eq!(
        out("table rook --sizes 2 --board nx2n+1 --format markdown"),
        "| n | rook |\n|---|---|\n| 2 | 20 |\n"
    );
    assert_eq!(
        out("table rook --sizes 1..2 --pieces each --format bfile"),
        "1 1\n2 1\n3 1\n4 4\n5 2\n"
    );
    assert_eq!(
        object("table queen --sizes 8 --format json"),
        json!({"n": 8, "queen": "92"})
    );
}

#[test]
fn show_and_piece_draw() {
    assert_eq!(
        out("show queen 4"),
        "4 . . Q .\n3 Q . . .\n2 . . . Q\n1 . Q . .\n  a b c d\n"
    );
    assert_eq!(
        out("show queen 8 --all --distinct --json").lines().count(),
        12
    );
    assert_eq!(
        object("show king=1,rook=1 3 --json")["kinds"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    assert_eq!(
        object("piece shogi-knight --json"),
        json!({"name": "shogi_knight", "betza": "fN", "captures": [[2, -1], [2, 1]],
               "value": 0.72, "general_win": false, "longest": null})
    );
    assert_eq!(out("piece").lines().count(), 62);

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("queens.svg");
    cargo_bin_cmd!("menace")
        .args(["show", "queen", "6", "--all", "--svg"])
        .arg(&file)
        .assert()
        .success();
    assert_eq!(
        std::fs::read_to_string(file)
            .unwrap()
            .matches("<circle")
            .count(),
        4 * 6
    );
}

#[test]
fn shards_say_that_they_are_partial_and_merge() {
    let folder = tempfile::tempdir().unwrap();
    let menace = |arguments: &str| {
        cargo_bin_cmd!("menace")
            .current_dir(&folder)
            .args(arguments.split(' '))
            .assert()
    };
    for shard in 0..2 {
        let counted = menace(&format!(
            "count queen 10 --shard {shard}/2 --checkpoint s{shard}"
        ))
        .success();
        assert!(String::from_utf8_lossy(&counted.get_output().stderr).contains("partial"));
    }
    let merged = menace("merge s0 s1").stdout("724\n");
    assert!(String::from_utf8_lossy(&merged.get_output().stderr).contains("4 modulo 8"));
    let checked = menace("count queen 14 --shard 1/2 --spot-check").success();
    assert!(String::from_utf8_lossy(&checked.get_output().stdout).contains("agree"));
    menace("count queen 14 --shard 1/2").code(2);
    menace("count amazon 14 --spot-check").code(2);
    menace("merge s1").code(2).stdout("");
}

#[cfg(unix)]
#[test]
fn a_count_survives_sigterm_and_kill() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("queens");
    let command = || {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_menace"));
        command
            .args([
                "count",
                "queen",
                "14",
                "--method",
                "bitsets",
                "--checkpoint",
            ])
            .arg(&file);
        command
    };
    let mut counting = command().spawn().unwrap();
    while !file.exists() {
        assert!(counting.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    let terminate = format!("kill {}", counting.id());
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &terminate])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(counting.wait().unwrap().code(), Some(130));

    let mut counting = command().spawn().unwrap();
    while !folder.path().join(".queens.lock").exists() {
        assert!(counting.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    counting.kill().unwrap();
    counting.wait().unwrap();
    assert_eq!(command().output().unwrap().stdout, b"365596\n");
}

#[test]
fn a_table_explains_each_count() {
    let plans = out("table rook king --sizes 20..21 --explain --json");
    let plans: Vec<Value> = plans.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(plans.len(), 4);
    assert_eq!(
        [&plans[3]["n"], &plans[3]["piece"], &plans[3]["method"]],
        [&json!(21), &json!("king"), &json!("frontier")]
    );
    assert!(out("table rook --sizes 5 --explain").starts_with("  5 rook: formulas, about "));
    assert!(
        run("count king 24 --explain --method frontier --memory 30M")
            .2
            .contains("above the memory limit")
    );
}

#[test]
fn a_diagram_says_what_it_leaves_out() {
    assert!(out("piece (1,8)").contains("not drawn"));
    assert!(!out("piece (1,7)").contains("not drawn"));
}

#[test]
fn formula_prints_what_the_oeis_and_pari_take() {
    let kings = out("formula king --pieces 2");
    assert!(
        include_str!("../../../docs/few-pieces.md").contains(&kings),
        "{kings}"
    );
    assert!(out("formula nightrider --pieces 2").contains("][n%2 + 1] for n >= 0."));
    let wazirs = object("formula wazir --board 2xn --pieces any --json");
    let expected = json!({ "numerator": ["1", "1"], "denominator": ["1", "-2", "-1"], "proved": true, "from": 0, "closed_form": null });
    assert_eq!(wazirs, expected);
    assert_eq!(object("formula amazon --pieces 2 --json")["proved"], false);
    for (arguments, status, cause) in [
        ("formula king --pieces any", 1, "outgrows every recurrence"),
        ("formula king --pieces 40", 1, "too long"),
        ("formula king", 2, "needs the number of pieces"),
        (
            "formula king --pieces 2 --given a1",
            2,
            "no given or forbidden",
        ),
        ("formula king --pieces 2 --board 2n", 2, "such as 6xn"),
    ] {
        let (actual, _, errors) = run(arguments);
        assert!(
            actual == status && errors.contains(cause),
            "{arguments}: {actual} {errors}"
        );
    }
}

#[test]
fn a_table_takes_pieces_in_terms_of_n_and_pads_its_rows() {
    assert_eq!(
        out("table bishop --sizes 0..4 --pieces 2n-2 --format bfile"),
        "0 0\n1 1\n2 4\n3 8\n4 16\n"
    );
    let padded = out("table queen --sizes 2..3 --pieces each --pad --format csv");
    assert_eq!(padded, "n,queen\n2,1 4 0\n3,1 9 8 0\n");
    assert_eq!(run("count queen 8 --pieces n").0, 2);
    assert!(
        run("table rook --sizes 449..451 --format bfile")
            .2
            .contains("term 450 has over 1000 digits")
    );
}

#[test]
fn a_table_keeps_its_columns_apart() {
    assert_eq!(
        object("table queen Queen --sizes 4 --json"),
        json!({ "n": 4, "queen": "2", "queen (2)": "2" })
    );
    let (status, printed, errors) = run("table queen rook --sizes 40..41 --json");
    let rows: Vec<Value> = printed
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(
        status == 1 && errors.contains("queen is left out at n = 40"),
        "{errors}"
    );
    assert!(
        rows.len() == 2
            && rows
                .iter()
                .all(|row| row["queen"].is_null() && row["rook"].is_string())
    );
}

#[test]
fn show_draws_at_random_by_its_seed() {
    let draw = |seed: u32| {
        out(&format!(
            "show knight 40 --random --limit 2 --json --seed {seed}"
        ))
    };
    assert_eq!(draw(1), draw(1));
    assert_ne!(draw(1), draw(2));
    assert_eq!(out("show knight 8 --pieces 33 --random"), "");
}
