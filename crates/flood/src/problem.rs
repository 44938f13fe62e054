//! A board under its rules, checked to be a game that can be won.

use tilewright_core::{Error, Fingerprint, Result};

use crate::board::{Board, Colour};
use crate::contacts::Contacts;
use crate::lattice::Lattice;
use crate::links::Links;
use crate::rules::{Rules, Start};

/// A position to solve.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(crate) board: Board,
    rules: Rules,
    finish: Option<Colour>,
    name: Option<String>,
    pub(crate) moves_left: Option<u64>,
    pub(crate) lost: bool,
}

impl Problem {
    /// A game on this board. The start must be a cell, from which the flood can reach all others.
    /// A free game has no start, and may lie in islands.
    pub fn new(board: Board, rules: Rules) -> Result<Self> {
        rules.check(&board)?;
        let problem =
            Self { board, rules, finish: None, name: None, moves_left: None, lost: false };
        problem.check_start()?;
        problem.check_reach()?;
        Ok(problem)
    }

    /// Demands that the board end in the colour of this name, which need not be on it.
    ///
    /// ```
    /// # use tilewright_flood::{Board, Problem, Rules};
    /// let problem = Problem::new(Board::from_names(1, 1, [Some("blue")])?, Rules::default())?;
    /// assert!(problem.is_won() && !problem.with_finish("red")?.is_won());
    /// # Ok::<(), tilewright_core::Error>(())
    /// ```
    pub fn with_finish(mut self, colour: &str) -> Result<Self> {
        // Written out, such a colour would read as a hole.
        if matches!(colour, "" | ".") && self.board.colour(colour).is_none() {
            return Err(Error::new(format!("the finish must be a colour's name, not {colour:?}")));
        }
        self.finish = Some(self.board.add_colour(colour)?);
        Ok(self)
    }

    /// Gives the problem a name, which its answers repeat.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Asks whether the game can be won in this many moves: see [`Answer::winnable`](crate::Answer).
    #[must_use]
    pub fn with_moves_left(self, moves: u64) -> Self {
        Self { moves_left: Some(moves), lost: false, ..self }
    }

    /// Marks the game as played past its limit on moves.
    #[must_use]
    pub fn lost(self) -> Self {
        Self { moves_left: Some(0), lost: true, ..self }
    }

    /// The cells.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The colour that the board must end in, if any.
    pub fn finish(&self) -> Option<Colour> {
        self.finish
    }

    /// The name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The limit on moves, if there is one.
    pub fn moves_left(&self) -> Option<u64> {
        self.moves_left
    }

    /// Whether more moves were played than the limit allowed. Then even a flooded board is not
    /// winnable.
    pub fn is_lost(&self) -> bool {
        self.lost
    }

    /// The row and column where moves are played. In a free game, the first cell that is no hole.
    pub fn start(&self) -> (usize, usize) {
        let Board { cells, .. } = &self.board;
        let (rows, cols) = (self.board.rows(), self.board.cols());
        if self.rules.free {
            let cell = cells.iter().position(|&cell| cell != Board::HOLE).unwrap_or(0);
            return self.board.place(cell);
        }
        self.rules.start.cell(rows, cols)
    }

    /// A hash of the cells, the rules and the limit on moves, which no release will change.
    pub fn fingerprint(&self) -> String {
        let Rules { lattice, wrap, diagonal, free, .. } = self.rules;
        let mut hash = Fingerprint::default();
        for size in [self.board.rows(), self.board.cols(), self.start_cell()] {
            hash.number(size as i64);
        }
        hash.bytes(&[wrap, diagonal, free].map(u8::from));
        hash.number(self.moves_left.map_or(-1, |moves| moves as i64));

        // Colours are numbered as they appear, so that the order of their names doesn't matter.
        let mut numbers = [Board::HOLE; 256];
        let mut seen = 0;
        let mut cells = self.board.cells.clone();
        for cell in cells.iter_mut().filter(|cell| **cell != Board::HOLE) {
            let number = &mut numbers[usize::from(*cell)];
            if *number == Board::HOLE {
                hash.bytes(self.board.name(Colour(*cell)).as_bytes());
                (*number, seen) = (seen, seen + 1);
            }
            *cell = *number;
        }
        hash.bytes(&cells);

        // Each of these is hashed only where it is used, so a problem without it keeps its hash.
        if lattice != Lattice::Square {
            hash.bytes(b"lattice").bytes(lattice.name().as_bytes());
        }
        if let Some(finish) = self.finish {
            hash.bytes(b"finish").bytes(self.board.name(finish).as_bytes());
        }
        if self.board.is_graph() {
            hash.bytes(b"links");
            for (cell, other) in self.board.links() {
                hash.number(cell as i64).number(other as i64);
            }
        }
        hash.finish()
    }

