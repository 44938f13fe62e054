//! The poses that fit the values around a cell, sorted once for all states that show those values.

use wide::{CmpLt, f32x4};

use super::state::Choice;
use super::step::{Fit, GOLDEN, Step, scramble};

/// The most menus that are remembered, and about the most poses on all of them.
const MENUS: usize = 1 << 14;
const FITS: usize = 1 << 16;
/// A menu is read this many poses at a time.
pub const GLANCE: usize = 4;
/// What follows the last pose of a menu.
const END: Fit = Fit { score: f32::INFINITY, choice: Choice::NONE, key: 0 };

/// The poses from `start` on add less than `limit` to a score, and the cheapest comes first.
#[derive(Clone, Copy, Default)]
struct Menu {
    /// The number of its values, and of the round in which it was written.
    key: u64,
    limit: f32,
    start: u32,
}

/// One thread's menus for one step.
#[derive(Default)]
pub struct Menus {
    table: Vec<Menu>,
    /// All menus, each with its [`END`], and enough more of those for a last glance.
    fits: Vec<Fit>,
    round: u64,
    /// The high half of a number times this is its place in the table.
    spread: u64,
}

impl Menus {
    /// Forgets the last step's menus, and makes room for those of so many states.
    pub fn start_step(&mut self, step: &Step, states: usize) {
        self.table.resize((2 * states).next_power_of_two().min(MENUS), Menu::default());
        // Where every number can have a place of its own, no menu drives out another.
        self.spread = if step.surroundings() <= self.table.len() { 1 << 32 } else { GOLDEN };
        self.forget();
    }

    pub fn is_full(&self) -> bool {
        self.fits.len() > FITS
    }

    pub fn forget(&mut self) {
        self.fits.clear();
        self.round = scramble(self.round.wrapping_add(1));
    }

    /// The start of a menu with every pose that adds less than `limit`, among the values of this
    /// number. If there is none yet, `list` appends those poses.
    #[inline(always)]
    pub fn find(&mut self, number: u64, limit: f32, list: impl FnOnce(&mut Vec<Fit>)) -> usize {
        let place = (number.wrapping_mul(self.spread) >> 32) as usize & (self.table.len() - 1);
        let (menu, key) = (&mut self.table[place], number ^ self.round);
        if (menu.key != key) | (menu.limit < limit) {
            *menu = Menu { key, limit, start: write(&mut self.fits, list) as u32 };
        }
        menu.start as usize
    }

    /// How many poses of a menu, in one glance from this place, add less than `limit`.
    #[inline(always)]
    pub fn glance(&self, place: usize, limit: f32) -> usize {
        let fits = &self.fits[place..place + GLANCE];
        let scores = f32x4::new(std::array::from_fn(|place| fits[place].score));
        scores.cmp_lt(f32x4::splat(limit)).move_mask().trailing_ones() as usize
    }

    pub fn fits(&self) -> &[Fit] {
        &self.fits
    }
}

/// Adds a menu, and gives its start.
#[inline(never)]
fn write(fits: &mut Vec<Fit>, list: impl FnOnce(&mut Vec<Fit>)) -> usize {
    let start = fits.len().saturating_sub(GLANCE - 1);
    fits.truncate(start);
    list(fits);
    fits[start..].sort_unstable_by(|a, b| a.score.total_cmp(&b.score).then(a.key.cmp(&b.key)));
    fits.extend([END; GLANCE]);
    start
}
