//! The settled part of the states in a beam: the tiles left, the frontier, and the way there.
//!
//! Few states have descendants some steps later. So a base is only written out for the placements
//! that are that old, and many states share it.

use tilewright_core::parallel;

use super::state::{Choice, RECENT, State, keep_best};
use crate::search::messages::patch::{Facing, Patch};

/// The placements that move from a full state to its base.
const SETTLED: usize = RECENT / 2;

/// Where a base counts the copies left of one kind.
#[derive(Clone, Copy)]
struct Field {
    word: u32,
    shift: u16,
    bits: u16,
}

/// The placements that led from one base to the next.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    choices: [Choice; SETTLED],
}

/// The bases of all the states in a beam.
pub struct Bases<'a> {
    patch: &'a Patch<'a>,
    /// The steps that the bases cover.
    pub settled: usize,
    fields: Vec<Field>,
    /// The word that holds the rank on each side of each step, while it is on the frontier.
    slots: Vec<u32>,
    stride: usize,
    words: Vec<u32>,
    /// Each link comes after its parent, and the last ones are those of the present bases.
    trail: Vec<Link>,
    /// The length of the trail when it last had no dead ends.
    pruned: usize,
}

impl<'a> Bases<'a> {
    /// The base of the empty layout, for a beam of so many steps.
    pub fn new(patch: &'a Patch, steps: usize) -> Self {
        let (fields, mut words) = pack_copies(patch);
        let (mut slots, mut vacant) = (vec![0; steps * patch.sides], Vec::new());
        for step in 0..steps {
            for (side, &facing) in patch.facing(step).iter().enumerate() {
                let Facing::Seam { step: other, side: across } = facing else { continue };
                if (other as usize) < step {
                    vacant.push(slots[other as usize * patch.sides + usize::from(across)]);
                } else if other as usize > step {
                    slots[step * patch.sides + side] = vacant.pop().unwrap_or_else(|| {
                        words.push(0);
                        words.len() as u32 - 1
                    });
                }
            }
        }
        let trail = vec![Link { parent: 0, choices: [Choice::NONE; SETTLED] }];
        Self { patch, settled: 0, fields, slots, stride: words.len(), words, trail, pruned: 1 }
    }

    /// Whether a state has a tile of the chosen kind left.
    #[inline(always)]
    pub fn has_left(&self, state: &State, choice: Choice) -> bool {
        let Field { word, shift, bits } = self.fields[choice.kind()];
        let left = self.words[state.base as usize * self.stride + word as usize] >> shift
            & ((1 << bits) - 1);
        left > state.recent_uses(choice)
    }

    /// The rank that a state shows on a side of its frontier.
    #[inline]
    pub fn shown(&self, state: &State, step: usize, side: usize) -> u32 {
        match step.checked_sub(self.settled) {
            Some(age) => self.patch.rank(state.recent[age].kind(), state.recent[age].turn(), side),
            None => self.base(state)[self.slots[step * self.patch.sides + side] as usize],
        }
    }

    /// Moves the older half of each full state into new bases, which take at most about `bytes`.
    /// Relatives must lie side by side, as they do when children follow their parents' order.
    pub fn settle(&mut self, states: &mut Vec<State>, bytes: usize, threads: usize) {
        let most = (bytes / (self.stride * size_of::<u32>())).max(1);
        let families = loop {
            let count = |part: &mut [State]| part.chunk_by(are_related).count();
            let families = parallel::map(threads, parts(states, threads), count);
            if families.iter().sum::<usize>() <= most {
                break families;
            }
            keep_best(states, states.len() / 2);
        };
        let mut words = vec![0; families.iter().sum::<usize>() * self.stride];
        let (first_link, mut room, mut first) = (self.first_link() as u32, &mut words[..], 0);
        let parts = parts(states, threads).zip(families).filter_map(|(part, families)| {
            first += families;
            Some((part, (first - families) as u32, room.split_off_mut(..families * self.stride)?))
        });
        let links = parallel::map(threads, parts, |(part, first, words)| {
            let families = part.chunk_by_mut(are_related).zip(words.chunks_mut(self.stride));
            let found = |((family, words), base): ((&mut [State], &mut [u32]), u32)| {
                let choices = std::array::from_fn(|age| family[0].recent[age]);
                let link = Link { parent: first_link + family[0].base, choices };
                words.copy_from_slice(self.base(&family[0]));
                self.place(&choices, words);
                for state in family {
                    state.base = base;
                    state.recent.copy_within(SETTLED.., 0);
                    state.recent[RECENT - SETTLED..].fill(Choice::NONE);
                }
                link
            };
            families.zip(first..).map(found).collect::<Vec<_>>()
        });
        links.iter().for_each(|links| self.trail.extend(links));
        self.words = words;
        self.settled += SETTLED;
        if self.trail.len() > 2 * self.pruned {
            self.prune_trail();
        }
    }

