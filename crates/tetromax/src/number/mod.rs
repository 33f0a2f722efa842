//! Numbers: exact integers, and decimals that behave as people expect them to.

mod tally;
mod value;

pub(crate) use tally::Tally;
pub use value::Value;
pub(crate) use value::{DECIMAL_LIMIT, TIE_WIDTH, integer_limit};
