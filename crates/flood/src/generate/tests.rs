use std::collections::HashSet;
use std::num::NonZeroUsize;

use super::*;
use crate::verify;

fn levels(recipe: &Recipe, threads: usize) -> Vec<Result<Level>> {
    let mut options = Options::default();
    (options.time_limit, options.threads) = (None, NonZeroUsize::new(threads));
    generate(recipe, &options).unwrap().collect()
}

#[test]
fn no_board_is_finished() {
    let boards = levels(&Recipe { count: 200, ..Recipe::new(1, 2, 2) }, 1);
    assert_eq!(boards.len(), 200);
    assert!(boards.iter().all(|level| !level.as_ref().unwrap().problem.board().is_flooded()));
}

#[test]
fn levels_differ_and_have_their_par_on_any_number_of_threads() {
    // Random boards of this size take 10 to 16 moves.
    for par in [1..=1, 4..=5, 12..=12, 19..=19] {
        let recipe = Recipe { count: 3, moves: Some(par.clone()), ..Recipe::new(9, 9, 6) };
        let made = levels(&recipe, 1);
        assert_eq!(made, levels(&recipe, 2));
        let mut boards = HashSet::new();
        for Level { problem, answer, .. } in made.into_iter().map(Result::unwrap) {
            let moves = verify(&problem, &answer.unwrap().moves).unwrap();
            assert!(par.contains(&moves));
            assert_eq!(solve(&problem, &Options::default()).lower_bound, moves);
            boards.insert(problem.fingerprint());
        }
        assert_eq!(boards.len(), 3);
    }
}

#[test]
fn running_out_of_levels_names_the_optima_seen() {
    let made = levels(&Recipe { count: 5, moves: Some(1..=1), ..Recipe::new(1, 2, 2) }, 1);
    let [Ok(_), Ok(_), Err(error)] = &made[..] else { panic!("{made:?}") };
    assert_eq!(
        error.cause(),
        "only repeats came up after 2 of 5 boards with par 1; the optima seen were 1"
    );
}

#[test]
fn an_impossible_recipe_is_refused_at_once() {
    let recipe = Recipe::new(3, 3, 4);
    for recipe in [
        Recipe { moves: Some(9..=9), ..recipe.clone() },
        Recipe { moves: Some(0..=0), ..recipe.clone() },
        Recipe { colours: 1, ..recipe.clone() },
        Recipe { rows: 1, cols: 1, ..recipe },
    ] {
        assert!(generate(&recipe, &Options::default()).is_err(), "{recipe:?}");
    }
}

#[test]
fn pars_are_spread_from_end_to_end() {
    assert_eq!(grade::spread(&(10..=22), 1), [(16, 1)]);
    assert_eq!(grade::spread(&(10..=22), 3), [(10, 1), (16, 1), (22, 1)]);
    assert_eq!(grade::spread(&(4..=6), 3), [(4, 1), (5, 1), (6, 1)]);
    assert_eq!(grade::spread(&(4..=6), 30), [(4, 10), (5, 10), (6, 10)]);
    assert_eq!(grade::spread(&(4..=4), 2), [(4, 2)]);
    assert_eq!(grade::spread(&(4..=6), 0), []);
}

#[test]
fn a_graded_pack_rises_and_has_every_par_on_any_number_of_threads() {
    let recipe = Recipe { count: 20, moves: Some(5..=14), graded: true, ..Recipe::new(8, 8, 5) };
    let pack = levels(&recipe, 1);
    assert_eq!(pack, levels(&recipe, 2));
    let pack: Vec<Level> = pack.into_iter().map(Result::unwrap).collect();
    assert!(pack.is_sorted_by_key(|level| level.difficulty));
    let mut pars = Vec::new();
    for Level { problem, answer, difficulty: rating } in pack {
        pars.push(verify(&problem, &answer.unwrap().moves).unwrap());
        assert_eq!(rating, Some(difficulty(&problem, solve(&problem, &Options::default()).cost)));
    }
    pars.sort_unstable();
    assert!(pars.into_iter().eq((5..=14).flat_map(|par| [par; 2])));
}

#[test]
fn grades_are_in_order() {
    let rating = |&grade: &Grade| {
        let level = levels(&Recipe { grade: Some(grade), ..Recipe::new(8, 8, 5) }, 1).remove(0);
        let problem = level.unwrap().problem;
        difficulty(&problem, solve(&problem, &Options::default()).cost)
    };
    assert!(Grade::ALL.iter().map(rating).is_sorted_by(|a, b| a < b));
}
