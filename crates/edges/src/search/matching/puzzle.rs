//! A matching problem reduced to what its searches choose: a face for each cell without a pin.
//!
//! Identical tiles are one kind, and turns that look alike are one face, so no search meets the
//! same picture twice. Pinned tiles act like the rim: they fix a colour on their neighbours' sides.

use std::ops::Range;
use std::time::Duration;

use tilewright_core::Budget;

use super::palette::{Colour, Palette};
use crate::search::poses::Poses;
use crate::{Board, Pose};

/// What a search takes to set up, for each edge of each tile. It cannot be interrupted meanwhile.
/// Both are about twice what 500x500 boards measured.
const SETUP_TIME: Duration = Duration::from_nanos(1500);
const SETUP_BYTES: usize = 200;

/// A kind of tile, in one turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Face {
    pub kind: u32,
    pub turn: u8,
}

/// What lies beyond one side of a cell without a pin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beyond {
    /// A rim that doesn't count.
    Nothing,
    /// The rim or a pinned tile, which wants this colour.
    Fixed(Colour),
    /// A cell without a pin, and its side.
    Cell(u32, u8),
}

impl Beyond {
    /// The colour that the rim or a pin wants here.
    pub fn fixed(self) -> Option<Colour> {
        if let Self::Fixed(colour) = self { Some(colour) } else { None }
    }
}

/// Two edges of a kind that follow each other clockwise.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Corner {
    colour: Colour,
    next: Colour,
    kind: u32,
    edge: u8,
}

/// The kinds of free tiles in colours, and the cells that they are to fill.
pub struct Puzzle<'a> {
    pub poses: &'a Poses<'a>,
    pub palette: Palette,
    pub sides: usize,
    /// The cells without a pin.
    pub cells: Vec<usize>,
    /// The mismatches of pinned tiles with each other and with the rim.
    pub pinned_cost: u64,
    beyond: Vec<Beyond>,
    /// Each kind's colours twice over, so that every turn is a slice.
    edges: Vec<Colour>,
    turns: Vec<u8>,
    /// Sorted, so that the faces with given colours on one or two sides are a range.
    corners: Vec<Corner>,
    /// Where each colour's corners start.
    starts: Vec<usize>,
}

impl<'a> Puzzle<'a> {
    /// Whether there is time to set up a search.
    pub fn has_time(poses: &Poses, budget: &Budget) -> bool {
        let edges = (poses.tiles() * poses.board().sides()) as u32;
        budget.remaining().is_none_or(|left| left >= SETUP_TIME * edges)
    }

    /// About how much memory a search needs on one thread.
    pub fn bytes_needed(poses: &Poses) -> usize {
        SETUP_BYTES * poses.tiles() * poses.board().sides()
    }

    pub fn new(poses: &'a Poses<'a>) -> Self {
        let (board, rules) = (poses.board(), poses.problem().rules());
        let sides = board.sides();
        let mut palette = Palette::new(poses.problem());
        let (mut edges, mut turns, mut corners) = (Vec::new(), Vec::new(), Vec::new());
        for (kind, tiles) in (0..).zip(poses.kinds()) {
            let first = edges.len();
            let values = poses.edges(tiles[0]).iter().enumerate();
            edges.extend(values.map(|(side, &value)| palette.add(value, side)));
            edges.extend_from_within(first..);
            let period = poses.turns(tiles[0].tile);
            turns.push(period as u8);
            corners.extend((0..if rules.turn { period } else { sides }).map(|edge| {
                let (colour, next) = (edges[first + edge], edges[first + edge + 1]);
                Corner { colour, next, kind, edge: edge as u8 }
            }));
        }
        corners.sort_unstable();
        let ends = (0..board.cells()).flat_map(|cell| (0..sides).map(move |side| (cell, side)));
        let beyond = ends.map(|(cell, side)| beyond(poses, &mut palette, cell, side)).collect();
        let start = |colour| corners.partition_point(|corner| corner.colour < colour);
        let starts = (0..=palette.len() as Colour).map(start).collect();
        let cells = (0..board.cells()).filter(|&cell| poses.pinned(cell).is_none()).collect();
        let pinned_cost = pinned_cost(poses);
        Self { poses, palette, sides, cells, pinned_cost, beyond, edges, turns, corners, starts }
    }

