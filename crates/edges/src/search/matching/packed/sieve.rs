//! Makes the children of some nodes, in three loops that never branch on the data.
//!
//! The first looks up each node's groups of moves. The second judges a whole group at once, writes
//! a whole group of origins, and steps past those that passed. The third makes the children. Apart,
//! each loop fits the registers and has a short chain of loads to wait for.

use super::step::{Group, LANES, Lanes, State, Step};

/// The most nodes in a block: more than the turns of all tiles. Most blocks hold a tenth of this.
pub const NODES: usize = 2048;

/// A parent's place in its block in the high half, and the number of a move in the low half.
pub type Origin = u32;
const PARENT: u32 = 1 << u16::BITS;

/// Room for a full block, and for the rest of the last group that is written.
pub type Origins = [Origin; NODES + LANES];

/// For each set of lanes, its members and their number.
static MEMBERS: ([[u32; LANES]; 1 << LANES], [usize; 1 << LANES]) = {
    let (mut members, mut sizes, mut pair) = ([[0; LANES]; 1 << LANES], [0; 1 << LANES], 0);
    while pair < LANES << LANES {
        let (set, lane) = (pair / LANES, pair % LANES);
        if set >> lane & 1 == 1 {
            members[set][sizes[set]] = lane as u32;
            sizes[set] += 1;
        }
        pair += 1;
    }
    (members, sizes)
};

/// The parent and the move.
#[inline(always)]
pub fn split(origin: Origin) -> (usize, usize) {
    ((origin / PARENT) as usize, (origin % PARENT) as usize)
}

/// A group of moves that suits a parent's frontier, and its place among the rows that look ahead.
#[derive(Clone, Copy, Default)]
pub struct Offer {
    parent: Origin,
    group: u16,
    ahead: u16,
}

/// Two sets of a group's lanes.
pub struct Verdict {
    /// Those without an unused tile.
    pub used: usize,
    /// Those of the others that don't overspend, and leave a tile for the next cell.
    pub kept: usize,
}

/// Some parents, which have at most [`NODES`] moves in all, and room for their children.
pub struct Sieve<'a> {
    pub step: &'a Step,
    /// The parents are those from `first` on.
    pub parents: &'a [State],
    pub first: usize,
    pub offers: &'a mut [Offer; NODES],
    pub origins: &'a mut Origins,
    /// Grows as it is needed, and holds leftovers past `made`.
    pub children: &'a mut Vec<State>,
    pub made: usize,
}

impl Sieve<'_> {
    /// [`run`](Self::run) for any processor.
    #[inline(never)]
    pub fn run_portable(&mut self) -> u64 {
        let overspent = self.step.forbidden.spent;
        let judge = |parent: &State, group: &Group, ahead: &Lanes| {
            // This has its top bit set just for 0, in operations that every vector unit has.
            let zero = |word: u64| !word & word.wrapping_sub(1);
            let tops = |words: [u64; LANES]| {
                (0..LANES).map(|lane| usize::from((words[lane] as i64) < 0) << lane).sum()
            };
            let used = group.needs.0.map(|needs| zero(parent.tiles & needs));
            let kept = std::array::from_fn(|lane| {
                let afforded = zero(parent.spent.wrapping_add(group.spent.0[lane]) & overspent);
                afforded & !(used[lane] | zero(parent.tiles & ahead.0[lane]))
            });
            Verdict { used: tops(used), kept: tops(kept) }
        };
        self.run(judge, State::after)
    }

    /// Makes the children, and returns how many tiles that placed, kept or not.
    #[inline(always)]
    pub fn run(
        &mut self,
        judge: impl Fn(&State, &Group, &Lanes) -> Verdict,
        after: impl Fn(&State, &State) -> State,
    ) -> u64 {
        let offers = find_offers(self.step, self.parents, self.first, self.offers);
        let (len, placed) = list(self.step, self.parents, offers, self.origins, judge);
        if self.children.len() < len {
            self.children.reserve_exact(len.next_power_of_two() - self.children.len());
            self.children.resize(len.next_power_of_two(), State::default());
        }
        let (children, origins) = (&mut self.children[..len], &mut self.origins[..len]);
        let (parents, changes) = (self.parents, &self.step.changes[..]);
        let child = |(parent, by): (usize, usize)| after(&parents[parent], &changes[by]);
        if self.step.only_counters_forbid {
            children.iter_mut().zip(origins).for_each(|(room, by)| *room = child(split(*by)));
            self.made = len;
        } else {
            let (forbidden, mut made) = (self.step.forbidden, 0);
            for place in 0..len {
                let child = child(split(origins[place]));
                (children[made], origins[made]) = (child, origins[place]);
                made += usize::from(!child.meets(&forbidden));
            }
            self.made = made;
        }
        placed
    }
}

/// Here and below, an index is taken modulo the size only to spare the bounds check.
#[inline(never)]
fn find_offers<'a>(
    step: &Step,
    parents: &[State],
    first: usize,
    offers: &'a mut [Offer; NODES],
) -> &'a [Offer] {
    let (keying, by_key) = (step.keying, &step.by_key[..=step.keying.mask]);
    let (mut parent, mut len) = (first as u32 * PARENT, 0);
    for state in &parents[first..] {
        let ([mut group, last], row) = (by_key[keying.key(state)], step.ahead.row(state));
        loop {
            offers[len % NODES] = Offer { parent, group, ahead: row + group };
            len += 1;
            if group == last {
                break;
            }
            group += 1;
        }
        parent += PARENT;
    }
    &offers[..len]
}

/// Lists the moves that are kept. Returns their number, and that of all with an unused tile.
#[inline(always)]
fn list(
    step: &Step,
    parents: &[State],
    offers: &[Offer],
    origins: &mut Origins,
    judge: impl Fn(&State, &Group, &Lanes) -> Verdict,
) -> (usize, u64) {
    let (groups, rows) = (&step.groups[..], &step.ahead.rows[..]);
    let (mut len, mut placed) = (0, LANES * offers.len());
    for offer in offers {
        let (parent, group) = (&parents[split(offer.parent).0], &groups[usize::from(offer.group)]);
        let Verdict { used, kept } = judge(parent, group, &rows[usize::from(offer.ahead)]);
        let listed = MEMBERS.0[kept].map(|lane| offer.parent + group.first_move + lane);
        origins[len % NODES..][..LANES].copy_from_slice(&listed);
        len += MEMBERS.1[kept];
        placed -= MEMBERS.1[used];
    }
    (len, placed as u64)
}
