//! `edges generate`.

use tilewright_core::Error;
use tilewright_formats::edges::write;
use tilewright_library::Edges;

use crate::command::args::edges::GenerateArgs;
use crate::command::args::settings;
use crate::command::format::Format;
use crate::command::generate;
use crate::command::status::Outcome;

pub fn run(args: &GenerateArgs) -> Outcome {
    let (settings, path) = (settings::<Edges>(args)?, args.output.as_deref());
    let format = Format::Json.unless(args.format, path);
    if format != Format::Json && settings.count > Some(1) {
        return Err(Error::new("a table holds one problem: use --format json for more").into());
    }
    generate::run::<Edges>(&settings, path, |index, level, _| match format {
        Format::Json => level.to_json(index),
        Format::Text => Ok(write::table(&level.problem)),
        _ => {
            // Generated edges are numbers, or names that need no quotes.
            let symbol = |&edge: &i32| level.problem.symbol(edge);
            let row = |tile: &[i32]| Vec::from_iter(tile.iter().map(symbol)).join(",");
            Ok(Vec::from_iter(level.problem.tiles().map(row)).join("\n"))
        }
    })
}
