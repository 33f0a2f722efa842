//! The numbers and words that stand for a missing cell.

use crate::grid::{Cells, Stored, with_numbers};
use crate::number::Value;

/// Whole numbers up to this size are exact as 32-bit floats, and every tool prints them alike.
const EXACT_IN_FLOAT32: f64 = (1 << f32::MANTISSA_DIGITS) as f64;

#[derive(Clone, Debug, Default)]
pub(super) struct Nodata {
    pub values: Vec<Value>,
    pub words: Vec<String>,
    /// Whether the cells were 32-bit floats before they were printed. A cell then matches a value
    /// that rounds to the same float.
    pub was_float32: bool,
}

impl Nodata {
    pub fn mark(&self, cells: &mut Cells<'_>) {
        for &value in &self.values {
            cells.mark_missing(value);
            let (exact, rounded) = (value.to_f64(), value.to_f64() as f32);
            let may_differ = exact.fract() != 0.0 || exact.abs() > EXACT_IN_FLOAT32;
            if self.was_float32 && may_differ && rounded.is_normal() {
                let flags: Vec<bool> = with_numbers!(&cells.numbers, numbers => {
                    numbers.iter().map(|number| number.to_f64() as f32 == rounded).collect()
                });
                cells.add_missing(flags.into());
            }
        }
    }

    pub fn has_number(&self, number: f64) -> bool {
        let mut cell = Cells::new(vec![number]);
        self.mark(&mut cell);
        cell.get(0).is_none()
    }

    #[inline]
    pub fn has_word(&self, text: &[u8]) -> bool {
        self.words.iter().any(|word| word.as_bytes() == text)
    }
}
