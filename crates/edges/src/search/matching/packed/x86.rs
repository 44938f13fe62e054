//! The sieve's lanes in AVX2 and AVX-512, and the choice of a kind for this processor.
//!
//! Each type is private, and used only within the function that enables its instructions. That is
//! what makes every intrinsic here safe to call. Any bytes of the right number are a vector or
//! some states, and the other way round: a state has no padding.

#![allow(unsafe_code, reason = "vector instructions have no safe form that is picked at run time")]

use std::arch::is_x86_feature_detected as has;
use std::arch::x86_64::*;
use std::array::from_fn;
use std::mem::transmute;
use std::sync::LazyLock;

use super::groups::{GROUP, Group, KEYS};
use super::portable::Portable;
use super::sieve::{Lanes, Lot, NODES, Origins, PARENT};
use super::state::{SLOTS, State};
use super::step::Compact;

/// The kinds of lanes, from the slowest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Simd {
    Portable,
    Avx2,
    Avx512,
}

/// The fastest lanes, unless `TILEWRIGHT_SIMD` is `portable` or `avx2`.
pub static WANTED: LazyLock<Simd> =
    LazyLock::new(|| match std::env::var("TILEWRIGHT_SIMD").as_deref() {
        Ok("portable") => Simd::Portable,
        Ok("avx2") => Simd::Avx2,
        _ => Simd::Avx512,
    });

static AVAILABLE: LazyLock<Simd> = LazyLock::new(|| {
    let has_bytes = has!("avx512vbmi") && has!("avx512vbmi2") && has!("avx512bitalg");
    match has!("avx2") && has!("popcnt") {
        true if has_bytes && has!("avx512bw") => Simd::Avx512,
        true => Simd::Avx2,
        false => Simd::Portable,
    }
});

/// [`Lot::sieve`] with these lanes, or the best below them that the processor has.
pub fn sieve(simd: Simd, lot: Lot, origins: &mut Origins, children: &mut Vec<State>) -> usize {
    match simd.min(*AVAILABLE) {
        // SAFETY: the processor has these instructions.
        Simd::Avx512 => unsafe { sieve_avx512(lot, origins, children) },
        // SAFETY: and these.
        Simd::Avx2 => unsafe { sieve_avx2(lot, origins, children) },
        Simd::Portable => lot.sieve::<Portable>(origins, children),
    }
}

#[target_feature(enable = "avx2,popcnt")]
fn sieve_avx2(lot: Lot, origins: &mut Origins, children: &mut Vec<State>) -> usize {
    lot.sieve::<Avx2>(origins, children)
}

#[target_feature(enable = "avx512bw,avx512vbmi,avx512vbmi2,avx512bitalg,popcnt")]
fn sieve_avx512(lot: Lot, origins: &mut Origins, children: &mut Vec<State>) -> usize {
    lot.sieve::<Avx512>(origins, children)
}

struct Avx2;

impl Lanes for Avx2 {
    #[inline(always)]
    fn unused(group: &Group, tiles: &[u32; 2]) -> u8 {
        // SAFETY: see the module.
        unsafe {
            let [low, high] = transmute::<[[u32; GROUP]; 2], [__m256i; 2]>(group.0);
            let low = _mm256_and_si256(low, _mm256_set1_epi32(tiles[0] as i32));
            let high = _mm256_and_si256(high, _mm256_set1_epi32(tiles[1] as i32));
            let used = _mm256_cmpeq_epi32(_mm256_or_si256(low, high), _mm256_setzero_si256());
            !_mm256_movemask_ps(_mm256_castsi256_ps(used)) as u8
        }
    }
}

struct Avx512;

impl Lanes for Avx512 {
    #[inline(always)]
    fn unused(group: &Group, tiles: &[u32; 2]) -> u8 {
        Avx2::unused(group, tiles)
    }

    #[inline(always)]
    fn list(lot: Lot, origins: &mut Origins) -> usize {
        let Some(compact) = lot.step.compact() else { return lot.list_by_groups::<Self>(origins) };
        // SAFETY: see the module.
        unsafe {
            match lot.step.widest.div_ceil(8) {
                ..=1 => list_compact::<1>(lot, compact, origins),
                2 => list_compact::<2>(lot, compact, origins),
                3..=4 => list_compact::<4>(lot, compact, origins),
                _ => list_compact::<8>(lot, compact, origins),
            }
        }
    }
}

