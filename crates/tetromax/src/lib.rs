#![doc = include_str!("../README.md")]

mod error;
mod goal;
mod grid;
mod machine;
mod number;
mod piece;
mod read;
mod scan;
mod search;
mod solve;
#[cfg(test)]
mod testing;
mod textbook;
mod watch;

pub use error::{Error, ErrorKind, Result};
pub use grid::{Cell, Element, Grid};
pub use number::Value;
pub use piece::{Orient, Placement, Shape};
#[cfg(fuzzing)]
pub use read::compare_parsers;
pub use read::{Format, Layout, ReadOptions, Reader, Summary};
pub use solve::{Query, Solution};
pub use textbook::{Method, Obstacle, Spot, Step};
pub use watch::{Cancel, Progress};
