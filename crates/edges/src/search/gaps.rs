//! The gaps between a problem's values, and the problems that narrowing some of them gives.
//!
//! `|a - b|` is the sum of the gaps that lie between `a` and `b`, and so are the costs of the rim and
//! of a tile left off. So if each gap is split in two parts, every layout's cost is the sum of its
//! costs in two problems, one for each part. The sum of their bounds is then a bound.

use crate::Problem;

/// A wide gap is at least this many times all the narrower ones together.
const WIDE: i32 = 2;
/// The widest gap need only be this part of them.
const OUTLYING: i32 = 2;
/// It is narrowed to this part of them: still a few times what a good seam costs.
const NARROWED: i32 = 4;

pub struct Gaps<'a> {
    problem: &'a Problem,
    /// The values that occur, and 0, ascending.
    values: Vec<i32>,
}

impl<'a> Gaps<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let edges = problem.tiles().flatten().copied();
        let mut values: Vec<_> = edges.chain(problem.rules().rim).chain([0]).collect();
        values.sort_unstable();
        values.dedup();
        Self { problem, values }
    }

    /// The widths of the gaps, the narrowest first.
    pub fn widths(&self) -> Vec<i32> {
        let mut widths: Vec<_> = self.values.windows(2).map(|pair| pair[1] - pair[0]).collect();
        widths.sort_unstable();
        widths
    }

    /// The problem that keeps so much of each gap, and the one with the rest of each.
    pub fn split(&self, kept: impl Fn(i32) -> i32) -> [Problem; 2] {
        let mut narrowed = vec![0];
        for (place, pair) in self.values.windows(2).enumerate() {
            narrowed.push(narrowed[place] + kept(pair[1] - pair[0]));
        }
        let narrowed = |value| narrowed[self.values.partition_point(|&other| other < value)];
        [self.problem.revalued(narrowed), self.problem.revalued(|value| value - narrowed(value))]
    }

    /// Where a few gaps dwarf all the others, the split that narrows those. Values that differ still
    /// do so in its first problem, so no two layouts become one.
    ///
    /// Failing that, it narrows the gap below a value that lies far above the rest.
    pub fn split_at_wide(&self) -> Option<[Problem; 2]> {
        let (widths, mut narrower) = (self.widths(), 0);
        for (place, &width) in widths.iter().enumerate() {
            let is_outlying = place + 1 == widths.len() && width >= narrower / OUTLYING;
            if 2 * place >= widths.len() && (width / WIDE >= narrower || is_outlying) {
                let cap = (narrower / NARROWED).max(widths[place - 1]);
                return (cap < width).then(|| self.split(|width| width.min(cap)));
            }
            narrower += width;
        }
        None
    }
}
