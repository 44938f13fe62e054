//! Reading and writing problems and layouts.

mod answers;
mod collection;
mod fuzz;
mod json;
mod misreads;
mod outside;
mod suites;
mod tables;

use tilewright_core::Result;
use tilewright_edges::{Problem, verify};
use tilewright_formats::edges::read_answers;
use tilewright_formats::edges::{ReadOptions, read};

use crate::files;

/// The tiles of the Tile Game's own example, whose cheapest layout costs 18.
const EXAMPLE: &str = "1 2 7 9\n3 6 5 2\n2 2 3 8\n4 3 0 1\n";

/// Options as the command line spells them, without the dashes: `board=2x2 no-turn`.
fn options(flags: &str) -> ReadOptions {
    let mut options = ReadOptions::default();
    for flag in flags.split_whitespace() {
        match flag.split_once('=').unwrap_or((flag, "")) {
            ("format", name) => options.format = Some(name.parse().unwrap()),
            ("board", shape) => options.board = Some(shape.parse().unwrap()),
            ("match", rule) => options.matching = Some(rule.parse().unwrap()),
            ("rim", rim) => options.rim = Some(rim.parse().unwrap()),
            ("order", order) => options.edge_order = Some(order.parse().unwrap()),
            ("no-turn", _) => options.turn = Some(false),
            ("no-pins", _) => options.ignore_pins = true,
            ("puzzle", _) => options.puzzle = true,
            other => panic!("{other:?} is no flag"),
        }
    }
    options
}

/// Every problem of a file, good or bad, and the notes.
fn read_all(bytes: impl AsRef<[u8]>, flags: &str) -> (Vec<Result<Problem>>, String) {
    match read(files::input(bytes), &options(flags)) {
        Ok(mut reader) => (reader.by_ref().collect(), files::told(&reader.take_note_list())),
        Err(error) => (vec![Err(error)], String::new()),
    }
}

fn problem(text: &str, flags: &str) -> Problem {
    let [problem] = read_all(text, flags).0.try_into().expect("one problem");
    problem.unwrap()
}

fn fault(text: &str, flags: &str) -> String {
    read_all(text, flags).0.remove(0).expect_err(text).to_string()
}

/// The cost of the first layout in a file.
fn score(problem: &Problem, answers: impl AsRef<[u8]>) -> Result<u64> {
    let claim = read_answers(files::input(answers))?.next().expect("an answer")?;
    verify(problem, &claim.layout(problem)?)
}
