//! For each state of a layer, a largest one that contains it.
//!
//! The states are sorted so that like ones share a block, and each is held only against the blocks
//! near its own. A cover that this misses costs some work later, and nothing else.

use tilewright_check::flood::block::{ALL, Block, LANES, Lanes, NONE, each};
use tilewright_check::flood::layers::Layer;
use tilewright_check::{Limits, Result, ones};
use tilewright_core::parallel;

/// How many blocks a state is held against.
const NEARBY: usize = 16;
/// How many states choose the region by which a part is halved.
const SAMPLE: usize = 32;

/// By state, the number of its cover, or its own if it has none.
pub fn covers(layer: &Layer, threads: usize, limits: &Limits) -> Result<Vec<usize>> {
    let mut states: Vec<_> = layer.states().enumerate().map(State::new).collect();
    cluster(&mut states);
    let groups: Vec<_> = states.chunks(LANES).map(|states| Group::new(layer, states)).collect();
    let found = parallel::map(threads.min(groups.len() / 4), 0..groups.len(), |own| {
        limits.poll()?;
        let nearby = || (0..NEARBY).filter_map(|distance| groups.get(own ^ distance));
        let cover = |state| nearby().find_map(|group| group.cover(state)).unwrap_or(state.number);
        Ok(groups[own].states.iter().map(cover).collect::<Vec<_>>())
    });
    let mut covers = vec![0; states.len()];
    for (state, cover) in states.iter().zip(found.into_iter().collect::<Result<Vec<_>>>()?.concat())
    {
        covers[state.number] = cover;
    }
    for state in 0..covers.len() {
        while covers[covers[state]] != covers[state] {
            covers[state] = covers[covers[state]];
        }
    }
    Ok(covers)
}

struct State<'a> {
    number: usize,
    size: u32,
    set: &'a [u64],
}

impl<'a> State<'a> {
    fn new((number, set): (usize, &'a [u64])) -> Self {
        Self { number, size: set.iter().map(|word| word.count_ones()).sum(), set }
    }

    fn holds(&self, region: usize) -> bool {
        self.set[region / 64] >> (region % 64) & 1 == 1
    }
}

/// Halves the states again and again, by the region that divides them most evenly.
fn cluster(states: &mut [State]) {
    if states.len() <= LANES {
        return;
    }
    let sample: Vec<_> = states.iter().step_by(states.len() / SAMPLE).collect();
    let unevenness = |&region: &usize| {
        sample.iter().filter(|state| state.holds(region)).count().abs_diff(sample.len() / 2)
    };
    let region = (0..64 * states[0].set.len()).rev().min_by_key(unevenness).unwrap_or(0);
    states.sort_by_key(|state| state.holds(region));
    let (low, high) = states.split_at_mut(states.len().next_power_of_two() / 2);
    cluster(low);
    cluster(high);
}

/// The states of one block.
struct Group<'a> {
    states: &'a [State<'a>],
    /// By region, the lanes that hold it.
    holding: Vec<Lanes>,
    /// The regions that some state holds, and that all do.
    any: Vec<u64>,
    all: Vec<u64>,
}

impl<'a> Group<'a> {
    fn new(layer: &Layer, states: &'a [State]) -> Self {
        let words =
            || (0..states[0].set.len()).map(|word| states.iter().map(move |state| state.set[word]));
        Self {
            holding: Block::load(layer.regions, states.iter().map(|state| state.set)).holding,
            any: words().map(|words| words.fold(0, |any, word| any | word)).collect(),
            all: words().map(|words| words.fold(!0, |all, word| all & word)).collect(),
            states,
        }
    }

    /// A state that contains this one, and is larger or else comes first.
    fn cover(&self, state: &State) -> Option<usize> {
        if state.set.iter().zip(&self.any).any(|(own, any)| own & !any != 0) {
            return None;
        }
        // The farthest regions are the rarest, so they empty the lanes soonest.
        let mut lanes = ALL;
        for (word, holding) in self.holding.chunks(64).enumerate().rev() {
            let mut regions = state.set[word] & !self.all[word];
            while regions != 0 {
                lanes = each(lanes, holding[regions.trailing_zeros() as usize], |a, b| a & b);
                regions &= regions - 1;
            }
            if lanes == NONE {
                return None;
            }
        }
        let mut holders = ones(&lanes).map_while(|lane| self.states.get(lane));
        let is_better = |other: &&State| (other.size, state.number) > (state.size, other.number);
        holders.find(is_better).map(|other| other.number)
    }
}
