//! Tiles on their board, each edge a coloured wedge, and the tiles left off in rows below.

use std::ops::Range;

use tilewright_core::plural;
use tilewright_edges::{Match, Pose, Problem, Shape as BoardShape, side_cost};

use super::face::{Faces, Hub, ROOMY_TILE, SHORT_NAME};
use super::halves::Halves;
use crate::draw::page::{
    FAINT_INK, INK, MARGIN, NARROWEST, PAPER, TOP, between, heading, page, shorten,
};
use crate::draw::unfold::{self, Outline, Spot, ends};
use crate::render::{Align, Point, Scene, Shape, text_width};
use crate::{Labels, Rgb};

const EMPTY_CELL: Rgb = Rgb::hex(0xe9ecf1);
const FAULT: Rgb = Rgb::hex(0xe0182d);

// In pixels. A tile's size is the distance across it, from side to side.
const BOARD_SIZE: f64 = 900.0;
const LARGEST_BOARD: f64 = 3000.0;
const LARGEST_TILE: f64 = 120.0;
/// Tiles with words on them are larger: from the first size to the second.
const WORDY_TILE: (f64, f64) = (120.0, 220.0);
/// Above the tiles that are left off.
const CAPTION_HEIGHT: f64 = 48.0;

const FOOTNOTE_HEIGHT: f32 = 18.0;
const FOOTNOTE_TEXT: f32 = 12.0;
/// So much of a tile's side goes to each character of a symbol.
const CHARACTER: f64 = 8.0;

/// The most tiles left off that are shown.
const MAX_LEFT_OFF: usize = 200;

pub fn left_off(problem: &Problem, layout: &[Option<Pose>]) -> Vec<usize> {
    let mut placed = vec![false; problem.tiles().len()];
    layout.iter().flatten().for_each(|pose| placed[pose.tile] = true);
    (0..placed.len()).filter(|&tile| !placed[tile]).collect()
}

/// A layout, and where everything goes on its page.
pub struct Sheet<'a> {
    problem: &'a Problem,
    layout: Vec<Option<Pose>>,
    faces: Faces<'a>,
    /// The lines at the foot of the page.
    footnotes: Vec<String>,
    outlines: Vec<Outline>,
    left_off: Vec<usize>,
    /// The outlines of those that are shown.
    tray: Vec<Outline>,
    /// The cost of the worst seam or piece of rim.
    worst: u64,
    /// The pixels along one side of a tile.
    scale: f64,
    /// The pixels across a tile.
    tile: f32,
    pub size: (u32, u32),
}

impl<'a> Sheet<'a> {
    pub fn new(
        problem: &'a Problem,
        layout: Vec<Option<Pose>>,
        halves: Option<&'a Halves>,
    ) -> Self {
        let (cells, sides) = (problem.board().cells(), problem.board().sides());
        let outlines = unfold::outlines(problem.board());
        let (_, (right, bottom)) = unfold::bounds(outlines.iter().flatten());
        let (across, longest) = (2.0 * unfold::apothem(sides), right.max(bottom));
        let is_wordy =
            !problem.symbols().is_empty() && Labels::new(problem, usize::MAX).widest() > SHORT_NAME;
        let (least, most) =
            if is_wordy { WORDY_TILE } else { (1.2 * f64::from(ROOMY_TILE), LARGEST_TILE) };
        let legible = (least / across).min(LARGEST_BOARD / longest);
        let scale = (BOARD_SIZE / longest).max(legible).min(most / across.max(0.75));
        let faces = Faces::new(problem, ((scale / CHARACTER) as usize).max(SHORT_NAME), halves);
        let width = (right * scale).max(f64::from(NARROWEST));

        let left_off = left_off(problem, &layout);
        let shown = left_off.len().min(MAX_LEFT_OFF);
        let tray = rows_of_tiles(shown, sides, bottom + CAPTION_HEIGHT / scale, width / scale);
        let height = unfold::bounds(tray.iter().flatten()).1.1.max(bottom) * scale;
        let is_roomy = (across * scale) as f32 >= ROOMY_TILE;
        let footnotes = if is_roomy { footnotes(&faces, width as f32) } else { Vec::new() };
        let height = height + f64::from(FOOTNOTE_HEIGHT) * (footnotes.len() as f64 + 0.5);
        let costs =
            (0..cells * sides).map(|end| side_cost(problem, &layout, end / sides, end % sides));
        Self {
            problem,
            worst: costs.max().unwrap_or(0),
            layout,
            faces,
            footnotes,
            outlines,
            left_off,
            tray,
            scale,
            tile: (across * scale) as f32,
            size: (width.ceil() as u32 + 2 * MARGIN, TOP + height.ceil() as u32 + MARGIN),
        }
    }

    pub fn whole(&self, outcome: &str) -> Scene {
        let mut scene = self.empty_board(outcome);
        self.lay(&mut scene, 0..self.layout.len());
        scene
    }

