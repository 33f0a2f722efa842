//! A NumPy array, borrowed as a grid. The Python side has made it contiguous, aligned and native.

use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use tetromax::{Element, Grid, Map, Message, Value};

use super::place::{Place, map_of};
use crate::number::Number;
use crate::wording::{Remark, Remarks, exception};

#[derive(FromPyObject)]
pub struct Array<'py> {
    values: Values<'py>,
    /// In the order of the values. Each is 0 or 1.
    missing: Option<PyReadonlyArray2<'py, u8>>,
    nodata: Vec<Number>,
    /// What the array's own attributes mark missing cells with. None need hold it.
    declared: Vec<Number>,
    place: Option<Place>,
}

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
    let grid = if array.is_c_contiguous() {
        Grid::new(rows, cols, values)
    } else {
        Grid::from_columns(rows, cols, values)
    };
    grid.map_err(exception)
}

impl Array<'_> {
    pub fn map(&self) -> PyResult<Option<Map>> {
        map_of(self.place.as_ref())
    }

    pub fn grid(&self, remarks: &mut Remarks) -> PyResult<Grid<'_>> {
        let mut grid = self.values.grid()?;
        if let Some(mask) = &self.missing {
            let flags = bytemuck::checked::try_cast_slice::<u8, bool>(mask.as_slice()?);
            let flags =
                flags.map_err(|_| PyValueError::new_err("the array's mask changed meanwhile"))?;
            grid = grid.with_missing(flags).map_err(exception)?;
        }
        for (index, &marker) in self.nodata.iter().chain(&self.declared).enumerate() {
            // Marking takes a flag for each cell, and has no way to fail but to abort.
            expect_room(grid.rows() * grid.cols())?;
            let value = Value::from(marker);
            if grid.holds(value) {
                grid = grid.with_nodata(value);
            } else if index < self.nodata.len() && !value.to_f64().is_nan() {
                remarks.warnings.push(Remark::of(
                    &Message::UnusedNodata { value: value.to_string() },
                    None,
                    "",
                ));
            }
        }
        Ok(grid)
    }
}

fn expect_room(bytes: usize) -> PyResult<()> {
    let mut room: Vec<u8> = Vec::new();
    room.try_reserve_exact(bytes)
        .map_err(|_| PyMemoryError::new_err("there is not enough memory for this job"))?;
    // An allocation that is never used would be optimised away, and so never fail.
    std::hint::black_box(room);
    Ok(())
}
