//! The outer rows and columns that are called a total. They are left out.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, UTF_8};

use crate::read::position::excerpt;

/// In lower case. These make a total of any label that has them.
const TOTALS: [&str; 13] = [
    "total",
    "totals",
    "subtotal",
    "sum",
    "합계",
    "총계",
    "소계",
    "총합",
    "총합계",
    "合計",
    "合计",
    "summe",
    "gesamt",
];

/// These only do on their own: "All Saints" is a parish, and "mean depth" a measure.
const LONE_TOTALS: [&str; 8] = ["all", "mean", "average", "avg", "계", "합", "전체", "평균"];

/// Whether a label has such a word, or is one that is spaced out, as `합 계` is. A unit may follow in brackets.
pub(super) fn is_called_total(label: &str) -> bool {
    let label = label.split(['(', '[']).next().unwrap_or_default().to_lowercase();
    let words = || label.split(|letter: char| !letter.is_alphabetic());
    let joined: String = words().collect();
    LONE_TOTALS.contains(&&*joined) || words().chain([&*joined]).any(|word| TOTALS.contains(&word))
}

/// The text of a label that is called a total. Two syllables are too few to guess an encoding from, so it
/// may be in any that Windows has for those languages.
pub(super) fn name(label: &[u8]) -> Option<Cow<'_, str>> {
    let encodings = [UTF_8, EUC_KR, SHIFT_JIS, GBK].into_iter();
    let mut texts =
        encodings.filter_map(|one| one.decode_without_bom_handling_and_without_replacement(label));
    texts.find(|text| is_called_total(text))
}

/// The lines between the totals at either end. Among `total 2019`, `total 2020` and so on, the word says nothing.
pub(super) fn between(labels: &[&[u8]]) -> Range<usize> {
    let is_data = |label: &&[u8]| name(label).is_none();
    let last = labels.iter().rposition(is_data);
    labels
        .iter()
        .position(is_data)
        .zip(last)
        .map_or(0..labels.len(), |(first, last)| first..last + 1)
}

/// What is said of a row or a column that is left out for its label, if that makes it a total.
pub(super) fn note(line: &str, label: &[u8]) -> Option<String> {
    let name = excerpt(name(label)?.trim().as_bytes());
    Some(format!("left out the {line} \"{name}\", which is called a total"))
}
