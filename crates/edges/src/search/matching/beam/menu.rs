//! The faces that the beam offers a cell, indexed by the colours that its neighbours want.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use tilewright_core::Budget;

use super::ledger::{Ledger, Lie};
use super::state::{COST, Field, Shape, edges, surplus};
use crate::search::matching::order::{Link, Order};
use crate::search::matching::palette::Colour;
use crate::search::matching::puzzle::{Face, Puzzle};

/// The menus may take this share of the memory. Only boards with many kinds of cell come near it.
const MEMORY_SHARE: usize = 8;

/// One cell, as the beam fills it.
pub struct Step {
    pub menu: Arc<Menu>,
    pub wishes: Vec<Wish>,
    /// Where it is to hold the wish of each seam that the cell opens.
    openings: Vec<usize>,
}

/// A wanting side of a cell.
pub struct Wish {
    /// Where a state holds the colour that it wants.
    pub word: usize,
    /// Where a state holds the surplus that an edge of each colour would count in.
    surpluses: Vec<u16>,
    /// An inward edge counts against its surplus.
    inward: bool,
}

impl Wish {
    /// If showing a colour is a mismatch, the two surpluses that it lowers and raises.
    #[inline]
    pub fn mismatch(&self, state: &[u16], shown: u16) -> Option<(usize, usize)> {
        (shown != state[self.word]).then(|| {
            let [shown, wanted] =
                [shown, state[self.word]].map(|c| self.surpluses[usize::from(c)].into());
            if self.inward { (wanted, shown) } else { (shown, wanted) }
        })
    }
}

impl Step {
    /// Turns a state into its child.
    #[inline]
    pub fn place(&self, state: &mut [u16], item: usize) {
        let (wanting, opening) = self.menu.colours(item).split_at(self.wishes.len());
        for (&shown, wish) in wanting.iter().zip(&self.wishes) {
            if let Some((lowered, raised)) = wish.mismatch(state, shown) {
                state[lowered] -= 1;
                state[raised] += 1;
                state[COST] += 1;
            }
        }
        opening.iter().zip(&self.openings).for_each(|(&wanted, &slot)| state[slot] = wanted);
        self.menu.takes(item).iter().for_each(|take| state[usize::from(take.word)] -= 1);
        self.menu.items[item].field.take(state);
        state[COST] += u16::from(self.menu.items[item].mismatches);
    }
}

/// A face on a menu.
#[derive(Clone, Copy)]
pub struct Item {
    /// Where a state counts the unused tiles of its kind.
    pub field: Field,
    pub face: Face,
    /// Its mismatches with itself.
    pub mismatches: u8,
    /// How many faces its kind has.
    pub faces: u8,
}

/// A count that an item lowers by one, if all its edges match.
#[derive(Clone, Copy)]
pub struct Take {
    pub word: u16,
    /// How often the item has lowered the same count already.
    pub earlier: u16,
}

/// What a side is to the beam.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Wants,
    Opens,
    Free,
    Itself(u8),
    Frame,
}

/// The faces for all cells whose sides play the same roles.
#[derive(Default)]
pub struct Menu {
    /// Sorted by the colours on the first two wanting sides.
    pub items: Vec<Item>,
    /// For each item: its colours on the wanting sides, then its wishes across the opening ones.
    colours: Vec<u16>,
    colours_an_item: usize,
    takes: Vec<Take>,
    takes_an_item: usize,
    /// Where the items with each pair of colours on those two sides start.
    starts: Vec<u32>,
    /// The items for each colour on the second side.
    by_second: Vec<Vec<u32>>,
}

impl Menu {
    fn new(puzzle: &Puzzle, ledger: &Ledger, shape: &Shape, roles: &[Role], lies: &[Lie]) -> Self {
        let palette = puzzle.palette.len();
        let keys = |&face: &Face| {
            let mut wanting = shown(puzzle, face, roles, Role::Wants);
            [(); 2].map(|()| wanting.next().unwrap_or(0) as usize)
        };
        let mut faces: Vec<_> = puzzle.faces().filter(|&face| ledger.suits(face, lies)).collect();
        faces.sort_by_cached_key(keys);

        let (starts, by_second) = (vec![0; palette * palette + 1], vec![Vec::new(); palette]);
        let mut menu = Self { starts, by_second, ..Self::default() };
        for (item, face) in (0..).zip(&faces) {
            let [first, second] = keys(face);
            menu.starts[first * palette + second + 1] += 1;
            menu.by_second[second].push(item);
            menu.push(puzzle, shape, roles, *face);
            menu.takes.extend(takes(puzzle, ledger, *face, roles, lies));
        }
        menu.takes_an_item = menu.takes.len() / faces.len().max(1);
        (1..menu.starts.len()).for_each(|key| menu.starts[key] += menu.starts[key - 1]);
        menu
    }

