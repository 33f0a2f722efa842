//! Pieces: shapes, their orientations, and their placements on a grid.

mod connected;
mod placement;
mod shape;

pub(crate) use connected::{connected_shapes, neighbour_steps};
pub use placement::Placement;
pub use shape::{Orient, Shape};
