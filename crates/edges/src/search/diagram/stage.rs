//! One stage's problem, as the moves between states.
//!
//! A state is a [`Key`]: a field for each kind of tile with the copies that are left, and a field
//! for each open seam with the rank of the value shown to it.

use std::collections::HashMap;

use crate::Pose;
use crate::search::poses::Poses;

pub type Key = u128;

/// More than any layout costs.
const BARRED: i64 = 1 << 56;

/// A way that a tile can look on a cell. Poses that look alike are one face.
struct Face {
    kind: usize,
    /// How far it is turned from its kind's poses.
    turn: usize,
    /// The kind's field, and one copy in it.
    copies: Key,
    copy: Key,
}

/// The filling of one cell.
struct Step {
    cell: usize,
    /// The seams that it closes, as its side and where the field starts.
    closed: Vec<(usize, u32)>,
    /// By face, its cost apart from those seams, and its fields for the seams that it opens.
    own: Vec<(i64, Key)>,
    /// The copy of a kind that may not be left after this step, if there is one.
    due: Key,
}

/// Turning the board brings any one tile onto the first of the cells that its own can be turned to.
/// So an *anchor*, a tile that looks like no other, need only be tried on those.
pub struct Anchor {
    pub tile: usize,
    /// By cell, whether no turn takes it to an earlier one.
    pub is_first: Vec<bool>,
}

pub struct Stage<'a> {
    poses: &'a Poses<'a>,
    faces: Vec<Face>,
    /// By face and side.
    edges: Vec<i32>,
    /// For each face of the stage before, the faces that looked like it.
    splits: Vec<Vec<u16>>,
    steps: Vec<Step>,
    values: Vec<i32>,
    /// A seam's field, before it is shifted to its place.
    rank_field: Key,
    /// The empty board, and what the pins cost.
    pub root: (Key, i64),
}

impl<'a> Stage<'a> {
    /// The stage that follows one with `coarser` values, unless its states don't fit in a key.
    pub fn new(poses: &'a Poses, coarser: &Poses, anchor: Option<&Anchor>) -> Option<Self> {
        let (board, cells) = (poses.board(), order(poses));
        let bits = |largest: usize| usize::BITS - largest.leading_zeros();
        let (mut faces, mut root, mut end) = (Vec::new(), 0, 0);
        for (kind, copies) in poses.kinds().iter().enumerate() {
            let start = end;
            end = Some(end + bits(copies.len())).filter(|&end| end < Key::BITS)?;
            let (field, copy) = ((1 << end) - (1 << start), 1 << start);
            let turns = 0..poses.turns(copies[0].tile);
            faces.extend(turns.map(|turn| Face { kind, turn, copies: field, copy }));
            root += copy * copies.len() as Key;
        }

        let numbers: HashMap<_, _> =
            looks(coarser).map(|pose| coarser.edges(pose)).zip(0..).collect();
        let mut splits = vec![Vec::new(); numbers.len()];
        for (pose, face) in looks(poses).zip(0..) {
            splits.get_mut::<usize>(numbers[coarser.edges(pose)])?.push(face);
        }
        let edges: Vec<_> = looks(poses).flat_map(|pose| poses.edges(pose)).copied().collect();
        let mut values = edges.clone();
        values.sort_unstable();
        values.dedup();
        let rank_bits = bits(values.len().saturating_sub(1));

        let anchored =
            |face: &Face| Some(poses.kinds()[face.kind][0].tile) == anchor.map(|a| a.tile);
        let is_first = |cell: usize| anchor.is_none_or(|anchor| anchor.is_first[cell]);
        let last_first = cells.iter().rposition(|&cell| is_first(cell));

        // By field, the end that will close its seam.
        let mut fields: Vec<Option<(usize, usize)>> = Vec::new();
        let mut steps = Vec::new();
        for (step, &cell) in cells.iter().enumerate() {
            let start = |field: usize| end + field as u32 * rank_bits;
            let mut closed = Vec::new();
            for (field, waiting) in fields.iter_mut().enumerate() {
                closed
                    .extend(waiting.take_if(|end| end.0 == cell).map(|end| (end.1, start(field))));
            }
            let mut opened = Vec::new();
            for side in 0..board.sides() {
                let later =
                    board.across(cell, side).filter(|end| cells[step + 1..].contains(&end.0));
                if later.is_some() {
                    let field = fields.iter().position(Option::is_none).unwrap_or(fields.len());
                    fields.resize(fields.len().max(field + 1), None);
                    fields[field] = later;
                    opened.push((side, start(field)));
                }
            }
            if start(fields.len()) >= Key::BITS {
                return None;
            }
            let own = |pose| {
                let rank = |side| values.partition_point(|&value| value < poses.edges(pose)[side]);
                let shown = opened.iter().map(|&(side, start)| (rank(side) as Key) << start);
                (poses.settled(cell, pose) + poses.reward(pose.tile), shown.sum())
            };
            let mut own: Vec<_> = looks(poses).map(own).collect();
            let mut due = 0;
            for (face, own) in faces.iter().zip(&mut own).filter(|(face, _)| anchored(face)) {
                own.0 = if is_first(cell) { own.0 } else { BARRED };
                due = if poses.spare() == 0 && Some(step) == last_first { face.copy } else { 0 };
            }
            steps.push(Step { cell, closed, own, due });
        }
        let pins = poses.problem().rules().pins.iter();
        let pinned =
            pins.map(|pin| poses.settled(pin.cell, pin.pose) + poses.reward(pin.pose.tile));
        let (rank_field, root) = ((1 << rank_bits) - 1, (root, pinned.sum()));
        Some(Self { poses, faces, edges, splits, steps, values, rank_field, root })
    }

