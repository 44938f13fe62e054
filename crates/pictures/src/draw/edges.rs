//! Tiles on their board, each edge a coloured wedge, and the tiles left off in rows below.

use std::collections::BTreeMap;
use std::ops::Range;

use tilewright_core::Result;
use tilewright_edges::{Answer, Match, Pose, Problem, Shape as BoardShape, side_cost, verify};
use tilewright_formats::text::plural;

use super::unfold::{self, Outline, Spot, ends};
use super::{FAINT_INK, INK, MARGIN, NARROWEST, PAPER, TOP};
use super::{heading, no_answer, page, shorten, standing};
use crate::render::{self, Align, Point, Scene, Shape};
use crate::{Format, Rgb, edge_palette};

const EMPTY_CELL: Rgb = Rgb::hex(0xe9ecf1);
const FAULT: Rgb = Rgb::hex(0xe0182d);

// In pixels. A tile's size is the distance across it, from side to side.
const BOARD_SIZE: f64 = 900.0;
const LARGEST_BOARD: f64 = 3000.0;
const LARGEST_TILE: f64 = 120.0;
/// Smaller tiles have no writing.
const ROOMY_TILE: f64 = 44.0;
/// Above the tiles that are left off.
const CAPTION_HEIGHT: f64 = 48.0;

/// The most tiles left off that are shown.
const MAX_LEFT_OFF: usize = 200;

/// A picture of an answer's layout, or else of the tiles as listed. A GIF lays them one by one.
pub fn draw_edges(problem: &Problem, answer: Option<&Answer>, format: Format) -> Result<Vec<u8>> {
    let layout = answer.map_or_else(|| as_listed(problem), |answer| answer.layout.clone());
    let cost = verify(problem, &layout)?;
    let sheet = Sheet::new(problem, layout);
    let cells = problem.board().cells();
    let outcome = match answer {
        Some(answer) => format!("cost {cost}, {}", standing(cost, answer.lower_bound)),
        None => format!("cost {cost} as listed"),
    };
    let whole = || {
        let mut scene = sheet.empty_board(&outcome);
        sheet.lay(&mut scene, 0..cells);
        scene
    };
    match format {
        Format::Svg => Ok(render::svg(&whole())),
        Format::Png => render::png(&whole()),
        Format::Gif => {
            answer.ok_or_else(no_answer)?;
            let (mut done, (width, height)) = (0, sheet.size);
            render::gif(render::frames_for(cells, sheet.size).into_iter().map(|laid| {
                let mut scene = match laid {
                    0 => sheet.empty_board(&outcome),
                    _ => Scene { width, height, shapes: Vec::new() },
                };
                sheet.lay(&mut scene, std::mem::replace(&mut done, laid)..laid);
                scene
            }))
        }
    }
}

/// The pins in their places, and the other tiles unturned in the other cells, in order.
fn as_listed(problem: &Problem) -> Vec<Option<Pose>> {
    let mut layout = vec![None; problem.board().cells()];
    problem.rules().pins.iter().for_each(|pin| layout[pin.cell] = Some(pin.pose));
    let mut loose = left_off(problem, &layout).into_iter().map(|tile| Pose { tile, turn: 0 });
    layout.into_iter().map(|pinned| pinned.or_else(|| loose.next())).collect()
}

fn left_off(problem: &Problem, layout: &[Option<Pose>]) -> Vec<usize> {
    let mut placed = vec![false; problem.tiles().len()];
    layout.iter().flatten().for_each(|pose| placed[pose.tile] = true);
    (0..placed.len()).filter(|&tile| !placed[tile]).collect()
}

/// A layout, and where everything goes on its page.
struct Sheet<'a> {
    problem: &'a Problem,
    layout: Vec<Option<Pose>>,
    palette: BTreeMap<i32, Rgb>,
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
    size: (u32, u32),
}

