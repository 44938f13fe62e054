//! Files as people save them: the one layer under every reader of both games.
//!
//! `Lines` streams a file in any common encoding, without its blank lines and comments. A line
//! splits into cells, a run of lines into JSON documents. Everything keeps its position, so that a
//! reader can say where a fault lies.

mod address;
mod cells;
mod columns;
mod decode;
mod documents;
mod json;
mod line;
mod lines;
mod matrix;
mod names;
mod notes;
mod numbers;
mod output;
mod records;

pub(crate) use address::Address;
pub(crate) use columns::{
    are_numbered, check_not_total, counts_up, data_columns, named_sides, names_an_id,
};
pub(crate) use documents::Documents;
pub(crate) use json::{Document, Json};
pub(crate) use line::{Gap, Line, heights};
pub(crate) use lines::Lines;
pub(crate) use matrix::Brackets;
pub(crate) use names::{characters, folded, is_colour_word, is_missing, is_slip_for};
pub(crate) use notes::{Notes, doubt, input_format, too_large};
pub(crate) use numbers::{could_be_thousands, is_number};
pub use numbers::{integer, natural};
pub use output::{as_cell, csv_cell, printable, quoted};
pub use records::Stated;
pub(crate) use records::{Field, Records};
pub use tilewright_core::plural;
