//! A grid or a graph of coloured cells, and the names that its colours go by.

use std::collections::HashMap;
use std::sync::Arc;

use tilewright_core::{Error, Kind, Note, Result};

use crate::links::{self, Links};

/// One of a board's colours. [`Board::name`] spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colour(pub(crate) u8);

impl Colour {
    /// The colour's place among [`Board::colours`].
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// A rectangle of cells, each of which has a colour or is a hole. A graph is one row of them, with
/// [links](Board::with_links).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: usize,
    cols: usize,
    /// Row by row: a place in `names`, or [`Board::HOLE`].
    pub(crate) cells: Vec<u8>,
    names: Arc<[String]>,
    pub(crate) links: Option<Arc<Links>>,
}

impl Board {
    /// The most cells that a board may have.
    pub const MAX_CELLS: usize = 4_000_000;
    /// The most links that a graph may have.
    pub const MAX_LINKS: usize = links::MOST;
    /// The most colours that a board may have.
    pub const MAX_COLOURS: usize = 255;
    /// A hole, among the cells given to [`Board::new`].
    pub const HOLE: u8 = u8::MAX;

    /// A board whose `cells`, row by row, are places in `names` or [`Board::HOLE`].
    pub fn new(
        rows: usize,
        cols: usize,
        cells: Vec<u8>,
        names: impl Into<Arc<[String]>>,
    ) -> Result<Self> {
        let names = names.into();
        let size = Self::check_size(rows, cols)?;
        if cells.len() != size {
            let found = cells.len();
            return Err(Error::new(format!("a {rows}x{cols} board has {size} cells, not {found}")));
        }
        if names.len() > Self::MAX_COLOURS {
            return Err(too_many_colours());
        }
        if let Some(twice) = (1..names.len()).find(|&n| names[..n].contains(&names[n])) {
            return Err(Error::new(format!("two colours are named {:?}", names[twice])));
        }
        let nameless = |&cell: &u8| cell != Self::HOLE && usize::from(cell) >= names.len();
        if let Some(cell) = cells.iter().position(nameless) {
            let place = describe(cell / cols, cell % cols);
            return Err(Error::new(format!("the colour at {place} has no name")));
        }
        Ok(Self { rows, cols, cells, names, links: None })
    }

