//! Source files as learners save them: in a Korean code page, with a byte order mark, under any name.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{EUC_KR, UTF_8};
use tetromax::Encoding;
use tetromax_terminal::file;

use super::java;
use super::run::MIB;
use super::toolchain::Toolchain;
use crate::Obstacle;

const MOST_MEBIBYTES: u64 = 16;

/// Parts of the names of the calls that open a file, in all the languages.
const OPENERS: [&str; 4] = ["open", "fstream", "File", "Paths.get"];

/// The copy of a source that is built.
#[derive(Clone, Default)]
pub(super) struct Source {
    pub name: String,
    /// The name of the user's file, for a message.
    pub original: String,
    /// UTF-8, unless a Python file declares its own encoding.
    pub bytes: Vec<u8>,
}

/// A line of a source that opens a file by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenedFile {
    pub name: String,
    /// From 1.
    pub line: usize,
    pub is_for_output: bool,
}

impl Source {
    pub fn read(
        path: &Path,
        toolchain: Toolchain,
        encoding: Option<Encoding>,
    ) -> Result<Self, Obstacle> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MOST_MEBIBYTES * MIB + 1).read_to_end(&mut bytes))
            .map_err(|error| Obstacle::Unreadable(path.into(), error))?;
        if bytes.len() as u64 > MOST_MEBIBYTES * MIB {
            let most_mebibytes = MOST_MEBIBYTES;
            return Err(Obstacle::SourceTooLarge { path: path.into(), most_mebibytes });
        }
        let is_python = matches!(toolchain, Toolchain::Python | Toolchain::PyPy);
        if !(is_python && declares_encoding(&bytes)) {
            bytes = decoded(&bytes, encoding).into_bytes();
        }
        let original = file::name(Path::new(path.file_name().unwrap_or_default()));
        Ok(Self { name: name_for(path, toolchain, &bytes), original, bytes })
    }

    pub fn empty_program(toolchain: Toolchain) -> Self {
        let bytes = toolchain.empty_program().as_bytes().to_vec();
        Self { name: name_for(Path::new("empty.js"), toolchain, &bytes), bytes, ..Self::default() }
    }

    /// A source that mentions the judge's own input or its defines chooses as it runs, and a look
    /// at its text cannot say which file that is.
    pub fn opened_files(&self) -> Vec<OpenedFile> {
        let text = String::from_utf8_lossy(&self.bytes);
        let code = code_lines(&text);
        let chooses = |line: &str| {
            ["/dev/stdin", "ONLINE_JUDGE", "#if"].iter().any(|sign| line.contains(sign))
        };
        if code.iter().any(|(line, _)| chooses(line)) {
            return Vec::new();
        }
        code.into_iter().filter_map(|(line, number)| opened_file(line, number)).collect()
    }
}

/// Whether the file is a source with nowhere to start: no `main`, or for a script no code.
pub fn is_helper(path: &Path) -> bool {
    let Some(toolchain) = Toolchain::of_source(path) else { return false };
    let Ok(source) = Source::read(path, toolchain, None) else { return false };
    let text = String::from_utf8_lossy(&source.bytes);
    let code =
        String::from_iter(code_lines(&text).iter().flat_map(|(line, _)| line.split_whitespace()));
    match toolchain {
        Toolchain::Python | Toolchain::JavaScript => code.is_empty(),
        _ => !code.contains("main("),
    }
}

/// The lines that do not open as comments do, each with its number.
fn code_lines(text: &str) -> Vec<(&str, usize)> {
    let is_comment = |line: &str| ["//", "/*", "*", "# "].iter().any(|mark| line.starts_with(mark));
    text.lines().map(str::trim_start).zip(1..).filter(|(line, _)| !is_comment(line)).collect()
}

/// Unless an encoding is named or a byte order mark gives one, text that is not UTF-8 is taken to be
/// in the code page that editors on Korean Windows save in.
fn decoded(bytes: &[u8], named: Option<Encoding>) -> String {
    match named {
        Some(encoding) => encoding.decode(bytes),
        None if str::from_utf8(bytes).is_ok() => UTF_8.decode(bytes).0.into_owned(),
        None => EUC_KR.decode(bytes).0.into_owned(),
    }
}

