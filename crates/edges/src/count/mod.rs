//! Counts the perfect layouts of a matching puzzle.
//!
//! The search meets each picture once, whichever of several identical tiles makes it up. Their
//! swaps are multiplied in afterwards, and so are the board's turns where an anchor held it still.

mod total;

use std::ops::ControlFlow;

use num_bigint::BigUint;
use tilewright_core::{Budget, Error, Options, Result};

use crate::search::matching::backtracker::Backtracker;
pub use crate::search::matching::part::Part;
use crate::search::matching::plan::Plan;
use crate::search::matching::planner;
use crate::search::matching::puzzle::{Face, Puzzle};
use crate::search::matching::tree::{Outcome, Tree};
use crate::search::poses::Poses;
use crate::search::symmetry::Symmetry;
use crate::{Match, Pose, Problem, verify};
pub use total::Total;

/// How many perfect layouts a puzzle has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The layouts, with turns of the whole board and swaps of identical tiles. A turn that leaves
    /// a tile looking the same is not counted.
    pub count: Total,
    /// The layouts that differ by more than turns of the board and swaps of identical tiles.
    pub distinct: u64,
    /// Whether the search ran to its end. If not, there are at least this many.
    pub complete: bool,
    /// Whether the search was cancelled before its end.
    pub interrupted: bool,
    /// The work done: how many times a tile was placed.
    pub placements: u64,
}

/// Sees one layout of each distinct set, on any of the search's threads, and may stop the count.
pub type Lister<'a> = &'a (dyn Fn(&[Option<Pose>]) -> ControlFlow<()> + Sync);

/// Counts the perfect layouts, under the rule `Equal` or `Opposite`. `options.fast` plays no part.
///
/// ```
/// use tilewright_core::Options;
/// use tilewright_edges::{Board, Match, Problem, Rules, count};
///
/// let tiles = vec![vec![0, 1, 2, 0], vec![0, 2, 3, 0], vec![0, 3, 4, 0], vec![0, 4, 1, 0]];
/// let problem = Problem::new(Board::rectangle(2, 2)?, tiles, Rules::new(Match::Equal))?;
/// let found = count(&problem, &Options::default())?;
/// assert_eq!((found.count.to_u64(), found.distinct, found.complete), (Some(4), 1, true));
/// # Ok::<(), tilewright_core::Error>(())
/// ```
pub fn count(problem: &Problem, options: &Options) -> Result<Count> {
    count_with(problem, options, Part::WHOLE, None)
}

/// Like [`count`], for one part of the search, and shows `list` the distinct layouts as they come.
pub fn count_with(
    problem: &Problem,
    options: &Options,
    part: Part,
    list: Option<Lister>,
) -> Result<Count> {
    if problem.rules().matching == Match::Difference {
        return Err(Error::new(
            "only a matching puzzle can be counted: match `equal` or `opposite`",
        ));
    }
    let mut options = options.clone();
    options.fast = false;
    count_within(problem, &Budget::start(&options), part, list)
}

/// Counts within a budget that is already running.
pub(crate) fn count_within(
    problem: &Problem,
    budget: &Budget,
    part: Part,
    list: Option<Lister>,
) -> Result<Count> {
    let poses = Poses::new(problem);
    let bytes = Puzzle::bytes_needed(&poses);
    if bytes > budget.memory() {
        let megabytes = bytes.div_ceil(1 << 20);
        return Err(Error::new(format!("the search needs {megabytes} MB: raise the memory limit")));
    }
    let symmetry = Puzzle::has_time(&poses, budget).then(|| Symmetry::new(&poses, budget));
    let Some(symmetry) = symmetry.flatten() else {
        return Ok(Count { interrupted: budget.interrupted(), ..Count::default() });
    };
    let puzzle = Puzzle::new(&poses);
    let plan = planner::best(&puzzle, &symmetry, 0, budget);
    let counter = Counter::new(&plan, &symmetry, list);
    let mut tree = Tree::new(&plan, part, budget);
    let (outcome, tallies) =
        tree.search(u64::MAX, budget, |tally, leaf| counter.visit(tally, leaf));
    let complete = outcome == Outcome::Exhausted;
    Ok(Count {
        count: tallies.iter().map(|tally| counter.total(tally)).sum(),
        distinct: tallies.iter().map(|tally| tally.distinct).sum(),
        complete,
        interrupted: !complete && budget.interrupted(),
        placements: tree.placements(),
    })
}

/// What one thread has found.
#[derive(Default)]
struct Tally {
    leaves: u64,
    distinct: u64,
    /// The leaves, each as often as identical tiles can make it. Kept only where that varies.
    with_swaps: BigUint,
}

/// Turns leaves into counts.
struct Counter<'a> {
    plan: &'a Plan<'a>,
    symmetry: &'a Symmetry<'a>,
    list: Option<Lister<'a>>,
    /// Whether the search meets each picture in all its turns.
    meets_turns: bool,
    /// Whether layouts differ in how many of some identical tiles they use.
    swaps_vary: bool,
}

impl<'a> Counter<'a> {
    fn new(plan: &'a Plan, symmetry: &'a Symmetry, list: Option<Lister<'a>>) -> Self {
        let meets_turns = plan.anchor.is_none() && symmetry.turns() > 1;
        let repeats = plan.puzzle.copies().any(|copies| copies > 1);
        let swaps_vary = repeats && plan.puzzle.poses.spare() > 0;
        Self { plan, symmetry, list, meets_turns, swaps_vary }
    }

    fn visit(&self, tally: &mut Tally, leaf: &dyn Backtracker) -> ControlFlow<()> {
        let puzzle = self.plan.puzzle;
        tally.leaves += 1;
        if self.swaps_vary {
            tally.with_swaps += self.swaps(&leaf.path());
        }
        let needs_layout = self.meets_turns || self.list.is_some();
        let layout = needs_layout.then(|| puzzle.layout(&self.plan.order.cells, &leaf.path()));
        if self.meets_turns && layout.as_ref().is_some_and(|layout| !self.symmetry.is_least(layout))
        {
            return ControlFlow::Continue(());
        }
        tally.distinct += 1;
        self.list.zip(layout).map_or(ControlFlow::Continue(()), |(list, layout)| {
            let layout = puzzle.poses.without_blanks(&layout);
            assert_eq!(
                verify(puzzle.poses.problem(), &layout),
                Ok(0),
                "a listed layout is perfect"
            );
            list(&layout)
        })
    }

    /// In how many ways tiles can be chosen for these faces.
    fn swaps(&self, faces: &[Face]) -> BigUint {
        let mut left: Vec<u32> = self.plan.puzzle.copies().collect();
        let choices = faces.iter().map(|face| {
            left[face.kind as usize] -= 1;
            left[face.kind as usize] + 1
        });
        total::product(&choices.collect::<Vec<_>>())
    }

    fn total(&self, tally: &Tally) -> Total {
        if self.swaps_vary || tally.leaves == 0 {
            return Total(tally.with_swaps.clone());
        }
        let swaps: Vec<u32> = self.plan.puzzle.copies().flat_map(|copies| 2..=copies).collect();
        let turns = if self.plan.anchor.is_some() { self.symmetry.turns() } else { 1 };
        Total(total::product(&swaps) * tally.leaves * turns)
    }
}
