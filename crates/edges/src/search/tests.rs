//! Each exact search alone, against brute force. A whole solve would hide a fault in one of them,
//! since another finds the optimum of so small a problem first.

use std::num::NonZeroUsize;

use tilewright_core::random::Random;
use tilewright_core::{Budget, Options};

use super::footprints::Solver;
use super::footprints::joins::Joins;
use super::footprints::plane::Plane;
use super::gaps::Gaps;
use super::incumbent::Incumbent;
use super::poses::Poses;
use super::{bound, diagram, footprints, proof};
use crate::{Match, Problem, Rules, verify};

#[path = "../../tests/edges/brute_force.rs"]
pub mod brute_force;
#[path = "../../tests/edges/small.rs"]
pub mod small;

pub fn unhurried(threads: usize) -> Options {
    let mut options = Options::default();
    (options.time_limit, options.memory_limit) = (None, Some(1 << 30));
    options.threads = NonZeroUsize::new(threads);
    options
}

/// The cost and the bound after a search that starts from the tiles as listed.
fn after(problem: &Problem, search: impl FnOnce(&Poses, &Incumbent, &Budget)) -> [i64; 2] {
    let poses = Poses::new(problem);
    let incumbent = Incumbent::new(&poses, &|_| {});
    search(&poses, &incumbent, &Budget::start(&unhurried(1)));
    [incumbent.cost() as i64, incumbent.bound() as i64]
}

#[test]
fn a_diagram_of_any_width_gives_a_true_bound_and_a_wide_one_the_optimum() {
    for case in 0..small::cases() {
        let mut random = Random::stream(6, case);
        let problem = small::problem(&mut random, Match::Difference);
        let optimum = brute_force::optimum(&problem);
        let with = |width| after(&problem, |p, best, b| _ = diagram::search(p, best, b, width));
        for width in [1, 2, 3, 4 + random.below(4), 8 + random.below(8), 16 + random.below(32)] {
            let [cost, bound] = with(width);
            assert!((bound..=cost).contains(&optimum), "case {case}: {problem:?}");
        }
        assert_eq!(with(1 << 20), [optimum; 2], "case {case}: {problem:?}");
    }
}

#[test]
fn a_cost_is_the_sum_of_its_costs_in_the_parts_of_a_split() {
    for case in 0..small::cases() {
        let mut random = Random::stream(7, case);
        let problem = small::problem(&mut random, Match::Difference);
        let poses = Poses::new(&problem);
        let (layout, cap) = (poses.without_blanks(&poses.as_listed()), 1 << random.below(30));
        let parts = Gaps::new(&problem).split(|width| width.min(cap));
        let [kept, rest] = parts.map(|part| verify(&part, &layout).unwrap());
        assert_eq!(verify(&problem, &layout), Ok(kept + rest));
    }
}

#[test]
fn a_proof_with_the_wide_gaps_narrowed_finds_the_true_optimum() {
    let mut split = 0;
    for case in 0..small::cases() {
        let problem = small::problem(&mut Random::stream(8, case), Match::Difference);
        let Some([narrow, wide]) = Gaps::new(&problem).split_at_wide() else { continue };
        let found = after(&problem, |_, best, budget| {
            proof::tests::prove(&Poses::new(&narrow), &wide, best, budget);
        });
        assert_eq!(found, [brute_force::optimum(&problem); 2], "case {case}: {problem:?}");
        split += 1;
    }
    assert!(split > small::cases() / 10);
}

/// A few tiles on boards that hold every footprint, and then on some that don't.
fn for_sparse_problems(seed: u64, check: impl Fn(&Problem, i64, bool, &mut Random)) {
    let boards = [
        ("4x4", 4),
        ("3x3", 3),
        ("hex:2", 3),
        ("triangle:4", 4),
        ("2x4", 4),
        ("1x8", 4),
        ("hex:1", 3),
        ("1x4", 4),
        ("2x2", 4),
        ("triangle:2", 4),
        ("hex-of-triangles:1", 4),
    ];
    for case in 0..small::cases() / 2 {
        let mut random = Random::stream(seed, case);
        let (board, count) = boards[case as usize % boards.len()];
        let (board, mut rules): (crate::Board, _) = (board.parse().unwrap(), Rules::default());
        rules.turn = random.below(3) > 0 || board.sides() == 3;
        let palette = small::palette(&mut random, Match::Difference);
        let tiles = small::tiles(&mut random, count, board.sides(), &palette);
        let problem = Problem::new(board, tiles, rules).unwrap();
        check(
            &problem,
            brute_force::optimum(&problem),
            case as usize % boards.len() <= 3,
            &mut random,
        );
    }
}

fn prove(poses: &Poses, best: &Incumbent, budget: &Budget) {
    proof::search(poses, best, budget, 0);
}

