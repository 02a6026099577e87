//! `menace table`.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use anyhow::anyhow;
use clap::{Args, ValueEnum};
use menace::piece::Kind;
use menace::pieces::RuntimePiece;
use menace::placement::{Count, Method};
use serde_json::{Value, json};

use super::explanation::Explanation;
use super::question::{Question, parse_method};
use super::watched;
use crate::arguments::family::{Family, parse_sizes};
use crate::arguments::numbers::Amount;
use crate::failure::Failure;
use crate::resources::Resources;

/// Rows are printed before later ones are known, so columns are as wide as the default table needs.
const COLUMN_WIDTH: usize = 14;

/// Print counts for several pieces over a range of boards
#[derive(Args)]
#[command(after_help = "Examples:
  menace table
  menace table zebra --sizes 10..17 --explain
  menace table king --board 6xn --sizes 1..20 --pieces any --format bfile")]
pub(crate) struct Table {
    /// The pieces or armies, one a column
    #[arg(value_name = "PIECE", default_values = ["knight", "bishop", "rook", "queen", "amazon"])]
    columns: Vec<String>,
    /// The values of n, both ends included
    #[arg(long, value_name = "A..B", default_value = "2..10", value_parser = parse_sizes)]
    sizes: RangeInclusive<u16>,
    /// The board in terms of n: 6xn, 10x2n, 2n+1
    #[arg(long, value_name = "SIZE", default_value = "n")]
    board: Family,
    /// How to print it; bfile is the OEIS format for one piece
    #[arg(long, default_value = "text")]
    format: Format,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Overrule the planner's choice of algorithm
    #[arg(long, value_name = "NAME", value_parser = parse_method)]
    method: Option<Method>,
    /// Print the plan of each count with its estimated time and memory, and stop
    #[arg(long, conflicts_with = "format")]
    explain: bool,
    #[command(flatten)]
    question: Question,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Markdown,
    Csv,
    Json,
    Bfile,
}

impl Table {
    pub(crate) fn run(self, resources: &Resources) -> Result<(), Failure> {
        let format = if self.json { Format::Json } else { self.format };
        if format == Format::Bfile && self.columns.len() != 1 {
            return Err(Failure::bad_input(anyhow!(
                "a b-file holds one sequence: name one piece"
            )));
        }
        let boards = self.sizes.clone().map(|n| self.board.board(n));
        let boards = boards
            .collect::<Result<Vec<_>, _>>()
            .map_err(Failure::bad_input)?;
        let name = |text: &String| {
            text.parse::<RuntimePiece>().map_or_else(
                |_| text.replace(char::is_control, " "),
                |piece| piece.name().to_owned(),
            )
        };
        let mut printer = Printer {
            format,
            names: self.columns.iter().map(name).collect(),
            each: self.question.amount() == Some(Amount::Each),
            terms: 0,
            first: *self.sizes.start(),
        };
        for (n, board) in self.sizes.clone().zip(boards) {
            let questions = self.columns.iter().map(|piece| {
                self.question
                    .placements(piece, board, self.method, resources)
            });
            let questions = questions.collect::<Result<Vec<_>, _>>()?;
            if self.explain {
                for (name, question) in printer.names.iter().zip(&questions) {
                    let plan = Explanation::new(&self.question.plan(question)?, resources);
                    print_plan(n, name, &plan, self.json)?;
                }
                continue;
            }
            let cells = questions
                .iter()
                .map(|question| watched(question, |question| self.question.answer(question)));
            printer.row(n, &cells.collect::<Result<Vec<_>, _>>()?)?;
        }
        Ok(())
    }
}

fn print_plan(n: u16, piece: &str, plan: &Explanation, json: bool) -> io::Result<()> {
    let mut object = plan.to_json();
    (object["n"], object["piece"]) = (n.into(), piece.into());
    if json {
        writeln!(io::stdout(), "{object}")
    } else {
        writeln!(io::stdout(), "{n:>3} {piece}: {plan}")
    }
}

struct Printer {
    format: Format,
    names: Vec<String>,
    each: bool,
    first: u16,
    /// The lines of a b-file so far.
    terms: usize,
}

impl Printer {
    fn row(&mut self, n: u16, cells: &[Vec<Count>]) -> io::Result<()> {
        let texts = |cell: &Vec<Count>| cell.iter().map(Count::to_string).collect::<Vec<_>>();
        let mut out = io::stdout().lock();
        match self.format {
            Format::Bfile => cells[0].iter().try_for_each(|count| {
                self.terms += 1;
                writeln!(out, "{} {count}", usize::from(self.first) + self.terms - 1)
            }),
            Format::Json => {
                let mut object = json!({ "n": n });
                for (name, cell) in self.names.iter().zip(cells) {
                    object[name] = if self.each {
                        Value::from(texts(cell))
                    } else {
                        texts(cell).concat().into()
                    };
                }
                writeln!(out, "{object}")
            }
            Format::Text | Format::Markdown | Format::Csv => {
                if n == self.first {
                    self.line(&mut out, "n", &self.names)?;
                    if self.format == Format::Markdown {
                        writeln!(out, "|{}", "---|".repeat(cells.len() + 1))?;
                    }
                }
                let cells: Vec<_> = cells.iter().map(|cell| texts(cell).join(" ")).collect();
                self.line(&mut out, &n.to_string(), &cells)
            }
        }
    }

    fn line(&self, out: &mut impl Write, label: &str, cells: &[String]) -> io::Result<()> {
        match self.format {
            Format::Markdown => writeln!(out, "| {label} | {} |", cells.join(" | ")),
            // A piece's text has been parsed, so it has no quote and cannot start a formula.
            Format::Csv => {
                let quoted = cells.iter().map(|cell| {
                    if cell.contains(',') {
                        format!("\"{cell}\"")
                    } else {
                        cell.clone()
                    }
                });
                writeln!(out, "{label},{}", quoted.collect::<Vec<_>>().join(","))
            }
            _ => {
                write!(out, "{label:>3}")?;
                for (cell, name) in cells.iter().zip(&self.names) {
                    write!(out, " {cell:>0$}", COLUMN_WIDTH.max(name.len()))?;
                }
                writeln!(out)
            }
        }
    }
}
