//! What each search does on fixed puzzles, on one thread. A change that is not meant to alter a
//! search leaves these figures alone, and one that is meant to says so by changing them.

use std::ops::ControlFlow;

use tilewright_core::random::Random;
use tilewright_core::{Budget, Fingerprint};

use super::{cost, puzzles, unhurried};
use crate::search::matching::beam::Beam;
use crate::search::matching::planner::{self, Purpose};
use crate::search::matching::puzzle::Puzzle;
use crate::search::matching::tree::Tree;
use crate::search::poses::Poses;
use crate::search::symmetry::Symmetry;
use crate::{Match, Part, Problem, Rules, count};

fn framed(board: &str, colours: usize) -> Problem {
    puzzles::cut(board.parse().unwrap(), Rules::new(Match::Equal), colours, 1)
}

fn tetravex(board: &str, colours: usize) -> Problem {
    let rules = Rules { rim: None, turn: false, ..Rules::new(Match::Equal) };
    puzzles::cut(board.parse().unwrap(), rules, colours, 1)
}

#[test]
fn the_signature_of_the_count() {
    let squares = puzzles::cut("4x4".parse().unwrap(), Rules::new(Match::Opposite), 4, 1);
    let problems = [framed("3x3", 3), framed("6x6", 8), squares, tetravex("8x8", 12)];
    let signature = problems.map(|problem| {
        let found = count(&problem, &unhurried(1)).unwrap();
        (found.distinct, found.placements)
    });
    assert_eq!(signature, [(2, 21), (1, 1490), (61, 116463), (1, 189162)]);
}

#[test]
fn the_signature_of_the_tree_with_mismatches() {
    let signature = [(framed("4x4", 6), 2), (tetravex("4x4", 8), 1)].map(|(problem, allowance)| {
        let (poses, budget) = (Poses::new(&problem), Budget::start(&unhurried(1)));
        let (puzzle, symmetry) = (Puzzle::new(&poses), Symmetry::new(&poses, &budget).unwrap());
        let choice = planner::best(&puzzle, &symmetry, allowance, Purpose::Solving, &budget);
        let mut tree = Tree::new(&choice, Part::WHOLE, &budget);
        let (_, leaves) = tree.search(u64::MAX, &budget, |leaves: &mut u64, _| {
            *leaves += 1;
            ControlFlow::Continue(())
        });
        (leaves[0], tree.placements())
    });
    assert_eq!(signature, [(12, 5025), (2, 736)]);
}

/// A beam's width fixes its number of nodes, so the layout stands for which nodes they were.
#[test]
fn the_signature_of_the_beam() {
    let signature =
        [(framed("12x12", 14), 300), (tetravex("9x9", 8), 5000)].map(|(problem, width)| {
            let (poses, budget) = (Poses::new(&problem), Budget::start(&unhurried(1)));
            let puzzle = Puzzle::new(&poses);
            let beam = Beam::new(&puzzle, &budget).unwrap();
            let layout = beam.run(width, &mut Random::new(0), &budget).unwrap();
            let mut hash = Fingerprint::default();
            for pose in &layout {
                hash.number(pose.tile as i64).number(pose.turn as i64);
            }
            format!("{} {}", cost(&problem, &layout), hash.finish())
        });
    assert_eq!(signature, ["20 6b6fa15d4811b3f5", "8 5c5dc7a54a4a0f37"]);
}
