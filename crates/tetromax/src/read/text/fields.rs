//! Splits text into lines, and lines into fields.

use std::ops::Range;

use memchr::{memchr, memchr2};

use super::number::{Notation, Token, is_spreadsheet_error};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Separator {
    /// Any run of blanks. No field is empty.
    Blanks,
    Byte(u8),
}

/// The ranges of the lines of `text`, without their ends.
pub(in crate::read) fn lines(text: &[u8]) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = Some(next).filter(|&start| start < text.len())?;
        let end = memchr2(b'\n', b'\r', &text[start..]).map_or(text.len(), |len| start + len);
        next = end + if text[end..].starts_with(b"\r\n") { 2 } else { 1 };
        Some(start..end)
    })
}

/// The length of the blank that `text` starts with, or 0. The wide and no-break spaces of web pages
/// count, as do a byte order mark and the end-of-file mark of DOS.
#[inline]
fn blank_len(text: &[u8]) -> usize {
    match text {
        [b' ' | b'\t' | 0x0b | 0x0c | 0x1a, ..] => 1,
        [0xc2, 0xa0, ..] => 2,
        [0xe2, 0x80, 0x80..=0x8b | 0xaf, ..]
        | [0xe2, 0x81, 0x9f, ..]
        | [0xe3, 0x80, 0x80, ..]
        | [0xef, 0xbb, 0xbf, ..] => 3,
        _ => 0,
    }
}

/// `range` without the blanks at its ends.
pub(in crate::read) fn trim(
    text: &[u8],
    Range { mut start, mut end }: Range<usize>,
) -> Range<usize> {
    while let len @ 1.. = blank_len(&text[start..end]) {
        start += len;
    }
    while let Some(len) =
        (1..=3.min(end - start)).find(|&len| blank_len(&text[end - len..end]) == len)
    {
        end -= len;
    }
    start..end
}

/// Whether a trimmed line is a comment, or the fence of a Markdown code block.
pub(in crate::read) fn is_comment(line: &[u8]) -> bool {
    match line {
        // A row called #1.
        [b'#', b'0'..=b'9', ..] => false,
        [b'#', ..] => {
            let first = line.split(|byte| b" \t,;|".contains(byte)).next().unwrap_or(line);
            // A column called #, or a cell that was too narrow and shows as ####.
            let is_cell = first.iter().all(|&byte| byte == b'#')
                && line.get(first.len()).is_some_and(|&next| next != b' ');
            !is_cell && !str::from_utf8(first).is_ok_and(is_spreadsheet_error)
        }
        _ => line.starts_with(b"//") || line.starts_with(b"```") || line.starts_with(b"% "),
    }
}

#[derive(Clone, Debug)]
pub(in crate::read) struct Field {
    /// Without blanks and quotes around it.
    pub range: Range<usize>,
    pub token: Token,
}

/// The fields of one line.
pub(in crate::read) struct Fields<'a> {
    /// Ends where the line ends.
    text: &'a [u8],
    /// Beyond the end of `text` once the last field is out.
    at: usize,
    separator: Separator,
    notation: Notation,
}

impl<'a> Fields<'a> {
    pub fn new(
        text: &'a [u8],
        line: Range<usize>,
        separator: Separator,
        notation: Notation,
    ) -> Self {
        Self { text: &text[..line.end], at: line.start, separator, notation }
    }

    #[inline(never)]
    fn next_unusual(&mut self) -> Option<Field> {
        let text = self.text;
        let is_separator =
            |at: usize| text.get(at).map(|&byte| Separator::Byte(byte)) == Some(self.separator);
        while blank_len(&text[self.at..]) > 0 && !is_separator(self.at) {
            self.at += blank_len(&text[self.at..]);
        }
        let start = self.at;
        let closing = closing_quote(text, start);
        let from = closing.unwrap_or(start);
        let end = match self.separator {
            Separator::Blanks if start == text.len() => return None,
            Separator::Blanks => (from..text.len()).find(|&at| blank_len(&text[at..]) > 0),
            Separator::Byte(byte) => memchr(byte, &text[from..]).map(|len| from + len),
        };
        let end = end.unwrap_or(text.len());
        self.at = end + usize::from(self.separator != Separator::Blanks);
        let mut range = trim(text, start..end);
        if closing.is_some_and(|closing| closing + 1 == range.end) {
            range = trim(text, range.start + 1..range.end - 1);
        }
        Some(Field { token: self.notation.parse(&text[range.clone()]), range })
    }
}

/// Where the quote that opens at `start` closes. A doubled quote stands for itself.
fn closing_quote(text: &[u8], start: usize) -> Option<usize> {
    let mut at = Some(start + 1).filter(|_| text.get(start) == Some(&b'"'))?;
    loop {
        at += memchr(b'"', &text[at..])?;
        if text.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}

impl Iterator for Fields<'_> {
    type Item = Field;

    #[inline(always)]
    fn next(&mut self) -> Option<Field> {
        while *self.text.get(self.at..)?.first().unwrap_or(&0) == b' ' {
            self.at += 1;
        }
        let gap = if let Separator::Byte(byte) = self.separator { byte } else { b' ' };
        if let Some((token, len)) = self.notation.parse_start(&self.text[self.at..]) {
            let range = self.at..self.at + len;
            // A decimal comma cannot also be the separator, unless the field is in quotes.
            let overruns = gap == b',' && self.notation.has_comma();
            if self.text.get(range.end).is_none_or(|&byte| byte == gap) && !overruns {
                self.at = range.end + 1;
                return Some(Field { range, token });
            }
        }
        self.next_unusual()
    }
}
