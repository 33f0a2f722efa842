//! What the engines share: what they are asked, how they are stopped, and exact weights.

mod best_so_far;
mod clock;
mod control;
mod goal;
mod weights;

pub(crate) use best_so_far::BestSoFar;
pub(crate) use clock::{Clock, Stopped};
pub(crate) use control::Control;
pub use control::{Cancel, Progress};
pub(crate) use goal::{Engine, Found, Goal, Job};
pub(crate) use weights::{ABSENT, Heaviest, Weights, solve_on_weights};
