//! Many programs at once, as a teacher has them: files, and folders of files.

use std::ops::ControlFlow;
use std::path::Component::Normal;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Result, ensure};
use tetromax_terminal::{file, interrupt};
use unicode_normalization::UnicodeNormalization;

use super::boards::TestSet;
use super::program::{Options, Toolchain, is_helper};
use super::timetable::TIME_FOR_A_CHECK;
use super::{Judgement, Obstacle, Setup, check_source, workers};

/// What tools leave behind, and is no student's.
const OF_TOOLS: [&str; 10] = [
    "__MACOSX",
    "__pycache__",
    "bin",
    "build",
    "out",
    "target",
    "Debug",
    "x64",
    "pch.cpp",
    "stdafx.cpp",
];

#[derive(Default)]
pub struct Class {
    /// A row each: a source, or a folder that holds none.
    pub entries: Vec<PathBuf>,
    /// Whose each entry is.
    pub students: Vec<PathBuf>,
    /// The files in the folders that are no programs.
    others: Vec<PathBuf>,
    /// The folder for reports, which is no part of the class.
    left_out: Option<PathBuf>,
}

impl Class {
    /// The files among `paths`, and the sources at any depth in the folders among them.
    pub fn gather(paths: &[PathBuf], reports: Option<&Path>) -> Result<Self, Obstacle> {
        let left_out = reports.and_then(|folder| folder.canonicalize().ok());
        let mut class = Self { left_out, ..Self::default() };
        for path in paths {
            let unreadable = |error| Obstacle::Unreadable(path.clone(), error);
            let before = class.entries.len();
            if fs::metadata(path).map_err(unreadable)?.is_dir() {
                class.add_folder(path, true).map_err(unreadable)?;
            }
            if class.entries[before..].iter().all(|entry| entry.is_dir()) {
                class.entries.splice(before.., [path.clone()]);
            }
        }
        class.set_helpers_aside(paths);
        match &class.entries[..] {
            [only] if only.is_dir() => Err(class.lacks_source(only)),
            _ => Ok(class),
        }
    }

    /// Hidden entries are left out. Links to folders are not followed, since they may form a loop.
    fn add_folder(&mut self, folder: &Path, holds_students: bool) -> io::Result<()> {
        let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
        entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        // macOS writes Hangul letter by letter.
        let composed = |entry: &fs::DirEntry| String::from_iter(file::text(&entry.path()).nfc());
        entries.sort_by_cached_key(|entry| (composed(entry), entry.file_name()));
        for entry in entries {
            let (path, before) = (entry.path(), self.entries.len());
            if !entry.file_type()?.is_dir() {
                let is_source = path.is_file() && Toolchain::of_source(&path).is_some();
                if is_source { &mut self.entries } else { &mut self.others }.push(path);
            } else if self.left_out.is_none() || path.canonicalize().ok() != self.left_out {
                if self.add_folder(&path, false).is_err() {
                    self.others.push(path.clone());
                }
                if holds_students && !is_of_tools(&path) && self.entries.len() == before {
                    self.entries.push(path);
                }
            }
        }
        Ok(())
    }

    /// A source with no `main` keeps its row only as the work of a student who has nothing better.
    fn set_helpers_aside(&mut self, paths: &[PathBuf]) {
        let programs = self.entries.iter().filter(|entry| !is_helper(entry));
        let authors = Vec::from_iter(programs.map(|program| student_of(program, paths)));
        let is_spare = |entry: &mut PathBuf| {
            let student = student_of(entry, paths);
            (authors.contains(&student) || is_of_tools(&student) && !authors.is_empty())
                && is_helper(entry)
        };
        self.others.extend(self.entries.extract_if(.., is_spare));
        self.students = self.entries.iter().map(|entry| student_of(entry, paths)).collect();
    }

    fn lacks_source(&self, folder: &Path) -> Obstacle {
        let inside = self.others.iter().filter_map(|path| path.strip_prefix(folder).ok());
        Obstacle::NoSources(folder.into(), inside.map(PathBuf::from).collect())
    }

    /// The files that have no part in any row.
    pub fn skipped(&self) -> Vec<PathBuf> {
        let has_row = |path: &&PathBuf| self.entries.iter().any(|entry| path.starts_with(entry));
        self.others.iter().filter(|path| !has_row(path)).cloned().collect()
    }

    /// Files in `folder` for each entry's report and failing board, in the same tree as the entries
    /// have. The folders are made.
    pub fn report_paths(&self, folder: &Path) -> Result<Vec<[PathBuf; 2]>> {
        let full: Vec<PathBuf> =
            self.entries.iter().map(fs::canonicalize).collect::<Result<_, _>>()?;
        let holds_all = |top: &&Path| full.iter().all(|path| path.starts_with(top) && path != top);
        let shared = full[0].ancestors().find(holds_all).map_or(1, |top| top.iter().count());
        let mut reports = Vec::new();
        for path in &full {
            let below = path.components().skip(shared).filter(|part| matches!(part, Normal(_)));
            let twin = folder.join(PathBuf::from_iter(below));
            fs::create_dir_all(twin.parent().unwrap_or(folder))?;
            let mut files = [twin.clone(), twin];
            for (output, extension) in files.iter_mut().zip([".txt", ".in"]) {
                output.as_mut_os_string().push(extension);
                let inputs = self.entries.iter().chain(&self.others);
                file::check_output(output, inputs.map(PathBuf::as_path))?;
            }
            reports.push(files);
        }
        Ok(reports)
    }

    /// Checks the entries side by side, and hands them to `receive` in order, each with its number.
    /// What keeps one from being judged does not stop the others.
    pub fn check(
        &self,
        options: Options,
        tests: &TestSet,
        mut receive: impl FnMut(usize, Result<Judgement>) -> Result<()>,
    ) -> Result<()> {
        let (time, threads) =
            (TIME_FOR_A_CHECK, (workers::available() / self.entries.len()).max(1));
        let work = |entry: &PathBuf| {
            let setup = Setup { tests, time, threads, notify: &|_| {}, announce: &|_| Ok(()) };
            let judgement = if entry.is_dir() {
                Err(self.lacks_source(entry).into())
            } else {
                check_source(entry, options, setup)
            };
            if interrupt::happened() {
                ControlFlow::Break(None)
            } else {
                ControlFlow::Continue(Some(judgement))
            }
        };
        let mut outcome = Ok(());
        workers::share(&self.entries, workers::available(), work, |number, judgement| {
            if let (Ok(()), Some(judgement)) = (&outcome, judgement) {
                outcome = receive(number, judgement);
            }
        });
        ensure!(!interrupt::happened(), "interrupted");
        outcome
    }
}

fn is_of_tools(path: &Path) -> bool {
    OF_TOOLS.iter().any(|name| path.ends_with(name))
}

/// Each of several `paths` is a student, and so is each thing directly in a single one.
fn student_of(entry: &Path, paths: &[PathBuf]) -> PathBuf {
    let is_student = |own: &&Path| match paths {
        [class] => own.parent() == Some(class),
        _ => paths.iter().any(|path| path == own),
    };
    entry.ancestors().find(is_student).unwrap_or(entry).into()
}
