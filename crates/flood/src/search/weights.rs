//! What each region is worth to a beam.
//!
//! A region weighs more the farther it is from the start, the more neighbours it has, and the more
//! of the board lies beyond it. The exponents come from a coordinate search on generated boards
//! from 12x12 to 100x100; finer weights than five powers of two gave no shorter solutions.

use super::Regions;

const HEAVIEST: u8 = 4;

/// Each region's weight, as a power of two: about `distance * sqrt(neighbours * height)`.
pub fn powers(board: &Regions) -> Vec<u8> {
    // The most steps that lead on from a region, each one farther from the start.
    let mut heights = vec![1_u32; board.len()];
    let mut logs = vec![0; board.len()];
    for region in (0..board.len()).rev() {
        let (distance, neighbours) = (board.distance(region), board.neighbours(region));
        let beyond = |&other: &u32| {
            heights[other as usize] * u32::from(board.distance(other as usize) > distance)
        };
        heights[region] = 1 + neighbours.iter().map(beyond).max().unwrap_or(0);
        let square = u128::from((distance as u64 + 1).pow(2))
            * u128::from(neighbours.len().max(1) as u64 * u64::from(heights[region]));
        logs[region] = (square.ilog2() / 2) as u8;
    }
    logs
}

/// The powers of these regions, scaled so that the heaviest has [`HEAVIEST`].
pub fn among(powers: &[u8], regions: &[u32]) -> Vec<u8> {
    let powers = regions.iter().map(|&region| powers[region as usize]);
    let excess = powers.clone().max().unwrap_or(0).saturating_sub(HEAVIEST);
    powers.map(|power| power.saturating_sub(excess)).collect()
}
