//! Where a board's cells lie in a picture, on any lattice or graph, and how they are drawn.

use tilewright_core::{Kind, Note, Result};
use tilewright_flood::{Colour, Lattice, Problem};
use tilewright_formats::colour::emoji_word;
use tilewright_formats::outline;

use super::graph;
use crate::draw::page::{FAINT_INK, INK, between};
use crate::render::{Align, Point, Scene, Shape, text_width};
use crate::{Rgb, palette};

// In pixels. A cell's size is the width of the largest disc in it.
const LARGEST_BOARD: f32 = 2000.0;
const LARGEST_CELL: f32 = 56.0;
const LEGIBLE_CELL: f32 = 10.0;
/// Smaller cells have no gaps and no writing.
const ROOMY_CELL: f32 = 17.0;
const RULER_TEXT: f32 = 11.0;
const RULER_HEIGHT: u32 = 18;

const LINK: Rgb = Rgb::hex(0xaab1bd);
/// Hexagons and triangles are drawn one by one.
const MAX_POLYGONS: usize = 250_000;

/// The top left corner of a board and its rulers, in a scene.
pub type Origin = (u32, u32);

pub struct Plan {
    lattice: Lattice,
    /// The centres of a graph's cells. A grid has none.
    nodes: Vec<Point>,
    /// The pixels in an [`outline::step`].
    step: [f32; 2],
    cell: f32,
    /// The room for rulers, on the left and above.
    inset: (u32, u32),
    palette: Vec<Rgb>,
    pub size: (u32, u32),
}

impl Plan {
    /// A plan that is about `extent` pixels long, unless its cells would be illegible or huge.
    pub fn new(problem: &Problem, extent: f32) -> Result<Self> {
        let (board, lattice) = (problem.board(), problem.rules().lattice);
        let (rows, cols) = (board.rows() as i32, board.cols() as i32);
        if lattice != Lattice::Square && board.rows() * board.cols() > MAX_POLYGONS {
            let cause = "a picture of hexagons or triangles is limited to 250,000 cells";
            return Err(Note::new(Kind::TooLarge, cause).into());
        }
        // First in sizes of a cell.
        let nodes = if board.is_graph() { graph::lay_out(board)? } else { Vec::new() };
        let width = match lattice {
            Lattice::Square => 1.0,
            Lattice::Triangle => 1.0 / 3_f32.sqrt(),
            _ => 3_f32.sqrt(),
        };
        let step = outline::step(lattice).map(|step| step / width);
        let last = (0..4).map(|n| ((rows - 1 - n / 2).max(0), (cols - 1 - n % 2).max(0)));
        let corners = last.flat_map(|(row, col)| outline::corners(lattice, row, col));
        let corners = corners.map(|[x, y]| (x as f32 * step[0], y as f32 * step[1]));
        let farthest = |a: Point, b: Point| (a.0.max(b.0), a.1.max(b.1));
        let (right, bottom) = match board.is_graph() {
            true => nodes.iter().map(|&(x, y)| (x + 0.5, y + 0.5)).fold((1.0, 1.0), farthest),
            false => corners.fold((1.0, 1.0), farthest),
        };

        let longest = right.max(bottom);
        let legible = if board.is_graph() { ROOMY_CELL } else { LEGIBLE_CELL };
        let legible = (LARGEST_BOARD / longest).clamp(1.0, legible);
        let cell = (extent / longest).clamp(legible, LARGEST_CELL * width.min(1.0)).floor();
        let has_rulers = problem.rules().free && !board.is_graph();
        let ruler = (text_width(&rows.to_string(), RULER_TEXT) as u32 + 9, RULER_HEIGHT);
        let inset = if has_rulers { ruler } else { (0, 0) };
        Ok(Self {
            lattice,
            nodes: nodes.into_iter().map(|(x, y)| (x * cell, y * cell)).collect(),
            step: step.map(|step| step * cell),
            cell,
            inset,
            palette: palette(board),
            size: (inset.0 + (right * cell).ceil() as u32, inset.1 + (bottom * cell).ceil() as u32),
        })
    }

    pub fn colour(&self, colour: Colour) -> Rgb {
        self.palette[colour.index()]
    }

