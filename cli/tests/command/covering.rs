//! The covering rules, the other boards and graphs, as a script sees them.

const PETERSEN: &str = "IheA@GUAo\n";
const TOWNS: &str = "Oslo,Bergen\nOslo,\"Mo, Rana\"\nBergen,<Voss>\n";

fn run(arguments: &str, input: &str) -> (i32, String, String) {
    crate::run(shell_words::split(arguments).unwrap(), input)
}

#[test]
fn questions_get_their_answers() {
    for (arguments, input, expected) in [
        ("count queen 8 --rule dominating --pieces fewest", "", "5\n"),
        (
            "count queen 8 --rule Dominating --pieces min --distinct",
            "",
            "638\n",
        ),
        (
            "count wazir 1x3 --rule dominating --pieces each",
            "",
            "0 0\n1 1\n2 3\n3 1\n",
        ),
        ("count wazir 1x3 --rule dominating --without a1", "", "2\n"),
        (
            "count wazir 1x3 --rule dominating --without a1 --exempt a1",
            "",
            "3\n",
        ),
        ("count queen 8 --pieces min", "", "1\n"),
        ("count rook hexagon:4 --pieces 7", "", "28\n"),
        (
            "table wazir --board triangle:n --sizes 1..2 --rule dominating --format bfile",
            "",
            "1 1\n2 7\n",
        ),
        (
            "table king --board nxnxn --sizes 2..3 --pieces 2 --format bfile",
            "",
            "2 0\n3 193\n",
        ),
        ("count --graph -", PETERSEN, "76\n"),
        ("count --graph - --rule maximal --distinct", PETERSEN, "2\n"),
        (
            "count --graph - --given 'Mo, Rana' --without Bergen,Oslo",
            TOWNS,
            "2\n",
        ),
        (
            "show --graph - --rule total --pieces min",
            TOWNS,
            "{Oslo, Bergen}\n",
        ),
        (
            "show --graph - --rule total --pieces fewest --json",
            TOWNS,
            "{\"vertices\":[\"Oslo\",\"Bergen\"]}\n",
        ),
        (
            "show rook triangle:3 --pieces 2",
            "",
            "   3 .\n  2 . R\n 1 R . .\n  a b c\n",
        ),
        (
            "show rook hexagon:2 --pieces 3",
            "",
            "     a b\n  3 R . c\n 2 . . R\n  1 R .\n",
        ),
        ("show rook 2x1x2 --pieces 2", "", "2 . R\n\n1 R .\n  a b\n"),
        (
            "show rook mobius:2x3 --pieces 1",
            "",
            "2 . . . -> 1\n1 R . . -> 2\n  a b c\n",
        ),
    ] {
        let (status, output, messages) = run(arguments, input);
        assert_eq!((status, &*output), (0, expected), "{arguments}: {messages}");
    }
}

#[test]
fn faults_are_named() {
    for (arguments, input, cause) in [
        ("count rook triangle:3 --torus", "", "only a rectangle"),
        ("count rook pentagon:3", "", "triangle:8"),
        ("count rook 3 --rule best", "", "dominating"),
        ("count rook 3 --graph -", "", "cannot be used with"),
        (
            "count rook 3 --rule total --pieces fewest --checkpoint none",
            "",
            "no sum",
        ),
        ("count --graph - --given Paris", TOWNS, "no vertex `Paris`"),
        ("count --graph -", "a b\nb b", "standard input: line 2:"),
        ("count --graph no-such-graph", "", "no-such-graph"),
    ] {
        let (status, _, messages) = run(arguments, input);
        assert!(
            status == 2 && messages.contains(cause),
            "{arguments}: {messages}"
        );
    }
    let (status, output, messages) = run("count knight 3 --rule total --pieces fewest", "");
    assert!((status, &*output) == (0, "0\n") && messages.contains("no number of pieces"));
}

#[test]
fn a_name_stays_text_in_a_picture() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let arguments = [
        "show",
        "--graph",
        "-",
        "--svg",
        file.path().to_str().unwrap(),
    ];
    assert_eq!(crate::run(arguments, TOWNS).0, 0);
    let picture = std::fs::read_to_string(&file).unwrap();
    assert!(picture.contains("&lt;Voss&gt;") && !picture.contains("<Voss>"));
}
