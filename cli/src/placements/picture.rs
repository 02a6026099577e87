//! Boards with marks on them, as text and as SVG.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use anyhow::Context;
use menace::board::{Board, Square};
use svg::Document;
use svg::node::element::{Circle, Group, Path as Outline, Rectangle, Text, Title};

use crate::failure::Failure;

const CELL: usize = 40;
const MARGIN: usize = 30;
const LIGHT: &str = "#f0d9b5";
const DARK: &str = "#b58863";
const INK: &str = "#26221c";
const RED: &str = "#c0392b";

/// Beyond this, an outline for each square would make the file huge, so the board is drawn plain.
const MOST_CHEQUERED: usize = 100 * 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Piece(char),
    MoveOrCapture,
    Move,
    Capture,
}

impl Mark {
    fn symbol(self) -> char {
        match self {
            Self::Piece(letter) => letter,
            Self::MoveOrCapture => '*',
            Self::Move => 'o',
            Self::Capture => 'x',
        }
    }
}

pub(super) struct Picture {
    pub(super) board: Board,
    pub(super) marks: HashMap<Square, Mark>,
    /// Whether rows and columns carry their names.
    pub(super) labelled: bool,
}

fn column_name(column: usize) -> String {
    Square::new(0, column)
        .to_string()
        .trim_end_matches('1')
        .to_owned()
}

impl Picture {
    /// Row 1 is at the bottom, as on a chess diagram.
    pub(super) fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let (rows, columns) = (self.board.rows(), self.board.columns());
        let margin = rows.to_string().len();
        let width = column_name(columns.saturating_sub(1)).len();
        for row in (0..rows).rev() {
            if self.labelled {
                write!(out, "{:>margin$}", row + 1)?;
            }
            for column in 0..columns {
                match self.marks.get(&Square::new(row, column)) {
                    Some(mark) => {
                        let colour = if let Mark::Piece(_) = mark {
                            AnsiColor::Cyan
                        } else {
                            AnsiColor::Red
                        };
                        let style = Style::new().bold().fg_color(Some(colour.into()));
                        write!(out, " {style}{:>width$}{style:#}", mark.symbol())?;
                    }
                    None => write!(out, " {:>width$}", '.')?,
                }
            }
            writeln!(out)?;
        }
        if self.labelled {
            write!(out, "{:margin$}", "")?;
            (0..columns).try_for_each(|column| write!(out, " {:>width$}", column_name(column)))?;
            writeln!(out)?;
        }
        Ok(())
    }

    fn size(&self) -> (usize, usize) {
        (
            self.board.columns() * CELL + 2 * MARGIN,
            self.board.rows() * CELL + 2 * MARGIN,
        )
    }

    fn corner(&self, square: Square) -> (usize, usize) {
        (
            MARGIN + square.column() * CELL,
            MARGIN + (self.board.rows() - 1 - square.row()) * CELL,
        )
    }

    fn drawing(&self) -> Group {
        let (rows, columns) = (self.board.rows(), self.board.columns());
        let rectangle = |(x, y), (width, height), fill| {
            Rectangle::new()
                .set("x", x)
                .set("y", y)
                .set("width", width)
                .set("height", height)
                .set("fill", fill)
        };
        let mut group = Group::new().add(rectangle(
            (MARGIN, MARGIN),
            (columns * CELL, rows * CELL),
            LIGHT,
        ));
        if rows * columns <= MOST_CHEQUERED {
            // One element for each square would take a kilobyte of memory.
            let is_dark = |square: &Square| (square.row() + square.column()).is_multiple_of(2);
            let outline = |square| {
                let (x, y) = self.corner(square);
                format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z")
            };
            let outlines: String = self.board.squares().filter(is_dark).map(outline).collect();
            group = group.add(Outline::new().set("d", outlines).set("fill", DARK));
        }
        if self.labelled {
            for row in 0..rows {
                let centre = (MARGIN / 2, MARGIN + (rows - row) * CELL - CELL / 2);
                group = group.add(text((row + 1).to_string(), centre, 13, INK));
            }
            for column in 0..columns {
                let centre = (
                    MARGIN + column * CELL + CELL / 2,
                    MARGIN + rows * CELL + MARGIN / 2,
                );
                group = group.add(text(column_name(column), centre, 13, INK));
            }
        }
        let mut marks: Vec<_> = self.marks.iter().collect();
        marks.sort_by_key(|(square, _)| **square);
        marks.into_iter().fold(group, |group, (&square, &mark)| {
            let (left, top) = self.corner(square);
            let centre = (left + CELL / 2, top + CELL / 2);
            let disc = |radius, fill| {
                Circle::new()
                    .set("cx", centre.0)
                    .set("cy", centre.1)
                    .set("r", radius)
                    .set("fill", fill)
            };
            match mark {
                Mark::Piece(letter) => {
                    group
                        .add(disc(16, INK))
                        .add(text(letter.into(), centre, 19, "white"))
                }
                Mark::MoveOrCapture => group.add(disc(8, RED)),
                Mark::Move => group.add(disc(7, "none").set("stroke", RED).set("stroke-width", 3)),
                Mark::Capture => group.add(text("×".to_owned(), centre, 30, RED)),
            }
        })
    }
}

fn text(content: String, (x, y): (usize, usize), size: usize, fill: &str) -> Text {
    Text::new(content)
        .set("x", x)
        .set("y", y + size * 7 / 20)
        .set("font-size", size)
        .set("fill", fill)
}

/// Saves pictures of one size in a grid.
pub(super) fn save_svg(path: &Path, title: &str, pictures: &[Picture]) -> Result<(), Failure> {
    let (width, height) = pictures.first().map_or((0, 0), Picture::size);
    let across = (pictures.len() as f64).sqrt().ceil().max(1.0) as usize;
    let size = (across * width, pictures.len().div_ceil(across) * height);
    let mut document = Document::new()
        .set("viewBox", (0, 0, size.0, size.1))
        .set("width", size.0)
        .set("height", size.1)
        .set("font-family", "sans-serif")
        .set("text-anchor", "middle")
        .add(Title::new(title.replace(char::is_control, " ")))
        .add(
            Rectangle::new()
                .set("width", "100%")
                .set("height", "100%")
                .set("fill", "white"),
        );
    for (index, picture) in pictures.iter().enumerate() {
        let place = format!(
            "translate({} {})",
            index % across * width,
            index / across * height
        );
        document = document.add(picture.drawing().set("transform", place));
    }
    let saved = std::fs::write(path, format!("{document}\n"));
    saved
        .with_context(|| format!("cannot write {}", path.display()))
        .map_err(Failure::unfinished)
}

/// The letter that chess players would expect, or else the name's first that is still free.
pub(super) fn letter_for(name: &str, taken: &[char]) -> char {
    let usual = (name == "knight").then_some('N');
    let own = name
        .chars()
        .filter(char::is_ascii_alphabetic)
        .map(|letter| letter.to_ascii_uppercase());
    let mut letters = usual
        .into_iter()
        .chain(own)
        .chain('A'..='Z')
        .chain('0'..='9');
    letters
        .find(|letter| !taken.contains(letter))
        .unwrap_or('?')
}