    /// Shows `take` each move from a state that looked like one of some moves in the stage before,
    /// which are given by their faces: that move, and this one's face, cost and next state.
    #[inline]
    pub fn moves<T: Copy>(
        &self,
        step: usize,
        mut key: Key,
        coarser: impl Iterator<Item = (u16, T)>,
        mut take: impl FnMut(T, u16, i64, Key),
    ) {
        let (step, sides) = (&self.steps[step], self.poses.board().sides());
        let mut across = [(0, 0); *crate::SIDES.end()];
        for (across, &(side, start)) in across.iter_mut().zip(&step.closed) {
            *across = (side, self.values[(key >> start & self.rank_field) as usize]);
            key &= !(self.rank_field << start);
        }
        for (coarse, tag) in coarser {
            for &number in &self.splits[usize::from(coarse)] {
                let (face, (own, shown)) =
                    (&self.faces[number as usize], step.own[number as usize]);
                if key & face.copies != 0 && (key - face.copy) & step.due == 0 {
                    let edges = &self.edges[number as usize * sides..];
                    let seams = across[..step.closed.len()].iter();
                    let seams = seams.map(|&(side, value)| i64::from(edges[side].abs_diff(value)));
                    take(tag, number, own + seams.sum::<i64>(), key - face.copy + shown);
                }
            }
        }
    }

    /// What the tiles that a full board leaves over cost.
    pub fn left_off(&self, key: Key) -> i64 {
        let cost = |face: &Face| {
            let copies = (key & face.copies) >> face.copy.trailing_zeros();
            copies as i64 * self.poses.reward(self.poses.kinds()[face.kind][0].tile)
        };
        self.faces.iter().filter(|face| face.turn == 0).map(cost).sum()
    }

    /// A layout with these faces, one for each step.
    pub fn layout(&self, faces: &[u16]) -> Vec<Pose> {
        let mut layout = self.poses.as_listed();
        let mut kinds: Vec<_> = self.poses.kinds().iter().map(|copies| copies.iter()).collect();
        for (step, &face) in self.steps.iter().zip(faces) {
            let Face { kind, turn, .. } = self.faces[usize::from(face)];
            let copy = kinds[kind].next().expect("a state counts its copies");
            layout[step.cell] = turned(self.poses, *copy, turn);
        }
        layout
    }
}

/// One pose for each face, in the order of their numbers.
fn looks<'a>(poses: &'a Poses) -> impl Iterator<Item = Pose> + 'a {
    let turns =
        move |first: Pose| (0..poses.turns(first.tile)).map(move |by| turned(poses, first, by));
    poses.kinds().iter().flat_map(move |copies| turns(copies[0]))
}

fn turned(poses: &Poses, pose: Pose, by: usize) -> Pose {
    Pose { turn: (pose.turn + by) % poses.turns(pose.tile), ..pose }
}

/// The open cells line by line, the short way across a rectangle.
pub fn order(poses: &Poses) -> Vec<usize> {
    let (rows, cols) = poses.board().table_size();
    let mut cells: Vec<_> = (0..rows * cols).filter(|&cell| poses.pinned(cell).is_none()).collect();
    if cols > rows {
        cells.sort_by_key(|cell| cell % cols);
    }
    cells
}
