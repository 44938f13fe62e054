//! Reading and writing boards and answers.

mod answers;
mod boards;
mod faults;
mod fuzz;
mod misreads;
mod outside;
mod programs;

use tilewright_core::Result;
use tilewright_core::random::Random;
use tilewright_flood::Problem;
use tilewright_formats::flood::{Format, ReadOptions, read};

use crate::files;

/// Every problem of a file, good or bad, and the notes.
fn read_all(bytes: impl AsRef<[u8]>, format: Option<Format>) -> (Vec<Result<Problem>>, String) {
    let mut options = ReadOptions::default();
    options.format = format;
    match read(files::input(bytes), &options) {
        Ok(mut reader) => (reader.by_ref().collect(), files::told(&reader.take_note_list())),
        Err(error) => (vec![Err(error)], String::new()),
    }
}

fn problems(text: &str) -> Vec<Problem> {
    read_all(text, None).0.into_iter().map(Result::unwrap).collect()
}

fn problem(text: &str) -> Problem {
    let [problem] = problems(text).try_into().expect("one problem");
    problem
}

/// A board as `a b/c d`.
fn shown(problem: &Problem) -> String {
    let board = problem.board();
    let cell = |row, col| board.get(row, col).map_or(".", |colour| board.name(colour));
    let row = |row| (0..board.cols()).map(|col| cell(row, col)).collect::<Vec<_>>().join(" ");
    (0..board.rows()).map(row).collect::<Vec<_>>().join("/")
}

/// The size of each board in a file, or its error.
fn sizes(text: &str, format: Option<Format>) -> Vec<String> {
    let size = |problem: Problem| format!("{}x{}", problem.board().rows(), problem.board().cols());
    let problems = read_all(text, format).0.into_iter();
    problems.map(|problem| problem.map_or_else(|error| error.to_string(), size)).collect()
}

/// Lines of random digits from 1 to 6.
fn digits(lines: usize, length: usize) -> String {
    let mut random = Random::new(length as u64);
    let mut line = |_| {
        (0..length).map(|_| char::from(b'1' + random.below(6) as u8)).collect::<String>() + "\n"
    };
    (0..lines).map(&mut line).collect()
}
