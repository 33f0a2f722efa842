//! A flat run of cells: numbers, and which of them are missing.

use std::borrow::Cow;
use std::mem::discriminant;
use std::ops::Range;

use super::element::{Numbers, Stored, with_numbers};
use super::markers::{HUGE, is_huge, is_near, is_placeholder};
use crate::machine::memory;
use crate::message::{Error, Result};
use crate::number::Value;

/// A cell is missing if its flag is set or its number is NaN.
#[derive(Clone, Debug)]
pub(crate) struct Cells<'a> {
    pub numbers: Numbers<'a>,
    pub missing: Option<Cow<'a, [bool]>>,
}

impl Default for Cells<'_> {
    fn default() -> Self {
        Self::new(Vec::<i16>::new())
    }
}

impl<'a> Cells<'a> {
    pub fn new<E: Stored>(numbers: impl Into<Cow<'a, [E]>>) -> Self {
        Self { numbers: E::wrap(numbers.into()), missing: None }
    }

    pub fn len(&self) -> usize {
        with_numbers!(&self.numbers, numbers => numbers.len())
    }

    pub fn has_decimals(&self) -> bool {
        matches!(self.numbers, Numbers::F32(_) | Numbers::F64(_))
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<Value> {
        if self.missing.as_ref().is_some_and(|missing| missing[index]) {
            return None;
        }
        with_numbers!(&self.numbers, numbers => numbers[index].value())
    }

    pub fn slice(&self, range: Range<usize>) -> Cells<'_> {
        Cells {
            missing: self.missing.as_ref().map(|missing| missing[range.clone()].into()),
            ..with_numbers!(&self.numbers, numbers => Cells::new(&numbers[range]))
        }
    }

