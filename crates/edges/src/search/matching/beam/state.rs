//! A partial layout as the beam holds it: a short row of 16-bit words, copied whole for each child.
//!
//! In order: the mismatches so far; each colour's unused edges and surplus; the frontier; the
//! colours that the rim and the pins want; and the unused tiles of each kind, packed tightly.

use std::collections::HashMap;
use std::ops::Range;

use super::frame::frame;
use crate::search::matching::order::Order;
use crate::search::matching::palette::Colour;
use crate::search::matching::puzzle::Puzzle;
use crate::search::matching::stock::{Stock, supply};

/// Where a state holds its mismatches.
pub const COST: usize = 0;

/// Where a state holds a colour's unused edges.
#[inline]
pub fn edges(colour: u16) -> usize {
    1 + 2 * usize::from(colour)
}

/// Where a state holds a colour's surplus, raised by [`Shape::no_surplus`].
#[inline]
pub fn surplus(colour: u16) -> usize {
    edges(colour) + 1
}

/// The bits of a state that count one kind's unused tiles.
#[derive(Clone, Copy)]
pub struct Field {
    word: u16,
    mask: u16,
}

impl Field {
    #[inline]
    pub fn is_left(self, state: &[u16]) -> bool {
        state[usize::from(self.word)] & self.mask != 0
    }

    #[inline]
    pub fn take(self, state: &mut [u16]) {
        state[usize::from(self.word)] -= self.mask & self.mask.wrapping_neg();
    }
}

/// What lies where in the states of one puzzle.
pub struct Shape {
    /// The state with no tile placed.
    pub root: Vec<u16>,
    pub fields: Vec<Field>,
    /// The words that stand for a surplus. They lie above all counts of edges, so that one table
    /// can score both.
    pub surpluses: Range<usize>,
    pub no_surplus: u16,
    /// The rim's colours, if the puzzle has a frame.
    pub frame: Vec<Colour>,
    first_slot: usize,
    constants: HashMap<Colour, usize>,
}

impl Shape {
    pub fn new(puzzle: &Puzzle, order: &Order) -> Self {
        let (stock, frame) = (Stock::new(puzzle), frame(puzzle));
        let sides = puzzle.cells.iter().flat_map(|&cell| puzzle.beyond(cell));
        let fixed: Vec<_> = sides.filter_map(|beyond| beyond.fixed()).collect();
        let most_edges = puzzle.poses.tiles() * puzzle.sides;
        let no_surplus = most_edges + 1 + fixed.len() + order.slots + puzzle.sides;
        let surpluses = most_edges + 1..no_surplus + most_edges + 2;
        let no_surplus = no_surplus as u16;
        let mut root = vec![0];
        for (colour, edges) in (0..).zip(supply(puzzle)) {
            root.extend([edges as u16, (stock.surplus(colour) + i32::from(no_surplus)) as u16]);
        }
        let first_slot = root.len();
        root.resize(first_slot + order.slots, 0);
        let mut constants = HashMap::new();
        for colour in fixed.into_iter().filter(|colour| !frame.contains(colour)) {
            constants.entry(colour).or_insert_with(|| {
                root.push(colour as u16);
                root.len() - 1
            });
        }
        let mut low = u16::BITS;
        let field = |copies: u32| {
            let bits = copies.ilog2() + 1;
            if low + bits > u16::BITS {
                root.push(0);
                low = 0;
            }
            let (word, shift) = (root.len() - 1, low);
            root[word] |= (copies << shift) as u16;
            low += bits;
            Field { word: word as u16, mask: (((1_u32 << bits) - 1) << shift) as u16 }
        };
        let fields = puzzle.copies().map(field).collect();
        Self { root, fields, surpluses, no_surplus, frame, first_slot, constants }
    }

    /// Where a state holds a slot of the frontier.
    pub fn slot(&self, slot: u32) -> usize {
        self.first_slot + slot as usize
    }

    /// Where every state holds a colour that the rim or a pin wants.
    pub fn constant(&self, colour: Colour) -> usize {
        self.constants[&colour]
    }
}
