//! From the cells of a file to a board: which spellings are one colour, and which are slips.

use std::borrow::Cow;
use std::collections::HashMap;

use tilewright_core::{Error, Result};
use tilewright_flood::Board;

use crate::text::{
    Notes, characters, could_be_thousands, doubt, folded, integer, is_missing, is_number,
    is_slip_for, quoted, too_large,
};

/// More spellings than the colours of a real board ever have.
const MAX_SPELLINGS: usize = 4096;
/// In `Palette::ascii`, a character that has not been seen.
const UNSEEN: u16 = u16::MAX;

/// Gives an error the position of a slice of the input.
pub(super) type Place<'a> = &'a dyn Fn(&str, Error) -> Error;

/// The cells of one board, as they are read.
pub(super) struct Palette {
    cells: Vec<u8>,
    colours: Vec<Entry>,
    /// The colour of each one-byte name: boards on one line are read at the speed of a copy.
    ascii: [u16; 128],
    /// The colour of each longer spelling, and how many cells use it.
    spellings: HashMap<String, (u8, usize)>,
    /// The names of all colours, if the file lists them.
    listed: Option<Vec<String>>,
}

struct Entry {
    key: String,
    /// The line and column where the colour first appears.
    first: (usize, usize),
}

impl Palette {
    pub fn new() -> Self {
        let mut ascii = [UNSEEN; 128];
        ascii[usize::from(b'.')] = Board::HOLE.into();
        Self {
            cells: Vec::with_capacity(256),
            colours: Vec::new(),
            ascii,
            spellings: HashMap::new(),
            listed: None,
        }
    }

    /// A board of just these colours, in just these spellings.
    pub fn listed(names: Vec<String>) -> Self {
        Self { ascii: [UNSEEN; 128], listed: Some(names), ..Self::new() }
    }

    /// The number of cells so far.
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Adds one cell for each character.
    pub fn push_unspaced(&mut self, row: &str, place: Place) -> Result<()> {
        if !row.is_ascii() {
            return characters(row).try_for_each(|cell| self.push(cell, place));
        }
        self.check_room(row.len()).map_err(|error| place(row, error))?;
        let mut rest = row;
        while !rest.is_empty() {
            let colour = |byte: u8| self.ascii[usize::from(byte & 127)];
            let known = rest.bytes().position(|byte| colour(byte) == UNSEEN).unwrap_or(rest.len());
            self.cells.reserve(rest.len());
            self.cells.extend(rest[..known].bytes().map(|byte| colour(byte) as u8));
            let Some(new) = rest.get(known..=known) else { break };
            self.push(new, place)?;
            rest = &rest[known + 1..];
        }
        Ok(())
    }

    /// Adds one cell.
    #[inline]
    pub fn push(&mut self, name: &str, place: Place) -> Result<()> {
        if let &[byte] = name.as_bytes()
            && let Ok(colour) = u8::try_from(self.ascii[usize::from(byte & 127)])
            && self.cells.len() < Board::MAX_CELLS
        {
            self.cells.push(colour);
            return Ok(());
        }
        let colour = self.check_room(1).and_then(|()| self.colour(name, place));
        self.cells.push(colour.map_err(|error| place(name, error))?);
        Ok(())
    }

    pub fn push_hole(&mut self) -> Result<()> {
        self.check_room(1).map(|()| self.cells.push(Board::HOLE))
    }

    /// The board, unless one of its cells looks like a slip of the hand.
    pub fn finish(mut self, cols: usize, notes: &mut Notes) -> Result<Board> {
        if let Some(names) = self.listed {
            return Board::new(self.cells.len() / cols, cols, self.cells, names);
        }
        self.check_strays()?;
        self.note_near_misses(notes);
        let mut names: Vec<(String, usize)> = self.take_names().into_iter().zip(0..).collect();
        // The order of `Board::from_names`, so that a board is the same however it was made.
        names.sort_unstable_by(|(a, _), (b, _)| (a.len(), a).cmp(&(b.len(), b)));
        let mut sorted = [Board::HOLE; 256];
        for (place, &(_, colour)) in (0..=u8::MAX).zip(&names) {
            sorted[colour] = place;
        }
        self.cells.iter_mut().for_each(|cell| *cell = sorted[usize::from(*cell)]);
        let names: Vec<String> = names.into_iter().map(|(name, _)| name).collect();
        Board::new(self.cells.len() / cols.max(1), cols, self.cells, names)
    }

