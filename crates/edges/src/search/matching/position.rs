//! A partly filled board, on which tiles are placed and lifted in a plan's order.

use std::ops::Range;

use super::order::Link;
use super::palette::Colour;
use super::plan::Plan;
use super::puzzle::Face;
use super::stock::Stock;

/// One node of a plan's tree.
#[derive(Clone)]
pub struct Position<'a> {
    plan: &'a Plan<'a>,
    path: Vec<Face>,
    /// The unused tiles of each kind.
    left: Vec<u32>,
    /// The colour that each opened seam wants.
    frontier: Vec<Colour>,
    stock: Stock,
    cost: u64,
}

/// How far the faces for the next step have been tried.
///
/// With k mismatches to spare, one of any k + 1 wanting sides must match. So the faces come in up
/// to k + 1 lists, and each face is taken from the list of the first side that it matches.
#[derive(Clone)]
pub struct Choices {
    corners: Range<usize>,
    /// The side on which the present list's corners lie.
    side: u8,
    /// How many lists came before it, and how many are to follow.
    earlier: u8,
    later: u8,
}

impl<'a> Position<'a> {
    /// The root: only the pins are placed.
    pub fn new(plan: &'a Plan) -> Self {
        Self {
            plan,
            path: Vec::with_capacity(plan.order.steps()),
            left: plan.puzzle.copies().collect(),
            frontier: vec![0; plan.order.slots],
            stock: plan.stock.clone(),
            cost: plan.puzzle.pinned_cost,
        }
    }

    /// About how many words a copy takes.
    pub fn words(&self) -> usize {
        self.path.len() + self.left.len() + self.frontier.len() + self.plan.puzzle.palette.len()
    }

    /// The faces placed so far.
    #[inline]
    pub fn path(&self) -> &[Face] {
        &self.path
    }

    /// Whether the mismatches made and those sure to come are within the allowance.
    #[inline]
    pub fn is_viable(&self) -> bool {
        self.cost + self.stock.bound() <= self.plan.allowance
    }

    /// Starts on the faces that might be placed next.
    #[inline]
    pub fn choices(&self) -> Choices {
        let puzzle = self.plan.puzzle;
        let spare = self.plan.allowance.saturating_sub(self.cost);
        let list =
            |corners, side: usize, later| Choices { corners, side: side as u8, earlier: 0, later };
        let Some((side, colour)) =
            self.wishes().next().filter(|_| spare < self.wishes().count() as u64)
        else {
            return list(puzzle.all_corners(), 0, 0);
        };
        let pair = |(side, colour)| {
            let next =
                self.wanted(self.links()[if side + 1 < puzzle.sides { side + 1 } else { 0 }])?;
            Some(list(puzzle.corners(colour, Some(next)), side, 0))
        };
        let by_pair = if spare == 0 { self.wishes().find_map(pair) } else { None };
        by_pair.unwrap_or_else(|| list(puzzle.corners(colour, None), side, spare as u8))
    }

    /// The next face to try. Every face that can be placed comes exactly once.
    #[inline]
    pub fn next_choice(&self, choices: &mut Choices) -> Option<Face> {
        let puzzle = self.plan.puzzle;
        loop {
            for corner in &mut choices.corners {
                let Some(face) = puzzle.face_at(corner, choices.side.into()) else { continue };
                let mut earlier = self.wishes().take(choices.earlier.into());
                if earlier.all(|(side, colour)| puzzle.colours(face)[side] != colour) {
                    return Some(face);
                }
            }
            let (earlier, later) = (choices.earlier + 1, choices.later.checked_sub(1)?);
            let (side, colour) = self.wishes().nth(earlier.into())?;
            let corners = puzzle.corners(colour, None);
            *choices = Choices { corners, side: side as u8, earlier, later };
        }
    }

    /// Places a face at the next step, unless its tiles are used up or no leaf lies beyond it.
    #[inline]
    pub fn place(&mut self, face: Face) -> bool {
        if self.left[face.kind as usize] == 0 {
            return false;
        }
        let (plan, step) = (self.plan, self.path.len());
        let mismatches = self.mismatches(face);
        let overdue = plan.anchor.as_ref().is_some_and(|anchor| {
            anchor.due == step && anchor.kind != face.kind && self.left[anchor.kind as usize] > 0
        });
        if self.cost + mismatches > plan.allowance || overdue || !plan.anchor_allows(step, face) {
            return false;
        }
        self.cost += mismatches;
        self.left[face.kind as usize] -= 1;
        self.restock(face, -1);
        self.path.push(face);
        let viable = self.is_viable();
        if !viable {
            self.lift();
        }
        viable
    }

    /// Takes back the last tile.
    #[inline]
    pub fn lift(&mut self) {
        if let Some(face) = self.path.pop() {
            self.cost -= self.mismatches(face);
            self.left[face.kind as usize] += 1;
            self.restock(face, 1);
        }
    }

    #[inline]
    fn links(&self) -> &'a [Link] {
        self.plan.order.links(self.path.len())
    }

    #[inline]
    fn wanted(&self, link: Link) -> Option<Colour> {
        match link {
            Link::Fixed(colour) => Some(colour),
            Link::Closes(slot) => Some(self.frontier[slot as usize]),
            Link::Free | Link::Opens(_) | Link::Itself(_) => None,
        }
    }

    /// The next cell's wanting sides, each with its colour.
    #[inline]
    fn wishes(&self) -> impl Iterator<Item = (usize, Colour)> {
        self.links().iter().enumerate().filter_map(|(side, &link)| Some((side, self.wanted(link)?)))
    }

    #[inline]
    fn mismatches(&self, face: Face) -> u64 {
        let (palette, colours) = (&self.plan.puzzle.palette, self.plan.puzzle.colours(face));
        let clashes = |&(&link, &colour): &(&Link, &Colour)| match link {
            Link::Itself(side) => palette.mate(colour) != colours[usize::from(side)],
            _ => self.wanted(link).is_some_and(|wanted| wanted != colour),
        };
        self.links().iter().zip(colours).filter(clashes).count() as u64
    }

    /// Takes a face's edges from the stock (`change` is -1), or returns them (1).
    #[inline]
    fn restock(&mut self, face: Face, change: i32) {
        let puzzle = self.plan.puzzle;
        for (&link, &colour) in self.links().iter().zip(puzzle.colours(face)) {
            match self.wanted(link) {
                Some(wanted) if wanted == colour => continue,
                Some(wanted) => self.stock.add(&puzzle.palette, wanted, -change),
                None => {}
            }
            self.stock.add(&puzzle.palette, colour, change);
            if let Link::Opens(slot) = link {
                let mate = puzzle.palette.mate(colour);
                self.frontier[slot as usize] = mate;
                self.stock.add(&puzzle.palette, mate, change);
                self.stock.add_untouched(change);
            }
        }
    }
}
