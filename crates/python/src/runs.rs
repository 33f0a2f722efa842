//! Runs as bytes: a row, a start and an end for each, as little-endian words of 64 bits.
//!
//! Where memory runs out Python then raises `MemoryError`, whereas PyO3 would panic as it made tuples.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use tetromax::Run;

const WORD: usize = size_of::<u64>();

pub fn packed(
    py: Python<'_>,
    runs: impl Iterator<Item = Run> + Clone,
) -> PyResult<Bound<'_, PyBytes>> {
    PyBytes::new_with(py, 3 * WORD * runs.clone().count(), |bytes| {
        let words = runs.flat_map(|run| [run.row, run.start, run.end]);
        for (slot, word) in bytes.as_chunks_mut().0.iter_mut().zip(words) {
            *slot = (word as u64).to_le_bytes();
        }
        Ok(())
    })
}

pub fn unpacked(bytes: &[u8]) -> Vec<Run> {
    let run = |words: &[[u8; WORD]; 3]| {
        let [row, start, end] = words.map(|word| u64::from_le_bytes(word) as usize);
        Run { row, start, end }
    };
    bytes.as_chunks().0.as_chunks().0.iter().map(run).collect()
}
