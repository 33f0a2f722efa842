//! The words for what keeps a program from being judged.

use std::fmt;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tetromax_terminal::Language;
use tetromax_terminal::console::shortened;
use tetromax_terminal::draw::counted;
use tetromax_terminal::file::name;

use crate::Obstacle;

const EXTENSIONS: &str = ".py, .c, .cpp, .java, .kt, .go, .rs, .js";

/// How much of a broken tool's complaint, and of a list of files, stands in a message.
const LONGEST_COMPLAINT: usize = 400;
const MOST_NAMED_FILES: usize = 5;

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&word(self, Language::of_user()))
    }
}

fn word(obstacle: &Obstacle, language: Language) -> String {
    match obstacle {
        Obstacle::UnknownExtension(path) => {
            let path = name(path);
            worded!(
                language,
                "{path} ends in none of {EXTENSIONS}\nhint: run anything else with tetromax check -- COMMAND...",
                "{path}: 채점할 수 있는 확장자({EXTENSIONS})가 아닙니다\n\
                 도움말: 다른 프로그램은 tetromax check -- COMMAND... 형태로 채점하세요",
            )
        }
        Obstacle::Unreadable(path, error) => {
            let (path, why) = (name(path), reason(error, language));
            worded!(language, "cannot read {path}: {why}", "{path} 파일을 읽을 수 없습니다: {why}")
        }
        Obstacle::SourceTooLarge { path, most_mebibytes } => {
            let path = name(path);
            worded!(
                language,
                "cannot read {path}: it is larger than the limit of {most_mebibytes} MiB",
                "{path} 파일이 크기 제한({most_mebibytes} MiB)을 넘습니다",
            )
        }
        Obstacle::NoSources(folder, others) => {
            let (folder, nothing) = (name(folder), language.pick("nothing", "없음"));
            let others = if others.is_empty() { nothing.into() } else { names(others) };
            worded!(
                language,
                "no file in {folder} ends in one of {EXTENSIONS}; it holds {others}",
                "{folder} 폴더에 채점할 파일({EXTENSIONS})이 없습니다. 들어 있는 파일: {others}",
            )
        }
        Obstacle::NoTool(toolchain) => {
            let (toolchain, tools) =
                (toolchain.name(), toolchain.tools().join(language.pick(" or ", " 또는 ")));
            worded!(
                language,
                "{toolchain} needs {tools} on the PATH, and it is not there",
                "{toolchain} 코드를 채점하려면 {tools} 명령이 필요한데 PATH에 없습니다\n\
                 도움말: 설치한 뒤 터미널을 새로 열어 다시 실행하세요",
            )
        }
        Obstacle::BrokenTool { tool, output } => {
            let words: Vec<&str> = output.split_whitespace().collect();
            let (tool, output) =
                (name(Path::new(tool)), shortened(&words.join(" "), LONGEST_COMPLAINT));
            worded!(
                language,
                "{tool} is there but does not work, which is no fault of your program\nit says: {output}",
                "{tool} 명령이 있지만 동작하지 않습니다. 코드가 아니라 설치 상태의 문제입니다\n메시지: {output}",
            )
        }
        Obstacle::CannotRun(program, error) => {
            let (program, why) = (name(program), reason(error, language));
            worded!(
                language,
                "cannot run {program}: {why}",
                "{program} 명령을 실행할 수 없습니다: {why}"
            )
        }
        Obstacle::CannotSave(path, error) => {
            let path = name(path);
            worded!(
                language,
                "{error:#}",
                "반례를 {path}에 저장할 수 없습니다 ({error:#})\n\
                 도움말: 이미 있는 폴더에, 채점할 파일과 다른 이름으로 저장하세요",
            )
        }
        Obstacle::SavingSeveral => worded!(
            language,
            "--save takes the board of one program, and this is a table of programs\n\
             hint: --reports FOLDER writes each one's failing board",
            "--save 옵션은 프로그램 하나를 채점할 때만 쓸 수 있습니다\n\
             도움말: --reports FOLDER 옵션은 프로그램마다 반례를 저장합니다",
        ),
        Obstacle::NoPython => worded!(
            language,
            "--pypy is for sources in Python, and there is none",
            "--pypy 옵션은 Python 코드에만 쓸 수 있습니다",
        ),
    }
}

fn reason(error: &io::Error, language: Language) -> String {
    match (language, error.kind()) {
        (Language::Korean, ErrorKind::NotFound) => "그런 파일이 없습니다".into(),
        (Language::Korean, ErrorKind::PermissionDenied) => "권한이 없습니다".into(),
        _ => error.to_string(),
    }
}

fn names(paths: &[PathBuf]) -> String {
    let named = paths.iter().take(MOST_NAMED_FILES).map(|path| name(path));
    Vec::from_iter(named.chain(paths.get(MOST_NAMED_FILES).map(|_| "…".into()))).join(", ")
}

/// A note on the files in a folder that are not judged, so that nobody's work is lost in silence.
pub fn skipped(paths: &[PathBuf], language: Language) -> String {
    let (count, files, names) = (paths.len(), counted(paths.len(), "file"), names(paths));
    worded!(
        language,
        "note: skipped {files} that cannot be judged: {names}",
        "참고: 채점할 수 없는 파일 {count}개는 건너뜁니다: {names}",
    )
}
