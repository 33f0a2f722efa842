//! One judgement in full, for a person: the verdict, a counterexample, and the causes.

use anstyle::Style;
use tetromax::Cell;
use tetromax_terminal::Language;
use tetromax_terminal::console::shortened;
use tetromax_terminal::draw::{
    BAD, BOLD, GOOD, Mark, NOTABLE, View, counted, indented, side_by_side, wrapped,
};

use super::{last_lines, wording};
use crate::boards::Board;
use crate::finding::{Addition, Condition, Finding, Miss, Places, Sum};
use crate::program::{End, MIB, Run, Toolchain};
use crate::{Failure, Judgement, Remark, Tested, Verdict};

/// Longer lines of prose are hard to read.
const MOST_COLUMNS: usize = 100;

/// A larger counterexample is not printed whole, and of a longer side only a part is drawn.
const MOST_PRINTED_CELLS: usize = 600;
const MOST_DRAWN_SIDE: usize = 12;

/// What is shown of a compiler's output. The first complaints are the ones that matter.
const MOST_COMPILER_LINES: usize = 40;
const LONGEST_QUOTED_LINE: usize = 300;

/// The indents of a finding's sentences, and of its drawing.
const PROSE_INDENT: usize = 4;
const DRAWING_INDENT: usize = 6;

pub(super) fn style_of(verdict: Verdict) -> Style {
    if verdict == Verdict::Accepted { GOOD } else { BAD }
}

fn shows_stderr(run: &Run) -> bool {
    matches!(run.end, End::Crashed(_) | End::OutOfMemory) && !run.stderr.trim().is_empty()
}

pub struct Report<'a> {
    text: String,
    language: Language,
    width: usize,
    /// The file beside it that holds the failing board.
    saved: Option<&'a str>,
}

impl<'a> Report<'a> {
    /// For a terminal that is `width` columns wide.
    pub fn new(language: Language, width: usize, saved: Option<&'a str>) -> Self {
        Self { text: String::new(), language, width: width.min(MOST_COLUMNS), saved }
    }

    pub fn of(mut self, judgement: &Judgement) -> String {
        self.start(judgement);
        self.causes(judgement);
        self.text
    }

    /// How the report starts: with the verdict and the counterexample, which are known first.
    pub fn start(&mut self, judgement: &Judgement) -> &str {
        let style = style_of(judgement.verdict);
        let verdict =
            format!("{style}{}{style:#}", wording::verdict(judgement.verdict, self.language));
        match (&judgement.tested, &judgement.failure) {
            (None, _) => self.line(&verdict),
            (Some(tested), None) => self.accepted(&verdict, tested, &judgement.remarks),
            (Some(tested), Some(failure)) => self.failed(&verdict, tested, failure),
        }
        &self.text
    }

    fn line(&mut self, prose: &str) {
        self.text += &wrapped(prose, self.width);
    }

    fn paragraph(&mut self, prose: &str) {
        self.text.push('\n');
        self.line(prose);
    }

    fn block(&mut self, block: &str, indent: usize) {
        self.text.push('\n');
        self.text += &indented(block, indent);
    }

