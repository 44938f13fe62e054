//! One thread's part in a step: listing the children of states.
//!
//! Many states show a cell the same values. So the poses that fit those values are sorted once into
//! a menu, which each such state reads for as long as its score allows.

use tilewright_core::Budget;

use super::bases::Bases;
use super::state::{State, keep_best};
use super::step::{Closed, Fit, GOLDEN, Step, scramble};

/// The most menus that a worker remembers, and the most poses on all of them.
const MENUS: usize = 1 << 14;
const FITS: usize = 1 << 16;

/// The poses that a worker may have to scan between two looks at the clock.
const POSES_PER_LOOK: usize = 1 << 22;

/// What all workers see of a step.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub step: &'a Step<'a>,
    pub bases: &'a Bases<'a>,
    pub budget: &'a Budget,
}

/// The poses that add less than `limit` to a score, cheapest first.
#[derive(Clone, Copy, Default)]
struct Menu {
    /// A hash of the values around the cell, and of the worker's round.
    key: u64,
    limit: f32,
    start: u32,
    end: u32,
}

/// Aligned so that no two threads write to one cache line.
#[derive(Default)]
#[repr(align(128))]
pub struct Worker {
    menus: Vec<Menu>,
    fits: Vec<Fit>,
    round: u64,
    pub children: Vec<State>,
    /// Whether there were too many children to keep them all.
    pub overflowed: bool,
}

impl Worker {
    /// Forgets the last step's menus, and makes room for those of so many states.
    pub fn start_step(&mut self, states: usize) {
        let menus = (2 * states).next_power_of_two().min(MENUS);
        self.menus.resize(menus, Menu::default());
        self.forget();
    }

    /// Lists the children that score below `limit`. Should there ever be more than twice `width`,
    /// only the best `width` stay, and the limit falls. Fails if the budget expires.
    pub fn expand<'a>(
        &mut self,
        Job { step, bases, budget }: Job,
        parents: impl Iterator<Item = &'a State>,
        mut limit: f32,
        width: usize,
    ) -> Option<()> {
        self.children.clear();
        self.overflowed = false;
        let age = step.index - bases.settled;
        let between_looks = (POSES_PER_LOOK / step.poses()).next_power_of_two();
        for (count, parent) in parents.enumerate() {
            if count & (between_looks - 1) == 0 && budget.expired() {
                return None;
            }
            let slack = limit - parent.score;
            let menu = self.menu(step, bases, parent, slack);
            let fits = self.fits[menu.start as usize..menu.end as usize].iter();
            let most = self.children.len() + 2 * width;
            for fit in fits.take_while(|fit| fit.score < slack) {
                if self.children.len() > most {
                    // The rest are worse still, and there may be one for every pose.
                    break;
                }
                if bases.has_left(parent, fit.choice) {
                    self.children.push(*parent);
                    let child = self.children.last_mut().expect("one was just pushed");
                    child.recent[age] = fit.choice;
                    child.key = parent.key.wrapping_add(fit.key);
                    child.score = parent.score + fit.score;
                }
            }
            if self.children.len() > 2 * width {
                limit = keep_best(&mut self.children, width);
                self.overflowed = true;
            }
        }
        Some(())
    }

    #[inline]
    fn menu(&mut self, step: &Step, bases: &Bases, state: &State, limit: f32) -> Menu {
        if self.fits.len() > FITS {
            self.forget();
        }
        let (mut ranks, mut key) = ([0; *crate::SIDES.end()], self.round);
        for (rank, &(_, closed)) in ranks.iter_mut().zip(&step.closed) {
            *rank = match closed {
                Closed::Fixed(rank) => rank,
                Closed::Placed { step, side } => bases.shown(state, step, side),
            };
            key = (key.rotate_left(26) ^ u64::from(*rank)).wrapping_mul(GOLDEN);
        }
        let place = (key >> 40) as usize & (self.menus.len() - 1);
        let menu = &mut self.menus[place];
        if menu.key != key || menu.limit < limit {
            let start = self.fits.len();
            step.fits(&ranks[..step.closed.len()], limit, &mut self.fits);
            self.fits[start..]
                .sort_unstable_by(|a, b| a.score.total_cmp(&b.score).then(a.key.cmp(&b.key)));
            *menu = Menu { key, limit, start: start as u32, end: self.fits.len() as u32 };
        }
        *menu
    }

    fn forget(&mut self) {
        self.fits.clear();
        self.round = scramble(self.round.wrapping_add(1));
    }
}
