//! The words for faults of set-up, input and output.

use tetromax_terminal::Language;

use super::{behaviour, quoted};
use crate::finding::Io;
use crate::program::OpenedFile;

pub fn word(fault: &Io, language: Language) -> String {
    match fault {
        Io::NotPortable { name, instead: Some(instead) } => worded!(
            language,
            "{name} belongs to Visual Studio, and the judge's compiler does not have it. Use {instead} \
             instead. Visual Studio takes that too once the first line is #define _CRT_SECURE_NO_WARNINGS.",
            "{name} 함수는 Visual Studio 전용이라 채점 서버의 컴파일러에는 없습니다. {instead} 함수로 \
             바꾸세요. 첫 줄에 #define _CRT_SECURE_NO_WARNINGS를 적으면 Visual Studio에서도 컴파일됩니다.",
        ),
        Io::NotPortable { name, instead: None } => worded!(
            language,
            "{name} belongs to Windows or Visual Studio, and the judge's compiler does not have it. \
             Remove the line that includes it.",
            "{name} 헤더는 Windows나 Visual Studio 전용이라 채점 서버의 컴파일러에는 없습니다. 그 \
             #include 줄을 지우세요.",
        ),
        Io::Unstable { first, second } => {
            let (first, second) = (behaviour(first, language), behaviour(second, language));
            worded!(
                language,
                "Its result varies on the very same board: once it {first}, and once it {second}. Look \
                 for a variable that is used before it is set, a read beyond an array, or anything that \
                 depends on the clock or on chance.",
                "같은 입력인데 실행할 때마다 결과가 다릅니다. [{first}] [{second}] \
                 초기화하지 않은 변수, 배열 범위 밖을 읽는 곳, 시간이나 난수를 쓰는 곳을 찾아보세요.",
            )
        }
        Io::ReadsFile(Some(OpenedFile { name, line, .. })) => {
            let name = quoted(name);
            worded!(
                language,
                "It never reads standard input, where the board comes: line {line} opens the file {name}. \
                 Remove that line, and read standard input.",
                "보드는 표준 입력으로 들어오는데, 표준 입력은 읽지 않고 {line}번째 줄에서 {name} 파일을 \
                 엽니다. 그 줄을 지우고 표준 입력에서 읽으세요.",
            )
        }
        Io::ReadsFile(None) => worded!(
            language,
            "On every board it opens a file that is not there, as its message says. The board comes on \
             standard input.",
            "오류 메시지에 나오듯이, 어떤 입력에서든 없는 파일을 열려고 합니다. 보드는 표준 입력으로 들어옵니다.",
        ),
        Io::SameOutput { printed, boards } => {
            let printed = quoted(printed);
            worded!(
                language,
                "The input has no effect: it prints {printed} on all {boards} boards that were tried. Check that \
                 the values reach its array, that the best sum is ever updated, and that this is what is printed.",
                "서로 다른 보드 {boards}개 모두에서 출력이 {printed}입니다. 입력한 값이 배열에 저장되는지, \
                 최댓값이 갱신되는지, 그 변수를 출력하는지 확인하세요.",
            )
        }
        Io::NoOutput { file: Some(OpenedFile { name, line, .. }), .. } => {
            let name = quoted(name);
            worded!(
                language,
                "It prints nothing, and line {line} opens the file {name} for writing. The answer must go \
                 to standard output.",
                "아무것도 출력하지 않고, {line}번째 줄에서 {name} 파일을 쓰기용으로 엽니다. 답은 표준 \
                 출력으로 내보내야 합니다.",
            )
        }
        Io::NoOutput { silent, boards, file: None } => {
            let some = if silent == boards {
                worded!(language, "all", "모두")
            } else {
                worded!(language, "{silent} of the", "중 {silent}개")
            };
            worded!(
                language,
                "It prints nothing on {some} {boards} boards that were tried. The answer must go to standard output.",
                "보드 {boards}개 {some}에서 아무것도 출력하지 않습니다. 답은 표준 출력으로 내보내야 합니다.",
            )
        }
        Io::NoNumber { printed } => {
            let advice = match printed.as_str() {
                "NaN" | "undefined" => language.pick(
                    " JavaScript gives that for an item beyond the end of an array, and for text that is no number.",
                    " JavaScript에서는 배열 범위 밖의 값이나 숫자가 아닌 문자열을 계산에 쓰면 이렇게 됩니다.",
                ),
                "None" => language.pick(
                    " Python gives that for a function that returns nothing.",
                    " Python에서는 아무것도 반환하지 않는 함수의 결과를 출력하면 이렇게 됩니다.",
                ),
                _ => "",
            };
            let printed = quoted(printed);
            worded!(
                language,
                "It prints {printed}, which holds no whole number.{advice}",
                "출력이 정수가 아니라 {printed}입니다.{advice}",
            )
        }
        Io::ExtraOutput { answer, printed, has_answer } => {
            let fact = if *has_answer {
                language.pick(
                    "The right answer is there, but with extra output",
                    "정답은 구했지만 다른 출력이 섞여 있습니다",
                )
            } else {
                language.pick(
                    "It prints several numbers, where only the best sum is wanted",
                    "최댓값 하나만 출력해야 하는데 여러 수를 출력합니다",
                )
            };
            let advice = if printed.parse::<f64>().is_ok() {
                language.pick("Print it as a plain integer.", "정수 그대로 출력하세요.")
            } else {
                language.pick(
                    "Print the number alone; prompts and debugging can go to standard error.",
                    "숫자 하나만 출력하고, 안내 문구와 디버깅 출력은 지우거나 표준 에러로 보내세요.",
                )
            };
            let printed = quoted(printed);
            worded!(
                language,
                "{fact}: for {answer} it prints {printed}. {advice}",
                "{fact}. 정답이 {answer}일 때 출력은 {printed}입니다. {advice}",
            )
        }
        Io::ExitCode { code, reads_on: false } => worded!(
            language,
            "It prints an answer, but then ends with exit code {code}. A judge takes anything but 0 for a crash.",
            "답을 출력했지만 종료 코드가 {code}입니다. 종료 코드가 0이 아니면 런타임 에러로 처리됩니다.",
        ),
        Io::ExitCode { code, reads_on: true } => worded!(
            language,
            "It prints an answer, then reads again, and ends with exit code {code}: given a second board, \
             it gets further. The input holds only one, so remove what reads more.",
            "답을 출력한 뒤 입력을 또 읽다가 비정상 종료합니다(종료 코드 {code}). 보드를 하나 더 주면 더 진행합니다. \
             입력에는 보드가 하나뿐이니, 더 읽는 부분을 지우세요.",
        ),
        Io::JoinsDigits { value, printed } => {
            let printed = quoted(printed);
            worded!(
                language,
                "It joins the values as text instead of adding them: with {value} in every cell it prints \
                 {printed}. Turn each value into a number as it is read, with Number or int.",
                "값을 더하지 않고 문자열로 이어 붙입니다. 모든 칸이 {value}일 때 출력이 {printed}입니다. \
                 입력을 읽을 때 Number나 int로 숫자로 바꾸세요.",
            )
        }
        Io::MisreadsRows { one_more, boards } => {
            let count = if *one_more { "M + 1" } else { "M - 1" };
            worded!(
                language,
                "It reads {count} values for each row: on all {boards} small boards, its answer is right for \
                 a board that is read so. Look at the bounds of the loop that reads the input.",
                "한 행에 값을 {count}개씩 읽습니다. 작은 보드 {boards}개 모두에서, 그렇게 읽은 보드의 답과 \
                 출력이 같습니다. 입력을 읽는 반복문의 범위를 확인하세요.",
            )
        }
    }
}
