//! The library's messages about a mistyped board, in Korean. All others stay in English.

use tetromax::Message;

/// In a hint, each `{}` stands for the next of its settings, as it does in English.
pub fn translated(message: &Message) -> String {
    match message {
        Message::NoSuchFile(_) => "그런 파일이 없습니다".into(),
        Message::EmptyInput => "입력이 비어 있습니다".into(),
        Message::NoSize => "첫 줄에는 양의 정수 N과 M이 와야 합니다".into(),
        Message::SwappedSize { rows, cols } => format!(
            "N과 M이 바뀌었습니다. 첫 줄은 {rows}행 {cols}열이라고 하지만 한 줄에 수가 {rows}개씩 있습니다"
        ),
        Message::NoNumber { found } => format!("수가 와야 할 자리에 다른 것이 있습니다: \"{found}\""),
        Message::RowLength { found, expected } => {
            format!("이 줄에는 수가 {expected}개 있어야 하는데 {found}개 있습니다")
        }
        Message::TooFewValues { rows, cols, found } if found % cols == 0 => {
            format!("첫 줄대로라면 {rows}행 {cols}열이어야 하는데 {}행에서 끝납니다", found / cols)
        }
        Message::TooFewValues { rows, cols, found } => format!(
            "첫 줄대로라면 {rows}행 {cols}열이어야 하는데 수가 {}개 중 {found}개뿐입니다",
            rows * cols
        ),
        Message::TooManyValues { rows, cols } => {
            format!("첫 줄대로라면 {rows}행 {cols}열이어야 하는데 입력이 더 있습니다")
        }
        Message::PieceTooLarge { rows, cols, size } => {
            format!("{rows}x{cols} 보드에는 {size}칸짜리 모양을 놓을 수 없습니다")
        }
        Message::SizeMayBeData => {
            "양의 정수 두 개뿐인 첫 줄은 N과 M으로 읽습니다. 그 줄도 보드의 일부라면 {} 옵션을 붙이세요".into()
        }
        Message::SwapTheSize { rows, cols } => format!(
            "첫 줄을 이렇게 고치세요: \"{cols} {rows}\". 그 줄도 보드의 일부라면 {{}} 옵션을 붙이세요"
        ),
        Message::NoRowOfNumbers => "수로 된 줄이 하나도 없습니다".into(),
        Message::WordMayBeMissing => "빈 칸을 뜻하는 단어라면 {} 옵션에 적으세요".into(),
        Message::LabelOrMissing => {
            "첫 줄에는 N과 M을 공백으로 띄어 적으세요. 표의 제목이나 설명이라면 {} 옵션을, 빈 칸을 뜻하는 단어라면 {} 옵션을 쓰세요".into()
        }
        Message::BlockAlone => "수가 모여 있는 부분만 읽으려면 {} 옵션을 붙이세요".into(),
        other => other.to_string(),
    }
}
