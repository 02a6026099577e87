//! The command's pieces, armies, squares, sizes and amounts. The first line picks the parser.
#![no_main]

use std::io::Cursor;

use menace::board::Shape;
use menace::pieces::RuntimePiece;
use menace::placement::Method;
use menace::prelude::*;
use menace_runtime::arguments::family::{Family, parse_sizes};
use menace_runtime::arguments::positions::Positions;
use menace_runtime::arguments::{lists, numbers, suite, uci};
use menace_runtime::games::entrant::{Entrant, parse_hypotheses};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    match text.lines().collect::<Vec<_>>()[..] {
        ["piece", text] => piece(text),
        ["uci", text] => _ = uci::parse(text),
        ["size", text] => size(text),
        ["amount", text] => amount(text),
        ["count", army, given, without] => _ = count(army, given, without),
        _ => file(bytes),
    }
});

fn piece(text: &str) {
    match text.parse::<RuntimePiece>() {
        Ok(piece) => {
            // Tables print a name with no escaping.
            let is_plain = |mark: char| mark.is_ascii_alphanumeric() || "_+(), ".contains(mark);
            assert!(piece.name().chars().all(is_plain), "{:?}", piece.name());
            assert_eq!(piece.name().parse(), Ok(piece));
        }
        Err(error) => assert_ne!(error.to_string(), ""),
    }
}

fn size(text: &str) {
    let fits = |board: Board| board.rows().max(board.columns()) <= Board::MAX_SIDE;
    if let Ok(board) = text.parse::<Board>() {
        assert!(fits(board));
        assert_eq!(board.to_string().parse(), Ok(board));
    }
    if let Ok(shape) = text.parse::<Shape>() {
        assert_eq!(shape.to_string().parse(), Ok(shape));
    }
    if let Ok(square) = text.parse::<Square>() {
        assert_eq!(square.to_string().parse(), Ok(square));
    }
    if let Ok(sizes) = parse_sizes(text) {
        assert!(!sizes.is_empty() && fits(Board::square((*sizes.end()).into())));
    }
    if let Ok(family) = text.parse::<Family>() {
        let boards = [0, 1, 10_000].into_iter().map(|n| family.board(n));
        assert!(
            boards
                .flatten()
                .all(|shape| shape.to_string().parse() == Ok(shape))
        );
    }
}

fn amount(text: &str) {
    assert_ne!(numbers::parse_bytes(text), Ok(0));
    assert_ne!(numbers::parse_depth(text), Ok(0));
    assert!(!numbers::parse_shard(text).is_ok_and(|(index, of)| index >= of));
    let _ = numbers::parse_amount(text);
    let _ = numbers::parse_time(text);
    let _ = text.parse::<Entrant>();
    let _ = parse_hypotheses(text);
}

/// Whatever parses is counted, alike by two methods.
fn count(army: &str, given: &str, without: &str) -> Result<(), Box<dyn std::error::Error>> {
    let board = Board::new(2, 3).into();
    let question = lists::with_given(lists::subject(army, Some(1))?, given, board)?;
    let question = question.without(lists::squares(without, board)?);
    let by = |method| question.clone().on(board).method(method).count();
    assert_eq!(by(Method::Plain)?, by(Method::Bitsets)?);
    Ok(())
}

fn file(bytes: &[u8]) {
    let mut positions = Positions::new(Cursor::new(bytes.to_vec()), String::new());
    while let Ok(Some(position)) = positions.next_position() {
        assert!(!position.is_empty() && !position.contains(['\r', '\n']));
        if let Ok((alone, _)) = suite::split_counts(&position, 2) {
            assert!(position.starts_with(alone));
        }
    }
}
