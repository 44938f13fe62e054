//! How promising a partial layout is: lower scores are better.
//!
//! Suppose that the unused edges were dealt to the empty cells at random. The chance that all of
//! them match is about proportional to the product, over the colours, of `edges! / √(surplus!)`.
//! That is largest when the edges left are of few colours, so a layout that uses up some colours
//! early has many more ways to end well. The score is the negative logarithm of that chance, plus a
//! price for each mismatch.
//!
//! The constants were tuned on generated 10x10 and 16x16 puzzles, in passes of width 2,048.

use super::menu::Step;
use super::state::{Shape, surplus};

pub fn tune(name: &str, default: f32) -> f32 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap())
}

/// The price of a mismatch. From 4 to 9 made no difference.
pub const MISMATCH: f32 = 5.0;
/// The power of `surplus!`. The model's ½ left 1.3 more mismatches at 16x16. A lower one also
/// rewards a scarce colour on the frontier, which hastens its end.
const SURPLUS_POWER: f32 = 0.3;
/// Added to the counts, since an edge that has run out can still be replaced by a mismatch.
const EXTRA_EDGES: f32 = 1.5;
const EXTRA_SURPLUS: f32 = 0.7;
/// What stands in for a surplus that is overspent.
const LEAST_SURPLUS: f32 = 0.3;

/// What lowering a count by one adds to the score, by the word that holds the count.
pub struct Promise(Box<[f32; 1 << u16::BITS]>);

impl Promise {
    pub fn new(shape: &Shape) -> Self {
        let mut changes = vec![0.0; 1 << u16::BITS];
        let (edges, surpluses) = changes.split_at_mut(shape.surpluses.start);
        let (a, b, h) =
            (tune("A", EXTRA_EDGES), tune("B", EXTRA_SURPLUS), tune("H", SURPLUS_POWER));
        for (count, change) in edges.iter_mut().enumerate() {
            *change = (count as f32 + a).ln();
        }
        for (word, change) in shape.surpluses.clone().zip(surpluses) {
            let surplus = word as f32 - f32::from(shape.no_surplus);
            *change = -h * (surplus + b).max(LEAST_SURPLUS).ln();
        }
        Self(changes.try_into().expect("there is a change for every word"))
    }

    /// What placing an item adds to the score, mismatches apart, and how many of those it makes.
    #[inline]
    pub fn of(&self, state: &[u16], step: &Step, item: usize) -> (f32, u8) {
        let lower = |word: u16| self.0[usize::from(word)];
        let takes = step.menu.takes(item).iter();
        let mut change: f32 =
            takes.map(|take| lower(state[usize::from(take.word)] - take.earlier)).sum();
        let mut mismatches = step.menu.items[item].mismatches;
        for (&shown, &wish) in step.menu.colours(item).iter().zip(&step.wishes) {
            if shown != state[wish] {
                change += lower(state[surplus(shown)]) - lower(state[surplus(state[wish])] + 1);
                mismatches += 1;
            }
        }
        (change, mismatches)
    }
}
