//! Files of answers: our own, the challenge's `results.txt`, UFPR's, KAMI's and a player's.

use std::io::Read;

use tilewright_core::{Error, Result};
use tilewright_flood::{Board, Problem, verify};

use super::claim::{Claim, Moves};
use crate::text::{Brackets, Field, Gap, Line, Lines, Records, Stated, natural};

/// How far our text output may go, in lines and bytes, before its first line of moves.
const SAMPLE: (usize, usize) = (4096, 64 << 20);
const TOO_LONG: &str = "this list is longer than any answer";

/// Opens a file of answers, whose format is recognised from its content.
pub fn read_answers(input: impl Read + Send + 'static) -> Result<Answers> {
    let mut lines = Lines::new(input)?;
    let source = Source::open(&mut lines)?;
    Ok(Answers { lines, source, total: None, is_first: true })
}

/// The answers of a file, in order.
pub struct Answers {
    lines: Lines,
    source: Source,
    total: Option<usize>,
    is_first: bool,
}

enum Source {
    Records(Records),
    /// Our text output, in which only the lines that open with `Moves:` matter.
    Text,
    /// `MOVE 1: change (x,y) to Green`.
    Kami,
    /// The number of moves on one line, and the moves on the next.
    Ufpr,
    /// An answer a line, perhaps with a total below.
    Plain,
    /// A move a line.
    Column,
}

impl Source {
    fn open(lines: &mut Lines) -> Result<Self> {
        if let Some(records) = Records::open(lines, "moves")? {
            return Ok(Self::Records(records));
        } else if lines.below_titles(Lines::brackets)? == Some(Brackets::Matrix) {
            lines.open_matrix()?;
        }
        let sample = lines.sample(SAMPLE.0, SAMPLE.1)?;
        if sample.iter().any(|line| labelled_moves(line).is_some()) {
            return Ok(Self::Text);
        } else if sample.iter().any(|line| line.text.starts_with("MOVE ")) {
            return Ok(Self::Kami);
        }
        let has_total = sample.iter().any(|line| total(line).is_some());
        // Words above moves that are numbers are a title.
        let titles = sample.iter().take_while(|line| line.is_wordy()).count();
        let is_numeric =
            |line: &&Line| line.text.trim().starts_with(char::is_numeric) || total(line).is_some();
        let titles = if titles < sample.len() && sample[titles..].iter().all(is_numeric) {
            titles
        } else {
            0
        };
        let is_ufpr = matches!(sample[titles..], [count, moves, ..] if move_count(count).is_some() && moves.cells().count() > 1);
        lines.skip_titles(titles);
        Ok(if is_ufpr && !has_total { Self::Ufpr } else { Self::Plain })
    }
}

impl Answers {
    /// The total that a `results.txt` states, once its last answer has been read.
    pub fn total(&self) -> Option<usize> {
        self.total
    }

    /// The next answer, which is to this problem. Unlike [`next`](Self::next), it can tell the
    /// blank line of a finished board from a stray one, and a move a line from an answer a line.
    pub fn next_for(&mut self, problem: &Problem) -> Option<Result<Claim>> {
        self.take_for(problem).transpose()
    }

    fn take_for(&mut self, problem: &Problem) -> Result<Option<Claim>> {
        if !matches!(self.source, Source::Plain) {
            return self.take();
        }
        if problem.is_won() && self.lines.peek(0)?.is_none_or(|line| line.text != "0") {
            let next = self.lines.peek(0)?;
            if next.is_none_or(|line| line.gap != Gap::None || total(line).is_some()) {
                return Ok(Some(Claim::typed(next.map_or(1, |line| line.number - 1), "")));
            }
        }
        if std::mem::take(&mut self.is_first) {
            self.source = self.look_again(problem)?;
        }
        self.take()
    }

    /// What lines of one cell each are, now that their first problem is known.
    fn look_again(&mut self, problem: &Problem) -> Result<Source> {
        let sample = self.lines.sample(SAMPLE.0, SAMPLE.1)?;
        let moves = |line: &Line| Claim::typed(0, &*line.text).moves(problem).ok();
        let wins = |line: &Line| moves(line).is_some_and(|moves| verify(problem, &moves).is_ok());
        let is_one_move = |line: &&Line| moves(line).is_some_and(|moves| moves.len() == 1);
        Ok(match sample[..] {
            [count, ..] if count.text == "0" && problem.is_won() => Source::Ufpr,
            [count, only, ..]
                if count.text == "1" && wins(only) && (!wins(count) || sample.len() == 2) =>
            {
                Source::Ufpr
            }
            [first, _, ..] if !wins(first) && sample.iter().all(is_one_move) => Source::Column,
            _ => Source::Plain,
        })
    }

