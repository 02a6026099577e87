//! The programs are in `examples/`. Run one with `cargo run --release --example NAME`.

#[cfg(doctest)]
#[doc = include_str!("../../docs/pieces.md")]
struct PiecesPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/games.md")]
struct GamesPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/chess.md")]
struct ChessPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/hierarchy.md")]
struct HierarchyPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/tree.md")]
struct TreePage;
