//! Every search against brute force. Small puzzles never reach the packed backtracker, the threads or the
//! beam through `solve` and `count`, so these tests also drive those directly.
//!
//! `TILEWRIGHT_CASES` sets how many puzzles each test tries.

mod brute_force;
mod grading;
mod packing;
mod puzzles;
mod saving;
mod signature;

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;

use tilewright_core::random::Random;
use tilewright_core::{Budget, Options};

use super::beam::Beam;
use super::order::Sweep;
use super::plan::Plan;
use super::planner::Choice;
use super::puzzle::Puzzle;
use super::tree::{Outcome, Tree};
use crate::search::poses::Poses;
use crate::search::symmetry::Symmetry;
use crate::{Count, Match, Part, Pose, Problem, Rules, count, count_with, solve, verify};

fn unhurried(threads: usize) -> Options {
    let mut options = Options::default();
    (options.time_limit, options.threads) = (None, NonZeroUsize::new(threads));
    options
}

/// A puzzle, and what brute force says of it.
struct Case {
    problem: Problem,
    fewest: u64,
    /// All the layouts with that many mismatches.
    cheapest: Vec<Vec<Pose>>,
}

impl Case {
    /// A third of the puzzles have pins. Those that are too much for brute force are drawn again.
    fn draw(random: &mut Random) -> Option<Self> {
        let solved = |problem| {
            let (fewest, cheapest) = brute_force::cheapest(&problem, 4000)?;
            Some(Self { problem, fewest, cheapest })
        };
        let case = solved(puzzles::unpinned(random))?;
        let layout = &case.cheapest[random.below(case.cheapest.len())];
        if random.below(3) == 0 {
            solved(puzzles::pinned(&case.problem, layout, random))
        } else {
            Some(case)
        }
    }
}

fn for_cases(seed: u64, check: impl Fn(&Case, &mut Random)) {
    let cases = std::env::var("TILEWRIGHT_CASES").map_or(250, |cases| cases.parse().unwrap());
    let (mut random, mut checked) = (Random::new(seed), 0);
    while checked < cases {
        if let Some(case) = Case::draw(&mut random) {
            check(&case, &mut random);
            checked += 1;
        }
    }
}

fn placed(layout: &[Option<Pose>]) -> Vec<Pose> {
    layout.iter().flatten().copied().collect()
}

fn cost(problem: &Problem, layout: &[Pose]) -> u64 {
    verify(problem, &Vec::from_iter(layout.iter().copied().map(Some))).unwrap()
}

#[test]
fn counts_and_lists_agree_with_brute_force_however_tiles_are_listed() {
    for_cases(1, |Case { problem, fewest, cheapest }, random| {
        let layouts = if *fewest == 0 { &cheapest[..] } else { &[] };
        let distinct = brute_force::distinct(problem, layouts);
        let expected = (Some(layouts.len() as u64), distinct.len() as u64, true);
        for problem in [problem.clone(), puzzles::relisted(problem, random)] {
            let listed = Mutex::new(Vec::new());
            let list = |layout: &[Option<Pose>]| {
                listed.lock().unwrap().push(placed(layout));
                ControlFlow::Continue(())
            };
            let found = count_with(&problem, &unhurried(2), Part::WHOLE, Some(&list)).unwrap();
            assert_eq!(
                (found.count.to_u64(), found.distinct, found.complete),
                expected,
                "{problem:?}"
            );
            let listed = listed.into_inner().unwrap();
            assert_eq!(listed.len(), distinct.len());
            assert_eq!(brute_force::distinct(&problem, &listed), distinct);
        }
    });
}

#[test]
fn the_parts_of_a_count_add_up() {
    let large = puzzles::cut("4x5".parse().unwrap(), Rules::new(Match::Equal), 5, 1);
    let check = |problem: &Problem, random: &mut Random| {
        let (whole, parts) = (count(problem, &unhurried(1)).unwrap(), 2 + random.below(4));
        let part =
            |index| count_with(problem, &unhurried(1 + index % 2), Part::new(index, parts)?, None);
        let counts: Vec<_> = (0..parts).map(part).collect::<Result<_, _>>().unwrap();
        let named = (0..parts).map(|index| Part::new(index, parts).unwrap());
        assert!(Count::merge(named.zip(counts.clone())).unwrap().complete);
        assert_eq!(counts.iter().map(|part| part.distinct).sum::<u64>(), whole.distinct);
        assert_eq!(counts.into_iter().map(|part| part.count).sum::<crate::Total>(), whole.count);
    };
    check(&large, &mut Random::new(0));
    for_cases(2, |case, random| check(&case.problem, random));
}

#[test]
fn only_fitting_parts_are_merged() {
    let counted = |seed, part: &str| {
        let problem = puzzles::cut("3x3".parse().unwrap(), Rules::new(Match::Opposite), 2, seed);
        let part: Part = part.parse().unwrap();
        (part, count_with(&problem, &unhurried(1), part, None).unwrap())
    };
    let (first, second) = (counted(0, "1/2"), counted(0, "2/2"));
    let with = |other| Count::merge([other, first.clone()]).map_err(|error| error.to_string());
    assert_eq!(with(second.clone()).unwrap().count, counted(0, "1/1").1.count);
    assert!(!with((second.0, Count::default())).unwrap().complete);
    assert_eq!(with(first.clone()).unwrap_err(), "part 1/2 is given twice");
    assert_eq!(Count::merge([first.clone()]).unwrap_err().to_string(), "part 2/2 is missing");
    for other in
        [counted(1, "2/2"), counted(0, "2/3"), (second.0, Count { plan: None, ..second.1 })]
    {
        assert!(with(other).unwrap_err().contains("does not fit"));
    }
}

