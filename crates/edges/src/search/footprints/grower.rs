//! Lists the shapes that some tiles can cover.

use super::plane::{MOST_TILES, Plane, Point, add};

/// Shows `found` each footprint of one size and perimeter whose least cell is the origin, until
/// `is_over`.
pub fn grow(
    plane: Plane,
    size: usize,
    perimeter: usize,
    is_over: &dyn Fn() -> bool,
    found: &mut dyn FnMut(&[Point]),
) {
    for is_cell in plane.lattices() {
        Grower::new(plane, is_cell, size, perimeter).grow(0, is_over, found);
    }
}

/// Redelmeier's method: each cell next to the footprint is either taken, or barred for good.
struct Grower<'a> {
    plane: Plane<'a>,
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
    NoCell,
    Unmet,
    Met,
    Taken,
    Barred,
}

impl<'a> Grower<'a> {
    fn new(
        plane: Plane<'a>,
        is_cell: impl Fn(Point) -> bool,
        size: usize,
        perimeter: usize,
    ) -> Self {
        let state =
            |a: usize, b: usize| match (a as i8 - MOST_TILES as i8, b as i8 - MOST_TILES as i8) {
                (0, 0) => State::Met,
                point if !is_cell(point) => State::NoCell,
                point if point < (0, 0) => State::Barred,
                _ => State::Unmet,
            };
        let states = std::array::from_fn(|a| std::array::from_fn(|b| state(a, b)));
        let (cells, met) = (Vec::new(), vec![(0, 0)]);
        Self { plane, size, perimeter, cells, met, states, barred: 0, exposed: 0, calls: 0 }
    }

    fn state(&mut self, (a, b): Point) -> &mut State {
        &mut self.states[(a + MOST_TILES as i8) as usize][(b + MOST_TILES as i8) as usize]
    }

    /// Goes on with the cells that were met from `first` on. Returns false once `is_over`.
    fn grow(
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
            for &step in self.plane.steps {
                match *self.state(add(cell, step)) {
                    State::Taken => taken += 1,
                    State::Barred => walls += 1,
                    State::Met | State::NoCell => {}
                    State::Unmet => {
                        *self.state(add(cell, step)) = State::Met;
                        self.met.push(add(cell, step));
                    }
                }
            }
            self.cells.push(cell);
            *self.state(cell) = State::Taken;
            (self.barred, self.exposed) =
                (self.barred + walls, exposed + self.plane.sides() - 2 * taken);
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
        self.barred <= self.perimeter && self.exposed <= self.perimeter + self.plane.sides() * left
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Board;

    #[test]
    fn there_are_as_many_footprints_as_polyominoes_polyhexes_and_polyiamonds() {
        for (board, size, expected) in [
            ("2x2", 12, [505_861, 126_759]),
            ("hex:1", 9, [77_359, 12_942]),
            ("triangle:2", 12, [39_169, 6_588]),
        ] {
            let board: Board = board.parse().unwrap();
            let plane = Plane::of(&board, true).unwrap();
            let mut counts = [0; 2];
            for perimeter in 0..size * board.sides() {
                grow(plane, size, perimeter, &|| false, &mut |cells| {
                    counts[0] += 1;
                    counts[1] += usize::from(plane.is_least_turn(cells));
                });
            }
            assert_eq!(counts, expected);
        }
    }

    /// Two clusters of triangles can touch if each, turned somehow, has its least cell pointing the
    /// same way. Turn one of them half round. That cell is now its greatest, and points the other
    /// way, so it fits just before the other's least, and no two cells overlap.
    ///
    /// Either both clusters are small, and all of those have a way in common; or one is tiny, and
    /// has both ways.
    #[test]
    fn two_clusters_of_triangles_can_always_touch() {
        const TINY: usize = 5;
        const SMALL: usize = MOST_TILES - TINY - 1;
        let board: Board = "triangle:2".parse().unwrap();
        let plane = Plane::of(&board, true).unwrap();
        let way = |cells: &[Point], by| {
            let turned = || cells.iter().map(move |&cell| plane.turned(cell, by));
            let least = turned().min().unwrap();
            turned().find_map(|cell| plane.towards(least, cell)).unwrap() % 2
        };
        let mut common = [true; 2];
        for size in 2..=SMALL {
            for perimeter in 0..3 * size {
                grow(plane, size, perimeter, &|| false, &mut |cells| {
                    for (wanted, common) in common.iter_mut().enumerate() {
                        *common &= (0..6).any(|by| way(cells, by) == wanted);
                    }
                });
            }
            assert_eq!(common, [size <= TINY, true]);
        }
    }
}
