//! Graphs as files have them, and the order in which one is swept.

use menace::board::Network;
use menace::placement::{Method, Rule};
use menace::prelude::*;
use rand::SeedableRng;
use rand::seq::SliceRandom;

/// Its vertices and its edges by name, or the error.
fn read(file: impl AsRef<[u8]>) -> String {
    match Network::read(file.as_ref()) {
        Ok(network) => {
            let name = |square| network.name(square).unwrap();
            let edges = network
                .edges()
                .map(|(one, other)| format!(" {}-{}", name(one), name(other)));
            format!("{}:{}", network.squares().len(), edges.collect::<String>())
        }
        Err(error) => error.to_string(),
    }
}

#[test]
fn each_format_is_read_as_programs_and_people_write_it() {
    for (file, expected) in [
        ("a b\nb c\nc b\nd", "4: a-b b-c"),
        ("target,source\na,b", "2: a-b"),
        ("c d\nc e", "3: c-d c-e"),
        ("a A\nA1 a1", "4: a-A A1-a1"),
        ("c d\nd e", "3: c-d d-e"),
        (
            "# title\r\n0 1 {}\r\n\r\n1\t2 {'weight': 3, 'a': 1} # so",
            "3: 0-1 1-2",
        ),
        (
            "sep=;\nSource;Target\n\"New York\";Oslo;\n;;\nOslo;San José",
            "3: New York-Oslo Oslo-San José",
        ),
        ("\"New York\" Oslo", "2: New York-Oslo"),
        (
            "c a title, at length\nc\np edge 4 2\ne 1 2\ne 3 2",
            "4: 1-2 2-3",
        ),
        ("p col 2 1\ne 1 2\ne 2 1", "2: 1-2"),
        ("p ds 3 1\n1 3", "3: 1-3"),
        // The example in McKay's description of the format.
        ("DQc\n", "5: 0-2 0-4 1-3 3-4"),
        (">>graph6<<DQc", "5: 0-2 0-4 1-3 3-4"),
        (&format!("~??~_{}", "?".repeat(325)), "63: 0-1"),
    ] {
        assert_eq!(read(file), expected, "{file}");
        let wide = std::iter::once(0xfeff).chain(file.encode_utf16());
        assert_eq!(
            read(wide.flat_map(u16::to_le_bytes).collect::<Vec<_>>()),
            expected
        );
    }
}

#[test]
fn a_broken_file_gets_its_line_and_the_reason() {
    for (file, line, cause) in [
        ("a b\n\nb b", 3, "`b` is joined to itself"),
        ("a b\nb c 2.5", 2, "leave out weights"),
        ("Ada Bo\nBO Cy", 2, "`BO` differs from `Bo` only"),
        ("Zo\u{eb} Bo\nCy Zoe\u{308}", 2, "spell them alike"),
        ("My graph of towns\na b", 1, "start a title with `#`"),
        ("3\n1 2", 1, "a title or a count"),
        ("3 2\n1 2\n2 3", 1, "the numbers of vertices and edges"),
        ("My towns\nfrom,to\na,b", 1, "or a title"),
        ("Petersen graph\n0 1\n1 2", 1, "or a title"),
        ("from,to", 1, "no edge follows"),
        ("a \"b", 1, "not closed"),
        ("(0, 1)\n(1, 2)", 1, "no brackets"),
        ("p edge 2 1\ne 0 1", 2, "no vertex 0"),
        ("p edge 2 1\ne 1 x", 2, "`x` is no whole number"),
        (
            "c cut short\np edge 3 3\ne 1 2",
            2,
            "promises 3 edges, but the file has 1",
        ),
        ("e 1 2", 1, "starts with a line `p edge"),
        ("p cnf 2 1\n1 -2 0", 1, "other than an undirected graph"),
        ("p edge 1048577 0", 1, "at most 1048576 vertices"),
        ("p edge 9 8388609", 1, "at most 8388608 edges"),
        ("DQ", 1, "take 2 more characters, not 1"),
        ("DQc\nDQc", 2, "one graph"),
        (":Fa@x^", 1, "sparse6"),
        ("~~~~~~~~", 1, "at most 1048576 vertices"),
        ("a b\nc\0d", 2, "NUL"),
    ] {
        let message = read(file);
        assert!(
            message.starts_with(&format!("line {line}:")) && message.contains(cause),
            "{file}: {message}"
        );
    }
    assert_eq!(read("# nothing\n"), "the file holds no graph");
    assert!(Network::new(2, [(0, 2)]).is_err());
}

/// In the order given, any of these would take far more memory.
#[test]
fn a_shuffled_board_is_swept_in_a_good_order() {
    for (piece, side, rule) in [
        ("W", 16, Rule::Independent),
        ("N", 9, Rule::Independent),
        ("K", 10, Rule::Dominating),
        ("N", 7, Rule::Maximal),
    ] {
        let (piece, board) = (
            piece.parse::<menace::pieces::RuntimePiece>().unwrap(),
            Board::square(side),
        );
        let mut squares: Vec<_> = board.squares().collect();
        squares.shuffle(&mut rand_chacha::ChaCha8Rng::seed_from_u64(1));
        let steps = |from| {
            piece
                .moves()
                .rays()
                .iter()
                .filter_map(move |ray| board.step(from, ray.step()))
        };
        let vertex = |square| squares.iter().position(|&other| other == square).unwrap();
        let edges = board
            .squares()
            .flat_map(|from| steps(from).map(move |to| (from, to)));
        let network = Network::new(
            squares.len(),
            edges.map(|(from, to)| (vertex(from), vertex(to))),
        )
        .unwrap();
        let sweep = if rule == Rule::Independent {
            Method::Frontier
        } else {
            Method::Needs
        };
        let on_the_graph = Placements::of_network(&network)
            .rule(rule)
            .method(sweep)
            .memory_limit(16 << 20);
        let on_the_board = Placements::of(&piece)
            .on(board)
            .rule(rule)
            .pieces(menace::placement::Pieces::Any);
        assert_eq!(on_the_graph.count().unwrap(), on_the_board.count().unwrap());
    }
}
