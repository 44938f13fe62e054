//! A partial layout as the beam holds it: a short row of 16-bit words, copied whole for each child.
//!
//! In order: the mismatches so far; each account's unused edges and surplus; the frontier; the
//! colours that the rim and the pins want; and the unused tiles of each kind, packed tightly.

use std::collections::HashMap;
use std::ops::Range;

use super::ledger::Ledger;
use crate::search::matching::order::Order;
use crate::search::matching::palette::Colour;
use crate::search::matching::puzzle::Puzzle;

/// Where a state holds its mismatches.
pub const COST: usize = 0;

/// Where a state holds an account's unused edges.
pub fn edges(account: usize) -> usize {
    1 + 2 * account
}

/// Where a state holds an account's surplus, raised by [`Shape::no_surplus`].
pub fn surplus(account: usize) -> usize {
    edges(account) + 1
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
    pub fn left(self, state: &[u16]) -> u16 {
        (state[usize::from(self.word)] & self.mask) >> self.mask.trailing_zeros()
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
    first_slot: usize,
    constants: HashMap<Colour, usize>,
}

impl Shape {
    pub fn new(puzzle: &Puzzle, ledger: &Ledger, order: &Order) -> Self {
        // A surplus is a number of edges less a number of sides, and either is at most this.
        let most = puzzle.poses.tiles() * puzzle.sides + 1;
        let (surpluses, no_surplus) = (most..4 * most, (5 * most / 2) as u16);
        let mut root = vec![0];
        for account in &ledger.accounts {
            root.extend([account.edges as u16, (account.surplus + i32::from(no_surplus)) as u16]);
        }
        let first_slot = root.len();
        root.resize(first_slot + order.slots, 0);
        let mut constants = HashMap::new();
        let sides = puzzle.cells.iter().flat_map(|&cell| puzzle.beyond(cell));
        for colour in sides.filter_map(|beyond| beyond.fixed()) {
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
        Self { root, fields, surpluses, no_surplus, first_slot, constants }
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
