//! Lanes for ARM, where they beat the portable ones. This module is built only where NEON is
//! enabled, which is what makes every intrinsic here safe to call.

use std::arch::aarch64::*;
use std::array::from_fn;

use super::portable::PortableWords;
use super::{ByteLanes, Bytes, Lanes, Page, WORDS, WordLanes, lanewise};

#[derive(Clone, Copy)]
pub struct Neon([uint8x16_t; 4]);

impl ByteLanes for Neon {
    #[inline(always)]
    fn load(bytes: &Bytes) -> Self {
        // SAFETY: the four parts lie within the 64 bytes.
        Self(from_fn(|part| unsafe { vld1q_u8(bytes.0[16 * part..].as_ptr()) }))
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        // SAFETY: see the module.
        Self([unsafe { vdupq_n_u8(byte) }; 4])
    }

    lanewise!(intrinsics: plus = vqaddq_u8, minus = vqsubq_u8);

    /// Each byte keeps its own bit, and three rounds of pairwise sums gather them.
    #[inline(always)]
    fn at_most(self, other: Self) -> u64 {
        // SAFETY: see the module.
        unsafe {
            let bit = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
            let [a, b, c, d] = from_fn(|part| vandq_u8(vcleq_u8(self.0[part], other.0[part]), bit));
            let quarters = vpaddq_u8(vpaddq_u8(a, b), vpaddq_u8(c, d));
            vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(quarters, quarters)))
        }
    }
}

impl Lanes for Neon {
    type Bytes = Self;
    type Words = PortableWords;

    /// A page is split into its low and its high bytes, each a table of four registers.
    #[inline(always)]
    fn look_up(table: &[Page], places: PortableWords) -> PortableWords {
        let (places, mut found) = (places.words(), [0; WORDS]);
        // SAFETY: every load and store stays within the 16 words of its slice.
        unsafe {
            let split = |words: &[i16]| vld2q_u8(words[..16].as_ptr().cast());
            for (found, places) in found.chunks_exact_mut(16).zip(places.chunks_exact(16)) {
                let (mut low, mut high) = (vdupq_n_u8(0), vdupq_n_u8(0));
                let halves = [places.as_ptr(), places[8..].as_ptr()].map(|at| vld1q_u16(at.cast()));
                for (first, page) in (0..).step_by(64).zip(table) {
                    // A place on another page becomes 64 or more, which leaves its lane alone.
                    let [a, b] = halves.map(|half| vqmovn_u16(vsubq_u16(half, vdupq_n_u16(first))));
                    let within = vcombine_u8(a, b);
                    let [a, b, c, d] = from_fn(|part| split(&page[16 * part..]));
                    low = vqtbx4q_u8(low, uint8x16x4_t(a.0, b.0, c.0, d.0), within);
                    high = vqtbx4q_u8(high, uint8x16x4_t(a.1, b.1, c.1, d.1), within);
                }
                vst2q_u8(found.as_mut_ptr().cast(), uint8x16x2_t(low, high));
            }
        }
        PortableWords::load(&found)
    }
}
