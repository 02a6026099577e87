//! The characters that mean something in a list.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Less,
    Greater,
}

/// What spreadsheets put between cells.
pub(super) const SEPARATORS: [char; 3] = [',', ';', '\t'];

fn sign_of(character: char) -> Option<Sign> {
    match character {
        '<' | '＜' => Some(Sign::Less),
        '>' | '＞' => Some(Sign::Greater),
        _ => None,
    }
}

pub(super) fn is_sign(character: char) -> bool {
    sign_of(character).is_some()
}

/// A sign that does not rank two names.
pub(super) fn is_lax_sign(character: char) -> bool {
    matches!(character, '=' | '≤' | '≥' | '≠' | '≦' | '≧' | '＝')
}

/// The sign at the start, bare or in quotes, and what follows it.
pub(super) fn leading_sign(text: &str) -> Option<(Sign, &str)> {
    let quote = if text.starts_with('"') { "\"" } else { "" };
    let mut characters = text[quote.len()..].chars();
    let sign = sign_of(characters.next()?)?;
    Some((sign, characters.as_str().strip_prefix(quote)?))
}

/// Spaces, empty cells, and the invisible marks that editors leave.
pub(super) fn is_padding(character: char) -> bool {
    character.is_whitespace()
        || SEPARATORS.contains(&character)
        || matches!(
            character,
            '\u{1A}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{FEFF}'
        )
}

/// Drops the padding at the start, quoted empty cells included.
pub(super) fn skip(mut text: &str) -> &str {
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
