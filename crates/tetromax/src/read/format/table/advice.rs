//! Words what a [`Survey`](super::survey::Survey) has found, as a warning or as the hint of a refusal.

use super::head::Doubt;
use super::survey::Data;
use super::tail::End;
use crate::message::{Error, Hint, Message, Setting, Warning};
use crate::read::text::Notation;

/// For a table that was read.
pub(super) fn warning(Data { range, end, doubts }: Data) -> Option<Warning> {
    let (mut sentences, mut switches): (Vec<String>, Vec<&str>) = doubts.into_iter().unzip();
    let mut text = String::from("to leave that out, pass {}");
    if end == Some(End::Frame) {
        sentences.insert(
            0,
            "the rows above and below a blank line or a comment count as one grid".into(),
        );
        text = "for the first part alone, pass {}".into();
    }
    switches.sort_unstable();
    switches.dedup();
    if !switches.is_empty() {
        text += &format!("; if it is data, {}", vec!["{}"; switches.len()].join(" and "));
    }
    let switches = switches.into_iter().map(|name| Setting::Switch(name, false));
    let hint = Hint::new(text, [Setting::value("range", range)].into_iter().chain(switches));
    (!sentences.is_empty()).then(|| Warning::new(sentences.join("; "), hint))
}

/// For a field that is no cell, or a row of another length.
pub(super) fn for_fault(error: Error, data: Option<Data>) -> Error {
    let marker = Setting::Named("nodata");
    let Some(Data { range, end, .. }) = data else {
        let hint = Hint::new(Message::WordMayBeMissing, [marker]);
        let is_word =
            error.fault().is_some_and(|text| !Notation::POINT.parse(text.as_bytes()).is_cell());
        return if is_word { error.hint(hint) } else { error };
    };
    let range = Setting::value("range", range);
    error.hint(if end.is_some() {
        Hint::new(Message::BlockAlone, [range])
    } else {
        Hint::new(Message::LabelOrMissing, [range, marker])
    })
}

/// For a first row or column that could be labels. `is_alone` says that nothing else is amiss above
/// or beside the data.
pub(super) fn for_doubt(data: Option<Data>, doubt: &Doubt, is_alone: bool) -> Hint {
    let is_enough = |data: &Data| is_alone && data.end.is_none() && data.doubts.is_empty();
    let mut settings =
        Vec::from_iter(data.as_ref().map(|data| Setting::value("range", data.range)));
    if data.as_ref().is_none_or(is_enough) {
        settings.push(Setting::Switch(doubt.switch, true));
    }
    let either = vec!["{}"; settings.len()].join(" or ");
    let mut text = format!("if it holds labels, pass {either}; if it is data, {{}}");
    settings.push(Setting::Switch(doubt.switch, false));
    if doubt.may_be_decimals {
        text += "; for one column with decimal commas, {}";
        settings.push(Setting::value("decimal", "comma"));
    }
    Hint::new(text, settings)
}
