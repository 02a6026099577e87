//! Bytes to lines of text. It never waits for more than the line, so a terminal gets its answer.

use std::io::{self, BufRead, Chain, Cursor, Read, Take};

use super::{ListReader, ReadListError};

const NUL: &str = "it holds a NUL, so it is UTF-32, UTF-16 without a byte-order mark, or not text";

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

pub(super) struct Lines<R> {
    source: Take<Chain<Cursor<Vec<u8>>, R>>,
    encoding: Encoding,
    bytes: Vec<u8>,
    after_cr: bool,
    /// A terminal reports its end only once, so it must not be asked again.
    exhausted: bool,
    /// How many lines have been given.
    pub(super) count: usize,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(mut source: R, max_bytes: u64) -> io::Result<Self> {
        let mut start = Vec::new();
        source.by_ref().take(2).read_to_end(&mut start)?;
        let encoding = match start[..] {
            [0xFF, 0xFE] => Encoding::Utf16(u16::from_le_bytes),
            [0xFE, 0xFF] => Encoding::Utf16(u16::from_be_bytes),
            _ => Encoding::Utf8,
        };
        let exhausted = start.is_empty();
        let source = Cursor::new(start).chain(source).take(max_bytes + 1);
        Ok(Self {
            source,
            encoding,
            bytes: Vec::new(),
            after_cr: false,
            exhausted,
            count: 0,
        })
    }

    /// The next line and its number. A byte-order mark stays in it.
    pub(super) fn next_line(&mut self) -> Result<Option<(usize, &str)>, ReadListError> {
        if self.exhausted {
            return Ok(None);
        }
        let line = self.count + 1;
        let refuse = |reason| ReadListError::Encoding { line, reason };
        self.exhausted = loop {
            self.bytes.clear();
            let end = match self.encoding {
                Encoding::Utf8 => self.fill_narrow()?,
                Encoding::Utf16(unit) => self.fill_wide(unit)?,
            };
            let completes_crlf = self.after_cr && end == Some(b'\n') && self.bytes.is_empty();
            self.after_cr = end == Some(b'\r');
            if !completes_crlf {
                break end.is_none();
            }
        };
        if self.source.limit() == 0 {
            return Err(ReadListError::TooLarge);
        }
        if self.exhausted && self.bytes.is_empty() {
            return Ok(None);
        }
        if self.bytes.len() > ListReader::MAX_LINE_BYTES {
            return Err(ReadListError::LineTooLong { line });
        }
        if let Encoding::Utf16(unit) = self.encoding {
            let (pairs, odd) = self.bytes.as_chunks();
            let text: Result<String, _> =
                char::decode_utf16(pairs.iter().copied().map(unit)).collect();
            let text = text.ok().filter(|_| odd.is_empty());
            self.bytes = text
                .ok_or_else(|| refuse("its UTF-16 is broken or cut short"))?
                .into();
        }
        if self.bytes.contains(&0) {
            return Err(refuse(NUL));
        }
        if self.bytes.windows(2).any(|pair| pair == b"\x1b$") {
            return Err(refuse("it switches character sets, as ISO-2022 does"));
        }
        self.count = line;
        let text = str::from_utf8(&self.bytes).map_err(|_| {
            refuse("it is not UTF-8, but perhaps Windows-1252 or another code page")
        })?;
        Ok(Some((line, text)))
    }

    /// Reads up to a line end, which it gives, or to the end of the input, or past the limit.
    fn fill_narrow(&mut self) -> io::Result<Option<u8>> {
        while self.bytes.len() <= ListReader::MAX_LINE_BYTES {
            let chunk = match self.source.fill_buf() {
                Ok([]) => break,
                Ok(chunk) => chunk,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            let stop = chunk.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let (length, end) = stop.map_or((chunk.len(), None), |at| (at, Some(chunk[at])));
            self.bytes.extend_from_slice(&chunk[..length]);
            self.source.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(end);
            }
        }
        Ok(None)
    }

    /// The same, two bytes at a time.
    fn fill_wide(&mut self, unit: fn([u8; 2]) -> u16) -> io::Result<Option<u8>> {
        let mut bytes = self.source.by_ref().bytes();
        while self.bytes.len() <= ListReader::MAX_LINE_BYTES {
            let Some(first) = bytes.next().transpose()? else {
                break;
            };
            let Some(second) = bytes.next().transpose()? else {
                self.bytes.push(first);
                break;
            };
            match unit([first, second]) {
                end @ (0x0A | 0x0D) => return Ok(Some(end as u8)),
                _ => self.bytes.extend([first, second]),
            }
        }
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_size_limit_is_exact() {
        let read = |limit| {
            let mut lines = Lines::new(&b"A<B\r\nB<C\r\n"[..], limit)?;
            while lines.next_line()?.is_some() {}
            Ok(lines.count)
        };
        assert!(matches!(read(10), Ok(2)));
        assert!(matches!(read(9), Err(ReadListError::TooLarge)));
    }
}
