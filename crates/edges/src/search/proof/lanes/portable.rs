//! Lanes for any processor. They are SSE2 on x86, NEON on ARM, and simd128 in WebAssembly that is
//! built with it.

use std::array::from_fn;

use wide::{i16x8, u8x16};

use super::{ByteLanes, Bytes, Lanes, WordLanes, Words, lanewise};

pub struct Portable;

impl Lanes for Portable {
    type Bytes = PortableBytes;
    type Words = PortableWords;
}

#[derive(Clone, Copy)]
pub struct PortableBytes([u8x16; 4]);

impl ByteLanes for PortableBytes {
    #[inline(always)]
    fn load(bytes: &Bytes) -> Self {
        Self(from_fn(|part| u8x16::new(bytes.0.as_chunks().0[part])))
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self([u8x16::new([byte; 16]); 4])
    }

    lanewise!(safe: plus = u8x16::saturating_add, minus = u8x16::saturating_sub);

    #[inline(always)]
    fn at_most(self, other: Self) -> u64 {
        let bits = |part: usize| self.0[part].min(other.0[part]).cmp_eq(self.0[part]).move_mask();
        (0..4).fold(0, |all, part| all | u64::from(bits(part) as u16) << (16 * part))
    }
}

#[derive(Clone, Copy)]
pub struct PortableWords([i16x8; 4]);

impl WordLanes for PortableWords {
    #[inline(always)]
    fn load(words: &Words) -> Self {
        Self(from_fn(|part| i16x8::new(words.as_chunks().0[part])))
    }

    #[inline(always)]
    fn words(self) -> Words {
        self.0.map(i16x8::to_array).as_flattened().try_into().expect("four parts make the whole")
    }

    lanewise! {
        safe: plus = i16x8::saturating_add, minus = i16x8::saturating_sub, min = i16x8::min,
        max = i16x8::max, wrapping_minus = std::ops::Sub::sub, or = std::ops::BitOr::bitor
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        Self(self.0.map(|part| part >> bits))
    }

    #[inline(always)]
    fn signs(self) -> u32 {
        (0..4).fold(0, |all, part| all | (self.0[part].move_mask() as u32) << (8 * part))
    }
}
