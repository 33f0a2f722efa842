//! The words for sums that are no tetromino's.

use tetromax_terminal::Language;
use tetromax_terminal::draw::counted;

use crate::finding::{Addition, Sum, SumFault};

pub fn word(sum: &Sum, language: Language) -> String {
    match sum {
        Sum::Shown(fault, addition) => word_fault(*fault, addition, language),
        Sum::ShortWalk(_) => worded!(
            language,
            "Only its step for the Ts works: it finds no other piece, and in a corner it adds only 3 cells. \
             Check that the sums of the other pieces reach the best sum, and that each has four cells.",
            "ㅗ ㅜ ㅏ ㅓ 모양 처리만 동작합니다. 다른 모양은 하나도 찾지 못하고, 구석에서는 3칸만 더합니다. \
             다른 모양의 합이 최댓값에 반영되는지, 그 합이 네 칸을 더한 것인지 확인하세요.",
        ),
        Sum::OutOfRange { printed, lowest, highest } => worded!(
            language,
            "On a board whose lowest value is {lowest} and whose highest is {highest} it prints {printed}, which \
             no four cells add up to. Follow what it prints back to the sums, and look for a read beyond the board.",
            "가장 작은 값이 {lowest}, 가장 큰 값이 {highest}인 보드에서 출력이 {printed}인데, 네 칸의 합일 수 없는 \
             수입니다. 출력하는 값이 어떻게 계산되는지 따라가 보고, 보드 밖을 읽는 곳을 찾아보세요.",
        ),
    }
}

fn word_fault(fault: SumFault, addition: &Addition, language: Language) -> String {
    match fault {
        SumFault::RepeatsCell => {
            let most_counted = addition.counts.iter().max_by_key(|&&(_, count)| count);
            let ((row, col), count) = most_counted.copied().unwrap_or_default();
            let size = addition.board.size();
            let times = if count == 2 { "twice".into() } else { format!("{count} times") };
            worded!(
                language,
                "It counts a cell {times}, such as row {row}, column {col} of a {size} board. Look for a cell that a \
                 walk does not mark, such as its start, for an offset that stands twice in a shape, or for \
                 a sum that is not reset.",
                "같은 칸을 {count}번 더합니다. 예를 들어 {size} 보드의 {row}행 {col}열입니다. 시작 칸처럼 방문 표시를 \
                 빠뜨린 칸, 한 모양에 두 번 적은 좌표, 초기화하지 않은 합을 찾아보세요.",
            )
        }
        SumFault::WrongCount => {
            let terms = addition.terms();
            let values = counted(terms as usize, "value");
            worded!(
                language,
                "It adds {values}, and a tetromino has 4. Look at where its walk or its loop over the \
                 cells of a shape begins and ends.",
                "테트로미노는 4칸인데 {terms}칸을 더합니다. 탐색의 깊이나, 모양의 칸을 도는 반복문의 시작과 \
                 끝을 확인하세요.",
            )
        }
        SumFault::Disconnected => worded!(
            language,
            "It adds cells that are not connected by their sides. Look for a wrong offset in its shapes or \
             its steps, or a row and a column that are mixed up.",
            "변으로 이어지지 않은 칸을 더합니다. 모양의 좌표나 방향 배열(dx, dy)에 틀린 값이 있는지, 행과 열을 \
             바꿔 쓴 곳이 있는지 확인하세요.",
        ),
        SumFault::Wraps => worded!(
            language,
            "A piece wraps round the edge of the board. Check the row and the column of each cell before \
             using them: Python reads index -1 as the last item, and in C a column past the end runs into \
             the next row.",
            "테트로미노가 보드의 끝을 넘어 반대쪽으로 이어집니다. 칸을 쓰기 전에 행과 열의 범위를 모두 \
             검사하세요. Python에서 인덱스 -1은 마지막 원소이고, C에서는 열이 끝을 넘으면 다음 행을 읽습니다.",
        ),
        SumFault::Subtracts => worded!(
            language,
            "It subtracts a cell that is not part of its sum. Look for a minus in place of a plus, or a \
             value that is taken back without having been added.",
            "더한 적이 없는 칸의 값을 뺍니다. +를 -로 잘못 쓴 곳이나, 더하지 않은 값을 되돌리는 곳을 찾아보세요.",
        ),
        SumFault::OffByConstant => {
            let constant = addition.constant;
            worded!(
                language,
                "Its answer is off by {constant:+} from the sum of the cells that it adds. Look at what a sum \
                 starts from, and at anything but a cell's value that is added to it.",
                "출력이 더한 칸들의 합에서 {constant:+}만큼 벗어나 있습니다. 합의 초깃값과, 칸의 값 말고 \
                 더하거나 빼는 것이 있는지 확인하세요.",
            )
        }
    }
}

/// The sum written out, to stand below a drawing of its board.
pub fn addition(addition: &Addition, language: Language) -> String {
    let board = &addition.board;
    let mut terms = Vec::new();
    for &(cell, count) in &addition.counts {
        terms.extend(vec![count.signum() * board.at(cell); count.unsigned_abs() as usize]);
    }
    if addition.constant != 0 {
        terms.push(addition.constant);
    }
    let terms: Vec<String> = terms.iter().map(i64::to_string).collect();
    let (sum, total, right) =
        (terms.join(" + ").replace("+ -", "- "), addition.total_on(board), board.answer());
    worded!(
        language,
        "It adds the cells in ( ): {sum} = {total}. The right answer is {right}.",
        "( ) 안의 칸을 더합니다: {sum} = {total}. 정답은 {right}입니다.",
    )
}
