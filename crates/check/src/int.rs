//! Whole numbers whose operators never wrap, in any build.
//!
//! Every number in a file has a limit that keeps all sums below 2^62. Were one missing, the checker
//! would stop here and confirm nothing.

use std::ops::{Add, Div, Mul, Rem, Sub};

use serde::{Deserialize, Serialize};

/// A cost, a price or a count. Division rounds down, and a remainder is never negative.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Int(pub i64);

macro_rules! checked {
    ($($operator:ident $method:ident $checked:ident),*) => {$(
        impl $operator for Int {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$checked(other.0).expect("the limits on numbers rule out overflow"))
            }
        }
    )*};
}

checked!(Add add checked_add, Sub sub checked_sub, Mul mul checked_mul);
checked!(Div div checked_div_euclid, Rem rem checked_rem_euclid);

impl Int {
    /// A count of things in memory.
    pub fn of(count: usize) -> Self {
        Self(count.try_into().expect("a count of things in memory fits"))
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

impl std::iter::Sum for Int {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self(0), Add::add)
    }
}
