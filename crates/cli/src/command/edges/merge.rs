//! `edges merge`.

use tilewright_library::edges::{CountRecord, Parts};
use tilewright_library::{json, table};

use super::count::describe;
use crate::command::args::edges::MergeArgs;
use crate::command::console::Console;
use crate::command::format::Format;
use crate::command::input::Input;
use crate::command::output::{Output, Replace};
use crate::command::status::{Outcome, Status};

pub fn run(args: &MergeArgs) -> Outcome {
    let inputs: Vec<_> = args.parts.iter().map(|path| Input::new(path)).collect();
    let mut parts = Parts::default();
    inputs.iter().try_for_each(|input| input.read(|bytes| parts.read(bytes)))?;
    let (records, path) = (parts.merge()?, args.output.as_deref());
    let (format, columns) = (Format::Text.unless(args.format, path), CountRecord::columns());
    let mut console = Console::new(Output::open(path, &inputs, Replace::AsWritten)?, None);
    if format.is_table() {
        console.line(format.header(&columns))?;
    }
    for record in &records {
        console.line(match format {
            Format::Text => describe(record, console.output.paint()),
            Format::Json => json::line(record)?,
            _ => table::row(record, &columns)?,
        })?;
    }
    console.finish().map(|()| Status::Answered)
}
