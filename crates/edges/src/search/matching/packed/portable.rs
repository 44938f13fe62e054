//! The sieve's lanes for any processor. They are SSE2 on x86, NEON on ARM, and simd128 in
//! WebAssembly that is built with it.

use wide::{CmpEq, i16x8, i32x8};

use super::groups::Group;
use super::sieve::Lanes;

pub struct Portable;

impl Lanes for Portable {
    #[inline(always)]
    fn unused(group: &Group, tiles: &[u32; 2]) -> u8 {
        let half = |half: usize| {
            i32x8::new(group.0[half].map(|bit| bit as i32)) & i32x8::splat(tiles[half] as i32)
        };
        // Narrowing saturates, so what is not 0 stays so.
        !i16x8::from_i32x8_saturate(half(0) | half(1)).cmp_eq(i16x8::ZERO).move_mask() as u8
    }
}
