//! Dropping the blobs that another of the same cost contains.
//!
//! Growing and joining are monotone, so whatever a blob leads to, a larger one leads to as much.
//! The blobs are split again and again by a region that half of them hold. A search for a larger
//! blob then passes over every branch whose union lacks one of the regions. Neighbours in that tree
//! are alike and would visit much the same branches, so they search together, each in one bit.

use std::ops::Range;

use tilewright_core::{Budget, parallel};

use super::blob::Blob;
use super::set::Set;

const LEAF: usize = 16;
/// The blobs from which a splitting region is chosen.
const SAMPLE: usize = 32;
/// Branches in one thread's job, and blobs between two looks at the clock.
const JOB: usize = 256;

/// One bit for each blob of a `Party`.
type Lanes = u128;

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
        let mut blobs = Vec::new();
        for leaf in branches.iter().map(|branch| self.leaf(branch)) {
            // Equal sets are never split, so they share a leaf.
            let beats = |other: &Blob<WORDS>, blob: &Blob<WORDS>| {
                other.set.covers(blob.set) && (other.set != blob.set || other.origin < blob.origin)
            };
            blobs.extend(leaf.iter().filter(|blob| !leaf.iter().any(|other| beats(other, blob))));
        }
        let mut kept = Vec::new();
        for blobs in blobs.chunks(Lanes::BITS as usize) {
            let everyone = Lanes::MAX >> (Lanes::BITS as usize - blobs.len());
            let beaten = self.exceeded(0, &Party::new(blobs), everyone);
            kept.extend((0..blobs.len()).filter(|lane| beaten >> lane & 1 == 0).map(|n| blobs[n]));
        }
        kept
    }

    /// Those of the `open` blobs that a larger one in this branch contains.
    fn exceeded(&self, place: usize, party: &Party<WORDS>, open: Lanes) -> Lanes {
        let branch = &self.branches[place];
        let open = party.inside(branch.union, open & party.smaller(branch.largest));
        if open == 0 {
            return 0;
        }
        if branch.blobs.is_empty() {
            let beaten = self.exceeded(place + 1, party, open);
            let second = self.branches[place + 1].next as usize;
            return beaten | self.exceeded(second, party, open & !beaten);
        }
        self.leaf(branch).iter().fold(0, |beaten, other| match party.inside(other.set, open) {
            0 => beaten,
            inside => beaten | (inside & party.smaller(other.set.len())),
        })
    }
}

/// Blobs that search together.
struct Party<const WORDS: usize> {
    union: Set<WORDS>,
    common: Set<WORDS>,
    /// For each region, those that lack it.
    lacking: [[Lanes; 64]; WORDS],
    /// For each size, those that have at most that many members.
    within: [[Lanes; 64]; WORDS],
}

impl<const WORDS: usize> Party<WORDS> {
    fn new(blobs: &[Blob<WORDS>]) -> Self {
        let union = blobs.iter().fold(Set::EMPTY, |union, blob| union | blob.set);
        let common = blobs.iter().fold(union, |common, blob| common & blob.set);
        let (mut lacking, mut within) = ([[Lanes::MAX; 64]; WORDS], [[0; 64]; WORDS]);
        let sizes = within.as_flattened_mut();
        for (lane, blob) in blobs.iter().enumerate() {
            (blob.set - common).for_each(|region| lacking.as_flattened_mut()[region] ^= 1 << lane);
            // A full set is smaller than none.
            sizes.get_mut(blob.set.len() as usize).into_iter().for_each(|same| *same |= 1 << lane);
        }
        (1..sizes.len()).for_each(|size| sizes[size] |= sizes[size - 1]);
        Self { union, common, lacking, within }
    }

    /// Those with fewer members than this, which is not 0.
    fn smaller(&self, size: u32) -> Lanes {
        self.within.as_flattened()[size as usize - 1]
    }

    /// Those of the `open` blobs that a set contains.
    #[inline]
    fn inside(&self, set: Set<WORDS>, mut open: Lanes) -> Lanes {
        if open == 0 || !set.covers(self.common) {
            return 0;
        }
        (self.union - set).any(|region| {
            open &= self.lacking.as_flattened()[region];
            open == 0
        });
        open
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
