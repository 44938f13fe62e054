//! Shares the time between the beam and the exhaustive search.
//!
//! They alternate, in phases of growing effort. Phases are measured in work, so that a proof on one thread
//! always ends with the same layout. The clock only cuts the last phases to fit, or plans a last
//! wide run where no proof is in sight.

use std::rc::Rc;

use tilewright_core::random::Random;
use tilewright_core::{Budget, Options};

use super::beam::Beam;
use super::plan::Size;
use super::puzzle::Puzzle;
use crate::search::incumbent::Incumbent;
use crate::search::layouts;

/// About how many states the beam makes in a second.
const STATES_A_SECOND: f64 = 6e6;
/// The states of the first run, which is also the `fast` one.
const FIRST_STATES: usize = 100_000;
/// Each run is this many times as wide as the last.
const GROWTH: usize = 4;
/// The share of the time left that a last run plans for. Wide runs are slower for each state.
const LAST_RUN_SHARE: f64 = 0.85;
/// What the beam holds at most, unless a memory limit is given. Twice the width gains only half a
/// mismatch, which is no reason to take half of a large machine.
const DEFAULT_BYTES: usize = 1400 << 20;
/// An exhaustive search of this long goes before the beam, unless the time limit is nearly as short.
const BRIEF_SECONDS: f64 = 0.25;
const LEAST_LIMIT_TO_WAIT: f64 = 2.0;
/// A proof is out of sight if the cost is more than this above the bound.
const GAP_IN_SIGHT: u64 = 4;
/// The exhaustive search's time before the general beam takes over: a share of the limit, or seconds.
const SHARE_ALONE: f64 = 0.1;
const SECONDS_ALONE: f64 = 5.0;
/// It is granted in this many stretches, since a stretch also ends when the bound rises.
const STRETCHES_ALONE: usize = 8;

/// The chance that the exhaustive search ends within the time limit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prospect {
    /// It ends too soon for the beam to help.
    Imminent,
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

    /// For a tree of this size, where each thread makes `speed` placements a second.
    pub fn of(size: Size, speed: f64, budget: &Budget) -> Self {
        let seconds = time_limit(budget).unwrap_or(Self::UNLIMITED_SECONDS);
        let reach = speed * seconds * budget.threads() as f64;
        match size {
            Size::Small => Self::Imminent,
            Size::About(placements) if placements <= speed * BRIEF_SECONDS => Self::Imminent,
            Size::About(placements) if placements <= 2.0 * reach => Self::Likely,
            Size::About(placements) if placements <= Self::LUCK * reach => Self::Possible,
            Size::About(_) | Size::Unknown => Self::Remote,
        }
    }

    /// The exhaustive search's time for each unit of the beam's.
    fn share(self) -> f64 {
        match self {
            Self::Imminent | Self::Likely => 8.0,
            Self::Possible => 1.0,
            Self::Remote => 0.03,
        }
    }
}

/// What is to happen next.
#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    /// The exhaustive search goes on, for the work that a usual machine does in this time.
    Exhaust { seconds: f64 },
    /// The general beam takes all the time that is left.
    GeneralBeam,
    /// Nothing is left that is worth doing.
    Stop,
}

/// The phases of one puzzle.
pub struct Schedule<'a> {
    puzzle: &'a Puzzle<'a>,
    /// `None` before the first run, and for a puzzle that is left to the general beam.
    beam: Option<Rc<Beam<'a>>>,
    incumbent: &'a Incumbent<'a>,
    budget: &'a Budget,
    options: &'a Options,
    random: Random,
    last: LastRun,
    phases: usize,
    /// Whether the exhaustive search has had its chance before the first run.
    waited: bool,
    opened: bool,
    raced: bool,
}

/// What a run of the beam took, and what it found.
#[derive(Clone, Copy, Default)]
struct LastRun {
    width: usize,
    seconds: f64,
    cost: Option<u64>,
}

