//! What may lie on each cell, which is what both models of the Tile Game choose among.

use std::collections::BTreeMap;

use tilewright_core::Result;
use tilewright_edges::{Match, Pose, Problem};

use super::size::check_size;

/// What both kinds of file say of the layouts that they leave out.
pub const FULL_LAYOUTS: &str =
    "As many tiles as can be are placed, which never costs more than leaving them off.";

pub struct Choices<'a> {
    pub problem: &'a Problem,
    /// By cell, its poses, and `None` if it may stay empty.
    pub of_cell: Vec<Vec<Option<Pose>>>,
}

impl<'a> Choices<'a> {
    pub fn new(problem: &'a Problem) -> Result<Self> {
        let (board, rules, tiles) = (problem.board(), problem.rules(), problem.tiles().len());
        let turns = if rules.turn { board.sides() } else { 1 };
        check_size(&[board.cells(), tiles, turns, 3 * board.sides()])?;
        let free = (0..tiles).filter(|&tile| rules.pins.iter().all(|pin| pin.pose.tile != tile));
        let poses = free.flat_map(|tile| (0..turns).map(move |turn| Some(Pose { tile, turn })));
        let open: Vec<_> = poses.chain((tiles < board.cells()).then_some(None)).collect();
        let mut of_cell = vec![open; board.cells()];
        rules.pins.iter().for_each(|pin| of_cell[pin.cell] = vec![Some(pin.pose)]);
        Ok(Self { problem, of_cell })
    }

    /// Whether some tiles stay off the board.
    pub fn has_spare(&self) -> bool {
        self.problem.tiles().len() > self.of_cell.len()
    }

    /// By tile, the cells and the places among their choices that use it.
    pub fn of_tile(&self) -> Vec<Vec<(usize, usize)>> {
        let mut uses = vec![Vec::new(); self.problem.tiles().len()];
        for (cell, choices) in self.of_cell.iter().enumerate() {
            for (place, pose) in choices.iter().enumerate() {
                pose.iter().for_each(|pose| uses[pose.tile].push((cell, place)));
            }
        }
        uses
    }

    /// By each value that one side of a cell can show, the places of the choices that show it.
    pub fn showing(&self, (cell, side): (usize, usize)) -> BTreeMap<i32, Vec<usize>> {
        let mut showing = BTreeMap::<_, Vec<_>>::new();
        for (place, pose) in self.of_cell[cell].iter().enumerate() {
            showing
                .entry(pose.map_or(0, |pose| self.problem.edge(pose, side)))
                .or_default()
                .push(place);
        }
        showing
    }

    /// The sides that are in no seam.
    pub fn rim(&self) -> impl Iterator<Item = (usize, usize)> {
        let board = self.problem.board();
        let ends =
            (0..board.cells()).flat_map(|cell| (0..board.sides()).map(move |side| (cell, side)));
        ends.filter(|&(cell, side)| board.across(cell, side).is_none())
    }

    /// In a matching puzzle, the value that matches this one.
    pub fn mate(&self, value: i32) -> i32 {
        if self.problem.rules().matching == Match::Opposite { -value } else { value }
    }

    /// A cell's row and column, as an answer counts them.
    pub fn place(&self, cell: usize) -> (usize, usize) {
        let cols = self.problem.board().table_size().1;
        (cell / cols + 1, cell % cols + 1)
    }
}
