//! Makes the same children as the walk, from eight parents at once, in AVX-512.
//!
//! A vector has a byte for each move of each parent, and every table is looked up in registers. No
//! narrower set of instructions can do that. Any bytes of the right number are a vector or some
//! states, and the other way round: a state has no padding.

#![allow(unsafe_code, reason = "vector instructions have no safe form that is picked at run time")]

use std::arch::is_x86_feature_detected as has;
use std::arch::x86_64::*;
use std::array::from_fn;
use std::mem::transmute;
use std::sync::LazyLock;

use super::keyed::{Compact, KEYS};
use super::lot::{Lot, NODES, Origins, PARENT, room, split};
use super::state::{SLOTS, State};

/// The most moves of one key: a whole vector.
const WIDEST: usize = 64;

static CHOSEN: LazyLock<bool> = LazyLock::new(|| {
    let has_bytes = has!("avx512bw") && has!("avx512vbmi") && has!("avx512vbmi2");
    let is_wanted = !matches!(std::env::var("TILEWRIGHT_SIMD").as_deref(), Ok("portable" | "avx2"));
    is_wanted && has_bytes && has!("avx512bitalg") && has!("popcnt")
});

/// Like [`walk::run`](super::walk::run), unless this processor lacks the instructions,
/// `TILEWRIGHT_SIMD` asks for fewer, or the step has too many moves.
pub fn run(lot: Lot, origins: &mut Origins, children: &mut Vec<State>) -> Option<usize> {
    let compact = (*CHOSEN && lot.step.widest <= WIDEST).then(|| lot.step.compact())??;
    // SAFETY: `CHOSEN` is true only where the processor has these instructions.
    Some(unsafe { make(lot, compact, origins, children) })
}

#[target_feature(enable = "avx512bw,avx512vbmi,avx512vbmi2,avx512bitalg,popcnt")]
fn make(lot: Lot, compact: &Compact, origins: &mut Origins, children: &mut Vec<State>) -> usize {
    let len = match lot.step.widest.div_ceil(8) {
        ..=1 => list::<1>(lot, compact, origins),
        2 => list::<2>(lot, compact, origins),
        3..=4 => list::<4>(lot, compact, origins),
        _ => list::<8>(lot, compact, origins),
    };
    let (parents, changes) = (lot.parents, &lot.step.changes[..]);
    for (child, &origin) in room(children, len).iter_mut().zip(&origins[..len]) {
        let (parent, by) = split(origin);
        *child = parents[parent].after(&changes[by]);
    }
    len
}

/// Lists the origins, and returns their number. The moves of eight parents take `PARTS` vectors.
#[target_feature(enable = "avx512bw,avx512vbmi,avx512vbmi2,avx512bitalg,popcnt")]
fn list<const PARTS: usize>(lot: Lot, compact: &Compact, origins: &mut Origins) -> usize {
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
            let (ahead, count) =
                (&mut origins[len % NODES..][..WIDEST], unused.count_ones() as usize);
            for (quarter, sixteen) in ahead.as_chunks_mut::<16>().0.iter_mut().enumerate() {
                // An origin's bytes are a move, 0, a parent and 0.
                let places = INTERLEAVING;
                let pairs = _mm512_maskz_permutex2var_epi8(
                    u64::MAX / 3,
                    moves,
                    plus(places, 16 * quarter),
                    parents,
                );
                // SAFETY: see the module.
                *sixteen =
                    unsafe { transmute::<__m512i, [u32; 16]>(_mm512_add_epi32(origin, pairs)) };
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
