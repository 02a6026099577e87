//! The options of one section, for each rule to take its own from.

use std::collections::BTreeMap;

use crate::bitboard::LONGEST_SIDE;
use crate::man::{SIDES, colour};
use crate::names::nearest;
use crate::variant::{PieceSet, PieceType, Region};
use menace_piece::board::Board;
use menace_search::game::{Outcome, Player};

pub(crate) struct Section {
    /// Those not yet taken, as they were written, by their keys in lower case.
    options: BTreeMap<String, (String, String)>,
    /// The keys that were asked for, kept only while any option is left.
    known: Vec<String>,
    pub(super) letters: BTreeMap<PieceType, char>,
    /// The board before the section, and after it.
    pub(crate) boards: [Board; 2],
    pub(super) faults: Vec<String>,
}

/// What an option can hold.
pub(crate) trait Value: Clone {
    /// The error completes "`option` …".
    fn parse(text: &str, section: &Section) -> Result<Self, String>;
}

impl Section {
    /// Of two options alike, the later counts.
    pub(super) fn new(options: &[(String, String)], board: Board) -> Self {
        let options = options.iter().map(|it| (it.0.to_lowercase(), it.clone()));
        Self {
            options: options.collect(),
            known: Vec::new(),
            letters: BTreeMap::new(),
            boards: [board; 2],
            faults: Vec::new(),
        }
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.options.contains_key(&key.to_lowercase())
    }

    /// Gives an option a value, unless it has one.
    pub(crate) fn imply(&mut self, key: &str, value: &str) {
        let option = (key.to_owned(), value.to_owned());
        self.options.entry(key.to_lowercase()).or_insert(option);
    }

    pub(crate) fn refuse(&mut self, key: &str, reason: &str) {
        self.faults.push(format!("`{key}` {reason}"));
    }

    pub(crate) fn take<T: Value>(&mut self, key: &str) -> Option<T> {
        if self.options.is_empty() {
            return None;
        }
        self.known.push(key.to_owned());
        let (_, text) = self.options.remove(&key.to_lowercase())?;
        let value = T::parse(&text, self);
        value.inspect_err(|reason| self.refuse(key, reason)).ok()
    }

    pub(crate) fn read<T: Value>(&mut self, key: &str, target: &mut T) {
        if let Some(value) = self.take(key) {
            *target = value;
        }
    }

    /// Reads `key` for both sides, and then `keyWhite` and `keyBlack`.
    pub(crate) fn read_pair<T: Value>(&mut self, key: &str, pair: &mut [T; 2]) {
        if let Some(both) = self.take::<T>(key) {
            pair.fill(both);
        }
        for side in SIDES {
            self.read(&format!("{key}{}", colour(side)), &mut pair[side.index()]);
        }
    }

    /// Reads zones for which `None` is the `usual` one on whatever board. A zone keeps its squares
    /// when a section changes the board, and is `None` again if they are the usual ones.
    pub(crate) fn read_zones(
        &mut self,
        key: &str,
        zones: &mut [Option<Region>; 2],
        usual: fn(Player, Board) -> Region,
    ) {
        let [before, after] = self.boards;
        let mut regions =
            SIDES.map(|side| (zones[side.index()].take()).unwrap_or(usual(side, before)));
        self.read_pair(key, &mut regions);
        for (side, region) in SIDES.into_iter().zip(regions) {
            zones[side.index()] =
                Some(region).filter(|it| !it.is_same_on(&usual(side, after), after));
        }
    }

    /// Reads one of some words, or `none`.
    pub(crate) fn read_word<T: Copy>(
        &mut self,
        key: &str,
        target: &mut Option<T>,
        words: &[(&str, T)],
    ) {
        let Some(text) = self.take::<String>(key) else {
            return;
        };
        let found = words
            .iter()
            .find(|(word, _)| word.eq_ignore_ascii_case(&text));
        *target = found.map(|&(_, value)| value);
        if found.is_none() && !text.eq_ignore_ascii_case("none") {
            let words: Vec<_> = words.iter().map(|&(word, _)| word).collect();
            self.refuse(
                key,
                &format!("is {} or none, not `{text}`", words.join(", ")),
            );
        }
    }

