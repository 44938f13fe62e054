//! A board on a background, which gives itself away by running on into cells that don't fit.

use super::Mosaic;
use crate::colour::Rgb;
use crate::screenshot::cell::ALIKE;
use crate::screenshot::doubt::Doubt;
use crate::screenshot::groups::{connect, members};
use crate::screenshot::pixels::{Level, Picture};
use crate::screenshot::tiling::Tile;

/// A region that runs on into so many cells that don't fit is a background.
const LEAKS: usize = 3;
/// The colours of so many cells stand for those of all.
const EXAMPLES: usize = 100;

impl Mosaic {
    /// Keeps the piece with the most changes of colour that the background leaves. The ends of a
    /// band may halve its cells.
    pub(super) fn drop_background(&mut self, picture: &Picture, is_band: bool) {
        let fits = |tile: Tile| tile.plain && (is_band || !tile.cut);
        let (region_of, count) = (self.regions(fits), self.on_board.len());
        let background = self.background(&region_of, fits, is_band);
        let is_solid = |cell: usize| fits(self.tile(cell)) && !background[cell];
        let piece_of =
            connect(count, self.inner_pairs().filter(|&(a, b)| is_solid(a) && is_solid(b)));
        let mut changes = vec![0; count];
        for (a, b) in self.inner_pairs().filter(|&(a, b)| piece_of[a] == piece_of[b]) {
            changes[piece_of[a]] += usize::from(!self.alike(a, b));
        }
        let best = (0..count).max_by_key(|&piece| changes[piece]).unwrap_or(0);
        let in_piece = |cell: usize| piece_of[cell] == best && changes[best] > 0;

        let mut touched = vec![0; count];
        self.both_ways().filter(|&(_, b)| in_piece(b)).for_each(|(cell, _)| touched[cell] += 1);
        let mut behind = self.examples(|cell| background[cell] && touched[cell] > 0);
        behind.extend(corner_colour(picture).filter(|_| !is_band));
        let shows = |cell, colours: &[Rgb]| {
            colours.iter().any(|c| c.distance(self.tile(cell).colour) <= ALIKE)
        };
        let (own, sides) = (self.examples(in_piece), self.tiles.tiling.corners(0, 0).len());
        let (mut on_board, mut cropped, mut has_holes) = (vec![false; count], 0, false);
        for cell in
            self.cells().filter(|&cell| in_piece(cell) || touched[cell] > 0 && !background[cell])
        {
            let (is_behind, is_enclosed) = (shows(cell, &behind), touched[cell] == sides);
            if in_piece(cell) {
                on_board[cell] = !is_behind;
                has_holes |= is_behind && is_enclosed;
            } else {
                // Something covers it, or the picture ends in it.
                let is_own = !is_behind && shows(cell, &own);
                on_board[cell] =
                    !self.tile(cell).cut && (is_enclosed || is_own && touched[cell] > 1);
                cropped += usize::from(is_own && self.tile(cell).cut);
            }
        }

        // A few cells of any lattice fit inside the regions of another, but none around them do.
        let misfits = self.cells().filter(|&cell| touched[cell] > 0 && !self.tile(cell).plain);
        if 2 * misfits.count() > self.cells().filter(|&cell| in_piece(cell)).count() {
            on_board.fill(false);
        }

        // An island has nothing but background around it.
        let mut is_island = vec![true; count];
        for (cell, other) in self.both_ways().filter(|&(a, b)| piece_of[a] != piece_of[b]) {
            is_island[piece_of[cell]] &= background[other];
        }
        let is_apart = |&cell: &usize| is_solid(cell) && !in_piece(cell) && !shows(cell, &behind);
        let is_rival =
            |cell: usize| is_island[piece_of[cell]] || 4 * changes[piece_of[cell]] > changes[best];
        let is_small = |region: &Vec<usize>| {
            region.len() <= 3
                && region.iter().all(|&cell| on_board[cell] && !self.tile(cell).cut)
                && is_solid(region[0])
        };
        let shows_size = self.is_usual(&picture.area()) || members(&region_of).iter().any(is_small);
        let doubts = [
            (cropped >= 2).then_some(Doubt::GoesOn(Vec::new())),
            has_holes.then_some(Doubt::Holes),
            (!shows_size).then_some(Doubt::FewChanges),
            self.cells().filter(is_apart).any(is_rival).then_some(Doubt::Rival),
        ];
        (self.on_board, self.paper) = (on_board, None);
        self.doubts = doubts.into_iter().flatten().collect();
        self.drop_buttons();
    }