    fn check_room(&self, cells: usize) -> Result<()> {
        if self.cells.len() + cells > Board::MAX_CELLS {
            return Err(too_large("the board is past the limit of 4,000,000 cells"));
        }
        Ok(())
    }

    fn colour(&mut self, name: &str, place: Place) -> Result<u8> {
        if let &[byte] = name.as_bytes() {
            let colour = self.add(name, place)?;
            self.ascii[usize::from(byte)] = colour.into();
            return Ok(colour);
        }
        if let Some((colour, uses)) = self.spellings.get_mut(name) {
            *uses += 1;
            return Ok(*colour);
        }
        let colour = self.add(name, place)?;
        self.spellings.insert(name.to_owned(), (colour, 1));
        Ok(colour)
    }

    /// The colour of a spelling that is seen for the first time.
    fn add(&mut self, name: &str, place: Place) -> Result<u8> {
        if let Some(names) = &self.listed {
            let colour = names.iter().position(|known| known == name).map(|colour| colour as u8);
            let colour = colour.or((name == ".").then_some(Board::HOLE));
            return colour.ok_or_else(|| Error::new("this colour is not in the list of colours"));
        }
        check_name(name)?;
        let key = key(name);
        let known = self.colours.iter().position(|entry| entry.key == key);
        let colour = known.unwrap_or(self.colours.len());
        if colour == Board::MAX_COLOURS || self.spellings.len() == MAX_SPELLINGS {
            return Err(too_large("the board is past the limit of 255 colours"));
        }
        if known.is_none() {
            // Of the names of one character, only the first of each kind is ever blamed.
            let is_alike = |entry: &Entry| is_numeral(&entry.key) == is_numeral(name);
            let here = (name.len() > 1 || !self.colours.iter().any(is_alike))
                .then(|| place(name, Error::new("")));
            let first = here.and_then(|here| here.line().zip(here.column())).unwrap_or((1, 1));
            self.colours.push(Entry { key: key.into_owned(), first });
        }
        Ok(colour as u8)
    }

    /// Each colour's commonest spelling. A number keeps its zeros in front, and loses its `.0`.
    fn take_names(&mut self) -> Vec<String> {
        let mut names: Vec<(usize, String)> = Vec::with_capacity(self.colours.len());
        for entry in self.colours.drain(..) {
            let is_seen =
                matches!(entry.key.as_bytes(), &[byte] if self.ascii[usize::from(byte)] != UNSEEN);
            names.push((if is_seen { usize::MAX } else { 0 }, entry.key));
        }
        for (spelling, (colour, uses)) in self.spellings.drain() {
            let name = &mut names[usize::from(colour)];
            let is_tidy =
                !is_numeral(&spelling) || spelling.bytes().all(|byte| byte.is_ascii_digit());
            if is_tidy && (uses, &spelling) > (name.0, &name.1) {
                *name = (uses, spelling);
            }
        }
        names.into_iter().map(|(_, name)| name).collect()
    }

