//! The two ways in which work ends early, and vectors that heed both: on millions of cells, filling
//! one may take longer than a stop should, and more memory than there is.

use std::collections::TryReserveError;

use crate::engine::{Clock, Stopped};

/// Items that are filled in between two ticks of the clock.
const CHUNK: usize = 1 << 16;

/// Filling in so many items costs about as much as one visit of a cell.
const ITEMS_PER_VISIT: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Halt {
    Stopped,
    OutOfMemory,
}

pub(super) type Haltable<T> = Result<T, Halt>;

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<TryReserveError> for Halt {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// Empties `items`, and makes room for `len`.
pub(super) fn make_room<T>(items: &mut Vec<T>, len: usize) -> Haltable<()> {
    items.clear();
    Ok(items.try_reserve_exact(len)?)
}

pub(super) fn with_room<T>(len: usize) -> Haltable<Vec<T>> {
    let mut items = Vec::new();
    make_room(&mut items, len)?;
    Ok(items)
}

pub(super) fn copy<T: Copy>(items: &[T]) -> Haltable<Vec<T>> {
    let mut copy = with_room(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

/// Replaces `items` by those that `item` makes from each index below `len`.
#[inline]
pub(super) fn refill<T>(
    items: &mut Vec<T>,
    len: usize,
    clock: &mut Clock<'_>,
    mut item: impl FnMut(usize) -> T,
) -> Haltable<()> {
    make_room(items, len)?;
    for start in (0..len).step_by(CHUNK) {
        let chunk = start..len.min(start + CHUNK);
        clock.tick(chunk.len() / ITEMS_PER_VISIT)?;
        items.extend(chunk.map(&mut item));
    }
    Ok(())
}
