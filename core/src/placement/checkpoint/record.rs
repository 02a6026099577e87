//! The state of a count, and its text in a checkpoint file. `docs/long-counts.md` has the format.

use std::fmt::Write;
use std::path::Path;

use crc::{CRC_64_XZ, Crc};
use num_bigint::BigUint;

use super::CheckpointError;
use super::describe::list;
use crate::placement::Count;
use crate::placement::ledger::{Ledger, Shard};
use crate::placement::tally::Tally;

pub(super) const CHECKSUM: Crc<u64> = Crc::<u64>::new(&CRC_64_XZ);

const MAGIC: &str = "menace checkpoint ";
const VERSION: &str = "1";

/// All that a resumed count or a merge needs. A merge never plans or cuts, so it works for any cut.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::placement) struct Record {
    pub(in crate::placement) question: String,
    pub(in crate::placement) shard: Shard,
    pub(in crate::placement) answer: Answer,
    /// The identity's comes first.
    pub(in crate::placement) terms: Vec<TermRecord>,
}

/// How the summed tally becomes the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::placement) enum Answer {
    /// It is one number.
    Single,
    /// It is the last number.
    Last,
    /// It is all numbers, after so many zeros for the given pieces.
    Each(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::placement) struct TermRecord {
    pub(in crate::placement) cut: Cut,
    pub(in crate::placement) ledger: Ledger,
}

/// How a term was cut into tasks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::placement) struct Cut {
    /// A method's name, a slash, and the version of its cut.
    pub(in crate::placement) scheme: String,
    pub(in crate::placement) tasks: u64,
    pub(in crate::placement) weight: usize,
}

impl Cut {
    pub(in crate::placement) fn method(&self) -> &str {
        self.scheme
            .split_once('/')
            .map_or(&self.scheme, |(method, _)| method)
    }
}

impl Record {
    pub(in crate::placement) fn is_finished(&self) -> bool {
        self.terms
            .iter()
            .all(|term| term.ledger.done() == self.shard.rounds(term.cut.tasks))
    }

    /// The mean over the symmetries, by pieces added to the given ones.
    pub(in crate::placement) fn tally(&self) -> Tally {
        let (mut sum, mut symmetries) = (Tally::default(), 0);
        for term in &self.terms {
            sum += &term.ledger.tally.scaled(term.cut.weight);
            symmetries += term.cut.weight as u128;
        }
        sum.counts()
            .iter()
            .map(|count| count / symmetries)
            .collect()
    }

    /// One count, unless the answer is for each number of pieces.
    pub(in crate::placement) fn counts(&self) -> Vec<Count> {
        let tally = self.tally();
        let counts = tally.counts().iter().cloned().map(Count);
        match self.answer {
            Answer::Each(given) if counts.len() > 0 => std::iter::repeat_n(Count::default(), given)
                .chain(counts)
                .collect(),
            _ => vec![counts.into_iter().next_back().unwrap_or_default()],
        }
    }

    /// How the two differ in what they count, if they do.
    pub(in crate::placement) fn differs_from(&self, question: &str) -> Option<String> {
        let mut fields = self.question.split(' ').zip(question.split(' '));
        let (own, other) = fields
            .find(|(own, other)| own != other)
            .unwrap_or((&self.question, question));
        (own != other).then(|| format!("it has {own}, not {other}"))
    }

    pub(super) fn to_text(&self) -> String {
        let answer = match self.answer {
            Answer::Single => "single".to_owned(),
            Answer::Last => "last".to_owned(),
            Answer::Each(given) => format!("each {given}"),
        };
        let Self {
            question, shard, ..
        } = self;
        let mut text =
            format!("{MAGIC}{VERSION}\nquestion {question}\nshard {shard}\nanswer {answer}\n");
        for TermRecord { cut, ledger } in &self.terms {
            let (later, sum) = (
                list(ledger.done_later.iter()),
                list(ledger.tally.counts().iter()),
            );
            let (
                Cut {
                    scheme,
                    tasks,
                    weight,
                },
                done,
            ) = (cut, ledger.done_before);
            let _ = writeln!(
                text,
                "term cut={scheme} tasks={tasks} weight={weight} done={done} also={later} sum={sum}"
            );
        }
        let checksum = CHECKSUM.checksum(text.as_bytes());
        text + &format!("checksum {checksum:016x}\n")
    }

