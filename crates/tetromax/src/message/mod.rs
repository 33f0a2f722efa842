//! What the library has to say: errors, warnings, and the way forward that each may carry.

mod error;
mod hint;
mod kind;
mod warning;

pub(crate) use error::Place;
pub use error::{Error, ErrorKind, Result};
pub use hint::{Hint, Setting};
pub use kind::Message;
pub use warning::Warning;