    /// Refuses a few letters among numbers, or a few numbers among letters. Sets with many colours
    /// do mix them, but then use plenty of each, or go on from 9 to `a`.
    fn check_strays(&self) -> Result<()> {
        let is_numeric = |colour: usize| is_numeral(&self.colours[colour].key);
        let all = 0..self.colours.len();
        if all.clone().all(is_numeric) || !all.clone().any(is_numeric) {
            return Ok(());
        }
        let mut uses = [0; 256];
        self.cells.iter().for_each(|&cell| uses[usize::from(cell)] += 1);
        let cells = |colours: &[usize]| colours.iter().map(|&colour| uses[colour]).sum::<usize>();
        let (numbers, others): (Vec<usize>, Vec<usize>) =
            all.partition(|&colour| is_numeric(colour));
        let (few, many, kind) = if cells(&others) <= cells(&numbers) {
            (others, numbers, "numbers")
        } else {
            (numbers, others, "letters or words")
        };
        let has =
            |keys: &[&str]| self.colours.iter().any(|entry| keys.contains(&entry.key.as_str()));
        let counts_on = has(&["8", "9"]) && has(&["a", "A", "b", "B"]);
        let most_per_stray = if few.len() > 2 { 10 } else { 3 };
        if counts_on || cells(&few) * most_per_stray > cells(&many) {
            return Ok(());
        }
        let Entry { key, first: (line, column) } = &self.colours[few[0]];
        let error = Error::new(format!("stray {} in a board of {kind}", quoted(key)));
        Err(error.at_line(*line).at_column(*column))
    }

    /// Doubts colours such as `red.` or a lone `ornage`, and a `1.000` that was taken for `1`.
    fn note_near_misses(&self, notes: &mut Notes) {
        if self.spellings.is_empty() {
            return;
        }
        let mut uses = [0; 256];
        self.spellings.values().for_each(|&(colour, more)| uses[usize::from(colour)] += more);
        for (Entry { key, first }, own) in self.colours.iter().zip(uses) {
            let bare = key.trim_end_matches(['.', '!', '?', ':', '*']);
            let is_meant = |(other, uses): &(&Entry, usize)| {
                bare != key && other.key == bare
                    || own == 1 && *uses > 2 && is_slip_for(key, &other.key)
            };
            if let Some((meant, _)) = self.colours.iter().zip(uses).find(is_meant) {
                let (key, meant) = (quoted(key), quoted(&meant.key));
                notes.add(doubt(first.0, format!("{key} was read as another colour than {meant}")));
            }
        }
        let is_merged = |name: &&String| {
            could_be_thousands(name) && self.ascii[usize::from(name.as_bytes()[0])] != UNSEEN
        };
        if let Some(name) = self.spellings.keys().filter(is_merged).min() {
            let line = self.colours[usize::from(self.spellings[name].0)].first.0;
            notes.add(doubt(line, format!("{} was read as {}", quoted(name), key(name))));
        }
    }
}

/// What the spellings of one colour have in common.
pub(super) fn key(name: &str) -> Cow<'_, str> {
    let name = name.trim();
    match (name.len() > 1 && is_numeral(name)).then(|| integer(name)) {
        Some(Ok(number)) => number.to_string().into(),
        _ => folded(name),
    }
}

/// Whether a name is a number. Six hexadecimal digits, such as `00e000`, are a colour's code.
pub(super) fn is_numeral(name: &str) -> bool {
    if let [byte] = name.as_bytes() {
        return byte.is_ascii_digit();
    }
    let is_code = name.len() == 6 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
    !is_code && is_number(name)
}

fn check_name(name: &str) -> Result<()> {
    let fault = match name.as_bytes() {
        [byte] if byte.is_ascii_alphanumeric() => return Ok(()),
        [] => return Err(Error::new("the cell is empty: write \".\" for a hole")),
        [_] => return Err(Error::new(format!("stray {}", quoted(name)))),
        _ if is_numeral(name) => return integer(name).map(drop),
        _ if is_missing(name) => "is no colour: write \".\" for a hole",
        _ if name.contains(char::is_control) => "holds a control character",
        _ if name.split([' ', ',', ';']).all(is_number) => "is several cells: use one separator",
        _ => return Ok(()),
    };
    Err(Error::new(format!("{} {fault}", quoted(name))))
}
