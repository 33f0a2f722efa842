//! Someone's solution: how it is built, and how it is run within limits. This is no sandbox.

mod language;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod os;
mod run;
mod source;

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
pub use language::Language;
pub use os::kill_strays;
pub use run::{End, Launch, Limits, Run, Usage};
use tempfile::TempDir;

/// The limits that the user set. Those left out are the exercise's, with the language's allowance.
#[derive(Clone, Copy)]
pub struct Chosen {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
}

pub struct Program {
    pub launch: Launch,
    pub language: Option<Language>,
    pub limits: Limits,
    /// Holds what was built, for as long as the program is in use.
    _folder: Option<TempDir>,
}

/// What a compiler said.
pub struct CompileError(pub String);

impl Program {
    /// Runs `words` as they are, with no shell.
    pub fn command(words: Vec<OsString>, chosen: Chosen) -> Self {
        let language = Language::of_runtime(Path::new(&words[0]));
        Self {
            launch: Launch { words, folder: None },
            language,
            limits: Language::limits(language, chosen),
            _folder: None,
        }
    }

    /// Builds a copy of `source` in a temporary folder.
    pub fn build(source: &Path, chosen: Chosen) -> Result<Result<Self, CompileError>> {
        let language = Language::of_source(source)?;
        let limits = Language::limits(Some(language), chosen);
        let folder = tempfile::Builder::new()
            .prefix("tetromax-")
            .tempdir()
            .context("cannot make a temporary folder")?;
        let built = language.build(source, folder.path(), limits);
        kill_strays();
        let launch = |words: Vec<OsString>| Launch { words, folder: Some(folder.path().into()) };
        Ok(built?.map(launch).map(|launch| Self {
            launch,
            language: Some(language),
            limits,
            _folder: Some(folder),
        }))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        kill_strays();
    }
}
