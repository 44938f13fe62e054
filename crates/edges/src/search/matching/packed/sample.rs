//! The size of a compiled tree, from a sample of each level.
//!
//! Every node of a sample stands for the same power of two, so every machine gets the same figure.

use tilewright_core::random::Random;

use super::block::Block;
use super::tables::Tables;

/// The most samples: twice as many must still be numbered in half an origin.
pub const MOST_SAMPLES: usize = 1 << 13;

/// About how many tiles a whole search places. Follows up to twice `samples` nodes down the tree.
pub fn placements(tables: &Tables, samples: usize) -> f64 {
    let (mut random, mut scratch) = (Random::new(0), Box::new([0; _]));
    let (mut parents, mut children) = (Block::default(), Block::default());
    let (mut level, mut weight, mut placements) = (vec![tables.root], 1.0, 0.0);
    for depth in 0..tables.steps.len() {
        parents.start(&level);
        level.clear();
        // One child in each run of `stride` is kept.
        let (mut stride, mut skipped) = (1, 0);
        while !parents.is_done() {
            children.refill(&mut parents, tables, depth, &mut scratch);
            placements += weight * children.states().len() as f64;
            while let Some(&child) = children.states().get(skipped) {
                level.push(child);
                if level.len() == 2 * samples {
                    (0..samples).for_each(|pair| level[pair] = level[2 * pair + random.below(2)]);
                    level.truncate(samples);
                    stride *= 2;
                }
                skipped += stride;
            }
            skipped -= children.states().len();
        }
        weight *= stride as f64;
    }
    placements
}
