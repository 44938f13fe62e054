//! The vectors that the search is written over, and the choice of a kind for this processor.
//!
//! The sieve has a byte for each of 64 poses, and a batch has a word for each of 32 nodes. Flood-It
//! has a dispatch of its own, since its lanes are single bits: it runs on any AVX-512, where these
//! need the instructions for bytes.
//!
//! This is the only module with `unsafe`. The x86 types are private to it, and reach the search
//! only through [`dispatch`], after the processor has been asked.

#![allow(unsafe_code, reason = "vector instructions have no safe form that is picked at run time")]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod portable;

use std::sync::LazyLock;

/// Poses come in groups, each one vector of bytes and one word of a bit set.
pub const GROUP: usize = 64;
/// The nodes whose words are worked on together.
pub const WORDS: usize = 32;

/// One byte for each pose of a group.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Bytes(pub [u8; GROUP]);

/// One word for each of some nodes.
pub type Words = [i16; WORDS];
/// A part of a table that one instruction can look up in.
pub type Page = [i16; GROUP];

/// [`Bytes`] in registers. Sums and differences saturate.
pub trait ByteLanes: Copy {
    fn load(bytes: &Bytes) -> Self;
    fn splat(byte: u8) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    /// A bit for each byte that is no larger than the other's.
    fn at_most(self, other: Self) -> u64;
}

/// [`Words`] in registers. Sums and differences saturate.
pub trait WordLanes: Copy {
    fn load(words: &Words) -> Self;
    fn words(self) -> Words;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn wrapping_minus(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// Keeps the sign.
    fn shift_down(self, bits: u32) -> Self;
    /// A bit for each negative word.
    fn signs(self) -> u32;

    #[inline(always)]
    fn splat(word: i16) -> Self {
        Self::load(&[word; WORDS])
    }
}

/// A processor's vectors, and the jobs for which some have a better way than a loop.
pub trait Lanes {
    type Bytes: ByteLanes;
    type Words: WordLanes;

    /// The table's entry at each place. A place outside the table gives any value.
    #[inline(always)]
    fn look_up(table: &[Page], places: Self::Words) -> Self::Words {
        look_up_each(table, places)
    }

    /// Leaves in each set only what the other holds too. Returns a bit for each that is not empty.
    #[inline(always)]
    fn intersect(sets: &mut [u64; 8], others: &[u64; 8]) -> u8 {
        let mut filled = 0;
        for place in 0..8 {
            sets[place] &= others[place];
            filled |= u8::from(sets[place] != 0) << place;
        }
        filled
    }

    /// Lists `first` plus the place of each set bit. It may write anything after them.
    #[inline(always)]
    fn list(mut bits: u64, first: i16, list: &mut Page) {
        // Few sets have more than four, so this loop seldom mispredicts.
        for four in list.as_chunks_mut::<4>().0 {
            for place in four {
                *place = first + bits.trailing_zeros() as i16;
                bits &= bits.wrapping_sub(1);
            }
            if bits == 0 {
                break;
            }
        }
    }
}

#[inline(always)]
fn look_up_each<W: WordLanes>(table: &[Page], places: W) -> W {
    let (table, mut words) = (table.as_flattened(), places.words());
    for word in &mut words {
        *word = table[(*word as u16 as usize).min(table.len() - 1)];
    }
    W::load(&words)
}

/// Implements methods of an array of registers, each by a function of two registers.
macro_rules! lanewise {
    (safe: $($method:ident = $function:path),*) => {
        $(lanewise!($method, |a, b| $function(a, b));)*
    };
    (intrinsics: $($method:ident = $function:path),*) => {
        // SAFETY: as for every intrinsic in the module that uses this.
        $(lanewise!($method, |a, b| unsafe { $function(a, b) });)*
    };
    ($method:ident, |$a:ident, $b:ident| $result:expr) => {
        #[inline(always)]
        fn $method(mut self, other: Self) -> Self {
            for part in 0..self.0.len() {
                let ($a, $b) = (self.0[part], other.0[part]);
                self.0[part] = $result;
            }
            self
        }
    };
}
use lanewise;

/// Work that is written once for all lanes. Only code that is inlined into `run` gets their
/// instructions, so it must be `#[inline(always)]` throughout.
pub trait Job {
    fn run<L: Lanes>(self);
}

/// The kinds of lanes, from the slowest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Simd {
    Portable,
    Avx2,
    Fastest,
}

