//! The words for what changes no verdict.

use tetromax_terminal::Language;
use tetromax_terminal::console::shortened;

use crate::Remark;

/// Enough for a compiler's or a sanitizer's sentence.
const LONGEST_CAUSE: usize = 160;

/// How the sanitizers speak of an access outside an array.
const OUTSIDE: [&str; 3] = ["out of bounds", "-buffer-", "insufficient space"];

pub fn remark(remark: &Remark, language: Language) -> String {
    match remark {
        Remark::Undefined { file, line, cause, size } => {
            let what = if OUTSIDE.iter().any(|sign| cause.contains(sign)) {
                language.pick("reads or writes outside an array", "배열 범위 밖에 접근합니다")
            } else if cause == "ABRT" {
                language.pick("aborts the program", "프로그램을 강제 종료시킵니다")
            } else {
                language.pick("has undefined behaviour", "정의되지 않은 동작을 합니다")
            };
            let cause = shortened(cause, LONGEST_CAUSE);
            worded!(
                language,
                "{file}:{line} {what} on a {size} board. The compiler's sanitizer says: {cause}.",
                "{file}:{line} 줄이 {size} 보드에서 {what}. 컴파일러의 검사 도구(sanitizer) 메시지: {cause}.",
            )
        }
        Remark::NeedsCpp20 => worded!(
            language,
            "It does not compile as C++17, so submit it as C++20.",
            "C++17로는 컴파일되지 않으니 C++20으로 제출하세요.",
        ),
        Remark::NeedsNewerJava(complaint) => {
            let complaint = shortened(complaint, LONGEST_CAUSE);
            worded!(
                language,
                "It does not compile with --release 11, as Baekjoon builds Java: {complaint}",
                "백준의 Java 11(--release 11)로는 컴파일되지 않습니다: {complaint}",
            )
        }
        Remark::LacksMain(class) => {
            let class = shortened(class, LONGEST_CAUSE);
            worded!(
                language,
                "It starts in the class {class}. Baekjoon needs one called Main, in no package.",
                "시작 클래스가 {class}입니다. 백준에서는 package 없이 클래스 이름이 Main이어야 합니다.",
            )
        }
        Remark::Narrow { time, limit } => {
            let (time, limit) = (time.as_secs_f64(), limit.as_secs_f64());
            worded!(
                language,
                "The result is narrow: a board took {time:.2} s, and the limit is {limit} s. On another machine it may differ.",
                "아슬아슬합니다. 제한이 {limit}초인데 {time:.2}초가 걸렸으니, 다른 컴퓨터에서는 결과가 다를 수 있습니다.",
            )
        }
        Remark::LeftOut { small, large } => worded!(
            language,
            "To end in about two minutes, the check left out {small} of the small boards and {large} of the large ones.",
            "채점을 2분쯤에 끝내려고 작은 보드 {small}개와 큰 보드 {large}개는 건너뛰었습니다.",
        ),
        Remark::CutShort => worded!(
            language,
            "Its runs take too long for all the experiments, so a cause may have been missed.",
            "실행이 오래 걸려 실험을 다 하지 못했으므로, 찾지 못한 원인이 있을 수 있습니다.",
        ),
    }
}
