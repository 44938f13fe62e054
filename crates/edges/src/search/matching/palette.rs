//! Edge values as small numbers, each with the one number that it matches.
//!
//! Where tiles cannot turn, an east edge only ever meets a west edge. A value then gets a colour
//! for each side, so that counting colours says more.

use std::collections::HashMap;

use crate::{Board, Match, Problem};

/// A value, perhaps on one side only. Colours are numbered from 0 without gaps.
pub type Colour = u32;

/// The colours of one problem.
pub struct Palette {
    opposite: bool,
    /// The side that each side always meets, if edges keep their sides.
    facing: Option<Vec<usize>>,
    colours: HashMap<(i32, usize), Colour>,
    meanings: Vec<(i32, usize)>,
    mates: Vec<Colour>,
}

impl Palette {
    pub fn new(problem: &Problem) -> Self {
        let rules = problem.rules();
        Self {
            opposite: rules.matching == Match::Opposite,
            facing: if rules.turn { None } else { facing_sides(problem.board()) },
            colours: HashMap::new(),
            meanings: Vec::new(),
            mates: Vec::new(),
        }
    }

    /// The colour of a value on a side. A new colour is added together with its mate.
    pub fn add(&mut self, value: i32, side: usize) -> Colour {
        let (side, facing) = self.facing.as_ref().map_or((0, 0), |facing| (side, facing[side]));
        if let Some(&colour) = self.colours.get(&(value, side)) {
            return colour;
        }
        let colour = self.len() as Colour;
        let mut pair = vec![(value, side), (if self.opposite { -value } else { value }, facing)];
        pair.dedup();
        self.mates.extend((colour..colour + pair.len() as Colour).rev());
        self.colours.extend(pair.iter().copied().zip(colour..));
        self.meanings.extend(pair);
        colour
    }

    pub fn len(&self) -> usize {
        self.mates.len()
    }

    /// The colour that matches this one across a seam.
    #[inline]
    pub fn mate(&self, colour: Colour) -> Colour {
        self.mates[colour as usize]
    }

    /// For each colour, how many before it can lie on the same side of a cell.
    pub fn shades(&self) -> Vec<usize> {
        let mut seen = [0; *crate::SIDES.end()];
        let shade = |&(_, side): &(i32, usize)| {
            seen[side] += 1;
            seen[side] - 1
        };
        self.meanings.iter().map(shade).collect()
    }

    /// A colour's value, and its side if it has one.
    pub fn meaning(&self, colour: Colour) -> (i32, Option<usize>) {
        let (value, side) = self.meanings[colour as usize];
        (value, self.facing.is_some().then_some(side))
    }
}

/// The side that each side meets, if that is the same at every seam.
fn facing_sides(board: &Board) -> Option<Vec<usize>> {
    let mut facing = vec![None; board.sides()];
    for [(_, a), (_, b)] in board.seams() {
        if *facing[a].get_or_insert(b) != b || *facing[b].get_or_insert(a) != a {
            return None;
        }
    }
    Some(facing.iter().enumerate().map(|(side, facing)| facing.unwrap_or(side)).collect())
}
