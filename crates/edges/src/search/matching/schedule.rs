//! Shares the time between the beam and the exhaustive search.
//!
//! They take turns of growing effort. Turns are measured in work, so that a proof on one thread
//! always ends with the same layout. The clock only cuts the last turns to fit, or plans a last
//! wide pass where no proof is in sight.

use tilewright_core::random::Random;
use tilewright_core::{Budget, Options};

use super::beam::Beam;
use super::plan::{Plan, Size};
use crate::search::incumbent::Incumbent;

/// The fuel that a plain walk burns in a second, and how many times as much a packed one does.
const FUEL_A_SECOND: f64 = 50e6;
pub const PACKED_SPEEDUP: u64 = 3;
/// The fuel that a plain walk burns while the beam makes one state.
const FUEL_A_STATE: f64 = 8.0;
/// The states of the first pass, which is also the `fast` one: about 10 ms.
const FIRST_STATES: usize = 100_000;
/// Each pass is this many times as wide as the last.
const GROWTH: usize = 4;
/// What the beam holds at most, unless a memory limit is given. Twice the width gains only half a
/// mismatch, which is no reason to take half of a large machine.
const DEFAULT_BYTES: usize = 1400 << 20;
/// A proof is out of sight if the cost is more than this above the bound.
const GAP_IN_SIGHT: u64 = 4;
/// Without a beam to take turns with, the exhaustive search has this many stretches.
pub const STRETCHES_ALONE: usize = 8;

/// The chance that the exhaustive search ends within the time limit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prospect {
    Likely,
    /// It would take many leaves, and some luck.
    Possible,
    Remote,
}

impl Prospect {
    /// Puzzles cut from a layout often have tens of solutions, and the first ends the search.
    const LUCK: f64 = 100.0;
    /// What no time limit counts as: a year.
    const UNLIMITED_SECONDS: f64 = 3e7;

    pub fn of(plan: &Plan, packed: bool, budget: &Budget) -> Self {
        let placements = match plan.size {
            Size::Small => return Self::Likely,
            Size::Unknown => return Self::Remote,
            Size::About(placements) => placements,
        };
        let speed = FUEL_A_SECOND * if packed { PACKED_SPEEDUP as f64 } else { 1.0 };
        let seconds = time_limit(budget).unwrap_or(Self::UNLIMITED_SECONDS);
        let reach = speed * seconds * budget.threads() as f64;
        match placements / reach {
            ..=2.0 => Self::Likely,
            ..=Self::LUCK => Self::Possible,
            _ => Self::Remote,
        }
    }

    /// The exhaustive search's time for each unit of the beam's.
    fn share(self) -> f64 {
        match self {
            Self::Likely => 6.0,
            Self::Possible => 1.0,
            Self::Remote => 0.03,
        }
    }
}

/// The passes of the beam over one puzzle.
pub struct Schedule<'a> {
    beam: &'a Beam<'a>,
    incumbent: &'a Incumbent<'a>,
    budget: &'a Budget,
    random: Random,
    most_bytes: usize,
    /// The last pass's width, and its time for each unit of that.
    last: Option<(usize, f64)>,
    /// Whether the exhaustive search has had its turn since.
    answered: bool,
}

impl<'a> Schedule<'a> {
    pub fn new(
        beam: &'a Beam,
        incumbent: &'a Incumbent,
        budget: &'a Budget,
        options: &Options,
    ) -> Self {
        let most_bytes = if options.memory_limit.is_some() { usize::MAX } else { DEFAULT_BYTES };
        let random = Random::new(options.seed);
        Self { beam, incumbent, budget, random, most_bytes, last: None, answered: false }
    }

    /// Runs the next pass if one is due, and returns the exhaustive search's fuel for each thread.
    /// Returns `None` if nothing is left that is worth doing.
    pub fn next_turn(&mut self, prospect: Prospect) -> Option<u64> {
        if std::mem::replace(&mut self.answered, true) {
            if self.budget.remaining().is_none() && self.last_width() >= self.widest() {
                return (prospect != Prospect::Remote).then_some(u64::MAX);
            }
            self.pass(prospect);
        }
        let states = (self.last_width() * self.beam.states_a_width()).max(FIRST_STATES);
        Some(
            (states as f64 * FUEL_A_STATE * prospect.share()) as u64 / self.budget.threads() as u64,
        )
    }

    /// Runs the next pass.
    pub fn pass(&mut self, prospect: Prospect) {
        let (width, started) =
            (self.next_width(prospect).clamp(1, self.widest()), self.budget.elapsed());
        if let Some(layout) = self.beam.pass(width, &mut self.random, self.budget) {
            self.incumbent.offer(&layout);
        }
        self.last = Some((width, (self.budget.elapsed() - started).as_secs_f64() / width as f64));
    }

    fn next_width(&self, prospect: Prospect) -> usize {
        let Some((width, seconds)) = self.last else {
            return FIRST_STATES / self.beam.states_a_width();
        };
        let next = width.saturating_mul(GROWTH);
        let Some(left) = self.budget.remaining() else { return next };
        // Wider passes are a little slower for each state, as they leave the cache.
        let affordable = (0.85 * left.as_secs_f64() / seconds) as usize;
        let out_of_sight = prospect == Prospect::Remote
            && self.incumbent.cost() > self.incumbent.bound() + GAP_IN_SIGHT;
        if out_of_sight && affordable < next.saturating_mul(2 * GROWTH) {
            affordable
        } else {
            next.min(affordable)
        }
    }

    fn last_width(&self) -> usize {
        self.last.map_or(0, |(width, _)| width)
    }

    fn widest(&self) -> usize {
        // The rest is for the menus and the exhaustive search.
        self.beam.widest((self.budget.memory() / 4 * 3).min(self.most_bytes))
    }
}

/// The fuel of each of [`STRETCHES_ALONE`]: a tenth of the time limit in all, or a few seconds.
pub fn stretch_alone(budget: &Budget) -> u64 {
    let seconds = time_limit(budget).map_or(5.0, |limit| limit / 10.0);
    (seconds * FUEL_A_SECOND) as u64 / STRETCHES_ALONE as u64
}

/// In seconds, rounded to the millisecond so that it doesn't depend on when it is asked for.
fn time_limit(budget: &Budget) -> Option<f64> {
    budget.remaining().map(|left| ((left + budget.elapsed()).as_secs_f64() * 1e3).round() / 1e3)
}
