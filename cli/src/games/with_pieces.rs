//! The games that take pieces from the command line: chess and the placement game.

use anyhow::{Context, bail, ensure};
use menace::games::chess::Variant;
use menace::games::{Chess, PlacementGame};
use menace::pieces::{Queen, RuntimePiece};
use menace::prelude::*;

use super::Setup;
use super::picture::{Mark, Picture, Tile};
use super::playable::Playable;

/// A board with rank 1 at the bottom.
fn picture(board: Board, tile: impl Fn(Square) -> Tile) -> Picture {
    let (rows, columns) = (0..board.rows(), 0..board.columns());
    let tile = &tile;
    let rank = |row| {
        columns
            .clone()
            .map(move |column| tile(Square::new(row, column)))
    };
    let file = |column| Square::new(0, column).to_string().replace('1', "");
    Picture::new(rows.clone().rev().map(rank))
        .with_columns(columns.clone().map(file))
        .with_rows(rows.rev().map(|row| row + 1))
}

fn variant(setup: &Setup) -> anyhow::Result<Variant> {
    let mut variant: Variant = setup.variant.as_deref().unwrap_or("chess").parse()?;
    for definition in &setup.piece {
        let parts = definition.split_once('=');
        let Some((Ok(letter), piece)) = parts.map(|(key, piece)| (key.trim().parse(), piece))
        else {
            bail!(
                "--piece {definition}: for chess, write one letter and its piece, as in c=rook+knight"
            );
        };
        let piece = piece.parse::<RuntimePiece>();
        variant = variant.piece(
            letter,
            piece.with_context(|| format!("--piece {definition}"))?,
        );
    }
    Ok(variant)
}

impl Playable for Chess {
    const MOVE: &str = "two squares and any promotion, such as e2e4 or e7e8q. Capitals are White";
    const SIDES: Option<[&str; 2]> = Some(["White", "Black"]);

    fn fresh(setup: &Setup, _: u64) -> anyhow::Result<Self> {
        Ok(variant(setup)?.new_game()?)
    }

    fn read(setup: &Setup, text: &str) -> anyhow::Result<Self> {
        Ok(variant(setup)?.position(text)?)
    }

    fn fresh_text(&self) -> String {
        self.to_string()
    }

    fn picture(&self) -> Picture {
        picture(self.board(), |square| {
            let letter = self.letter(square);
            let side =
                |letter: char| [Player::First, Player::Second][usize::from(letter.is_lowercase())];
            Tile {
                text: letter.unwrap_or('.').to_string(),
                owner: letter.map(side),
                mark: Mark::Plain,
            }
        })
    }

    fn remark(&self) -> Option<&str> {
        (self.is_check() && self.status().turn().is_some()).then_some("Check.")
    }

    fn side_to_move(&self) -> Player {
        Self::side_to_move(self)
    }
}

impl Playable for PlacementGame {
    const MOVE: &str = "a square such as c2. [] marks the open ones";
    const SIDES: Option<[&str; 2]> = None;
    const OPENING_PLIES: u32 = 1;

    fn fresh(setup: &Setup, _: u64) -> anyhow::Result<Self> {
        ensure!(
            setup.piece.len() <= 1,
            "the placement game takes one --piece"
        );
        let piece = setup.piece.first().map(|text| text.parse()).transpose()?;
        let board = setup.size.as_deref().unwrap_or("8").parse()?;
        Ok(Self::new(piece.unwrap_or(RuntimePiece::of(Queen)), board)?)
    }

    fn read(setup: &Setup, text: &str) -> anyhow::Result<Self> {
        Ok(Self::fresh(setup, 0)?.after(text)?)
    }

    fn picture(&self) -> Picture {
        let mut open = Vec::new();
        self.moves(&mut open);
        picture(self.board(), |square| Tile {
            mark: Mark::open_if(open.contains(&square)),
            ..Tile::stone(self.is_taken(square).then_some(Player::First), ".")
        })
    }
}