    /// The page before any tile is laid.
    pub fn empty_board(&self, outcome: &str) -> Scene {
        let mut scene = page(self.size);
        heading(
            &mut scene,
            title(self.problem),
            &format!("{} · {outcome}", board_name(self.problem)),
        );
        for (above, line) in (0..).zip(self.footnotes.iter().rev()) {
            let y = (self.size.1 - MARGIN) as f32 - FOOTNOTE_HEIGHT * (above as f32 + 0.3);
            scene.text((MARGIN as f32, y), Align::Start, FOOTNOTE_TEXT, line, FAINT_INK);
        }
        for outline in &self.outlines {
            scene.add(Shape::Polygon(self.face(outline).1), EMPTY_CELL);
        }
        if let Some(first) = self.tray.first() {
            let (_, top) = self.pixel(unfold::bounds(first.iter()).0);
            let caption = format!("{} left off", plural(self.left_off.len(), "tile"));
            let at = (MARGIN as f32, top - CAPTION_HEIGHT as f32 / 3.0);
            scene.text(at, Align::Start, 13.0, &caption, FAINT_INK);
        }
        for (outline, &tile) in self.tray.iter().zip(&self.left_off) {
            self.faces.draw(
                &mut scene,
                &self.face(outline).1,
                Pose { tile, turn: 0 },
                Hub::Laid(PAPER),
            );
        }
        scene
    }

    /// Adds the tiles of these cells, and the seams that they complete.
    pub fn lay(&self, scene: &mut Scene, cells: Range<usize>) {
        let (board, pins) = (self.problem.board(), &self.problem.rules().pins);
        for cell in cells.clone() {
            let pinned = pins.binary_search_by_key(&cell, |pin| pin.cell).is_ok();
            if let Some(pose) = self.layout[cell] {
                let hub = Hub::Laid(if pinned { INK } else { PAPER });
                self.faces.draw(scene, &self.face(&self.outlines[cell]).1, pose, hub);
            }
        }
        for end in cells.flat_map(|cell| (0..board.sides()).map(move |side| (cell, side))) {
            match board.across(end.0, end.1) {
                Some(other) if !unfold::meet(&self.outlines, end, other) => {
                    self.draw_cost(scene, end);
                    self.draw_tag(scene, end, other);
                }
                Some(later) if later > end => {}
                _ => self.draw_cost(scene, end),
            }
        }
    }

    /// Marks a side that costs something with a bar: the dearer, the longer.
    fn draw_cost(&self, scene: &mut Scene, (cell, side): (usize, usize)) {
        let cost = side_cost(self.problem, &self.layout, cell, side);
        if cost > 0 {
            let (from, to) = ends(&self.outlines[cell], side);
            let (from, to) = (self.pixel(from), self.pixel(to));
            let half = 0.4 * cost as f32 / self.worst as f32;
            let (start, end) = (between(from, to, 0.5 - half), between(from, to, 0.5 + half));
            scene.line(start, end, (self.tile * 0.055).max(1.0), FAULT);
        }
    }

    /// Names the cell and side that a side touches, where the unfolding has parted them.
    fn draw_tag(&self, scene: &mut Scene, (cell, side): (usize, usize), other: (usize, usize)) {
        if self.tile >= ROOMY_TILE {
            let (centre, corners) = self.face(&self.outlines[cell]);
            let (from, to) = ends(&corners, side);
            let at = between(centre, between(from, to, 0.5), 1.0 + 26.0 / self.tile);
            let (cell, side) = other.min((cell, side));
            scene.label(
                at,
                10.0,
                20.0,
                &format!("{}{}", cell + 1, (b'a' + side as u8) as char),
                INK,
            );
        }
    }

    /// The centre and corners of a tile, which is a little smaller than its cell.
    fn face(&self, outline: &Outline) -> (Point, Vec<Point>) {
        let centre = self.pixel(unfold::centre(outline));
        (centre, outline.iter().map(|&corner| between(centre, self.pixel(corner), 0.97)).collect())
    }

    fn pixel(&self, (x, y): Spot) -> Point {
        (MARGIN as f32 + (x * self.scale) as f32, TOP as f32 + (y * self.scale) as f32)
    }
}

pub fn title(problem: &Problem) -> &str {
    let is_tile_game = problem.rules().matching == Match::Difference;
    problem.name().unwrap_or(if is_tile_game { "Tile Game" } else { "Edge matching" })
}

pub fn board_name(problem: &Problem) -> String {
    match problem.board().shape() {
        BoardShape::Custom => plural(problem.board().cells(), "cell"),
        shape => shape.to_string(),
    }
}

/// How to read the hubs, and the symbols that were cut short, in lines of this width.
fn footnotes(faces: &Faces, width: f32) -> Vec<String> {
    let hubs =
        ["A hub holds its tile's number, counted from 1.", "It points to the tile's first edge."];
    let hubs = hubs.into_iter().take(1 + usize::from(faces.problem.rules().turn));
    let mut lines: Vec<String> = Vec::new();
    for entry in hubs.chain(faces.labels.legend.iter().take(MAX_LEFT_OFF).map(String::as_str)) {
        match lines.last_mut() {
            Some(line) if text_width(&format!("{line}  {entry}"), FOOTNOTE_TEXT) <= width => {
                *line += &format!("\u{2002}{entry}");
            }
            _ => lines.push(shorten(entry, FOOTNOTE_TEXT, width)),
        }
    }
    lines
}

/// Outlines for loose tiles, in rows that begin at `top` and are at most `width` long.
fn rows_of_tiles(count: usize, sides: usize, top: f64, width: f64) -> Vec<Outline> {
    const SPACING: f64 = 1.1;
    let upright = unfold::upright(sides);
    let (_, (right, bottom)) = unfold::bounds(upright.iter());
    let per_row = ((width / (right * SPACING)) as usize).max(1);
    let outline = |place: usize| {
        let (row, col) = ((place / per_row) as f64, (place % per_row) as f64);
        let shift = (col * right * SPACING, top + row * bottom * SPACING);
        upright.iter().map(|(x, y)| (x + shift.0, y + shift.1)).collect()
    };
    (0..count).map(outline).collect()
}