    pub(crate) fn start_cell(&self) -> usize {
        let (row, col) = self.start();
        row * self.board.cols() + col
    }

    pub(crate) fn contacts(&self) -> Contacts<'_> {
        Contacts::new(&self.board, &self.rules)
    }

    /// A free game in one piece, with every move played on this cell.
    pub(crate) fn started_at(&self, cell: usize) -> Self {
        let (row, col) = self.board.place(cell);
        Self {
            rules: Rules { free: false, start: Start::At(row, col), ..self.rules },
            ..self.clone()
        }
    }

    pub(crate) fn finished_in(&self, finish: Option<Colour>) -> Self {
        Self { finish, ..self.clone() }
    }

    /// A free game on some of the cells, which are in order and no holes, as a graph.
    pub(crate) fn part(&self, cells: &[u32]) -> Self {
        let mut pairs = Vec::new();
        for (number, &cell) in cells.iter().enumerate() {
            self.contacts().around(cell as usize, |other| {
                let earlier = cells[..number].binary_search(&(other as u32));
                pairs.extend(earlier.map(|earlier| [earlier as u32, number as u32]));
            });
        }
        let board = self.board.part(cells, Links::from_pairs(cells.len(), pairs));
        let rules = Rules { free: true, ..Rules::default() };
        Self { board, rules, finish: None, name: None, moves_left: None, lost: false }
    }

    /// How many cells lack the colour of the finish, or without one that of the start.
    pub(crate) fn stray_cells(&self) -> usize {
        let cells = &self.board.cells;
        let goal = self.finish.map_or(cells[self.start_cell()], |finish| finish.0);
        cells.iter().filter(|&&cell| cell != goal && cell != Board::HOLE).count()
    }

    fn check_start(&self) -> Result<()> {
        let (row, col) = self.start();
        let (rows, cols) = (self.board.rows(), self.board.cols());
        let fault = match self.board.get(row, col) {
            Some(_) => return Ok(()),
            None if self.rules.free => return Err(Error::new("every cell is a hole")),
            None if row < rows && col < cols => "is a hole".to_owned(),
            None if self.board.is_graph() => format!("is past the last, which is {cols}"),
            None => format!("is off the {rows}x{cols} board"),
        };
        Err(Error::new(format!("the start, {}, {fault}", self.board.describe((row, col)))))
    }

    fn check_reach(&self) -> Result<()> {
        let board = &self.board;
        // A single row of triangles falls into pairs.
        let is_whole = !board.is_graph() && self.rules.lattice != Lattice::Triangle;
        if self.rules.free || (is_whole && !board.cells.contains(&Board::HOLE)) {
            return Ok(());
        }
        let mut unreached: Vec<bool> = board.cells.iter().map(|&c| c != Board::HOLE).collect();
        let admit = |cell| std::mem::take(&mut unreached[cell]);
        self.contacts().gather(self.start_cell(), &mut Vec::new(), admit);
        let Some(cell) = unreached.iter().position(|&unreached| unreached) else { return Ok(()) };
        let place = board.describe(board.place(cell));
        let fault = match board.cells.contains(&Board::HOLE) && !board.is_graph() {
            true => format!("holes cut off {place}"),
            false => format!("no path leads from the start to {place}"),
        };
        Err(Error::new(format!("{fault}, so the flood can never reach it")))
    }
}
