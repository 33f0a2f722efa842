//! Results go to standard output and all else to standard error, in colour only on a terminal.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};

/// Writes a result.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    unless_closed(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()))
}

/// A reader that has gone away is no error.
pub fn unless_closed(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the output"),
    }
}

/// Writes a line to standard error, if that can be done.
pub fn say(line: &str) {
    _ = writeln!(anstream::stderr(), "{line}");
}

/// The columns that a drawing may take.
pub fn width() -> usize {
    let terminal = io::stdout().is_terminal().then(terminal_size::terminal_size).flatten();
    terminal.map_or(100, |(width, _)| usize::from(width.0).max(40))
}

/// A user's text on one line, with nothing in it that a terminal would act on.
pub fn printable(text: &str) -> String {
    let acts = |character: char| {
        character.is_control()
            || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let mut shown = String::new();
    for character in text.chars() {
        match character {
            '\t' => shown.push_str("    "),
            _ if acts(character) => shown.extend(character.escape_default()),
            _ => shown.push(character),
        }
    }
    shown
}

/// As [`printable`], cut to about `most` characters.
pub fn shortened(text: &str, most: usize) -> String {
    let kept: String = text.chars().take(most).collect();
    printable(&kept) + if kept.len() < text.len() { "…" } else { "" }
}
