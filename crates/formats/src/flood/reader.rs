//! Recognising a file's format, and streaming its problems.

use std::io::Read;

use tilewright_core::{Error, Kind, Note, Result, plural};
use tilewright_flood::Problem;

use super::game::Game;
use super::grid::Grids;
use super::lines::BoardLines;
use super::options::{Format, ReadOptions};
use super::sized::{self, Opening, SizedBoards};
use super::{address, colorfill, json, tatham};
use crate::picture::Screenshot;
use crate::text::{Address, Brackets, Document, Documents, Line, Lines};

/// Opens a file of boards, in any [`Format`], or a screenshot. Its problems are read as they are
/// asked for.
///
/// ```
/// use tilewright_formats::flood::{ReadOptions, read};
///
/// let file = "red,blue\nblue,green\n".as_bytes();
/// let problems = read(file, &ReadOptions::default())?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(problems[0].board().colours().len(), 3);
/// # Ok::<(), tilewright_core::Error>(())
/// ```
pub fn read(input: impl Read + Send + 'static, options: &ReadOptions) -> Result<Reader> {
    #[cfg(feature = "screenshots")]
    let input = match super::screenshot::read(input, options)? {
        super::screenshot::Input::Text(input) => input,
        super::screenshot::Input::Picture { game, notes, screenshot } => {
            let mut lines = Lines::none();
            notes.into_iter().for_each(|note| lines.notes.add(note));
            let reader = Reader::new(lines, Source::One(Some(game.into())), options);
            return Ok(Reader { screenshot: Some(screenshot), ..reader });
        }
    };
    let mut lines = Lines::new(input)?;
    if lines.peek(0)?.is_none() {
        return Err(no_boards());
    }
    let (source, count) = Source::open(&mut lines, options.format)?;
    Ok(Reader { count, ..Reader::new(lines, source, options) })
}

/// The reader of one problem that is a value already: a list of rows, or an object with its rules.
pub fn from_value(value: &serde_json::Value, options: &ReadOptions) -> Result<Reader> {
    let (document, mut lines) = (Document::new(value.to_string()), Lines::none());
    let noun = if value.get("links").is_some() { "cell" } else { "row" };
    let in_words = |note| document.in_words(note, &["board", "grid", "cells"], [noun, "column"]);
    let game = json::read(&document, &mut lines.notes).map_err(|error| in_words(error.into()))?;
    lines.notes.rewrite(in_words);
    Ok(Reader::new(lines, Source::One(Some(game.into())), options))
}

/// Whether an argument is a game ID or an address of the page, rather than the name of a file.
pub fn is_game_id(text: &str) -> bool {
    tatham::is_id(text) || colorfill::is_id(text) || Address::split(text).is_some()
}

/// The problems of a file, in order. After a bad one it goes on with the next.
pub struct Reader {
    lines: Lines,
    source: Source,
    options: ReadOptions,
    screenshot: Option<Screenshot>,
    /// How many boards the file says that it holds, and how many it has given.
    count: Option<usize>,
    given: usize,
}

impl Reader {
    fn new(mut lines: Lines, source: Source, options: &ReadOptions) -> Self {
        lines.notes.hold();
        Self { lines, source, options: options.clone(), screenshot: None, count: None, given: 0 }
    }

    /// The warnings and guesses since the last call, which a user should see.
    pub fn take_note_list(&mut self) -> Vec<Note> {
        self.lines.notes.take()
    }

    /// The assumptions and doubts that hold for the problem last given.
    pub fn standing_notes(&self) -> &[Note] {
        self.lines.notes.standing()
    }

    /// What was seen in the input, if that is a screenshot.
    pub fn screenshot(&self) -> Option<&Screenshot> {
        self.screenshot.as_ref()
    }

    fn next_problem(&mut self) -> Result<Option<Problem>> {
        let Some((game, line)) = self.source.next(&mut self.lines, &self.options)? else {
            return match self.count.take().filter(|&count| count != self.given) {
                _ if self.given == 0 => Err(no_boards()),
                Some(count) => {
                    let (count, given) = (plural(count, "board"), self.given);
                    let cause =
                        format!("the first number says {count}, but the file holds {given}");
                    Err(Note::new(Kind::Invalid, cause).into())
                }
                None => Ok(None),
            };
        };
        match (game.and_then(|game| game.under(&self.options, &mut self.lines.notes)), line) {
            (Err(error), Some(line)) => Err(error.at_line(line)),
            (problem, _) => problem.map(Some),
        }
    }
}

impl Iterator for Reader {
    type Item = Result<Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        self.lines.notes.start_problem();
        let next = self.next_problem().transpose();
        self.given += 1;
        next
    }
}

