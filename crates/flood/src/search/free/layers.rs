//! The largest blobs of each cost, made one layer after another.

use std::ops::Range;

use tilewright_core::{Budget, parallel};

use super::blob::{Blob, Layer, Origin};
use super::cluster::cluster;
use super::coverage::{Coverage, colours_suffice};
use super::graph::Graph;
use super::joins::Partners;
use super::maximal::maximal;
use super::schedule::schedule;
use super::set::Set;
use crate::Colour;
use crate::search::incumbent::Incumbent;

/// The blobs that grow in one thread's job, or the pairs that it tries to join over `PAIRS_A_BLOB`.
const JOB: usize = 2048;
const PAIRS_A_BLOB: usize = 128;
/// Jobs between two looks at how many new blobs wait.
const JOBS_A_ROUND: usize = 16;
/// New blobs are sifted once they are this many times those that were kept.
const POOL: usize = 4;
const LEAST_POOL: usize = 1 << 16;
const LEAST_ROOM: usize = 1 << 10;
/// The memory that a blob may take, in blobs: once it is in a layer and perhaps a partner, and
/// while it waits. A round can double the pool, whose vector can double, and sifting builds
/// columns.
const HELD_COPIES: usize = 2;
const WAITING_COPIES: usize = 8;
/// Layers that can prove no more join no partners of a higher cost, which keeps long games quick.
const NARROW_JOINS: usize = 6;
/// The most ways to make the whole board that are tried as moves.
const GOALS: usize = 32;

/// Which blobs a layer keeps.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    /// The most moves in a solution that is of interest.
    pub target: usize,
    pub coverage: Option<&'a Coverage>,
    /// The most blobs in a layer.
    pub width: usize,
    /// The bytes of the budget that something else holds.
    pub reserved: usize,
}

impl Limits<'_> {
    pub const NONE: Self =
        Self { target: usize::MAX, coverage: None, width: usize::MAX, reserved: 0 };

    /// Whether the layers are for a solution. Those for a proof are of no use once they are cut.
    fn is_beam(self) -> bool {
        self.width < usize::MAX
    }
}

pub struct Layers<'a, const WORDS: usize> {
    graph: &'a Graph<WORDS>,
    budget: &'a Budget,
    pub by_cost: Vec<Layer<WORDS>>,
    /// How many blobs were made, kept or not.
    pub made: usize,
    /// Whether the width has cost a blob.
    pub cut_by_width: bool,
    /// Whether the memory limit has.
    pub cut_by_memory: bool,
}

/// Some blobs of one layer, which are to grow, or to join partners.
struct Job<'a, const WORDS: usize> {
    blobs: Range<usize>,
    partners: Option<&'a Partners<WORDS>>,
}

impl<'a, const WORDS: usize> Layers<'a, WORDS> {
    /// The seeds.
    pub fn new(graph: &'a Graph<WORDS>, budget: &'a Budget) -> Self {
        let seed = |region| Blob { set: Set::of([region]), origin: Origin::Seed };
        let by_cost = vec![(0..graph.all.len() as usize).map(seed).collect()];
        Self { graph, budget, by_cost, made: 0, cut_by_width: false, cut_by_memory: false }
    }

    /// The cost of the layer to come.
    pub fn next_cost(&self) -> usize {
        self.by_cost.len()
    }

    /// Whether every blob of a solution within the target is inside one that was kept.
    fn is_exact(&self) -> bool {
        !self.cut_by_width && !self.cut_by_memory
    }

    pub fn bytes(&self) -> usize {
        self.by_cost.iter().map(|layer| size_of_val(&layer[..])).sum()
    }

