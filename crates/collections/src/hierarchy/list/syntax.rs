//! One line of a list, as typed or as a spreadsheet saves it.
//!
//! ```text
//! line   = count | chain { (", " | ";") chain }      and then perhaps a comment
//! chain  = name sign name { sign name }
//! name   = "quoted" | word { " " word }              one word, between two signs
//! ```

use std::borrow::Cow;

use menace_base::name::is_word;

use super::cells::{self, is_error};
use super::marks::{SEPARATORS, Sign, is_lax_sign, is_padding, is_sign, leading_sign, skip};

/// A name, and the sign after it. A chain ends with a name that has none.
pub(super) struct Operand<'a> {
    pub(super) name: Cow<'a, str>,
    pub(super) sign: Option<Sign>,
}

pub(super) enum Line<'a> {
    Blank,
    Count(u64),
    Chains(Vec<Operand<'a>>),
}

/// What is wrong with a line.
type Reason = &'static str;

const NO_SIGN: Reason = "it has no `<` or `>`; start a title or a remark with `# `";
const NOT_STRICT: Reason = "only `<` and `>` rank two names; quote a name that holds another sign";
const NOT_WORDS: Reason = "a bare name is words of letters and digits; put any other in \"quotes\"";
const SPACED: Reason =
    "words between two signs could be one name or two; quote the name, or put `, ` between them";
const EXTRA_CELL: Reason =
    "it holds another cell or a stray name; quote a name that has a comma, semicolon or tab";
const UNCLEAR_HASH: Reason =
    "its `#` could start a comment or be part of a name; put a space after it, or quote the name";
const MISSING: Reason = "a name is missing";
const ERROR_CELL: Reason = "a cell holds a spreadsheet's error";

const BULLETS: [&str; 7] = ["-", "*", "+", "•", "◦", "–", "—"];
const WRAPPERS: [(&str, &str); 4] = [("**", "**"), ("`", "`"), ("(", ")"), ("[", "]")];

pub(super) fn parse(text: &str) -> Result<Line<'_>, Reason> {
    let text = without_comment(text);
    let start = skip(text);
    if is_error(start) {
        return Err(ERROR_CELL);
    }
    let is_remark = start.starts_with('#') || start.starts_with("```");
    if start.is_empty() || is_remark && !start.contains(is_sign) {
        return Ok(Line::Blank);
    }
    let mut operands = match cells::separator_of(text) {
        Some(separator) => row(text, separator)?,
        None => typed(start)?,
    };
    // A spreadsheet quotes a whole cell, and the comparison is inside.
    if let [cell] = &operands[..] {
        if cell.name.starts_with("# ") {
            return Ok(Line::Blank);
        }
        let owned = |Operand { name, sign }| Operand {
            name: Cow::into_owned(name).into(),
            sign,
        };
        if cell.name.contains(is_sign) {
            let inside = typed(without_comment(&cell.name))?;
            operands = inside.into_iter().map(owned).collect();
        }
    }
    match &operands[..] {
        _ if operands.iter().any(|one| is_error(&one.name)) => Err(ERROR_CELL),
        [only] if only.name.bytes().all(|byte| byte.is_ascii_digit()) => {
            (only.name.parse().map(Line::Count)).or(Err("it is too large for a count"))
        }
        [_] => Err(NO_SIGN),
        _ => Ok(Line::Chains(operands)),
    }
}

/// A comment starts at a `#` that stands alone, outside quotes.
fn without_comment(text: &str) -> &str {
    let mut in_quotes = false;
    let comment = text.match_indices(['"', '#']).find(|&(at, mark)| {
        in_quotes ^= mark == "\"";
        let (before, after) = (
            text[..at].chars().next_back(),
            text[at + 1..].chars().next(),
        );
        mark == "#"
            && !in_quotes
            && before.is_none_or(is_padding)
            && after.is_none_or(char::is_whitespace)
    });
    comment.map_or(text, |(at, _)| &text[..at])
}