/// The leaves of a plan that was not found small, searched in short stretches.
fn leaves(choice: &Choice, budget: &Budget) -> Vec<Vec<Pose>> {
    let plan = &choice.plan;
    let (mut tree, mut leaves) = (Tree::new(choice, Part::WHOLE, budget), Vec::new());
    tree.take_likeliest_first();
    loop {
        let (outcome, found) = tree.search(1, budget, |found: &mut Vec<_>, leaf| {
            found.push(plan.puzzle.layout(&plan.order.cells, &leaf.path()));
            ControlFlow::Continue(())
        });
        leaves.extend(found.concat());
        if outcome == Outcome::Exhausted {
            return leaves;
        }
    }
}

/// Holds a plan's leaves against all the layouts that there are.
fn check_leaves(problem: &Problem, allowance: u64, sweep: Sweep, layouts: &[Vec<Pose>]) {
    let (poses, budget) = (Poses::new(problem), Budget::start(&unhurried(2)));
    let (puzzle, symmetry) = (Puzzle::new(&poses), Symmetry::new(&poses, &budget).unwrap());
    let plan = Plan::new(&puzzle, &symmetry, allowance, sweep);
    // The planner may take any of the anchors.
    let anchor = plan.anchors(&symmetry).into_iter().take(1 + sweep as usize).next_back();
    let choice = Choice::new(Plan { anchor, ..plan });
    assert_same(&choice.plan, &symmetry, &leaves(&choice, &budget), layouts);
}

/// The leaves must be each picture of the layouts once, up to the turns that an anchor stops.
fn assert_same(plan: &Plan, symmetry: &Symmetry, leaves: &[Vec<Pose>], layouts: &[Vec<Pose>]) {
    let problem = plan.puzzle.poses.problem();
    let pictures =
        BTreeSet::from_iter(layouts.iter().map(|layout| brute_force::picture(problem, layout)));
    let turns = if plan.anchor.is_some() { symmetry.turns() } else { 1 };
    assert_eq!(leaves.len() * turns, pictures.len(), "{:?} {problem:?}", plan.order.cells);
    assert_eq!(brute_force::distinct(problem, leaves), brute_force::distinct(problem, layouts));
}

#[test]
fn every_order_reaches_the_cheapest_pictures_and_no_others() {
    for_cases(3, |Case { problem, fewest, cheapest }, random| {
        let sweep = Sweep::ALL[random.below(Sweep::ALL.len())];
        check_leaves(problem, *fewest, sweep, cheapest);
        if *fewest > 0 {
            check_leaves(problem, fewest - 1, sweep, &[]);
        }
    });
}

/// These are deep enough for the packed backtracker to fill many blocks below each root.
#[test]
fn the_packed_backtracker_agrees_with_brute_force() {
    let puzzles = [
        ("4x5", Match::Equal, Some(0), true, 5),
        ("4x4", Match::Opposite, None, true, 5),
        ("4x4", Match::Equal, None, false, 5),
        ("4x4", Match::Equal, None, true, 40),
        ("4x4", Match::Equal, None, true, 20),
        ("hex:2", Match::Equal, Some(0), true, 5),
        ("triangle:4", Match::Equal, Some(0), true, 4),
    ];
    for (seed, (board, matching, rim, turn, colours)) in (0..).zip(puzzles) {
        let rules = Rules { matching, rim, turn, pins: Vec::new() };
        let problem = puzzles::cut(board.parse().unwrap(), rules, colours, seed);
        let (_, layouts) = brute_force::cheapest(&problem, 1_000_000).expect(board);
        Sweep::ALL.iter().for_each(|&sweep| check_leaves(&problem, 0, sweep, &layouts));
    }
}

#[test]
fn solve_proves_the_fewest_mismatches_and_gives_a_reason_only_where_there_are_some() {
    for_cases(5, |&Case { ref problem, fewest, .. }, _| {
        let answer = solve(problem, &unhurried(2));
        assert_eq!((answer.cost, answer.lower_bound), (fewest, fewest), "{problem:?}");
        assert!(fewest > 0 || answer.reason.is_none());
    });
}

#[test]
fn the_beam_fills_every_board_and_finds_a_perfect_layout_if_wide_enough() {
    for_cases(6, |&Case { ref problem, fewest, .. }, random| {
        let (poses, budget) = (Poses::new(problem), Budget::start(&unhurried(1)));
        let puzzle = Puzzle::new(&poses);
        let beam = Beam::new(&puzzle, &budget).unwrap();
        assert!(cost(problem, &beam.run(1, random, &budget).unwrap()) >= fewest);
        if fewest == 0 && problem.board().cells() <= 4 && poses.spare() == 0 {
            assert_eq!(cost(problem, &beam.run(2000, random, &budget).unwrap()), 0, "{problem:?}");
        }
    });
}

#[test]
fn a_run_of_the_beam_does_not_depend_on_the_threads() {
    let problem = puzzles::cut("7x7".parse().unwrap(), Rules::new(Match::Equal), 9, 0);
    let poses = Poses::new(&problem);
    let puzzle = Puzzle::new(&poses);
    let run = |threads| {
        let budget = Budget::start(&unhurried(threads));
        Beam::new(&puzzle, &budget).unwrap().run(10_000, &mut Random::new(0), &budget).unwrap()
    };
    assert_eq!(run(1), run(3));
}
