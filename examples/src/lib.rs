//! The programs are in `examples/`. Run one with `cargo run --release --example NAME`.

#[cfg(doctest)]
#[doc = include_str!("../../docs/pieces.md")]
struct PiecesPage;
