//! Making boards: at random, as levels with a proven par, or by difficulty.

mod dealer;
mod grade;
mod par;
mod recipe;
#[cfg(test)]
mod tests;

use std::iter::{from_fn, once_with};
use std::sync::Arc;

use tilewright_core::{Options, Result};

use self::dealer::Dealer;
pub use self::grade::Grade;
use self::par::Designer;
pub use self::recipe::{Level, Recipe};
use crate::{difficulty, solve};

type Levels = Box<dyn Iterator<Item = Result<Level>> + Send>;

/// Makes boards, none of which is finished already. They are the same for the options' seed on
/// every machine.
///
/// With a par, each board has the whole time limit. If that runs out, the last item is an error
/// that names the optima that were seen.
///
/// ```
/// # use tilewright_core::Options;
/// # use tilewright_flood::{Recipe, generate};
/// let mut recipe = Recipe::new(8, 8, 4);
/// recipe.moves = Some(5..=5);
/// let level = generate(&recipe, &Options::default())?.next().unwrap()?;
/// assert_eq!(level.answer.unwrap().cost, 5);
/// # Ok::<(), tilewright_core::Error>(())
/// ```
pub fn generate(
    recipe: &Recipe,
    options: &Options,
) -> Result<impl Iterator<Item = Result<Level>> + Send + use<>> {
    let dealer = Arc::new(Dealer::new(recipe, options.seed)?);
    let candidates = recipe.grade.map_or(1, |_| Grade::candidates(recipe.rows * recipe.cols));
    let designed = |par, count: usize, first_walk| -> Levels {
        let wanted = count.saturating_mul(candidates);
        Box::new(Designer::new(dealer.clone(), par, wanted, first_walk, options))
    };
    let levels: Levels = match (par::reachable(recipe)?, &recipe.moves) {
        (pars, Some(_)) if recipe.graded => {
            let of_par = |(par, count)| designed(par..=par, count, par << 32);
            let parts: Vec<_> =
                grade::spread(&pars, recipe.count).into_iter().map(of_par).collect();
            Box::new(parts.into_iter().flatten())
        }
        (pars, moves) if recipe.graded || moves.is_some() => designed(pars, recipe.count, 0),
        _ => Box::new((0..).map(move |number| {
            let problem = dealer.deal(&mut dealer.random(number))?;
            Ok(Level { problem, answer: None, difficulty: None })
        })),
    };
    let levels = picked(levels, recipe.grade, candidates, options.clone());
    let levels = until_failure(levels.take(recipe.count));
    Ok::<Levels, _>(if recipe.graded { Box::new(rising(levels)) } else { Box::new(levels) })
}

/// One level of the grade for each few candidates.
fn picked(
    mut levels: Levels,
    grade: Option<Grade>,
    candidates: usize,
    mut options: Options,
) -> Levels {
    let Some(grade) = grade else { return levels };
    options.fast = true;
    Box::new(from_fn(move || {
        // Where no par was asked for, a fast answer stands in for it.
        let estimate = |Level { problem, difficulty: known, .. }: &Level| {
            known.unwrap_or_else(|| difficulty(problem, solve(problem, &options).cost))
        };
        let levels: Result<Vec<Level>> = levels.by_ref().take(candidates).collect();
        Some(levels.map(|mut levels| {
            levels.sort_by_cached_key(estimate);
            levels.swap_remove(grade.place(candidates))
        }))
    }))
}

/// Asks for no level after an error, which is the last item.
fn until_failure(
    mut levels: impl Iterator<Item = Result<Level>>,
) -> impl Iterator<Item = Result<Level>> {
    let mut failed = false;
    from_fn(move || (!failed).then(|| levels.next())?.inspect(|level| failed = level.is_err()))
}

/// Makes all the levels when the first is asked for, and gives the easiest first.
fn rising(levels: impl Iterator<Item = Result<Level>>) -> impl Iterator<Item = Result<Level>> {
    let sorted = move || {
        let mut levels: Vec<_> = levels.collect();
        levels.sort_by_key(|level| level.as_ref().map(|level| level.difficulty).map_err(drop));
        levels
    };
    once_with(sorted).flatten()
}
