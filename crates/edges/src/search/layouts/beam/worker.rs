//! One thread's part in a step: listing the children of states.
//!
//! Many states show a cell the same values. So the poses that fit those values are sorted once into
//! a menu, which each such state reads for as long as its score allows.

use super::keep_best;
use super::state::{Bases, State};
use super::step::{Closed, Fit, Step, scramble};

/// The most menus that a worker remembers, and the most poses on all of them.
const MENUS: usize = 1 << 15;
const FITS: usize = 1 << 18;

/// The poses that add less than `limit` to a score, cheapest first.
#[derive(Clone, Copy, Default)]
struct Menu {
    /// A hash of the values around the cell, and of the worker's round.
    key: u64,
    limit: f32,
    start: u32,
    end: u32,
}

#[derive(Default)]
pub struct Worker {
    menus: Vec<Menu>,
    fits: Vec<Fit>,
    round: u64,
    pub children: Vec<State>,
}

impl Worker {
    /// Forgets the last step's menus, and makes room for those of so many states.
    pub fn start_step(&mut self, states: usize) {
        let menus = (2 * states).next_power_of_two().min(MENUS);
        self.menus.resize(menus, Menu::default());
        self.forget();
    }

    /// Appends the children that score below `limit`. Should there ever be more than twice `width`,
    /// only the best `width` stay, and the limit falls. Returns whether that happened.
    pub fn expand<'a>(
        &mut self,
        (step, bases): (&Step, &Bases),
        parents: impl Iterator<Item = &'a State>,
        mut limit: f32,
        width: usize,
    ) -> bool {
        let (age, mut overflowed) = (step.index - bases.settled, false);
        for parent in parents {
            let slack = limit - parent.score;
            let menu = self.menu(step, bases, parent, slack);
            let fits = self.fits[menu.start as usize..menu.end as usize].iter();
            for fit in fits.take_while(|fit| fit.score < slack) {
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
                overflowed = true;
            }
        }
        overflowed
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
            key = (key.rotate_left(26) ^ u64::from(*rank)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
        let place = (key >> 40) as usize & (self.menus.len() - 1);
        let menu = &mut self.menus[place];
        if menu.key != key || menu.limit < limit {
            let start = self.fits.len();
            step.fits(&ranks[..step.closed.len()], limit, &mut self.fits);
            self.fits[start..].sort_by(|a, b| a.score.total_cmp(&b.score));
            *menu = Menu { key, limit, start: start as u32, end: self.fits.len() as u32 };
        }
        *menu
    }

    fn forget(&mut self) {
        self.fits.clear();
        self.round = scramble(self.round.wrapping_add(1));
    }
}
