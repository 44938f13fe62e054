//! What each region is worth to a beam.

use super::arena::Arena;
use super::{Regions, knob};

pub fn of(board: &Regions, arena: &Arena) -> Vec<u32> {
    let worth = |&region: &u32| {
        let d = board.distance(region as usize) as f32;
        d * d + knob!("C", 4) as f32
    };
    let worths: Vec<f32> = arena.regions.iter().map(worth).collect();
    let top = (u32::MAX as usize / arena.len() / 2).min(knob!("TOP", 255)) as f32;
    let scale = top / worths.iter().copied().fold(1.0, f32::max);
    worths.iter().map(|worth| (worth * scale) as u32 + 1).collect()
}
