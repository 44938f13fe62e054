//! Which cells have the same colour.
//!
//! Noise and gradients smear a colour into a chain of close shades, so shades are joined by a
//! shortest spanning tree. The tree is cut where its edges first become much longer.

use std::collections::BTreeMap;

use super::names;
use crate::colour::Rgb;

/// Shades are rounded to multiples of this, which bounds the work on the tree.
const GRAIN: u8 = 3;
/// A board's cells have no more shades than this. A photograph's do.
const MOST_SHADES: usize = 4000;
const MOST_COLOURS: usize = 40;
/// Shades this close are always one colour.
const NOISE: u8 = 5;
/// Shades this far apart never are, unless others lie between them.
const DISTINCT: u8 = 36;
/// The step in the edges' lengths that marks a clear cut.
const CLEAR_STEP: f32 = 2.4;
/// How far a highlight moves a colour.
const FLOOD_HIGHLIGHT: u8 = 18;
const POINTER_HIGHLIGHT: u8 = 64;

/// The cells of a board, sorted into colours that are numbered as they first appear.
pub struct Colours {
    pub of_cell: Vec<u8>,
    /// The mean of each colour's cells.
    pub means: Vec<Rgb>,
    /// The number of each colour's cells.
    pub counts: Vec<usize>,
    /// The shortest edge that was cut, over the longest that wasn't.
    pub contrast: f32,
    /// The cells whose own colour was taken for a highlighted shade of another.
    pub highlighted: Vec<usize>,
}

/// An edge of the tree, from a shade to the one that it hangs on.
#[derive(Clone, Copy)]
struct Edge {
    length: u8,
    shade: usize,
    parent: usize,
}

/// The colours of these cells, unless they are too many for a board.
pub fn sort(cells: &[Rgb]) -> Option<Colours> {
    let rounded = |cell: &Rgb| Rgb(cell.0.map(|channel| channel / GRAIN * GRAIN));
    let mut shades: Vec<Rgb> = cells.iter().map(rounded).collect();
    shades.sort_unstable();
    shades.dedup();
    if shades.len() > MOST_SHADES {
        return None;
    }
    let tree = spanning_tree(&shades);
    let (longest_kept, contrast) = cut(&tree)?;
    let mut root: Vec<usize> = (0..shades.len()).collect();
    for edge in tree.iter().filter(|edge| edge.length <= longest_kept) {
        root[edge.shade] = root[edge.parent];
    }

    let place = |cell: &Rgb| shades.partition_point(|&shade| shade < rounded(cell));
    let found = Colours::new(cells, cells.iter().map(|cell| root[place(cell)]), contrast);

    let bases: Vec<usize> = (0..found.means.len()).map(|colour| found.base_of(colour)).collect();
    let base = |cell: usize| bases[usize::from(found.of_cell[cell])];
    let highlighted =
        (0..cells.len()).filter(|&c| base(c) != usize::from(found.of_cell[c])).collect();
    Some(Colours { highlighted, ..Colours::new(cells, (0..cells.len()).map(base), contrast) })
}

impl Colours {
    fn new(cells: &[Rgb], classes: impl Iterator<Item = usize>, contrast: f32) -> Self {
        let mut numbers = BTreeMap::new();
        let number = |class| {
            let next = numbers.len() as u8;
            *numbers.entry(class).or_insert(next)
        };
        let of_cell: Vec<u8> = classes.map(number).collect();
        let (mut sums, mut counts) = (vec![[0; 3]; numbers.len()], vec![0; numbers.len()]);
        for (cell, colour) in cells.iter().zip(of_cell.iter().map(|&colour| usize::from(colour))) {
            sums[colour] =
                [0, 1, 2].map(|channel| sums[colour][channel] + usize::from(cell.0[channel]));
            counts[colour] += 1;
        }
        let means =
            sums.iter().zip(&counts).map(|(sum, count)| Rgb(sum.map(|s| (s / count) as u8)));
        Self { of_cell, means: means.collect(), counts, contrast, highlighted: Vec::new() }
    }

    /// The commoner colour of which this one is a highlight, or else itself. Games light up the
    /// flood a little, and the cell under the pointer a lot.
    fn base_of(&self, colour: usize) -> usize {
        let (own, count) = (self.means[colour], self.counts[colour]);
        let is_base = |&other: &usize| match own.distance(self.means[other]) {
            _ if self.counts[other] <= count => false,
            ..=FLOOD_HIGHLIGHT => true,
            distance => {
                count == 1
                    && distance <= POINTER_HIGHLIGHT
                    && names::same_word(own, self.means[other])
            }
        };
        let bases = (0..self.means.len()).filter(is_base);
        bases.min_by_key(|&other| own.distance(self.means[other])).unwrap_or(colour)
    }
}

/// Prim's algorithm. A shade's edge comes after its parent's.
fn spanning_tree(shades: &[Rgb]) -> Vec<Edge> {
    let edge = |shade: usize, parent: usize| Edge {
        length: shades[shade].distance(shades[parent]),
        shade,
        parent,
    };
    let mut waiting: Vec<Edge> = (1..shades.len()).map(|shade| edge(shade, 0)).collect();
    let mut tree = Vec::new();
    while let Some(next) = (0..waiting.len()).min_by_key(|&place| waiting[place].length) {
        let joined = waiting.swap_remove(next);
        for old in &mut waiting {
            *old = std::cmp::min_by_key(*old, edge(old.shade, joined.shade), |edge| edge.length);
        }
        tree.push(joined);
    }
    tree
}

/// The longest edge to keep, and the step from it to the next: the first clear one, or the largest.
fn cut(tree: &[Edge]) -> Option<(u8, f32)> {
    let mut lengths: Vec<u8> = tree.iter().map(|edge| edge.length).filter(|&l| l > NOISE).collect();
    lengths.extend([NOISE, u8::MAX]);
    lengths.sort_unstable();
    let cuts = lengths[lengths.len().saturating_sub(MOST_COLOURS + 1)..].windows(2);
    let steps = cuts
        .filter(|pair| pair[0] < DISTINCT.min(pair[1]))
        .map(|pair| (pair[0], f32::from(pair[1]) / f32::from(pair[0])));
    steps.clone().find(|step| step.1 >= CLEAR_STEP).or(steps.max_by(|a, b| a.1.total_cmp(&b.1)))
}
