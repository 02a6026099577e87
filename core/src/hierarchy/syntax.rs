//! One line of a list, as typed or as a spreadsheet saves it.

use std::borrow::Cow;

#[derive(Clone, Copy)]
pub(super) enum Sign {
    Less,
    Greater,
}

/// A name, and the sign after it.
pub(super) struct Term<'a> {
    pub(super) name: Cow<'a, str>,
    pub(super) sign: Option<Sign>,
}

pub(super) enum Line<'a> {
    Blank,
    Count(u64),
    Chain(Vec<Term<'a>>),
}

/// What is wrong with a line.
pub(super) type Reason = &'static str;

const SEPARATORS: [char; 3] = [',', ';', '\t'];
const NO_SIGN: Reason = "it has no `<` or `>`; start a title or a remark with `# `";
const ERROR_CELL: Reason = "a cell holds a spreadsheet's error";
const UNCLEAR_HASH: Reason =
    "its `#` could start a comment or be part of a name; put a space after it, or quote the name";
const NOT_STRICT: Reason = "only `<` and `>` rank two names; quote a name that holds another sign";

/// How the text of a line was written, which decides what a comma or a `#` in it means.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Typed,
    /// The inside of one quoted cell.
    Cell,
    /// A sign stands in a cell of its own, between two of these.
    Row(char),
}

impl Layout {
    fn of(text: &str) -> Self {
        let is_sign_cell = |cell: &str| {
            leading_sign(cell.trim_matches(' ')).is_some_and(|(_, rest)| rest.is_empty())
        };
        let separates = |&separator: &char| {
            let mut cells = text.split(separator);
            let _outer = (cells.next(), cells.next_back());
            cells.any(is_sign_cell)
        };
        // Most lines have no separator, and one pass over the bytes tells so.
        if !text
            .bytes()
            .any(|byte| SEPARATORS.contains(&char::from(byte)))
        {
            return Self::Typed;
        }
        SEPARATORS
            .into_iter()
            .find(separates)
            .map_or(Self::Typed, Self::Row)
    }

    /// `#` before a digit is part of a name, as in `Knight #2`. A spreadsheet quotes no cell for
    /// a `#`, so there one before any word is.
    fn is_comment(self, text: &str) -> bool {
        text.strip_prefix('#').is_some_and(|rest| match self {
            Self::Typed => !starts_with_digit(rest),
            _ => rest.chars().next().is_none_or(char::is_whitespace),
        })
    }
}

pub(super) fn parse(text: &str) -> Result<Line<'_>, Reason> {
    let terms = split(text, Layout::of(text))?;
    // A spreadsheet quotes a whole cell, and the comparison is inside.
    if let [Term { name, .. }] = &terms[..]
        && trim(text).starts_with('"')
    {
        let owned = |term: Term<'_>| Term {
            name: term.name.into_owned().into(),
            sign: term.sign,
        };
        return classify(split(name, Layout::Cell)?.into_iter().map(owned).collect());
    }
    classify(terms)
}

/// The line by which Excel names its separator.
pub(super) fn is_separator_note(text: &str) -> bool {
    trim(text).trim_matches('"').trim_end_matches(SEPARATORS) == "sep="
}

/// The outer two of three cells that could head the columns, such as `Lower,Sign,Higher`.
pub(super) fn headings(text: &str) -> Option<[String; 2]> {
    let is_heading = |cell: &str| {
        cell.starts_with(char::is_alphabetic)
            && !cell.contains(|mark| is_sign(mark) || is_lax(mark))
    };
    SEPARATORS.into_iter().find_map(|separator| {
        let cells = trim(text)
            .split(separator)
            .map(|cell| cell.trim().trim_matches('"'));
        match cells.take(4).collect::<Vec<_>>()[..] {
            [left, sign, right] if [left, sign, right].into_iter().all(is_heading) => {
                Some([left, right].map(str::to_owned))
            }
            _ => None,
        }
    })
}

fn classify(terms: Vec<Term<'_>>) -> Result<Line<'_>, Reason> {
    match &terms[..] {
        [] => Ok(Line::Blank),
        [only] if only.name.bytes().all(|byte| byte.is_ascii_digit()) => only
            .name
            .parse()
            .map(Line::Count)
            .map_err(|_| "it is too large for a count"),
        [_] => Err(NO_SIGN),
        _ => Ok(Line::Chain(terms)),
    }
}

/// Spaces, empty cells, and the invisible marks that editors leave.
fn is_padding(character: char) -> bool {
    character.is_whitespace()
        || SEPARATORS.contains(&character)
        || matches!(
            character,
            '\u{1A}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{FEFF}'
        )
}

/// Drops the padding at the start, quoted empty cells included.
fn skip(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_padding);
        match text.strip_prefix("\"\"") {
            Some(rest) if rest.is_empty() || rest.starts_with(SEPARATORS) => text = rest,
            _ => return text,
        }
    }
}

pub(super) fn trim(text: &str) -> &str {
    skip(text).trim_end_matches(is_padding)
}

fn sign_of(character: char) -> Option<Sign> {
    match character {
        '<' | '＜' => Some(Sign::Less),
        '>' | '＞' => Some(Sign::Greater),
        _ => None,
    }
}

/// The sign at the start, bare or in quotes, and what follows it.
fn leading_sign(text: &str) -> Option<(Sign, &str)> {
    let quoted = text.strip_prefix('"');
    let mut characters = quoted.unwrap_or(text).chars();
    let sign = sign_of(characters.next()?)?;
    let rest = characters.as_str();
    Some((
        sign,
        if quoted.is_some() {
            rest.strip_prefix('"')?
        } else {
            rest
        },
    ))
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|character: char| character.is_ascii_digit())
}