/// A row in which names and signs have a cell each. A cell says where its name ends.
fn row(text: &str, separator: char) -> Result<Vec<Operand<'_>>, Reason> {
    let cells = cells::split(text, |mark| mark == separator);
    let cells = cells.map(|cell| cell.trim_matches(is_padding));
    let mut cells = cells.filter(|cell| !cells::unquoted(cell).is_empty());
    let mut operands = Vec::new();
    loop {
        let cell = cells.next().ok_or(MISSING)?;
        let sign = (cells.next().map(cells::sign_in)).map(|sign| sign.ok_or(EXTRA_CELL));
        let sign = sign.transpose()?;
        let is_inner = !operands.is_empty() && sign.is_some();
        let name = match quoted_name(cell) {
            Some((name, "")) => name.into(),
            _ if is_error(cell) => return Err(ERROR_CELL),
            _ if cell.contains(|mark| is_sign(mark) || is_lax_sign(mark)) => Err(NOT_STRICT)?,
            // Tabs also align typed lines, in which these mean something else.
            _ if cell.starts_with('#') || separator == '\t' && cell.contains(" #") => {
                return Err(UNCLEAR_HASH);
            }
            _ if cell.contains('\t') || is_inner && cell.contains(SEPARATORS) => Err(EXTRA_CELL)?,
            _ => cell.into(),
        };
        operands.push(Operand { name, sign });
        if sign.is_none() {
            return Ok(operands);
        }
    }
}

fn typed(line: &str) -> Result<Vec<Operand<'_>>, Reason> {
    let (mut operands, mut rest) = (Vec::<Operand<'_>>::new(), undecorated(line));
    loop {
        let follows_sign = operands.last().is_some_and(|last| last.sign.is_some());
        let (name, after) = match quoted_name(rest) {
            Some((name, after)) => (name.into(), after),
            None => bare_name(rest, follows_sign, line)?,
        };
        let next = leading_sign(after.trim_start_matches(is_space));
        let sign = next.map(|(sign, _)| sign);
        rest = next.map_or(skip(after), |(_, it)| it.trim_start_matches(is_space));
        if sign.is_none() && !follows_sign && !(operands.is_empty() && rest.is_empty()) {
            return Err(explained(line, EXTRA_CELL));
        }
        operands.push(Operand { name, sign });
        let after = after.trim_start_matches(' ');
        match sign {
            None if rest.is_empty() => return Ok(operands),
            None if !after.starts_with(", ") && !after.starts_with(';') => return Err(EXTRA_CELL),
            _ => {}
        }
    }
}

/// Padding that does not end a comparison.
fn is_space(character: char) -> bool {
    is_padding(character) && !matches!(character, ',' | ';')
}

/// The words up to the next sign or separator, and what follows them.
fn bare_name<'a>(
    text: &'a str,
    follows_sign: bool,
    line: &str,
) -> Result<(Cow<'a, str>, &'a str), Reason> {
    let end = text.find(|mark| is_sign(mark) || SEPARATORS.contains(&mark));
    let (name, after) = text.split_at(end.unwrap_or(text.len()));
    let name = name.trim_end_matches(is_padding);
    if name.is_empty() {
        Err(MISSING)
    } else if name.starts_with('"') {
        Err("a quote is not closed")
    } else if !name.split_whitespace().all(is_word) {
        let has_hash = name.split_whitespace().any(|word| word.starts_with('#'));
        Err(explained(
            line,
            if has_hash { UNCLEAR_HASH } else { NOT_WORDS },
        ))
    } else if follows_sign && name.contains(char::is_whitespace) && skip(after).starts_with(is_sign)
    {
        Err(SPACED)
    } else {
        Ok((name.into(), after))
    }
}

/// What is wrong with the line as a whole, if anything, says more than what is wrong with a name.
fn explained(line: &str, reason: Reason) -> Reason {
    if line.contains(is_lax_sign) || line.contains("->") || line.contains("<- ") {
        NOT_STRICT
    } else if line.contains(is_sign) {
        reason
    } else {
        NO_SIGN
    }
}

/// A typed line without its bullet or number, and without what wraps it.
fn undecorated(line: &str) -> &str {
    let is_number = |word: &str| {
        let digits = word.trim_start_matches('(').strip_suffix(['.', ')']);
        digits.is_some_and(|digits| digits.parse::<u32>().is_ok())
    };
    let line = match line.split_once(char::is_whitespace) {
        Some((word, rest))
            if line.contains(is_sign) && (BULLETS.contains(&word) || is_number(word)) =>
        {
            rest
        }
        _ => line,
    };
    let line = line.trim_matches(is_padding);
    let inside = |(open, close): &(&str, &str)| line.strip_prefix(open)?.strip_suffix(close);
    skip(WRAPPERS.iter().find_map(inside).unwrap_or(line))
}

/// A name in quotes, with `""` for a quote inside, and what follows it.
fn quoted_name(text: &str) -> Option<(String, &str)> {
    let inside = text.strip_prefix('"')?;
    let mut end = inside.find('"')?;
    while inside[end..].starts_with("\"\"") {
        end += 2 + inside[end + 2..].find('"')?;
    }
    let name = inside[..end].trim().replace("\"\"", "\"");
    (!name.is_empty()).then_some((name, &inside[end + 1..]))
}
