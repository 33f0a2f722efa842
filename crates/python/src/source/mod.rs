//! Where a grid or a mask comes from.

mod array;
mod file;
mod mask;
mod place;

pub use array::Array;
pub use mask::Marked;
pub use place::{Place, map_of};
use pyo3::prelude::*;

#[derive(FromPyObject)]
pub enum Source<'py> {
    Array(Array<'py>),
    File(file::File<'py>),
}