/// Solves footprints, until the joins take over at some perimeter.
fn with_joins_from(first: usize, poses: &Poses, best: &Incumbent, budget: &Budget, solve: Solver) {
    let plane = Plane::of(poses.board(), poses.problem().rules().turn).unwrap();
    let mut joins = Joins::new(poses, plane, best);
    footprints::by_perimeter(poses, plane, best, budget, solve, &mut |_, perimeter| {
        if perimeter < first { 0 } else { joins.go_on(usize::MAX, perimeter, budget) }
    });
}

fn by_footprints(poses: &Poses, best: &Incumbent, budget: &Budget) {
    with_joins_from(usize::MAX, poses, best, budget, &prove);
}

fn by_joins(problem: &Problem, nodes: usize) -> [i64; 2] {
    let plane = Plane::of(problem.board(), problem.rules().turn).unwrap();
    after(problem, |poses, best, budget| {
        best.raise(Joins::new(poses, plane, best).go_on(nodes, 0, budget));
    })
}

#[test]
fn footprints_give_a_true_bound_and_on_a_roomy_board_the_optimum() {
    for_sparse_problems(9, |problem, optimum, is_roomy, _| {
        let [cost, bound] = after(problem, by_footprints);
        assert!((bound..=cost).contains(&optimum) && (bound == cost || !is_roomy), "{problem:?}");
    });
}

#[test]
fn footprints_that_are_left_unsolved_still_give_a_true_bound() {
    for_sparse_problems(14, |problem, optimum, _, _| {
        for first in (6..18).step_by(2) {
            let [_, bound] = after(problem, |poses, best, budget| {
                with_joins_from(first, poses, best, budget, &bound::raise);
            });
            assert!(bound <= optimum, "{first}: {problem:?}");
        }
    });
}

#[test]
fn joins_give_a_true_bound_at_any_time_and_on_a_roomy_board_the_optimum() {
    for_sparse_problems(11, |problem, optimum, is_roomy, random| {
        assert!(by_joins(problem, random.below(20))[1] <= optimum, "{problem:?}");
        let [cost, bound] = by_joins(problem, usize::MAX);
        assert!((bound..=cost).contains(&optimum) && (bound == cost || !is_roomy), "{problem:?}");
    });
}

/// The first pair is laid in the middle, which leaves no place for the second.
#[test]
fn clusters_that_find_no_place_still_hold_the_bound_down() {
    let tiles = vec![vec![0, 0, 0, 9], vec![0, 9, 0, 0], vec![0, 0, 0, 5], vec![0, 5, 0, 0]];
    let rules = Rules { turn: false, ..Rules::default() };
    let problem = Problem::new("1x4".parse().unwrap(), tiles, rules).unwrap();
    assert_eq!(by_joins(&problem, usize::MAX)[1], brute_force::optimum(&problem));
}

#[test]
fn joins_lose_nothing_when_their_threads_pause() {
    for case in 0..2 {
        let mut random = Random::stream(15, case);
        let tiles = (0..9).map(|_| (0..4).map(|_| random.below(100) as i32).collect()).collect();
        let problem = Problem::new("9x9".parse().unwrap(), tiles, Rules::default()).unwrap();
        let (mut turns, budget) = (0, Budget::start(&unhurried(3)));
        let found = after(&problem, |poses, best, _| {
            let mut joins = Joins::new(poses, Plane::of(poses.board(), true).unwrap(), best);
            while !best.proven() {
                best.raise(joins.go_on(60_000, 12, &budget));
                turns += 1;
            }
        });
        assert!(turns > 2, "{problem:?}");
        assert_eq!(found, after(&problem, by_footprints), "{problem:?}");
    }
}

/// These are past brute force, and large enough for clusters to meet in many seams.
#[test]
fn joins_and_footprints_agree() {
    for case in 0..small::cases() / 10 {
        let mut random = Random::stream(12, case);
        let (board, count) =
            [("7x7", 6), ("hex:4", 5), ("hex-of-triangles:4", 8)][case as usize % 3];
        let (board, mut rules): (crate::Board, _) = (board.parse().unwrap(), Rules::default());
        rules.turn = random.below(3) > 0 || board.sides() == 3;
        let palette: Vec<_> =
            (0..30).map(|_| random.below(100) as i32 * random.below(3) as i32).collect();
        let tiles = small::tiles(&mut random, count, board.sides(), &palette);
        let problem = Problem::new(board, tiles, rules).unwrap();
        let expected = after(&problem, by_footprints);
        assert_eq!(by_joins(&problem, usize::MAX), expected, "{problem:?}");
        for first in (6..24).step_by(2) {
            let found = after(&problem, |poses, best, budget| {
                with_joins_from(first, poses, best, budget, &prove);
            });
            assert_eq!(found, expected, "{first}: {problem:?}");
        }
    }
}
