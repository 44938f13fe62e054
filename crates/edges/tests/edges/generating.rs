//! Generated problems: repeatable, solvable, and unique where that is asked for.

use std::collections::BTreeSet;

use tilewright_edges::{Match, Problem, Recipe, Rules, count, generate, solve};

use crate::unhurried;

pub fn recipe(board: &str, matching: Match, colours: Option<usize>) -> Recipe {
    let mut recipe = Recipe::new(board.parse().unwrap());
    (recipe.rules, recipe.colours) = (Rules::new(matching), colours);
    recipe
}

fn all(recipe: &Recipe, seed: u64, threads: usize) -> Vec<Problem> {
    let mut options = unhurried(threads);
    options.seed = seed;
    generate(recipe, &options).unwrap().map(Result::unwrap).collect()
}

pub fn first(recipe: &Recipe, seed: u64) -> Problem {
    all(recipe, seed, 1).remove(0)
}

fn values(problem: &Problem) -> Vec<i32> {
    Vec::from_iter(BTreeSet::from_iter(problem.tiles().flatten().copied()))
}

#[test]
fn a_seed_gives_the_same_tiles_in_every_release() {
    let tiles = |matching| {
        Vec::from_iter(first(&recipe("1x2", matching, Some(9)), 7).tiles().flatten().copied())
    };
    assert_eq!(tiles(Match::Difference), [6, 0, 7, 0, 7, 7, 5, 7]);
    assert_eq!(tiles(Match::Equal), [0, 0, 0, 1, 0, 1, 0, 0]);
    assert_eq!(tiles(Match::Opposite), [-4, 1, 8, -6, -8, 8, 6, -7]);
}

/// Repairs follow the first layouts that a count meets, so these pin the order of its leaves.
#[test]
fn a_seed_gives_the_same_unique_puzzle_in_every_release() {
    let (framed, tetravex) = ((Match::Equal, Some(0), true), (Match::Equal, None, false));
    let squares = (Match::Opposite, None, true);
    for (board, (matching, rim, turn), colours, fingerprint) in [
        ("3x3", squares, 4, "7c46791b2ef9f58f"),
        ("4x4", squares, 6, "4c92233c166bd38d"),
        ("4x4", squares, 5, "89fd607ca7eed9eb"),
        ("5x5", framed, 8, "1db3fc6a999442d7"),
        ("hex:2", framed, 6, "7956b604bda78196"),
        ("6x6", tetravex, 8, "43579182df6acb6d"),
        ("8x8", tetravex, 13, "4c71f0057be37892"),
    ] {
        let mut recipe = recipe(board, matching, Some(colours));
        (recipe.rules.rim, recipe.rules.turn, recipe.unique) = (rim, turn, true);
        assert_eq!(first(&recipe, 5).fingerprint(), fingerprint, "{board} {colours}");
    }
}

#[test]
fn symbols_name_the_colours_and_change_nothing_else() {
    let named = |matching, names: &[&str]| {
        let mut recipe = recipe("3x3", matching, None);
        recipe.symbols = names.iter().map(|&name| name.into()).collect();
        generate(&recipe, &unhurried(1)).and_then(|mut problems| problems.next().unwrap())
    };
    let halves = named(Match::Opposite, &["cat", "dog"]).unwrap();
    assert_eq!([1, -2].map(|value| halves.symbol(value)), ["cat/head", "dog/tail"]);
    assert_eq!(
        halves.fingerprint(),
        first(&recipe("3x3", Match::Opposite, Some(2)), 0).fingerprint()
    );
    let framed = named(Match::Equal, &["red", "sky blue"]).unwrap();
    assert_eq!([0, 1, 2].map(|value| framed.symbol(value)), ["0", "red", "sky blue"]);
    for names in [["a", "A"], ["a", ""], ["a", "7"], ["a", "b/c"], ["a", "b+"], ["a", "-"]] {
        assert!(named(Match::Equal, &names).is_err(), "{names:?}");
    }
    assert!(named(Match::Difference, &["a"]).is_err());
}

#[test]
fn the_problems_of_a_batch_differ_and_do_not_depend_on_the_threads() {
    let mut recipe = recipe("4x4", Match::Equal, Some(5));
    (recipe.count, recipe.unique) = (5, true);
    let problems = all(&recipe, 3, 1);
    assert_eq!(BTreeSet::from_iter(problems.iter().map(Problem::fingerprint)).len(), 5);
    assert_eq!(all(&recipe, 3, 4), problems);
    assert_ne!(all(&recipe, 4, 1), problems);
}

#[test]
fn the_values_are_the_colours_and_the_rim() {
    assert_eq!(values(&first(&recipe("6x6", Match::Difference, Some(3)), 0)), [0, 1, 2]);
    assert_eq!(values(&first(&recipe("6x6", Match::Opposite, Some(2)), 0)), [-2, -1, 1, 2]);
    let mut framed = recipe("6x6", Match::Equal, Some(3));
    assert_eq!(values(&first(&framed, 0)), [0, 1, 2, 3]);
    framed.rules.rim = Some(2);
    let problem = first(&framed, 0);
    assert_eq!(values(&problem), [1, 2, 3, 4]);
    assert_eq!(problem.tiles().flatten().filter(|&&edge| edge == 2).count(), 24);
}

#[test]
fn puzzles_of_every_shape_and_rule_are_solvable_and_unique_if_asked() {
    let boards = [
        ("1x1", 0),
        ("3x3", 4),
        ("2x5", 2),
        ("hex:1", 6),
        ("triangle:3", 3),
        ("hex-of-triangles:1", 6),
    ];
    let rules =
        [(Match::Equal, Some(0), true), (Match::Opposite, None, true), (Match::Equal, None, false)];
    for (board, turns) in boards {
        for (matching, rim, turn) in rules {
            let mut recipe = recipe(board, matching, None);
            (recipe.rules.rim, recipe.rules.turn) = (rim, turn);
            assert_eq!(solve(&first(&recipe, 0), &unhurried(1)).cost, 0);
            recipe.unique = true;
            let found = count(&first(&recipe, 0), &unhurried(1)).unwrap();
            assert_eq!(found.distinct, 1, "{board} {matching}");
            assert!(
                turns == 0 || found.count == if turn { turns } else { 1 },
                "{board} {matching}"
            );
        }
    }
}

#[test]
fn an_impossible_recipe_is_refused() {
    let refusal = |recipe: &Recipe| {
        let made =
            generate(recipe, &unhurried(1)).and_then(|mut problems| problems.next().unwrap());
        made.unwrap_err().to_string()
    };
    assert!(refusal(&recipe("2x2", Match::Equal, Some(0))).contains("number of colours"));
    let mut unique = recipe("2x2", Match::Difference, Some(1));
    unique.unique = true;
    assert!(refusal(&unique).starts_with("only a matching puzzle"));
    unique.rules = Rules::new(Match::Equal);
    assert_eq!(
        refusal(&unique),
        "found no puzzle of 1 colour with just one solution: give more colours"
    );
}
