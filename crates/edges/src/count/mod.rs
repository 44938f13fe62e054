//! Counts the perfect layouts of a matching puzzle: whole or in parts, at once or in stretches.

mod counter;
mod saved;
mod total;

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tilewright_core::{Budget, Error, Kind, Note, Options, Result, Setting, Value};

pub use crate::search::matching::part::Part;
use crate::search::matching::planner::{self, Purpose};
use crate::search::matching::puzzle::{Face, Puzzle};
use crate::search::matching::tree::{Outcome, Tree};
use crate::search::poses::Poses;
use crate::search::symmetry::Symmetry;
use crate::{Match, Problem};
use counter::Counter;
pub use counter::Lister;
pub use saved::SavedCount;
pub use total::Total;

/// The time between two saves grows with the time spent, from the first of these to the second.
const SAVED_EVERY: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(15)];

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
    /// A hash of the problem, and of how its search was split into parts. It is the same for all
    /// parts on every machine, and `None` if the time ran out before anything was counted.
    pub plan: Option<String>,
}

impl Count {
    /// The whole count, from those of its parts. Each part must be given once, and all must be of
    /// the same problem and plan. The whole is complete if they all are.
    pub fn merge(parts: impl IntoIterator<Item = (Part, Self)>) -> Result<Self> {
        let (mut whole, mut seen) = (Self { complete: true, ..Self::default() }, BTreeSet::new());
        let mut first = None;
        for (part, count) in parts {
            let first = *first.get_or_insert(part);
            let plans = whole.plan.as_ref().zip(count.plan.as_ref());
            let is_unplanned = count.plan.is_none() && (count.complete || count.count != 0);
            if part.parts() != first.parts() || is_unplanned || plans.is_some_and(|(a, b)| a != b) {
                return Err(Error::new(format!(
                    "part {part} does not fit the others: it is of another problem or plan"
                )));
            } else if !seen.insert(part.index()) {
                return Err(Error::new(format!("part {part} is given twice")));
            }
            whole = Self {
                count: whole.count + count.count,
                distinct: whole.distinct.saturating_add(count.distinct),
                complete: whole.complete && count.complete,
                interrupted: whole.interrupted || count.interrupted,
                placements: whole.placements.saturating_add(count.placements),
                plan: whole.plan.or(count.plan),
            };
        }
        let parts = first.ok_or_else(|| Error::new("there are no parts to merge"))?.parts();
        match (0..parts).find(|index| !seen.contains(index)) {
            Some(index) => Err(Error::new(format!("part {} is missing", Part::new(index, parts)?))),
            None => Ok(whole),
        }
    }
}

/// Is given the progress of a count, every few seconds and at its end. An error stops the count.
pub type Saver<'a> = &'a mut dyn FnMut(&SavedCount) -> Result<()>;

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
    Request { part, list, ..Request::WHOLE }.count(problem, &start(problem, options)?)
}

/// Like [`count_with`], but goes on from `saved` if that is given, and shows `save` its progress.
/// The count includes what was saved. `list` sees only the layouts that are found from there on.
pub fn count_saving(
    problem: &Problem,
    options: &Options,
    part: Part,
    list: Option<Lister>,
    saved: Option<SavedCount>,
    save: Saver,
) -> Result<Count> {
    let request = Request { part, list, saved, save: Some(save), ..Request::WHOLE };
    request.count(problem, &start(problem, options)?)
}

fn start(problem: &Problem, options: &Options) -> Result<Budget> {
    if problem.rules().matching == Match::Difference {
        return Err(Error::new(
            "only a matching puzzle can be counted: match `equal` or `opposite`",
        ));
    }
    let mut options = options.clone();
    options.fast = false;
    Ok(Budget::start(&options))
}

/// What is asked of one count.
pub(crate) struct Request<'a, 'b> {
    pub part: Part,
    pub list: Option<Lister<'a>>,
    pub saved: Option<SavedCount>,
    pub save: Option<Saver<'b>>,
    pub purpose: Purpose,
}

