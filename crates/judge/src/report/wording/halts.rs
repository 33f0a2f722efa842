//! The words for crashes, and for runs that are stopped at a limit.

use tetromax_terminal::Language;

use super::{crash_name, verdict};
use crate::finding::{Analysis, CrashCause, CrashesOn, Halt, PyPy, Scaling};
use crate::program::{End, MAX_OUTPUT, MIB};

pub fn word(halt: &Halt, language: Language) -> String {
    match *halt {
        Halt::Crashes { crash, on, cause } => {
            let how = crash_name(crash, language);
            let fact = match on {
                CrashesOn::All(boards) => worded!(
                    language,
                    "It crashes on all {boards} boards that were tried ({how}).",
                    "넣어 본 보드 {boards}개 모두에서 비정상 종료합니다({how}).",
                ),
                CrashesOn::Counterexample => {
                    worded!(
                        language,
                        "It crashes on some boards ({how}).",
                        "일부 보드에서 비정상 종료합니다({how})."
                    )
                }
                CrashesOn::Another(size) => worded!(
                    language,
                    "On a {size} board it also crashes ({how}).",
                    "{size} 보드에서는 비정상 종료하기도 합니다({how}).",
                ),
            };
            match cause {
                Some(cause) => format!("{fact} {}", word_cause(cause, language)),
                None => fact,
            }
        }
        Halt::MissingReturn(_) => worded!(
            language,
            "The compiler warns of a function that has a return type and no return. In C++ a program can \
             crash or run on for ever at the end of such a function. Return a value, or make it void.",
            "반환형이 있는데 return이 없는 함수가 있다고 컴파일러가 경고합니다. C++에서는 이런 함수의 끝에서 \
             프로그램이 죽거나 멈추지 않을 수 있습니다. 값을 반환하거나 반환형을 void로 바꾸세요.",
        ),
        Halt::StackOverflow { size, .. } => worded!(
            language,
            "Its stack overflows on a {size} board, though a piece needs recursion only four calls deep. \
             Look for a base case that is missing, or is never reached.",
            "재귀는 깊이 4면 충분한데 {size} 보드에서 스택이 넘칩니다. 재귀의 종료 조건이 빠졌거나 그 조건에 \
             도달하지 못하는지 확인하세요.",
        ),
        Halt::Overruns { end: End::Waiting, size, .. } => worded!(
            language,
            "It does not finish a {size} board, and uses next to no CPU time on it. So it sleeps, or waits \
             for something such as a key or another thread.",
            "{size} 보드에서 끝나지 않는데 CPU는 거의 쓰지 않습니다. sleep 중이거나, 키 입력이나 다른 \
             스레드 같은 것을 기다리고 있습니다.",
        ),
        Halt::Overruns { end: End::OutOfMemory, size, limits, .. } => {
            let mebibytes = limits.memory / MIB;
            worded!(
                language,
                "It needs more than {mebibytes} MiB on a {size} board, where the board and the best sum are \
                 all that it must keep. Look for a recursion or a list that keeps growing, or a huge array.",
                "보드와 최댓값만 저장하면 되는데, {size} 보드에서 메모리를 {mebibytes} MiB 넘게 씁니다. \
                 끝없이 깊어지는 재귀나 계속 커지는 리스트, 지나치게 큰 배열을 찾아보세요.",
            )
        }
        Halt::Overruns { end: End::TooMuchOutput, size, .. } => {
            let most = MAX_OUTPUT / MIB;
            worded!(
                language,
                "It prints more than {most} MiB on a {size} board. Only the answer belongs on standard output.",
                "{size} 보드에서 {most} MiB 넘게 출력합니다. 표준 출력에는 답만 내보내야 합니다.",
            )
        }
        Halt::Overruns { size, limits, ref analysis, .. } => {
            let seconds = limits.time.as_secs_f64();
            let fact = worded!(
                language,
                "It does not finish a {size} board in {seconds} s.",
                "{size} 보드를 {seconds}초 안에 끝내지 못합니다.",
            );
            word_time(&fact, analysis, language)
        }
    }
}

fn word_cause(cause: CrashCause, language: Language) -> &'static str {
    match cause {
        CrashCause::Index => language.pick(
            "Its message is about an index out of range. Check each index before it is used, and the sizes of its arrays.",
            "인덱스가 범위를 벗어났다는 오류입니다. 배열에 접근하기 전에 범위를 검사하는지, 배열 크기가 맞는지 확인하세요.",
        ),
        CrashCause::Reading => language.pick(
            "Its message points at how it reads. The first line holds N and M, and each of the next N lines \
             holds M numbers with blanks between them.",
            "입력을 읽다가 난 오류로 보입니다. 첫 줄에 N과 M이, 다음 N줄에 공백으로 구분된 수가 M개씩 들어옵니다.",
        ),
        CrashCause::TextForNumber => language.pick(
            "Its message says that it computes with text. Turn each value into a number as it is read.",
            "문자열로 계산하려다 난 오류입니다. 입력을 읽을 때 값을 숫자로 바꾸세요.",
        ),
        CrashCause::BadAccess => language.pick(
            "It touches memory that is not its own, most often through an index outside an array.",
            "허용되지 않은 메모리에 접근했습니다. 대개 배열 범위를 벗어난 인덱스가 원인입니다.",
        ),
        CrashCause::DivisionByZero => {
            language.pick("Look at each / and %.", "나눗셈(/)과 나머지(%) 연산을 확인하세요.")
        }
    }
}

