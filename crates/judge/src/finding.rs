//! What the experiments can find, each with its evidence. The report puts them into words.

use std::sync::Arc;
use std::time::Duration;

use tetromax::{Cell, Shape};

use super::Verdict;
use super::boards::{Board, Plant, Size};
use super::program::{Crash, End, Limits, OpenedFile, Run};

pub enum Finding {
    Io(Io),
    Sum(Sum),
    Miss(Miss),
    Condition(Condition),
    Halt(Halt),
}

/// Faults of set-up, input and output.
pub enum Io {
    /// The source needs a name that only Microsoft's compiler has.
    NotPortable {
        name: &'static str,
        instead: Option<&'static str>,
    },
    /// Two runs on one board differ.
    Unstable {
        first: Arc<Run>,
        second: Arc<Run>,
    },
    /// It opens a file in place of standard input, which the source may show.
    ReadsFile(Option<OpenedFile>),
    SameOutput {
        printed: String,
        boards: usize,
    },
    NoOutput {
        silent: usize,
        boards: usize,
        file: Option<OpenedFile>,
    },
    NoNumber {
        printed: String,
    },
    ExtraOutput {
        answer: i64,
        printed: String,
        has_answer: bool,
    },
    /// It answers first. `reads_on` says that it wants more input than the board.
    ExitCode {
        code: i32,
        reads_on: bool,
    },
    /// What it prints for a board with `value` in every cell.
    JoinsDigits {
        value: i64,
        printed: String,
    },
    /// On so many boards it answers as if each row had one value more, or one less.
    MisreadsRows {
        one_more: bool,
        boards: usize,
    },
}

/// It adds what is no tetromino.
pub enum Sum {
    Shown(SumFault, Addition),
    /// It finds the Ts alone, and here adds three cells.
    ShortWalk(Addition),
    /// No four cells add up to that, on a board with such values.
    OutOfRange {
        printed: i64,
        lowest: i64,
        highest: i64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SumFault {
    RepeatsCell,
    WrongCount,
    Disconnected,
    Wraps,
    Subtracts,
    OffByConstant,
}

/// How the program's answer on a board is made up.
#[derive(Clone)]
pub struct Addition {
    pub board: Board,
    /// Cells, each with how often it is counted.
    pub counts: Vec<(Cell, i64)>,
    pub constant: i64,
}

/// It passes over placements, whatever their values.
pub enum Miss {
    Orientations {
        shapes: Vec<Shape>,
        patterns: Vec<Pattern>,
    },
    /// Only the half of the board along this edge has any effect on its answer.
    OnlyHalf(Part),
    NeverReaches(Vec<Part>),
    NeverAgainst {
        edge: Part,
        shapes: Vec<Shape>,
    },
    /// With an example.
    InPlaces(Places, Plant),
}

/// Where it misses orientations that it finds elsewhere.
pub enum Places {
    /// Just where a walk with a slip does.
    Like(Pattern),
    NearEdges,
    /// All its misses are of these few.
    OfFew(Vec<Shape>),
    Scattered,
}

/// What a set of missing orientations has in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    Tees,
    Mirrors,
    Square,
    AllButOne,
    AllButTees,
    /// The Ts are no part of the likeness.
    Walk {
        slip: Slip,
        misses_tees: bool,
    },
}

/// A classic mistake in a search by walks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    StartLeftMarked,
    CellsLeftMarked,
    SharedVisitedGrid,
    ReturnsEarly,
}

/// An edge or a corner of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    FirstRow,
    LastRow,
    FirstColumn,
    LastColumn,
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

/// It fails only under some condition, and passes a twin of the board without it.
pub enum Condition {
    NonSquare {
        wide: bool,
        tall: bool,
        squares_pass: bool,
        adds_too_much: bool,
    },
    LargeValues {
        size: Size,
        passes: i64,
        fails: i64,
    },
    LargeBoards {
        passes: Size,
        fails: Size,
        smallest: Option<Size>,
    },
    LongInput {
        size: Size,
        longest_line: usize,
        bytes: usize,
    },
    /// It misses this board's best piece, and finds it in the same place once some values differ.
    Values(Distraction, Board),
}

