//! A NumPy array, borrowed as a grid. The Python side has made it contiguous, aligned and native.

use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use tetromax::{Element, Grid};

use crate::refusal;

/// The values, and a mask in the same order that is true for missing cells.
#[derive(FromPyObject)]
pub struct Array<'py>(Values<'py>, Option<PyReadonlyArray2<'py, bool>>);

macro_rules! values {
    ($($variant:ident $type:ident),*) => {
        #[derive(FromPyObject)]
        enum Values<'py> {
            $($variant(PyReadonlyArray2<'py, $type>),)*
        }

        impl Values<'_> {
            fn grid(&self) -> PyResult<Grid<'_>> {
                match self {
                    $(Self::$variant(values) => borrow(values),)*
                }
            }
        }
    };
}

values!(F64 f64, I64 i64, F32 f32, I32 i32, I16 i16, U8 u8, U16 u16, I8 i8, U32 u32, U64 u64);

fn borrow<'a, E: Element + numpy::Element>(
    array: &'a PyReadonlyArray2<'_, E>,
) -> PyResult<Grid<'a>> {
    let (rows, cols, values) = (array.shape()[0], array.shape()[1], array.as_slice()?);
    if array.is_c_contiguous() {
        Grid::new(rows, cols, values)
    } else {
        Grid::from_columns(rows, cols, values)
    }
    .map_err(refusal)
}

impl Array<'_> {
    pub fn grid(&self) -> PyResult<Grid<'_>> {
        let grid = self.0.grid()?;
        match &self.1 {
            Some(mask) => grid.with_missing(mask.as_slice()?).map_err(refusal),
            None => Ok(grid),
        }
    }
}
