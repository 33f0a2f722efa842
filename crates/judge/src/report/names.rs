//! A finding in a word or two.

use tetromax_terminal::Language;

use crate::finding::{Condition, Finding, Halt, Io, Miss, Sum, SumFault};
use crate::program::End;

/// The name for programs: one of the kinds that `docs/check.md` lists. They are kept for good.
pub fn kind(finding: &Finding) -> &'static str {
    label(finding, Language::English)
}

/// The name in a table. In English that is its kind.
pub fn label(finding: &Finding, language: Language) -> &'static str {
    let (kind, korean) = match finding {
        Finding::Io(io) => match io {
            Io::NotPortable { .. } => ("not-portable", "비표준 함수나 헤더"),
            Io::Unstable { .. } => ("unstable", "실행마다 다른 결과"),
            Io::ReadsFile(_) => ("ignores-input", "파일에서 입력"),
            Io::SameOutput { .. } => ("ignores-input", "항상 같은 출력"),
            Io::NoOutput { .. } | Io::NoNumber { .. } => ("no-output", "답을 출력하지 않음"),
            Io::ExtraOutput { .. } => ("extra-output", "불필요한 출력"),
            Io::ExitCode { .. } => ("exit-code", "종료 코드"),
            Io::JoinsDigits { .. } => ("joins-digits", "문자열 이어 붙이기"),
            Io::MisreadsRows { .. } => ("misreads-rows", "입력을 어긋나게 읽음"),
        },
        Finding::Sum(Sum::Shown(SumFault::RepeatsCell, _)) => ("repeated-cell", "같은 칸 중복"),
        Finding::Sum(Sum::Shown(SumFault::Disconnected, _)) => ("disconnected-cells", "떨어진 칸"),
        Finding::Sum(Sum::Shown(SumFault::Wraps, _)) => ("wraps-edge", "반대쪽 끝으로 넘어감"),
        Finding::Sum(Sum::Shown(SumFault::WrongCount, _) | Sum::ShortWalk(_)) => {
            ("wrong-cell-count", "칸 수 오류")
        }
        Finding::Sum(_) => ("wrong-sum", "합 계산 오류"),
        Finding::Miss(Miss::Orientations { .. }) => ("missing-orientations", "빠진 모양"),
        Finding::Miss(_) => ("missed-positions", "놓친 위치"),
        Finding::Condition(condition) => match condition {
            Condition::NonSquare { .. } => ("non-square", "N과 M이 다를 때"),
            Condition::LargeValues { .. } => ("large-values", "값이 클 때"),
            Condition::Values(..) => ("depends-on-values", "값에 따라 놓침"),
            Condition::LargeBoards { .. } | Condition::LongInput { .. } => {
                ("large-boards", "보드가 클 때")
            }
        },
        Finding::Halt(halt) => match *halt {
            Halt::Crashes { .. } => ("crashes", "비정상 종료"),
            Halt::MissingReturn(end) => (of_end(end).0, "return 누락"),
            Halt::StackOverflow { end, .. } => (of_end(end).0, "스택 오버플로"),
            Halt::Overruns { end: End::OutOfTime | End::Waiting, is_small: false, .. } => {
                ("too-slow", "너무 느림")
            }
            Halt::Overruns { end, .. } => of_end(end),
        },
    };
    language.pick(kind, korean)
}

fn of_end(end: End) -> (&'static str, &'static str) {
    match end {
        End::Finished | End::Crashed(_) => ("crashes", "비정상 종료"),
        End::OutOfTime | End::Waiting => ("hangs", "끝나지 않음"),
        End::OutOfMemory => ("too-much-memory", "메모리 과다"),
        End::TooMuchOutput => ("too-much-output", "출력 과다"),
    }
}
