//! Lanes for AVX-512. The type is used only within [`run`], which enables its instructions. That is
//! what makes every intrinsic here safe to call. Any 64 bytes are a vector, and the other way round.

use std::arch::is_x86_feature_detected as has;
use std::arch::x86_64::*;
use std::mem::transmute;

use super::{ByteLanes, Bytes, GROUP, Job, Lanes, Page, WordLanes, Words, avx2, lanewise};

pub fn is_available() -> bool {
    avx2::is_available() && has!("avx512bw") && has!("avx512vl") && has!("avx512vbmi2")
}

#[target_feature(enable = "avx512bw,avx512vl,avx512vbmi2,bmi1,bmi2,popcnt")]
pub fn run(job: impl Job) {
    job.run::<Avx512>();
}

/// 64 bytes or 32 words.
#[derive(Clone, Copy)]
struct Avx512([__m512i; 1]);

impl Lanes for Avx512 {
    type Bytes = Self;
    type Words = Self;

    #[inline(always)]
    fn look_up(table: &[Page], Self([places]): Self) -> Self {
        // SAFETY: see the module.
        unsafe {
            let mut found = _mm512_setzero_si512();
            for (number, page) in table.iter().enumerate() {
                let [low, high] = transmute::<Page, [__m512i; 2]>(*page);
                let first = _mm512_set1_epi16((GROUP * number) as i16);
                let here = _mm512_permutex2var_epi16(low, places, high);
                found = _mm512_mask_mov_epi16(found, _mm512_cmpge_epu16_mask(places, first), here);
            }
            Self([found])
        }
    }

    #[inline(always)]
    fn intersect(sets: &mut [u64; 8], others: &[u64; 8]) -> u8 {
        // SAFETY: see the module.
        unsafe {
            let ours = transmute::<[u64; 8], __m512i>(*sets);
            let both = _mm512_and_si512(ours, transmute::<[u64; 8], __m512i>(*others));
            *sets = transmute::<__m512i, [u64; 8]>(both);
            _mm512_test_epi64_mask(both, both)
        }
    }

    #[inline(always)]
    fn list(bits: u64, first: i16, list: &mut Page) {
        const PLACES: [u8; GROUP] = {
            let (mut places, mut place) = ([0; GROUP], 0);
            while place < GROUP {
                places[place] = place as u8;
                place += 1;
            }
            places
        };
        // SAFETY: see the module.
        unsafe {
            let listed = _mm512_maskz_compress_epi8(bits, transmute::<[u8; 64], __m512i>(PLACES));
            if bits.count_ones() <= 16 {
                let few = _mm256_cvtepu8_epi16(_mm512_castsi512_si128(listed));
                let few = _mm256_add_epi16(few, _mm256_set1_epi16(first));
                list[..16].copy_from_slice(&transmute::<__m256i, [i16; 16]>(few));
            } else {
                for (entry, place) in list.iter_mut().zip(transmute::<__m512i, Bytes>(listed).0) {
                    *entry = first + i16::from(place);
                }
            }
        }
    }
}

impl ByteLanes for Avx512 {
    #[inline(always)]
    fn load(bytes: &Bytes) -> Self {
        // SAFETY: see the module.
        Self([unsafe { transmute::<Bytes, __m512i>(*bytes) }])
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        // SAFETY: see the module.
        Self([unsafe { _mm512_set1_epi8(byte as i8) }])
    }

    lanewise!(intrinsics: plus = _mm512_adds_epu8, minus = _mm512_subs_epu8);

    #[inline(always)]
    fn at_most(self, other: Self) -> u64 {
        // SAFETY: see the module.
        unsafe { _mm512_cmple_epu8_mask(self.0[0], other.0[0]) }
    }
}

impl WordLanes for Avx512 {
    #[inline(always)]
    fn load(words: &Words) -> Self {
        // SAFETY: see the module.
        Self([unsafe { transmute::<Words, __m512i>(*words) }])
    }

    #[inline(always)]
    fn words(self) -> Words {
        // SAFETY: see the module.
        unsafe { transmute::<__m512i, Words>(self.0[0]) }
    }

    lanewise! {
        intrinsics: plus = _mm512_adds_epi16, minus = _mm512_subs_epi16, min = _mm512_min_epi16,
        max = _mm512_max_epi16, wrapping_minus = _mm512_sub_epi16, or = _mm512_or_si512
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        // SAFETY: see the module.
        Self([unsafe { _mm512_sra_epi16(self.0[0], _mm_cvtsi32_si128(bits as i32)) }])
    }

    #[inline(always)]
    fn signs(self) -> u32 {
        // SAFETY: see the module.
        unsafe { _mm512_movepi16_mask(self.0[0]) }
    }
}
