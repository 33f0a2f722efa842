//! What the engines share: one interface, one exact arithmetic, and one clock.

mod best_so_far;
mod clock;
mod control;
mod exact;
mod goal;
mod terrain;
mod values;

pub(crate) use best_so_far::BestSoFar;
pub(crate) use clock::{Clock, Running, Stopped};
pub(crate) use control::Control;
pub use control::{Cancel, Progress};
pub(crate) use exact::{ABSENT, Attempt, Extent, Heaviest, MISSING, Mass, Scale, Weights, prove};
pub(crate) use goal::{Doubt, Engine, Found, Goal, Job, Picks};
pub(crate) use terrain::{Terrain, Zones};
pub(crate) use values::Values;
