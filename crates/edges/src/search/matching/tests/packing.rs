//! The packed backtracker alone, from the root, so that it and not the splitting of the tree takes
//! every step.

use tilewright_core::Budget;
use tilewright_core::random::Random;

use super::{Case, brute_force, for_cases, puzzles, unhurried};
use crate::search::matching::backtracker::{Advance, Backtracker};
use crate::search::matching::order::Sweep;
use crate::search::matching::packed::{Packed, Tables, sample};
use crate::search::matching::plan::Plan;
use crate::search::matching::puzzle::Puzzle;
use crate::search::poses::Poses;
use crate::search::symmetry::Symmetry;
use crate::{Match, Pose, Problem, Rules};

/// Holds the leaves against all perfect layouts. Returns the tables, and the placements.
fn check(problem: &Problem, sweep: Sweep, layouts: &[Vec<Pose>]) -> Option<(Tables, u64)> {
    let (poses, budget) = (Poses::new(problem), Budget::start(&unhurried(1)));
    let (puzzle, symmetry) = (Puzzle::new(&poses), Symmetry::new(&poses, &budget).unwrap());
    let plan = Plan::new(&puzzle, &symmetry, 0, sweep);
    let mut packed = Packed::new(Tables::new(&plan)?.into());
    packed.enter(&[]);
    let mut leaves = Vec::new();
    while packed.advance(&mut { u64::MAX }) == Advance::Leaf {
        leaves.push(puzzle.layout(&plan.order.cells, &packed.path()));
    }
    super::assert_same(&plan, &symmetry, &leaves, layouts);
    Some((Tables::new(&plan)?, packed.placements()))
}

#[test]
fn its_leaves_are_those_of_brute_force() {
    for_cases(4, |Case { problem, fewest, cheapest }, random| {
        let sweep = Sweep::ALL[random.below(Sweep::ALL.len())];
        check(problem, sweep, if *fewest == 0 { cheapest } else { &[] });
    });
}

/// Many colours share keys, and on a free rim most of them have no mates. A tile with one edge changed
/// is added or takes its original's place, so that some layouts only just fail.
#[test]
fn so_they_are_with_many_colours() {
    let mut random = Random::new(0);
    for seed in 0..400 {
        let matching = [Match::Equal, Match::Opposite][seed / 2 % 2];
        let rules = Rules { rim: None, turn: seed % 2 == 0, ..Rules::new(matching) };
        let problem = puzzles::cut("3x4".parse().unwrap(), rules, 8 + seed / 12, seed as u64);
        let mut tiles: Vec<_> = problem.tiles().map(<[i32]>::to_vec).collect();
        let mut changed = tiles[0].clone();
        changed[random.below(4)] = 1 + random.below(40) as i32;
        match random.below(3) {
            0 => tiles[0] = changed,
            1 => tiles.push(changed),
            _ => {}
        }
        let problem =
            Problem::new(problem.board().clone(), tiles, problem.rules().clone()).unwrap();
        check(&problem, Sweep::ALL[seed % 5], &brute_force::perfect(&problem));
    }
}

#[test]
fn a_sample_is_exact_where_it_holds_every_node_and_close_where_it_holds_few() {
    let problem = puzzles::cut("4x5".parse().unwrap(), Rules::new(Match::Equal), 4, 0);
    let (_, layouts) = brute_force::cheapest(&problem, 1_000_000).unwrap();
    let (tables, placements) = check(&problem, Sweep::Patch, &layouts).unwrap();
    assert_eq!(sample::placements(&tables, sample::MOST_SAMPLES), placements as f64);
    let ratio = sample::placements(&tables, 64) / placements as f64;
    assert!(ratio != 1.0 && (0.5..2.0).contains(&ratio), "{ratio}");
}
