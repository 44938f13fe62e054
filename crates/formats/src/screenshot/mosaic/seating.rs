//! From the cells of an endless tiling to the rows and columns of a board.

use tilewright_flood::Lattice;

use super::{FLUSH, Mosaic};
use crate::screenshot::doubt::Doubt;
use crate::screenshot::light;
use crate::screenshot::pixels::Area;
use crate::screenshot::sighting::Sighting;

impl Mosaic {
    /// The board in rows and columns, with holes where the lattice's pattern needs them.
    pub fn sighting(self, colours: Option<usize>, whole: &Area) -> Option<Sighting> {
        let tiling = self.tiles.tiling;
        // Holes at the rim of a sheet that fills the picture are part of it.
        let fills = tiling.filling(whole, FLUSH).is_some();
        let is_framed = |cell: &usize| match self.paper {
            Some(_) if fills && tiling.lattice == Lattice::Triangle => {
                self.tiles.tiles[*cell].is_some()
            }
            _ => self.on_board[*cell],
        };
        let mut places: Vec<_> = (0..self.on_board.len()).filter(is_framed).collect();
        let [top, left] =
            [0, 1].map(|a| places.iter().map(|&c| self.tiles.place(c)[a]).min().unwrap_or(0));
        // Where the first line of hexagons is one that is set off, every other line shifts by a cell.
        let seat = |cell: usize| {
            let [row, col] = self.tiles.place(cell);
            match tiling.lattice {
                Lattice::Hex => [row - top, col + (top & row & 1)],
                Lattice::HexColumns => [row + (left & col & 1), col - left],
                Lattice::Triangle => [row - top + ((top + left) & 1), col - left],
                _ => [row - top, col - left],
            }
        };
        let first = [0, 1].map(|a| places.iter().map(|&cell| seat(cell)[a]).min().unwrap_or(0));
        let first = if tiling.lattice == Lattice::Triangle { [0, 0] } else { first };
        let seat = |cell: usize| [0, 1].map(|a| (seat(cell)[a] - first[a]) as usize);
        let [rows, cols] =
            [0, 1].map(|a| places.iter().map(|&cell| seat(cell)[a] + 1).max().unwrap_or(0));
        let index = |cell: usize| seat(cell)[0] * cols + seat(cell)[1];

        let sample = *places.first()?;
        let [row, col] = self.tiles.place(sample);
        let [seat_row, seat_col] = seat(sample).map(|line| line as i32);
        let (there, here) = (
            self.area_of([[row, col]].into_iter())?,
            self.area_of([[seat_row, seat_col]].into_iter())?,
        );
        let all = (0..rows as i32).flat_map(|row| (0..cols as i32).map(move |col| [row, col]));
        let Area { low, high } = self.area_of(all)?;
        let [low, high] = [low, high].map(|at| [0, 1].map(|a| at[a] + there.low[a] - here.low[a]));

        places.retain(|&cell| self.on_board[cell]);
        let mut cells = vec![None; rows * cols];
        places.iter().for_each(|&cell| cells[index(cell)] = Some(self.tile(cell).colour));
        let pairs: Vec<_> = self.inner_pairs().map(|(a, b)| (index(a), index(b))).collect();
        let mixed = places.iter().filter(|&&cell| !self.tile(cell).plain).map(|&cell| index(cell));
        let mixed = Some(mixed.collect::<Vec<_>>()).filter(|mixed| !mixed.is_empty());
        let sorted = light::sort(&cells, cols, &pairs, colours)?;
        // Textured squares in the middle of a page are no sheet of paper.
        let least = if tiling.lattice == Lattice::Square { 0.7 } else { 0.5 };
        Some(Sighting {
            lattice: tiling.lattice,
            rows,
            cols,
            area: Area { low, high },
            is_paper: self.paper.is_some() && (Area { low, high }).size() > least * whole.size(),
            doubts: mixed
                .map(Doubt::Cells)
                .into_iter()
                .chain(sorted.doubts)
                .chain(self.doubts)
                .collect(),
            of_cell: sorted.of_cell,
            means: sorted.means,
        })
    }
}
