//! Writes files so that nothing is lost: whole or not at all, and never over an input.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use super::console::printable;

/// A path, for a message.
pub fn name(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Refuses, before any work is done, an `output` that is an input or has no folder to go in.
pub fn check_output<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<()> {
    ensure!(folder_of(output).is_dir(), "cannot write {}: there is no such folder", name(output));
    ensure!(!output.is_dir(), "cannot write {}: it is a folder", name(output));
    if let Some(target) = output.is_file().then(|| Handle::from_path(output).ok()).flatten() {
        let files = inputs.into_iter().filter(|input| input.is_file()).map(Handle::from_path);
        let is_input = files.chain([Handle::stdin()]).flatten().any(|input| input == target);
        ensure!(!is_input, "{} is an input, and is not written over", name(output));
    }
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |file| file.write_all(bytes))
}

/// Fills a temporary file beside `path`, and renames it.
pub fn write_with(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let write = || -> io::Result<()> {
        // A device or a pipe must not be replaced by a file.
        if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
            return fill(&mut File::create(path)?);
        }
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let temporary =
            tempfile::Builder::new().make_in(folder_of(&target), |path| File::create_new(path))?;
        if let Ok(existing) = fs::metadata(&target) {
            temporary.as_file().set_permissions(existing.permissions())?;
        }
        let mut buffered = BufWriter::new(temporary);
        fill(&mut buffered)?;
        buffered.into_inner()?.persist(target)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", name(path)))
}