impl Request<'_, '_> {
    pub const WHOLE: Self =
        Self { part: Part::WHOLE, list: None, saved: None, save: None, purpose: Purpose::Counting };

    pub fn count(self, problem: &Problem, budget: &Budget) -> Result<Count> {
        let poses = Poses::new(problem);
        let bytes = Puzzle::bytes_needed(&poses);
        if bytes > budget.memory() {
            let needs = format!("the search needs {} MB: raise ", bytes.div_ceil(1 << 20));
            let limit = Setting::new("memory_limit", Value::Any);
            return Err(Note::new(Kind::TooLarge, needs).setting(limit).into());
        }
        let symmetry = Puzzle::has_time(&poses, budget).then(|| Symmetry::new(&poses, budget));
        let Some(symmetry) = symmetry.flatten() else { return Ok(unplanned(budget)) };
        let puzzle = Puzzle::new(&poses);
        let choice = planner::best(&puzzle, &symmetry, 0, self.purpose, budget);
        let tree = Tree::new(&choice, self.part, budget);
        // A plan that was cut short is not the one that other parts and other runs have.
        if budget.expired() {
            return Ok(unplanned(budget));
        }
        let counter = Counter::new(&choice.plan, &symmetry, self.list);
        self.search(tree, &counter, budget)
    }

    fn search(mut self, mut tree: Tree, counter: &Counter, budget: &Budget) -> Result<Count> {
        let mut progress = self.restore(&mut tree)?;
        let (earlier, stopped) = (progress.placements, AtomicBool::new(false));
        loop {
            let interval = budget.elapsed().clamp(SAVED_EVERY[0], SAVED_EVERY[1]);
            let stretch = self.save.is_some().then(|| budget.within(interval));
            let (outcome, tallies) =
                tree.search(u64::MAX, stretch.as_ref().unwrap_or(budget), |tally, leaf| {
                    counter
                        .visit(tally, leaf)
                        .map_break(|()| stopped.store(true, Ordering::Relaxed))
                });
            for tally in &tallies {
                progress.count = progress.count + counter.total(tally);
                progress.distinct = progress.distinct.saturating_add(tally.distinct);
            }
            progress.placements = earlier.saturating_add(tree.placements());
            if let Some(save) = &mut self.save {
                let (dealt, bookmarks) = tree.save();
                let steps = |path: &Vec<Face>| path.iter().map(|f| (f.kind, f.turn)).collect();
                (progress.dealt, progress.bookmarks) =
                    (dealt, bookmarks.iter().map(steps).collect());
                save(&progress)?;
            }
            let complete = outcome == Outcome::Exhausted;
            if complete || stopped.load(Ordering::Relaxed) || budget.expired() {
                let SavedCount { plan, count, distinct, placements, .. } = progress;
                let (plan, interrupted) = (Some(plan), !complete && budget.interrupted());
                return Ok(Count { count, distinct, complete, interrupted, placements, plan });
            }
        }
    }

    /// Brings the tree to where the saved count left off, and returns the progress so far.
    fn restore(&mut self, tree: &mut Tree) -> Result<SavedCount> {
        let (plan, part) = (tree.fingerprint(), self.part.index());
        let Some(saved) = self.saved.take() else {
            return Ok(SavedCount { plan, part, ..SavedCount::default() });
        };
        let faces = |path: &Vec<_>| path.iter().map(|&(kind, turn)| Face { kind, turn }).collect();
        if (&saved.plan, saved.part) != (&plan, part) {
            Err(Error::new("the saved count is of another problem, part or plan"))
        } else if !tree.restore(saved.dealt, saved.bookmarks.iter().map(faces).collect()) {
            Err(Error::new("the saved count is damaged"))
        } else {
            Ok(saved)
        }
    }
}

fn unplanned(budget: &Budget) -> Count {
    Count { interrupted: budget.interrupted(), ..Count::default() }
}
