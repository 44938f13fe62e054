//! The search of the free game: for each cost, the largest sets of regions that it can unite.
//!
//! A *blob* is a set of regions, made by three rules that know nothing of the order of moves:
//!
//! - a *seed*, any one region, costs 0;
//! - a blob *grows* by all the regions of one colour that touch it, which costs 1 more;
//! - two blobs that share a region *join*, which costs what the two do together.
//!
//! **Every area that k moves give one colour lies in a blob of cost k or less**, wherever those
//! moves are played. By induction: an area of colour c consists of regions that were c all along,
//! and of smaller areas that one move each turned to c. Each of those lies in a blob, and has that
//! move to spare. Where two of them touch, grow one by a region of the other and join them. That
//! spends all but one of a touching group's spare moves, and the last grows it by c. Each group
//! then shares its regions of colour c with the groups beyond them, and all join.
//!
//! So while no blob of cost k is the whole board, k moves can't win. The converse is not relied on:
//! [`schedule`] turns a blob into moves, and plays them.

use std::ops::Range;

use tilewright_core::{Budget, parallel};

use super::joins::Partners;
use super::maximal::maximal;
use super::schedule::schedule;
use super::set::{Graph, Set};
use crate::Colour;

/// The blobs that grow in one thread's turn, or the pairs that it tries to join over
/// `PAIRS_A_BLOB`.
const TURN: usize = 2048;
const PAIRS_A_BLOB: usize = 128;
/// Turns between two looks at how many new blobs wait.
const TURNS_A_ROUND: usize = 16;
/// New blobs are sifted once they are this many times those that were kept.
const POOL: usize = 4;
const LEAST_POOL: usize = 1 << 16;
const LEAST_ROOM: usize = 1 << 10;
/// The memory that a blob may take, in blobs: once it is in a layer, and while it waits. A round
/// can double the pool, whose vector can double, and sifting builds a tree and a copy.
const HELD_COPIES: usize = 2;
const WAITING_COPIES: usize = 8;
/// A pass that can prove no more joins no partners of a higher cost, which keeps long games quick.
const NARROW_JOINS: usize = 6;
/// The most ways to make the whole board that are tried as moves.
const GOALS: usize = 32;

#[derive(Clone, Copy)]
pub struct Blob<const WORDS: usize> {
    pub set: Set<WORDS>,
    pub origin: Origin,
}

/// How a blob was made, from blobs that are named by their places in their layers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Seed,
    Grown { parent: u32, colour: Colour },
    Joined { light_cost: u16, heavy: u32, light: u32 },
}

/// The blobs of each cost. The seeds are in the order of their regions.
pub type Layers<const WORDS: usize> = [Vec<Blob<WORDS>>];

/// One pass through the layers.
pub struct Pass<'a, const WORDS: usize> {
    graph: &'a Graph<WORDS>,
    budget: &'a Budget,
    /// The most blobs that a layer keeps.
    width: usize,
    /// The most moves in a solution that is of interest.
    target: usize,
    layers: Vec<Vec<Blob<WORDS>>>,
    /// The blobs of cost 1 and up, as the lighter halves of joins.
    partners: Vec<Partners<WORDS>>,
    /// Whether the width has cost a blob.
    pub narrowed: bool,
    /// Whether the memory limit has.
    pub crowded: bool,
}

/// Some blobs of one layer, which are to grow, or to join those of a lighter cost.
struct Turn {
    blobs: Range<usize>,
    light_cost: Option<usize>,
}

impl<'a, const WORDS: usize> Pass<'a, WORDS> {
    pub fn new(graph: &'a Graph<WORDS>, budget: &'a Budget, width: usize, target: usize) -> Self {
        let seed = |region| Blob { set: Set::of([region]), origin: Origin::Seed };
        let layers = vec![(0..graph.colours.len()).map(seed).collect()];
        Self {
            graph,
            budget,
            width,
            target,
            layers,
            partners: Vec::new(),
            narrowed: false,
            crowded: false,
        }
    }

    /// A solution within the target, as regions and their new colours. `raise` hears each bound.
    pub fn run(&mut self, raise: impl Fn(usize)) -> Option<Vec<(usize, Colour)>> {
        for cost in 1..=self.target {
            if cost % 2 == 0 {
                self.partners.push(Partners::new(&self.layers, cost / 2, self.graph));
            }
            let layer = self.next_layer()?;
            if layer.first().is_some_and(|blob| blob.set == self.graph.all) {
                let mut goals = layer.iter().take_while(|_| !self.budget.expired());
                return goals.find_map(|goal| schedule(self.graph, &self.layers, goal));
            }
            if self.is_exact() {
                raise(cost + 1);
            }
            self.layers.push(layer);
        }
        None
    }

    fn is_exact(&self) -> bool {
        !self.narrowed && !self.crowded
    }

