//! Boards for the exercise: seeded ones of any size, and the test set.

mod board;
mod kinds;
mod plant;
mod random;
mod test_set;

pub use board::{Board, MAX_VALUE, MIN_SIDE, are_adjacent, group_size, orientations};
pub use kinds::{Kind, Recipe};
pub use plant::{FAINT, Plant};
pub use random::Random;
pub use test_set::{SAMPLES, TestSet};
