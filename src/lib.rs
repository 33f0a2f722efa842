//! The inside of the `tetromax` command. It is a library only so that the Python package can carry
//! the command too. To use tetromax from Rust, depend on the crate `tetromax`.

mod command;
mod report;

#[doc(hidden)]
pub use command::run;
#[doc(hidden)]
pub use report::answer::{Answer, Placed, Shares};
#[doc(hidden)]
pub use report::json::brief as brief_json;
#[doc(hidden)]
pub use report::map::feature_collection;
#[doc(hidden)]
pub use report::plot::heat_map;
