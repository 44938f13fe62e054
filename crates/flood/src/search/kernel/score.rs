//! How promising a state is to a beam: the less weight it has yet to reach, the better.
//!
//! The weight is summed now, and again after each of a few moves that play all colours at once. So
//! a region counts by how far off it still is, which foresees far more than the flood's size does.
//!
//! The sums are bit-sliced like the states. Weights are powers of two, so a column goes in at one
//! bit, and full adders fold the columns of each bit into one, with carries for the next.

use super::block::Block;
use crate::search::lanes::{Lanes, vectorised};
use crate::search::layer::SCORE_BITS;

/// Spans are rounded outwards to this many regions.
const STEP: usize = 8;

/// The weight of each region of an arena.
pub struct Weights {
    /// For each power of two, the regions of that weight, in order.
    regions: Vec<Vec<u32>>,
    /// For each step along the arena and each power, how many such regions come before.
    before: Vec<u32>,
}

impl Weights {
    /// Region `r` weighs `2^powers[r]`.
    pub fn new(powers: &[u8]) -> Self {
        let count = powers.iter().max().map_or(0, |&most| usize::from(most) + 1);
        let mut regions: Vec<_> =
            (0..count).map(|_| Vec::with_capacity(powers.len() / 2)).collect();
        let mut before = Vec::with_capacity((powers.len() / STEP + 2) * count);
        before.resize(count, 0);
        for (step, powers) in powers.chunks(STEP).enumerate() {
            for (region, &power) in (step * STEP..).zip(powers) {
                regions[usize::from(power)].push(region as u32);
            }
            before.extend(regions.iter().map(|regions| regions.len() as u32));
        }
        Self { regions, before }
    }

    /// The most relaxed moves that a score can look ahead without overflowing.
    pub fn most_foresight(&self) -> usize {
        let weights = self.regions.iter().enumerate().map(|(power, all)| all.len() << power);
        (u32::MAX as usize / weights.sum::<usize>()).saturating_sub(1)
    }
}

/// The scores of a block's lanes, as they are added up.
pub struct Tally<L> {
    /// The weight reached within the spans so far, a vector for each bit.
    reached: [L; SCORE_BITS],
    /// The weight that lay in or after those spans.
    at_stake: u32,
    carries: Vec<L>,
}

impl<L: Lanes> Tally<L> {
    pub fn new() -> Self {
        Self { reached: [L::NONE; SCORE_BITS], at_stake: 0, carries: Vec::new() }
    }

    /// Counts what each lane of the block has yet to reach.
    pub fn add(&mut self, weights: &Weights, block: &Block<L>) {
        vectorised!(L, {
            let powers = weights.regions.len();
            let before = |step: usize| &weights.before[step * powers..][..powers];
            let (start, end) =
                (before(block.span.start / STEP), before(block.span.end.div_ceil(STEP)));
            for (power, regions) in weights.regions.iter().enumerate() {
                self.at_stake += (regions.len() as u32 - start[power]) << power;
            }
            self.carries.resize(self.carries.len().max(block.columns.len() / 2 + 4), L::NONE);
            let mut carried = 0;
            for bit in 0..(u32::BITS - self.at_stake.leading_zeros()) as usize {
                let regions = weights.regions.get(bit);
                let regions =
                    regions.map_or(&[][..], |all| &all[start[bit] as usize..end[bit] as usize]);
                carried = self.fold(bit, carried, regions, &block.columns);
            }
        });
    }

    /// Adds carries and columns into one bit of the sum, and gives the number of new carries.
    #[inline(always)]
    fn fold(&mut self, bit: usize, carried: usize, regions: &[u32], columns: &[L]) -> usize {
        let (mut sum, carries) = (self.reached[bit], &mut self.carries[..]);
        let (pairs, odd) = regions.as_chunks::<2>();
        carries[carried] = odd.first().map_or(
            L::NONE,
            #[inline(always)]
            |&region| columns[region as usize],
        );
        carries[carried + 1] = L::NONE;
        let halved = (carried + odd.len()).div_ceil(2);
        for pair in 0..halved {
            carries[pair] = full_add(&mut sum, carries[2 * pair], carries[2 * pair + 1]);
        }
        for (carry, &[a, b]) in carries[halved..].iter_mut().zip(pairs) {
            *carry = full_add(&mut sum, columns[a as usize], columns[b as usize]);
        }
        self.reached[bit] = sum;
        halved + pairs.len()
    }

    /// Ends the count. A lane's weight yet to reach is the number given less its bits in `reached`.
    #[inline(always)]
    pub fn take(&mut self, reached: &mut [L]) -> u32 {
        reached.copy_from_slice(&self.reached);
        self.reached.fill(L::NONE);
        std::mem::take(&mut self.at_stake)
    }
}

/// Adds two bits to `sum`, and gives the carry.
#[inline(always)]
fn full_add<L: Lanes>(sum: &mut L, a: L, b: L) -> L {
    let carry = (a & b) | (*sum & (a ^ b));
    *sum = *sum ^ (a ^ b);
    carry
}
