//! Pieces: shapes, their orientations, and their placements on a grid.

mod clearance;
mod connected;
mod distance;
mod drawing;
mod orient;
mod placement;
mod region;
mod run;
mod shape;
#[cfg(test)]
mod tests;
mod window;

pub(crate) use clearance::Clearance;
pub(crate) use connected::{connected_shapes, neighbour_steps};
pub(crate) use distance::{Distance, rectangle};
pub use orient::Orient;
pub use placement::Placement;
pub(crate) use region::Region;
pub use run::Run;
pub(crate) use run::{Site, Span, merged, shared};
pub use shape::Shape;
pub(crate) use window::Window;

/// The least height plus width of any piece of `size` cells, which is ceil(2√size). Twice this is
/// the least perimeter.
pub(crate) fn least_span(size: usize) -> usize {
    (4 * size - 1).isqrt() + 1
}
