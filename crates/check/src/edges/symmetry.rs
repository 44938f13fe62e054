//! Turns of the whole board, which carry every layout to one of the same cost.

use super::Game;
use crate::Int;

impl Game {
    /// Where each cell goes in the turn that takes `from` to `to` and shifts its sides by `shift`,
    /// if there is such a turn. Seams go to seams and the rim to the rim, so on a board in one piece
    /// no two cells go to the same place.
    pub(super) fn turned(&self, from: usize, to: usize, shift: usize) -> Option<Vec<usize>> {
        if !self.turn || self.pins.iter().any(Option::is_some) {
            return None;
        }
        let (mut images, sides) = (vec![None; self.across.len()], self.sides);
        let mut unseen = vec![(from, (to, Int::of(shift)))];
        while let Some((cell, (image, shift))) = unseen.pop() {
            match images[cell].replace((image, shift)) {
                Some(known) if known == (image, shift) => continue,
                Some(_) => return None,
                None => {}
            }
            for side in 0..self.sides {
                let facing = self.across[image][((shift + side) % sides).place()];
                if let Some((a, b)) = self.across[cell][side].zip(facing) {
                    unseen.push((a.0, (b.0, (Int::of(b.1) - a.1) % sides)));
                } else if self.across[cell][side] != facing {
                    return None;
                }
            }
        }
        images.into_iter().map(|image| Some(image?.0)).collect()
    }

    /// Whether some turn moves every cell of a cycle `period` places on.
    pub(super) fn repeats(&self, cycle: &[usize], period: usize) -> bool {
        let later = || cycle.iter().cycle().skip(period);
        let follows = |images: Vec<usize>| cycle.iter().zip(later()).all(|(&a, &b)| images[a] == b);
        (0..self.sides).filter_map(|shift| self.turned(cycle[0], cycle[period], shift)).any(follows)
    }
}
