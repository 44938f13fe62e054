//! Reading boards from screenshots.

mod files;
mod games;
mod outside;
mod squares;

use std::io::Cursor;

use tilewright_core::Result;
use tilewright_flood::Board;
use tilewright_formats::flood::{ReadOptions, read};

#[derive(Debug)]
struct Reading {
    board: Board,
    doubts: Vec<String>,
}

fn read_with(bytes: &[u8], options: &ReadOptions) -> Result<Reading> {
    let mut reader = read(Cursor::new(bytes.to_vec()), options)?;
    let problem = reader.next().expect("a problem or an error")?;
    Ok(Reading { board: problem.board().clone(), doubts: reader.take_notes() })
}

fn read_screenshot(bytes: &[u8], size: Option<(usize, usize)>) -> Result<Reading> {
    let mut options = ReadOptions::default();
    options.size = size;
    read_with(bytes, &options)
}
