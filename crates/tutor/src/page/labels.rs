//! The words that only the page needs, in each language.

use tetromax::Method;
use tetromax_terminal::Language;

use crate::words;

/// Each label by its key. `page.html` names one as `{{key}}`, and the script fills in any `{field}`.
pub fn all(language: Language) -> Vec<(&'static str, &'static str)> {
    let mut labels = vec![
        ("whyNoTee", words::why_no_tee(language)),
        ("bestFromStart", words::best_from_start(language)),
        ("nothingFromStart", words::nothing_from_start(language)),
    ];
    for &(key, english, korean) in LABELS {
        labels.push((key, language.pick(english, korean)));
    }
    labels
}

/// What a method keeps as it works: the kind of store, its title, and how an entry is written.
pub fn store(method: Method, language: Language) -> (&'static str, &'static str, &'static str) {
    let stack = language.pick("Call stack", "호출 스택");
    let laid = "{letter} {offsets}";
    match method {
        Method::Dfs => ("stack", stack, "dfs({cell}, {depth}, {sum})"),
        Method::DfsCross => ("stack", stack, "dfs([{cells}], {sum})"),
        Method::Bfs => ("queue", language.pick("Queue", "큐"), "[{cells}], {sum}"),
        Method::Collect => ("list", language.pick("List", "배치 목록"), "{letter} {cells}"),
        Method::Transform => ("list", language.pick("Shapes", "모아 둔 모양"), laid),
        _ => ("table", language.pick("Table", "모양 표"), laid),
    }
}

#[rustfmt::skip]
const LABELS: &[(&str, &str, &str)] = &[
    ("lang", "en", "ko"),
    ("noScript", "This page needs JavaScript to play the steps.", "단계를 재생하려면 JavaScript를 켜야 합니다."),
    ("method", "Method", "풀이 방법"),

    ("steps", "Steps", "단계"),
    ("ready", "Ready to start from {cell}. Press Play, or pick another cell.",
        "{cell}에서 시작합니다. 재생을 누르거나 다른 칸을 골라 보세요."),
    ("readyToWin", "Ready to start from {cell}, where the best piece is found. Press Play, or pick another cell.",
        "정답을 찾게 되는 {cell}에서 시작합니다. 재생을 누르거나 다른 칸을 골라 보세요."),
    ("back", "Back", "이전"),
    ("play", "Play", "재생"),
    ("pause", "Pause", "정지"),
    ("next", "Next", "다음"),
    ("nextBest", "Next best", "다음 갱신"),
    ("teeStep", "T step", "T 단계"),
    ("answer", "Answer", "정답"),
    ("count", "step {step} of {last}", "{step} / {last}단계"),

    ("board", "Board", "보드"),
    ("wholeBoard", "The whole board, {size}", "{size} 보드 전체"),
    ("window", "Rows {top}–{bottom} and columns {left}–{right} of {size}",
        "{size} 보드의 {top}–{bottom}행, {left}–{right}열"),
    ("cell", "row {row}, column {col}: {value}", "{row}행 {col}열: {value}"),
    ("missing", "missing", "값 없음"),
    ("sum", "Sum", "현재 합"),
    ("best", "Best", "최댓값"),
    ("wholeAnswer", "Answer", "전체 정답"),
    ("none", "none", "없음"),

    ("making", "Turning and mirroring the {letter} piece", "{letter} 조각 돌리고 뒤집기"),
    ("kept", "new", "추가"),
    ("dropped", "old", "중복"),

    ("code", "Code", "코드"),
    ("entries", "{count} in all", "모두 {count}개"),
    ("entryOf", "{number} of {count}", "{count}개 중 {number}번째"),
    ("depth", "depth {count}", "깊이 {count}"),
    ("empty", "empty", "비어 있음"),
    ("taken", "Taken from the front", "맨 앞에서 꺼낸 경로"),

    ("allShapes", "All 19 orientations", "19가지 모양"),
    ("walked", "Walks can make these 15", "경로로 만들 수 있는 15가지"),
    ("missed", "Walks miss these 4", "경로로 만들 수 없는 4가지"),
    ("tally", "{found} found", "{found}가지 찾음"),
    ("tallyRuledOut", "{found} found, {ruledOut} with no room", "{found}가지 찾음, {ruledOut}가지 자리 없음"),
    ("found", "found", "찾음"),
    ("pending", "still to come", "아직 안 나옴"),
    ("ruledOut", "no room from this start: an edge or a missing cell", "자리 없음: 가장자리나 빈 칸에 걸림"),
    ("skipped", "not tried: the cross knows that it is no better", "건너뜀: 더 클 수 없음을 십자로 확인"),
    ("twoEnds", "2 ends", "끝 2개"),
    ("threeEnds", "3 ends", "끝 3개"),
    ("toTee", "Start at {cell}, where the best T fits", "합이 가장 큰 T 모양이 놓이는 {cell}에서 시작"),
    ("toAnswer", "Start at {cell}, which finds the answer", "정답을 찾는 {cell}에서 시작"),

    ("legend", "Legend", "범례"),
    ("keyStart", "the start", "시작 칸"),
    ("keyHeld", "the piece, or the walk (small numbers give its order)", "조각 또는 경로(작은 숫자는 방문 순서)"),
    ("keyTee", "a T, or the cross", "T 모양 또는 십자"),
    ("keyFocus", "the cell in question", "지금 보는 칸"),
    ("keyBest", "the best piece so far", "지금까지 합이 가장 큰 조각"),
    ("keyWrong", "blocked, dropped, or does not fit", "갈 수 없거나, 빼거나, 놓을 수 없는 칸"),
    ("keyOutside", "off the board", "보드 밖"),
    ("keyRounded", "rounded to fit; sums use every digit", "칸에 맞춰 반올림한 값(합은 원래 값으로 계산)"),
    ("keys", "Keys: Space plays, ← and → step, B jumps to the next best, T to the T step, and End to the answer. On the board, the arrows move and Enter picks a start.",
        "단축키: 재생(Space), 이전과 다음(← →), 다음 갱신(B), T 단계(T), 정답(End). 보드 위에서는 방향키로 움직이고 Enter로 시작 칸을 고릅니다."),
];