impl<'a> Schedule<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        incumbent: &'a Incumbent,
        budget: &'a Budget,
        options: &'a Options,
    ) -> Self {
        let (random, last) = (Random::new(options.seed), LastRun::default());
        Self {
            puzzle,
            beam: None,
            incumbent,
            budget,
            options,
            random,
            last,
            phases: 0,
            waited: false,
            opened: false,
            raced: false,
        }
    }

    /// Whether the first run can wait until the exhaustive search is planned.
    pub fn can_wait(&self) -> bool {
        time_limit(self.budget).is_none_or(|limit| limit >= LEAST_LIMIT_TO_WAIT)
    }

    /// Makes the first run, unless it has been made.
    pub fn open(&mut self) {
        if std::mem::replace(&mut self.opened, true) {
            return;
        }
        self.beam = Beam::new(self.puzzle, self.budget).map(Rc::new);
        match self.beam.clone() {
            Some(beam) => self.run(&beam, FIRST_STATES / beam.states_a_width()),
            None => self.race(),
        }
    }

    /// Gives the general beam one short round, and the puzzle if it does clearly better. It does
    /// so where choices abound, and where one hidden layout is far better than all others.
    pub fn race(&mut self) {
        if !std::mem::replace(&mut self.raced, true) {
            layouts::fast(self.puzzle.poses, self.incumbent, self.budget, self.options.seed);
            let holds_its_own =
                self.last.cost.is_some_and(|own| 4 * own <= 5 * self.incumbent.cost());
            self.beam = self.beam.take().filter(|_| holds_its_own);
        }
    }

    /// Makes the next run if one is due, and says what follows it.
    pub fn next_phase(&mut self, prospect: Prospect) -> Phase {
        let is_first = !std::mem::replace(&mut self.waited, true);
        if is_first && !self.opened && prospect == Prospect::Imminent {
            return Phase::Exhaust { seconds: BRIEF_SECONDS };
        }
        self.open();
        if prospect == Prospect::Remote {
            self.race();
        }
        self.phases += 1;
        let Some(beam) = &self.beam.clone() else { return self.phase_alone(prospect) };
        if self.budget.remaining().is_none() && self.last.width >= self.widest(beam) {
            let go_on = prospect != Prospect::Remote;
            return if go_on { Phase::Exhaust { seconds: f64::INFINITY } } else { Phase::Stop };
        }
        if self.phases > 1 {
            self.run(beam, self.next_width(prospect));
        }
        let states = (self.last.width * beam.states_a_width()).max(FIRST_STATES) as f64;
        let seconds = prospect.share() * states / STATES_A_SECOND / self.budget.threads() as f64;
        Phase::Exhaust { seconds }
    }

    /// Many colours leave few choices, so even a tree that is too large to sample gets its chance.
    fn phase_alone(&mut self, prospect: Prospect) -> Phase {
        if matches!(prospect, Prospect::Imminent | Prospect::Likely) {
            self.phases = 0;
            return Phase::Exhaust { seconds: f64::INFINITY };
        }
        let seconds = time_limit(self.budget).map_or(SECONDS_ALONE, |limit| SHARE_ALONE * limit);
        let stretch = Phase::Exhaust { seconds: seconds / STRETCHES_ALONE as f64 };
        if self.phases <= STRETCHES_ALONE { stretch } else { Phase::GeneralBeam }
    }

    fn run(&mut self, beam: &Beam, width: usize) {
        let (width, started) = (width.clamp(1, self.widest(beam)), self.budget.elapsed());
        let layout = beam.run(width, &mut self.random, self.budget);
        let cost = layout.map(|layout| self.incumbent.offer(&layout));
        self.last =
            LastRun { width, seconds: (self.budget.elapsed() - started).as_secs_f64(), cost };
    }

    fn next_width(&self, prospect: Prospect) -> usize {
        let next = self.last.width.saturating_mul(GROWTH);
        let Some(left) = self.budget.remaining() else { return next };
        let times = LAST_RUN_SHARE * left.as_secs_f64() / self.last.seconds;
        let affordable = (times * self.last.width as f64) as usize;
        let gap = self.incumbent.cost() - self.incumbent.bound();
        let out_of_sight = prospect == Prospect::Remote && gap > GAP_IN_SIGHT;
        if out_of_sight && affordable < next.saturating_mul(2 * GROWTH) {
            affordable
        } else {
            next.min(affordable)
        }
    }

    fn widest(&self, beam: &Beam) -> usize {
        let most = if self.options.memory_limit.is_some() { usize::MAX } else { DEFAULT_BYTES };
        // The rest is for the menus, the threads and the exhaustive search.
        beam.widest((self.budget.memory() / 4 * 3).min(most))
    }
}

/// In seconds, rounded to the millisecond so that it doesn't depend on when it is asked for.
fn time_limit(budget: &Budget) -> Option<f64> {
    budget.remaining().map(|left| ((left + budget.elapsed()).as_secs_f64() * 1e3).round() / 1e3)
}
