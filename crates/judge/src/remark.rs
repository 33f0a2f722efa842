//! What a program should hear, and what changes no verdict.

use std::time::Duration;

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
    /// The verdict turned on a time that is near the limit.
    Narrow {
        time: Duration,
        limit: Duration,
    },
    /// There was no time for so many of the boards.
    LeftOut {
        small: usize,
        large: usize,
    },
    /// There was no time for all the experiments.
    CutShort,
}