    pub fn board(&self) -> &'a Board {
        self.poses.board()
    }

    /// What lies beyond each side of a cell.
    pub fn beyond(&self, cell: usize) -> &[Beyond] {
        &self.beyond[cell * self.sides..][..self.sides]
    }

    /// How many tiles each kind has.
    pub fn copies(&self) -> impl ExactSizeIterator<Item = u32> {
        self.poses.kinds().iter().map(|tiles| tiles.len() as u32)
    }

    /// A kind in each turn that looks different.
    pub fn faces_of(&self, kind: u32) -> impl ExactSizeIterator<Item = Face> + use<> {
        (0..self.turns[kind as usize]).map(move |turn| Face { kind, turn })
    }

    /// Every face of every kind.
    pub fn faces(&self) -> impl Iterator<Item = Face> {
        (0..self.turns.len() as u32).flat_map(|kind| self.faces_of(kind))
    }

    /// What a face shows, by side.
    #[inline]
    pub fn colours(&self, face: Face) -> &[Colour] {
        &self.edges[2 * self.sides * face.kind as usize + usize::from(face.turn)..][..self.sides]
    }

    /// The numbers of all corners. Each face has one of them on any given side.
    pub fn all_corners(&self) -> Range<usize> {
        0..self.corners.len()
    }

    /// The corners that start with `colour`, and go on with `next` if it is given.
    #[inline]
    pub fn corners(&self, colour: Colour, next: Option<Colour>) -> Range<usize> {
        let (start, end) = (self.starts[colour as usize], self.starts[colour as usize + 1]);
        let Some(next) = next else { return start..end };
        let corners = &self.corners[start..end];
        start + corners.partition_point(|corner| corner.next < next)
            ..start + corners.partition_point(|corner| corner.next <= next)
    }

    /// The face that has a corner's first edge on `side`, unless that takes a forbidden turn.
    #[inline]
    pub fn face_at(&self, corner: usize, side: usize) -> Option<Face> {
        let Corner { kind, edge, .. } = self.corners[corner];
        let turn = (edge + (self.sides - side) as u8) % self.turns[kind as usize];
        let allowed = self.poses.problem().rules().turn || usize::from(edge) == side;
        allowed.then_some(Face { kind, turn })
    }

    /// The layout with the pins, and with these faces on these cells.
    pub fn layout(&self, cells: &[usize], faces: &[Face]) -> Vec<Pose> {
        let pins = (0..self.board().cells()).map(|cell| self.poses.pinned(cell));
        let mut layout: Vec<Pose> = pins.map(Option::unwrap_or_default).collect();
        let mut used = vec![0; self.turns.len()];
        for (&cell, face) in cells.iter().zip(faces) {
            let kind = face.kind as usize;
            let Pose { tile, turn } = self.poses.kinds()[kind][used[kind]];
            used[kind] += 1;
            let turn = (turn + usize::from(face.turn)) % self.poses.turns(tile);
            layout[cell] = Pose { tile, turn };
        }
        layout
    }
}

fn beyond(poses: &Poses, palette: &mut Palette, cell: usize, side: usize) -> Beyond {
    let Some((other, facing)) = poses.board().across(cell, side) else {
        let rim = poses.problem().rules().rim;
        return rim.map_or(Beyond::Nothing, |rim| Beyond::Fixed(palette.add(rim, side)));
    };
    match poses.pinned(other) {
        Some(pose) => {
            let shown = palette.add(poses.edges(pose)[facing], facing);
            Beyond::Fixed(palette.mate(shown))
        }
        None => Beyond::Cell(other as u32, facing as u8),
    }
}

fn pinned_cost(poses: &Poses) -> u64 {
    let shown = |(cell, side): (usize, usize)| Some(poses.edges(poses.pinned(cell)?)[side]);
    let seam_cost = |[a, b]: crate::Seam| Some(poses.seam_cost(shown(a)?, shown(b)?));
    let pins = &poses.problem().rules().pins;
    let on_rim = pins.iter().map(|pin| poses.own_cost(pin.cell, pin.pose));
    poses.board().seams().filter_map(seam_cost).chain(on_rim).sum::<i64>() as u64
}
