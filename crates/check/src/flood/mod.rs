//! Flood-It. `game` has the rules. `layers` proves bounds from a fixed start, with the moves of
//! `block`, and `free` where a move may be played anywhere.

pub mod block;
pub mod free;
mod game;
pub mod layers;
mod regions;

use serde::{Deserialize, Serialize};

pub use self::game::{Game, Name, Places};
pub use self::regions::Regions;
use crate::{Int, Limits, Result};

/// The line of evidence.
#[derive(Serialize, Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
pub struct Evidence {
    /// From a fixed start, what becomes of each layer's children.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub layers: Vec<String>,
    /// In a free game, the numbers of some cells that lie far apart.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub witnesses: Vec<usize>,
}

impl Game {
    /// Confirms that no solution has fewer than `bound` moves.
    pub fn prove(&self, bound: Int, evidence: &Evidence, limits: &Limits) -> Result<()> {
        let regions = Regions::new(self)?;
        if !self.is_free() {
            return layers::prove(&regions, bound, &evidence.layers, limits);
        }
        let shown = free::bound(&regions, &evidence.witnesses, limits)?;
        require!(bound <= shown, "the evidence shows only {} moves", shown.0);
        Ok(())
    }
}
