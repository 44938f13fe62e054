//! Lower bounds for the Tile Game that cost little more than a sort, at any size.

mod levels;
pub mod places;

use tilewright_core::Budget;

use super::incumbent::Incumbent;
use super::poses::Poses;

/// Raises the bound under the rule `difference`.
pub fn raise(poses: &Poses, incumbent: &Incumbent, budget: &Budget) {
    if !budget.expired() {
        incumbent.raise(levels::bound(poses));
    }
    if !budget.expired() && !incumbent.proven() {
        incumbent.raise(places::bound(poses, incumbent, budget));
    }
}
