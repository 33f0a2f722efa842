//! The one error type, and how it shows a place in a text.

use std::{fmt, io};

use unicode_width::UnicodeWidthStr;

use super::hint::{Hint, Setting};
use super::kind::Message;

/// A result with this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input could not be read at all.
    Io,
    /// The input is not a grid, or could be read in more than one way.
    Input,
    /// The query is incomplete or contradicts itself.
    Query,
    /// A size or a value is beyond a stated limit.
    Limit,
    /// The machine has too little memory for the job.
    Memory,
}

/// Why a grid could not be read or a query could not be answered.
///
/// Its [`Display`](fmt::Display) form names the place and the cause, and is safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: Box<Message>,
    place: Option<Box<Place>>,
    hint: Option<Box<Hint>>,
}

/// A spot in a text, with its line cut down to the part around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub line: u64,
    pub column: u64,
    pub before: String,
    pub fault: String,
    pub after: String,
}

impl Error {
    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line and column, both from 1, of a fault in a text.
    pub fn position(&self) -> Option<(u64, u64)> {
        self.place.as_ref().map(|place| (place.line, place.column))
    }

    /// What the user can do about it, if that is known.
    pub fn way_forward(&self) -> Option<&Hint> {
        self.hint.as_deref()
    }

    /// The cause.
    pub fn message(&self) -> &Message {
        &self.message
    }

    /// For a fault in a text: its line, and under that a line that points at it.
    pub fn excerpt(&self) -> Option<String> {
        let Place { line, before, fault, after, .. } = self.place.as_deref()?;
        let margin = " ".repeat(line.to_string().len());
        let underline = " ".repeat(before.width()) + &"^".repeat(fault.width().max(1));
        Some(format!("  {line} | {before}{fault}{after}\n  {margin} | {underline}"))
    }

    /// The place and the cause, without the hint.
    pub fn without_hint(&self) -> String {
        match self.position().zip(self.excerpt()) {
            Some(((line, column), excerpt)) => {
                format!("line {line}, column {column}: {}\n{excerpt}", self.message)
            }
            None => self.message.to_string(),
        }
    }

    /// The cause and the hint, with each option as `spell` writes it.
    pub fn worded(&self, spell: impl Fn(&Setting) -> String) -> String {
        match &self.hint {
            Some(hint) => format!("{}\nhint: {}", self.without_hint(), hint.worded(spell)),
            None => self.without_hint(),
        }
    }

    fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Self { kind, message: Box::new(message.into()), place: None, hint: None }
    }

    pub(crate) fn input(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn query(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Query, message)
    }

    pub(crate) fn limit(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn memory() -> Self {
        Self::new(ErrorKind::Memory, "there is not enough memory for this job")
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.place = Some(Box::new(place));
        self
    }

    /// For work on a part of the grid: a cell that the error names is where `place` says.
    pub(crate) fn relocated(mut self, place: impl Fn((usize, usize)) -> (usize, usize)) -> Self {
        if let Message::BadCell { row, col, .. } = &mut *self.message {
            (*row, *col) = place((*row, *col));
        }
        self
    }

    /// The text that is at fault, if the error has a place.
    pub(crate) fn fault(&self) -> Option<&str> {
        self.place.as_ref().map(|place| place.fault.as_str())
    }

    /// Where the user has no options to set, `other` replaces a hint that names some.
    pub(crate) fn without_options(mut self, other: &str) -> Self {
        if let Some(hint) = self.hint.as_mut().filter(|hint| !hint.settings().is_empty()) {
            **hint = other.into();
        }
        self
    }

    /// Adds the way forward, unless the error has one already.
    pub(crate) fn hint(mut self, hint: impl Into<Hint>) -> Self {
        self.hint.get_or_insert_with(|| Box::new(hint.into()));
        self
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|other| match other.kind() {
            io::ErrorKind::NotFound => {
                Self::new(ErrorKind::Io, Message::NoSuchFile(other.to_string()))
            }
            _ => Self::new(ErrorKind::Io, other.to_string()),
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Setting::to_string))
    }
}

impl std::error::Error for Error {}
