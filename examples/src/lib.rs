//! The programs are in `examples/`. Run one with `cargo run --release --example NAME`.

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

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

#[cfg(doctest)]
#[doc = include_str!("../../docs/covering.md")]
struct CoveringPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/boards.md")]
struct BoardsPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/endgames.md")]
struct EndgamesPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/chance.md")]
struct ChancePage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/whole-games.md")]
struct WholeGamesPage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/opponents.md")]
struct OpponentsPage;