    /// A copy of the cells at `indices`, in that order.
    pub fn gather(&self, indices: impl Iterator<Item = usize> + Clone) -> Cells<'static> {
        fn pick<T: Copy>(items: &[T], indices: impl Iterator<Item = usize>) -> Vec<T> {
            let mut picked = Vec::new();
            indices.for_each(|index| picked.push(items[index]));
            picked
        }
        Cells {
            missing: self.missing.as_ref().map(|missing| pick(missing, indices.clone()).into()),
            ..with_numbers!(&self.numbers, numbers => Cells::new(pick(numbers, indices)))
        }
    }

    /// The `items`, of which there is one for each cell, with `missing` in place of those whose flag is set.
    pub fn with_missing_as<T: Copy>(&self, missing: T, mut items: Vec<T>) -> Vec<T> {
        for (item, &is_missing) in items.iter_mut().zip(self.missing.as_deref().unwrap_or_default())
        {
            *item = if is_missing { missing } else { *item };
        }
        items
    }

    /// The flags of the missing cells, made on first use.
    pub fn missing_mut(&mut self) -> &mut Vec<bool> {
        let len = self.len();
        self.missing.get_or_insert_with(|| vec![false; len].into()).to_mut()
    }

    /// Marks every cell that equals `nodata` as missing, and says whether there was any.
    pub fn mark_missing(&mut self, nodata: Value) -> bool {
        self.matching(nodata).map(|flags| self.add_missing(flags.into())).is_some()
    }

    /// Marks the numbers that are never data, and gives the place of the first that was not missing yet.
    pub fn mark_placeholders(&mut self) -> Option<usize> {
        // With no early exit, the compiler makes vector code of these.
        let has_huge = match &self.numbers {
            Numbers::F32(floats) => {
                floats.iter().fold(false, |any, one| any | (one.abs() > HUGE as f32))
            }
            Numbers::F64(floats) => floats.iter().fold(false, |any, one| any | (one.abs() > HUGE)),
            _ => false,
        };
        let is_new =
            |index: usize| self.get(index).is_some_and(|value| is_placeholder(value.to_f64()));
        let first = has_huge.then(|| (0..self.len()).find(|&index| is_new(index)))??;
        let flags: Vec<bool> = (0..self.len()).map(is_new).collect();
        self.add_missing(flags.into());
        Some(first)
    }

    /// For each cell whether it equals `nodata`, if any does.
    pub fn matching(&self, nodata: Value) -> Option<Vec<bool>> {
        fn matches<E: Stored>(numbers: &[E], nodata: Value) -> Option<Vec<bool>> {
            let marker = E::matching(nodata)?;
            let rounded = marker.to_f64() as f32;
            if E::DECIMAL && is_huge(marker.to_f64()) {
                return Some(
                    numbers.iter().map(|number| is_near(number.to_f64(), rounded.into())).collect(),
                );
            }
            // Cells that were once 32-bit floats hold the marker as those rounded it. Whole markers
            // are left alone where that would be another whole number that data could hold.
            let exact = marker.to_f64();
            let is_count = exact.fract() == 0.0 && exact.abs() < i64::MAX as f64;
            let mut widened = marker;
            if E::DECIMAL && !is_count && rounded.is_normal() {
                widened = E::matching(f64::from(rounded).into())?;
            }
            Some(numbers.iter().map(|&number| (number == marker) | (number == widened)).collect())
        }
        let flags = with_numbers!(&self.numbers, numbers => matches(numbers, nodata))?;
        memchr::memchr(1, bytemuck::cast_slice(&flags)).map(|_| flags)
    }

    pub fn add_missing(&mut self, flags: Cow<'a, [bool]>) {
        match &mut self.missing {
            None => self.missing = Some(flags),
            Some(old) => old.to_mut().iter_mut().zip(&*flags).for_each(|(old, new)| *old |= new),
        }
    }

    /// Keeps the first `len` cells.
    pub fn truncate(&mut self, len: usize) {
        fn shorten<T: Clone>(items: &mut Cow<'_, [T]>, len: usize) {
            match items {
                Cow::Borrowed(items) => *items = &items[..len],
                Cow::Owned(items) => items.truncate(len),
            }
        }
        with_numbers!(&mut self.numbers, numbers => shorten(numbers, len));
        if let Some(missing) = &mut self.missing {
            shorten(missing, len);
        }
    }

    /// Removes the last cell of each row of `cols`.
    pub fn remove_last_column(&mut self, cols: usize) {
        fn close_up<T: Copy>(items: &mut [T], cols: usize) {
            for row in 1..items.len() / cols {
                items.copy_within(row * cols..(row + 1) * cols - 1, row * (cols - 1));
            }
        }
        with_numbers!(&mut self.numbers, numbers => close_up(numbers.to_mut(), cols));
        if let Some(missing) = &mut self.missing {
            close_up(missing.to_mut(), cols);
        }
        self.truncate(self.len() / cols * (cols - 1));
    }

    /// Makes room for so many numbers in all.
    pub fn reserve(&mut self, len: usize) -> Result<()> {
        with_numbers!(&mut self.numbers, numbers => memory::reserve(numbers.to_mut(), len))
    }

    /// Adds `more` at the end, in a type wide enough for both.
    pub fn append(&mut self, more: &Cells<'_>) -> Result<()> {
        if more.len() == 0 {
            return Ok(());
        }
        if self.len() == 0 {
            self.numbers = more.gather(0..0).numbers;
        }
        if more.missing.is_some() && self.missing.is_none() {
            self.missing = Some(memory::filled(false, self.len())?.into());
        }
        if let Some(flags) = &mut self.missing {
            let flags = with_room_for(more.len(), flags)?;
            match &more.missing {
                Some(more) => flags.extend_from_slice(more),
                None => flags.resize(flags.len() + more.len(), false),
            }
        }
        if discriminant(&self.numbers) == discriminant(&more.numbers) {
            return self.extend(&more.numbers);
        }
        // Only the text readers mix types, and they make no others than these.
        match (&self.numbers, &more.numbers) {
            (Numbers::F64(_), _) | (_, Numbers::F64(_)) => self.join(more, |_, decimal| decimal),
            (Numbers::I64(_), _) | (_, Numbers::I64(_)) => self.join(more, |whole, _| whole),
            _ => self.join(more, |whole, _| whole as i32),
        }
    }

    pub fn make_decimal(&mut self) -> Result<()> {
        self.join(&Cells::default(), |_, decimal| decimal)
    }

    fn join<E: Stored>(&mut self, more: &Cells<'_>, convert: impl Fn(i64, f64) -> E) -> Result<()> {
        let converted = |numbers: &Numbers<'_>| -> Result<Numbers<'static>> {
            with_numbers!(numbers, numbers => {
                let mut all = memory::with_room(numbers.len())?;
                all.extend(numbers.iter().map(|number| convert(number.to_i64(), number.to_f64())));
                Ok(E::wrap(all.into()))
            })
        };
        if E::unwrap(&self.numbers).is_none() {
            self.numbers = converted(&self.numbers)?;
        }
        self.extend(&converted(&more.numbers)?)
    }

    /// Adds `more`, which has the type of these numbers.
    fn extend(&mut self, more: &Numbers<'_>) -> Result<()> {
        with_numbers!(&mut self.numbers, numbers => {
            let more = Stored::unwrap(more).expect("the types are the same");
            with_room_for(more.len(), numbers)?.extend_from_slice(more);
        });
        Ok(())
    }
}

fn with_room_for<'a, T: Clone>(more: usize, items: &'a mut Cow<'_, [T]>) -> Result<&'a mut Vec<T>> {
    let items = items.to_mut();
    items.try_reserve(more).map_err(|_| Error::memory())?;
    Ok(items)
}
