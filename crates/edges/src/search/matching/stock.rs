//! A bound from counting colours, and its explanation in the user's symbols.
//!
//! A side is *wanting* if the rim, a pin or a placed tile lies beyond it, and a seam is *untouched*
//! while both its cells are empty. A colour's *surplus* is its edges on unused tiles, less the
//! sides that want it.
//!
//! Why the bound is sound: forget that edges are joined into tiles. A wanting side then takes one
//! edge to match, and an untouched seam takes two. Serving a wanting side spoils at most one pair,
//! so serving those first matches the most. What is left unmatched even so is a mismatch in every
//! layout: each colour's shortage, and the untouched seams for which no pair remains.

use tilewright_core::plural;

use super::palette::{Colour, Palette};
use super::puzzle::{Beyond, Face, Puzzle};

/// A reason names this many symbols at most.
const SYMBOLS_NAMED: usize = 3;
/// About how many edges of a colour lie on a free rim, besides those that have no mate.
const MATED_ON_RIM: f64 = 0.4;

/// The edges that are left, held against the sides that are left.
#[derive(Clone)]
pub struct Stock {
    surplus: Vec<i32>,
    /// The sum of the surpluses below 0.
    shortage: i32,
    /// How many matching pairs the surpluses above 0 make.
    pairs: i32,
    untouched: i32,
}

impl Stock {
    /// The stock before any tile is placed.
    pub fn new(puzzle: &Puzzle) -> Self {
        let surplus = vec![0; puzzle.palette.len()];
        let mut stock = Self { surplus, shortage: 0, pairs: 0, untouched: 0 };
        for (colour, edges) in (0..).zip(supply(puzzle)) {
            stock.add(&puzzle.palette, colour, edges);
        }
        for &cell in &puzzle.cells {
            for &beyond in puzzle.beyond(cell) {
                match beyond {
                    Beyond::Fixed(colour) => stock.add(&puzzle.palette, colour, -1),
                    Beyond::Cell(other, _) if cell < other as usize => stock.add_untouched(1),
                    Beyond::Cell(..) | Beyond::Nothing => {}
                }
            }
        }
        stock
    }

    /// The mismatches that are still to come, at least.
    #[inline]
    pub fn bound(&self) -> u64 {
        (self.shortage + (self.untouched - self.pairs).max(0)) as u64
    }

    #[inline]
    pub fn surplus(&self, colour: Colour) -> i32 {
        self.surplus[colour as usize]
    }

    /// How many edges of a colour's surplus find no mate.
    pub fn unmated(&self, palette: &Palette, colour: Colour) -> i32 {
        let (own, mate) = (self.surplus(colour), palette.mate(colour));
        if mate == colour { own % 2 } else { own - self.surplus(mate) }.max(0)
    }

    /// A guess at the chance that an edge of this colour lies on a free rim.
    pub fn chance_on_rim(&self, palette: &Palette, colour: Colour) -> f64 {
        let unmated = f64::from(self.unmated(palette, colour));
        (unmated + MATED_ON_RIM) / f64::from(self.surplus(colour).max(1))
    }

    /// Changes a colour's surplus.
    #[inline]
    pub fn add(&mut self, palette: &Palette, colour: Colour, change: i32) {
        let (old, mate) = (self.surplus(colour), palette.mate(colour));
        let new = old + change;
        let pairs =
            |own: i32| if mate == colour { own / 2 } else { own.min(self.surplus(mate)) }.max(0);
        self.pairs += pairs(new) - pairs(old);
        self.shortage += old.min(0) - new.min(0);
        self.surplus[colour as usize] = new;
    }

    #[inline]
    pub fn add_untouched(&mut self, change: i32) {
        self.untouched += change;
    }
}

/// How many edges of each colour the free tiles have.
fn supply(puzzle: &Puzzle) -> Vec<i32> {
    let mut supply = vec![0; puzzle.palette.len()];
    for (kind, copies) in (0..).zip(puzzle.copies()) {
        for &colour in puzzle.colours(Face { kind, turn: 0 }) {
            supply[colour as usize] += copies as i32;
        }
    }
    supply
}

/// Why no layout is perfect, if the pins or a count of the symbols show it.
pub fn reason(puzzle: &Puzzle) -> Option<String> {
    if puzzle.pinned_cost > 0 {
        return Some("a pinned tile does not match the rim or another pinned tile".into());
    }
    let stock = Stock::new(puzzle);
    if stock.bound() == 0 {
        return None;
    }
    let census = Census { puzzle, supply: supply(puzzle), stock: &stock };
    let colours = 0..puzzle.palette.len() as Colour;
    if stock.shortage > 0 {
        return Some(join(colours.filter_map(|colour| census.shortage(colour))));
    }
    let odd = join(colours.filter_map(|colour| census.imbalance(colour)));
    let (pairs, seams) = (stock.pairs, stock.untouched as usize);
    let verdict = format!("the edges can match at most {pairs} of {}", plural(seams, "seam"));
    Some(if odd.is_empty() { verdict } else { format!("{odd}; so {verdict}") })
}

/// Puts single colours' counts into words.
struct Census<'a> {
    puzzle: &'a Puzzle<'a>,
    supply: Vec<i32>,
    stock: &'a Stock,
}

impl Census<'_> {
    fn shortage(&self, colour: Colour) -> Option<String> {
        (self.stock.surplus(colour) < 0).then(|| self.describe(colour))
    }

    fn imbalance(&self, colour: Colour) -> Option<String> {
        let (surplus, mate) = (self.stock.surplus(colour), self.puzzle.palette.mate(colour));
        if mate == colour {
            let odd = || format!("{}, which leaves an odd number", self.describe(colour));
            (surplus % 2 == 1).then(odd)
        } else {
            let uneven = || format!("{}, but {}", self.describe(colour), self.describe(mate));
            (surplus > self.stock.surplus(mate)).then(uneven)
        }
    }

    fn describe(&self, colour: Colour) -> String {
        let (value, side) = self.puzzle.palette.meaning(colour);
        let problem = self.puzzle.poses.problem();
        let edges = self.supply[colour as usize];
        let symbol = problem.symbol(value);
        let mut text = format!("symbol {symbol} is on {}", plural(edges as usize, "edge"));
        if let Some(side) = side {
            text += &format!(" at side {}", side + 1);
        }
        let pinned = !problem.rules().pins.is_empty();
        match edges - self.stock.surplus(colour) {
            0 if pinned => text + " of unpinned tiles",
            0 => text,
            wanted if pinned => format!("{text} of unpinned tiles and is needed on {wanted}"),
            wanted => format!("{text} and the rim needs {wanted}"),
        }
    }
}

fn join(mut findings: impl Iterator<Item = String>) -> String {
    let mut text = findings.by_ref().take(SYMBOLS_NAMED).collect::<Vec<_>>().join("; ");
    match findings.count() {
        0 => {}
        more => text += &format!("; and {more} more like these"),
    }
    text
}
