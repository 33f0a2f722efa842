//! Splits text into lines and records, and knows blanks and comments.

use std::ops::Range;

use memchr::{memchr, memchr_iter, memchr2};

/// A label in quotes may run over this many line breaks. Beyond them the quote is a stray one.
const MOST_QUOTED_BREAKS: usize = 20;

/// The ranges of the lines of `text`, without their ends.
pub(super) fn lines(text: &[u8]) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut next = 0;
    std::iter::from_fn(move || {
        let start = next;
        if start >= text.len() {
            return None;
        }
        let end = memchr2(b'\n', b'\r', &text[start..]).map_or(text.len(), |len| start + len);
        next = end + if text[end..].starts_with(b"\r\n") { 2 } else { 1 };
        Some(start..end)
    })
}

/// The length of the blank that `text` starts with, or 0. The wide and no-break spaces of web pages
/// count, as do a byte order mark and the end-of-file mark of DOS.
#[inline]
pub(super) fn blank_len(text: &[u8]) -> usize {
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
pub(super) fn trim(text: &[u8], Range { mut start, mut end }: Range<usize>) -> Range<usize> {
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

/// Whether a trimmed line is a comment, the fence of a Markdown code block, or the border of
/// a table drawn as `+---+`.
pub(super) fn is_comment(line: &[u8]) -> bool {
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
        [b'+', b'-' | b'=', .., b'+'] => line.iter().all(|byte| b"+-=:".contains(byte)),
        _ => line.starts_with(b"//") || line.starts_with(b"```") || line.starts_with(b"% "),
    }
}

/// `#N/A`, `#DIV/0!`, `#NAME?` and their translations.
pub(super) fn is_spreadsheet_error(field: &str) -> bool {
    field.strip_prefix('#').is_some_and(|name| {
        let shouted = name.chars().any(char::is_uppercase)
            && !name.chars().any(|c| c.is_lowercase() || c == ' ');
        ["N/A", "NA", "NV", "N/D", "N/B"].contains(&name) || shouted && name.ends_with(['!', '?'])
    })
}

/// What a spreadsheet shows as rows: the lines, but a label in quotes may run over line breaks.
pub(super) fn records(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let has_quotes = memchr(b'"', text).is_some();
    let mut lines = lines(text);
    std::iter::from_fn(move || {
        let mut record = lines.next()?;
        if has_quotes && leaves_quote_open(&text[record.clone()]) {
            let mut ahead = lines.clone().take(MOST_QUOTED_BREAKS);
            if let Some(distance) = ahead.position(|line| has_odd_quotes(&text[line])) {
                record.end = lines.nth(distance)?.end;
            }
        }
        Some(record)
    })
}

/// The length of the records in some whole lines that no later line could continue.
pub(super) fn complete_records_len(text: &[u8]) -> usize {
    if memchr(b'"', text).is_none() {
        return text.len();
    }
    let may_go_on = |record: &Range<usize>| {
        leaves_quote_open(&text[record.clone()])
            && lines(&text[record.start..]).nth(MOST_QUOTED_BREAKS).is_none()
    };
    records(text).find(may_go_on).map_or(text.len(), |record| record.start)
}

fn has_odd_quotes(line: &[u8]) -> bool {
    memchr_iter(b'"', line).count() % 2 == 1
}

/// A quote opens a field only at its start, so the one in `5" pipe` does not.
fn leaves_quote_open(line: &[u8]) -> bool {
    let starts_field = |at: usize| at == 0 || b",;\t|".contains(&line[at - 1]);
    has_odd_quotes(line) && memchr_iter(b'"', line).any(starts_field) && !is_comment(line)
}
