//! Searches that are stopped, saved and taken up by others must meet every leaf exactly once.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use tilewright_core::random::Random;
use tilewright_core::{Budget, Result};

use super::{Case, for_cases, puzzles, unhurried};
use crate::search::matching::backtracker::{Advance, Backtracker};
use crate::search::matching::order::Sweep;
use crate::search::matching::packed::{Packed, Tables};
use crate::search::matching::plain::Plain;
use crate::search::matching::plan::Plan;
use crate::search::matching::puzzle::{Face, Puzzle};
use crate::search::poses::Poses;
use crate::search::symmetry::Symmetry;
use crate::{Count, Match, Part, Pose, Problem, Rules, SavedCount, count_saving, count_with};

/// The leaves, from a new backtracker after every `tries()` tries.
fn leaves<B: Backtracker>(new: impl Fn() -> B, mut tries: impl FnMut() -> u64) -> Vec<Vec<Face>> {
    let (mut leaves, mut bookmark) = (Vec::new(), Some(Vec::new()));
    while let Some(path) = bookmark {
        let mut backtracker = new();
        backtracker.enter(&[]);
        assert!(backtracker.skip_to(&path));
        let mut tries = tries();
        while backtracker.advance(&mut tries) == Advance::Leaf {
            leaves.push(backtracker.path());
            if tries % 2 == 1 && tries < u32::MAX.into() {
                break;
            }
        }
        bookmark = backtracker.bookmark();
    }
    leaves
}

#[test]
fn a_bookmark_loses_and_repeats_no_leaf() {
    let check = |problem: &Problem, allowance, most: usize, random: &mut Random| {
        let (poses, budget) = (Poses::new(problem), Budget::start(&unhurried(1)));
        let (puzzle, symmetry) = (Puzzle::new(&poses), Symmetry::new(&poses, &budget).unwrap());
        let plan = Plan::new(&puzzle, &symmetry, allowance, Sweep::Patch);
        let mut few = || 1 + random.below(most) as u64;
        let plain = || Plain::new(&plan, plan.order.steps());
        assert_eq!(leaves(plain, &mut few), leaves(plain, || u64::MAX), "{problem:?}");
        if let Some(tables) = Tables::new(&plan).map(Arc::new) {
            let packed = || Packed::new(tables.clone());
            assert_eq!(leaves(packed, &mut few), leaves(packed, || u64::MAX), "{problem:?}");
        }
    };
    check(&squares(), 0, 5000, &mut Random::new(0));
    for_cases(7, |Case { problem, fewest, .. }, random| check(problem, *fewest, 20, random));
}

/// A tree of many blocks, with 61 distinct solutions.
fn squares() -> Problem {
    puzzles::cut("4x4".parse().unwrap(), Rules::new(Match::Opposite), 4, 1)
}

/// Counts on from `saved`, until some more layouts are found.
fn count_on(
    problem: &Problem,
    part: Part,
    (threads, layouts): (usize, u64),
    saved: &mut Option<SavedCount>,
) -> Result<Count> {
    let found = AtomicU64::new(1);
    let stop = |_: &[Option<Pose>]| match found.fetch_add(1, Ordering::Relaxed) < layouts {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    };
    count_saving(problem, &unhurried(threads), part, Some(&stop), saved.clone(), &mut |progress| {
        *saved = Some(progress.clone());
        Ok(())
    })
}

#[test]
fn a_saved_count_goes_on_with_any_number_of_threads() {
    let check = |problem: &Problem, part, random: &mut Random| {
        let expected = count_with(problem, &unhurried(1), part, None).unwrap();
        let mut saved = None;
        let mut stretch = || {
            let effort = (1 + random.below(4), expected.distinct / 12);
            count_on(problem, part, effort, &mut saved).unwrap()
        };
        let found = std::iter::repeat_with(&mut stretch).find(|found| found.complete).unwrap();
        assert_eq!(Count { placements: expected.placements, ..found }, expected, "{problem:?}");
        assert_eq!(Count { placements: expected.placements, ..stretch() }, expected);
        expected.placements
    };
    let large = puzzles::cut("4x4".parse().unwrap(), Rules::new(Match::Opposite), 3, 1);
    for part in [Part::WHOLE, Part::new(1, 2).unwrap()] {
        assert!(check(&large, part, &mut Random::new(0)) > 500_000, "threads share only so many");
    }
    for_cases(8, |case, random| _ = check(&case.problem, Part::WHOLE, random));
}

#[test]
fn a_saved_count_of_something_else_is_refused() {
    let (half, mut saved) = (Part::new(0, 2).unwrap(), None);
    count_on(&squares(), half, (1, 1), &mut saved).unwrap();
    let refusal = |problem: &Problem, part, saved: &Option<_>| {
        count_on(problem, part, (1, 1), &mut saved.clone()).unwrap_err().to_string()
    };
    let other = puzzles::cut("4x4".parse().unwrap(), Rules::new(Match::Opposite), 4, 2);
    for (problem, part) in [(other, "1/2"), (squares(), "2/2"), (squares(), "1/3")] {
        let refusal = refusal(&problem, part.parse().unwrap(), &saved);
        assert_eq!(refusal, "the saved count is of another problem, part or plan");
    }
    while saved.as_ref().unwrap().bookmarks.is_empty() {
        assert!(!count_on(&squares(), half, (1, 1), &mut saved).unwrap().complete);
    }
    let path = saved.as_ref().unwrap().bookmarks[0].clone();
    let (last, longer) = (path.len() - 1, [&path[..], &path, &path, &path].concat());
    let changed = |step| [&path[..step], &[(99, 9)], &path[step + 1..]].concat();
    for bookmark in [Vec::new(), changed(0), changed(last), longer] {
        saved.as_mut().unwrap().bookmarks = vec![bookmark];
        assert_eq!(refusal(&squares(), half, &saved), "the saved count is damaged");
    }
}
