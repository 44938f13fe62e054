//! The faces that the beam offers a cell, indexed by the colours that its neighbours want.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use tilewright_core::Budget;

use super::state::{COST, Field, Shape, edges, surplus};
use crate::search::matching::order::{Link, Order};
use crate::search::matching::palette::Colour;
use crate::search::matching::puzzle::{Face, Puzzle};

/// The menus may take this share of the memory. Only boards with many kinds of cell come near it.
const MEMORY_SHARE: usize = 8;

/// One cell, as the beam fills it.
pub struct Step {
    pub menu: Arc<Menu>,
    /// Where a state holds the colour that each wanting side wants.
    pub wishes: Vec<usize>,
    /// Where it is to hold the wish of each seam that the cell opens.
    openings: Vec<usize>,
}

impl Step {
    /// Turns a state into its child.
    #[inline]
    pub fn place(&self, state: &mut [u16], item: usize) {
        let (wanting, opening) = self.menu.colours(item).split_at(self.wishes.len());
        for (&shown, &wish) in wanting.iter().zip(&self.wishes) {
            if shown != state[wish] {
                state[surplus(state[wish])] += 1;
                state[surplus(shown)] -= 1;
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
    /// A side that wants a colour of the frame, and is offered no other.
    Frame(Colour),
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
    fn new(puzzle: &Puzzle, shape: &Shape, roles: &[Role]) -> Self {
        let palette = puzzle.palette.len();
        let keys = |&face: &Face| {
            let mut wanting = shown(puzzle, face, roles, Role::Wants);
            [(); 2].map(|()| wanting.next().unwrap_or(0) as usize)
        };
        let suits = |(&role, colour): (&Role, &Colour)| match role {
            Role::Frame(wanted) => *colour == wanted,
            _ => !shape.frame.contains(colour),
        };
        let mut faces: Vec<_> = puzzle.faces().collect();
        faces.retain(|&face| roles.iter().zip(puzzle.colours(face)).all(suits));
        faces.sort_by_cached_key(keys);

        let (starts, by_second) = (vec![0; palette * palette + 1], vec![Vec::new(); palette]);
        let mut menu = Self { starts, by_second, ..Self::default() };
        for (item, face) in (0..).zip(&faces) {
            let [first, second] = keys(face);
            menu.starts[first * palette + second + 1] += 1;
            menu.by_second[second].push(item);
            menu.push(puzzle, shape, roles, *face);
        }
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

        let (mut words, mut mismatches) = (Vec::new(), 0);
        for (&role, &colour) in roles.iter().zip(colours) {
            let (own, wanted) = (colour as u16, mate(colour) as u16);
            match role {
                Role::Frame(_) => {}
                Role::Wants => words.push(edges(own)),
                Role::Opens => words.extend([edges(own), surplus(own), surplus(wanted)]),
                Role::Free | Role::Itself(_) => words.extend([edges(own), surplus(own)]),
            }
            if let Role::Itself(side) = role {
                mismatches += u8::from(mate(colour) != colours[usize::from(side)]);
            }
        }
        self.takes_an_item = words.len();
        self.takes.extend(words.iter().enumerate().map(|(nth, &word)| {
            let earlier = words[..nth].iter().filter(|&&other| other == word).count();
            Take { word: word as u16, earlier: earlier as u16 }
        }));
        self.items.push(Item { field: shape.fields[face.kind as usize], face, mismatches });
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

/// A face's colours on the sides with one role.
fn shown(puzzle: &Puzzle, face: Face, roles: &[Role], role: Role) -> impl Iterator<Item = Colour> {
    roles.iter().zip(puzzle.colours(face)).filter(move |side| *side.0 == role).map(|side| *side.1)
}

/// The steps of an order, unless their menus take too much of the budget.
pub fn steps(puzzle: &Puzzle, shape: &Shape, order: &Order, budget: &Budget) -> Option<Vec<Step>> {
    let (mut menus, mut bytes) = (HashMap::new(), 0);
    let step = |step| {
        let (mut wishes, mut openings) = (Vec::new(), Vec::new());
        let role = |&link: &Link| match link {
            Link::Free => Role::Free,
            Link::Itself(side) => Role::Itself(side),
            Link::Fixed(colour) if shape.frame.contains(&colour) => Role::Frame(colour),
            Link::Fixed(colour) => {
                wishes.push(shape.constant(colour));
                Role::Wants
            }
            Link::Closes(slot) => {
                wishes.push(shape.slot(slot));
                Role::Wants
            }
            Link::Opens(slot) => {
                openings.push(shape.slot(slot));
                Role::Opens
            }
        };
        let roles: Vec<_> = order.links(step).iter().map(role).collect();
        let menu = menus.entry(roles).or_insert_with_key(|roles| {
            let menu = Menu::new(puzzle, shape, roles);
            bytes += menu.bytes();
            Arc::new(menu)
        });
        let affordable = bytes <= budget.memory() / MEMORY_SHARE && !budget.expired();
        affordable.then(|| Step { menu: menu.clone(), wishes, openings })
    };
    (0..order.steps()).map(step).collect()
}
