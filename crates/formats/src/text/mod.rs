//! Files as people save them: the one layer under every reader of both games.
//!
//! [`Lines`] streams a file in any common encoding, without its blank lines and comments. A line
//! splits into [`Cells`], a run of lines into JSON [`Documents`]. Everything keeps its position, so
//! that a reader can say where a fault lies.

mod cells;
mod columns;
mod decode;
mod documents;
mod json;
mod lines;
mod matrix;
mod numbers;
mod output;
mod records;

pub use cells::{Cells, characters, folded};
pub use columns::{are_numbered, check_not_total, counts_up, data_columns, names_an_id};
pub use documents::{Document, Documents};
pub use json::Json;
pub use lines::{Gap, Line, Lines};
pub use matrix::Brackets;
pub use numbers::{integer, is_number, natural};
pub use output::{as_cell, csv_cell, printable, quoted};
pub use records::{Field, Records, Stated};
pub use tilewright_core::plural;
