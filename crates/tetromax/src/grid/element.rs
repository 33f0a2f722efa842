//! The number types that a grid stores as they are, without a copy.

use std::borrow::Cow;

use crate::number::{DECIMAL_LIMIT, Value};

/// A number type that a [`Grid`](crate::Grid) can hold: the integers of 8 to 64 bits, `f32` and `f64`.
pub trait Element: Stored {}

/// What the engines need from an element. It cannot be named outside the crate.
pub trait Stored: Copy + PartialOrd + Default + bytemuck::Pod + Send + Sync {
    const DECIMAL: bool;
    fn wrap(numbers: Cow<'_, [Self]>) -> Numbers<'_>;
    fn unwrap<'a>(numbers: &'a Numbers<'_>) -> Option<&'a [Self]>;
    fn to_i64(self) -> i64;
    fn to_f64(self) -> f64;
    /// `None` for NaN.
    fn value(self) -> Option<Value>;
    /// The element that stands for `value`, if there is one.
    fn matching(value: Value) -> Option<Self>;
    /// The least and greatest elements allowed, where integers may not exceed `limit`.
    fn allowed(limit: i64) -> (Self, Self);
}

/// A run of numbers of one type.
#[derive(Clone, Debug)]
pub enum Numbers<'a> {
    I8(Cow<'a, [i8]>),
    U8(Cow<'a, [u8]>),
    I16(Cow<'a, [i16]>),
    U16(Cow<'a, [u16]>),
    I32(Cow<'a, [i32]>),
    U32(Cow<'a, [u32]>),
    I64(Cow<'a, [i64]>),
    U64(Cow<'a, [u64]>),
    F32(Cow<'a, [f32]>),
    F64(Cow<'a, [f64]>),
}

/// Evaluates the body with `$name` bound to the numbers in their own type.
macro_rules! with_numbers {
    ($numbers:expr, $name:ident => $body:expr) => {
        match $numbers {
            $crate::grid::Numbers::I8($name) => $body,
            $crate::grid::Numbers::U8($name) => $body,
            $crate::grid::Numbers::I16($name) => $body,
            $crate::grid::Numbers::U16($name) => $body,
            $crate::grid::Numbers::I32($name) => $body,
            $crate::grid::Numbers::U32($name) => $body,
            $crate::grid::Numbers::I64($name) => $body,
            $crate::grid::Numbers::U64($name) => $body,
            $crate::grid::Numbers::F32($name) => $body,
            $crate::grid::Numbers::F64($name) => $body,
        }
    };
}
pub(crate) use with_numbers;

macro_rules! element {
    ($kind:ident: $($type:ident $variant:ident),*) => {$(
        impl Element for $type {}

        impl Stored for $type {
            fn wrap(numbers: Cow<'_, [Self]>) -> Numbers<'_> {
                Numbers::$variant(numbers)
            }
            fn unwrap<'a>(numbers: &'a Numbers<'_>) -> Option<&'a [Self]> {
                if let Numbers::$variant(numbers) = numbers { Some(numbers) } else { None }
            }
            #[inline(always)]
            fn to_i64(self) -> i64 {
                self as i64
            }
            #[inline(always)]
            fn to_f64(self) -> f64 {
                self as f64
            }
            $kind!();
        }
    )*};
}

macro_rules! integer {
    () => {
        const DECIMAL: bool = false;
        #[inline(always)]
        fn value(self) -> Option<Value> {
            Some(Value::Integer(self.into()))
        }
        fn matching(value: Value) -> Option<Self> {
            match value {
                Value::Integer(whole) => whole.try_into().ok(),
                Value::Decimal(whole) if whole.fract() == 0.0 => (whole as i128).try_into().ok(),
                Value::Decimal(_) => None,
            }
        }
        #[inline(always)]
        fn allowed(limit: i64) -> (Self, Self) {
            let limit = i128::from(limit);
            ((-limit).try_into().unwrap_or(Self::MIN), limit.try_into().unwrap_or(Self::MAX))
        }
    };
}

macro_rules! decimal {
    () => {
        const DECIMAL: bool = true;
        #[inline(always)]
        fn value(self) -> Option<Value> {
            (!self.is_nan()).then_some(Value::Decimal(self.into()))
        }
        fn matching(value: Value) -> Option<Self> {
            Some(value.to_f64() as Self)
        }
        #[inline(always)]
        fn allowed(_: i64) -> (Self, Self) {
            let limit = (DECIMAL_LIMIT as Self).min(Self::MAX);
            (-limit, limit)
        }
    };
}

element!(integer: i8 I8, u8 U8, i16 I16, u16 U16, i32 I32, u32 U32, i64 I64, u64 U64);
element!(decimal: f32 F32, f64 F64);
