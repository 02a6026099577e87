//! The layout of a list: a title, a count, and the comparisons.

use std::io::BufRead;

use super::cells::{self, Headings};
use super::syntax::{self, Line};
use super::{Hierarchy, ReadListError, marks};
use menace_base::text::{Lines, TextError};

/// With more lines than this and no count yet, the input is some other kind of file.
const MAX_TITLE_LINES: usize = 100;
/// Enough of a line to recognise it by.
const EXCERPT_CHARACTERS: usize = 80;

/// Reads a list of comparisons, such as `A < B` or `C > B > A`, into a [`Hierarchy`].
///
/// A count of the lines may come first, and a title above that. Blank lines, `#` comments, quotes,
/// bullets and a spreadsheet's empty cells are understood. The text is UTF-8, or UTF-16 with a
/// byte-order mark. A name that is more than words of letters and digits needs quotes, and so does
/// one of several words between two signs.
///
/// ```
/// use menace::hierarchy::{ListReader, Order};
///
/// let file = b"Nobles\r\n1\r\na < A\r\n";
/// let nobles = ListReader::new().exact_case(true).read(&file[..])?;
/// assert_eq!(nobles.order(), Order::Unique(vec!["a", "A"]));
/// assert!(nobles.titles().eq([(1, "Nobles")]));
/// # Ok::<(), menace::hierarchy::ReadListError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ListReader {
    exact_case: bool,
    stop_at_count: bool,
    pairs: bool,
}

impl ListReader {
    /// The longest line: 64 MiB.
    pub const MAX_LINE_BYTES: usize = 64 << 20;
    /// The largest list: 1 GiB.
    pub const MAX_BYTES: u64 = 1 << 30;

    /// A reader that ignores case, and reads to the end.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether names that differ only in case or Unicode normal form are different names.
    pub fn exact_case(mut self, exact: bool) -> Self {
        self.exact_case = exact;
        self
    }

    /// Whether to stop once the counted lines are in, as a person at a terminal expects.
    pub fn stop_at_count(mut self, stop: bool) -> Self {
        self.stop_at_count = stop;
        self
    }

    /// Whether the list is bare names, taken two at a time with the smaller first, as for `tsort`.
    ///
    /// ```
    /// use menace::hierarchy::{ListReader, Order};
    ///
    /// let steps = ListReader::new().pairs(true).read(&b"link test\nbuild link"[..])?;
    /// assert_eq!(steps.order(), Order::Unique(vec!["build", "link", "test"]));
    /// # Ok::<(), menace::hierarchy::ReadListError>(())
    /// ```
    pub fn pairs(mut self, pairs: bool) -> Self {
        self.pairs = pairs;
        self
    }

    /// Reads one list.
    ///
    /// # Errors
    /// If the source fails, is too large or in another encoding, has a line that is no comparison
    /// or a count that is wrong, or has no comparisons.
    pub fn read(&self, source: impl BufRead) -> Result<Hierarchy, ReadListError> {
        let mut lines = Lines::new(source, Self::MAX_LINE_BYTES).at_most(Self::MAX_BYTES);
        let mut hierarchy = Hierarchy::new(self.exact_case);
        let found = if self.pairs {
            read_pairs(&mut lines, &mut hierarchy)?
        } else {
            self.read_comparisons(&mut lines, &mut hierarchy)?
        };
        if found == 0 {
            let line = lines.number().max(1);
            return Err(ReadListError::Empty { line });
        }
        Ok(hierarchy)
    }

