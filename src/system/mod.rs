//! The terminal, files and signals.

pub mod console;
pub mod file;
pub mod interrupt;
pub mod progress;
