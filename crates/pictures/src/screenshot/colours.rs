//! Which cells have the same colour.
//!
//! Noise and gradients smear a colour into a chain of close shades, so shades are joined by a
//! shortest spanning tree. The tree is cut where its edges first become much longer.

use std::collections::BTreeMap;

use crate::Rgb;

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

/// The cells of a board, sorted into colours that are numbered as they first appear.
pub struct Colours {
    pub of_cell: Vec<u8>,
    /// The mean of each colour's cells.
    pub means: Vec<Rgb>,
    /// The shortest edge that was cut, over the longest that wasn't.
    pub contrast: f32,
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

    let mut numbers = BTreeMap::new();
    let number = |cell: &Rgb| {
        let next = numbers.len() as u8;
        *numbers.entry(root[shades.partition_point(|&shade| shade < rounded(cell))]).or_insert(next)
    };
    let of_cell: Vec<u8> = cells.iter().map(number).collect();
    let mut sums = vec![([0; 3], 0); numbers.len()];
    for (cell, &colour) in cells.iter().zip(&of_cell) {
        let (sum, count) = &mut sums[usize::from(colour)];
        (*sum, *count) = ([0, 1, 2].map(|c| sum[c] + usize::from(cell.0[c])), *count + 1);
    }
    let means = sums.into_iter().map(|(sum, count)| Rgb(sum.map(|sum| (sum / count) as u8)));
    Some(Colours { of_cell, means: means.collect(), contrast })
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