fn is_sign(character: char) -> bool {
    sign_of(character).is_some()
}

fn starts_with_error(text: &str) -> bool {
    const ERRORS: [&str; 7] = ["N/A", "REF!", "DIV/0!", "VALUE!", "NAME?", "NUM!", "NULL!"];
    text.strip_prefix('#')
        .is_some_and(|rest| ERRORS.iter().any(|error| rest.starts_with(error)))
}

fn is_lax(sign: char) -> bool {
    matches!(sign, '=' | '≤' | '≥' | '≠' | '≦' | '≧' | '＝')
}

/// Cuts a line into names and signs. Inside one quoted cell, the outer names may hold separators.
fn split(text: &str, layout: Layout) -> Result<Vec<Term<'_>>, Reason> {
    let mut terms = Vec::new();
    let mut rest = skip(text);
    if starts_with_error(rest) {
        return Err(ERROR_CELL);
    }
    if rest.is_empty()
        || layout.is_comment(rest)
        || rest.starts_with('#') && !rest.contains(is_sign)
    {
        return Ok(terms);
    }
    if rest.starts_with('#') && layout == Layout::Typed {
        return Err(UNCLEAR_HASH);
    }
    loop {
        let (name, after) = match quoted_name(rest) {
            Some(quoted) => quoted,
            None => bare_name(rest, layout, !terms.is_empty())?,
        };
        if name.is_empty() {
            return Err("a name is missing");
        }
        if starts_with_error(&name) {
            return Err(ERROR_CELL);
        }
        let next = leading_sign(after);
        terms.push(Term {
            name,
            sign: next.map(|(sign, _)| sign),
        });
        let Some((sign, after)) = next else {
            return Ok(terms);
        };
        let is_arrow = after
            .strip_prefix('-')
            .is_some_and(|rest| !starts_with_digit(rest));
        if is_arrow && matches!(sign, Sign::Less) {
            return Err(NOT_STRICT);
        }
        rest = skip(after);
    }
}

/// A name that is wholly in quotes, with `""` for a quote inside, and what follows it.
fn quoted_name(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let inside = text.strip_prefix('"')?;
    let mut end = inside.find('"')?;
    while inside[end..].starts_with("\"\"") {
        end += 2 + inside[end + 2..].find('"')?;
    }
    let after = skip(&inside[end + 1..]);
    let is_whole =
        after.is_empty() || Layout::Typed.is_comment(after) || leading_sign(after).is_some();
    is_whole.then(|| (inside[..end].trim().replace("\"\"", "\"").into(), after))
}

/// The name up to the next sign or comment, and what follows it.
fn bare_name(
    text: &str,
    layout: Layout,
    follows_sign: bool,
) -> Result<(Cow<'_, str>, &str), Reason> {
    if starts_with_error(text) {
        return Err(ERROR_CELL);
    }
    if layout != Layout::Typed && Layout::Typed.is_comment(text) {
        return Err(UNCLEAR_HASH);
    }
    let (mut end, mut previous, mut is_plain) = (text.len(), ' ', true);
    for (at, character) in text.char_indices() {
        match character {
            '>' if previous == '-' => return Err(NOT_STRICT),
            _ if is_lax(character) => return Err(NOT_STRICT),
            '<' | '>' | '＜' | '＞' | '"' | '#' => {
                let starts_cell = character != '"' || is_padding(previous);
                if (starts_cell && leading_sign(&text[at..]).is_some())
                    || (is_padding(previous) && layout.is_comment(&text[at..]))
                {
                    end = at;
                    break;
                }
            }
            ',' | ';' | '\t' => is_plain = false,
            _ => {}
        }
        previous = character;
    }
    let (name, after) = (text[..end].trim_end_matches(is_padding), &text[end..]);
    if name.starts_with('"') && name.matches('"').count() % 2 == 1 {
        return Err("a quote is not closed, or another cell follows it");
    }
    // Tabs also align typed lines, whose comments need no space.
    let hides_comment = || {
        name.match_indices(" #")
            .any(|(at, _)| Layout::Typed.is_comment(&name[at + 1..]))
    };
    if layout == Layout::Row('\t') && after.is_empty() && hides_comment() {
        return Err(UNCLEAR_HASH);
    }
    let between_signs = follows_sign && leading_sign(after).is_some();
    let holds_a_cell = !is_plain
        && match layout {
            Layout::Row(separator) => {
                name.contains([separator, '\t'])
                    || between_signs && spans_cells(name, between_signs)
            }
            Layout::Cell => between_signs && spans_cells(name, between_signs),
            Layout::Typed => spans_cells(name, between_signs),
        };
    if holds_a_cell && !follows_sign && after.is_empty() {
        return Err(NO_SIGN);
    }
    if holds_a_cell {
        return Err(
            "it seems to hold another cell or a second comparison; quote a name that holds a comma, semicolon or tab",
        );
    }
    Ok((name.into(), after))
}

/// `Smith, John` and `1,000` are names. `B,note` is not, nor is the middle of `A < B, C < D`.
fn spans_cells(name: &str, between_signs: bool) -> bool {
    name.match_indices(SEPARATORS).any(|(at, separator)| {
        let (before, after) = (&name[..at], &name[at + 1..]);
        let in_prose = after.starts_with(' ') && !between_signs;
        let in_number = before.ends_with(|last: char| last.is_ascii_digit())
            && after.bytes().take_while(u8::is_ascii_digit).count() == 3;
        separator != "," || !(in_prose || in_number)
    })
}
