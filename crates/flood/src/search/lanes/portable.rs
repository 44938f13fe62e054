//! Lanes for any processor.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::vector::{Lanes, operators};

/// Plain words, in loops that the compiler turns into SSE2 or the like.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Portable<const N: usize>([u64; N]);

operators!([const N: usize] Portable<N>, |a, b|
    std::array::from_fn(|i| a[i] & b[i]),
    std::array::from_fn(|i| a[i] | b[i]),
    std::array::from_fn(|i| a[i] ^ b[i])
);

impl<const N: usize> Lanes for Portable<N> {
    // Not the size: `words` must never cover padding.
    const WORDS: usize = {
        assert!(size_of::<Self>() == 8 * N);
        N
    };
    const NONE: Self = Self([0; N]);
    const ALL: Self = Self([u64::MAX; N]);

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([word; N])
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        Self(std::array::from_fn(|i| self.0[i] << bits))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        Self(std::array::from_fn(|i| self.0[i] >> bits))
    }

    #[inline(always)]
    fn is_none(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn nonzero_words(self) -> u32 {
        self.0.iter().rfold(0, |bits, &word| bits << 1 | u32::from(word != 0))
    }

    #[inline(never)]
    fn enter<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}
