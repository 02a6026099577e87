//! A list of comparisons once read: a graph of names that remembers spellings and lines.

mod cells;
mod error;
mod marks;
mod reader;
mod syntax;

use std::str::FromStr;

use compact_str::CompactString;

pub use self::error::ReadListError;
use self::marks::Sign;
pub use self::reader::ListReader;
use self::syntax::Operand;
use super::rank::Id;
use super::{Graph, Order};
use menace_base::name;

/// Names and the comparisons between them. Parse one from text, or use a [`ListReader`].
///
/// ```
/// use menace::hierarchy::{Hierarchy, Order};
///
/// let nobles: Hierarchy = "Earl < Duke\n\nDUKE < earl".parse()?;
/// let Order::Cycle(cycle) = nobles.order() else { panic!() };
/// assert_eq!(cycle.nodes(), ["Earl", "Duke"]);
/// assert_eq!(nobles.line_of(cycle.edges()[1]), Some(3));
/// # Ok::<(), menace::hierarchy::ReadListError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Hierarchy {
    graph: Graph<CompactString>,
    /// Each node's name as first spelt.
    spellings: Vec<CompactString>,
    /// Each edge's line.
    lines: Vec<u32>,
    exact_case: bool,
    pub(super) titles: Vec<(usize, String)>,
}

impl Hierarchy {
    pub(super) fn new(exact_case: bool) -> Self {
        Self {
            graph: Graph::new(),
            spellings: Vec::new(),
            lines: Vec::new(),
            exact_case,
            titles: Vec::new(),
        }
    }

    /// Ranks the names, each as first spelt.
    pub fn order(&self) -> Order<&str> {
        self.graph
            .order_of_ids()
            .map(|id| self.spellings[id as usize].as_str())
    }

    /// The line, counted from 1, that states one of a [`Cycle`](super::Cycle)'s edges.
    #[must_use]
    pub fn line_of(&self, edge: usize) -> Option<usize> {
        self.lines.get(edge).map(|&line| line as usize)
    }

    /// The titles and column headings that were skipped, each with its number.
    pub fn titles(&self) -> impl Iterator<Item = (usize, &str)> {
        self.titles
            .iter()
            .map(|(line, text)| (*line, text.as_str()))
    }

    /// Writes names on one line. If all are single letters they are run together, in capitals unless
    /// the case is exact. Otherwise they are joined by ` < `.
    ///
    /// ```
    /// let nobles: menace::hierarchy::Hierarchy = "a < b".parse()?;
    /// assert_eq!(nobles.join(&["a", "b"]), "AB");
    /// assert_eq!(nobles.join(&["a", "Duke"]), "a < Duke");
    /// # Ok::<(), menace::hierarchy::ReadListError>(())
    /// ```
    #[must_use]
    pub fn join(&self, names: &[&str]) -> String {
        let letters: Option<String> = names.iter().map(|name| name::letter(name)).collect();
        match letters {
            None => names.join(" < "),
            Some(_) if self.exact_case => names.concat(),
            Some(letters) => letters.chars().map(name::capital).collect(),
        }
    }

    pub(super) fn has(&self, spelling: &str) -> bool {
        self.graph.contains(&name::key(spelling, self.exact_case))
    }

    fn add_chains(&mut self, operands: &[Operand<'_>], line: usize) {
        let mut previous = None;
        for operand in operands {
            let id = self.intern(&operand.name);
            match previous {
                Some((smaller, Sign::Less)) => self.add_fact(smaller, id, line),
                Some((larger, Sign::Greater)) => self.add_fact(id, larger, line),
                None => {}
            }
            previous = operand.sign.map(|sign| (id, sign));
        }
    }

    /// As for `tsort`, a name that is paired with itself is only present.
    pub(super) fn add_pair(&mut self, smaller: &str, larger: &str, line: usize) {
        let (smaller, larger) = (self.intern(smaller), self.intern(larger));
        if smaller != larger {
            self.add_fact(smaller, larger, line);
        }
    }

    fn add_fact(&mut self, smaller: Id, larger: Id, line: usize) {
        self.graph.link(smaller, larger);
        self.lines.push(line as u32);
    }

    fn intern(&mut self, spelling: &str) -> Id {
        let id = self.graph.intern(name::key(spelling, self.exact_case));
        if id as usize == self.spellings.len() {
            self.spellings.push(spelling.into());
        }
        id
    }
}

impl FromStr for Hierarchy {
    type Err = ReadListError;

    fn from_str(text: &str) -> Result<Self, ReadListError> {
        ListReader::new().read(text.as_bytes())
    }
}