/// Takes eight parents at once, with a byte for each of their moves. That is `PARTS` vectors.
#[target_feature(enable = "avx512bw,avx512vbmi,avx512vbmi2,avx512bitalg,popcnt")]
fn list_compact<const PARTS: usize>(lot: Lot, compact: &Compact, origins: &mut Origins) -> usize {
    let look_up = |table: &[u8; KEYS], places| {
        // SAFETY: see the module.
        let [a, b, c, d] = unsafe { transmute::<[u8; KEYS], [__m512i; 4]>(*table) };
        let (low, high) =
            (_mm512_permutex2var_epi8(a, places, b), _mm512_permutex2var_epi8(c, places, d));
        _mm512_mask_blend_epi8(_mm512_movepi8_mask(places), low, high)
    };
    // By byte of the first part: its parent among the eight, and its move among that parent's.
    let (owners, nth) = const { (ramp(8 * PARTS, 64, 1), ramp(1, 8 * PARTS, 1)) };
    // Where that parent's word starts in a column, and the byte's place in a word.
    let (owner_words, word_bytes) = const { (ramp(8 * PARTS, 64, 8), ramp(1, 8, 1)) };
    let plus = |bytes, more: usize| _mm512_add_epi8(bytes, _mm512_set1_epi8(more as i8));
    // Where the two codes of a key lie in the columns of the frontier.
    let [a, b] = lot.step.keying.0.map(|slot| slot % SLOTS / 8 * 64 + slot % 8);
    // SAFETY: see the module.
    let forbidden = unsafe { transmute::<State, [i64; 4]>(*lot.forbidden) };

    let (eights, rest) = lot.parents[lot.first..].as_chunks::<8>();
    // A state without tiles has no moves.
    let last = from_fn(|place| rest.get(place).copied().unwrap_or_default());
    let (mut origin, mut len) = (_mm512_set1_epi32((lot.first as u32 * PARENT) as i32), 0);
    for number in 0..eights.len() + rest.len().min(1) {
        let columns = columns(eights.get(number).unwrap_or(&last));
        let mut met = _mm512_setzero_si512();
        for word in 0..4 {
            met = _mm512_or_si512(
                met,
                _mm512_and_si512(columns[word], _mm512_set1_epi64(forbidden[word])),
            );
        }
        let [low, high, tiles, _] = columns;
        let tiles = _mm512_maskz_mov_epi64(_mm512_testn_epi64_mask(met, met), tiles);
        for first in (0..8).step_by(8 / PARTS) {
            let words = plus(owner_words, 8 * first);
            let code = |slot| _mm512_permutex2var_epi8(low, plus(words, slot), high);
            let keys = _mm512_add_epi8(code(a), code(b));
            let moves = _mm512_add_epi8(look_up(&compact.firsts, keys), nth);
            let exist = _mm512_cmplt_epu8_mask(nth, look_up(&compact.lens, keys));
            let tiles = _mm512_permutexvar_epi8(_mm512_add_epi8(words, word_bytes), tiles);
            let unused =
                _mm512_mask_bitshuffle_epi64_mask(exist, tiles, look_up(&compact.tiles, moves));

            let moves = _mm512_maskz_compress_epi8(unused, moves);
            let parents = _mm512_maskz_compress_epi8(unused, plus(owners, first));
            let (room, count) = (&mut origins[len % NODES..][..64], unused.count_ones() as usize);
            for (quarter, room) in room.as_chunks_mut::<16>().0.iter_mut().enumerate() {
                // An origin's bytes are a move, 0, a parent and 0.
                let places = INTERLEAVING;
                let pairs = _mm512_maskz_permutex2var_epi8(
                    u64::MAX / 3,
                    moves,
                    plus(places, 16 * quarter),
                    parents,
                );
                // SAFETY: see the module.
                *room = unsafe { transmute::<__m512i, [u32; 16]>(_mm512_add_epi32(origin, pairs)) };
                // Two quarters are nearly always enough, so this seldom mispredicts.
                if quarter >= 1 && count <= 16 * (quarter + 1) {
                    break;
                }
            }
            len += count;
        }
        origin = _mm512_add_epi32(origin, _mm512_set1_epi32(8 * PARENT as i32));
    }
    len
}

/// The four words of some states, each in a vector of its own.
#[inline]
#[target_feature(enable = "avx512f")]
fn columns(states: &[State; 8]) -> [__m512i; 4] {
    // SAFETY: see the module.
    let [a, b, c, d] = unsafe { transmute::<[State; 8], [__m512i; 4]>(*states) };
    let two_columns = |first: i64| {
        let places = _mm512_setr_epi64(0, 4, 8, 12, 1, 5, 9, 13);
        let places = _mm512_add_epi64(places, _mm512_set1_epi64(first));
        let (ab, cd) =
            (_mm512_permutex2var_epi64(a, places, b), _mm512_permutex2var_epi64(c, places, d));
        (_mm512_shuffle_i64x2::<0x44>(ab, cd), _mm512_shuffle_i64x2::<0xee>(ab, cd))
    };
    let ((low, high), (tiles, spent)) = (two_columns(0), two_columns(2));
    [low, high, tiles, spent]
}

/// Bytes that count from 0 in steps of `rise`, each `run` times, and start again after `period`.
const fn ramp(run: usize, period: usize, rise: usize) -> __m512i {
    let (mut bytes, mut place) = ([0; 64], 0);
    while place < 64 {
        bytes[place] = (place % period / run * rise) as u8;
        place += 1;
    }
    // SAFETY: see the module.
    unsafe { transmute::<[u8; 64], __m512i>(bytes) }
}

/// In the halves of each of sixteen origins, the place of its byte in one vector and in another.
const INTERLEAVING: __m512i = {
    let (mut origins, mut place) = ([0; 16], 0);
    while place < 16 {
        origins[place as usize] = (64 + place) * PARENT + place;
        place += 1;
    }
    // SAFETY: see the module.
    unsafe { transmute::<[u32; 16], __m512i>(origins) }
};
