//! Lists the shapes that some tiles can cover.

use super::plane::{MOST_TILES, Plane, Point, add};

/// Lists the footprints of one size and perimeter whose least cell is the origin, by Redelmeier's
/// method: each cell next to the footprint is either taken, or barred for good.
pub struct Grower<'a> {
    steps: &'a [Point],
    size: usize,
    perimeter: usize,
    cells: Vec<Point>,
    /// The cells that have been next to the footprint, in the order met.
    met: Vec<Point>,
    states: [[State; 2 * MOST_TILES + 1]; 2 * MOST_TILES + 1],
    /// The footprint's sides that face a barred cell, and all that face no cell of its own.
    barred: usize,
    exposed: usize,
    calls: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unmet,
    Met,
    Taken,
    Barred,
}

impl<'a> Grower<'a> {
    pub fn new(Plane { steps, .. }: Plane<'a>, size: usize, perimeter: usize) -> Self {
        let mut states = [[State::Unmet; 2 * MOST_TILES + 1]; 2 * MOST_TILES + 1];
        let (before, rest) =
            states.as_flattened_mut().split_at_mut(2 * MOST_TILES * (MOST_TILES + 1));
        before.fill(State::Barred);
        rest[0] = State::Met;
        let (cells, met) = (Vec::new(), vec![(0, 0)]);
        Self { steps, size, perimeter, cells, met, states, barred: 0, exposed: 0, calls: 0 }
    }

    fn state(&mut self, (a, b): Point) -> &mut State {
        &mut self.states[(a + MOST_TILES as i8) as usize][(b + MOST_TILES as i8) as usize]
    }

    /// Goes on with the cells that were met from `first` on. Returns false once `is_over`.
    pub fn grow(
        &mut self,
        first: usize,
        is_over: &dyn Fn() -> bool,
        found: &mut dyn FnMut(&[Point]),
    ) -> bool {
        self.calls = self.calls.wrapping_add(1);
        if self.calls % 4096 == 1 && is_over() {
            return false;
        } else if self.cells.len() == self.size {
            if self.exposed == self.perimeter {
                found(&self.cells);
            }
            return true;
        }
        let (end, barred, exposed) = (self.met.len(), self.barred, self.exposed);
        for place in first..end {
            let (cell, mut taken, mut walls) = (self.met[place], 0, 0);
            for &step in self.steps {
                match *self.state(add(cell, step)) {
                    State::Taken => taken += 1,
                    State::Barred => walls += 1,
                    State::Met => {}
                    State::Unmet => {
                        *self.state(add(cell, step)) = State::Met;
                        self.met.push(add(cell, step));
                    }
                }
            }
            self.cells.push(cell);
            *self.state(cell) = State::Taken;
            (self.barred, self.exposed) =
                (self.barred + walls, exposed + self.steps.len() - 2 * taken);
            if self.is_hopeful() && !self.grow(place + 1, is_over, found) {
                return false;
            }
            self.cells.pop();
            while self.met.len() > end {
                let unmet = self.met.pop().expect("the list is longer than before");
                *self.state(unmet) = State::Unmet;
            }
            *self.state(cell) = State::Barred;
            self.barred = self.barred - walls + taken;
        }
        (first..end).for_each(|place| *self.state(self.met[place]) = State::Met);
        (self.barred, self.exposed) = (barred, exposed);
        true
    }

    /// Whether the perimeter can still be reached. A further cell closes at most all its sides.
    fn is_hopeful(&self) -> bool {
        let left = self.size - self.cells.len();
        self.barred <= self.perimeter && self.exposed <= self.perimeter + self.steps.len() * left
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Board;

    #[test]
    fn there_are_as_many_footprints_as_polyominoes_and_polyhexes() {
        for (board, size, expected) in
            [("2x2", 12, [505_861, 126_759]), ("hex:1", 9, [77_359, 12_942])]
        {
            let board: Board = board.parse().unwrap();
            let plane = Plane::of(&board, true).unwrap();
            let mut counts = [0; 2];
            for perimeter in 0..size * board.sides() {
                Grower::new(plane, size, perimeter).grow(0, &|| false, &mut |cells| {
                    counts[0] += 1;
                    counts[1] += usize::from(plane.is_least_turn(cells));
                });
            }
            assert_eq!(counts, expected);
        }
    }
}
