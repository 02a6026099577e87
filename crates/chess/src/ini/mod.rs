//! Variants as Fairy-Stockfish's `variants.ini` defines them. The bundled ones are written so too.

mod differences;
mod options;
mod section;

use std::collections::BTreeSet;
use std::str::FromStr;
use std::sync::LazyLock;

use ini_core::{Item, Parser};

use crate::error::ChessError;
use crate::names::{NAMES, nearest};
use crate::variant::Variant;
pub(crate) use section::{File, OUTCOMES, Rank, Section};

/// So that loading every variant of a file takes a time in step with its length.
const MOST_ANCESTORS: usize = 200;

static BUNDLED: LazyLock<VariantFile> = LazyLock::new(|| {
    let file = include_str!("bundled.ini").parse();
    file.expect("a test loads each bundled variant")
});

/// The variants of a file in the format of Fairy-Stockfish's `variants.ini`.
///
/// A section may inherit from an earlier one or from a bundled variant. One that is malformed, or
/// needs a rule that is not supported, is an error only when it is asked for.
///
/// ```
/// use menace::games::chess::VariantFile;
///
/// let file: VariantFile = "
///     [camelhouse:crazyhouse]
///     customPiece1 = n:C
///     [typo:camelhouse]
///     mustCaptur = true"
///     .parse()?;
/// assert_eq!(menace::game::perft(&file.variant("camelhouse")?.new_game()?, 1)?, 20);
/// assert!(file.variant("typo").unwrap_err().to_string().contains("perhaps `mustCapture`"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct VariantFile {
    definitions: Vec<Definition>,
}

/// A section as it was written.
#[derive(Clone, Debug, Default)]
struct Definition {
    name: String,
    parent: Option<String>,
    options: Vec<(String, String)>,
    faults: Vec<String>,
}

/// A name without what people vary in it.
fn plain(name: &str) -> impl Iterator<Item = char> {
    let marks = name
        .chars()
        .filter(|mark| !"-_".contains(*mark) && !mark.is_whitespace());
    marks.flat_map(char::to_lowercase)
}

/// The last section of that name, and those before it.
fn find<'a>(within: &'a [Definition], name: &str) -> Option<(&'a Definition, &'a [Definition])> {
    let exact = within.iter().rposition(|it| it.name == name);
    let place = exact.or_else(|| {
        within
            .iter()
            .rposition(|it| plain(&it.name).eq(plain(name)))
    })?;
    Some((&within[place], &within[..place]))
}

