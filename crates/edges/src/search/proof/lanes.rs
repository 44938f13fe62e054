//! Vectors of one byte for each pose of a group, and the choice of one for this processor.
//!
//! This is the only module with `unsafe`. The AVX2 type is private to it, and reaches the search
//! only through [`dispatch`], after the processor has been asked.

#![allow(unsafe_code, reason = "vector instructions have no safe form that is picked at run time")]

use wide::{CmpEq, u8x32};

/// One byte for each pose of a group.
pub type Bytes = u8x32;

/// [`Bytes`] in a register. Sums and differences saturate.
pub trait Lanes: Copy {
    fn load(bytes: &Bytes) -> Self;
    fn splat(byte: u8) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// A bit for each byte that is 0.
    fn zeros(self) -> u32;
}

/// Work that is written once for all lanes. Only code that is inlined into `run` gets their
/// instructions, so it must be `#[inline(always)]` throughout.
pub trait Job {
    fn run<L: Lanes>(self);
}

/// Runs the job with the fastest lanes, unless `TILEWRIGHT_SIMD` is `portable`.
#[inline]
pub fn dispatch(job: impl Job) {
    #[cfg(target_arch = "x86_64")]
    if *avx2::CHOSEN {
        // SAFETY: `CHOSEN` is true only where the processor has these instructions.
        return unsafe { avx2::run(job) };
    }
    job.run::<Bytes>();
}

/// SSE2 or NEON.
impl Lanes for Bytes {
    #[inline(always)]
    fn load(bytes: &Bytes) -> Self {
        *bytes
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self::splat(byte)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.saturating_add(other)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.saturating_sub(other)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn zeros(self) -> u32 {
        self.cmp_eq(Self::splat(0)).move_mask() as u32
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::sync::LazyLock;

    use super::{Bytes, Job, Lanes};

    pub static CHOSEN: LazyLock<bool> = LazyLock::new(|| {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && std::env::var("TILEWRIGHT_SIMD").as_deref() != Ok("portable")
    });

    #[target_feature(enable = "avx2,bmi1,bmi2")]
    pub fn run(job: impl Job) {
        job.run::<Avx2>();
    }

    #[derive(Clone, Copy)]
    struct Avx2(__m256i);

    impl Lanes for Avx2 {
        #[inline(always)]
        fn load(bytes: &Bytes) -> Self {
            // SAFETY: this type is used only within `run`, and `Bytes` is 32 bytes.
            Self(unsafe { _mm256_loadu_si256(std::ptr::from_ref(bytes).cast()) })
        }

        #[inline(always)]
        fn splat(byte: u8) -> Self {
            // SAFETY: this type is used only within `run`.
            Self(unsafe { _mm256_set1_epi8(byte as i8) })
        }

        #[inline(always)]
        fn plus(self, other: Self) -> Self {
            // SAFETY: as in `splat`.
            Self(unsafe { _mm256_adds_epu8(self.0, other.0) })
        }

        #[inline(always)]
        fn minus(self, other: Self) -> Self {
            // SAFETY: as in `splat`.
            Self(unsafe { _mm256_subs_epu8(self.0, other.0) })
        }

        #[inline(always)]
        fn or(self, other: Self) -> Self {
            // SAFETY: as in `splat`.
            Self(unsafe { _mm256_or_si256(self.0, other.0) })
        }

        #[inline(always)]
        fn zeros(self) -> u32 {
            // SAFETY: as in `splat`.
            unsafe {
                _mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, _mm256_setzero_si256())) as u32
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Check;

    impl Job for Check {
        fn run<L: Lanes>(self) {
            let bytes: [u8; 32] = std::array::from_fn(|lane| (lane * lane * 37) as u8);
            let lanes = L::load(&Bytes::new(bytes));
            for (more, room) in (0..=255).flat_map(|more| (0..=255).map(move |room| (more, room))) {
                let excess = lanes.plus(L::splat(more)).minus(L::splat(room));
                let fits =
                    |&lane: &usize| bytes[lane].saturating_add(more) <= room && bytes[lane] <= 200;
                let expected: u32 = (0..32).filter(fits).map(|lane| 1 << lane).sum();
                assert_eq!(excess.or(lanes.minus(L::splat(200))).zeros(), expected);
            }
        }
    }

    #[test]
    fn every_kind_of_lanes_agrees_with_plain_bytes() {
        Check.run::<Bytes>();
        dispatch(Check);
    }
}
