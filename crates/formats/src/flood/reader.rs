//! Recognising a file's format, and streaming its problems.

use std::io::Read;

use crate::picture::Screenshot;
use crate::text::{Brackets, Documents, Lines};
use tilewright_core::{Error, Result};

use super::grid::Grids;
use super::lines::BoardLines;
use super::options::Game;
use super::sized::SizedBoards;
use super::{Format, ReadOptions, colorfill, json, sized, tatham};
use tilewright_flood::Problem;

/// Opens a file of boards, in any [`Format`], or a screenshot. Its problems are read as they are asked for.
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
            let mut lines = Lines::new(std::io::empty())?;
            notes.into_iter().for_each(|note| lines.note(note.to_string()));
            let source = Source::Screenshot(Some(game), screenshot);
            return Ok(Reader { lines, source, options: options.clone(), has_given: false });
        }
    };
    let mut lines = Lines::new(input)?;
    if lines.peek(0)?.is_none() {
        return Err(no_boards());
    }
    let source = Source::open(&mut lines, options.format)?;
    Ok(Reader { lines, source, options: options.clone(), has_given: false })
}

/// Whether an argument is a game ID, rather than the name of a file.
pub fn is_game_id(text: &str) -> bool {
    tatham::is_id(text) || colorfill::is_id(text)
}

/// The problems of a file, in order. After a bad one it goes on with the next.
pub struct Reader {
    lines: Lines,
    source: Source,
    options: ReadOptions,
    has_given: bool,
}

impl Reader {
    /// The warnings and guesses since the last call, which a user should see.
    pub fn take_notes(&mut self) -> Vec<String> {
        self.lines.take_notes()
    }

    /// What was seen in the input, if that is a screenshot.
    pub fn screenshot(&self) -> Option<&Screenshot> {
        match &self.source {
            Source::Screenshot(_, screenshot) => Some(screenshot),
            _ => None,
        }
    }

    fn next_problem(&mut self) -> Result<Option<Problem>> {
        let Some((game, line)) = self.source.next(&mut self.lines)? else {
            return if self.has_given { Ok(None) } else { Err(no_boards()) };
        };
        let problem = game.and_then(|game| game.under(&self.options));
        match (problem, line) {
            (Err(error), Some(line)) => Err(error.at_line(line)),
            (problem, _) => problem.map(Some),
        }
    }
}

impl Iterator for Reader {
    type Item = Result<Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.next_problem().transpose();
        self.has_given = true;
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
    /// Game IDs and saves, of either program.
    Ids,
    /// UFPR's and Manteuffel's boards, which open with their size.
    Sized(SizedBoards),
    #[cfg_attr(not(feature = "screenshots"), expect(dead_code, reason = "none is read"))]
    Screenshot(Option<Game>, Screenshot),
}

impl Source {
    fn open(lines: &mut Lines, format: Option<Format>) -> Result<Self> {
        let marked = lines.below_titles(|lines, distance| {
            let mark = Mark::of(lines, distance, format)?;
            Ok(mark.filter(|mark| format.is_none_or(|format| mark.fits(format))))
        })?;
        if marked == Some(Mark::Matrix) {
            lines.open_matrix()?;
        }
        Ok(match (marked, format) {
            (Some(Mark::Json), _) | (_, Some(Format::Json)) => Self::Json(Documents::default()),
            (Some(Mark::Id), _) | (_, Some(Format::Tatham | Format::ColorFill)) => Self::Ids,
            (Some(Mark::Size), _) | (_, Some(Format::Ufpr | Format::Manteuffel)) => {
                Self::Sized(SizedBoards::default())
            }
            _ => {
                let grids = Grids::open(lines, format)?;
                BoardLines::open(lines, grids.layout(), format)?
                    .map_or(Self::Grids(grids), Self::Lines)
            }
        })
    }

    /// The next game, good or bad, and the line where it starts.
    fn next(&mut self, lines: &mut Lines) -> Result<Option<(Result<Game>, Option<usize>)>> {
        match self {
            Self::Screenshot(game, _) => return Ok(game.take().map(|game| (Ok(game), None))),
            Self::Json(documents) => {
                let document = documents.take(lines)?;
                return Ok(document.map(|text| (json::read(&text, lines), Some(text.line()))));
            }
            Self::Grids(grids) => grids.advance(lines)?,
            Self::Sized(boards) => boards.advance(lines)?,
            _ => {}
        }
        let Some(first) = lines.take_line()? else { return Ok(None) };
        let number = first.number;
        let game = match self {
            Self::Lines(boards) => boards.read(&first, lines),
            Self::Grids(grids) => grids.read(&first, lines).map(Game::from),
            Self::Sized(boards) => boards.read(&first, lines).map(Game::from),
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
    Size,
}

impl Mark {
    fn of(lines: &mut Lines, distance: usize, format: Option<Format>) -> Result<Option<Self>> {
        Ok(match lines.brackets(distance)? {
            Some(Brackets::Json) => Some(Self::Json),
            Some(Brackets::Matrix) => Some(Self::Matrix),
            None if lines.peek(distance)?.is_some_and(|line| opens_game(&line.text)) => {
                Some(Self::Id)
            }
            None => sized::opens(lines, distance, format)?.then_some(Self::Size),
        })
    }

    fn fits(self, format: Format) -> bool {
        match format {
            Format::Json => self == Self::Json,
            Format::Tatham | Format::ColorFill => self == Self::Id,
            Format::Ufpr | Format::Manteuffel => self == Self::Size,
            Format::Lines | Format::Challenge | Format::Grid | Format::Labelled => {
                self == Self::Matrix
            }
        }
    }
}

fn opens_game(text: &str) -> bool {
    tatham::opens_save(text) || tatham::holds_id(text) || colorfill::is_id(text)
}
