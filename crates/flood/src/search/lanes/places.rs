//! Lists of places in a slice, which are checked once for a list and not once for each place.
//!
//! Looking up neighbours is most of the kernel's work, and a check would double each look-up. A
//! place is kept times eight, so that x86 can scale it to any vector within the look-up itself. Two
//! share a word, since processors have more shifts to spare than loads.

use std::ops::Range;

use super::vector::Lanes;

const SCALE: usize = 8;

type Four = [u64; 2];

/// Places, in fours.
pub struct Places {
    fours: Vec<Four>,
    /// Above every place.
    limit: usize,
}

impl Places {
    #[inline]
    pub fn new(fours: &[[u32; 4]]) -> Self {
        let limit =
            fours.as_flattened().iter().fold(0, |most, &place| place.max(most)) as usize + 1;
        assert!(limit <= u32::MAX as usize / SCALE);
        let pair = |low: u32, high: u32| (u64::from(low) | u64::from(high) << 32) * SCALE as u64;
        Self { fours: fours.iter().map(|&[a, b, c, d]| [pair(a, b), pair(c, d)]).collect(), limit }
    }

    /// The places of these fours, from the last.
    #[inline(always)]
    pub fn backwards(&self, fours: Range<usize>) -> impl Iterator<Item = [usize; 4]> {
        self.fours[fours].iter().rev().map(|four| scaled(four).map(|place| place / SCALE))
    }

    /// For each of these fours, the items at its places.
    #[inline(always)]
    pub fn read<T: Copy>(
        &self,
        fours: Range<usize>,
        items: &[T],
    ) -> impl ExactSizeIterator<Item = [T; 4]> {
        assert!(self.limit <= items.len());
        self.fours[fours].iter().map(
            #[inline(always)]
            // SAFETY: every place is below `limit`, which is within `items`.
            |four| unsafe { get(items, four) },
        )
    }

    /// Of fours that are in order, the AND of the items at all places from `start` on, and perhaps
    /// at a few before. To stop once no lane is left would cost in wrong guesses what it saves.
    #[inline(always)]
    pub fn all_from<L: Lanes>(
        &self,
        fours: Range<usize>,
        start: usize,
        items: &[L],
        mut lanes: L,
    ) -> L {
        assert!(self.limit <= items.len());
        for four in self.fours[fours].iter().rev() {
            // SAFETY: as in `read`.
            let [a, b, c, d] = unsafe { get(items, four) };
            lanes = lanes & (a & b & c & d);
            if scaled(four)[0] <= start * SCALE {
                break;
            }
        }
        lanes
    }

    /// Adds lanes to those same items.
    #[inline(always)]
    pub fn add_from<L: Lanes>(&self, fours: Range<usize>, start: usize, items: &mut [L], lanes: L) {
        assert!(self.limit <= items.len());
        for four in self.fours[fours].iter().rev() {
            if scaled(four)[3] < start * SCALE {
                break;
            }
            // SAFETY: as in `read`.
            unsafe { add(items, four, lanes) };
        }
    }

    /// Adds lanes to the items of these fours, and gives those that were new to any.
    #[inline(always)]
    pub fn add<L: Lanes>(&self, fours: Range<usize>, items: &mut [L], lanes: L) -> L {
        assert!(self.limit <= items.len());
        let mut had = L::ALL;
        for four in &self.fours[fours] {
            // SAFETY: as in `read`.
            had = had & unsafe { add(items, four, lanes) };
        }
        lanes & !had
    }
}

#[inline(always)]
fn scaled(&[low, high]: &Four) -> [usize; 4] {
    [low as u32 as usize, (low >> 32) as usize, high as u32 as usize, (high >> 32) as usize]
}

#[inline(always)]
fn bytes<T>(scaled: usize) -> usize {
    const { assert!(size_of::<T>().is_multiple_of(SCALE)) };
    scaled * (size_of::<T>() / SCALE)
}

/// # Safety
/// The places must lie within `items`.
#[inline(always)]
unsafe fn get<T: Copy>(items: &[T], four: &Four) -> [T; 4] {
    let [a, b, c, d] = scaled(four);
    // SAFETY: the caller has checked.
    let at = |place: usize| unsafe { *items.as_ptr().byte_add(bytes::<T>(place)) };
    [at(a), at(b), at(c), at(d)]
}

/// Gives the lanes that all four items had before.
///
/// # Safety
/// The places must lie within `items`.
#[inline(always)]
unsafe fn add<L: Lanes>(items: &mut [L], four: &Four, lanes: L) -> L {
    let mut had = L::ALL;
    for place in scaled(four) {
        // SAFETY: the caller has checked.
        let item = unsafe { &mut *items.as_mut_ptr().byte_add(bytes::<L>(place)) };
        (had, *item) = (had & *item, *item | lanes);
    }
    had
}