fn word_time(fact: &str, analysis: &Analysis, language: Language) -> String {
    match analysis {
        Analysis::None => worded!(
            language,
            "{fact} It computes all that time. Look for a loop or a recursion that never ends, \
             or that covers 500x500 cells whatever N and M are.",
            "{fact} 그동안 계속 계산하고 있습니다. 끝나지 않는 반복문이나 재귀, 또는 N, M과 상관없이 \
             500x500칸을 모두 도는 곳을 찾아보세요.",
        ),
        Analysis::AlsoSlow(pypy) => {
            let pypy = word_pypy(pypy, language.pick("that board", "이 보드를"), language);
            worded!(
                language,
                "It is too slow as well. {fact}{pypy}",
                "속도도 부족합니다. {fact}{pypy}"
            )
        }
        Analysis::Finishes(smaller) => worded!(
            language,
            "{fact} It does finish {smaller}. Work explodes like that when a recursion goes on past the \
             fourth cell: look for a base case that is missing, or that does not return.",
            "{fact} {smaller} 보드는 끝납니다. 재귀가 네 번째 칸에서 멈추지 않으면 계산량이 이렇게 \
             폭발합니다. 종료 조건이 빠졌거나 거기서 return하지 않는지 확인하세요.",
        ),
        Analysis::Slowness { scaling, pypy } => {
            let times = scaling.as_ref().map(|times| word_scaling(times, pypy.is_some(), language));
            let boards = language.pick("all the large boards", "큰 보드를 모두");
            let more = times.unwrap_or_default() + &word_pypy(pypy, boards, language);
            worded!(
                language,
                "No answer was wrong. {fact}{more}",
                "틀린 답은 없었습니다. {fact}{more}"
            )
        }
    }
}

/// This and the next give sentences to append, each after a blank.
fn word_scaling(scaling: &Scaling, is_cpython: bool, language: Language) -> String {
    let advice = if scaling.is_steep {
        language.pick(
            "That grows faster than the board. The work for one start cell must not grow with the board, as \
             it does if the visited grid is made anew for each.",
            "시간이 칸 수보다 빠르게 늘어납니다. 시작 칸마다 방문 배열을 새로 만드는 것처럼, 한 칸에서 하는 \
             일이 보드 크기에 따라 커지면 안 됩니다.",
        )
    } else if is_cpython {
        language.pick(
            "That only keeps step with the board. CPython is often too slow for this exercise even with a right method.",
            "시간은 칸 수에 비례해 늘어날 뿐입니다. 이 문제는 풀이가 맞아도 Python 3로는 시간 초과가 나기 쉽습니다.",
        )
    } else {
        language.pick(
            "That only keeps step with the board, so it does too much for each cell. Look at what it clears, \
             copies or allocates for every start or step, such as a memset of the whole visited grid.",
            "시간은 칸 수에 비례하지만, 칸마다 하는 일이 너무 많습니다. 시작 칸마다 memset으로 방문 배열 \
             전체를 초기화하거나, 배열을 복사하거나 새로 할당하지 않는지 확인하세요.",
        )
    };
    let (small, large) = (scaling.smaller.size, scaling.larger.size);
    let (less, more) = (scaling.smaller.time.as_secs_f64(), scaling.larger.time.as_secs_f64());
    worded!(
        language,
        " It takes {less:.2} s on {small}, and {more:.2} s on {large}. {advice}",
        " {small}에서는 {less:.2}초, {large}에서는 {more:.2}초가 걸립니다. {advice}",
    )
}

fn word_pypy(pypy: &Option<PyPy>, boards: &str, language: Language) -> String {
    match *pypy {
        None => String::new(),
        Some(PyPy::Absent) => worded!(
            language,
            " PyPy is often several times as fast: install it, and check again with --pypy.",
            " PyPy3는 보통 몇 배 빠릅니다. 설치한 뒤 --pypy 옵션으로 다시 채점해 보세요.",
        ),
        Some(PyPy::Passes { worst }) => {
            let seconds = worst.as_secs_f64();
            worded!(
                language,
                " With PyPy it passes {boards}, in at most {seconds:.2} s. Choose PyPy3 to submit, and \
                 check it with --pypy.",
                " PyPy로 실행하면 {boards} {seconds:.2}초 안에 통과합니다. PyPy3로 제출하고, 채점할 때는 \
                 --pypy 옵션을 붙이세요.",
            )
        }
        Some(PyPy::Fails { verdict: result, size }) => {
            let result = verdict(result, language);
            worded!(
                language,
                " With PyPy it gets {result} on a {size} board; --pypy gives that report.",
                " PyPy로 실행해도 {size} 보드에서 실패합니다({result}). 자세한 결과는 --pypy 옵션으로 볼 수 있습니다.",
            )
        }
    }
}