    /// The maximal blobs of the next cost, or some ways to make the whole board if there are any.
    fn next_layer(&mut self) -> Option<Vec<Blob<WORDS>>> {
        let (room, turns) = (self.room(), self.turns());
        let (mut pool, mut kept) = (Vec::new(), 0);
        let mut waiting = &turns[..];
        while !waiting.is_empty() {
            let round = waiting.split_off(..TURNS_A_ROUND.min(waiting.len()))?;
            let made = parallel::map(self.budget.threads(), round.iter(), |turn| {
                (!self.budget.expired()).then(|| self.take(turn, room / TURNS_A_ROUND))
            });
            for blobs in made {
                let blobs = blobs?;
                self.crowded |= blobs.len() == room / TURNS_A_ROUND;
                let goals = blobs.iter().filter(|blob| blob.set == self.graph.all).take(GOALS);
                if goals.clone().next().is_some() {
                    return Some(goals.copied().collect());
                }
                pool.extend(blobs);
            }
            if waiting.is_empty() || pool.len() > (POOL * kept).max(LEAST_POOL).min(room) {
                pool = self.narrow(maximal(pool, self.budget)?, room / POOL)?;
                kept = pool.len();
            }
        }
        Some(pool)
    }

    /// How many new blobs may wait to be sifted.
    fn room(&self) -> usize {
        let held: usize = self.layers.iter().map(Vec::len).sum();
        let allowed = self.budget.memory() / size_of::<Blob<WORDS>>();
        (allowed.saturating_sub(held * HELD_COPIES) / WAITING_COPIES).clamp(LEAST_ROOM, 1 << 30)
    }

    fn turns(&self) -> Vec<Turn> {
        let cost = self.layers.len();
        let growing = [(None, cost - 1, TURN)].into_iter();
        let heaviest = if self.is_exact() { cost / 2 } else { NARROW_JOINS.min(cost / 2) };
        let joining = (1..=heaviest).map(|light| {
            let length = TURN * PAIRS_A_BLOB / self.layers[light].len().max(PAIRS_A_BLOB);
            (Some(light), cost - light, length.max(1))
        });
        let turns = |(light_cost, layer, length): (_, usize, usize)| {
            let end = self.layers[layer].len();
            let turn =
                move |first: usize| Turn { blobs: first..end.min(first + length), light_cost };
            (0..end).step_by(length).map(turn)
        };
        growing.chain(joining).flat_map(turns).collect()
    }

    /// The first `most` new blobs of a turn that could be part of a solution within the target.
    fn take(&self, turn: &Turn, most: usize) -> Vec<Blob<WORDS>> {
        let cost = self.layers.len();
        let mut made = Vec::new();
        let mut add = |blob: Blob<WORDS>| {
            if made.len() < most && self.can_finish(blob.set, self.target - cost) {
                made.push(blob);
            }
        };
        for place in turn.blobs.clone() {
            match turn.light_cost {
                Some(light) => {
                    self.partners[light - 1].join(&self.layers, cost - light, place, &mut add)
                }
                None => self.grow(place, &mut add),
            }
        }
        made
    }

    fn grow(&self, place: usize, mut add: impl FnMut(Blob<WORDS>)) {
        let set = self.layers[self.layers.len() - 1][place].set;
        let shore = self.graph.shore(set);
        for (colour, &coloured) in self.graph.coloured.iter().enumerate() {
            if shore.meets(coloured) {
                let origin = Origin::Grown { parent: place as u32, colour: Colour(colour as u8) };
                add(Blob { set: set | (shore & coloured), origin });
            }
        }
    }

    /// False if `moves` more can't make a blob into the whole board. They grow by at most that many
    /// colours, and of any other colour every region left must be a seed. But each seed has to grow
    /// before it can join anything, so the seeds are no more than the moves either.
    fn can_finish(&self, set: Set<WORDS>, moves: usize) -> bool {
        let coloured = &self.graph.coloured;
        let Some(ungrown @ 1..) = coloured.len().checked_sub(moves) else { return true };
        if moves == 0 {
            return set == self.graph.all;
        }
        let left = coloured.iter().map(|&regions| (regions - set).len() as usize);
        let scarce = left.filter(|&left| left <= moves);
        if scarce.clone().count() < ungrown {
            return false;
        }
        let mut scarce: Vec<usize> = scarce.collect();
        scarce.sort_unstable();
        scarce[..ungrown].iter().sum::<usize>() <= moves
    }

    /// As many blobs as the width and `room` allow: those from which the board is least remote.
    fn narrow(&mut self, mut blobs: Vec<Blob<WORDS>>, room: usize) -> Option<Vec<Blob<WORDS>>> {
        let most = self.width.min(room);
        if blobs.len() <= most {
            return Some(blobs);
        }
        *if most == self.width { &mut self.narrowed } else { &mut self.crowded } = true;
        let scores = parallel::map(self.budget.threads(), blobs.chunks(TURN), |blobs| {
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