/// Runs the job with the fastest lanes, unless `TILEWRIGHT_SIMD` is `portable` or `avx2`.
#[inline]
pub fn dispatch(job: impl Job) {
    static CHOSEN: LazyLock<Simd> =
        LazyLock::new(|| match std::env::var("TILEWRIGHT_SIMD").as_deref() {
            Ok("portable") => Simd::Portable,
            Ok("avx2") => Simd::Avx2,
            _ => Simd::Fastest,
        });
    run_with(*CHOSEN, job);
}

#[inline]
fn run_with(simd: Simd, job: impl Job) {
    match simd {
        // SAFETY: the processor has these instructions.
        #[cfg(target_arch = "x86_64")]
        Simd::Fastest if avx512::is_available() => unsafe { avx512::run(job) },
        // SAFETY: and these.
        #[cfg(target_arch = "x86_64")]
        Simd::Fastest | Simd::Avx2 if avx2::is_available() => unsafe { avx2::run(job) },
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        Simd::Fastest => job.run::<neon::Neon>(),
        _ => job.run::<portable::Portable>(),
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use tilewright_core::random::Random;

    use super::*;

    struct Check;

    impl Job for Check {
        fn run<L: Lanes>(self) {
            let mut random = Random::new(1);
            for case in 0..2000 {
                let [a, b] = [(); 2].map(|()| Bytes(from_fn(|_| random.bits() as u8)));
                let [less, most] = [(); 2].map(|()| random.bits() as u8);
                let sum = L::Bytes::load(&a).minus(L::Bytes::splat(less)).plus(L::Bytes::load(&b));
                let fits = |&i: &usize| a.0[i].saturating_sub(less).saturating_add(b.0[i]) <= most;
                let fitting: Vec<_> = (0..GROUP).filter(fits).collect();
                let bits = sum.at_most(L::Bytes::splat(most));
                assert_eq!(bits, fitting.iter().map(|lane| 1 << lane).sum());

                let mut list = [0; GROUP];
                L::list(bits, 128, &mut list);
                assert!(fitting.iter().zip(list).all(|(&lane, found)| 128 + lane as i16 == found));

                let page = |_| from_fn(|_| random.bits() as i16);
                let table: Vec<Page> = (0..=case % 9).map(page).collect();
                let places = from_fn(|_| random.below(GROUP * table.len()) as i16);
                let expected = places.map(|place| table.as_flattened()[place as usize]);
                assert_eq!(L::look_up(&table, L::Words::load(&places)).words(), expected);

                let [mut sets, others] = [(); 2].map(|()| from_fn(|_| 1 << random.below(3)));
                let filled: u8 = (0..8).map(|i| u8::from(sets[i] == others[i]) << i).sum();
                assert_eq!(L::intersect(&mut sets, &others), filled);
                assert_eq!(sets, from_fn(|i| others[i] * u64::from(filled >> i & 1)));

                let [a, b]: [Words; 2] = [(); 2].map(|()| from_fn(|_| random.bits() as i16));
                let (x, y, shift) = (L::Words::load(&a), L::Words::load(&b), case % 16);
                let plainly = |f: &dyn Fn(i16, i16) -> i16| from_fn(|lane| f(a[lane], b[lane]));
                assert_eq!(x.plus(y).words(), plainly(&i16::saturating_add));
                assert_eq!(x.minus(y).words(), plainly(&i16::saturating_sub));
                assert_eq!(x.wrapping_minus(y).words(), plainly(&i16::wrapping_sub));
                assert_eq!(x.min(y).words(), plainly(&i16::min));
                assert_eq!(x.max(y).words(), plainly(&i16::max));
                assert_eq!(x.or(y).words(), plainly(&|a, b| a | b));
                assert_eq!(x.shift_down(shift).words(), plainly(&|a, _| a >> shift));
                assert_eq!(x.signs(), (0..WORDS).map(|lane| u32::from(a[lane] < 0) << lane).sum());
            }
        }
    }

    #[test]
    fn every_kind_of_lanes_agrees_with_plain_numbers() {
        for simd in [Simd::Portable, Simd::Avx2, Simd::Fastest] {
            run_with(simd, Check);
        }
    }
}