    /// Gives the number of lines that held comparisons.
    fn read_comparisons(
        &self,
        lines: &mut Lines<impl BufRead>,
        hierarchy: &mut Hierarchy,
    ) -> Result<u64, ReadListError> {
        let (mut stated, mut found) = (None, 0);
        // A stray line is a title only if a count follows. Until then its error is held back.
        let mut stray = None;
        let mut headings: Option<(Headings, ReadListError)> = None;
        while let Some((line, text)) = next_line(lines)? {
            let at_top = stated.is_none() && found == 0;
            let refuse = |reason| ReadListError::Syntax {
                line,
                text: excerpt(text),
                reason,
            };
            let columns = (headings.as_ref()).and_then(|(row, _)| row.comparison_in(text));
            match syntax::parse(columns.unwrap_or(text)) {
                Ok(Line::Blank) => {}
                Ok(Line::Count(count)) if at_top => (stated, stray) = (Some((line, count)), None),
                Ok(Line::Count(_)) => {
                    return Err(refuse("a count stands once, above all the comparisons"));
                }
                Ok(Line::Chains(_)) if stray.is_some() => break,
                Ok(Line::Chains(operands)) => {
                    hierarchy.add_chains(&operands, line);
                    found += 1;
                }
                Err(reason) if at_top && hierarchy.titles.len() < MAX_TITLE_LINES => {
                    match Headings::of(text) {
                        Some(row) if headings.is_none() => headings = Some((row, refuse(reason))),
                        _ if cells::is_separator_note(text) => {}
                        _ => _ = stray.get_or_insert_with(|| refuse(reason)),
                    }
                    hierarchy.titles.push((line, excerpt(text)));
                }
                Err(reason) => return Err(stray.unwrap_or_else(|| refuse(reason))),
            }
            if self.stop_at_count && stated.is_some_and(|(_, count)| count == found) {
                break;
            }
        }
        // A row of headings that turn out to be names was a comparison with a broken sign.
        let is_broken = |(row, _): &(Headings, _)| {
            stated.is_none() && row.operands().any(|cell| hierarchy.has(cell))
        };
        let stray = stray.or(headings.filter(is_broken).map(|(_, error)| error));
        match (stray, stated) {
            (Some(error), _) => Err(error),
            (_, Some((line, count))) if count != found => {
                Err(ReadListError::Count { line, count, found })
            }
            _ => Ok(found),
        }
    }
}

/// Gives the number of pairs.
fn read_pairs(
    lines: &mut Lines<impl BufRead>,
    hierarchy: &mut Hierarchy,
) -> Result<u64, ReadListError> {
    let refuse = |line, name: &str, reason| ReadListError::Unpaired {
        line,
        name: excerpt(name),
        reason,
    };
    let (mut waiting, mut found) = (None::<(usize, String)>, 0);
    while let Some((line, text)) = next_line(lines)? {
        let words = cells::split(text, marks::is_padding).take_while(|&word| word != "#");
        for word in words.filter(|word| !cells::unquoted(word).is_empty()) {
            if !word.starts_with('"') && word.contains(marks::is_sign) {
                return Err(refuse(line, word, "holds a sign, but pairs have none"));
            }
            let name = cells::unquoted(word).replace("\"\"", "\"");
            if let Some((_, smaller)) = waiting.take() {
                hierarchy.add_pair(&smaller, &name, line);
                found += 1;
            } else {
                waiting = Some((line, name));
            }
        }
    }
    match waiting {
        Some((line, name)) => Err(refuse(
            line,
            &name,
            "is left over, as the names are odd in number",
        )),
        None => Ok(found),
    }
}

fn next_line(lines: &mut Lines<impl BufRead>) -> Result<Option<(usize, &str)>, ReadListError> {
    let line = lines.number() + 1;
    match lines.next_line() {
        Ok(text) => Ok(text.map(|text| (line, text))),
        Err(TextError::Io(error)) => Err(error.into()),
        Err(TextError::Encoding(reason)) => Err(ReadListError::Encoding { line, reason }),
        Err(TextError::LineTooLong(_)) => Err(ReadListError::LineTooLong { line }),
        Err(TextError::TooLarge(_)) => Err(ReadListError::TooLarge),
    }
}

fn excerpt(line: &str) -> String {
    let line = marks::trim(line);
    match line.char_indices().nth(EXCERPT_CHARACTERS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    }
}
