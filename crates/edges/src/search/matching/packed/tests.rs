//! Both ways to make children against a loop over all moves, on random steps.

use std::array::from_fn;

use tilewright_core::random::Random;

use super::lot::{Lot, NODES, PARENT};
use super::state::{SLOTS, State};
use super::step::{Move, Step};
use super::walk;
use crate::search::matching::puzzle::Face;

#[test]
fn the_children_are_those_of_the_moves_that_fit() {
    for case in 0..400 {
        let mut random = Random::stream(0, case);
        let slot = random.below(SLOTS);
        let keyed = &[slot, (slot + 1 + random.below(SLOTS - 1)) % SLOTS][..random.below(3)];
        let (shades, moves) = (1 + random.below(16), random.below(300));
        let codes = |random: &mut Random| {
            let mut codes = [0; SLOTS];
            for (&slot, weight) in keyed.iter().zip([1, shades]) {
                codes[slot] = (weight * random.below(shades)) as u8;
            }
            codes
        };
        let one = |kind| {
            let (closed, tile, face) =
                (codes(&mut random), random.below(64) as u8, Face { kind, turn: 0 });
            Move { face, tile, opened: [0; SLOTS], closed, tiles: 0, spent: 0 }
        };
        let moves: Vec<_> = (0..moves as u32).map(one).collect();
        let wanted: Vec<_> = moves.iter().map(|one| one.closed).collect();
        let step = Step::new(moves, keyed);

        let mut forbidden = State { spent: 1 << random.below(64), ..State::default() };
        match case % 3 {
            0 => forbidden.tiles = 1 << random.below(64),
            1 => forbidden.frontier[random.below(SLOTS)] = 1,
            _ => {}
        }
        let count = 1 + random.below((NODES / step.widest).min(200));
        let parent = |_| {
            let mut frontier = from_fn(|_| random.bits() as u8);
            let codes = codes(&mut random);
            keyed.iter().for_each(|&slot| frontier[slot] = codes[slot]);
            State { frontier, tiles: random.bits() | random.bits(), spent: random.bits() }
        };
        let parents: Vec<_> = (0..count).map(parent).collect();
        let first = random.below(count);

        let mut expected = Vec::new();
        for (place, parent) in parents.iter().enumerate().skip(first) {
            for (number, &(face, tile)) in step.faces.iter().enumerate() {
                let matches =
                    |&slot: &usize| wanted[face.kind as usize][slot] == parent.frontier[slot];
                if keyed.iter().all(matches)
                    && parent.tiles >> tile & 1 == 1
                    && !parent.meets(&forbidden)
                {
                    expected.push(place as u32 * PARENT + number as u32);
                }
            }
        }
        let lot = Lot { step: &step, forbidden: &forbidden, parents: &parents, first };
        let (mut origins, mut children) = ([0; _], Vec::new());
        let len = walk::run(lot, &mut origins, &mut children);
        assert_eq!(origins[..len], expected, "case {case}");
        origins.fill(0);
        #[cfg(target_arch = "x86_64")]
        if let Some(len) = super::avx512::run(lot, &mut origins, &mut children) {
            assert_eq!(origins[..len], expected, "case {case}");
        }
    }
}
