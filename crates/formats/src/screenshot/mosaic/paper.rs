//! Boards of paper, as in KAMI: the grain tells them from what lies behind and beside them.

use super::{CHANGE, FLUSH, Mosaic};
use crate::colour::Rgb;
use crate::screenshot::doubt::Doubt;
use crate::screenshot::groups::members;
use crate::screenshot::light::{self, SAME_SHEET};
use crate::screenshot::pixels::Area;
use crate::screenshot::tiling::{Tile, Tiles};

/// Paper has this much grain, in a fifth of the cells at least.
const PAPER_GRAIN: f32 = 1.6;
/// In pixels.
const LEAST_PAPER_SIDE: f32 = 24.0;
/// What has less than this share of the paper's grain is a hole in it.
const SMOOTH: f32 = 0.3;

/// The usual grain, if the tiles are of paper.
///
/// A JPEG ripples near edges too. So what counts is the grain away from them, or else that the
/// cells are large and fill the picture.
pub fn grain(tiles: &Tiles, whole: &Area) -> Option<f32> {
    let quantile = |tiles: &[Option<Tile>], tenths: usize| {
        let mut grains: Vec<f32> = tiles.iter().flatten().map(|tile| tile.grain).collect();
        grains.sort_by(f32::total_cmp);
        grains.get(grains.len() * tenths / 10).copied().filter(|_| grains.len() >= 8)
    };
    let grain = quantile(&tiles.tiles, 8).filter(|&grain| grain >= PAPER_GRAIN)?;
    let mut calm: Vec<_> =
        tiles.tiles.iter().map(|tile| tile.filter(|tile| tile.plain && !tile.is_pale())).collect();
    for (a, b) in tiles.pairs() {
        if tiles.tiles[a]?.colour.distance(tiles.tiles[b]?.colour) > CHANGE {
            (calm[a], calm[b]) = (None, None);
        }
    }
    let is_sheet =
        tiles.tiling.side() >= LEAST_PAPER_SIDE && tiles.tiling.filling(whole, FLUSH).is_some();
    quantile(&calm, 5).map_or(is_sheet, |calm| calm >= PAPER_GRAIN / 2.0).then_some(grain)
}

impl Mosaic {
    /// Drops the holes in a sheet of triangles, through which something pale and smooth shows.
    pub(super) fn keep_paper(&mut self, grain: f32, whole: &Area) {
        let regions = members(&self.regions(|tile| tile.plain));
        let is_smooth = |region: &[usize], share: f32| {
            let tiles = region.iter().filter_map(|&cell| self.tiles.tiles[cell]);
            2 * tiles.filter(|tile| tile.is_pale() && tile.grain < share * grain).count()
                > region.len()
        };
        let smooth = regions.iter().filter(|region| is_smooth(region, SMOOTH)).flatten();
        let behind: Vec<Rgb> = smooth.map(|&cell| self.tile(cell).colour).collect();
        let is_like_hole = |cell: usize, gap: f32| {
            let mut holes = behind.iter().step_by(1 + behind.len() / 200);
            holes.any(|&hole| light::distance(hole, self.tile(cell).colour) < gap)
        };
        // A JPEG ripples near edges, so a small hole is less smooth than a large one.
        let holes = regions.iter().filter(|region| {
            is_smooth(region, SMOOTH)
                || region.len() < 4
                    && is_smooth(region, 2.5 * SMOOTH)
                    && is_like_hole(region[0], 2.0 * SAME_SHEET)
        });
        let mut on_board = self.on_board.clone();
        holes.flatten().for_each(|&cell| on_board[cell] = false);
        let alike = |cell: &usize| on_board[*cell] && is_like_hole(*cell, SAME_SHEET / 2.0);
        let alike = self.cells().filter(alike).count();
        let is_cropped = self.tiles.tiling.filling(whole, FLUSH).is_none()
            && self.cells().filter(|&cell| on_board[cell]).any(|cell| {
                let [row, col] = self.tiles.place(cell);
                let margin = FLUSH * self.tiles.tiling.step[0];
                let mut corners = self.tiles.tiling.corners(row, col).into_iter();
                corners.any(|[x, _]| x < -margin || x > whole.high[0] + margin)
            });
        self.doubts.extend((alike > 0).then_some(Doubt::Holes));
        self.doubts.extend(is_cropped.then_some(Doubt::GoesOn(Vec::new())));
        self.on_board = on_board;
    }

    /// Keeps the rectangle of paper squares, if the paper ends with it on three sides or more.
    pub(super) fn keep_sheet(&mut self, grain: f32, whole: &Area) -> Option<()> {
        // Where the light is too bright, it hides the grain.
        let shows_grain = |tile: Tile| {
            tile.grain >= grain / 8.0 || tile.colour.0.contains(&u8::MAX) && !tile.colour.is_grey()
        };
        let is_paper = |tile: Tile| tile.plain && !tile.cut && shows_grain(tile);
        // Buttons beside the board spoil whole lines.
        for axis in [1, 0, 1, 0] {
            let line = |cell: usize| self.tiles.place(cell)[axis];
            let lines = self.cells().map(line).min()?..=self.cells().map(line).max()?;
            let mut counts = vec![(0, 0); lines.clone().count()];
            for cell in self.cells() {
                let (good, all) = &mut counts[(line(cell) - lines.start()) as usize];
                (*good, *all) = (*good + usize::from(is_paper(self.tile(cell))), *all + 1);
            }
            let most = counts.iter().map(|count| count.0).max()?;
            let lines: Vec<_> = lines.zip(counts).collect();
            let runs = lines.split(|(_, (good, _))| 10 * good < 7 * most);
            let run = runs.max_by_key(|run| run.len())?;
            let kept = run.first()?.0..=run.last()?.0;
            let off: Vec<_> = self.cells().filter(|&cell| !kept.contains(&line(cell))).collect();
            off.into_iter().for_each(|cell| self.on_board[cell] = false);
        }
        let (area, step) = (self.area()?, self.tiles.tiling.step);
        let gaps = |a: usize| [area.low[a], whole.high[a] - area.high[a]].map(|gap| gap / step[a]);
        let flush = [gaps(0), gaps(1)].concat().into_iter().filter(|&gap| gap < FLUSH).count();
        let beside = self.both_ways().filter(|&(a, b)| self.on_board[a] && !self.on_board[b]);
        let beside: Vec<Tile> = beside.map(|(_, cell)| self.tile(cell)).collect();
        let grainy = beside.iter().filter(|tile| tile.grain >= SMOOTH * grain).count();
        (flush >= 3 || 4 * grainy < beside.len()).then_some(())
    }
}
