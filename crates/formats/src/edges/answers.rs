//! Files of layouts: our own, by tile number, and other programs', as tables.

use std::io::Read;

use tilewright_core::{Error, Kind, Note, Result, Setting};
use tilewright_edges::{MAX_CELLS, MAX_TILES, Pose};

use super::claim::{Claim, Written};
use super::options::{Hint, after_clockwise};
use super::{table, turned};
use crate::text::{Brackets, Field, Line, Lines, Records, Stated, natural};

/// Opens a file of layouts, whose format is recognised from its content.
pub fn read_answers(input: impl Read + Send + 'static) -> Result<Answers> {
    let mut lines = Lines::new(input)?;
    refuse_drawings(&mut lines)?;
    let records = Records::open(&mut lines, "board")?;
    if records.is_none() && lines.below_titles(Lines::brackets)? == Some(Brackets::Matrix) {
        lines.open_matrix()?;
    }
    Ok(Answers { lines, records })
}

/// The text that `solve` prints is for people. Read as a table, it would be called wrong.
fn refuse_drawings(lines: &mut Lines) -> Result<()> {
    let opens = |line: &Line| line.text.split(' ').take(4).any(|word| word.starts_with("problem"));
    if !lines.peek(0)?.is_some_and(opens) {
        return Ok(());
    }
    match lines.peek(1)?.filter(|line| line.text.starts_with("Problem ")) {
        Some(line) => {
            let note = Note::new(Kind::Invalid, "a drawn layout can't be checked: solve with ");
            Err(note.setting(Setting::word("format", "json")).at_line(line.number).into())
        }
        None => Ok(()),
    }
}

/// The answers of a file, in order. A table is one answer.
pub struct Answers {
    lines: Lines,
    records: Option<Records>,
}

impl Answers {
    fn take(&mut self) -> Result<Option<Claim>> {
        if let Some(records) = &mut self.records {
            let record = records.take(&mut self.lines, ["board", "orientation"], read_record)?;
            return Ok(record.map(|(stated, written)| Claim { stated, written }));
        }
        let lines = table::take_lines(&mut self.lines)?;
        let Some(first) = lines.first() else { return Ok(None) };
        let stated = Stated { cost: turned::stated_cost(&lines), ..Stated::on_line(first.number) };
        Ok(Some(Claim { stated, written: Written::Table(lines) }))
    }
}

impl Iterator for Answers {
    type Item = Result<Claim>;

    fn next(&mut self) -> Option<Self::Item> {
        self.take().transpose()
    }
}

fn read_record([board, orientation]: [Option<Field>; 2]) -> Result<Written> {
    let board = board.ok_or_else(|| Error::new("the answer has no \"board\""))?;
    let (board, rows) = board.numbers(MAX_CELLS)?;
    let orientation = orientation.map(|list| list.numbers(MAX_TILES)).transpose()?;
    Ok(Written::Numbers { board, rows, orientation: orientation.map(|(numbers, _)| numbers) })
}

/// Reads hints for Eternity solvers: their number, then `tile column row turns` for each. The
/// first three count from 1, and the turns are quarters clockwise.
pub fn read_hints(input: impl Read + Send + 'static) -> Result<Vec<Hint>> {
    let lines = table::take_lines(&mut Lines::new(input)?)?;
    let count = lines.first().and_then(|line| natural(line.text.trim()).ok());
    let listed = &lines[usize::from(count.is_some())..];
    if let Some(count) = count.filter(|&count| count != listed.len()) {
        return Err(
            lines[0].error(format!("this says {count} hints, but the file has {}", listed.len()))
        );
    }
    let hint = |line: &Line| {
        let numbers =
            line.cells().take(5).map(|cell| natural(cell).map_err(|error| line.place(cell, error)));
        match numbers.collect::<Result<Vec<_>>>()?[..] {
            [tile, col, row, quarters @ 0..4] if tile > 0 && col > 0 && row > 0 => Ok(Hint {
                row: row - 1,
                col: col - 1,
                pose: Pose { tile: tile - 1, turn: after_clockwise(quarters) },
            }),
            _ => Err(line
                .error("a hint is a tile, a column and a row from 1, then 0 to 3 quarter turns")),
        }
    };
    listed.iter().map(hint).collect()
}