    /// The faults, with one for each option that no rule took.
    pub(super) fn finish(mut self) -> Vec<String> {
        /// A longer list helps nobody.
        const MOST_NAMED: usize = 50;
        for (key, _) in self.options.values().take(MOST_NAMED) {
            let hint = nearest(key, self.known.iter().map(String::as_str));
            self.faults.push(format!("`{key}` is no option{hint}"));
        }
        self.faults
    }
}

fn expect<T>(value: Option<T>, expected: &str, text: &str) -> Result<T, String> {
    value.ok_or_else(|| format!("is {expected}, not `{text}`"))
}

impl Value for String {
    fn parse(text: &str, _: &Section) -> Result<Self, String> {
        Ok(text.to_owned())
    }
}

impl Value for bool {
    fn parse(text: &str, _: &Section) -> Result<Self, String> {
        expect(text.to_lowercase().parse().ok(), "true or false", text)
    }
}

impl Value for u32 {
    fn parse(text: &str, _: &Section) -> Result<Self, String> {
        expect(text.parse().ok(), "a whole number", text)
    }
}

impl Value for i32 {
    fn parse(text: &str, _: &Section) -> Result<Self, String> {
        expect(text.parse().ok(), "a whole number", text)
    }
}

pub(crate) const OUTCOMES: &[(&str, Outcome)] = &[
    ("win", Outcome::Win),
    ("draw", Outcome::Draw),
    ("loss", Outcome::Loss),
];

impl Value for Outcome {
    fn parse(text: &str, _: &Section) -> Result<Self, String> {
        let found = OUTCOMES.iter().find(|it| it.0.eq_ignore_ascii_case(text));
        expect(found.map(|it| it.1), "win, draw or loss", text)
    }
}

/// A row, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rank(pub(crate) usize);

/// A column, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct File(pub(crate) usize);

fn coordinate(number: Option<usize>) -> Option<usize> {
    number?.checked_sub(1).filter(|&it| it < LONGEST_SIDE)
}

impl Value for Rank {
    fn parse(text: &str, _: &Section) -> Result<Self, String> {
        expect(
            coordinate(text.parse().ok()).map(Self),
            "a rank from 1 to 16",
            text,
        )
    }
}

impl Value for File {
    fn parse(text: &str, _: &Section) -> Result<Self, String> {
        let by_letter = || Some(text.parse::<char>().ok()?.to_digit(36)? as usize - 9);
        let column = coordinate(text.parse().ok().or_else(by_letter));
        expect(
            column.map(Self),
            "a file from a to p, or from 1 to 16",
            text,
        )
    }
}

impl Value for Region {
    fn parse(text: &str, _: &Section) -> Result<Self, String> {
        expect(Self::parse(text), "squares such as d4, *8 or a*", text)
    }
}

impl Value for PieceSet {
    fn parse(text: &str, section: &Section) -> Result<Self, String> {
        let letters = text.chars().filter(|mark| !" ,-".contains(*mark));
        let types = letters.map(|letter| {
            let mut known = section.letters.iter();
            match known.find(|(_, known)| known.eq_ignore_ascii_case(&letter)) {
                _ if letter == '*' => Ok(PieceType::ANY),
                Some((&piece, _)) => Ok(piece),
                None => Err(format!("has `{letter}`, which is no piece")),
            }
        });
        types.collect()
    }
}

/// One piece, `*` for any, or `-` for none.
impl Value for Option<PieceType> {
    fn parse(text: &str, section: &Section) -> Result<Self, String> {
        let mut types = PieceSet::parse(text, section)?.iter();
        expect(
            Some(types.next()).filter(|_| types.next().is_none()),
            "one piece",
            text,
        )
    }
}

/// Something for each of some pieces, as in `p:g n:g`.
impl<T: Value> Value for Vec<(PieceType, T)> {
    fn parse(text: &str, section: &Section) -> Result<Self, String> {
        let words = text.split([' ', '\t', ',']);
        let pairs = words.filter(|word| !matches!(*word, "" | "-")).map(|word| {
            let (piece, value) = expect(word.split_once(':'), "pairs with a colon", word)?;
            let piece = Option::parse(piece, section)?.filter(|&it| it != PieceType::ANY);
            Ok((
                expect(piece, "pairs that start with a piece", word)?,
                T::parse(value, section)?,
            ))
        });
        pairs.collect()
    }
}
