//! Lanes of two 128-bit vectors, for NEON and for WebAssembly's SIMD.
//!
//! Both are part of the target that the program is built for, so nothing is asked at run time.
//! Two vectors share the cost of each look-up of a neighbour, as one of AVX2 does.

use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::vector::{Lanes, operators};

#[cfg(target_arch = "aarch64")]
mod half {
    use std::arch::aarch64::*;
    pub use std::arch::aarch64::{
        uint64x2_t as Half, vandq_u64 as and, vdupq_n_u64 as splat, veorq_u64 as xor,
        vorrq_u64 as or,
    };

    #[inline]
    #[target_feature(enable = "neon")]
    pub fn shift_up(half: Half, bits: u32) -> Half {
        vshlq_u64(half, vdupq_n_s64(i64::from(bits)))
    }

    #[inline]
    #[target_feature(enable = "neon")]
    pub fn shift_down(half: Half, bits: u32) -> Half {
        vshlq_u64(half, vdupq_n_s64(-i64::from(bits)))
    }

    #[inline]
    #[target_feature(enable = "neon")]
    pub fn any(half: Half) -> bool {
        // Narrowing with saturation keeps a word from becoming zero.
        vget_lane_u64::<0>(vreinterpret_u64_u32(vqmovn_u64(half))) != 0
    }

    #[inline]
    #[target_feature(enable = "neon")]
    pub fn nonzero_words(low: Half, high: Half) -> u32 {
        let words = vqmovn_high_u64(vqmovn_u64(low), high);
        let bits = vcombine_u32(vcreate_u32(2 << 32 | 1), vcreate_u32(8 << 32 | 4));
        vaddvq_u32(vandq_u32(vtstq_u32(words, words), bits))
    }
}

#[cfg(target_arch = "wasm32")]
mod half {
    pub use std::arch::wasm32::{
        u64x2_shl as shift_up, u64x2_shr as shift_down, u64x2_splat as splat, v128 as Half,
        v128_and as and, v128_any_true as any, v128_or as or, v128_xor as xor,
    };

    #[inline]
    pub fn nonzero_words(low: Half, high: Half) -> u32 {
        use std::arch::wasm32::{u64x2_bitmask, u64x2_ne};
        let bits = |half| u32::from(u64x2_bitmask(u64x2_ne(half, splat(0))));
        bits(low) | bits(high) << 2
    }
}

/// Instructions of the target.
macro_rules! instructions {
    ($work:expr) => {{
        #[allow(unused_unsafe, reason = "they are safe to call in WebAssembly")]
        // SAFETY: this module is built only for targets that have them.
        unsafe {
            $work
        }
    }};
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Pair([half::Half; 2]);

operators!([] Pair, |a, b|
    instructions!([half::and(a[0], b[0]), half::and(a[1], b[1])]),
    instructions!([half::or(a[0], b[0]), half::or(a[1], b[1])]),
    instructions!([half::xor(a[0], b[0]), half::xor(a[1], b[1])])
);

impl Lanes for Pair {
    // SAFETY: any bits are a vector.
    const NONE: Self = unsafe { transmute([0_u64; 4]) };
    // SAFETY: any bits are a vector.
    const ALL: Self = unsafe { transmute([u64::MAX; 4]) };

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([instructions!(half::splat(word)); 2])
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        Self(instructions!([half::shift_up(self.0[0], bits), half::shift_up(self.0[1], bits)]))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        Self(instructions!([half::shift_down(self.0[0], bits), half::shift_down(self.0[1], bits)]))
    }

    #[inline(always)]
    fn is_none(self) -> bool {
        !instructions!(half::any(half::or(self.0[0], self.0[1])))
    }

    #[inline(always)]
    fn nonzero_words(self) -> u32 {
        instructions!(half::nonzero_words(self.0[0], self.0[1]))
    }

    #[inline(never)]
    fn enter<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}
