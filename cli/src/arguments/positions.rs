//! A file of positions, one a line, as editors and spreadsheets save it.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::line::{LONGEST_LINE, read_line};

pub(crate) struct Positions {
    input: Box<dyn BufRead>,
    name: String,
    line: usize,
}

impl Positions {
    pub(crate) fn open(path: &Path) -> anyhow::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::new(io::stdin().lock(), "standard input".to_owned()));
        }
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        Ok(Self::new(BufReader::new(file), name))
    }

    pub(crate) fn new(input: impl BufRead + 'static, name: String) -> Self {
        Self {
            input: Box::new(input),
            name,
            line: 0,
        }
    }

    /// Where the last position stood.
    pub(crate) fn place(&self) -> String {
        format!("{}, line {}", self.name, self.line)
    }

    /// The next position. Blank lines, and those that start with `#`, hold none.
    pub(crate) fn next(&mut self) -> anyhow::Result<Option<String>> {
        loop {
            self.line += 1;
            let Some(bytes) = read_line(&mut self.input)? else {
                return Ok(None);
            };
            ensure!(
                bytes.len() <= LONGEST_LINE,
                "the line is longer than {LONGEST_LINE} bytes"
            );
            let text = match str::from_utf8(&bytes) {
                Ok(text) if !text.contains('\0') => text.trim_start_matches('\u{feff}').trim(),
                _ => bail!("this is not plain text; save the file as UTF-8"),
            };
            ensure!(
                !text.contains('\r'),
                "lines end in a bare carriage return; save the file with Unix or Windows line ends"
            );
            let cell = text.trim_end_matches([',', ';', '\t']);
            let unquoted = cell
                .strip_prefix('"')
                .and_then(|rest| rest.strip_suffix('"'));
            let position = unquoted.unwrap_or(cell).trim();
            if !position.is_empty() && !position.starts_with('#') {
                return Ok(Some(position.to_owned()));
            }
        }
    }
}