    /// Which cells show the background.
    fn background(
        &self,
        region_of: &[usize],
        fits: impl Fn(Tile) -> bool,
        is_band: bool,
    ) -> Vec<bool> {
        let leaks = self.both_ways().filter(|&(a, b)| fits(self.tile(a)) && !fits(self.tile(b)));
        let mut leaks: Vec<_> =
            leaks.filter(|&(a, b)| self.alike(a, b)).map(|(a, b)| (region_of[a], b)).collect();
        leaks.sort_unstable();
        leaks.dedup();
        let mut is_leaky = vec![false; region_of.len()];
        let leaky = leaks.chunk_by(|a, b| a.0 == b.0).filter(|leaks| leaks.len() >= LEAKS);
        leaky.for_each(|leaks| is_leaky[leaks[0].0] = true);
        let mut background: Vec<bool> = region_of.iter().map(|&region| is_leaky[region]).collect();
        if is_band {
            // A board that ends in teeth has a colour between them that no whole cell has.
            let (mut gaps, whole): (Vec<_>, Vec<_>) =
                self.cells().partition(|&cell| self.tile(cell).cut);
            gaps.retain(|&half| !whole.iter().any(|&cell| self.alike(half, cell)));
            gaps.iter().filter(|_| gaps.len() > LEAKS).for_each(|&cell| background[cell] = true);
        }
        background
    }

    /// Drops outer lines that are nearly empty and hold a cell that doesn't fit: buttons nearby.
    fn drop_buttons(&mut self) {
        for axis in [0, 1] {
            let line = |cell: &usize| self.tiles.place(*cell)[axis];
            let mut cells: Vec<usize> = self.cells().collect();
            cells.sort_by_key(line);
            let lines: Vec<&[usize]> = cells.chunk_by(|a, b| line(a) == line(b)).collect();
            let fullest = lines.iter().map(|cells| cells.len()).max().unwrap_or(0);
            let is_sparse = |cells: &&&[usize]| 2 * cells.len() < fullest;
            let first: Vec<_> = lines.iter().take_while(is_sparse).collect();
            let last: Vec<_> = lines.iter().rev().take_while(is_sparse).collect();
            for end in [first, last] {
                let end: Vec<usize> =
                    end.into_iter().flat_map(|cells| cells.iter().copied()).collect();
                if end.iter().any(|&cell| !self.tile(cell).plain) {
                    end.into_iter().for_each(|cell| self.on_board[cell] = false);
                }
            }
        }
    }

    fn alike(&self, one: usize, other: usize) -> bool {
        self.tile(one).colour.distance(self.tile(other).colour) <= ALIKE
    }

    /// The colours of some of the cells that are picked.
    fn examples(&self, picks: impl Fn(usize) -> bool) -> Vec<Rgb> {
        let cells: Vec<usize> = self.cells().filter(|&cell| picks(cell)).collect();
        cells
            .iter()
            .step_by(1 + cells.len() / EXAMPLES)
            .map(|&cell| self.tile(cell).colour)
            .collect()
    }
}

/// The colour that all four corners of the picture have, if they have one.
fn corner_colour(picture: &Picture) -> Option<Rgb> {
    let Level { width, pixels, .. } = &picture.0[0];
    let corners = [0, width - 1, pixels.len() - width, pixels.len() - 1].map(|pixel| pixels[pixel]);
    corners.iter().all(|corner| corner.distance(corners[0]) <= ALIKE).then_some(corners[0])
}
