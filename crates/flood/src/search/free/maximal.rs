//! Dropping the blobs that another of the same cost contains.
//!
//! Growing and joining are monotone, so whatever a blob leads to, a larger one leads to as much.
//!
//! Blobs are grouped by their rarest region. What contains a blob has that region too, so it is one
//! of a few: a larger blob of the same group, or one with a rarer region still. Those are held as
//! columns, one for each region, and the AND of a blob's columns shows which of them contain it.

use std::cmp::Reverse;
use std::sync::OnceLock;

use tilewright_core::{Budget, parallel};

use super::blob::Blob;
use super::set::Set;

/// The blobs from which the regions' rarity is judged.
const SAMPLE: usize = 2048;
/// Blobs between two looks at the clock, and the fewest that are worth a thread.
const JOB: usize = 2048;
/// Each thread has columns of its own, for which the memory limit must leave room.
const MOST_THREADS: usize = 16;
/// So many of a blob's columns are read without a branch. Its rarest rule out nearly every set.
const AT_ONCE: usize = 8;

/// Keeps the maximal blobs in their order, each with the simplest of its origins. `None` if time
/// ran out.
pub fn maximal<const WORDS: usize>(blobs: &mut Vec<Blob<WORDS>>, budget: &Budget) -> Option<()> {
    let threads = budget.threads().min(MOST_THREADS).min(blobs.len().div_ceil(JOB));
    let sieve = Sieve::new(blobs, threads);
    let sifted = parallel::map(threads, 0..sieve.groups.len(), |group| sieve.sift(group, budget));
    drop(sieve);
    let mut is_kept = vec![false; blobs.len()];
    for places in sifted {
        places?.into_iter().for_each(|place| is_kept[place as usize] = true);
    }
    let mut is_kept = is_kept.into_iter();
    blobs.retain(|_| is_kept.next() == Some(true));
    Some(())
}

struct Sieve<'a, const WORDS: usize> {
    blobs: &'a [Blob<WORDS>],
    /// Every region, the rarest first.
    regions: Vec<usize>,
    groups: Vec<Group<WORDS>>,
}

struct Group<const WORDS: usize> {
    /// Where its blobs' rarest region is among the sieve's.
    rank: usize,
    places: Vec<u32>,
    /// Its maximal sets, once they are known.
    kept: OnceLock<Vec<Set<WORDS>>>,
}

impl<'a, const WORDS: usize> Sieve<'a, WORDS> {
    fn new(blobs: &'a [Blob<WORDS>], threads: usize) -> Self {
        let mut counts = vec![0; Set::<WORDS>::CAPACITY];
        let sample = blobs.iter().step_by(blobs.len() / SAMPLE + 1);
        sample.for_each(|blob| blob.set.for_each(|region| counts[region] += 1));
        let mut regions: Vec<usize> = (0..counts.len()).collect();
        regions.sort_by_key(|&region| counts[region]);
        let mut ranks = vec![0; regions.len()];
        (0..).zip(&regions).for_each(|(rank, &region)| ranks[region] = rank);

        let rarest = |blob: &Blob<WORDS>| {
            let mut rarest = u16::MAX;
            blob.set.for_each(|region| rarest = rarest.min(ranks[region]));
            usize::from(rarest)
        };
        let rarest = |blobs: &[Blob<WORDS>]| blobs.iter().map(rarest).collect::<Vec<_>>();
        let mut places = vec![Vec::new(); regions.len()];
        let ranked = parallel::map(threads, blobs.chunks(JOB), rarest).into_iter().flatten();
        (0..).zip(ranked).for_each(|(place, rank)| places[rank].push(place));
        let group = |(rank, places)| Group { rank, places, kept: OnceLock::new() };
        let groups = places.into_iter().enumerate().map(group);
        Self { blobs, regions, groups: groups.filter(|group| !group.places.is_empty()).collect() }
    }

    /// The places of a group's maximal blobs.
    fn sift(&self, group: usize, budget: &Budget) -> Option<Vec<u32>> {
        let Group { rank, places, kept } = &self.groups[group];
        let blob = |place: u32| &self.blobs[place as usize];
        if budget.expired() {
            return None;
        }
        let union = places.iter().fold(Set::EMPTY, |union, &place| union | blob(place).set);
        let mut larger = Columns::default();
        let mut add = |set: Set<WORDS>| {
            if set.contains(self.regions[*rank]) {
                larger.push(set & union);
            }
        };
        // A group that another thread is still sifting counts whole, which comes to the same.
        for earlier in &self.groups[..group] {
            match earlier.kept.get() {
                Some(sets) => sets.iter().copied().for_each(&mut add),
                None => earlier.places.iter().for_each(|&place| add(blob(place).set)),
            }
        }

        let key = |&place: &u32| (Reverse(blob(place).set.len()), place);
        let mut largest_first: Vec<_> = places.iter().map(key).collect();
        largest_first.sort_unstable_by(|a, b| {
            a.0.cmp(&b.0).then_with(|| blob(a.1).origin.cmp(&blob(b.1).origin))
        });
        let regions: Vec<usize> =
            self.regions[rank + 1..].iter().copied().filter(|&r| union.contains(r)).collect();
        let (mut maximal, mut members) = (Vec::new(), vec![0; regions.len() + AT_ONCE]);
        for job in largest_first.chunks(JOB) {
            for &(_, place) in job {
                let set = blob(place).set;
                // Listed without a branch, and filled up with the group's own region.
                let mut count = 0;
                for &region in &regions {
                    members[count] = region;
                    count += usize::from(set.contains(region));
                }
                members[count..][..AT_ONCE].fill(self.regions[*rank]);
                if !larger.any_has(members[..count + AT_ONCE].as_chunks().0) {
                    larger.push(set);
                    maximal.push(place);
                }
            }
            if budget.expired() {
                return None;
            }
        }
        kept.get_or_init(|| maximal.iter().map(|&place| blob(place).set).collect());
        Some(maximal)
    }
}

/// One bit for each set of a block.
type Column = Set<4>;

/// Sets in blocks, each with a column for every region.
#[derive(Default)]
struct Columns<const WORDS: usize> {
    blocks: Vec<[[Column; 64]; WORDS]>,
    sets: usize,
}

impl<const WORDS: usize> Columns<WORDS> {
    fn push(&mut self, set: Set<WORDS>) {
        let (block, lane) = (self.sets / Column::CAPACITY, self.sets % Column::CAPACITY);
        if lane == 0 {
            self.blocks.push([[Column::EMPTY; 64]; WORDS]);
        }
        let columns = self.blocks[block].as_flattened_mut();
        set.for_each(|region| columns[region].insert(lane));
        self.sets += 1;
    }

    /// Whether one of the sets has all these regions.
    fn any_has(&self, regions: &[[usize; AT_ONCE]]) -> bool {
        // The latest sets are the most alike.
        self.blocks.iter().rev().any(|block| {
            let columns = block.as_flattened();
            let mut holders = columns[regions[0][0]];
            regions.iter().all(|regions| {
                holders =
                    regions.iter().fold(holders, |holders, &region| holders & columns[region]);
                !holders.is_empty()
            })
        })
    }
}
