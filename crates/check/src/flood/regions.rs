//! The board as a graph of regions: largest sets of touching cells of one colour.

use std::collections::VecDeque;
use std::ops::Range;

use super::Game;
use crate::{Int, Result};

/// Regions are numbered island by island and breadth first, from the start's.
#[derive(Default)]
pub struct Regions {
    /// By cell, its region, or `None` on a hole.
    pub of_cell: Vec<Option<usize>>,
    /// By region.
    pub colours: Vec<usize>,
    /// By region, in rising order.
    pub neighbours: Vec<Vec<usize>>,
    /// The pieces of the board that don't touch each other.
    pub islands: Vec<Range<usize>>,
    /// By colour, its regions in rising order.
    pub of_colour: Vec<Vec<usize>>,
    /// The colour that the board must end in.
    pub finish: Option<usize>,
    /// By region, the last one that touches it or any before it.
    pub(super) horizons: Vec<usize>,
}

impl Regions {
    /// Refuses a board on which a fixed start cannot reach every cell.
    pub fn new(game: &Game) -> Result<Self> {
        let (cells, of_colour) = (game.colours.len(), vec![Vec::new(); game.names.len()]);
        let (of_cell, finish) = (vec![None; cells], game.finish);
        let mut this = Self { of_cell, of_colour, finish, ..Self::default() };
        for first in game.start.into_iter().chain(0..cells) {
            let (before, mut queue) = (this.colours.len(), VecDeque::from([first]));
            while let Some(cell) = queue.pop_front() {
                if let (None, Some(colour)) = (this.of_cell[cell], game.colours[cell]) {
                    this.add(game, cell, colour, &mut queue);
                }
            }
            let island = before..this.colours.len();
            this.islands.extend((!island.is_empty()).then_some(island));
        }
        require!(game.is_free() || this.islands.len() == 1, "the flood cannot reach every cell");
        for (region, near) in this.neighbours.iter_mut().enumerate() {
            near.iter_mut().for_each(|cell| *cell = this.of_cell[*cell].unwrap_or(region));
            near.sort_unstable();
            near.dedup();
            this.horizons.push(near.last().max(this.horizons.last()).map_or(0, |&last| last));
        }
        Ok(this)
    }

    /// Makes a region of a cell and all that is joined to it. Its neighbours are cells for now.
    fn add(&mut self, game: &Game, first: usize, colour: usize, queue: &mut VecDeque<usize>) {
        let (region, mut unseen, mut around) = (self.colours.len(), vec![first], Vec::new());
        while let Some(cell) = unseen.pop() {
            if game.colours[cell] != Some(colour) {
                around.push(cell);
            } else if self.of_cell[cell].replace(region).is_none() {
                unseen.extend(&game.neighbours[cell]);
            }
        }
        queue.extend(&around);
        self.neighbours.push(around);
        self.colours.push(colour);
        self.of_colour[colour].push(region);
    }

    /// What checking one child of a layer takes in memory, at most.
    pub fn bytes_per_child(&self) -> usize {
        self.colours.len().div_ceil(3).saturating_add(64)
    }

    /// From a fixed start, the number of colours that every solution must play: those outside the
    /// start's region, and the one to finish in, unless the board is all of that colour already.
    pub fn final_moves(&self) -> Int {
        let is_due = |(colour, regions): &(usize, &Vec<usize>)| {
            regions.last() > Some(&0) || (self.finish == Some(*colour) && self.colours != [*colour])
        };
        Int::of(self.of_colour.iter().enumerate().filter(is_due).count())
    }
}
