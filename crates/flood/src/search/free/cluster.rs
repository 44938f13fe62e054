//! An order of blobs in which neighbours are alike.
//!
//! A beam breaks its ties by this order. Fast answers depend on it, and so seeded levels do.

use tilewright_core::Budget;

use super::blob::Blob;
use super::set::Set;

/// So few blobs are put in the order of their origins.
const FEW: usize = 16;
/// The blobs from which a splitting region is chosen.
const SAMPLE: usize = 32;
/// Blobs between two looks at the clock.
const JOB: usize = 256;

/// Splits the blobs again and again by a region that half of them hold. `None` if time ran out.
pub fn cluster<const WORDS: usize>(blobs: &mut [Blob<WORDS>], budget: &Budget) -> Option<()> {
    if blobs.len() > JOB && budget.expired() {
        return None;
    }
    let Some(region) = splitting_region(blobs) else {
        blobs.sort_unstable_by_key(|blob| blob.origin);
        return Some(());
    };
    let mut holders = 0;
    for blob in 0..blobs.len() {
        let holds = blobs[blob].set.contains(region);
        blobs.swap(holders, blob);
        holders += usize::from(holds);
    }
    let (with, without) = blobs.split_at_mut(holders);
    cluster(with, budget)?;
    cluster(without, budget)
}

/// The region that is closest to being in half of the blobs, unless they are few or all equal.
fn splitting_region<const WORDS: usize>(blobs: &[Blob<WORDS>]) -> Option<usize> {
    let base = blobs.first().filter(|_| blobs.len() > FEW)?.set;
    let different = blobs.iter().find(|blob| blob.set != base)?;
    let sample = blobs.iter().step_by(blobs.len().div_ceil(SAMPLE)).chain([different]);
    // How many differ from the first blob at each region, which is as telling as how many hold it.
    let (mut counts, mut contested, mut sampled) = ([[0_u8; 64]; WORDS], Set::EMPTY, 0);
    let counts = counts.as_flattened_mut();
    for blob in sample {
        let difference = (blob.set | base) - (blob.set & base);
        difference.for_each(|region| counts[region] += 1);
        (contested, sampled) = (contested | difference, sampled + 1);
    }
    let mut best = (u8::MAX, 0);
    contested.for_each(|region| best = best.min((counts[region].abs_diff(sampled / 2), region)));
    Some(best.1)
}
