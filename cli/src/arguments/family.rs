//! `--sizes` and `--board`: a family of boards, one for each n.

use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, ensure};
use menace::board::Board;

pub(crate) fn parse_sizes(text: &str) -> Result<RangeInclusive<u16>, String> {
    let ends = text
        .split_once("..=")
        .or_else(|| text.split_once(".."))
        .unwrap_or((text, text));
    let end = |digits: &str| {
        digits
            .trim()
            .parse()
            .ok()
            .filter(|&n| usize::from(n) <= Board::MAX_SIDE)
    };
    match (end(ends.0), end(ends.1)) {
        (Some(first), Some(last)) if first <= last => Ok(first..=last),
        _ => Err(format!(
            "expected a rising range within 0..{}, such as 2..10",
            Board::MAX_SIDE
        )),
    }
}

/// `times` · n + `plus`.
#[derive(Clone, Copy)]
struct Side {
    times: i32,
    plus: i32,
}

impl Side {
    fn parse(text: &str) -> Option<Self> {
        let Some((before, after)) = text.split_once('n') else {
            return Some(Self {
                times: 0,
                plus: text.parse().ok()?,
            });
        };
        let times = if before.is_empty() {
            1
        } else {
            before.trim_end_matches('*').parse().ok()?
        };
        let plus = match after {
            "" => 0,
            _ => after
                .parse()
                .ok()
                .filter(|_| after.starts_with(['+', '-']))?,
        };
        Some(Self { times, plus })
    }
}

#[derive(Clone)]
pub(crate) struct Family {
    rows: Side,
    columns: Side,
}

impl FromStr for Family {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.to_lowercase();
        let (rows, columns) = text.split_once(['x', '×']).unwrap_or((&text, &text));
        let side = |text: &str| {
            let tight = text
                .trim()
                .trim_matches(['(', ')'])
                .replace(" +", "+")
                .replace("+ ", "+");
            Side::parse(&tight.replace(" -", "-").replace("- ", "-"))
        };
        let sides = side(rows)
            .zip(side(columns))
            .filter(|(rows, columns)| rows.times != 0 || columns.times != 0);
        let (rows, columns) =
            sides.ok_or("expected a size in terms of n, such as 6xn, 10x2n or 2n+1")?;
        Ok(Self { rows, columns })
    }
}

impl Family {
    pub(crate) fn board(&self, n: u16) -> anyhow::Result<Board> {
        let length = |side: Side| {
            let length = i64::from(side.times) * i64::from(n) + i64::from(side.plus);
            ensure!(
                (0..=Board::MAX_SIDE as i64).contains(&length),
                "a side would be {length}"
            );
            Ok(length as usize)
        };
        let board = length(self.rows).and_then(|rows| Ok(Board::new(rows, length(self.columns)?)));
        board.with_context(|| {
            format!(
                "for n = {n} the board is not within 0 to {}",
                Board::MAX_SIDE
            )
        })
    }
}
