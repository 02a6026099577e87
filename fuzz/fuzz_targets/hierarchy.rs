//! A list gives one answer, however its bytes arrive and whichever encoding it is saved in.
#![no_main]

use std::io::BufReader;

use menace::hierarchy::{ListReader, Order};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let reader = ListReader::new().exact_case(bytes.len().is_multiple_of(4));
    let reader = reader.pairs(bytes.len().is_multiple_of(5));
    let whole = answer(&reader, bytes, 4096);
    assert_eq!(whole, answer(&reader, bytes, 1));
    if let Ok(text) = str::from_utf8(bytes)
        && whole.is_ok()
        && !text.starts_with('\u{feff}')
    {
        let units = std::iter::once(0xfeff).chain(text.encode_utf16());
        let wide: Vec<_> = units.flat_map(u16::to_le_bytes).collect();
        assert_eq!(whole, answer(&reader, &wide, 3));
    }
});

fn answer(reader: &ListReader, bytes: &[u8], capacity: usize) -> Result<String, String> {
    let hierarchy = reader.read(BufReader::with_capacity(capacity, bytes));
    let hierarchy = hierarchy.map_err(|error| error.to_string())?;
    Ok(match hierarchy.order() {
        Order::Unique(names) => {
            assert!(!names.is_empty() && !names.contains(&""));
            hierarchy.join(&names)
        }
        Order::Unordered(one, other) => {
            assert_ne!(one, other);
            format!("{one:?} {other:?}")
        }
        Order::Cycle(cycle) => {
            let lines = cycle.edges().iter().map(|&edge| hierarchy.line_of(edge));
            format!("{:?}", lines.collect::<Option<Vec<_>>>().unwrap())
        }
    })
}
