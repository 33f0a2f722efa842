//! What keeps a program from being judged. None of it is the program's fault.

use std::path::PathBuf;
use std::{error, io};

use super::program::Toolchain;

/// An error as data. The report displays it in the user's language.
#[derive(Debug)]
pub enum Obstacle {
    UnknownExtension(PathBuf),
    Unreadable(PathBuf, io::Error),
    SourceTooLarge {
        path: PathBuf,
        most_mebibytes: u64,
    },
    /// A folder holds nothing to judge, but only these files.
    NoSources(PathBuf, Vec<PathBuf>),
    /// None of the toolchain's tools is on the PATH.
    NoTool(Toolchain),
    /// A tool is on the PATH, but fails on a program that is known to be right.
    BrokenTool {
        tool: String,
        output: String,
    },
    CannotRun(PathBuf, io::Error),
    CannotSave(PathBuf, anyhow::Error),
    /// One failing board is to be saved, of several programs.
    SavingSeveral,
    /// PyPy is asked for, and no source is Python.
    NoPython,
}

impl error::Error for Obstacle {}