    fn take(&mut self) -> Result<Option<Claim>> {
        if let Source::Records(records) = &mut self.source {
            let record = records.take(&mut self.lines, ["moves", "at"], read_record)?;
            return Ok(record.map(|(stated, (moves, at))| Claim { stated, moves, at }));
        }
        while let Some(line) = self.lines.take_line()? {
            return match self.source {
                Source::Text => match labelled_moves(&line) {
                    Some(moves) => Ok(Some(Claim::typed(line.number, moves))),
                    None => continue,
                },
                Source::Kami if !line.text.starts_with("MOVE ") => continue,
                Source::Kami => self.read_kami(line).map(Some),
                Source::Ufpr => self.read_ufpr(&line).map(Some),
                Source::Column => self.read_column(line).map(Some),
                _ => self.read_plain(line),
            };
        }
        Ok(None)
    }

    fn read_plain(&mut self, line: Line) -> Result<Option<Claim>> {
        let Some(total) = total(&line) else {
            return Ok(Some(Claim::typed(line.number, line.text)));
        };
        self.total = Some(natural(total).map_err(|error| line.place(total, error))?);
        match self.lines.take_line()? {
            Some(extra) => Err(extra.error("this line comes after the total")),
            None => Ok(None),
        }
    }

    fn read_ufpr(&mut self, line: &Line) -> Result<Claim> {
        let count = move_count(line).ok_or_else(|| line.error("expected the number of moves"))?;
        let moves = self.lines.take_if(|_| count > 0)?.map(|line| line.text).unwrap_or_default();
        let mut claim = Claim::typed(line.number, moves);
        claim.stated.cost = Some(count as u64);
        Ok(claim)
    }

    fn read_column(&mut self, first: Line) -> Result<Claim> {
        let mut names = vec![first.text.trim().to_owned()];
        while let Some(line) = self.lines.take_if(|line| line.gap == Gap::None)? {
            if names.len() == Board::MAX_CELLS {
                return Err(line.error(TOO_LONG));
            }
            names.push(line.text.trim().to_owned());
        }
        Ok(Claim {
            stated: Stated::on_line(first.number),
            moves: Moves::Listed(names),
            at: Vec::new(),
        })
    }

    fn read_kami(&mut self, first: Line) -> Result<Claim> {
        let (stated, mut names, mut at) = (Stated::on_line(first.number), Vec::new(), Vec::new());
        let goes_on =
            |line: &Line| line.text.starts_with("MOVE ") && !line.text.starts_with("MOVE 1:");
        let mut next = Some(first);
        while let Some(line) = next {
            let (cell, name) = kami_move(&line.text).ok_or_else(|| {
                line.error("expected a line such as \"MOVE 1: change (2,0) to Green\"")
            })?;
            at.push(cell);
            names.push(name.to_owned());
            next = self.lines.take_if(goes_on)?;
        }
        Ok(Claim { stated, moves: Moves::Listed(names), at })
    }
}

impl Iterator for Answers {
    type Item = Result<Claim>;

    fn next(&mut self) -> Option<Self::Item> {
        self.take().transpose()
    }
}

fn read_record([moves, at]: [Option<Field>; 2]) -> Result<(Moves, Vec<(usize, usize)>)> {
    let moves = match moves.ok_or_else(|| Error::new("the answer has no \"moves\""))? {
        Field::Json(list) if list.is_list() => {
            Moves::Listed(
                list.list(Board::MAX_CELLS, TOO_LONG, |name| name.text().map(String::from))?,
            )
        }
        text => Moves::Typed(text.text()?.into()),
    };
    let Some(at) = at else { return Ok((moves, Vec::new())) };
    let (numbers, _) = at.numbers(2 * Board::MAX_CELLS)?;
    if numbers.len() % 2 == 1 || numbers.contains(&0) {
        return Err(
            at.place(Error::new("`at` holds a row and a column for each move, counted from 1"))
        );
    }
    Ok((moves, numbers.chunks(2).map(|cell| (cell[0] - 1, cell[1] - 1)).collect()))
}

/// What follows `Moves:`.
fn labelled_moves(line: &Line) -> Option<&str> {
    let (label, moves) = line.text.split_once(':')?;
    label.trim().eq_ignore_ascii_case("moves").then_some(moves)
}

/// What follows `Total Moves =`.
fn total(line: &Line) -> Option<&str> {
    let (label, total) = line.text.split_once(['=', ':'])?;
    label.trim().eq_ignore_ascii_case("total moves").then_some(total.trim())
}

fn move_count(line: &Line) -> Option<usize> {
    natural(line.text.trim()).ok()
}

/// The row and column of `change (x,y) to Name`, and the name.
fn kami_move(text: &str) -> Option<((usize, usize), &str)> {
    let (cell, name) = text.split_once('(')?.1.split_once(") to ")?;
    let (col, row) = cell.split_once(',')?;
    Some(((natural(row.trim()).ok()?, natural(col.trim()).ok()?), name.trim()))
}