    pub(super) fn parse(bytes: &[u8], path: &Path) -> Result<Self, CheckpointError> {
        let damaged = |how| CheckpointError::Damaged(path.to_owned(), how);
        let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
        let text = text.trim_start_matches('\u{feff}');
        let (body, last_line) = text.split_at(text.trim_end().rfind('\n').map_or(0, |end| end + 1));
        let stated = last_line.trim_end().strip_prefix("checksum ");
        let Some(version) = text
            .lines()
            .next()
            .and_then(|line| line.strip_prefix(MAGIC))
        else {
            let was_one = stated.is_some() && body.contains("\nquestion ")
                || !text.is_empty() && MAGIC.starts_with(text);
            return Err(if was_one {
                damaged("its first line is garbled")
            } else {
                CheckpointError::NotACheckpoint(path.to_owned())
            });
        };
        if version.parse::<u32>().is_ok_and(|version| version > 1) {
            return Err(CheckpointError::Newer(
                path.to_owned(),
                format!("format {version}"),
            ));
        }
        if stated != Some(&format!("{:016x}", CHECKSUM.checksum(body.as_bytes()))) {
            return Err(damaged("its checksum is missing or wrong"));
        }
        let record = Self::parse_fields(body.lines().skip(1)).filter(|_| version == VERSION);
        record.ok_or_else(|| damaged("its fields do not add up"))
    }

    fn parse_fields<'a>(mut lines: impl Iterator<Item = &'a str>) -> Option<Self> {
        /// No question that is cut into tasks has more squares.
        const MOST_GIVEN: usize = 1 << 20;
        let question = lines.next()?.strip_prefix("question ")?.to_owned();
        let (index, of) = lines.next()?.strip_prefix("shard ")?.split_once('/')?;
        let shard = Shard::new(index.parse().ok()?, of.parse().ok()?).ok()?;
        let answer = match lines.next()?.strip_prefix("answer ")? {
            "single" => Answer::Single,
            "last" => Answer::Last,
            each => Answer::Each(
                each.strip_prefix("each ")?
                    .parse()
                    .ok()
                    .filter(|&given| given <= MOST_GIVEN)?,
            ),
        };
        let terms: Vec<_> = lines
            .map(|line| TermRecord::parse(line, shard))
            .collect::<Option<_>>()?;
        (!terms.is_empty()).then_some(Self {
            question,
            shard,
            answer,
            terms,
        })
    }
}

impl TermRecord {
    fn parse(line: &str, shard: Shard) -> Option<Self> {
        let mut fields = line.strip_prefix("term ")?.split(' ');
        let mut field = |name: &str| fields.next()?.strip_prefix(name)?.strip_prefix('=');
        let cut = Cut {
            scheme: field("cut")?.to_owned(),
            tasks: field("tasks")?.parse().ok()?,
            weight: field("weight")?.parse().ok().filter(|&weight| weight > 0)?,
        };
        let ledger = Ledger {
            done_before: field("done")?.parse().ok()?,
            done_later: parse_list::<u64, _>(field("also")?)?,
            tally: parse_list::<BigUint, _>(field("sum")?)?,
        };
        let rounds = shard.rounds(cut.tasks);
        let in_range = ledger.done_before <= rounds
            && ledger
                .done_later
                .iter()
                .all(|&round| ledger.done_before < round && round < rounds);
        (in_range && fields.next().is_none()).then_some(Self { cut, ledger })
    }
}

fn parse_list<T: std::str::FromStr, C: FromIterator<T>>(text: &str) -> Option<C> {
    /// Twice the digits of any count that has tasks. Reading a number takes their square in time.
    const MOST_DIGITS: usize = 10_000;
    text.split(',')
        .filter(|_| text != "-")
        .map(|item| (item.len() <= MOST_DIGITS).then(|| item.parse().ok())?)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_longer_than_any_count_is_damage() {
        let term = |digits| {
            let sum = "7".repeat(digits);
            let line = format!("term cut=rows/1 tasks=1 weight=1 done=1 also=- sum={sum}");
            TermRecord::parse(&line, Shard::WHOLE).is_some()
        };
        assert_eq!([10_000, 10_001].map(term), [true, false]);
    }
}