    /// Adds the layers up to the cost `last`, and tells whether they are exact and none wins.
    /// `offer` gets a solution, as regions and their new colours.
    pub fn search(
        &mut self,
        last: usize,
        limits: Limits,
        best: &Incumbent,
        offer: impl Fn(Vec<(usize, Colour)>),
    ) -> bool {
        for cost in self.next_cost()..=last {
            let made = self.made;
            let layer = self.next_layer(limits);
            best.count(self.made - made);
            let Some(layer) = layer else { return false };
            if layer.first().is_some_and(|blob| blob.set == self.graph.goal()) {
                let mut goals = layer.iter().take_while(|_| !self.budget.expired());
                goals.find_map(|goal| schedule(self.graph, &self.by_cost, goal)).map(offer);
                return false;
            }
            if self.is_exact() {
                best.raise(cost + 1);
            }
            self.by_cost.push(layer);
        }
        self.is_exact()
    }

    /// What `summary` makes of each part of the next whole layer, which is not kept or sifted.
    pub fn preview<T: Send>(&self, summary: impl Fn(&[Blob<WORDS>]) -> T + Sync) -> Option<Vec<T>> {
        let partners = self.partners(Limits::NONE)?;
        let threads = self.budget.threads().min(JOBS_A_ROUND);
        let most = self.room(Limits::NONE) / JOBS_A_ROUND;
        let parts = parallel::map(threads, self.jobs(&partners).iter(), |job| {
            let (blobs, made) =
                (!self.budget.expired()).then(|| self.work(job, Limits::NONE, most))?;
            (blobs.len() == made).then(|| summary(&blobs))
        });
        parts.into_iter().collect()
    }

    /// The maximal blobs of the next cost, or some that win if there are any. `None` if the budget
    /// ran out.
    fn next_layer(&mut self, limits: Limits) -> Option<Layer<WORDS>> {
        let (room, partners) = (self.room(limits), self.partners(limits)?);
        let jobs = self.jobs(&partners);
        let (mut pool, mut kept) = (Vec::new(), 0);
        let mut waiting = &jobs[..];
        while !waiting.is_empty() {
            let round = waiting.split_off(..JOBS_A_ROUND.min(waiting.len()))?;
            let done = parallel::map(self.budget.threads(), round.iter(), |job| {
                (!self.budget.expired()).then(|| self.work(job, limits, room / JOBS_A_ROUND))
            });
            for job in done {
                let (blobs, made) = job?;
                self.made += made;
                self.cut_by_memory |= blobs.len() == room / JOBS_A_ROUND;
                let goals = blobs.iter().filter(|blob| blob.set == self.graph.goal()).take(GOALS);
                if goals.clone().next().is_some() {
                    return Some(goals.copied().collect());
                }
                pool.extend(blobs);
            }
            if waiting.is_empty() || pool.len() > (POOL * kept).max(LEAST_POOL).min(room) {
                if limits.is_beam() {
                    cluster(&mut pool, self.budget)?;
                }
                maximal(&mut pool, self.budget)?;
                pool.shrink_to_fit();
                pool = self.narrow(pool, limits.width, room / POOL)?;
                kept = pool.len();
            }
            if self.cut_by_memory && !limits.is_beam() {
                return None;
            }
        }
        Some(pool)
    }

    /// How many new blobs may wait to be sifted.
    fn room(&self, limits: Limits) -> usize {
        let free =
            self.budget.memory().saturating_sub(limits.reserved + HELD_COPIES * self.bytes());
        (free / size_of::<Blob<WORDS>>() / WAITING_COPIES).clamp(LEAST_ROOM, 1 << 30)
    }

    /// Whether a blob of this cost may lead to a solution by joining one that costs `partner`.
    fn is_hopeful(&self, set: Set<WORDS>, cost: usize, partner: usize, limits: Limits) -> bool {
        let moves = limits.target - cost - partner;
        limits.coverage.is_none_or(|coverage| coverage.suffices(self.graph, set, partner, moves))
    }

