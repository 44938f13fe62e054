//! The player's difficulty, against the exact expectation and against what brute force finds.

use super::{Case, for_cases, puzzles, unhurried};
use crate::{Match, Problem, Recipe, Rules, difficulty, generate, generate_graded};

#[test]
fn just_the_puzzles_with_a_perfect_layout_have_a_difficulty_however_tiles_are_listed() {
    for_cases(9, |Case { problem, fewest, .. }, random| {
        let rating = difficulty(problem).unwrap();
        assert_eq!(rating.is_some(), *fewest == 0, "{problem:?}");
        assert!(rating.is_none_or(|rating| (0.0..12.0).contains(&rating)));
        if problem.rules().pins.is_empty() {
            assert_eq!(difficulty(&puzzles::relisted(problem, random)).unwrap(), rating);
        }
    });
}

/// Only one of the n dominoes can start the chain. The one that is k from its end wastes k tiles,
/// and comes before the right one in every other game: n + n (n - 1) / 4 tiles on average.
#[test]
fn a_chain_is_as_hard_as_it_should_be() {
    let tiles = (0..21).map(|link| vec![0, link + 2, 0, link + 1]).collect();
    let rules = Rules { rim: None, turn: false, ..Rules::new(Match::Equal) };
    let chain = Problem::new("1x21".parse().unwrap(), tiles, rules).unwrap();
    let rating = difficulty(&chain).unwrap().unwrap();
    assert!((rating - 6.0_f64.log2()).abs() < 0.1, "{rating}");
}

#[test]
fn fewer_symbols_make_a_lone_solution_harder_to_find() {
    let rules = Rules { rim: None, turn: false, ..Rules::new(Match::Equal) };
    let rate = |colours| {
        let problem = puzzles::cut("7x7".parse().unwrap(), rules.clone(), colours, 1);
        difficulty(&problem).unwrap().unwrap()
    };
    let ratings = [100, 20, 12, 9].map(rate);
    assert!(ratings.is_sorted_by(|easy, hard| easy + 0.5 < *hard), "{ratings:?}");
}

#[test]
fn a_graded_pack_has_the_same_puzzles_in_rising_difficulty() {
    let rules = Rules::new(Match::Opposite);
    let recipe = Recipe { rules, count: 8, ..Recipe::new("3x3".parse().unwrap()) };
    let pack = generate_graded(&recipe, &unhurried(1)).unwrap();
    assert_eq!(generate_graded(&recipe, &unhurried(3)).unwrap(), pack);
    assert!(pack.is_sorted_by(|easy, hard| easy.1 <= hard.1) && pack[0].1 < pack[7].1);
    for problem in generate(&recipe, &unhurried(1)).unwrap().map(Result::unwrap) {
        let rating = difficulty(&problem).unwrap().unwrap();
        assert!(pack.contains(&(problem, rating)));
    }
}
