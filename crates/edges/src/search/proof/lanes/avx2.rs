//! Lanes for AVX2. The type is used only within [`run`], which enables its instructions. That is
//! what makes every intrinsic here safe to call. Any 32 bytes are a vector, and the other way round.

use std::arch::is_x86_feature_detected as has;
use std::arch::x86_64::*;
use std::mem::transmute;

use super::{ByteLanes, Bytes, Job, Lanes, Page, WordLanes, Words, lanewise, look_up_each};

pub fn is_available() -> bool {
    has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub fn run(job: impl Job) {
    job.run::<Avx2>();
}

/// 64 bytes or 32 words.
#[derive(Clone, Copy)]
struct Avx2([__m256i; 2]);

impl Lanes for Avx2 {
    type Bytes = Self;
    type Words = Self;

    /// One shuffle looks among 16 bytes, and gives 0 for a place with its top bit set. So each run
    /// of 16 words is split into its low and its high bytes, and every run is tried.
    #[inline(always)]
    fn look_up(table: &[Page], places: Self) -> Self {
        if table.len() > 3 {
            return look_up_each(table, places);
        }
        // SAFETY: see the module.
        unsafe {
            let (evens, odds) = (0x0e0c_0a08_0604_0200, 0x0f0d_0b09_0705_0301);
            let split = _mm256_setr_epi64x(evens, odds, evens, odds);
            let mut places = _mm256_packus_epi16(places.0[0], places.0[1]);
            let (mut low, mut high) = (_mm256_setzero_si256(), _mm256_setzero_si256());
            for run in table.as_flattened().as_chunks::<16>().0 {
                let run = _mm256_shuffle_epi8(transmute::<[i16; 16], __m256i>(*run), split);
                let within = _mm256_adds_epu8(places, _mm256_set1_epi8(0x70));
                let lows = _mm256_shuffle_epi8(_mm256_permute4x64_epi64::<0x88>(run), within);
                let highs = _mm256_shuffle_epi8(_mm256_permute4x64_epi64::<0xdd>(run), within);
                (low, high) = (_mm256_or_si256(low, lows), _mm256_or_si256(high, highs));
                places = _mm256_sub_epi8(places, _mm256_set1_epi8(16));
            }
            Self([_mm256_unpacklo_epi8(low, high), _mm256_unpackhi_epi8(low, high)])
        }
    }
}

impl ByteLanes for Avx2 {
    #[inline(always)]
    fn load(bytes: &Bytes) -> Self {
        // SAFETY: see the module.
        Self(unsafe { transmute::<Bytes, [__m256i; 2]>(*bytes) })
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        // SAFETY: see the module.
        Self([unsafe { _mm256_set1_epi8(byte as i8) }; 2])
    }

    lanewise!(intrinsics: plus = _mm256_adds_epu8, minus = _mm256_subs_epu8);

    #[inline(always)]
    fn at_most(self, Self([c, d]): Self) -> u64 {
        let [a, b] = self.0;
        // SAFETY: see the module.
        unsafe {
            let low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_min_epu8(a, c), a));
            let high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_min_epu8(b, d), b));
            u64::from(low as u32) | u64::from(high as u32) << 32
        }
    }
}

impl WordLanes for Avx2 {
    #[inline(always)]
    fn load(words: &Words) -> Self {
        // SAFETY: see the module.
        Self(unsafe { transmute::<Words, [__m256i; 2]>(*words) })
    }

    #[inline(always)]
    fn words(self) -> Words {
        // SAFETY: see the module.
        unsafe { transmute::<[__m256i; 2], Words>(self.0) }
    }

    lanewise! {
        intrinsics: plus = _mm256_adds_epi16, minus = _mm256_subs_epi16, min = _mm256_min_epi16,
        max = _mm256_max_epi16, wrapping_minus = _mm256_sub_epi16, or = _mm256_or_si256
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        // SAFETY: see the module.
        unsafe {
            let bits = _mm_cvtsi32_si128(bits as i32);
            Self([_mm256_sra_epi16(self.0[0], bits), _mm256_sra_epi16(self.0[1], bits)])
        }
    }

    #[inline(always)]
    fn signs(self) -> u32 {
        // SAFETY: see the module.
        unsafe {
            let bytes = _mm256_packs_epi16(self.0[0], self.0[1]);
            _mm256_movemask_epi8(_mm256_permute4x64_epi64::<0xd8>(bytes)) as u32
        }
    }
}
