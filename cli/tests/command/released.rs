//! Released commands and flags keep their output and their status.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

const ANYTHING: &str = "…";

#[derive(Default)]
struct Case {
    input: String,
    output: String,
    status: i32,
}

impl Case {
    fn parse(text: &str) -> Self {
        let mut case = Self::default();
        for line in text.split_inclusive('\n') {
            match line.split_at_checked(2) {
                Some(("< ", input)) => case.input += input,
                Some(("? ", status)) => case.status = status.trim().parse().unwrap(),
                _ => case.output += line,
            }
        }
        case
    }
}

fn text_fits(expected: &str, found: &str) -> bool {
    let Some((start, rest)) = expected.split_once(ANYTHING) else {
        return expected == found;
    };
    found.strip_prefix(start).is_some_and(|found| {
        let mut places = (0..=found.len()).filter_map(|place| found.get(place..));
        places.any(|found| text_fits(rest, found))
    })
}

fn json_fits(expected: &Value, found: &Value) -> bool {
    match (expected, found) {
        (Value::Object(fields), _) => (fields.iter())
            .all(|(name, value)| found.get(name).is_some_and(|found| json_fits(value, found))),
        (Value::Array(items), Value::Array(found)) => {
            let mut pairs = items.iter().zip(found);
            items.len() == found.len() && pairs.all(|(item, found)| json_fits(item, found))
        }
        _ => expected == ANYTHING || expected == found,
    }
}

fn fits(expected: &str, found: &str) -> bool {
    let objects = |text: &str| {
        let lines = text.lines().map(|line| line.parse::<Value>().ok());
        lines.collect::<Option<Value>>().unwrap_or_default()
    };
    if expected.starts_with('{') {
        json_fits(&objects(expected), &objects(found))
    } else {
        text_fits(expected, found)
    }
}

#[test]
fn released_commands_print_what_they_printed() {
    let folder = tempfile::tempdir().unwrap();
    let mut changes = Vec::new();
    let cases: Vec<_> = include_str!("released.txt").split("\n$ menace ").collect();
    assert!(cases.len() > 100);
    for text in &cases[1..] {
        let (arguments, rest) = text.split_once('\n').unwrap();
        let case = Case::parse(rest);
        let result = cargo_bin_cmd!("menace")
            .args(shell_words::split(arguments).unwrap())
            .current_dir(&folder)
            .write_stdin(case.input)
            .output()
            .unwrap();
        let output = String::from_utf8(result.stdout).unwrap();
        if result.status.code() != Some(case.status) || !fits(&case.output, &output) {
            let (status, messages) = (result.status, String::from_utf8_lossy(&result.stderr));
            changes.push(format!(
                "$ menace {text}but now, with {status}:\n{output}{messages}"
            ));
        }
    }
    assert!(changes.is_empty(), "{}", changes.join("\n"));
}

#[test]
fn a_change_is_noticed() {
    assert!(fits("a … c\n", "a b c\n") && !fits("a … c\n", "a b c\nd\n"));
    let object = r#"{"a":"…","b":[1]}"#;
    assert!(fits(object, r#"{"a":0,"b":[1],"c":2}"#));
    for changed in [
        r#"{"b":[1]}"#,
        r#"{"a":0,"b":[1,2]}"#,
        r#"{"a":0,"b":["1"]}"#,
        "",
        "a",
    ] {
        assert!(!fits(object, changed), "{changed}");
    }
}
