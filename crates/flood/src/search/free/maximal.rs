//! Dropping the blobs that another of the same cost contains.
//!
//! Growing and joining are monotone, so whatever a blob leads to, a larger one leads to as much.
//! The blobs are split again and again by a region that half of them hold. A search for a larger
//! blob then passes over every branch whose union lacks one of the regions.

use std::ops::Range;

use tilewright_core::{Budget, parallel};

use super::blob::Blob;
use super::set::Set;

const LEAF: usize = 16;
/// The blobs from which a splitting region is chosen.
const SAMPLE: usize = 32;
/// Branches in one thread's job, and blobs between two looks at the clock.
const JOB: usize = 256;
const RECENT: usize = 32;

/// Branches are listed depth first.
struct Branch<const WORDS: usize> {
    union: Set<WORDS>,
    largest: u32,
    /// The first branch that is not part of this one.
    next: u32,
    /// Empty but for a leaf.
    blobs: Range<u32>,
}

/// The maximal blobs, each with the simplest of its origins. `None` if time ran out.
pub fn maximal<const WORDS: usize>(
    mut blobs: Vec<Blob<WORDS>>,
    budget: &Budget,
) -> Option<Vec<Blob<WORDS>>> {
    let mut branches = Vec::new();
    split(&mut blobs, 0, &mut branches, budget)?;
    let tree = Tree { blobs, branches };
    let kept = parallel::map(budget.threads(), tree.branches.chunks(JOB), |branches| {
        (!budget.expired()).then(|| tree.maximal_in(branches))
    });
    drop(tree);
    Some(kept.into_iter().collect::<Option<Vec<_>>>()?.concat())
}

struct Tree<const WORDS: usize> {
    blobs: Vec<Blob<WORDS>>,
    branches: Vec<Branch<WORDS>>,
}

impl<const WORDS: usize> Tree<WORDS> {
    fn leaf(&self, branch: &Branch<WORDS>) -> &[Blob<WORDS>] {
        &self.blobs[branch.blobs.start as usize..branch.blobs.end as usize]
    }

    fn maximal_in(&self, branches: &[Branch<WORDS>]) -> Vec<Blob<WORDS>> {
        let mut kept = Vec::new();
        // Neighbours are alike, so what contained one of the last few is likely to contain the
        // next.
        let (mut recent, mut found) = ([Set::EMPTY; RECENT], 0);
        for leaf in branches.iter().map(|branch| self.leaf(branch)) {
            for blob in leaf {
                // Equal sets are never split, so they share a leaf.
                let beats = |other: &Blob<WORDS>| {
                    other.set.covers(blob.set)
                        && (other.set != blob.set || other.origin < blob.origin)
                };
                if leaf.iter().any(beats) || recent.iter().any(|set| set.exceeds(blob.set)) {
                    continue;
                }
                match self.exceeding(blob.set) {
                    Some(larger) => (recent[found % RECENT], found) = (larger, found + 1),
                    None => kept.push(*blob),
                }
            }
        }
        kept
    }

    /// A larger set that contains this one.
    fn exceeding(&self, set: Set<WORDS>) -> Option<Set<WORDS>> {
        let (size, mut place) = (set.len(), 0);
        while let Some(branch) = self.branches.get(place) {
            if branch.largest <= size || !branch.union.covers(set) {
                place = branch.next as usize;
            } else if let Some(other) = self.leaf(branch).iter().find(|b| b.set.exceeds(set)) {
                return Some(other.set);
            } else {
                place += 1;
            }
        }
        None
    }
}

/// Adds the branch of these blobs, which begin at `first` among all, and puts them in its order.
fn split<const WORDS: usize>(
    blobs: &mut [Blob<WORDS>],
    first: usize,
    tree: &mut Vec<Branch<WORDS>>,
    budget: &Budget,
) -> Option<()> {
    if blobs.len() > JOB && budget.expired() {
        return None;
    }
    let own = tree.len();
    tree.push(Branch { union: Set::EMPTY, largest: 0, next: 0, blobs: 0..0 });
    if let Some(region) = splitting_region(blobs) {
        let mut holders = 0;
        for blob in 0..blobs.len() {
            let holds = blobs[blob].set.contains(region);
            blobs.swap(holders, blob);
            holders += usize::from(holds);
        }
        let (with, without) = blobs.split_at_mut(holders);
        for (part, first) in [(with, first), (without, first + holders)] {
            let child = tree.len();
            split(part, first, tree, budget)?;
            tree[own].union = tree[own].union | tree[child].union;
            tree[own].largest = tree[own].largest.max(tree[child].largest);
        }
    } else {
        // Among many equal sets, the simplest comes first and beats the rest at once.
        blobs.sort_unstable_by_key(|blob| blob.origin);
        tree[own].union = blobs.iter().fold(Set::EMPTY, |union, blob| union | blob.set);
        tree[own].largest = blobs.iter().map(|blob| blob.set.len()).max().unwrap_or(0);
        tree[own].blobs = first as u32..(first + blobs.len()) as u32;
    }
    tree[own].next = tree.len() as u32;
    Some(())
}

/// The region that is closest to being in half of the blobs, unless they are few or all equal.
fn splitting_region<const WORDS: usize>(blobs: &[Blob<WORDS>]) -> Option<usize> {
    let base = blobs.first().filter(|_| blobs.len() > LEAF)?.set;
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