impl VariantFile {
    /// The names of the file's sections, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.definitions.iter().map(|it| it.name.as_str())
    }

    /// The file's variant of that name, or else the bundled one.
    ///
    /// # Errors
    /// If there is none, or with all that is malformed or not supported in it.
    pub fn variant(&self, name: &str) -> Result<Variant, ChessError> {
        let (mut lineage, mut reasons, mut wanted) = (Vec::new(), Vec::new(), Some(name));
        let mut own = 0;
        for mut within in [&self.definitions[..], &BUNDLED.definitions] {
            own = lineage.len();
            while let Some((found, above)) = wanted.and_then(|name| find(within, name)) {
                if lineage.len() > MOST_ANCESTORS {
                    let reason =
                        format!("`{name}` inherits through over {MOST_ANCESTORS} sections");
                    ChessError::unless_none(vec![reason])?;
                }
                lineage.push(found);
                (wanted, within) = (found.parent.as_deref(), above);
            }
        }
        match wanted {
            Some(_) if lineage.is_empty() => {
                return Err(ChessError::UnknownVariant(name.to_owned()));
            }
            Some(parent) => reasons.push(format!(
                "its parent `{parent}`{} is neither bundled nor defined above it",
                nearest(
                    parent,
                    self.names()
                        .chain(NAMES.iter().copied())
                        .filter(|&it| it != parent)
                )
            )),
            None => {}
        }
        let mut variant = Variant::blank();
        for definition in lineage.iter().rev().filter(|_| wanted.is_none()) {
            reasons.extend(definition.faults.iter().cloned());
            reasons.extend(variant.apply(&definition.options));
        }
        // What follows from a malformed option would only mislead.
        reasons.extend(if reasons.is_empty() {
            variant.faults()
        } else {
            variant.conflicts()
        });
        let options = lineage[..own].iter().flat_map(|it| &it.options);
        reasons.extend(differences::in_variant(&variant, options));
        if reasons.is_empty() {
            return Ok(variant);
        }
        let variant = Some(name.to_owned());
        Err(ChessError::Definition { variant, reasons })
    }

    /// Options before the first heading go to `first`, if there is one.
    fn read(text: &str, first: Option<Definition>) -> Result<Self, ChessError> {
        let (mut definitions, mut names) = (Vec::from_iter(first), BTreeSet::new());
        for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
            let line = line.split(['#', ';']).next().unwrap_or("").trim();
            let mut items = Parser::new(line).auto_trim(true);
            let odd = || format!("line {number} is neither `[variant]` nor `option = value`");
            match (
                items.find(|item| *item != Item::SectionEnd),
                definitions.last_mut(),
            ) {
                (Some(Item::Section(heading)), _) => {
                    let mut parts = heading.splitn(2, ':').map(|part| part.trim().to_owned());
                    let (name, parent) = (parts.next().unwrap_or_default(), parts.next());
                    let twice =
                        (!names.insert(name.clone())).then(|| "it is defined twice".to_owned());
                    let (options, faults) = (Vec::new(), Vec::from_iter(twice));
                    definitions.push(Definition {
                        name,
                        parent,
                        options,
                        faults,
                    });
                }
                (Some(Item::Property(key, Some(value))), Some(definition)) => {
                    definition.options.push((key.to_owned(), value.to_owned()));
                }
                (Some(Item::Property(_, None)), Some(definition)) => definition.faults.push(odd()),
                // What follows a broken heading belongs to no section that could take the blame.
                (Some(Item::Error(_)), _) => ChessError::unless_none(vec![odd()])?,
                (Some(Item::Property(key, Some(_))), None) => {
                    let reason = format!("line {number} sets `{key}` before any `[variant]`");
                    ChessError::unless_none(vec![reason])?;
                }
                _ => {}
            }
        }
        Ok(Self { definitions })
    }
}

impl FromStr for VariantFile {
    type Err = ChessError;

    fn from_str(text: &str) -> Result<Self, ChessError> {
        Self::read(text, None)
    }
}

impl Variant {
    /// The bundled variants, which parse from these names. Their rules are Fairy-Stockfish's.
    pub const NAMES: &[&str] = NAMES;

    /// Sets any rules, by lines of `option = value` as a section of `variants.ini` has them.
    ///
    /// ```
    /// use menace::games::Notation;
    /// use menace::games::chess::Variant;
    /// use menace::pieces::Camel;
    ///
    /// let variant = Variant::chess()
    ///     .piece('c', Camel)
    ///     .options("pieceDrops = true \n capturesToHand = true")?;
    /// let game = variant.position("4k3/8/8/8/8/8/8/4K3[C] w")?;
    /// assert_eq!(game.san(game.parse_move("C@d5")?), "C@d5+");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// With each option that is unknown or malformed.
    pub fn options(mut self, text: &str) -> Result<Self, ChessError> {
        let mut definitions = VariantFile::read(text, Some(Definition::default()))?.definitions;
        let mut reasons = std::mem::take(&mut definitions[0].faults);
        reasons.extend(self.apply(&definitions[0].options));
        reasons.extend(
            definitions
                .get(1)
                .map(|it| format!("`[{}]` is no option", it.name)),
        );
        ChessError::unless_none(reasons).map(|()| self)
    }
}

impl FromStr for Variant {
    type Err = ChessError;

    fn from_str(name: &str) -> Result<Self, ChessError> {
        VariantFile::default().variant(name)
    }
}
