//! The byte order mark, blank lines and comments that may stand above any text format.

use crate::message::{Error, Message, Result};
use crate::read::chunks::{Chunks, MAX_LINE, too_long_without_values};
use crate::read::lines::{is_comment, lines, trim};
use crate::read::nodata::Nodata;
use crate::read::position::Position;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// How much is looked at in one step, and how much is kept of comments that could be rows.
const STEP: usize = 4096;
const MOST_KEPT: usize = 64 << 10;

#[derive(Default)]
pub(super) struct Preamble {
    pub comments: usize,
    /// The lines from the first comment that ends in a digit. A table may find that they are rows.
    pub last: Vec<u8>,
    pub last_start: Position,
}

impl Preamble {
    pub fn skip(chunks: &mut Chunks<'_>, nodata: &Nodata) -> Result<Self> {
        if chunks.peek(BYTE_ORDER_MARK.len())?.starts_with(BYTE_ORDER_MARK) {
            chunks.skip(BYTE_ORDER_MARK.len());
            chunks.position = Position::default();
        }
        let (mut preamble, mut skipped) = (Self::default(), 0);
        loop {
            let mut len = chunks.peek_lines(usize::MAX, STEP)?;
            let text = &chunks.held()[..len];
            let mut content = None;
            for line in lines(text) {
                let trimmed = &text[trim(text, line.clone())];
                let first_word = trimmed.split(u8::is_ascii_whitespace).next().unwrap_or_default();
                // Tabs alone may be the first row of a table, with every cell missing.
                let tabs = || text[line.clone()].iter().filter(|&&byte| byte == b'\t').count();
                if is_comment(trimmed) && !nodata.has_word(first_word) {
                    preamble.comments += 1;
                } else if !trimmed.is_empty() || tabs() >= 2 {
                    content = Some(line.start);
                    break;
                }
                preamble.keep(&text[line.clone()], || chunks.position.after(&text[..line.start]));
            }
            if let Some(start) = content {
                chunks.skip(start);
                return Ok(preamble);
            }
            // A comment may be longer than what was looked at.
            if preamble.comments > 0 && !text.ends_with(b"\n") && !chunks.ends_after(len) {
                let line_len = chunks.peek_lines(1, MAX_LINE)?;
                if line_len > len {
                    preamble.last.clear();
                    len = line_len;
                }
            }
            if len == 0 && preamble.last.is_empty() {
                return Err(empty_input());
            }
            if len == 0 {
                return Ok(preamble);
            }
            chunks.skip(len);
            skipped += len;
            if skipped > MAX_LINE {
                return Err(too_long_without_values());
            }
        }
    }

    fn keep(&mut self, line: &[u8], start: impl FnOnce() -> Position) {
        if self.last.len() > MOST_KEPT {
            self.last.clear();
        }
        if self.last.is_empty() && !line.last().is_some_and(u8::is_ascii_digit) {
            return;
        }
        if self.last.is_empty() {
            self.last_start = start();
        }
        self.last.extend_from_slice(line);
        self.last.push(b'\n');
    }

    pub fn note(&self) -> Option<String> {
        (self.comments > 0).then(|| format!("skipped {} comment line(s) at the top", self.comments))
    }
}

pub(super) fn empty_input() -> Error {
    Error::input(Message::EmptyInput)
}
