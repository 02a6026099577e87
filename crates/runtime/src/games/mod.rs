//! The games that are chosen by name, and what can be done with any of them.
//!
//! To add a game, implement [`Playable`] and [`Staged`] for it and give it a line in [`GAMES`]. A front
//! end sees it as an [`AnyGame`], so the searches are compiled once, here. A page, which must be
//! small, takes only what it needs through a [`Visitor`].

mod any_game;
mod bundled;
pub mod clock;
mod console;
mod diagram;
pub mod entrant;
mod matches;
mod model;
mod perft;
mod playable;
mod scene;
mod search;
mod solve;
pub mod tables;
mod verdict;
mod with_chance;
mod with_pieces;

use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Context, anyhow, ensure};
use menace::Cancel;
use menace::games::chess::Variant;
use menace::games::{
    Breakthrough, Chess, ConnectFour, Hex, Maxit, Othello, Pig, PlacementGame, TicTacToe,
    TwentyFortyEight,
};

pub use any_game::{AnyGame, erase_game, erase_general_game};
use any_game::{Kind, open};
pub use bundled::parse_maxit_size;
pub use console::Seating;
pub use diagram::{Diagram, Mark, Tile};
pub use matches::{BalanceReport, Match, MatchReport};
pub use model::{Learnt, ModelFile, Training};
pub use playable::Playable;
pub use scene::{Man, Place, Scene, Staged, Visitor};
pub use search::Thinking;
pub use solve::Solver;
pub use verdict::Verdict;

/// A game in the list.
pub struct Listing {
    /// Its name, and then any others that it goes by.
    pub names: &'static [&'static str],
    pub help: &'static str,
    /// The flags that it takes, of those that not every game does.
    flags: &'static [&'static str],
}

macro_rules! games {
    ($($game:ty: $($name:literal)|+, $flags:expr, $help:literal;)*) => {
        pub const GAMES: &[Listing] =
            &[$(Listing { names: &[$($name),+], help: $help, flags: &$flags }),*];

        impl Setup {
            /// The game from `position`, or from its start. `seed` deals a random board.
            // A page never calls it, and so is spared compiling all that an `AnyGame` can do.
            #[cfg_attr(target_family = "wasm", inline)]
            pub fn open(&self, position: Option<&str>, seed: u64) -> anyhow::Result<Box<dyn AnyGame>> {
                match self.listing()?.names {
                    $([$($name),+] => open::<$game, _>(self, position, seed),)*
                    _ => unreachable!("each listing has its arm"),
                }
            }

            /// Gives `visitor` the type of the game.
            pub fn visit<V: Visitor>(&self, visitor: V) -> anyhow::Result<V::Output> {
                match self.listing()?.names {
                    $([$($name),+] => Ok(visitor.visit::<$game, _>(Kind::read_move)),)*
                    _ => unreachable!("each listing has its arm"),
                }
            }
        }
    };
}

games! {
    Maxit: "maxit", ["--size"], "A position is the grid by rows, then any moves: \"3,4/2,1 0,1\"";
    TicTacToe: "tictactoe" | "tic-tac-toe", [], "A position is the cells played, 1 to 9: 519";
    ConnectFour: "connect4" | "connect-four", [], "A position is the columns played, 1 to 7: 4453";
    Othello: "othello" | "reversi", [],
        "A position is 64 of X, O and -, from a1 to h8, then the side to move";
    Hex: "hex", ["--size"], "Join your two sides. A position is the cells played: \"d4 c3\"";
    Breakthrough: "breakthrough", [], "A race of pawns. A position is the moves played: \"a2b3 h7h6\"";
    Chess: "chess", ["--variant", "--variants", "--piece"],
        "A position is FEN, which sets the size of the board";
    PlacementGame: "placement", ["--size", "--piece"],
        "Place pieces in turn so that none attacks another. A position is the squares taken: a1,c2";
    Pig: "pig", ["--goal", "--players"],
        "A game of dice. A position is the banked points, the mover's first, then the turn's: \"30,42 12\"";
    TwentyFortyEight: "2048", ["--size", "--goal"],
        "A solitaire. A position is the tiles by rows, with 0 for none: 2,0/4,8";
}

