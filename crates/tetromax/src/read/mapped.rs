//! An array file that is used where it lies. Copying one takes several times as long as placing a disc on it.

use std::fs::File;
use std::path::PathBuf;

use memmap2::Mmap;

use super::binary::Dtype;
use super::format::ARRAY_MAGIC;
use super::nodata::Nodata;
use crate::grid::Cells;

pub(super) struct ArrayFile {
    pub path: PathBuf,
    /// The bytes before the first item.
    pub header: usize,
    pub dtype: Dtype,
    pub nodata: Nodata,
}

impl ArrayFile {
    /// `None` unless it is a plain file of just so many `items`. Reading it as a stream then says what is wrong.
    #[expect(unsafe_code, reason = "a file can be mapped in no other way")]
    pub fn map(&self, items: usize) -> Option<Mmap> {
        let file = File::open(Some(&self.path).filter(|path| path.is_file())?).ok()?;
        // SAFETY: any bytes are valid numbers. Another process must not write the file meanwhile.
        let bytes = unsafe { Mmap::map(&file) }.ok()?;
        let is_complete = bytes.len() == self.header + items * self.dtype.bytes;
        (is_complete && bytes.starts_with(ARRAY_MAGIC)).then_some(bytes)
    }

    pub fn cells<'a>(&self, bytes: &'a Mmap) -> Cells<'a> {
        let mut cells = self.dtype.decode(&bytes[self.header..]);
        self.nodata.mark(&mut cells);
        cells
    }
}
