//! The optimum by trying every layout, empty cells included. It shares no code with the library's
//! rules or searches, and prunes only a layout whose first cells already cost too much.

use tilewright_edges::{Match, Problem};

pub fn optimum(problem: &Problem) -> i64 {
    let used = vec![false; problem.tiles().len()];
    let mut search = Search { problem, shown: vec![], used, best: i64::MAX };
    search.extend(0);
    search.best
}

struct Search<'a> {
    problem: &'a Problem,
    /// The values on the sides of the cells so far.
    shown: Vec<i64>,
    used: Vec<bool>,
    best: i64,
}

impl Search<'_> {
    fn extend(&mut self, cost: i64) {
        let (board, rules) = (self.problem.board(), self.problem.rules());
        let (cell, sides) = (self.shown.len() / board.sides(), board.sides());
        if cost >= self.best {
            return;
        } else if cell == board.cells() {
            self.best = self.best.min(cost + self.left_off());
            return;
        }
        let pin = rules.pins.iter().find(|pin| pin.cell == cell);
        for (tile, edges) in self.problem.tiles().enumerate() {
            for turn in 0..if rules.turn { sides } else { 1 } {
                let allowed = match pin {
                    Some(pin) => (pin.pose.tile, pin.pose.turn) == (tile, turn),
                    None => !self.used[tile] && rules.pins.iter().all(|pin| pin.pose.tile != tile),
                };
                if allowed {
                    self.used[tile] = true;
                    self.place(cell, cost, |side| edges[(turn + side) % sides].into());
                    self.used[tile] = false;
                }
            }
        }
        if pin.is_none() && rules.matching == Match::Difference {
            self.place(cell, cost, |_| 0);
        }
    }

    fn place(&mut self, cell: usize, mut cost: i64, value: impl Fn(usize) -> i64) {
        let (board, rules) = (self.problem.board(), self.problem.rules());
        for side in 0..board.sides() {
            let here = value(side);
            let wanted = match board.across(cell, side) {
                None => rules.rim.map(i64::from),
                Some((other, facing)) => {
                    let there = self.shown.get(other * board.sides() + facing);
                    there.map(
                        |&there| if rules.matching == Match::Opposite { -there } else { there },
                    )
                }
            };
            let gap = wanted.map_or(0, |wanted| (here - wanted).abs());
            cost += if rules.matching == Match::Difference { gap } else { gap.min(1) };
            self.shown.push(here);
        }
        self.extend(cost);
        self.shown.truncate(cell * board.sides());
    }

    fn left_off(&self) -> i64 {
        let tiles = self.problem.tiles().zip(&self.used).filter(|&(_, &used)| !used);
        let sum = tiles.flat_map(|(edges, _)| edges).map(|&edge| i64::from(edge)).sum();
        if self.problem.rules().matching == Match::Difference { sum } else { 0 }
    }
}
