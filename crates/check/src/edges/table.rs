//! A value for each pose, with a quick way to pass over most poses whose value is out of a range.

use crate::Int;

/// The values fall into this many buckets of equal width.
const BUCKETS: usize = 256;

pub struct Table {
    pub values: Vec<Int>,
    least: Int,
    /// A bucket is 2 to this power wide.
    shift: u32,
    /// By bucket, the set of allowed poses in it or a lower one, and in it or a higher one.
    sets: Vec<[Vec<u64>; 2]>,
}

impl Table {
    pub fn new(values: impl Iterator<Item = Int>, allowed: impl Iterator<Item = bool>) -> Self {
        let values: Vec<_> = values.collect();
        let least = values.iter().copied().min().unwrap_or_default();
        let most = values.iter().copied().fold(least, Int::max);
        let shift = ((most - least) / BUCKETS * 2 + 1).0.ilog2();
        let none = vec![0; values.len().div_ceil(64)];
        let mut table = Self { values, least, shift, sets: vec![[none.clone(), none]; BUCKETS] };
        for (pose, _) in (0..table.values.len()).zip(allowed).filter(|&(_, allowed)| allowed) {
            let (bucket, bit) = (table.bucket(table.values[pose]), 1 << (pose % 64));
            table.sets[bucket..].iter_mut().for_each(|[up_to, _]| up_to[pose / 64] |= bit);
            table.sets[..=bucket].iter_mut().for_each(|[_, from]| from[pose / 64] |= bit);
        }
        table
    }

    /// A higher value is never in a lower bucket, and that is all that `sift` rests on.
    #[inline]
    fn bucket(&self, value: Int) -> usize {
        Int((value - self.least).0 >> self.shift).place().min(const { BUCKETS - 1 })
    }

    /// Thins a set of poses, but keeps all that are allowed and have a value from `low` to `high`.
    #[inline]
    pub fn sift(&self, poses: &mut [u64], low: Int, high: Int) {
        let ([up_to, _], [_, from]) = (&self.sets[self.bucket(high)], &self.sets[self.bucket(low)]);
        poses.iter_mut().zip(up_to.iter().zip(from)).for_each(|(word, (a, b))| *word &= a & b);
    }
}