    /// All the placements of a state, in order.
    pub fn choices(&self, state: &State) -> Vec<Choice> {
        let mut choices: Vec<_> = state.recent.into_iter().rev().collect();
        let mut link = self.first_link() + state.base as usize;
        while link > 0 {
            choices.extend(self.trail[link].choices.iter().rev());
            link = self.trail[link].parent as usize;
        }
        choices.into_iter().rev().filter(|&choice| choice != Choice::NONE).collect()
    }

    #[inline]
    fn base(&self, state: &State) -> &[u32] {
        &self.words[state.base as usize * self.stride..][..self.stride]
    }

    fn first_link(&self) -> usize {
        self.trail.len() - self.words.len() / self.stride
    }

    fn place(&self, choices: &[Choice], base: &mut [u32]) {
        for (step, choice) in (self.settled..).zip(choices) {
            let field = self.fields[choice.kind()];
            base[field.word as usize] -= 1 << field.shift;
            for (side, facing) in self.patch.facing(step).iter().enumerate() {
                if matches!(*facing, Facing::Seam { step: other, .. } if other as usize > step) {
                    let slot = self.slots[step * self.patch.sides + side] as usize;
                    base[slot] = self.patch.rank(choice.kind(), choice.turn(), side);
                }
            }
        }
    }

    /// Drops the links that lead to no present base.
    fn prune_trail(&mut self) {
        let mut alive = vec![false; self.trail.len()];
        alive[self.first_link()..].fill(true);
        for (link, Link { parent, .. }) in self.trail.iter().enumerate().rev() {
            alive[*parent as usize] |= alive[link];
        }
        let (mut moved, mut kept) = (vec![0; self.trail.len()], 0);
        for link in (0..self.trail.len()).filter(|&link| alive[link]) {
            let Link { parent, choices } = self.trail[link];
            self.trail[kept] = Link { parent: moved[parent as usize], choices };
            moved[link] = kept as u32;
            kept += 1;
        }
        self.trail.truncate(kept);
        self.pruned = kept;
    }
}

/// Whether two states will have the same base.
#[inline]
fn are_related(a: &State, b: &State) -> bool {
    a.base == b.base && a.recent[..SETTLED] == b.recent[..SETTLED]
}

/// The states in so many parts of about the same size, which divide no family.
fn parts(mut states: &mut [State], count: usize) -> impl Iterator<Item = &mut [State]> + Send {
    (1..=count).rev().filter_map(move |left| {
        let last = states.len().div_ceil(left).checked_sub(1)?;
        let end = last + states[last..].chunk_by(are_related).next()?.len();
        states.split_off_mut(..end)
    })
}

/// The copies of every kind, each in as few bits as it needs.
fn pack_copies(patch: &Patch) -> (Vec<Field>, Vec<u32>) {
    let (mut words, mut shift) = (vec![0], 0);
    let fields = patch.kinds.iter().map(|kind| {
        let copies = kind.copies.len() as u32;
        let bits = copies.ilog2() + 1;
        if shift + bits > u32::BITS {
            words.push(0);
            shift = 0;
        }
        let word = words.len() - 1;
        words[word] |= copies << shift;
        shift += bits;
        Field { word: word as u32, shift: (shift - bits) as u16, bits: bits as u16 }
    });
    (fields.collect(), words)
}
