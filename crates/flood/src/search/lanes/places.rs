//! Lists of places in a slice, which are checked once for a list and not once for each place.
//!
//! Looking up neighbours is most of the kernel's work, and a check would double each look-up. A
//! place is kept times eight, so that x86 can scale it to any vector within the look-up itself.

use std::ops::Range;

use super::vector::Lanes;

const SCALE: usize = 8;

/// Places, in fours.
pub struct Places {
    fours: Vec<[u32; 4]>,
    /// Above every place.
    limit: usize,
}

impl Places {
    pub fn new(mut fours: Vec<[u32; 4]>) -> Self {
        let places = fours.as_flattened_mut();
        let limit = places.iter().copied().max().map_or(0, |most| most as usize + 1);
        assert!(limit <= u32::MAX as usize / SCALE);
        places.iter_mut().for_each(|place| *place *= SCALE as u32);
        Self { fours, limit }
    }

    /// The place after the highest.
    #[inline(always)]
    pub fn end(&self) -> usize {
        self.limit
    }

    /// All places, from the last.
    #[inline(always)]
    pub fn backwards(&self) -> impl Iterator<Item = usize> {
        self.fours.as_flattened().iter().rev().map(|&place| place as usize / SCALE)
    }

    /// For each of these fours, the items at its places.
    #[inline(always)]
    pub fn read<L: Lanes>(
        &self,
        fours: Range<usize>,
        items: &[L],
    ) -> impl ExactSizeIterator<Item = [L; 4]> {
        assert!(self.limit <= items.len());
        self.fours[fours].iter().map(
            #[inline(always)]
            // SAFETY: every place is below `limit`, which is within `items`.
            |four| unsafe { get(items, four) },
        )
    }

    /// In a list that is in order, the AND of the items at all places from `start` on, and perhaps
    /// at a few before. To stop once no lane is left would cost in wrong guesses what it saves.
    #[inline(always)]
    pub fn all_from<L: Lanes>(&self, start: usize, items: &[L], mut lanes: L) -> L {
        assert!(self.limit <= items.len());
        for four in self.fours.iter().rev() {
            // SAFETY: as in `read`.
            let [a, b, c, d] = unsafe { get(items, four) };
            lanes = lanes & (a & b & c & d);
            if four[0] as usize <= start * SCALE {
                break;
            }
        }
        lanes
    }

    /// Adds lanes to those same items.
    #[inline(always)]
    pub fn add_from<L: Lanes>(&self, start: usize, items: &mut [L], lanes: L) {
        assert!(self.limit <= items.len());
        for four in self.fours.iter().rev() {
            if (four[3] as usize) < start * SCALE {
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
fn bytes<L: Lanes>(place: u32) -> usize {
    const { assert!(size_of::<L>().is_multiple_of(SCALE)) };
    place as usize * (size_of::<L>() / SCALE)
}

/// # Safety
/// The places must lie within `items`.
#[inline(always)]
unsafe fn get<L: Lanes>(items: &[L], &[a, b, c, d]: &[u32; 4]) -> [L; 4] {
    // SAFETY: the caller has checked.
    let at = |place: u32| unsafe { *items.as_ptr().byte_add(bytes::<L>(place)) };
    [at(a), at(b), at(c), at(d)]
}

/// Gives the lanes that all four items had before.
///
/// # Safety
/// The places must lie within `items`.
#[inline(always)]
unsafe fn add<L: Lanes>(items: &mut [L], four: &[u32; 4], lanes: L) -> L {
    let mut had = L::ALL;
    for &place in four {
        // SAFETY: the caller has checked.
        let item = unsafe { &mut *items.as_mut_ptr().byte_add(bytes::<L>(place)) };
        (had, *item) = (had & *item, *item | lanes);
    }
    had
}
