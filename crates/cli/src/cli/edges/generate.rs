//! `edges generate`.

use tilewright_core::{Error, Result};
use tilewright_edges::{Match, Recipe, Rules, generate};
use tilewright_formats::edges::Rim;
use tilewright_formats::edges::{to_json, write};

use crate::cli::args::Format;
use crate::cli::args::edges::GenerateArgs;
use crate::cli::generate::{self as shared, Plan};
use crate::cli::status::Outcome;

pub fn run(args: &GenerateArgs) -> Outcome {
    let format = args.format.or_else(|| Format::of_name(args.output.as_deref()?));
    let format = format.unwrap_or(Format::Json);
    if format != Format::Json && args.count > 1 {
        return Err(Error::new("a table holds one problem: use --format json for more").into());
    }
    let options = shared::options(&args.budget);
    let texts = generate(&recipe(args)?, &options)?.map(|problem| {
        problem.map(|problem| match format {
            Format::Text => write::table(&problem),
            // Generated edges are numbers, which need no quotes.
            Format::Csv => write::table(&problem).replace(' ', ","),
            _ => to_json(&problem),
        })
    });
    Plan::open(args.output.as_deref(), args.count, args.unique)?.write(
        &args.budget,
        &options,
        texts,
    )
}

fn recipe(args: &GenerateArgs) -> Result<Recipe> {
    let mut recipe = Recipe::new(args.board.clone());
    let implied = if args.unique { Match::Equal } else { Match::Difference };
    recipe.rules = Rules::new(args.rules.matching.unwrap_or(implied));
    recipe.rules.turn = !args.rules.no_turn;
    recipe.rules.rim = args.rules.rim.as_ref().map_or(Ok(recipe.rules.rim), rim_value)?;
    recipe.colours = args.colours;
    recipe.unique = args.unique;
    recipe.count = args.count;
    Ok(recipe)
}

fn rim_value(rim: &Rim) -> Result<Option<i32>> {
    let Rim::Shows(symbol) = rim else { return Ok(None) };
    let cause = "generated edges are numbers, so --rim takes a number or `free`";
    symbol.parse().map(Some).map_err(|_| Error::new(cause))
}
