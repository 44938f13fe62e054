//! What the plain and the packed depth-first searches have in common.
//!
//! Their work is measured in *tries*: one for each face that is tried on a cell.

use super::puzzle::Face;

/// The tries between two looks at the clock: a millisecond at most, on boards of usual size.
pub const TRIES_A_POLL: u64 = 10_000;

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

    /// Right after `enter`: passes over all that comes before the node with these further faces.
    /// Returns whether there is such a node.
    fn skip_to(&mut self, faces: &[Face]) -> bool;

    /// The whole path to the first node that has not been looked at, unless the subtree is done.
    fn bookmark(&mut self) -> Option<Vec<Face>>;

    /// Goes on to the next leaf. Each face that is tried lowers `tries` by one.
    fn advance(&mut self, tries: &mut u64) -> Advance;

    /// The faces of the leaf just reached, by step.
    fn path(&self) -> Vec<Face>;

    /// The tiles placed since it was made.
    fn placements(&self) -> u64;
}
