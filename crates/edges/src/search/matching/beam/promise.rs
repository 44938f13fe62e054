//! How promising a partial layout is: lower scores are better.
//!
//! Suppose that the unused edges were dealt to the empty cells at random. The chance that all of
//! them match is about proportional to the product, over the colours, of `edges! / √(surplus!)`.
//! That is largest when the edges left are of few colours, so a layout that uses up some colours
//! early has many more ways to end well. Those ways also grow with the number of different faces
//! left. The score is their negative logarithm, plus a price for each mismatch.
//!
//! The constants were tuned on generated puzzles from 10x10 to 30x30, in runs of width 400 to 2,048.

use super::menu::Step;
use super::state::Shape;

/// The price of a mismatch. From 4 to 12 made little difference.
pub const MISMATCH: f32 = 6.0;
/// The power of `surplus!`. The model's ½ left 1.3 more mismatches at 16x16. A lower one also
/// rewards a scarce colour on the frontier, which hastens its end.
const SURPLUS_POWER: f32 = 0.3;
/// Added to the counts, since an edge that has run out can still be replaced by a mismatch.
const EXTRA_EDGES: f32 = 1.5;
const EXTRA_SURPLUS: f32 = 0.7;
/// What stands in for a surplus that is overspent.
const LEAST_SURPLUS: f32 = 0.3;

/// The tables of changes in score.
pub struct Promise {
    /// For lowering a count of edges or a surplus by one, by the word that holds it.
    lowering: Box<[f32; 1 << u16::BITS]>,
    logarithms: Vec<f32>,
}

impl Promise {
    pub fn new(shape: &Shape) -> Self {
        let mut lowering = vec![0.0; 1 << u16::BITS];
        let (edges, surpluses) = lowering.split_at_mut(shape.surpluses.start);
        for (count, change) in edges.iter_mut().enumerate() {
            *change = (count as f32 + EXTRA_EDGES).ln();
        }
        for (word, change) in shape.surpluses.clone().zip(surpluses) {
            let surplus = word as f32 - f32::from(shape.no_surplus);
            *change = -SURPLUS_POWER * (surplus + EXTRA_SURPLUS).max(LEAST_SURPLUS).ln();
        }
        Self {
            lowering: lowering.try_into().expect("there is a change for every word"),
            logarithms: (0..shape.surpluses.start).map(|count| (count as f32).ln()).collect(),
        }
    }

    /// What placing an item adds to the score, mismatches apart, and how many of those it makes.
    #[inline]
    pub fn of(&self, state: &[u16], step: &Step, number: usize) -> (f32, u8) {
        let (item, lower) =
            (&step.menu.items[number], |word: u16| self.lowering[usize::from(word)]);
        let copies = item.field.left(state);
        let mut change =
            self.logarithms[usize::from(item.faces)] - self.logarithms[usize::from(copies)];
        for take in step.menu.takes(number) {
            change += lower(state[usize::from(take.word)] - take.earlier);
        }
        let mut mismatches = item.mismatches;
        for (&shown, wish) in step.menu.colours(number).iter().zip(&step.wishes) {
            if let Some((lowered, raised)) = wish.mismatch(state, shown) {
                change += lower(state[lowered]) - lower(state[raised] + 1);
                mismatches += 1;
            }
        }
        (change, mismatches)
    }
}
