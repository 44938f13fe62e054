//! Which tiling holds the board, and which of its cells are part of it.
//!
//! A board of `paper` is what has grain. Any other is what is left without the `background`.

mod background;
mod paper;
mod seating;

use tilewright_flood::Lattice;

use super::doubt::Doubt;
use super::grid::CHANGES_PER_FAULT;
use super::groups::connect;
use super::light::{self, SAME_SHEET};
use super::pixels::{Area, Picture};
use super::strokes::Strokes;
use super::tiling::{Tile, Tiles, Tiling};

const MOST_CELLS: usize = 30_000;
/// A line of the lattice this close to a side, in steps, lies on it.
const FLUSH: f32 = 0.22;
const EXACTLY: f32 = 0.08;
/// More columns than this fill the picture by chance.
const MOST_FILLING: usize = 24;
/// The columns of KAMI 2, whose levels often fit larger triangles too.
const USUAL_COLUMNS: usize = 10;
/// Neighbours that are further apart differ in colour.
const CHANGE: u8 = 24;
const LEAST_CHANGES: usize = 10;
/// The least share of the picture for a board.
const LEAST_SHARE: f32 = 0.03;

/// A tiling's cells, and which of them are the board.
pub struct Mosaic {
    tiles: Tiles,
    pairs: Vec<(usize, usize)>,
    on_board: Vec<bool>,
    /// The usual grain, if the board is of paper.
    paper: Option<f32>,
    doubts: Vec<Doubt>,
}

/// The best board of triangles, hexagons or paper squares, among the lattices that are allowed.
pub fn find(picture: &Picture, allowed: impl Fn(Lattice) -> bool) -> Option<Mosaic> {
    let strokes = Strokes::find(picture);
    let tilings = strokes.tilings().into_iter().filter(|tiling| allowed(tiling.lattice));
    let mosaics = tilings.filter_map(|tiling| Mosaic::new(picture, &strokes, tiling));
    let scored = mosaics.filter_map(|mosaic| Some((mosaic.merit(&picture.area())?, mosaic)));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, mosaic)| mosaic)
}

impl Mosaic {
    fn new(picture: &Picture, strokes: &Strokes, tiling: Tiling) -> Option<Self> {
        let whole = picture.area();
        let mut tiles = tiling.tiles(picture, &whole, MOST_CELLS)?;
        let paper = paper::grain(&tiles, &whole);
        let band = band(strokes, &tiling, whole);
        let is_flush = tiling.filling(&whole, EXACTLY).is_some_and(|cols| cols <= MOST_FILLING)
            && [band.low[1], band.high[1]].iter().all(|&y| tiling.offset(1, y) < 1.5 * FLUSH);
        let is_band = tiling.lattice == Lattice::Triangle && (is_flush || paper.is_some());
        if is_band {
            tiles = tiling.tiles(picture, &band, MOST_CELLS)?;
        }
        let (pairs, on_board) = (tiles.pairs(), tiles.tiles.iter().map(Option::is_some).collect());
        let mut mosaic = Self { tiles, pairs, on_board, paper, doubts: Vec::new() };
        match (tiling.lattice, paper) {
            (Lattice::Square, _) => mosaic.keep_sheet(paper?, &whole)?,
            (Lattice::Triangle, Some(grain)) => mosaic.keep_paper(grain, &whole),
            _ => mosaic.drop_background(picture, is_band),
        }
        Some(mosaic)
    }

    /// A cell that shows.
    fn tile(&self, cell: usize) -> Tile {
        self.tiles.tiles[cell].expect("pairs and the board hold only cells that show")
    }

    fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.on_board.len()).filter(|&cell| self.on_board[cell])
    }

    fn inner_pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.pairs.iter().copied().filter(|&(a, b)| self.on_board[a] && self.on_board[b])
    }

    fn both_ways(&self) -> impl Iterator<Item = (usize, usize)> {
        self.pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)])
    }

    /// For each cell, the first of the plain ones to which its colour runs on.
    fn regions(&self, fits: impl Fn(Tile) -> bool) -> Vec<usize> {
        let joined = self.inner_pairs().filter(|&(a, b)| {
            let (a, b) = (self.tile(a), self.tile(b));
            fits(a) && fits(b) && light::distance(a.colour, b.colour) < SAME_SHEET
        });
        connect(self.on_board.len(), joined)
    }

    fn is_usual(&self, whole: &Area) -> bool {
        let tiling = self.tiles.tiling;
        tiling.lattice == Lattice::Triangle && tiling.filling(whole, FLUSH) == Some(USUAL_COLUMNS)
    }

    fn area(&self) -> Option<Area> {
        self.area_of(self.cells().map(|cell| self.tiles.place(cell)))
    }

    fn area_of(&self, places: impl Iterator<Item = [i32; 2]>) -> Option<Area> {
        let corners = places.flat_map(|[row, col]| self.tiles.tiling.corners(row, col));
        corners.map(|corner| Area { low: corner, high: corner }).reduce(Area::around)
    }

    /// The length of the edges that the board accounts for, unless it is nothing like a board.
    fn merit(&self, whole: &Area) -> Option<f32> {
        let changes = self.pairs.iter().filter(|&&(a, b)| {
            let counts = self.on_board[a] && self.on_board[b]
                || self.paper.is_some() && self.on_board[a] != self.on_board[b];
            let (a, b) = (self.tile(a), self.tile(b));
            counts && a.plain && b.plain && a.colour.distance(b.colour) > CHANGE
        });
        let changes: Vec<_> =
            changes.map(|&(a, b)| [a, b].map(|cell| self.tiles.place(cell))).collect();
        let (tiling, area) = (self.tiles.tiling, self.area()?);
        let mixed = self.cells().filter(|&cell| !self.tile(cell).plain).count();
        // One row of squares fits any lattice with upright sides, and so does one column.
        let along = |axis: usize| changes.iter().filter(|[a, b]| a[axis] == b[axis]).count();
        let is_striped = 8 * along(0).min(along(1)) < changes.len();
        let is_board = changes.len() >= LEAST_CHANGES
            && mixed * CHANGES_PER_FAULT <= changes.len()
            && area.size() >= LEAST_SHARE * whole.size()
            && area.length(0).min(area.length(1)) >= 2.4 * tiling.side()
            && (self.paper.is_some() || !is_striped);
        // A finer tiling fits whatever a coarser one does, so it has to do better.
        let length = changes.len().saturating_sub(4 * mixed) as f32 * tiling.side();
        let cell_size = area.size() / self.cells().count() as f32;
        let discount = |doubt: &Doubt| if matches!(doubt, Doubt::FewChanges) { 0.6 } else { 0.9 };
        let bonus = if self.paper.is_some() { tiling.side() } else { cell_size.sqrt() }.powf(0.3);
        let bonus = bonus
            * if self.is_usual(whole) { 1.6 } else { 1.0 }
            * self.doubts.iter().map(discount).product::<f32>();
        is_board.then_some(length * bonus)
    }
}

/// The tallest part of the picture that no level edge crosses. Triangles have no level sides, so
/// such an edge is that of a bar or a margin.
fn band(strokes: &Strokes, tiling: &Tiling, whole: Area) -> Area {
    let rules = [vec![0.0], strokes.rules(0.7 * tiling.step[0]), vec![whole.high[1]]].concat();
    let tallest = rules.windows(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
    let [top, bottom] = tallest.map_or([0.0; 2], |pair| [pair[0], pair[1]]);
    let clear = 0.08 * tiling.step[1];
    Area { low: [0.0, top + clear], high: [whole.high[0], bottom - clear] }
}
