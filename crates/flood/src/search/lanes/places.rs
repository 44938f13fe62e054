//! Lists of places in a slice, which are checked once for a list and not once for each place.
//!
//! Looking up neighbours is most of the kernel's work, and a check would double each look-up.

use std::ops::Range;

/// Places, in fours.
pub struct Places {
    fours: Vec<[u32; 4]>,
    /// Above every place.
    limit: usize,
}

impl Places {
    pub fn new(fours: Vec<[u32; 4]>) -> Self {
        let limit = fours.as_flattened().iter().copied().max().map_or(0, |most| most as usize + 1);
        Self { fours, limit }
    }

    #[inline(always)]
    pub fn fours(&self) -> &[[u32; 4]] {
        &self.fours
    }

    /// The place after the highest.
    #[inline(always)]
    pub fn end(&self) -> usize {
        self.limit
    }

    /// For each of these fours, the items at its places.
    #[inline(always)]
    pub fn read<T: Copy>(
        &self,
        fours: Range<usize>,
        items: &[T],
    ) -> impl DoubleEndedIterator<Item = [T; 4]> + ExactSizeIterator {
        assert!(self.limit <= items.len());
        self.fours[fours].iter().map(
            #[inline(always)]
            |&[a, b, c, d]| {
                // SAFETY: every place is below `limit`, which is within `items`.
                let at = |place: u32| unsafe { *items.get_unchecked(place as usize) };
                [at(a), at(b), at(c), at(d)]
            },
        )
    }

    /// Changes the items at the places of these fours, from the last, for as long as `wanted`.
    #[inline(always)]
    pub fn update<T: Copy>(
        &self,
        fours: Range<usize>,
        items: &mut [T],
        wanted: impl Fn(&[u32; 4]) -> bool,
        mut change: impl FnMut(T) -> T,
    ) {
        assert!(self.limit <= items.len());
        for four in self.fours[fours].iter().rev() {
            if !wanted(four) {
                break;
            }
            for &place in four {
                // SAFETY: as in `read`.
                let item = unsafe { items.get_unchecked_mut(place as usize) };
                *item = change(*item);
            }
        }
    }
}
