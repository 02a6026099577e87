//! `menace problem`, `menace value`, and `menace balance` for two armies.

use serde_json::{Value, json};

fn run(line: &str) -> (i32, String, String) {
    crate::run(line.split(' ').map(|word| word.replace('_', " ")), "")
}

fn object(line: &str) -> Value {
    let (status, out, err) = run(&format!("{line} --json"));
    assert_eq!(status, 0, "{line}: {err}");
    serde_json::from_str(&out).unwrap()
}

#[test]
fn a_problem_is_printed_with_its_diagram_or_as_json() {
    let (status, out, _) = run("problem #2 kbK5/pp6/1P6/8/8/8/8/R7");
    assert_eq!(status, 0);
    for part in [
        " 8  k  b  K ",
        "#2 (3+4): White mates in 2.\n",
        "1.Ra6! zugzwang\n",
        "Sound: 1 solution.\n",
    ] {
        assert!(out.contains(part), "{out}");
    }
    let help =
        object("problem h#2 8/8/1g6/8/3K3R/8/8/2k5_b_-_-_0_1 --piece g=grasshopper --intended 5");
    assert_eq!(help["keys"], json!(["b6e3", "c1b1", "c1d1"]));
    assert_eq!(
        (&help["solutions"], &help["sound"]),
        (&json!(5), &json!(true))
    );
    let direct = object("problem #2 B2k4/5K2/3N4/4RB2/1P6/2b5/8/R7 --tries");
    assert_eq!(
        direct["tries"][1]["refutation"],
        json!({"move": "c3e5", "san": "Bxe5"})
    );
    assert_eq!(object("problem #1 kbK5/pp6/1P6/8/8/8/8/R7")["solutions"], 0);
}

#[test]
fn a_value_has_an_interval_and_armies_share_the_first_move() {
    let worth = object("value archbishop --size 5x6 --games 8 --nodes 10");
    let figure = |value: &Value| value.as_f64().unwrap();
    let interval = figure(&worth["interval"][0])..figure(&worth["interval"][1]);
    assert!(interval.contains(&figure(&worth["value"])), "{worth}");
    assert_eq!(
        (&worth["games"], &worth["size"]),
        (&json!(8), &json!("5x6"))
    );
    let row = object(
        "balance chess --variant gardner --piece w=W --armies qqqqk,wwwwk --games 3 --nodes 100",
    );
    assert_eq!((&row["games"], &row["first"]), (&json!(4), &json!(1.0)));
}

#[test]
fn the_estimate_takes_a_size_and_gives_way_to_the_users_value() {
    let rook = |size| object(&format!("piece rook --size {size}"))["value"].as_f64();
    assert!(rook(6) < rook(8) && rook(8) < rook(12));
    let given = object("value camel --piece c=camel:1.75 --games 1 --nodes 1");
    assert_eq!(given["estimate"], 1.75);
}

#[test]
fn mistakes_are_named() {
    for (line, cause) in [
        ("problem mate2 k7/8/K7", "`mate2` is no stipulation"),
        ("problem #2 k7/8/KG6", "`G` is not defined"),
        ("problem #2 k7/8/K7 --nontrivial 1", "two whole numbers"),
        ("piece rook --size 17", "1 to 16 ranks"),
        ("value rook --piece c=camel:NaN", "worth in pawns"),
        ("value dragonfly", "dragonfly"),
        ("value rook --size 30", "5 to 16 ranks"),
        ("value rook --variant antichess", "material is no measure"),
        ("balance chess --armies rnbqkbnr", "with a comma"),
        ("balance chess --armies rnbqkbnr,rnbqqbnr", "royal piece"),
        ("balance hex --share-first-move", "only in chess"),
    ] {
        let (status, _, err) = run(line);
        assert!(status == 2 && err.contains(cause), "{line}: {err}");
    }
}

#[test]
#[cfg(unix)]
fn an_interrupt_ends_a_balance_after_the_strengths_so_far() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    use nix::sys::signal::{Signal, kill};

    let mut child = Command::new(env!("CARGO_BIN_EXE_menace"))
        .args("balance hex --games 2 --nodes 1,1000000000".split(' '))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().starts_with("1 node:"));
    let id = nix::unistd::Pid::from_raw(child.id() as i32);
    // Tests that run in the background inherit an ignored SIGINT.
    kill(id, Signal::SIGTERM).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(lines.next().is_none());
}