    /// Draws a position, with its rulers or a star on its start.
    pub fn draw(&self, scene: &mut Scene, origin: Origin, position: &Problem) {
        if position.board().is_graph() {
            self.draw_graph(scene, origin, position);
        } else if self.lattice == Lattice::Square {
            self.draw_squares(scene, origin, position);
        } else {
            for (at, colour) in cells(position) {
                // Small cells overlap, or the page would shine through their seams.
                let share = if self.cell >= LEGIBLE_CELL { 0.94 } else { 1.0 + 0.7 / self.cell };
                let (centre, corners) = (self.centre(origin, at), self.corners(origin, at));
                let face = corners.into_iter().map(|corner| between(centre, corner, share));
                scene.add(Shape::Polygon(face.collect()), self.colour(colour));
            }
        }
        if self.cell >= ROOMY_CELL && !position.board().is_graph() {
            self.draw_names(scene, origin, position);
        }
        if self.inset.0 > 0 {
            self.draw_rulers(scene, origin, position);
        } else if !position.rules().free && self.cell >= LEGIBLE_CELL {
            self.mark(scene, origin, position.start(), "★", INK);
        }
    }

    /// Puts a disc with a short text on a cell, or beside it if it has a number to show.
    pub fn mark(
        &self,
        scene: &mut Scene,
        origin: Origin,
        at: (usize, usize),
        text: &str,
        fill: Rgb,
    ) {
        let (x, y) = self.centre(origin, at);
        let size = if self.lattice == Lattice::Triangle { 0.9 } else { 0.6 } * self.cell;
        let size = if text == "★" { size } else { size.max(ROOMY_CELL) };
        let aside = if self.nodes.is_empty() { 0.0 } else { 0.3 * self.cell + 0.2 * size };
        let centre = (x + aside, y - aside);
        scene.disc(centre, size, fill.ink());
        scene.disc(centre, size * 0.84, fill);
        scene.label(centre, size * 0.56, size * 0.7, text, fill.ink());
    }

    /// Marks the cell to tap with a disc in the move's colour, in rings that show on any other.
    pub fn target(&self, scene: &mut Scene, origin: Origin, at: (usize, usize), colour: Rgb) {
        let (centre, size) = (self.centre(origin, at), self.cell.max(ROOMY_CELL));
        for (share, fill) in [(1.1, Rgb::WHITE), (0.94, INK), (0.74, Rgb::WHITE), (0.6, colour)] {
            scene.disc(centre, share * size, fill);
        }
        if !self.nodes.is_empty() {
            scene.label(centre, size * 0.36, size * 0.5, &(at.1 + 1).to_string(), colour.ink());
        }
    }

    fn draw_squares(&self, scene: &mut Scene, (left, top): Origin, position: &Problem) {
        let (cell, gap) = (self.cell as u32, self.gap());
        let mut blocks: Vec<Vec<[u32; 4]>> = vec![Vec::new(); self.palette.len()];
        for ((row, col), colour) in cells(position) {
            let x = left + self.inset.0 + col as u32 * cell;
            let y = top + self.inset.1 + row as u32 * cell;
            let blocks = &mut blocks[colour.index()];
            match blocks.last_mut() {
                Some([left, top, width, _]) if (*left + *width, *top) == (x, y) => *width += cell,
                _ => blocks.push([x, y, cell - gap, cell - gap]),
            }
        }
        for (blocks, &colour) in blocks.into_iter().zip(&self.palette) {
            scene.add(Shape::Blocks(blocks), colour);
        }
    }

    /// Draws the links, and over them each cell as a disc with its number.
    fn draw_graph(&self, scene: &mut Scene, origin: Origin, position: &Problem) {
        let (board, centre) = (position.board(), |cell| self.centre(origin, (0, cell)));
        let is_live = |&(a, b): &(usize, usize)| board.get(0, a).and(board.get(0, b)).is_some();
        for (one, other) in board.links().filter(is_live) {
            scene.line(centre(one), centre(other), (self.cell / 22.0).max(1.0), LINK);
        }
        for ((_, cell), colour) in cells(position) {
            let colour = self.colour(colour);
            scene.disc(centre(cell), self.cell, colour);
            if self.cell >= ROOMY_CELL {
                let (size, room) = (self.cell * 0.45, self.cell * 0.85);
                scene.label(centre(cell), size, room, &(cell + 1).to_string(), colour.ink());
            }
        }
    }

