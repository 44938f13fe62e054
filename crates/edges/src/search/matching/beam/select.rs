//! Picks the best children of some parents.
//!
//! A parent has some thirty times as many children with one more mismatch. So those are made only
//! for the best parents, and only while they have a chance against the children already found.

use super::layer::Layer;
use super::menu::Step;
use super::promise::{MISMATCH, Promise};
use super::trail::Origin;

/// How far below the usual a child's change in score is hoped to be. At 2.5 a run took twice as
/// long and ended no better.
const LUCK: f32 = 0.3;

/// A child that may enter the next layer.
#[derive(Clone, Copy)]
pub struct Child {
    pub score: f32,
    pub origin: Origin,
}

/// The best children so far.
pub struct Selection<'a> {
    layer: &'a Layer,
    step: &'a Step,
    promise: &'a Promise,
    width: usize,
    children: Vec<Child>,
    /// Once there are enough children, the score to beat.
    cut: f32,
    /// The sum and the number of the changes in score seen, mismatches apart.
    changes: (f32, f32),
}

impl<'a> Selection<'a> {
    /// At most `width` children of these parents, and at least one.
    pub fn of(
        layer: &'a Layer,
        parents: &[u32],
        step: &'a Step,
        promise: &'a Promise,
        width: usize,
    ) -> Vec<Child> {
        let children = Vec::with_capacity(3 * width);
        let mut selection =
            Self { layer, step, promise, width, children, cut: f32::MAX, changes: (0.0, 0.0) };
        parents.iter().for_each(|&parent| selection.add_matching(parent));
        selection.trim();
        selection.add_best(parents, 1.0, Self::add_half_matching);
        selection.add_best(parents, 2.0, Self::add_mismatching);
        selection.children
    }

    /// Gives `add` the parents whose children might pay for this many mismatches, best first.
    fn add_best(&mut self, parents: &[u32], mismatches: f32, add: impl Fn(&mut Self, u32)) {
        let scores = &self.layer.scores;
        let (mut waiting, mut batch) = (parents.to_vec(), self.width / 32 + 1);
        loop {
            let usual = self.changes.0 / self.changes.1.max(1.0);
            let worst = self.cut - (mismatches * MISMATCH + usual - LUCK);
            waiting.retain(|&parent| scores[parent as usize] < worst);
            if waiting.is_empty() {
                return;
            }
            let rest = waiting.len().saturating_sub(batch);
            waiting.select_nth_unstable_by(rest, |&a, &b| {
                scores[b as usize].total_cmp(&scores[a as usize])
            });
            waiting.drain(rest..).for_each(|parent| add(self, parent));
            self.trim();
            batch *= 2;
        }
    }

    /// The colours that the first two wanting sides want, or 0 for a side that is missing.
    #[inline]
    fn key(&self, state: &[u16]) -> [usize; 2] {
        [0, 1].map(|nth| self.step.wishes.get(nth).map_or(0, |wish| state[wish.word].into()))
    }

    fn add_matching(&mut self, parent: u32) {
        let state = self.layer.state(parent);
        self.step.menu.with_both(self.key(state)).for_each(|item| self.add(parent, state, item));
    }

    fn add_half_matching(&mut self, parent: u32) {
        let (state, menu) = (self.layer.state(parent), &self.step.menu);
        let key = self.key(state);
        let (both, first) = (menu.with_both(key), menu.with_first(key[0]));
        let second = menu.with_second(key[1]).iter().map(|&item| item as usize);
        first
            .chain(second)
            .filter(|item| !both.contains(item))
            .for_each(|item| self.add(parent, state, item));
    }

    fn add_mismatching(&mut self, parent: u32) {
        let (state, menu) = (self.layer.state(parent), &self.step.menu);
        let key = self.key(state);
        let first = menu.with_first(key[0]);
        let neither = |item: &usize| {
            self.step.wishes.len() > 1
                && !first.contains(item)
                && usize::from(menu.colours(*item)[1]) != key[1]
        };
        (0..menu.items.len()).filter(neither).for_each(|item| self.add(parent, state, item));
    }

    #[inline]
    fn add(&mut self, parent: u32, state: &[u16], item: usize) {
        if !self.step.menu.items[item].field.is_left(state) {
            return;
        }
        let (change, mismatches) = self.promise.of(state, self.step, item);
        self.changes = (self.changes.0 + change, self.changes.1 + 1.0);
        let score = self.layer.scores[parent as usize] + change + f32::from(mismatches) * MISMATCH;
        if score < self.cut {
            self.children.push(Child { score, origin: Origin { parent, item: item as u32 } });
            if self.children.len() == 3 * self.width {
                self.trim();
            }
        }
    }

    fn trim(&mut self) {
        if self.children.len() >= self.width {
            let by_score = |a: &Child, b: &Child| a.score.total_cmp(&b.score);
            self.cut = self.children.select_nth_unstable_by(self.width - 1, by_score).1.score;
            self.children.truncate(self.width);
        }
    }
}