fn opened_file(line: &str, number: usize) -> Option<OpenedFile> {
    let call = OPENERS.iter().filter_map(|opener| line.find(opener)).min()?;
    if line[..call].contains('#') || line[..call].contains("//") {
        return None;
    }
    // What stands before the first quote must be the call itself, with no argument in between.
    let (before, rest) = line[call..].split_once(['"', '\''])?;
    let (name, _) = rest.split_once(['"', '\''])?;
    if !before.trim_end_matches([' ', 'r']).ends_with('(') || before.contains(')') {
        return None;
    }
    let writes = ["stdout", "ofstream", "\"w", "'w", "Output", "Writer", "writeFile"];
    let is_for_output = writes.iter().any(|sign| line.contains(sign));
    Some(OpenedFile { name: name.into(), line: number, is_for_output })
}

/// Python reads the encoding from a comment in the first two lines.
fn declares_encoding(bytes: &[u8]) -> bool {
    let declares = |line: &[u8]| {
        line.starts_with(b"#")
            && line.windows(7).any(|word| word == b"coding:" || word == b"coding=")
    };
    bytes.split(|&byte| byte == b'\n').take(2).any(declares)
}

/// The file's own name, so that messages show it, unless a tool could take that for something else.
fn name_for(path: &Path, toolchain: Toolchain, bytes: &[u8]) -> String {
    let is_plain = |mark: char| mark.is_ascii_alphanumeric() || mark == '_';
    let stem = match path.file_stem().and_then(OsStr::to_str) {
        Some(stem) if stem.chars().all(is_plain) => stem,
        _ => "solution",
    };
    match toolchain {
        // A file called queue.py would hide the module of that name.
        Toolchain::Python | Toolchain::PyPy => "solution.py".into(),
        Toolchain::C => format!("{stem}.c"),
        Toolchain::Cpp17 | Toolchain::Cpp20 => format!("{stem}.cpp"),
        Toolchain::Rust => format!("{stem}.rs"),
        Toolchain::Kotlin => "Main.kt".into(),
        Toolchain::Go => "Main.go".into(),
        Toolchain::Java => {
            let class = java::public_type(&String::from_utf8_lossy(bytes));
            format!("{}.java", class.as_deref().unwrap_or("Main"))
        }
        // The extension says what kind of module it is.
        Toolchain::JavaScript => {
            let extension = path.extension().unwrap_or_default().to_string_lossy();
            format!("{stem}.{}", extension.to_lowercase())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn opened(text: &str) -> Vec<(String, usize, bool)> {
        let files = Source { bytes: text.into(), ..Source::default() }.opened_files();
        files.into_iter().map(|file| (file.name, file.line, file.is_for_output)).collect()
    }

    #[test]
    fn files_are_found_where_the_source_surely_opens_them() {
        for line in [
            "freopen(\"in.txt\", \"r\", stdin);",
            "ifstream fin(\"in.txt\");",
            "sys.stdin = open(r'in.txt')",
            "System.setIn(new FileInputStream(\"in.txt\"));",
            "const text = require('fs').readFileSync('in.txt', 'utf8');",
        ] {
            assert_eq!(opened(&format!("\n{line}")), [("in.txt".into(), 2, false)], "{line}");
        }
        assert_eq!(opened("freopen(\"o\", \"w\", stdout);"), [("o".into(), 1, true)]);
        for text in [
            "// freopen(\"in.txt\", \"r\", stdin);",
            "#sys.stdin = open('in.txt')",
            "#ifdef LOCAL\nfreopen(\"in.txt\", \"r\", stdin);\n#endif",
            "readFileSync(0, 'utf8')",
            "readFileSync('/dev/stdin')",
            "open(0).read().split(' ')",
        ] {
            assert_eq!(opened(text), [], "{text}");
        }
    }
}
