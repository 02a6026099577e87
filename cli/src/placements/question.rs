//! The arguments that say what to place, shared by `count`, `show` and `table`.

use anyhow::Context;
use clap::{Args, ValueEnum};
use menace::board::{Board, Wrap};
use menace::placement::{Count, CountError, InstructionSet, Method, Pieces, Placements, Plan};

use super::watched;
use crate::arguments::lists::{squares, subject, with_given};
use crate::arguments::numbers::{Amount, parse_amount};
use crate::failure::Failure;
use crate::resources::Resources;
use crate::terminal::note;

#[derive(Args)]
pub(crate) struct PieceAndSize {
    /// A name (amazon), Betza notation (QNN), a sum (rook+knight), or an army (king=2,rook=1)
    pub(super) piece: String,
    /// One side (8), or rows by columns (6x9)
    #[arg(allow_negative_numbers = true)]
    size: String,
}

impl PieceAndSize {
    pub(super) fn board(&self) -> Result<Board, Failure> {
        self.size.parse().map_err(Failure::bad_input)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Question")]
pub(crate) struct Question {
    /// A number, any, max (count the placements of as many as fit), most (say how many fit) or each [default: the shorter side]
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = parse_amount)]
    pieces: Option<Amount>,
    /// Join the last row or column to the first
    #[arg(long)]
    wrap: Option<Edges>,
    /// The same as --wrap both
    #[arg(long, conflicts_with = "wrap")]
    torus: bool,
    /// Count placements as one if a symmetry of the question takes one to the other
    #[arg(long)]
    distinct: bool,
    /// Squares that hold a piece already: a1,c2, or king@a1 in an army
    #[arg(long, value_name = "SQUARES")]
    given: Vec<String>,
    /// Squares that stay empty: d4,e5
    #[arg(long, value_name = "SQUARES")]
    without: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Edges {
    Rows,
    Columns,
    Both,
}

pub(super) fn parse_method(text: &str) -> Result<Method, String> {
    text.parse().map_err(|_| {
        let names: Vec<_> = Method::ALL.iter().map(Method::to_string).collect();
        format!("expected one of {}", names.join(", "))
    })
}

impl Question {
    pub(super) fn amount(&self) -> Option<Amount> {
        self.pieces
    }

    pub(super) fn placements(
        &self,
        piece: &str,
        board: Board,
        method: Option<Method>,
        resources: &Resources,
    ) -> Result<Placements, Failure> {
        let mut placements = self.build(piece, board).map_err(Failure::bad_input)?;
        if let Some(method) = method {
            placements = placements.method(method);
        }
        if let Some((one, other)) = placements.clash()? {
            note(format!(
                "the given pieces on {one} and {other} attack each other"
            ));
        }
        Ok(placements.memory_limit(resources.memory_limit()))
    }

    fn build(&self, piece: &str, board: Board) -> anyhow::Result<Placements> {
        let wrap = match self.wrap {
            None if !self.torus => Wrap::Neither,
            Some(Edges::Rows) => Wrap::Rows,
            Some(Edges::Columns) => Wrap::Columns,
            None | Some(Edges::Both) => Wrap::Both,
        };
        let mut placements = subject(piece)?.on(board.wrapping(wrap));
        if let Some(Amount::Pieces(pieces)) = self.pieces {
            placements = placements.pieces(pieces);
        }
        if self.distinct {
            placements = placements.distinct();
        }
        placements = with_given(placements, &self.given.join(","))?;
        placements = placements.without(squares(&self.without.join(","))?);
        if let Some(cap) = std::env::var_os("MENACE_SIMD").filter(|cap| !cap.is_empty()) {
            let cap: InstructionSet = cap.to_string_lossy().parse().context("MENACE_SIMD")?;
            placements = placements.instruction_set(cap);
        }
        Ok(placements)
    }

    pub(super) fn plan(&self, placements: &Placements) -> Result<Plan, Failure> {
        watched(placements, |placements| match self.pieces {
            Some(Amount::Each) => placements.plan_each(),
            Some(Amount::Most) => placements.clone().pieces(Pieces::Max).plan(),
            _ => placements.plan(),
        })
    }

    /// One number, or one for each number of pieces.
    pub(super) fn answer(&self, placements: &Placements) -> Result<Vec<Count>, CountError> {
        match self.pieces {
            Some(Amount::Each) => placements.count_each(),
            Some(Amount::Most) => Ok(vec![Count::from(placements.most()? as u64)]),
            _ => Ok(vec![placements.count()?]),
        }
    }
}
