//! Lanes for AVX2 and AVX-512. They need no more of AVX-512 than its foundation, BW and VL.

use std::arch::x86_64::*;
use std::mem::transmute;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::vector::{Lanes, operators};

/// An instruction of the type that it is used in.
macro_rules! instruction {
    ($call:expr) => {
        // SAFETY: the type exists only where its instructions do: see the parent module.
        unsafe { $call }
    };
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Avx2(__m256i);

operators!([] Avx2, |a, b|
    instruction!(_mm256_and_si256(a, b)),
    instruction!(_mm256_or_si256(a, b)),
    instruction!(_mm256_xor_si256(a, b))
);

impl Lanes for Avx2 {
    // SAFETY: any bits are a vector.
    const NONE: Self = unsafe { transmute([0_u64; 4]) };
    // SAFETY: any bits are a vector.
    const ALL: Self = unsafe { transmute([u64::MAX; 4]) };

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(instruction!(_mm256_set1_epi64x(word as i64)))
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        Self(instruction!(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        Self(instruction!(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn is_none(self) -> bool {
        instruction!(_mm256_testz_si256(self.0, self.0)) != 0
    }

    #[inline(always)]
    fn nonzero_words(self) -> u32 {
        let zeros = instruction!(_mm256_cmpeq_epi64(self.0, Self::NONE.0));
        instruction!(_mm256_movemask_pd(_mm256_castsi256_pd(zeros))) as u32 ^ 0xf
    }

    #[inline(always)]
    fn enter<T>(work: impl FnOnce() -> T) -> T {
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        instruction!(enabled(work))
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Avx512(__m512i);

operators!([] Avx512, |a, b|
    instruction!(_mm512_and_si512(a, b)),
    instruction!(_mm512_or_si512(a, b)),
    instruction!(_mm512_xor_si512(a, b))
);

impl Lanes for Avx512 {
    // SAFETY: any bits are a vector.
    const NONE: Self = unsafe { transmute([0_u64; 8]) };
    // SAFETY: any bits are a vector.
    const ALL: Self = unsafe { transmute([u64::MAX; 8]) };

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(instruction!(_mm512_set1_epi64(word as i64)))
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        Self(instruction!(_mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        Self(instruction!(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn is_none(self) -> bool {
        instruction!(_mm512_test_epi64_mask(self.0, self.0)) == 0
    }

    #[inline(always)]
    fn nonzero_words(self) -> u32 {
        instruction!(_mm512_test_epi64_mask(self.0, self.0)).into()
    }

    #[inline(always)]
    fn enter<T>(work: impl FnOnce() -> T) -> T {
        #[inline(never)]
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx2,bmi1,bmi2,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        instruction!(enabled(work))
    }
}