    /// Another program's own words, made safe for the terminal.
    fn quote<'b>(&mut self, lines: impl IntoIterator<Item = &'b str>) {
        let safe = lines.into_iter().map(|line| shortened(line, LONGEST_QUOTED_LINE) + "\n");
        self.block(&String::from_iter(safe), PROSE_INDENT);
    }

    fn accepted(&mut self, verdict: &str, tested: &Tested, remarks: &[Remark]) {
        let (language, passed, seconds) =
            (self.language, tested.passed, tested.worst.time.as_secs_f64());
        let is_partial = remarks.iter().any(|each| matches!(each, Remark::LeftOut { .. }));
        let all = if is_partial { "" } else { language.pick("all ", "모두 ") };
        self.line(&worded!(
            language,
            "{verdict} on {all}{passed} boards",
            "{verdict} 테스트 {passed}개를 {all}통과했습니다."
        ));
        let memory = match tested.worst.memory {
            Some(bytes) => format!("{:.1} MiB", bytes as f64 / MIB as f64),
            None => language.pick("not measured", "측정 안 됨").into(),
        };
        let limits = limits(tested, language);
        self.line(&worded!(
            language,
            "Worst time {seconds:.3} s, worst memory {memory}. {limits}",
            "최대 시간 {seconds:.3}초, 최대 메모리 {memory}. {limits}",
        ));
    }

    fn failed(&mut self, verdict: &str, tested: &Tested, failure: &Failure) {
        let (language, passed, boards) =
            (self.language, tested.passed, counted(tested.passed, "board"));
        self.line(&worded!(
            language,
            "{verdict} after {boards} passed",
            "{verdict} (테스트 {passed}개 통과)"
        ));
        if matches!(failure.run.end, End::OutOfTime | End::Waiting | End::OutOfMemory) {
            self.line(&limits(tested, language));
        }
        self.counterexample(failure);

        if shows_stderr(&failure.run) {
            self.paragraph(
                language.pick("Its standard error ends with:", "표준 에러의 마지막 부분:"),
            );
            self.quote(last_lines(&failure.run.stderr));
        }
        self.input(&failure.board);
    }

    fn causes(&mut self, judgement: &Judgement) {
        let Judgement { failure, findings, remarks, compiler_output, .. } = judgement;
        let language = self.language;
        for remark in remarks {
            let label = language.pick("Warning:", "주의:");
            self.paragraph(&format!(
                "{NOTABLE}{label}{NOTABLE:#} {}",
                wording::remark(remark, language)
            ));
        }
        if !compiler_output.trim().is_empty() {
            if failure.is_some() {
                self.paragraph(language.pick("The compiler warns:", "컴파일러 경고:"));
            }
            self.quote(compiler_output.lines().take(MOST_COMPILER_LINES));
        }
        self.findings(findings);
        let has_line = remarks.iter().any(|remark| matches!(remark, Remark::Undefined { .. }));
        if let Some(failure) = failure
            && findings.is_empty()
            && !has_line
        {
            self.paragraph(if shows_stderr(&failure.run) {
                language.pick(
                    "The experiments found no cause. Start from its own message above.",
                    "실험으로는 원인을 찾지 못했습니다. 위의 오류 메시지부터 살펴보세요.",
                )
            } else {
                language.pick(
                    "The experiments found no cause. Follow your program by hand on the board above.",
                    "실험으로는 원인을 찾지 못했습니다. 위 반례로 코드를 한 줄씩 따라가 보세요.",
                )
            });
        }
    }

    fn counterexample(&mut self, Failure { board, run }: &Failure) {
        let (size, answer, did) =
            (board.size(), board.answer(), wording::behaviour(run, self.language));
        // Where the best piece lies has nothing to do with a limit.
        if run.end.is_overrun() {
            return self.paragraph(&worded!(
                self.language,
                "On a {size} board your program {did}.",
                "반례: {size} 보드에서 {did}",
            ));
        }
        self.paragraph(&worded!(
            self.language,
            "On this {size} board the answer is {answer}, the cells in [ ]. Your program {did}.",
            "반례: 이 {size} 보드의 정답은 [ ] 안의 칸을 더한 {answer}입니다. {did}",
        ));
        self.block(&self.board_with_its_best(board), PROSE_INDENT);
    }

    fn input(&mut self, board: &Board) {
        let language = self.language;
        let place = match self.saved {
            Some(name) => worded!(language, "{name} holds it", "{name} 파일에 저장됨"),
            None => worded!(language, "--save FILE writes it", "--save FILE 옵션으로 저장"),
        };
        if board.area() > MOST_PRINTED_CELLS {
            return self.paragraph(&worded!(
                language,
                "The board is too large to paste; {place}.",
                "반례가 너무 커서 여기에 싣지 않습니다({place}).",
            ));
        }
        self.paragraph(&worded!(
            language,
            "The input, ready to paste ({place}):",
            "그대로 붙여 넣을 수 있는 입력 ({place}):",
        ));
        self.block(&board.text(), 0);
    }

    fn findings(&mut self, findings: &[Finding]) {
        if !findings.is_empty() {
            self.paragraph(&format!("{BOLD}{}{BOLD:#}", self.language.pick("Why", "원인")));
        }
        let mut last_drawing = None;
        for finding in findings {
            let prose =
                wrapped(&wording::finding(finding, self.language), self.width - PROSE_INDENT);
            self.text += &format!("\n  - {}", indented(&prose, PROSE_INDENT).trim_start());
            // One sum can show several faults, and is drawn for the first.
            if let Some(drawing) = self.drawing(finding)
                && last_drawing.as_ref() != Some(&drawing)
            {
                self.block(&drawing, DRAWING_INDENT);
                last_drawing = Some(drawing);
            }
        }
    }

    fn drawing(&self, finding: &Finding) -> Option<String> {
        Some(match finding {
            Finding::Sum(Sum::Shown(_, addition) | Sum::ShortWalk(addition)) => {
                self.addition(addition)
            }
            Finding::Miss(
                Miss::Orientations { shapes, .. } | Miss::NeverAgainst { shapes, .. },
            ) => side_by_side(shapes, self.width - DRAWING_INDENT),
            Finding::Miss(Miss::InPlaces(Places::OfFew(shapes), example)) => {
                side_by_side(shapes, self.width - DRAWING_INDENT)
                    + "\n"
                    + &self.board_with_its_best(&example.board())
            }
            Finding::Miss(Miss::InPlaces(_, example)) => self.board_with_its_best(&example.board()),
            Finding::Condition(Condition::Values(_, board)) => self.board_with_its_best(board),
            _ => return None,
        })
    }

    fn addition(&self, addition: &Addition) -> String {
        let Addition { board, .. } = addition;
        let sum = wording::addition(addition, self.language);
        self.board(board, &addition.cells(), Mark::WRONG, board.size().longer_side())
            + &wrapped(&sum, self.width - DRAWING_INDENT)
    }

    fn board_with_its_best(&self, board: &Board) -> String {
        self.board(board, board.best().cells(), Mark::PIECE, MOST_DRAWN_SIDE)
    }

    /// At most `side` rows and columns around the marked `cells`.
    fn board(&self, board: &Board, cells: &[Cell], mark: Mark, side: usize) -> String {
        let grid = board.grid();
        let view = View::around(&grid, cells, side, side);
        let drawing = view.draw(|cell| if cells.contains(&cell) { mark } else { Mark::NONE });
        match view.caption(self.language) {
            Some(caption) => format!("{drawing}({caption})\n"),
            None => drawing,
        }
    }
}

fn limits(tested: &Tested, language: Language) -> String {
    let (seconds, mebibytes) = (tested.limits.time.as_secs_f64(), tested.limits.memory / MIB);
    match tested.toolchain.map(Toolchain::name) {
        Some(name) => worded!(
            language,
            "The limits for {name} are {seconds} s and {mebibytes} MiB.",
            "{name}의 제한은 {seconds}초, {mebibytes} MiB입니다.",
        ),
        None => worded!(
            language,
            "The limits are {seconds} s and {mebibytes} MiB.",
            "제한은 {seconds}초, {mebibytes} MiB입니다.",
        ),
    }
}
