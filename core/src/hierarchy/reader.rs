//! The layout of a list: a title, a count, and the comparisons.

use std::io::BufRead;

use super::lines::Lines;
use super::syntax::{self, Line};
use super::{Hierarchy, ReadListError};

/// With more lines than this and no count yet, the input is some other kind of file.
const MAX_TITLE_LINES: usize = 100;
/// Enough of a line to recognise it by.
const EXCERPT_CHARACTERS: usize = 80;

/// Reads a list of comparisons, such as `A < B` or `C > B > A`, into a [`Hierarchy`].
///
/// A count of the lines may come first, and a title above that. Blank lines, `#` comments, quotes
/// and a spreadsheet's empty cells are understood. The text is UTF-8, or UTF-16 with a byte-order
/// mark.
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

    /// Reads one list.
    ///
    /// # Errors
    /// If the source fails, is too large or in another encoding, has a line that is no comparison
    /// or a count that is wrong, or has no comparisons.
    pub fn read(&self, source: impl BufRead) -> Result<Hierarchy, ReadListError> {
        let mut lines = Lines::new(source, Self::MAX_BYTES)?;
        let mut hierarchy = Hierarchy::new(self.exact_case);
        let (mut stated, mut found) = (None, 0);
        // A stray line is a title only if a count follows. Until then its error is held back.
        let (mut stray, mut headings) = (None, None);
        while let Some((line, text)) = lines.next_line()? {
            let at_top = stated.is_none() && found == 0;
            let refuse = |reason| ReadListError::Syntax {
                line,
                text: excerpt(text),
                reason,
            };
            match syntax::parse(text) {
                Ok(Line::Blank) => {}
                Ok(Line::Count(count)) if at_top => (stated, stray) = (Some((line, count)), None),
                Ok(Line::Count(_)) => {
                    return Err(refuse("a count stands once, above all the comparisons"));
                }
                Ok(Line::Chain(_)) if stray.is_some() => break,
                Ok(Line::Chain(chain)) => {
                    hierarchy.add_chain(&chain, line);
                    found += 1;
                }
                Err(reason) if at_top && hierarchy.titles.len() < MAX_TITLE_LINES => {
                    match syntax::headings(text) {
                        Some(cells) if headings.is_none() => {
                            headings = Some((cells, refuse(reason)));
                        }
                        _ if syntax::is_separator_note(text) => {}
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
        let is_broken = |(cells, _): &([String; 2], _)| {
            stated.is_none() && cells.iter().any(|cell| hierarchy.has(cell))
        };
        let stray = stray.or(headings.filter(is_broken).map(|(_, error)| error));
        match (stray, stated) {
            (Some(error), _) => Err(error),
            (_, Some((line, count))) if count != found => {
                Err(ReadListError::Count { line, count, found })
            }
            _ if found == 0 => Err(ReadListError::Empty {
                line: lines.count.max(1),
            }),
            _ => Ok(hierarchy),
        }
    }
}

fn excerpt(line: &str) -> String {
    let line = syntax::trim(line);
    match line.char_indices().nth(EXCERPT_CHARACTERS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    }
}
