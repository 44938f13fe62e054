//! Costs as bytes, to test a whole group of poses against a node's rooms at once.
//!
//! A byte is a cost rounded down to a coarse unit, and sums saturate. Both only make a pose look
//! cheaper, so the sieve passes every pose that fits, and a few more that finer sums then drop.

use std::array::from_fn;

use super::lanes::{ByteLanes, Bytes, GROUP, Page, Words};

/// A good seam costs between one and two times this many units.
const UNITS_PER_SEAM: f64 = 6.0;

/// The scaled cost that one step of a byte stands for, as a power of two.
pub fn unit_for(temperature: f64) -> u32 {
    (temperature / UNITS_PER_SEAM).log2().clamp(0.0, 48.0) as u32
}

/// A cost for every pose, as bytes.
pub fn bytes<T>(poses: &[T], unit: u32, cost: impl Fn(&T) -> i64) -> impl Iterator<Item = Bytes> {
    let byte = move |pose: &T| (cost(pose) >> unit).clamp(0, u8::MAX.into()) as u8;
    poses.as_chunks::<GROUP>().0.iter().map(move |group| Bytes(from_fn(|i| byte(&group[i]))))
}

/// The seam costs of every pose against every value.
pub struct Sieve {
    pub unit: u32,
    /// By side and pose, the place of its value among all values.
    pub ranks: Vec<Vec<Page>>,
    /// By side, then by the rank of the value across it and the group.
    pub seams: Vec<Vec<Bytes>>,
}

impl Sieve {
    /// The tables for the values that each side shows, by pose.
    pub fn new(shown: &[Vec<i32>], unit: u32, seam_cost: impl Fn(i32, i32) -> i64 + Copy) -> Self {
        let values = distinct(shown);
        let rank = |value: &i32| values.partition_point(|other| other < value) as i16;
        let rows = |shown: &Vec<i32>| {
            let row = |&value| bytes(shown, unit, move |&edge| seam_cost(value, edge));
            values.iter().flat_map(row).collect()
        };
        let ranks = shown.iter().map(|shown| pages(shown, rank)).collect();
        Self { unit, ranks, seams: shown.iter().map(rows).collect() }
    }
}

/// The values that occur, ascending.
pub fn distinct(shown: &[Vec<i32>]) -> Vec<i32> {
    let mut values = shown.concat();
    values.sort_unstable();
    values.dedup();
    values
}

/// A word for every pose.
pub fn pages<T>(poses: &[T], word: impl Fn(&T) -> i16) -> Vec<Page> {
    poses.as_chunks::<GROUP>().0.iter().map(|group| from_fn(|i| word(&group[i]))).collect()
}

/// What the sieve must know of some nodes, at a cell with `N` sifted seams.
///
/// A pose fits if its first seam is within the first room, its first two seams within the second,
/// and so on, and all of them with its own charge within the slack. The rooms only grow along that
/// list. So, from its end, each sum may shed the margin between its room and the one before, and
/// one comparison with the first room tests them all.
pub struct Sifting<'a, const N: usize> {
    pub own: &'a [Bytes],
    pub seams: [&'a [Bytes]; N],
    /// By seam and node, the rank of the value across it.
    pub ranks: [Words; N],
    /// By node, the first room, and the margin from each room to the next. All are bytes.
    pub first: Words,
    pub margins: [Words; N],
}

impl<const N: usize> Sifting<'_, N> {
    /// Finds the poses of each group that fit one node.
    #[inline(always)]
    pub fn sift<B: ByteLanes>(&self, node: usize, sets: &mut [u64]) {
        let groups = sets.len();
        let (own, first) = (&self.own[..groups], B::splat(self.first[node] as u8));
        let (mut rows, mut margins) = ([own; N], [first; N]);
        for seam in 0..N {
            let rank = usize::from(self.ranks[seam][node] as u16);
            rows[seam] = &self.seams[seam][rank * groups..rank * groups + groups];
            margins[seam] = B::splat(self.margins[seam][node] as u8);
        }
        for group in 0..groups {
            let mut sum = B::load(&own[group]);
            for seam in (0..N).rev() {
                sum = sum.minus(margins[seam]).plus(B::load(&rows[seam][group]));
            }
            sets[group] = sum.at_most(first);
        }
    }
}
