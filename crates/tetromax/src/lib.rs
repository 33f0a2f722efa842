#![doc = include_str!("../README.md")]

mod compact;
mod disc;
mod engine;
mod grid;
mod machine;
mod map;
mod message;
mod number;
mod piece;
mod read;
mod scan;
mod search;
mod select;
mod solve;
#[cfg(test)]
mod testing;
mod textbook;

pub use engine::{Cancel, Progress};
pub use grid::{Cell, Dimensions, Element, Grid};
pub use map::{Map, Polygon, Unit, polygons};
pub use message::{Error, ErrorKind, Hint, Message, Result, Setting, Warning};
pub use number::{Amount, Value};
pub use piece::{Orient, Placement, Run, Shape};
#[cfg(fuzzing)]
pub use read::compare_parsers;
pub use read::{CellRange, Encoding, Format, Layout, ReadOptions, Reader, Summary};
pub use solve::{
    Area, AreaUnit, BlockAnswer, BlockPlacement, Length, Mask, Plan, Query, Solution, count_values,
    marked_runs,
};
pub use textbook::{Method, Obstacle, Spot, Step};
