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
const NOT_STRICT: Reason = "only `<` and `>` rank two names; quote a name that holds another sign";

pub(super) fn parse(text: &str) -> Result<Line<'_>, Reason> {
    let terms = split(text, false)?;
    // A spreadsheet quotes a whole cell, and the comparison is inside.
    if let [Term { name, .. }] = &terms[..]
        && trim(text).starts_with('"')
    {
        let owned = |term: Term<'_>| Term {
            name: term.name.into_owned().into(),
            sign: term.sign,
        };
        return classify(split(name, true)?.into_iter().map(owned).collect());
    }
    classify(terms)
}

fn classify(terms: Vec<Term<'_>>) -> Result<Line<'_>, Reason> {
    match &terms[..] {
        [] => Ok(Line::Blank),
        [only] if only.name.bytes().all(|byte| byte.is_ascii_digit()) => only
            .name
            .parse()
            .map(Line::Count)
            .map_err(|_| "it is too large for a count"),
        [_] => Err("it has no `<` or `>`"),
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

/// `#` before a digit is part of a name, as in `Knight #2`.
fn is_comment(text: &str) -> bool {
    text.strip_prefix('#')
        .is_some_and(|rest| !starts_with_digit(rest))
}

/// Cuts a line into names and signs. Inside one quoted cell, the outer names may hold separators.
fn split(text: &str, in_cell: bool) -> Result<Vec<Term<'_>>, Reason> {
    let mut terms = Vec::new();
    let mut rest = skip(text);
    if rest.is_empty() || rest.starts_with('#') {
        return Ok(terms);
    }
    loop {
        let (name, after) = match quoted_name(rest) {
            Some(quoted) => quoted,
            None => bare_name(rest, in_cell, !terms.is_empty())?,
        };
        if name.is_empty() {
            return Err("a name is missing");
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
    let is_whole = after.is_empty() || is_comment(after) || leading_sign(after).is_some();
    is_whole.then(|| (inside[..end].trim().replace("\"\"", "\"").into(), after))
}

/// The name up to the next sign or comment, and what follows it.
fn bare_name(
    text: &str,
    in_cell: bool,
    follows_sign: bool,
) -> Result<(Cow<'_, str>, &str), Reason> {
    let (mut end, mut previous, mut is_plain) = (text.len(), ' ', true);
    for (at, character) in text.char_indices() {
        match character {
            '>' if previous == '-' => return Err(NOT_STRICT),
            '=' | '≤' | '≥' | '≠' | '≦' | '≧' | '＝' => return Err(NOT_STRICT),
            '<' | '>' | '＜' | '＞' | '"' | '#' => {
                let starts_cell = character != '"' || is_padding(previous);
                if (starts_cell && leading_sign(&text[at..]).is_some())
                    || (is_padding(previous) && is_comment(&text[at..]))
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
    let between_signs = follows_sign && leading_sign(after).is_some();
    if !is_plain && (between_signs || !in_cell) && spans_cells(name, between_signs) {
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