    /// A board from the name of each cell's colour, row by row, with `None` for a hole.
    ///
    /// ```
    /// # use tilewright_flood::Board;
    /// let board = Board::from_names(1, 3, [Some("red"), Some("blue"), None])?;
    /// assert_eq!(board.get(0, 1), board.colour("blue"));
    /// # Ok::<(), tilewright_core::Error>(())
    /// ```
    pub fn from_names<'a>(
        rows: usize,
        cols: usize,
        cells: impl IntoIterator<Item = Option<&'a str>>,
    ) -> Result<Self> {
        let mut numbered = Vec::with_capacity(Self::check_size(rows, cols)?);
        let mut numbers: HashMap<&str, u8> = HashMap::new();
        for name in cells {
            let next = numbers.len() as u8;
            numbered.push(name.map_or(Self::HOLE, |name| *numbers.entry(name).or_insert(next)));
            if numbers.len() > Self::MAX_COLOURS {
                return Err(too_many_colours());
            }
        }
        // Shorter names first, so that 9 comes before 10.
        let mut names: Vec<&str> = numbers.keys().copied().collect();
        names.sort_unstable_by_key(|&name| (name.len(), name));
        let mut sorted = [Self::HOLE; 256];
        for (place, name) in names.iter().enumerate() {
            sorted[usize::from(numbers[name])] = place as u8;
        }
        let cells = numbered.into_iter().map(|cell| sorted[usize::from(cell)]).collect();
        Self::new(rows, cols, cells, names.into_iter().map(String::from).collect::<Vec<_>>())
    }

    /// Makes a graph of a board of one row: two cells touch if they are linked, and not otherwise.
    /// A link from a cell to itself or to a hole does nothing, and neither does a repeated one.
    ///
    /// ```
    /// # use tilewright_flood::Board;
    /// let cells = Board::from_names(1, 3, ["red", "green", "red"].map(Some))?;
    /// let graph = cells.with_links([(2, 1), (0, 1), (1, 0), (2, 2)])?;
    /// assert!(graph.links().eq([(0, 1), (1, 2)]));
    /// # Ok::<(), tilewright_core::Error>(())
    /// ```
    pub fn with_links(self, links: impl IntoIterator<Item = (usize, usize)>) -> Result<Self> {
        if self.rows > 1 {
            let rows = self.rows;
            return Err(Error::new(format!("a graph's cells are one list, not {rows} rows")));
        }
        Ok(Self { links: Some(Arc::new(Links::new(self.cols, links)?)), ..self })
    }

    /// The number of cells on a board of this size, unless there are none or too many.
    pub fn check_size(rows: usize, cols: usize) -> Result<usize> {
        match rows.saturating_mul(cols) {
            0 => Err(Error::new(format!("a {rows}x{cols} board has no cells"))),
            cells @ ..=Self::MAX_CELLS => Ok(cells),
            _ => {
                let cause = format!("a {rows}x{cols} board is past the limit of 4,000,000 cells");
                Err(Note::new(Kind::TooLarge, cause).into())
            }
        }
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Whether links say which cells touch, and not a lattice.
    pub fn is_graph(&self) -> bool {
        self.links.is_some()
    }

    /// A graph's links, in order, each once and from its lower cell. A grid has none.
    pub fn links(&self) -> impl Iterator<Item = (usize, usize)> {
        self.links.iter().flat_map(|links| links.pairs())
    }

    /// The colour of a cell, or `None` on a hole or off the board.
    pub fn get(&self, row: usize, col: usize) -> Option<Colour> {
        let cell = (row < self.rows && col < self.cols).then(|| self.cells[row * self.cols + col]);
        cell.filter(|&cell| cell != Self::HOLE).map(Colour)
    }

    /// Every colour that has a name, whether or not a cell still shows it.
    pub fn colours(&self) -> impl ExactSizeIterator<Item = Colour> + use<> {
        (0..self.names.len() as u8).map(Colour)
    }

    /// A colour as the input spelled it.
    ///
    /// # Panics
    /// If the colour belongs to another board, which has more of them.
    pub fn name(&self, colour: Colour) -> &str {
        &self.names[colour.index()]
    }

    /// The colour with this name.
    pub fn colour(&self, name: &str) -> Option<Colour> {
        self.colours().find(|&colour| self.name(colour) == name)
    }

    /// Whether the board has one colour. A game with a finish asks for more: see
    /// [`Problem::is_won`](crate::Problem::is_won).
    pub fn is_flooded(&self) -> bool {
        let mut cells = self.cells.iter().filter(|&&cell| cell != Self::HOLE);
        let first = cells.next();
        cells.all(|cell| Some(cell) == first)
    }

    /// The colour with this name, which is a new one unless the board knows it.
    pub(crate) fn add_colour(&mut self, name: &str) -> Result<Colour> {
        if self.colour(name).is_none() && self.names.len() < Self::MAX_COLOURS {
            self.names = self.names.iter().cloned().chain([name.to_owned()]).collect();
        }
        self.colour(name).ok_or_else(too_many_colours)
    }

    /// A graph of some of the cells.
    pub(crate) fn part(&self, cells: &[u32], links: Links) -> Self {
        let cells: Vec<u8> = cells.iter().map(|&cell| self.cells[cell as usize]).collect();
        Self {
            rows: 1,
            cols: cells.len(),
            cells,
            names: self.names.clone(),
            links: Some(links.into()),
        }
    }

    /// The row and column of a cell, of those numbered row by row.
    pub(crate) fn place(&self, cell: usize) -> (usize, usize) {
        (cell / self.cols, cell % self.cols)
    }

    /// A row and a column as messages name them.
    pub(crate) fn describe(&self, (row, col): (usize, usize)) -> String {
        match row {
            0 if self.is_graph() => format!("cell {}", col.saturating_add(1)),
            _ => describe(row, col),
        }
    }
}

fn too_many_colours() -> Error {
    Note::new(Kind::TooLarge, "the board is past the limit of 255 colours").into()
}

/// A cell as messages name it.
fn describe(row: usize, col: usize) -> String {
    format!("row {}, column {}", row.saturating_add(1), col.saturating_add(1))
}