fn no_boards() -> Error {
    Error::new("the input is empty: it holds no boards")
}

enum Source {
    Lines(BoardLines),
    Grids(Grids),
    Json(Documents),
    /// Game IDs, saves and addresses.
    Ids,
    Sized(SizedBoards),
    One(Option<Box<Game>>),
}

impl Source {
    /// The source of the lines ahead, and how many boards they say that they hold.
    fn open(lines: &mut Lines, format: Option<Format>) -> Result<(Self, Option<usize>)> {
        let mut mark = lines.below_titles(|lines, distance| {
            let mark = Mark::of(lines, distance, format)?;
            Ok(mark.filter(|mark| format.is_none_or(|format| mark.fits(format))))
        })?;
        let mut count = None;
        if let Some(Mark::Numbers(Opening::Count(boards, _))) = mark {
            count = lines.take_line()?.map(|_| boards);
        } else if mark == Some(Mark::Matrix)
            && let Some(([rows, cols], line)) = lines.open_matrix()?
        {
            lines.put_back(Line::new(line, format!("{rows} {cols}")));
            mark = Some(Mark::Numbers(Opening::Size));
        }
        let source = match (mark, format) {
            (Some(Mark::Json), _) | (_, Some(Format::Json)) => Self::Json(Documents::new(|_| true)),
            (Some(Mark::Id), _) | (_, Some(Format::Tatham | Format::ColorFill)) => Self::Ids,
            (Some(Mark::Numbers(Opening::Size | Opening::Count(_, true))), _)
            | (_, Some(Format::Ufpr | Format::Manteuffel)) => Self::Sized(SizedBoards::default()),
            _ => {
                let mut grids = Grids::open(lines, format)?;
                match BoardLines::open(lines, grids.layout(), format)? {
                    Some(boards) => Self::Lines(boards),
                    None => grids.look_at_gaps(lines).map(|()| Self::Grids(grids))?,
                }
            }
        };
        Ok((source, count))
    }

    /// The next game, good or bad, and the line where it starts.
    fn next(
        &mut self,
        lines: &mut Lines,
        options: &ReadOptions,
    ) -> Result<Option<(Result<Game>, Option<usize>)>> {
        match self {
            Self::One(game) => return Ok(game.take().map(|game| (Ok(*game), None))),
            Self::Json(documents) => {
                let Some(text) = documents.take(lines)? else { return Ok(None) };
                return Ok(Some((json::read(&text, &mut lines.notes), Some(text.line()))));
            }
            Self::Sized(boards) => {
                boards.advance(lines)?;
                let Some(number) = lines.peek(0)?.map(|line| line.number) else { return Ok(None) };
                return Ok(Some((boards.read(lines, options).map(Game::from), Some(number))));
            }
            Self::Grids(grids) => grids.advance(lines)?,
            _ => {}
        }
        let Some(first) = lines.take_line()? else { return Ok(None) };
        let number = first.number;
        let game = match self {
            Self::Lines(boards) => boards.read(&first, &mut lines.notes),
            Self::Grids(grids) => grids.read(&first, lines).map(Game::from),
            _ if Address::split(&first.text).is_some() => address::read(&first, &mut lines.notes),
            _ if colorfill::is_id(&first.text) => colorfill::read(first, lines),
            _ if tatham::opens_save(&first.text) => tatham::read_save(lines),
            _ => tatham::read_id(&first),
        };
        Ok(Some((game, Some(number))))
    }
}

/// A sign of its format that a file gives in its first line of data.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Json,
    Matrix,
    Id,
    Numbers(Opening),
}

impl Mark {
    fn of(lines: &mut Lines, distance: usize, format: Option<Format>) -> Result<Option<Self>> {
        let opens_game = |Line { text, .. }: &Line| {
            is_game_id(text) || tatham::opens_save(text) || tatham::holds_id(text)
        };
        Ok(match lines.brackets(distance)? {
            Some(Brackets::Json) => Some(Self::Json),
            Some(Brackets::Matrix) => Some(Self::Matrix),
            None if lines.peek(distance)?.is_some_and(opens_game) => Some(Self::Id),
            None => sized::opening(lines, distance, format)?.map(Self::Numbers),
        })
    }

    fn fits(self, format: Format) -> bool {
        match format {
            Format::Json => self == Self::Json,
            Format::Tatham | Format::ColorFill => self == Self::Id,
            Format::Ufpr | Format::Manteuffel => matches!(self, Self::Numbers(_)),
            Format::Lines | Format::Challenge => {
                matches!(self, Self::Matrix | Self::Numbers(Opening::Count(_, false)))
            }
            Format::Grid | Format::Labelled => self == Self::Matrix,
        }
    }
}
