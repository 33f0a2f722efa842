//! A solution, for a person or a program.

pub mod answer;
pub mod json;
pub mod map;
pub mod plot;
pub mod show;
