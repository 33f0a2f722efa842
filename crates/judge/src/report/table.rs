//! Several judgements, a row each: for the terminal, or as CSV.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tetromax_terminal::Language;
use tetromax_terminal::draw::{BOLD, NOTABLE, counted, padding};
use tetromax_terminal::{console, file};
use unicode_width::UnicodeWidthStr;

use super::text::style_of;
use super::{NOT_JUDGED, name_of, names, wording};
use crate::finding::{Analysis, Finding, Halt, PyPy};
use crate::program::MIB;
use crate::{Judgement, Remark, Tested, Verdict};

/// The widths of the longest verdict, and of the headings of the figures, in either language.
const VERDICT_WIDTH: usize = 13;
const FIGURE_WIDTH: usize = 7;

const CSV_COLUMNS: [&str; 7] =
    ["file", "verdict", "passed", "seconds", "bytes", "findings", "message"];

/// A table for the terminal, whose rows can be printed as they come.
pub struct Table {
    file_width: usize,
    language: Language,
}

impl Table {
    pub fn new(sources: &[PathBuf], language: Language) -> Self {
        let widest = sources.iter().map(|path| file::name(path).width()).max().unwrap_or(0);
        Self { file_width: widest.max("File".len()), language }
    }

    pub fn heading(&self) -> String {
        let [file, verdict, passed, time, memory, findings] = self.language.pick(
            ["File", "Verdict", "Passed", "Seconds", "MiB", "Findings"],
            ["파일", "결과", "통과", "시간(s)", "MiB", "원인"],
        );
        let verdict = left_aligned(verdict, VERDICT_WIDTH);
        format!("{BOLD}{}{BOLD:#}\n", self.line(file, &verdict, [passed, time, memory], findings))
    }

    pub fn row(&self, path: &Path, outcome: &Result<Judgement>) -> String {
        let language = self.language;
        let (style, verdict, remark) = match outcome {
            Ok(judgement @ Judgement { verdict, .. }) => (
                style_of(*verdict),
                wording::verdict(*verdict, language),
                notes(judgement, language),
            ),
            Err(error) => {
                let first_line =
                    console::printable(format!("{error:#}").lines().next().unwrap_or(""));
                (NOTABLE, language.pick("NOT JUDGED", "채점 불가"), first_line)
            }
        };
        let verdict = format!("{style}{}{style:#}", left_aligned(verdict, VERDICT_WIDTH));
        let [passed, time, memory] = figures(outcome, |bytes| bytes.div_ceil(MIB));
        self.line(&file::name(path), &verdict, [&passed, &time, &memory], &remark) + "\n"
    }

    /// The lines below the rows, which have these `verdicts` and are by these `students`. `None` stands
    /// for a program that could not be judged.
    pub fn summary(&self, verdicts: &[Option<Verdict>], students: &[PathBuf]) -> String {
        let with = |wanted| students.iter().zip(verdicts).filter(move |(_, own)| **own == wanted);
        let authors = with(Some(Verdict::Accepted)).map(|(student, _)| student);
        let (total, accepted, unjudged) =
            (verdicts.len(), authors.clone().count(), with(None).count());
        let (all, passing) =
            (BTreeSet::from_iter(students).len(), BTreeSet::from_iter(authors).len());
        let students = counted(all, "student");
        worded!(
            self.language,
            "\n{accepted} of {total} accepted, {unjudged} not judged.\n{passing} of {students} passed.\n",
            "\n{total}개 중 {accepted}개가 맞았습니다(채점 불가 {unjudged}개).\n학생 {all}명 중 {passing}명이 통과했습니다.\n",
        )
    }

    fn line(&self, file: &str, verdict: &str, figures: [&str; 3], remark: &str) -> String {
        let right_aligned = |text: &str| padding(text, FIGURE_WIDTH) + text;
        let (file, figures) =
            (left_aligned(file, self.file_width), figures.map(right_aligned).join(" "));
        format!("{file}  {verdict} {figures}  {remark}").trim_end().into()
    }
}

/// The last column: the findings, and then what else a teacher should know before reading the report.
fn notes(Judgement { findings, remarks, .. }: &Judgement, language: Language) -> String {
    let mut notes = Vec::from_iter(findings.iter().map(|each| names::label(each, language)));
    if let [Finding::Halt(Halt::Overruns { analysis, .. })] = &findings[..]
        && let Analysis::Slowness { pypy: Some(PyPy::Passes { .. }), .. } = analysis
    {
        notes.push(language.pick("(passes with PyPy)", "(PyPy로는 통과)"));
    }
    notes.extend(remarks.iter().map(|remark| match remark {
        Remark::Narrow { .. } => language.pick("(narrowly)", "(아슬아슬함)"),
        Remark::LeftOut { .. } => language.pick("(boards left out)", "(일부 보드 생략)"),
        _ => language.pick("(a warning)", "(주의 있음)"),
    }));
    notes.dedup();
    notes.join(", ")
}

fn left_aligned(text: &str, width: usize) -> String {
    format!("{text}{}", padding(text, width))
}

/// The boards passed, and the worst time and memory on them. What is not known is empty.
fn figures(outcome: &Result<Judgement>, memory_in_units: fn(u64) -> u64) -> [String; 3] {
    let Ok(Judgement { tested: Some(tested), .. }) = outcome else { return Default::default() };
    let Tested { passed, worst, .. } = tested;
    let memory = worst.memory.map(|bytes| memory_in_units(bytes).to_string());
    [passed.to_string(), format!("{:.3}", worst.time.as_secs_f64()), memory.unwrap_or_default()]
}

/// Without a byte order mark, Excel would take the text for its own code page.
pub fn csv(rows: &str, language: Language) -> String {
    let mark = if rows.is_ascii() { language.pick("", "\u{feff}") } else { "\u{feff}" };
    format!("{mark}{}\n{rows}", CSV_COLUMNS.join(","))
}

pub fn csv_row(path: &Path, outcome: &Result<Judgement>, language: Language) -> Result<String> {
    let (verdict, findings, message) = match outcome {
        Ok(Judgement { verdict, findings, remarks, .. }) => {
            let causes = findings.iter().map(|each| wording::finding(each, language));
            let messages = causes.chain(remarks.iter().map(|each| wording::remark(each, language)));
            (name_of(*verdict), &findings[..], Vec::from_iter(messages).join(" "))
        }
        Err(error) => (NOT_JUDGED, &[][..], format!("{error:#}").replace('\n', " ")),
    };
    let mut kinds: Vec<&str> = findings.iter().map(names::kind).collect();
    kinds.dedup();
    let [passed, time, memory] = figures(outcome, |bytes| bytes);
    let (file, message) = (as_text(&file::text(path)), as_text(&message));
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record([&file, verdict, &passed, &time, &memory, &kinds.join(" "), &message])?;
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// A cell that no terminal acts on, and that no spreadsheet takes for a formula.
fn as_text(cell: &str) -> String {
    let printable = console::printable(cell);
    if printable.trim_start().starts_with(['=', '+', '-', '@']) {
        return format!("'{printable}");
    }
    printable
}
