//! What the settings mean for the Tile Game.

use tilewright_core::{Result, Setting, Value};
use tilewright_edges::{Match, Recipe, Rules};
use tilewright_formats::edges::{ReadOptions, Rim};

use crate::Settings;
use crate::settings::about;

pub(super) fn read_options(settings: &Settings) -> Result<ReadOptions> {
    let mut options = ReadOptions::default();
    options.format = settings.input_format.as_deref().map(str::parse).transpose()?;
    options.board = settings.board.clone();
    options.matching = settings.r#match;
    options.rim = settings.rim.clone();
    options.turn = settings.turn;
    options.edge_order = settings.edge_order;
    options.ignore_pins = settings.ignore_pins == Some(true);
    options.puzzle = settings.puzzle == Some(true);
    Ok(options)
}

pub(super) fn recipe(settings: &Settings) -> Result<Recipe> {
    let board = settings.board.clone();
    let mut recipe =
        Recipe::new(board.ok_or_else(|| about(Setting::new("board", Value::Any), "give one"))?);
    recipe.unique = settings.unique == Some(true);
    recipe.colours = settings.colours;
    recipe.count = settings.count.unwrap_or(recipe.count);
    let names = settings.symbols.iter().flat_map(|names| names.split(','));
    recipe.symbols = names.map(|name| name.trim().into()).collect();
    let is_puzzle = recipe.unique || settings.graded == Some(true) || settings.symbols.is_some();
    let implied = if is_puzzle { Match::Equal } else { Match::Difference };
    recipe.rules = Rules::new(settings.r#match.unwrap_or(implied));
    recipe.rules.turn = settings.turn.unwrap_or(recipe.rules.turn);
    recipe.rules.rim = settings.rim.as_ref().map_or(Ok(recipe.rules.rim), rim_value)?;
    Ok(recipe)
}

fn rim_value(rim: &Rim) -> Result<Option<i32>> {
    let Rim::Shows(symbol) = rim else { return Ok(None) };
    let refusal = "generated edges are numbers, so give a number or `free`";
    symbol.parse().map(Some).map_err(|_| about(Setting::word("rim", symbol), refusal))
}
