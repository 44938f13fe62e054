//! Turning a blob into moves.
//!
//! Each time a blob grew is a move, played on one of its seeds. But blobs grow as if each were
//! alone, and on the board one can carry off a region that another needs. So a move waits while its
//! area holds such a region, and the other gets there in time. Orders are drawn at random within
//! that rule, and played, until one wins.

use tilewright_core::random::Random;

use super::blob::{Blob, Layer, Origin};
use super::graph::Graph;
use super::set::Set;
use crate::Colour;

const ORDERS_TRIED: u64 = 32;

struct Step<const WORDS: usize> {
    seed: usize,
    colour: Colour,
    /// The regions that it is meant to take in.
    gain: Set<WORDS>,
    /// The steps from this one up to itself made the blob that it grows.
    first: usize,
}

/// Regions to recolour and their new colours, which win in no more moves than `goal`
/// costs. It belongs to the layer after the last.
pub fn schedule<const WORDS: usize>(
    graph: &Graph<WORDS>,
    layers: &[Layer<WORDS>],
    goal: &Blob<WORDS>,
) -> Option<Vec<(usize, Colour)>> {
    let mut steps = Vec::new();
    trace(layers, layers.len(), goal, &mut steps);
    (0..ORDERS_TRIED).find_map(|order| play(graph, &steps, Random::new(order)))
}

/// Adds the steps that made a blob, and returns one of its seeds.
fn trace<const WORDS: usize>(
    layers: &[Layer<WORDS>],
    cost: usize,
    blob: &Blob<WORDS>,
    steps: &mut Vec<Step<WORDS>>,
) -> usize {
    match blob.origin {
        Origin::Seed => layers[0].iter().take_while(|seed| seed.set != blob.set).count(),
        Origin::Grown { parent, colour } => {
            let (parent, first) = (&layers[cost - 1][parent as usize], steps.len());
            let seed = trace(layers, cost - 1, parent, steps);
            steps.push(Step { seed, colour, gain: blob.set - parent.set, first });
            seed
        }
        Origin::Joined { light_cost, heavy, light } => {
            let (light_cost, heavy_cost) = (light_cost.into(), cost - usize::from(light_cost));
            trace(layers, light_cost, &layers[light_cost][light as usize], steps);
            trace(layers, heavy_cost, &layers[heavy_cost][heavy as usize], steps)
        }
    }
}

/// Plays the steps in one order, and returns them if they win.
fn play<const WORDS: usize>(
    graph: &Graph<WORDS>,
    steps: &[Step<WORDS>],
    mut random: Random,
) -> Option<Vec<(usize, Colour)>> {
    let mut coloured = graph.coloured.clone();
    let mut untouched = graph.all;
    let mut pending = vec![true; steps.len()];
    let mut moves = Vec::new();
    let is_won = |coloured: &[Set<WORDS>]| match graph.finish {
        Some(finish) => coloured[finish.index()] == graph.all,
        None => coloured.contains(&graph.all),
    };
    while !is_won(&coloured) {
        let is_ready =
            |&step: &usize| pending[step] && !(steps[step].first..step).rev().any(|s| pending[s]);
        let mut ready: Vec<usize> = (0..steps.len()).filter(is_ready).collect();
        random.shuffle(&mut ready);
        let areas =
            ready.into_iter().map(|step| (step, area_of(graph, &coloured, steps[step].seed)));
        let must_wait = |&(_, area): &(usize, Set<WORDS>)| {
            let mut others =
                (0..steps.len()).filter(|&s| pending[s] && !area.contains(steps[s].seed));
            others.any(|other| steps[other].gain.meets(area & untouched))
        };
        let (step, area) = areas.min_by_key(must_wait)?;
        let Step { seed, colour, .. } = steps[step];
        pending[step] = false;
        if !coloured[colour.index()].contains(seed) {
            coloured.iter_mut().for_each(|regions| *regions = *regions - area);
            coloured[colour.index()] = coloured[colour.index()] | area;
            untouched = untouched - area;
            moves.push((seed, colour));
        }
    }
    Some(moves)
}

/// The regions that now share a colour with `region`, and are connected to it.
fn area_of<const WORDS: usize>(
    graph: &Graph<WORDS>,
    coloured: &[Set<WORDS>],
    region: usize,
) -> Set<WORDS> {
    let alike = coloured.iter().copied().find(|set| set.contains(region)).unwrap_or(Set::EMPTY);
    let (mut area, mut ring) = (Set::EMPTY, Set::of([region]));
    while !ring.is_empty() {
        area = area | ring;
        ring = (graph.shore(ring) & alike) - area;
    }
    area
}
