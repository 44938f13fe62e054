//! The sieve's two inner operations in AVX2.

#![allow(unsafe_code, reason = "vector instructions have no safe form that is picked at run time")]

use std::arch::x86_64::*;
use std::mem::transmute;
use std::sync::LazyLock;

use super::sieve::{Sieve, Verdict};
use super::step::{Group, Lanes, State};

static CHOSEN: LazyLock<bool> = LazyLock::new(|| {
    is_x86_feature_detected!("avx2")
        && std::env::var("TILEWRIGHT_SIMD").as_deref() != Ok("portable")
});

/// Runs the sieve, unless this processor lacks AVX2 or `TILEWRIGHT_SIMD` is `portable`.
pub fn run(sieve: &mut Sieve) -> Option<u64> {
    // SAFETY: `CHOSEN` is true only where the processor has these instructions.
    CHOSEN.then(|| unsafe { run_unchecked(sieve) })
}

#[target_feature(enable = "avx2")]
fn run_unchecked(sieve: &mut Sieve) -> u64 {
    // SAFETY: here and below, both types are plain numbers of the same size, without padding.
    let lanes = |lanes: &Lanes| unsafe { transmute::<Lanes, __m256i>(*lanes) };
    // SAFETY: as above.
    let whole = |state: &State| unsafe { transmute::<State, __m256i>(*state) };
    let all = |word: u64| _mm256_set1_epi64x(word as i64);
    let misses = |a, b| _mm256_cmpeq_epi64(_mm256_and_si256(a, b), _mm256_setzero_si256());
    let bits = |lanes| _mm256_movemask_pd(_mm256_castsi256_pd(lanes)) as usize;
    let overspent = all(sieve.step.forbidden.spent);
    let judge = |parent: &State, group: &Group, ahead: &Lanes| {
        let used = misses(all(parent.tiles), lanes(&group.needs));
        let stuck = misses(all(parent.tiles), lanes(ahead));
        let afforded = misses(_mm256_add_epi64(all(parent.spent), lanes(&group.spent)), overspent);
        let kept = _mm256_andnot_si256(_mm256_or_si256(used, stuck), afforded);
        Verdict { used: bits(used), kept: bits(kept) }
    };
    sieve.run(judge, |parent, change| {
        let (parent, change) = (whole(parent), whole(change));
        let (frontier, words) =
            (_mm256_xor_si256(parent, change), _mm256_add_epi64(parent, change));
        // SAFETY: as above.
        unsafe { transmute::<__m256i, State>(_mm256_blend_epi32::<0xf0>(frontier, words)) }
    })
}