/// Which values those are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distraction {
    /// Those of the piece.
    Own,
    /// Pieces far away that are nearly as good.
    Rivals,
    /// Neighbours that are higher than some of its cells, and lead nowhere.
    Neighbours,
    /// Cells far away that are higher than all of its own.
    Peaks,
    Unknown,
}

/// It crashes, or is stopped at a limit.
pub enum Halt {
    Crashes {
        crash: Crash,
        on: CrashesOn,
        cause: Option<CrashCause>,
    },
    /// The compiler warns that a function of C++ has no `return`.
    MissingReturn(End),
    StackOverflow {
        end: End,
        size: Size,
    },
    Overruns {
        end: End,
        size: Size,
        is_small: bool,
        limits: Limits,
        analysis: Analysis,
    },
}

#[derive(Clone, Copy)]
pub enum CrashesOn {
    /// All of so many boards.
    All(usize),
    Counterexample,
    /// A board besides the one with the wrong answer.
    Another(Size),
}

/// What a crash's message or signal says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrashCause {
    Index,
    Reading,
    TextForNumber,
    BadAccess,
    DivisionByZero,
}

/// What more is known of a program that runs out of time.
pub enum Analysis {
    None,
    /// It does finish this smaller board.
    Finishes(Size),
    /// Speed is its only fault. `pypy` is for a program that CPython ran.
    Slowness {
        scaling: Option<Scaling>,
        pypy: Option<PyPy>,
    },
    /// It has other faults too.
    AlsoSlow(Option<PyPy>),
}

/// The CPU time on a board, without start-up.
#[derive(Clone, Copy)]
pub struct Timing {
    pub size: Size,
    pub time: Duration,
}

/// Times on two boards, of which the second has four times the cells.
pub struct Scaling {
    pub smaller: Timing,
    pub larger: Timing,
    /// Whether the time grows faster than the cells do.
    pub is_steep: bool,
}

/// How the program does under PyPy, on the large boards or on the one that it was too slow for.
pub enum PyPy {
    Absent,
    Passes { worst: Duration },
    Fails { verdict: Verdict, size: Size },
}

/// What says that a finding is why the program failed, from the surest to the least sure.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Footing {
    /// The failing runs show it themselves.
    Seen,
    /// It foretold the answer on another board.
    Foretold,
    /// It holds for every piece that was planted.
    Surveyed,
    /// A twin without it passes.
    Twins,
    /// There is an example, and no rule.
    Example,
    /// It is a fault, but on other boards.
    Aside,
}

impl Finding {
    pub fn footing(&self) -> Footing {
        match self {
            Self::Halt(
                Halt::Crashes { on: CrashesOn::Another(_), .. }
                | Halt::Overruns { analysis: Analysis::AlsoSlow(_), .. },
            ) => Footing::Aside,
            Self::Miss(Miss::InPlaces(Places::Like(_), _)) => Footing::Surveyed,
            Self::Miss(Miss::InPlaces(..)) => Footing::Example,
            Self::Io(_) | Self::Halt(_) => Footing::Seen,
            Self::Sum(_) => Footing::Foretold,
            Self::Miss(_) => Footing::Surveyed,
            Self::Condition(_) => Footing::Twins,
        }
    }

    /// The orientations that the finding is about, if any.
    pub fn orientations(&self) -> &[Shape] {
        match self {
            Self::Miss(
                Miss::Orientations { shapes, .. }
                | Miss::NeverAgainst { shapes, .. }
                | Miss::InPlaces(Places::OfFew(shapes), _),
            ) => shapes,
            _ => &[],
        }
    }
}

impl Condition {
    /// Whether the program fails as soon as a value has two digits.
    pub fn is_one_digit_at_a_time(&self) -> bool {
        matches!(self, Self::LargeValues { fails: 10, .. })
    }
}

impl Addition {
    pub fn cells(&self) -> Vec<Cell> {
        self.counts.iter().map(|&(cell, _)| cell).collect()
    }

    /// How many values are added.
    pub fn terms(&self) -> i64 {
        self.counts.iter().map(|&(_, count)| count).sum()
    }

    /// What the same cells and the constant come to on `board`.
    pub fn total_on(&self, board: &Board) -> i64 {
        self.constant + self.counts.iter().map(|&(cell, count)| count * board.at(cell)).sum::<i64>()
    }
}
