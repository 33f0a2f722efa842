//! The options that say which grid to read, and how.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tetromax::{CellRange, Encoding, Format, Grid, Layout, Query, ReadOptions, Reader, Unit};

use crate::progress::Reading;
use crate::{Language, console, file, one_of, worded, wording};

/// Files that end so are solutions, for `check`.
const SOURCES: [&str; 13] =
    ["py", "c", "cc", "cpp", "cxx", "c++", "java", "kt", "go", "rs", "js", "cjs", "mjs"];

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Input")]
pub struct Input {
    /// A judge board, text, CSV, .npy, Esri ASCII grid or GeoTIFF, gzipped or not; - or none for standard input
    #[arg(help_heading = None, value_hint = clap::ValueHint::FilePath)]
    file: Option<PathBuf>,
    /// The format [default: detected from the content]
    #[arg(long, value_parser = one_of::<Format>(["judge", "text", "csv", "npy", "asc", "tiff", "digits"]))]
    format: Option<Format>,
    /// Read only these cells of a table, named as a spreadsheet shows them: B3:M10, or B3: to the end
    #[arg(long)]
    range: Option<CellRange>,
    /// Treat this number or word as missing; no piece covers a missing cell. May repeat
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    nodata: Vec<String>,
    /// The table's first row holds labels
    #[arg(long, conflicts_with = "no_header")]
    header: bool,
    /// No row of numbers holds labels or totals
    #[arg(long)]
    no_header: bool,
    /// The table's first column holds labels
    #[arg(long, conflicts_with = "no_index")]
    index: bool,
    /// No column of numbers holds labels or totals
    #[arg(long)]
    no_index: bool,
    /// The decimal mark; the other one may group thousands [default: detected from the content]
    #[arg(long, value_name = "MARK", value_parser = ["point", "comma"])]
    decimal: Option<String>,
    /// The encoding of the labels, such as cp949 [default: UTF-8 or UTF-16, else detected]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// The band of a GeoTIFF, from 1; a file with several needs it
    #[arg(long, value_name = "N")]
    band: Option<usize>,
    /// What the map's coordinates are, where the file does not say or is wrong; m makes any map flat
    #[arg(long, value_name = "UNIT", value_parser = one_of::<Unit>(["m", "ft", "us-ft", "degrees"]))]
    map_unit: Option<Unit>,
    #[arg(skip)]
    any_band: bool,
}

impl Input {
    /// The file, unless the input is standard input.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|path| path.as_os_str() != "-")
    }

    /// Reads the first band of several, where none is chosen.
    pub fn any_band(self) -> Self {
        Self { any_band: true, ..self }
    }

    pub fn name(&self) -> String {
        self.path().map_or_else(
            || Language::of_user().pick("standard input", "표준 입력").into(),
            file::name,
        )
    }

    /// Opens the input for `read`, and puts its name to any error.
    pub fn read<T>(&self, read: impl FnOnce(Reader<'_>) -> tetromax::Result<T>) -> Result<T> {
        let (options, name) = (self.options(), self.name());
        let reader = match self.path() {
            Some(path) if self.format.is_none() && is_source(path) => bail!(worded!(
                Language::of_user(),
                "{name} is named as a program, not as a board\nhint: to judge it, run tetromax check {name}; if it is a board, pass --format",
                "{name} 파일은 이름으로 보아 보드가 아니라 프로그램입니다\n도움말: 채점하려면 tetromax check {name} 명령을 실행하고, 보드가 맞다면 --format 옵션을 붙이세요",
            )),
            Some(path) => open(path, &options),
            None if io::stdin().is_terminal() => {
                let end = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };
                console::say(&worded!(
                    Language::of_user(),
                    "Waiting for a board: a line \"N M\", then N rows of M numbers, then {end}. For more, see tetromax --help.",
                    "보드를 입력하세요. 첫 줄에 N과 M, 다음 N줄에 수를 M개씩 적고 {end} 키로 끝냅니다.",
                ));
                Reader::new(io::stdin(), &options)
            }
            None => Reader::new(Reading::new(io::stdin(), None), &options),
        };
        reader.and_then(read).context(name)
    }

    /// Reads the whole grid with the threads of `query`, and passes on the reader's notes.
    pub fn load(&self, query: &Query) -> Result<(Grid<'static>, Layout)> {
        self.read(|reader| query.load(reader))
            .inspect(|(_, layout)| say_notes(&self.name(), layout))
    }

    fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::new();
        for marker in &self.nodata {
            options = options.nodata_word(marker);
        }
        if let Some(format) = self.format {
            options = options.format(format);
        }
        if self.header || self.no_header {
            options = options.header(self.header);
        }
        if self.index || self.no_index {
            options = options.index(self.index);
        }
        if let Some(mark) = &self.decimal {
            options = options.decimal_comma(mark == "comma");
        }
        if let Some(range) = self.range {
            options = options.range(range);
        }
        if let Some(encoding) = self.encoding {
            options = options.encoding(encoding);
        }
        if let Some(unit) = self.map_unit {
            options = options.map_unit(unit);
        }
        if self.any_band {
            options = options.any_band();
        }
        if let Some(band) = self.band {
            options = options.band(band);
        }
        options
    }
}

fn is_source(path: &Path) -> bool {
    path.extension()
        .is_some_and(|own| SOURCES.iter().any(|source| own.eq_ignore_ascii_case(source)))
}

pub fn open(path: &Path, options: &ReadOptions) -> tetromax::Result<Reader<'static>> {
    Reader::open_through(path, options, |file| {
        let size = file.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
        Reading::new(file, size)
    })
}

/// Says what was taken as labels or skipped, and what is in doubt.
pub fn say_notes(name: &str, layout: &Layout) {
    for note in layout.notes() {
        console::say(&format!("note: {name}: {note}"));
    }
    wording::warn(name, layout.warnings());
}
