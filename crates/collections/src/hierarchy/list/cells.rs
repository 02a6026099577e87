//! What a spreadsheet adds to a list: separators, quotes, headings and errors.

use super::marks::{self, SEPARATORS, Sign, is_lax_sign, is_sign};

/// Cuts at the separators that are not in quotes.
pub(super) fn split(text: &str, separates: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let mut in_quotes = false;
    text.split(move |character| {
        in_quotes ^= character == '"';
        !in_quotes && separates(character)
    })
}

pub(super) fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    let inside = cell
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inside.map_or(cell, str::trim)
}

/// The sign that is all of a cell.
pub(super) fn sign_in(cell: &str) -> Option<Sign> {
    let (sign, rest) = marks::leading_sign(cell.trim_matches(' '))?;
    rest.is_empty().then_some(sign)
}

/// The separator of a row in which a sign has a cell of its own, between two others.
pub(super) fn separator_of(text: &str) -> Option<char> {
    // Most lines have no separator, and one pass over the bytes tells so.
    (text.bytes()).find(|&byte| SEPARATORS.contains(&byte.into()))?;
    SEPARATORS.into_iter().find(|&separator| {
        let mut cells = text.split(separator);
        let _outer = (cells.next(), cells.next_back());
        cells.any(|cell| sign_in(cell).is_some())
    })
}

/// The line by which Excel names its separator.
pub(super) fn is_separator_note(text: &str) -> bool {
    let note = marks::trim(text).trim_matches('"');
    note.trim_end_matches(SEPARATORS) == "sep="
}

pub(super) fn is_error(text: &str) -> bool {
    const ERRORS: [&str; 7] = ["N/A", "REF!", "DIV/0!", "VALUE!", "NAME?", "NUM!", "NULL!"];
    text.strip_prefix('#')
        .is_some_and(|rest| ERRORS.iter().any(|error| rest.starts_with(error)))
}

/// A row that could head the columns, such as `Lower,Sign,Higher,Remarks`.
pub(super) struct Headings {
    cells: Vec<String>,
    separator: char,
}

impl Headings {
    pub(super) fn of(text: &str) -> Option<Self> {
        let is_heading = |cell: &String| {
            cell.starts_with(char::is_alphabetic)
                && !cell.contains(|mark| is_sign(mark) || is_lax_sign(mark))
        };
        SEPARATORS.into_iter().find_map(|separator| {
            let cells = marks::trim(text).split(separator);
            let cells: Vec<_> = cells.map(|cell| unquoted(cell).to_owned()).collect();
            (cells.len() >= 3 && cells.iter().all(is_heading)).then_some(Self { cells, separator })
        })
    }

    /// The cells that would be names, were this a comparison with a broken sign.
    pub(super) fn operands(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().step_by(2).map(String::as_str)
    }

    /// Under further headings, a row's one sign and its two neighbours, without the other cells.
    pub(super) fn comparison_in<'a>(&self, row: &'a str) -> Option<&'a str> {
        if self.cells.len() == 3 || marks::skip(row).starts_with('#') {
            return None;
        }
        let cells: Vec<_> = split(row, |mark| mark == self.separator).collect();
        let mut without_heading = cells.iter().skip(self.cells.len());
        if without_heading.any(|cell| !marks::trim(cell).is_empty()) {
            return None;
        }
        let signs: Vec<_> = (0..cells.len())
            .filter(|&at| sign_in(cells[at]).is_some())
            .collect();
        let start_of = |at: usize| cells[..at].iter().map(|cell| cell.len() + 1).sum::<usize>();
        match signs[..] {
            [sign] if (1..cells.len() - 1).contains(&sign) => {
                Some(&row[start_of(sign - 1)..start_of(sign + 2) - 1])
            }
            _ => None,
        }
    }
}