    /// Writes short names into the cells, for those who can't tell the colours apart.
    fn draw_names(&self, scene: &mut Scene, origin: Origin, position: &Problem) {
        let board = position.board();
        let is_unfit = |name: &str| name.chars().count() > 3 || emoji_word(name).is_some();
        if board.colours().any(|colour| is_unfit(board.name(colour))) {
            return;
        }
        let size = if self.lattice == Lattice::Triangle { 0.5 } else { 0.38 } * self.cell;
        for (at, colour) in cells(position) {
            let shade = self.colour(colour);
            let ink = shade.mix(shade.ink(), 0.7);
            scene.label(self.centre(origin, at), size, self.cell * 0.55, board.name(colour), ink);
        }
    }

    /// Numbers every row and column, or as many as there is room for.
    fn draw_rulers(&self, scene: &mut Scene, origin: Origin, position: &Problem) {
        let (rows, cols) = (position.board().rows(), position.board().cols());
        let middle = |at: (usize, usize)| {
            let corners = self.corners(origin, at);
            let middle = |part: fn(&Point) -> f32| {
                let parts = corners.iter().map(part);
                (parts.clone().fold(f32::MAX, f32::min) + parts.fold(f32::MIN, f32::max)) / 2.0
            };
            (middle(|corner| corner.0), middle(|corner| corner.1))
        };
        let (first, third) = (middle((0, 0)), middle((2, 2)));
        let numbers = |count: usize, room: f32, pitch: f32| {
            let strides = [1, 2, 5, 10, 20, 50, 100].into_iter();
            let stride = strides.take_while(|&stride| stride as f32 * pitch < room).count();
            let stride = [1, 2, 5, 10, 20, 50, 100, 100][stride];
            (stride..=count).step_by(stride)
        };
        let mut write = |at, number: usize| {
            scene.text(at, Align::Middle, RULER_TEXT, &number.to_string(), FAINT_INK);
        };
        for row in numbers(rows, RULER_TEXT, (third.1 - first.1) / 2.0) {
            write((origin.0 as f32 + (self.inset.0 - 5) as f32 / 2.0, middle((row - 1, 0)).1), row);
        }
        let widest = text_width(&cols.to_string(), RULER_TEXT) + 3.0;
        for col in numbers(cols, widest, (third.0 - first.0) / 2.0) {
            write((middle((0, col - 1)).0, origin.1 as f32 + RULER_TEXT / 2.0 + 2.0), col);
        }
    }

    /// The pixels between squares.
    fn gap(&self) -> u32 {
        let has_gaps = self.lattice == Lattice::Square && self.cell >= ROOMY_CELL;
        if has_gaps { (self.cell as u32 / 20).max(1) } else { 0 }
    }

    fn corners(&self, origin: Origin, (row, col): (usize, usize)) -> Vec<Point> {
        let start = |origin: u32, inset: u32| (origin + inset) as f32 - self.gap() as f32 / 2.0;
        let (left, top) = (start(origin.0, self.inset.0), start(origin.1, self.inset.1));
        let place =
            |[x, y]: [i32; 2]| (left + x as f32 * self.step[0], top + y as f32 * self.step[1]);
        outline::corners(self.lattice, row as i32, col as i32).into_iter().map(place).collect()
    }

    fn centre(&self, origin: Origin, at: (usize, usize)) -> Point {
        if let Some((x, y)) = self.nodes.get(at.1) {
            return (origin.0 as f32 + x, origin.1 as f32 + y);
        }
        let corners = self.corners(origin, at);
        let count = corners.len() as f32;
        corners.iter().fold((0.0, 0.0), |sum, (x, y)| (sum.0 + x / count, sum.1 + y / count))
    }
}

/// Every cell that is no hole, with its row and column.
fn cells(problem: &Problem) -> impl Iterator<Item = ((usize, usize), Colour)> {
    let board = problem.board();
    let places = (0..board.rows()).flat_map(|row| (0..board.cols()).map(move |col| (row, col)));
    places.filter_map(|(row, col)| Some(((row, col), board.get(row, col)?)))
}