    /// The lighter halves of the next layer's joins.
    fn partners(&self, limits: Limits) -> Option<Vec<Partners<WORDS>>> {
        let cost = self.next_cost();
        let heaviest = if self.is_exact() { cost / 2 } else { NARROW_JOINS.min(cost / 2) };
        let of_cost = |light: usize| {
            let jobs = self.by_cost[light].chunks(JOB);
            let hopeful = parallel::map(self.budget.threads(), jobs, |blobs| {
                let test =
                    |blob: &Blob<WORDS>| self.is_hopeful(blob.set, light, cost - light, limits);
                (!self.budget.expired()).then(|| blobs.iter().map(test).collect::<Vec<_>>())
            });
            let hopeful = hopeful.into_iter().collect::<Option<Vec<_>>>()?.concat();
            let places = (0..hopeful.len()).filter(|&place| hopeful[place]);
            Some(Partners::new(self.graph, &self.by_cost, light, places))
        };
        (1..=heaviest).map(of_cost).collect()
    }

    fn jobs<'p>(&self, partners: &'p [Partners<WORDS>]) -> Vec<Job<'p, WORDS>> {
        let joining = partners.iter().filter(|partners| partners.len() > 0).map(Some);
        let jobs = |partners: Option<&'p Partners<WORDS>>| {
            let (added, pairs) =
                partners.map_or((1, 0), |partners| (partners.cost, partners.len()));
            let length = (JOB * PAIRS_A_BLOB / pairs.max(PAIRS_A_BLOB)).max(1);
            let end = self.by_cost[self.next_cost() - added].len();
            let job = move |first: usize| Job { blobs: first..end.min(first + length), partners };
            (0..end).step_by(length).map(job)
        };
        [None].into_iter().chain(joining).flat_map(jobs).collect()
    }

    /// The first `most` new blobs of a job that could be part of a solution within the target, and
    /// how many it made.
    fn work(&self, job: &Job<WORDS>, limits: Limits, most: usize) -> (Layer<WORDS>, usize) {
        let cost = self.next_cost();
        let (mut blobs, mut made) = (Vec::new(), 0);
        let mut add = |blob: Blob<WORDS>| {
            made += 1;
            if blobs.len() < most
                && colours_suffice(self.graph, blob.set, limits.target - cost)
                && self.is_hopeful(blob.set, cost, 0, limits)
            {
                blobs.push(blob);
            }
        };
        for place in job.blobs.clone() {
            let Some(partners) = job.partners else {
                self.graph.grow(self.by_cost[cost - 1][place].set, |colour, set| {
                    add(Blob { set, origin: Origin::Grown { parent: place as u32, colour } });
                });
                continue;
            };
            let heavy = cost - partners.cost;
            if self.is_hopeful(self.by_cost[heavy][place].set, heavy, partners.cost, limits) {
                partners.join(&self.by_cost, heavy, place, &mut add);
            }
        }
        (blobs, made)
    }

    /// As many blobs as the width and `room` allow: those from which the board is least remote.
    fn narrow(
        &mut self,
        mut blobs: Layer<WORDS>,
        width: usize,
        room: usize,
    ) -> Option<Layer<WORDS>> {
        let most = width.min(room);
        if blobs.len() <= most {
            return Some(blobs);
        }
        *if most == width { &mut self.cut_by_width } else { &mut self.cut_by_memory } = true;
        let scores = parallel::map(self.budget.threads(), blobs.chunks(JOB), |blobs| {
            let scores = blobs.iter().map(|blob| self.graph.remoteness(blob.set));
            (!self.budget.expired()).then(|| scores.collect::<Vec<_>>())
        });
        let scores = scores.into_iter().collect::<Option<Vec<_>>>()?.concat();
        let mut ranks: Vec<(u32, u32)> = scores.iter().copied().zip(0..).collect();
        let first_dropped = *ranks.select_nth_unstable(most).1;
        let mut ranks = scores.into_iter().zip(0..);
        blobs.retain(|_| ranks.next().is_some_and(|rank| rank < first_dropped));
        blobs.shrink_to_fit();
        Some(blobs)
    }
}
