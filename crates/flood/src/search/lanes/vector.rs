//! What the search asks of a vector of bits.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A vector of 64-bit words. Lane `i` is bit `i % 64` of word `i / 64`.
pub trait Lanes:
    Copy
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const WORDS: usize = size_of::<Self>() / 8;
    const COUNT: usize = 64 * Self::WORDS;
    const NONE: Self;
    const ALL: Self;

    fn splat(word: u64) -> Self;
    /// Shifts each word towards its high end.
    fn shift_up(self, bits: u32) -> Self;
    fn shift_down(self, bits: u32) -> Self;
    fn is_none(self) -> bool;
    /// A bit for each word that is not zero.
    fn nonzero_words(self) -> u32;

    /// Runs `work` with this type's instructions enabled. They reach only code that is inlined
    /// into it, which is why the kernel is `#[inline(always)]` throughout.
    fn enter<T>(work: impl FnOnce() -> T) -> T;

    #[inline(always)]
    fn is_all(self) -> bool {
        (!self).is_none()
    }

    #[inline(always)]
    fn has_zero_word(self) -> bool {
        self.nonzero_words() != (1 << Self::WORDS) - 1
    }

    /// The words of these vectors, one vector after another.
    #[inline(always)]
    fn words(vectors: &[Self]) -> &[u64] {
        // SAFETY: every implementation is `WORDS` plain words, aligned at least as a word is.
        unsafe { std::slice::from_raw_parts(vectors.as_ptr().cast(), vectors.len() * Self::WORDS) }
    }

    #[inline(always)]
    fn words_mut(vectors: &mut [Self]) -> &mut [u64] {
        let words = vectors.len() * Self::WORDS;
        // SAFETY: as in `words`, and any bits are a valid vector.
        unsafe { std::slice::from_raw_parts_mut(vectors.as_mut_ptr().cast(), words) }
    }

    /// The whole vectors that lie in these words: all but for one vector's worth at most.
    fn vectors_mut(words: &mut [u64]) -> &mut [Self] {
        // SAFETY: as in `words_mut`.
        unsafe { words.align_to_mut().1 }
    }

    /// The vector of the first few of these words.
    #[inline(always)]
    fn from_words(words: &[u64]) -> Self {
        let mut lanes = [Self::NONE];
        Self::words_mut(&mut lanes).copy_from_slice(&words[..Self::WORDS]);
        lanes[0]
    }

    /// Only this lane, or none if it is the one after the last.
    #[inline(always)]
    fn lane(lane: usize) -> Self {
        static ONE_WORD: [u64; 16] = [0, 0, 0, 0, 0, 0, 0, 0, u64::MAX, 0, 0, 0, 0, 0, 0, 0];
        Self::splat(1 << (lane % 64)) & Self::from_words(&ONE_WORD[8 - lane / 64..])
    }

    /// The lanes that are set, in order.
    #[inline(always)]
    fn ones(&self) -> Ones<'_> {
        Ones::of(Self::words(std::slice::from_ref(self)))
    }

    /// Lanes `0..count`.
    #[inline(always)]
    fn first(count: usize) -> Self {
        static STEP: [[u64; 9]; 2] = [[u64::MAX; 9], [0; 9]];
        let words = |words: usize| Self::from_words(&STEP.as_flattened()[9 - words..]);
        let whole = (count / 64).min(8);
        words(whole) | (words(whole + 1) & Self::splat((1 << (count % 64)) - 1))
    }
}

/// The places of the set bits in some words.
pub struct Ones<'a> {
    rest: &'a [u64],
    word: u64,
    /// The place just after `word`.
    end: usize,
}

impl<'a> Ones<'a> {
    #[inline(always)]
    pub fn of(words: &'a [u64]) -> Self {
        Self { rest: words, word: 0, end: 0 }
    }

    /// All the places at once.
    #[inline(always)]
    pub fn list(words: &[u64]) -> Vec<u32> {
        let mut places =
            Vec::with_capacity(words.iter().map(|word| word.count_ones() as usize).sum());
        Self::append(words, 0, &mut places);
        places
    }

    /// Adds all the places to a list, counted from `first`.
    #[inline(always)]
    pub fn append(words: &[u64], first: usize, places: &mut Vec<u32>) {
        for (first, &word) in (first as u32..).step_by(64).zip(words) {
            let mut rest = word;
            places.extend((0..word.count_ones()).map(|_| {
                let bit = rest.trailing_zeros();
                rest &= rest - 1;
                first + bit
            }));
        }
    }
}

impl Iterator for Ones<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            self.word = *self.rest.split_off_first()?;
            self.end += 64;
        }
        let bit = self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(self.end - 64 + bit)
    }
}

/// Implements the bitwise operators from a function of two vectors for each.
macro_rules! operators {
    ([$($generics:tt)*] $lanes:ty, |$a:ident, $b:ident| $and:expr, $or:expr, $xor:expr) => {
        operators!(@one [$($generics)*] $lanes, BitAnd, bitand, $a, $b, $and);
        operators!(@one [$($generics)*] $lanes, BitOr, bitor, $a, $b, $or);
        operators!(@one [$($generics)*] $lanes, BitXor, bitxor, $a, $b, $xor);
        impl<$($generics)*> Not for $lanes {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::ALL
            }
        }
    };
    (@one [$($generics:tt)*] $lanes:ty, $op:ident, $name:ident, $a:ident, $b:ident, $body:expr) => {
        impl<$($generics)*> $op for $lanes {
            type Output = Self;
            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($body)
            }
        }
    };
}
pub(super) use operators;

/// Evaluates an expression with the instructions of the lanes `$lanes` enabled.
macro_rules! vectorised {
    ($lanes:ty, $work:expr) => {
        <$lanes>::enter(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use vectorised;
