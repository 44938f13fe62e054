//! A problem of Flood-It, and its rules.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::{Int, Limits, Result, cell_number, place, refusal};

/// The most colours of a board, with one more to finish in.
const MOST_COLOURS: usize = 256;

/// Rows and columns.
pub type Places = Vec<[usize; 2]>;

/// A colour as a file names it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged, expecting = "a colour must be a string or a whole number")]
#[allow(missing_docs, reason = "these are JSON's types")]
pub enum Name {
    Text(String),
    Number(i64),
}

impl Name {
    fn text(self) -> String {
        match self {
            Self::Text(text) => text,
            Self::Number(number) => number.to_string(),
        }
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a start must be [row, column] or a cell's number")]
enum Start {
    At([usize; 2]),
    Cell(usize),
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct Stated {
    board: Vec<Vec<Option<Name>>>,
    lattice: Option<String>,
    wrap: bool,
    diagonal: bool,
    cells: Vec<Option<Name>>,
    links: Option<Vec<[usize; 2]>>,
    start: Option<Start>,
    free: bool,
    finish: Option<Name>,
    colours: Vec<String>,
    name: IgnoredAny,
    moves_left: IgnoredAny,
    lost: IgnoredAny,
}

impl Stated {
    /// The pairs of cells of a grid that touch, by their numbers.
    fn grid_links(&self, cols: usize) -> Result<Vec<[usize; 2]>> {
        let (height, mut links) = (self.board.len(), Vec::new());
        for cell in (0..(Int::of(height) * cols).0).map(Int) {
            let (row, col) = (cell / cols, cell % cols);
            let lean = |place: Int| if place % 2 == Int(0) { -1 } else { 1 };
            // The steps down and right to half of the neighbours.
            let steps: &[_] = match (self.lattice.as_deref().unwrap_or("square"), self.diagonal) {
                ("square", false) => &[(0, 1), (1, 0)],
                ("square", true) => &[(0, 1), (1, 0), (1, 1), (1, -1)],
                ("hex", false) => &[(0, 1), (1, 0), (1, lean(row))],
                ("hex-columns", false) => &[(0, 1), (1, 0), (lean(col), 1)],
                ("triangle", false) => &[(1, 0), (0, lean(row + col))],
                _ => return Err(refusal("there is no such lattice")),
            };
            for (row, col) in steps.iter().map(|&(down, right)| (row + down, col + right)) {
                if self.wrap || (row % height == row && col % cols == col) {
                    links.push([cell + 1, row % height * cols + col % cols + 1].map(Int::place));
                }
            }
        }
        Ok(links)
    }
}

/// A problem as a graph of cells. Colours are numbered as they first appear.
#[derive(Default, PartialEq)]
pub struct Game {
    /// By colour.
    pub names: Vec<String>,
    /// By cell, or `None` on a hole.
    pub(super) colours: Vec<Option<usize>>,
    pub(super) neighbours: Vec<Vec<usize>>,
    cols: usize,
    /// `None` in a free game.
    pub(super) start: Option<usize>,
    pub(super) finish: Option<usize>,
}

impl Game {
    /// The problem that some JSON states.
    pub fn read(json: &str) -> Result<Self> {
        let mut stated: Stated = serde_json::from_str(json)?;
        let cols = stated.board.first().map_or(stated.cells.len(), Vec::len);
        require!(stated.board.iter().all(|row| row.len() == cols), "the rows differ in length");
        let is_graph = stated.links.is_some();
        let is_plain = stated.board.is_empty() && stated.lattice.is_none();
        let is_plain = is_plain && !stated.wrap && !stated.diagonal;
        require!(if is_graph { is_plain } else { stated.cells.is_empty() }, "a grid is no graph");
        let links = stated.links.take().map_or_else(|| stated.grid_links(cols), Ok)?;

        let mut game = Self { cols, ..Self::default() };
        let has_dot = stated.colours.iter().any(|name| name == ".");
        for cell in stated.board.into_iter().flatten().chain(stated.cells) {
            let name = cell.map(Name::text).filter(|name| has_dot || name != ".");
            let colour = name.map(|name| game.number(name)).transpose()?;
            game.colours.push(colour);
        }
        game.finish = stated.finish.map(|name| game.number(name.text())).transpose()?;
        game.neighbours = vec![Vec::new(); game.colours.len()];
        for link in links {
            let [a, b] = link.map(|number| place(number, game.colours.len(), "cell"));
            let (a, b) = (a?, b?);
            if game.colours[a].is_some() && game.colours[b].is_some() {
                game.neighbours[a].push(b);
                game.neighbours[b].push(a);
            }
        }
        game.start = match stated.start.unwrap_or(Start::Cell(1)) {
            _ if stated.free => None,
            Start::At(at) => Some(game.cell(cell_number(at, cols)?)?),
            Start::Cell(number) => Some(game.cell(number)?),
        };
        Ok(game)
    }

    /// Whether a move may be played anywhere.
    pub fn is_free(&self) -> bool {
        self.start.is_none()
    }

    fn number(&mut self, name: String) -> Result<usize> {
        let colour = self.names.iter().position(|known| *known == name).unwrap_or(self.names.len());
        require!(colour < MOST_COLOURS, "the board has too many colours");
        self.names.extend((colour == self.names.len()).then_some(name));
        Ok(colour)
    }

    fn cell(&self, number: usize) -> Result<usize> {
        let cell = place(number, self.colours.len(), "cell")?;
        require!(self.colours[cell].is_some(), "cell {number} is a hole");
        Ok(cell)
    }

    /// The number of moves, if they win.
    pub(crate) fn cost(&self, moves: &[Name], at: &Option<Places>, limits: &Limits) -> Result<Int> {
        let cell = |&at| self.cell(cell_number(at, self.cols)?);
        let cells = match (self.start, at) {
            (Some(start), None) => vec![start; moves.len()],
            (None, Some(at)) => at.iter().map(cell).collect::<Result<_>>()?,
            _ => Vec::new(),
        };
        require!(cells.len() == moves.len(), "\"at\" is for each move of a free game");
        // The region of the last move is kept apart, with the cells around it. It is painted only
        // when a move goes elsewhere, so a run of moves takes little more than linear time.
        let (mut colours, mut is_flooded) = (self.colours.clone(), vec![false; self.colours.len()]);
        let (mut flood, mut shore, mut last) = (Vec::<usize>::new(), Vec::new(), None);
        for (name, cell) in moves.iter().map(|name| name.clone().text()).zip(cells) {
            let colour = self.names.iter().position(|known| *known == name);
            require!(colour.is_some(), "the board has no colour {name:?}");
            limits.poll()?;
            if !is_flooded[cell] {
                flood.drain(..).for_each(|cell| (colours[cell], is_flooded[cell]) = (last, false));
                (shore, last) = (vec![cell], colours[cell]);
            }
            for colour in [last, colour] {
                let mut unseen = std::mem::take(&mut shore);
                while let Some(cell) = unseen.pop() {
                    if !is_flooded[cell] && colours[cell] != colour {
                        shore.push(cell);
                    } else if !std::mem::replace(&mut is_flooded[cell], true) {
                        flood.push(cell);
                        unseen.extend(&self.neighbours[cell]);
                    }
                }
            }
            last = colour;
        }
        flood.into_iter().for_each(|cell| colours[cell] = last);
        let mut left = colours.into_iter().flatten();
        let finish = self.finish.or_else(|| left.next());
        require!(left.all(|colour| Some(colour) == finish), "the moves do not win");
        Ok(Int::of(moves.len()))
    }
}
