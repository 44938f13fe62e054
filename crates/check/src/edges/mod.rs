//! The Tile Game and matching puzzles. `game` has the rules. `counts` bounds a cost by the edges'
//! values alone, `prices` by a price on each tile, and `search` by trying layouts.

mod counts;
mod game;
mod prices;
mod search;
mod symmetry;
mod table;

pub use self::game::Game;
pub use self::prices::{MOST_PRICE, Market, SCALE};
pub use self::search::{Evidence, MOST_CELLS, Search};
use crate::{Int, Limits, Result, refusal};

impl Game {
    /// The highest cost under `bound` that a layout could have, given that one costs `cost`.
    pub fn below(&self, bound: Int, cost: Int) -> Int {
        bound - 1 - (bound - 1 - cost) % self.grain()
    }

    /// Confirms that no layout costs less than `bound`, given that one costs `cost`.
    pub fn prove(&self, bound: Int, cost: Int, evidence: &Evidence, limits: &Limits) -> Result<()> {
        let target = self.below(bound, cost);
        if target < self.counted_bound() {
            return Ok(());
        }
        let market = Market::new(self, &evidence.prices, limits)?;
        if target < market.bound() {
            return Ok(());
        }
        let (search, mut nodes) = (Search::new(&market, evidence, target, limits)?, evidence.nodes);
        for start in search.starts() {
            let overrun = || refusal("the search is longer than the evidence says");
            nodes = nodes - search.run(start, nodes, limits)?.ok_or_else(overrun)?;
        }
        Ok(())
    }
}