    fn push(&mut self, puzzle: &Puzzle, shape: &Shape, roles: &[Role], face: Face) {
        let (colours, mate) = (puzzle.colours(face), |colour| puzzle.palette.mate(colour));
        let opened = shown(puzzle, face, roles, Role::Opens).map(mate);
        let first = self.colours.len();
        self.colours
            .extend(shown(puzzle, face, roles, Role::Wants).chain(opened).map(|c| c as u16));
        self.colours_an_item = self.colours.len() - first;

        let clashes = |&(&role, &colour): &(&Role, &Colour)| matches!(role, Role::Itself(side) if mate(colour) != colours[usize::from(side)]);
        let mismatches = roles.iter().zip(colours).filter(clashes).count() as u8;
        let faces = puzzle.faces_of(face.kind).len() as u8;
        self.items.push(Item { faces, field: shape.fields[face.kind as usize], face, mismatches });
    }

    fn bytes(&self) -> usize {
        let lists = size_of_val(&self.colours[..]) + size_of_val(&self.takes[..]);
        size_of_val(&self.items[..]) + size_of_val(&self.starts[..]) + lists
    }

    #[inline]
    pub fn colours(&self, item: usize) -> &[u16] {
        &self.colours[item * self.colours_an_item..][..self.colours_an_item]
    }

    #[inline]
    pub fn takes(&self, item: usize) -> &[Take] {
        &self.takes[item * self.takes_an_item..][..self.takes_an_item]
    }

    /// The items with these colours on the first two wanting sides. A missing side shows 0.
    #[inline]
    pub fn with_both(&self, [first, second]: [usize; 2]) -> Range<usize> {
        let key = first * self.by_second.len() + second;
        self.starts[key] as usize..self.starts[key + 1] as usize
    }

    #[inline]
    pub fn with_first(&self, first: usize) -> Range<usize> {
        let palette = self.by_second.len();
        self.starts[first * palette] as usize..self.starts[(first + 1) * palette] as usize
    }

    #[inline]
    pub fn with_second(&self, second: usize) -> &[u32] {
        &self.by_second[second]
    }
}

/// The counts that a face lowers, if all its edges match.
fn takes(puzzle: &Puzzle, ledger: &Ledger, face: Face, roles: &[Role], lies: &[Lie]) -> Vec<Take> {
    let mut words = Vec::new();
    for ((&role, &lie), &colour) in roles.iter().zip(lies).zip(puzzle.colours(face)) {
        let account = ledger.account(lie, colour);
        match (role, lie) {
            (Role::Frame, _) | (_, Lie::Inward) => {}
            (Role::Wants, _) | (_, Lie::Outward) => words.push(edges(account)),
            (Role::Opens, _) => words.extend([edges(account), surplus(account), surplus(account)]),
            (Role::Free | Role::Itself(_), _) => words.extend([edges(account), surplus(account)]),
        }
    }
    let take = |(nth, &word)| {
        let earlier = words[..nth].iter().filter(|&&other| other == word).count();
        Take { word: word as u16, earlier: earlier as u16 }
    };
    words.iter().enumerate().map(take).collect()
}

/// A face's colours on the sides with one role.
fn shown(puzzle: &Puzzle, face: Face, roles: &[Role], role: Role) -> impl Iterator<Item = Colour> {
    roles.iter().zip(puzzle.colours(face)).filter(move |side| *side.0 == role).map(|side| *side.1)
}

/// The steps of an order, unless their menus take too much of the budget.
pub fn steps(
    puzzle: &Puzzle,
    ledger: &Ledger,
    shape: &Shape,
    order: &Order,
    budget: &Budget,
) -> Option<Vec<Step>> {
    let (mut menus, mut bytes) = (HashMap::new(), 0);
    let step = |step: usize| {
        let (lies, mut wishes, mut openings) =
            (ledger.lies(order.cells[step]), Vec::new(), Vec::new());
        let mut wants = |word, lie| {
            let colours = 0..puzzle.palette.len() as Colour;
            let surpluses =
                colours.map(|colour| surplus(ledger.account(lie, colour)) as u16).collect();
            wishes.push(Wish { word, surpluses, inward: lie == Lie::Inward });
            Role::Wants
        };
        let role = |(&link, &lie): (&Link, &Lie)| match (link, lie) {
            (_, Lie::Frame(_)) => Role::Frame,
            (Link::Free, _) => Role::Free,
            (Link::Itself(side), _) => Role::Itself(side),
            (Link::Fixed(colour), _) => wants(shape.constant(colour), lie),
            (Link::Closes(slot), _) => wants(shape.slot(slot), lie),
            (Link::Opens(slot), _) => {
                openings.push(shape.slot(slot));
                Role::Opens
            }
        };
        let roles: Vec<_> = order.links(step).iter().zip(&lies).map(role).collect();
        let menu = menus.entry((roles, lies)).or_insert_with_key(|(roles, lies)| {
            let menu = Menu::new(puzzle, ledger, shape, roles, lies);
            bytes += menu.bytes();
            Arc::new(menu)
        });
        let affordable = bytes <= budget.memory() / MEMORY_SHARE && !budget.expired();
        affordable.then(|| Step { menu: menu.clone(), wishes, openings })
    };
    (0..order.steps()).map(step).collect()
}
