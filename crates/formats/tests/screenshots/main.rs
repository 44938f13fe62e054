//! Reading boards from screenshots.

#[path = "../../../../tests/data.rs"]
mod data;
mod files;
mod games;
mod outside;
mod squares;
mod tilings;

use std::io::Cursor;

use tilewright_core::{Kind, Result};
use tilewright_flood::{Board, Rules};
use tilewright_formats::flood::{ReadOptions, read};

#[derive(Debug)]
struct Reading {
    board: Board,
    rules: Rules,
    doubts: Vec<String>,
    doubtful: Vec<(usize, usize)>,
}

fn read_with(bytes: &[u8], options: &ReadOptions) -> Result<Reading> {
    let mut reader = read(Cursor::new(bytes.to_vec()), options)?;
    let problem = reader.next().expect("a problem or an error")?;
    let doubts = reader.standing_notes().iter().filter(|note| note.kind() == Kind::Doubt);
    Ok(Reading {
        board: problem.board().clone(),
        rules: *problem.rules(),
        doubts: doubts.map(ToString::to_string).collect(),
        doubtful: reader.screenshot().map(|seen| seen.doubtful.clone()).unwrap_or_default(),
    })
}

fn read_screenshot(bytes: &[u8], size: Option<(usize, usize)>) -> Result<Reading> {
    let mut options = ReadOptions::default();
    options.size = size;
    read_with(bytes, &options)
}