/// Which game, and by which rules. The options are named after the flags of the command.
#[derive(Clone, Default)]
pub struct Setup {
    pub game: String,
    pub size: Option<String>,
    pub goal: Option<u32>,
    pub players: Option<usize>,
    pub variant: Option<String>,
    pub variants: Option<PathBuf>,
    pub piece: Vec<String>,
    /// The name and the rules that the options for chess come to, once they are needed.
    pub chess_rules: OnceLock<(String, Variant)>,
    /// The first position of chess that was read, from which others are read far sooner.
    pub first_position: OnceLock<Chess>,
}

impl Setup {
    /// The game in the list, if it takes all the options that are given.
    pub fn listing(&self) -> anyhow::Result<&'static Listing> {
        let is_named = |game: &&Listing| {
            game.names
                .iter()
                .any(|it| it.eq_ignore_ascii_case(&self.game))
        };
        let listing = (GAMES.iter().find(is_named))
            .with_context(|| format!("`{}` is none of {}", self.game, names(|_| true)))?;
        for (flag, _) in self.flags() {
            let takes = |game: &Listing| game.flags.contains(&flag);
            ensure!(takes(listing), "{flag} is only for {}", names(takes));
        }
        Ok(listing)
    }

    /// The options that are given, as flags with their values.
    pub fn flags(&self) -> Vec<(&'static str, String)> {
        let single = [
            ("--size", self.size.clone()),
            ("--goal", self.goal.map(|goal| goal.to_string())),
            ("--players", self.players.map(|count| count.to_string())),
            ("--variant", self.variant.clone()),
            (
                "--variants",
                (self.variants.as_ref()).map(|path| path.display().to_string()),
            ),
        ];
        let given = single
            .into_iter()
            .filter_map(|(flag, value)| Some((flag, value?)));
        given
            .chain(self.piece.iter().map(|piece| ("--piece", piece.clone())))
            .collect()
    }

    /// `--size` for a square board.
    fn side(&self) -> anyhow::Result<Option<usize>> {
        let read = |text: &str| {
            let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
            (rows
                .trim()
                .parse()
                .ok()
                .filter(|_| rows.trim() == columns.trim()))
            .ok_or_else(|| anyhow!("in --size: `{text}` is not the side of a square board"))
        };
        self.size.as_deref().map(read).transpose()
    }

    /// Refuses a position whose board is not the one that `--size` asks for.
    fn check_side(&self, rows: usize) -> anyhow::Result<()> {
        let size = self.side()?.unwrap_or(rows);
        ensure!(
            rows == size,
            "the board has {rows} rows, but --size is {size}"
        );
        Ok(())
    }
}

fn names(is_wanted: impl Fn(&Listing) -> bool) -> String {
    let names: Vec<_> = GAMES
        .iter()
        .filter(|game| is_wanted(game))
        .map(|game| game.names[0])
        .collect();
    (names.join(" and ")).replacen(" and", ",", names.len().saturating_sub(2))
}

/// What a front end lends to long work.
pub trait Host: Sync {
    /// The memory that the user has asked for, if any. Searches have a default that is plenty.
    fn chosen_memory(&self) -> Option<usize>;

    /// The most memory that may be used.
    fn memory_limit(&self) -> usize;

    /// Whether one search takes several threads, and so cannot be replayed.
    fn is_parallel(&self) -> bool;

    /// Runs `work` once. It has something to show for itself even if the user cuts it short.
    fn watch(&self, work: &mut dyn FnMut(&Cancel));

    /// Shows how far work has come, from 0 to 1.
    fn show_progress(&self, fraction: f64);

    /// Shows what a search has found so far.
    fn show_status(&self, status: String);
}

impl dyn Host + '_ {
    pub(crate) fn watched<T>(&self, work: impl FnOnce(&Cancel) -> T) -> T {
        let (mut work, mut result) = (Some(work), None);
        self.watch(&mut |cancel| result = work.take().map(|work| work(cancel)));
        result.expect("a host runs the work once")
    }
}
