//! What the settings mean for Flood-It.

use tilewright_core::{Budget, Result};
use tilewright_flood::{Board, Problem, Recipe, Rules};
use tilewright_formats::flood::ReadOptions;

use crate::Settings;

/// The classic game's board.
const SIZE: (usize, usize) = (14, 14);
const COLOURS: usize = 6;

pub(super) fn read_options(settings: &Settings) -> Result<ReadOptions> {
    let Rules { wrap, diagonal, free, .. } = rules(settings, Rules::default());
    let mut options = ReadOptions::default();
    options.format = settings.input_format.as_deref().map(str::parse).transpose()?;
    (options.wrap, options.diagonal, options.free) = (wrap, diagonal, free);
    options.start = settings.start;
    options.lattice = settings.lattice;
    options.finish = settings.finish.clone();
    options.moves_left = settings.moves_left;
    options.size = settings.size;
    options.colours = settings.colours;
    options.memory_limit = Some(Budget::start(&settings.options()).memory());
    Ok(options)
}

pub(super) fn recipe(settings: &Settings) -> Recipe {
    let (rows, cols) = settings.size.unwrap_or(SIZE);
    let mut recipe = Recipe::new(rows, cols, settings.colours.unwrap_or(COLOURS));
    recipe.count = settings.count.unwrap_or(recipe.count);
    recipe.moves = settings.moves.clone();
    recipe.graded = settings.graded.unwrap_or(recipe.graded);
    recipe.grade = settings.difficulty;
    recipe.finish = settings.finish.clone();
    recipe.rules = rules(settings, recipe.rules);
    recipe
}

/// The game on a board, by the settings' rules.
pub fn on(board: Board, settings: &Settings) -> Result<Problem> {
    let problem = Problem::new(board, rules(settings, Rules::default()))?;
    with_goals(problem, settings.finish.as_deref(), settings.moves_left)
}

/// The same board and name, with the rules that the settings change.
pub fn under(problem: &Problem, settings: &Settings) -> Result<Problem> {
    let changed = Problem::new(problem.board().clone(), rules(settings, *problem.rules()))?;
    let changed = problem.name().into_iter().fold(changed, Problem::with_name);
    let own_finish = problem.finish().map(|colour| problem.board().name(colour));
    let finish = settings.finish.as_deref().or(own_finish);
    let changed = with_goals(changed, finish, settings.moves_left.or(problem.moves_left()))?;
    Ok(if problem.is_lost() && settings.moves_left.is_none() { changed.lost() } else { changed })
}

fn with_goals(problem: Problem, finish: Option<&str>, moves_left: Option<u64>) -> Result<Problem> {
    let problem = finish.into_iter().try_fold(problem, Problem::with_finish)?;
    Ok(moves_left.into_iter().fold(problem, Problem::with_moves_left))
}

fn rules(settings: &Settings, mut rules: Rules) -> Rules {
    rules.start = settings.start.unwrap_or(rules.start);
    rules.lattice = settings.lattice.unwrap_or(rules.lattice);
    rules.wrap = settings.wrap.unwrap_or(rules.wrap);
    rules.diagonal = settings.diagonal.unwrap_or(rules.diagonal);
    rules.free = settings.free.unwrap_or(rules.free);
    rules
}
