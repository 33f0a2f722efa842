//! The words for verdicts, findings and errors, each in English beside Korean.
//!
//! A finding first says what the runs showed, and then where to look, if they point anywhere.
//! It makes sense without its drawing, as in a table. Korean particles depend on how the word before them sounds, so sentences are built to put
//! one that does not vary after what is filled in.

mod conditions;
mod halts;
mod io;
mod misses;
mod obstacles;
mod remarks;
mod sums;

pub use obstacles::skipped;
pub(super) use remarks::remark;
pub(super) use sums::addition;

use crate::boards::{Board, top_left};
use crate::finding::Finding;
use crate::program::{Crash, End, MAX_OUTPUT, MIB, Run};
use crate::{Progress, Verdict};
use tetromax_terminal::Language;
use tetromax_terminal::console::shortened;
use tetromax_terminal::progress::Bar;

/// How much of a program's output stands in a sentence.
const LONGEST_QUOTE: usize = 60;

/// The Korean ones are the judge's own.
pub(super) fn verdict(verdict: Verdict, language: Language) -> &'static str {
    match verdict {
        Verdict::Accepted => language.pick("ACCEPTED", "맞았습니다!!"),
        Verdict::WrongAnswer => language.pick("WRONG ANSWER", "틀렸습니다"),
        Verdict::TimeLimit => language.pick("TIME LIMIT", "시간 초과"),
        Verdict::MemoryLimit => language.pick("MEMORY LIMIT", "메모리 초과"),
        Verdict::OutputLimit => language.pick("OUTPUT LIMIT", "출력 초과"),
        Verdict::RuntimeError => language.pick("RUNTIME ERROR", "런타임 에러"),
        Verdict::CompileError => language.pick("COMPILE ERROR", "컴파일 에러"),
    }
}

pub(super) fn finding(finding: &Finding, language: Language) -> String {
    match finding {
        Finding::Io(fault) => io::word(fault, language),
        Finding::Sum(sum) => sums::word(sum, language),
        Finding::Miss(miss) => misses::word(miss, language),
        Finding::Condition(condition) => conditions::word(condition, language),
        Finding::Halt(halt) => halts::word(halt, language),
    }
}

pub fn show(progress: Progress, bar: &Bar, language: Language) {
    match progress {
        Progress::Testing { done, total } => bar.update(Some(done as f64 / total as f64), || {
            worded!(language, "board {done} of {total}", "채점 중 {done}/{total}")
        }),
        Progress::Grading { done, total } => bar.update(Some(done as f64 / total as f64), || {
            worded!(language, "{done} of {total} programs", "프로그램 {total}개 중 {done}개 완료")
        }),
        Progress::Diagnosing { runs } => bar.update(None, || {
            worded!(
                language,
                "looking for the cause, run {runs}",
                "원인을 찾는 중, {runs}번째 실행"
            )
        }),
    }
}

/// What a run did: in English the end of a sentence about the program, and in Korean a whole one.
pub(super) fn behaviour(run: &Run, language: Language) -> String {
    let (printed, most) = (quoted(run.stdout.trim()), MAX_OUTPUT / MIB);
    match run.end {
        End::Finished if run.stdout.trim().is_empty() => {
            worded!(language, "prints nothing", "프로그램은 아무것도 출력하지 않았습니다.")
        }
        End::Finished => worded!(language, "prints {printed}", "프로그램의 출력: {printed}"),
        End::Crashed(crash) => {
            let how = crash_name(crash, language);
            worded!(language, "crashed ({how})", "프로그램은 비정상 종료했습니다({how}).")
        }
        End::OutOfTime | End::Waiting => {
            worded!(language, "ran out of time", "프로그램은 제한 시간 안에 끝나지 않았습니다.")
        }
        End::OutOfMemory => {
            worded!(language, "ran out of memory", "프로그램은 메모리 제한을 넘었습니다.")
        }
        End::TooMuchOutput => {
            worded!(language, "printed more than {most} MiB", "출력이 {most} MiB를 넘습니다.")
        }
    }
}

/// The best piece of a board. In Korean it ends in 모양.
fn best_piece(board: &Board, language: Language) -> String {
    let (size, best) = (board.size(), board.best());
    let (letter, (row, col)) = (best.shape().letter().unwrap_or('?'), top_left(best.cells()));
    worded!(
        language,
        "the {letter} from row {row} and column {col} of a {size} board",
        "{size} 보드의 {row}행 {col}열부터 놓인 {letter} 모양",
    )
}

fn crash_name(crash: Crash, language: Language) -> String {
    match crash {
        Crash::ExitCode(code) => worded!(language, "exit code {code}", "종료 코드 {code}"),
        Crash::BadAccess => worded!(language, "segmentation fault", "Segfault"),
        Crash::DivisionByZero => worded!(language, "division by zero", "0으로 나눔"),
        Crash::Signal(code) if cfg!(windows) => {
            worded!(language, "exception {code:#x}", "예외 {code:#x}")
        }
        Crash::Signal(signal) => worded!(language, "signal {signal}", "시그널 {signal}"),
    }
}

/// A program's output, made safe for the terminal, and in quotes unless it is a number.
fn quoted(output: &str) -> String {
    let safe = shortened(output, LONGEST_QUOTE);
    if output.parse::<i64>().is_ok() { safe } else { format!("\"{safe}\"") }
}