impl<'a> Sheet<'a> {
    fn new(problem: &'a Problem, layout: Vec<Option<Pose>>) -> Self {
        let (cells, sides) = (problem.board().cells(), problem.board().sides());
        let outlines = unfold::outlines(problem.board());
        let (_, (right, bottom)) = unfold::bounds(outlines.iter().flatten());
        let (across, longest) = (2.0 * unfold::apothem(sides), right.max(bottom));
        let legible = (1.2 * ROOMY_TILE / across).min(LARGEST_BOARD / longest);
        let scale = (BOARD_SIZE / longest).max(legible).min(LARGEST_TILE / across.max(0.75));
        let width = (right * scale).max(f64::from(NARROWEST));

        let left_off = left_off(problem, &layout);
        let shown = left_off.len().min(MAX_LEFT_OFF);
        let tray = rows_of_tiles(shown, sides, bottom + CAPTION_HEIGHT / scale, width / scale);
        let height = unfold::bounds(tray.iter().flatten()).1.1.max(bottom) * scale;
        let costs =
            (0..cells * sides).map(|end| side_cost(problem, &layout, end / sides, end % sides));
        Self {
            problem,
            worst: costs.max().unwrap_or(0),
            layout,
            palette: edge_palette(problem),
            outlines,
            left_off,
            tray,
            scale,
            tile: (across * scale) as f32,
            size: (width.ceil() as u32 + 2 * MARGIN, TOP + height.ceil() as u32 + MARGIN),
        }
    }

    /// The page before any tile is laid.
    fn empty_board(&self, outcome: &str) -> Scene {
        let (board, mut scene) = (self.problem.board(), page(self.size));
        let shape = match board.shape() {
            BoardShape::Custom => plural(board.cells(), "cell"),
            shape => shape.to_string(),
        };
        let title = self.problem.name().unwrap_or(match self.problem.rules().matching {
            Match::Difference => "Tile Game",
            _ => "Edge matching",
        });
        heading(&mut scene, title, &format!("{shape} · {outcome}"));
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
            self.draw_tile(&mut scene, outline, Pose { tile, turn: 0 }, PAPER);
        }
        scene
    }

    /// Adds the tiles of these cells, and the seams that they complete.
    fn lay(&self, scene: &mut Scene, cells: Range<usize>) {
        let (board, pins) = (self.problem.board(), &self.problem.rules().pins);
        for cell in cells.clone() {
            let pinned = pins.binary_search_by_key(&cell, |pin| pin.cell).is_ok();
            if let Some(pose) = self.layout[cell] {
                self.draw_tile(scene, &self.outlines[cell], pose, if pinned { INK } else { PAPER });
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

    /// Draws a tile, with its number on a hub of the given colour.
    fn draw_tile(&self, scene: &mut Scene, outline: &Outline, pose: Pose, hub: Rgb) {
        let (centre, corners) = self.face(outline);
        let roomy = self.tile >= ROOMY_TILE as f32;
        let (text, room) =
            (self.tile.min(self.scale as f32 * 1.3) * 0.19, self.scale as f32 * 0.45);
        for side in 0..corners.len() {
            let ((from, to), value) = (ends(&corners, side), self.problem.edge(pose, side));
            let colour = self.palette[&value];
            scene.add(Shape::Polygon(vec![from, to, centre]), colour);
            if roomy {
                let at = between(centre, between(from, to, 0.5), 0.67);
                let symbol = shorten(&self.problem.symbol(value), text / 2.0, room);
                scene.label(at, text, room, &symbol, colour.ink());
            }
        }
        if roomy {
            corners.iter().for_each(|&corner| scene.line(centre, corner, 0.8, PAPER));
            scene.disc(centre, self.tile * 0.3, hub);
            let number = (pose.tile + 1).to_string();
            scene.label(centre, self.tile * 0.14, self.tile * 0.25, &number, hub.ink());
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
        if self.tile >= ROOMY_TILE as f32 {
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
        (centre, outline.iter().map(|&corner| between(centre, self.pixel(corner), 0.95)).collect())
    }

    fn pixel(&self, (x, y): Spot) -> Point {
        (MARGIN as f32 + (x * self.scale) as f32, TOP as f32 + (y * self.scale) as f32)
    }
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

fn between(from: Point, to: Point, share: f32) -> Point {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}
