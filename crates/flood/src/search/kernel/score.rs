//! The sum of the weights of each state's regions, by which a beam ranks it.
//!
//! The sums are bit-sliced like the states. A column goes in at each set bit of its region's
//! weight, and full adders fold the columns of each bit into one, with carries for the next.

use std::ops::Range;

use crate::search::arena::within;
use crate::search::lanes::{Lanes, vectorised};
use crate::search::layer::SCORE_BITS;

/// For each bit of the weights, the regions whose weight has it, in order.
pub struct Weights(Vec<Vec<u32>>);

impl Weights {
    /// Only the two highest set bits of a weight count. Each must be at least 1, so that a state
    /// outscores its subsets, and their sum must fit a score.
    pub fn new(weights: &[u32]) -> Self {
        let bits = weights.iter().max().map_or(0, |most| most.ilog2() + 1);
        let mut regions = vec![Vec::new(); bits as usize];
        for (region, &weight) in (0..).zip(weights) {
            let high = weight.ilog2();
            regions[high as usize].push(region);
            if let Some(low) = (weight - (1 << high)).checked_ilog2() {
                regions[low as usize].push(region);
            }
        }
        Self(regions)
    }

    /// Sets `score` to the bits of each lane's sum over the span. `carries` is room to work in.
    pub fn sum<L: Lanes>(
        &self,
        columns: &[L],
        span: &Range<usize>,
        carries: &mut Vec<L>,
        score: &mut [L],
    ) {
        vectorised!(L, {
            carries.clear();
            for (bit, score) in score[..SCORE_BITS].iter_mut().enumerate() {
                let regions = self.0.get(bit).map_or(&[][..], |regions| within(regions, span));
                for &region in regions {
                    carries.push(columns[region as usize]);
                }
                *score = fold(carries);
            }
        });
    }
}

/// Adds up bits of equal worth. Gives the low bit of the sum, and leaves the carries in their place.
#[inline(always)]
pub fn fold<L: Lanes>(bits: &mut Vec<L>) -> L {
    let pairs = bits.len() / 2;
    let mut sum = if bits.len() % 2 == 1 { bits[2 * pairs] } else { L::NONE };
    for pair in 0..pairs {
        let (a, b) = (bits[2 * pair], bits[2 * pair + 1]);
        bits[pair] = (a & b) | (sum & (a ^ b));
        sum = sum ^ a ^ b;
    }
    bits.truncate(pairs);
    sum
}
