//! `menace piece`.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use menace::board::{Board, Square};
use menace::piece::{Kind, Path, Ray};
use menace::pieces::{self, RuntimePiece};
use serde_json::json;

use super::picture::{Mark, Picture, letter_for, save_svg};
use crate::failure::Failure;

/// How far from the piece its diagram reaches.
const REACH: isize = 7;

/// List the catalogue of pieces, or draw how one moves
#[derive(Args)]
#[command(after_help = "Examples:
  menace piece
  menace piece queen+nightrider --svg piece.svg")]
pub(crate) struct PieceCommand {
    /// A name (amazon), Betza notation (QNN) or a sum (rook+knight)
    piece: Option<String>,
    /// Also save the diagram as a picture
    #[arg(long, value_name = "FILE", requires = "piece")]
    svg: Option<PathBuf>,
    /// Print JSON, one object a line
    #[arg(long)]
    json: bool,
}

impl PieceCommand {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let mut out = anstream::stdout().lock();
        let Some(text) = &self.piece else {
            for (piece, aliases) in pieces::all() {
                if self.json {
                    write_json(&mut out, &piece)?;
                } else {
                    let line = format!(
                        "{:<17} {:<8} {}",
                        piece.name(),
                        piece.moves(),
                        aliases.join(", ")
                    );
                    writeln!(out, "{}", line.trim_end())?;
                }
            }
            return Ok(());
        };
        let piece: RuntimePiece = text.parse().map_err(Failure::bad_input)?;
        let (title, picture) = (
            format!("{}: {}", piece.name(), piece.moves()),
            diagram(&piece),
        );
        if self.json {
            write_json(&mut out, &piece)?;
        } else {
            writeln!(out, "{title}")?;
            picture.write_text(&mut out)?;
            writeln!(
                out,
                "* moves and captures, o only moves, x only captures; forward is up"
            )?;
            if piece.moves().rays().iter().any(|ray| is_too_long(*ray)) {
                writeln!(out, "Its leaps of more than {REACH} squares are not drawn.")?;
            }
            if piece.moves().rays().iter().any(|ray| is_hopping(*ray)) {
                writeln!(
                    out,
                    "Its hopping moves need another piece to hop, and are not drawn."
                )?;
            }
        }
        self.svg
            .map_or(Ok(()), |path| save_svg(&path, &title, &[picture]))
    }
}

fn is_too_long(ray: Ray) -> bool {
    let (rows, columns) = ray.step();
    rows.abs().max(columns.abs()) > REACH
}

fn is_hopping(ray: Ray) -> bool {
    !matches!(ray.path(), Path::Leap | Path::Lame)
}

/// The offsets within reach on an empty board.
fn targets(piece: &RuntimePiece, range: fn(Ray) -> u32) -> BTreeSet<[isize; 2]> {
    let along = |ray: Ray| {
        let (rows, columns) = ray.step();
        (1..=REACH)
            .take(range(ray) as usize)
            .map(move |steps| [steps * rows, steps * columns])
    };
    let rays = piece
        .moves()
        .rays()
        .iter()
        .copied()
        .filter(|&ray| !is_hopping(ray));
    rays.flat_map(along)
        .filter(|offset| offset.iter().all(|part| part.abs() <= REACH))
        .collect()
}

fn write_json(out: &mut impl Write, piece: &RuntimePiece) -> io::Result<()> {
    let (betza, captures) = (
        piece.moves().to_string(),
        targets(piece, Ray::capture_range),
    );
    writeln!(
        out,
        "{}",
        json!({ "name": piece.name(), "betza": betza, "captures": captures })
    )
}

fn diagram(piece: &RuntimePiece) -> Picture {
    let (moves, captures) = (
        targets(piece, Ray::quiet_range),
        targets(piece, Ray::capture_range),
    );
    let farthest = moves
        .union(&captures)
        .flatten()
        .map(|part| part.abs())
        .max()
        .unwrap_or(0);
    let reach = (farthest + 1).clamp(2, REACH);
    let square = |[rows, columns]: [isize; 2]| {
        Square::new((reach + rows) as usize, (reach + columns) as usize)
    };
    let mut marks = HashMap::from([(square([0, 0]), Mark::Piece(letter_for(piece.name(), &[])))]);
    for offset in moves.union(&captures) {
        let mark = match (moves.contains(offset), captures.contains(offset)) {
            (true, true) => Mark::MoveOrCapture,
            (true, false) => Mark::Move,
            (false, _) => Mark::Capture,
        };
        marks.insert(square(*offset), mark);
    }
    Picture {
        board: Board::square(2 * reach as usize + 1),
        marks,
        labelled: false,
    }
}
