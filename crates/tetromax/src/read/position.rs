//! Lines and columns. They are worked out only for the start of each chunk, and for an error.

use std::ops::Range;

use memchr::{memchr2, memchr2_iter, memrchr2};

use crate::message::Place;

/// Characters shown on either side of a fault, and of the fault itself.
const CONTEXT: usize = 30;

/// Lines and characters before a point in the text.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Position {
    lines: u64,
    characters: u64,
}

impl Position {
    pub fn line(self) -> u64 {
        self.lines + 1
    }

    pub fn after(self, text: &[u8]) -> Self {
        self.after_lines(text, count_line_ends(text))
    }

    /// As `after`, where the line ends in `text` have been counted.
    pub fn after_lines(self, text: &[u8], lines: u64) -> Self {
        let start = line_start(text);
        let characters = text[start..].iter().filter(|&&byte| byte & 0xc0 != 0x80).count() as u64;
        Self {
            lines: self.lines + lines,
            characters: characters + if start == 0 { self.characters } else { 0 },
        }
    }

    /// The place of `fault` in `text`, which starts at this position.
    pub fn place(self, text: &[u8], fault: Range<usize>) -> Place {
        let Self { lines, characters } = self.after(&text[..fault.start]);
        let before = &text[line_start(&text[..fault.start])..fault.start];
        let after = &text[fault.end..];
        let after = &after[..memchr2(b'\n', b'\r', after).unwrap_or(after.len())];
        let shown: Vec<char> =
            visible(&before[before.len().saturating_sub(8 * CONTEXT)..]).collect();
        let cut = shown.len().saturating_sub(CONTEXT);
        let before =
            (cut > 0).then_some('…').into_iter().chain(shown[cut..].iter().copied()).collect();
        Place {
            line: lines + 1,
            column: characters + 1,
            before,
            fault: excerpt(&text[fault]),
            after: excerpt(after),
        }
    }
}

pub(super) fn count_line_ends(text: &[u8]) -> u64 {
    memchr2_iter(b'\n', b'\r', text).filter(|&at| ends_line(text, at)).count() as u64
}

/// Whether the CR or LF at `at` ends a line. CRLF does so once.
#[inline]
pub(super) fn ends_line(text: &[u8], at: usize) -> bool {
    text[at] == b'\n' || text.get(at + 1) != Some(&b'\n')
}

fn line_start(text: &[u8]) -> usize {
    memrchr2(b'\n', b'\r', text).map_or(0, |end| end + 1)
}

/// The start of a user's text, safe for a terminal.
pub(super) fn excerpt(text: &[u8]) -> String {
    let mut characters = visible(&text[..text.len().min(8 * CONTEXT)]);
    let mut shown: String = characters.by_ref().take(CONTEXT).collect();
    shown.extend(characters.next().map(|_| '…'));
    shown
}

fn visible(text: &[u8]) -> impl Iterator<Item = char> {
    let characters: Vec<char> = String::from_utf8_lossy(text).chars().collect();
    characters.into_iter().map(|character| match character {
        '\t' | '\u{feff}' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    })
}
