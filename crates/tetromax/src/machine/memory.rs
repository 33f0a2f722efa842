//! Allocations that fail with an error, where a plain `vec!` would end the process. They are for
//! buffers as large as the grid, so that Python can raise `MemoryError`. The command's allocator refuses
//! any job that runs out, and needs none of this.

use crate::message::{Error, Result};

/// For less, asking the system takes longer than it is worth.
const UNCHECKED_BYTES: usize = 256 << 20;

/// An empty vector with room for `len` items.
pub(crate) fn with_room<T>(len: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    reserve(&mut items, len)?;
    Ok(items)
}

/// Makes room for just so many items in all.
pub(crate) fn reserve<T>(items: &mut Vec<T>, len: usize) -> Result<()> {
    let more = len.saturating_sub(items.len());
    let bytes = more.saturating_mul(size_of::<T>());
    if bytes > UNCHECKED_BYTES && available_bytes().is_some_and(|available| available < bytes) {
        return Err(Error::memory());
    }
    items.try_reserve_exact(more).map_err(|_| Error::memory())
}

/// Linux grants more than it has, and ends the process once that is used. `None` on other systems.
fn available_bytes() -> Option<usize> {
    let report = std::fs::read_to_string("/proc/meminfo").ok()?;
    let kibibytes =
        |name: &str| report.split_once(name)?.1.split_whitespace().next()?.parse::<usize>().ok();
    Some((kibibytes("MemAvailable:")? + kibibytes("SwapFree:")?) << 10)
}

/// `len` copies of `item`.
pub(crate) fn filled<T: Clone>(item: T, len: usize) -> Result<Vec<T>> {
    let mut items = with_room(len)?;
    items.resize(len, item);
    Ok(items)
}

/// Fails unless `bytes` could be had now. It stands before work that makes many smaller allocations.
pub(crate) fn expect_room(bytes: usize) -> Result<()> {
    with_room::<u8>(bytes).map(|room| drop(std::hint::black_box(room)))
}
