//! The one arithmetic: engines add whole numbers, so that no bound is rounded.
//!
//! | Part | Job |
//! |---|---|
//! | [`scale`] | how a grid's values become whole numbers, and what that loses |
//! | [`proof`] | runs an engine on them, and claims a proof only if the loss is negligible |
//! | [`weights`] | those numbers moved to start from 0, for pieces that all have one size |

mod mass;
mod proof;
mod scale;
#[cfg(test)]
mod tests;
mod weights;

pub(crate) use mass::Mass;
pub(crate) use proof::{Attempt, prove};
pub(crate) use scale::{Extent, MISSING, Scale};
pub(crate) use weights::{ABSENT, Heaviest, Weights};
