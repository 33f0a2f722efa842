//! What a program should hear, and what changes no verdict.

use super::boards::Size;

pub enum Remark {
    Undefined {
        file: String,
        line: usize,
        cause: String,
        size: Size,
    },
    NeedsCpp20,
    /// With the compiler's first complaint.
    NeedsNewerJava(String),
    /// With the class that it starts in.
    LacksMain(String),
}
