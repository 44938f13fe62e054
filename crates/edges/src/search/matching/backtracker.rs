//! What the plain and the packed depth-first searches have in common.
//!
//! Their work is measured in *tries*: one for each face that is tried on a cell.

use super::puzzle::Face;

/// Why a backtracker stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advance {
    Leaf,
    OutOfTries,
    Done,
}

/// A depth-first search of a subtree, which can pause anywhere.
pub trait Backtracker: Send {
    /// Starts on the subtree below a node of the plan's tree.
    fn enter(&mut self, prefix: &[Face]);

    /// Goes on to the next leaf. Each face that is tried lowers `tries` by one.
    fn advance(&mut self, tries: &mut u64) -> Advance;

    /// The faces of the leaf just reached, by step.
    fn path(&self) -> Vec<Face>;

    /// The tiles placed since it was made.
    fn placements(&self) -> u64;
}
