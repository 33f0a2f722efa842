#![doc = include_str!("../README.md")]

mod compact;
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
pub use grid::{Cell, Element, Grid};
pub use map::*;
pub use message::{Error, ErrorKind, Hint, Result, Setting, Warning};
pub use number::Value;
pub use piece::{Orient, Placement, Shape};
pub use read::*;
pub use solve::{Area, Length, Query, Solution};
pub use textbook::*;
