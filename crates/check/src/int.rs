//! Whole numbers whose operators never wrap, in any build.
//!
//! Every number in a file has a limit that keeps all sums below 2^63. Were one missing, the checker
//! would stop here and confirm nothing.

use std::ops::{Add, Div, Mul, Rem, Sub};

/// A cost, a price or a count. Division rounds down, and a remainder is never negative.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
)]
pub struct Int(pub i64);

macro_rules! checked {
    ($($operator:ident $method:ident $checked:ident),*) => {$(
        impl<T: TryInto<i64>> $operator<T> for Int {
            type Output = Self;
            #[inline]
            fn $method(self, other: T) -> Self {
                let result = other.try_into().ok().and_then(|other| self.0.$checked(other));
                Self(result.expect("the limits on numbers rule out overflow"))
            }
        }
    )*};
}

checked!(Add add checked_add, Sub sub checked_sub, Mul mul checked_mul);
checked!(Div div checked_div_euclid, Rem rem checked_rem_euclid);

impl From<Int> for i64 {
    #[inline]
    fn from(number: Int) -> Self {
        number.0
    }
}

impl Int {
    /// A count of things in memory.
    #[inline]
    pub fn of(count: usize) -> Self {
        Self(0) + count
    }

    /// The sum of some numbers.
    pub fn sum(terms: impl IntoIterator<Item = Self>) -> Self {
        terms.into_iter().fold(Self(0), Add::add)
    }

    /// This number as a place in a list, which is the first if it is negative.
    #[inline]
    pub fn place(self) -> usize {
        self.0.max(0).try_into().unwrap_or(usize::MAX)
    }

    /// The absolute difference.
    #[inline]
    pub fn gap(self, other: Self) -> Self {
        (self - other).max(other - self)
    }
}
