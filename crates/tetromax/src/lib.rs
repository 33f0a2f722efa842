//! Where does a piece cover the largest sum on a grid of numbers?
//!
//! Make a [`Grid`] from numbers, or a [`Reader`] from a file. Describe the piece and the goal in a
//! [`Query`]. Its [`Solution`] holds the best [`Placement`]s, proven unless you stopped it early.
//!
//! ```
//! use tetromax::{Grid, Query};
//!
//! let grid = Grid::new(2, 4, vec![1, 5, 5, 5, 1, 1, 5, 1])?;
//! let solution = Query::new().solve(&grid)?;
//! let best = solution.best().expect("a tetromino fits");
//! assert_eq!(best.sum().to_string(), "20");
//! assert_eq!(best.cells(), [(0, 1), (0, 2), (0, 3), (1, 2)]);
//! assert_eq!(best.shape().letter(), Some('T'));
//! # Ok::<(), tetromax::Error>(())
//! ```
//!
//! The library prints nothing and starts no process. It picks its vector instructions at run time;
//! the environment variable `TETROMAX_SIMD` forces `avx512`, `avx2`, `sse4.2`, `sse2` or `neon`.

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
