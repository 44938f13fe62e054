//! How hard a matching puzzle is for a model of a player.
//!
//! The player grows a patch from a corner, always at a cell with the most neighbours. There they
//! lay one of the unused tiles that match, chosen at random, and keep for the rim a symbol that the
//! rim needs all of. At a dead end they take back the last tile and try another, and never repeat
//! themselves. They neither count symbols nor look ahead.
//!
//! The player shares no pruning with the searches, so making those faster changes no difficulty.

use tilewright_core::random::Random;
use tilewright_core::{Budget, Error, Kind, Note, Options, Result};

use super::order::{Link, Order, Slots, Sweep};
use super::palette::Colour;
use super::puzzle::{Face, Puzzle};
use super::stock::Stock;
use crate::search::poses::Poses;
use crate::search::symmetry::Symmetry;
use crate::{Board, Match, Problem};

/// Sampling a larger board would take seconds.
const MOST_CELLS: usize = 1024;
/// The player plays this many games, or until they have laid this many tiles in all.
const GAMES: u32 = 400;
const MOST_LAID: u64 = 400_000;
/// Fewer games than this give no mean that is worth having.
const LEAST_GAMES: u32 = 32;
/// The positions of each level that stand for all of them, at most, and in all levels together.
const SAMPLES: usize = 2048;
const ALL_SAMPLES: usize = 100_000;

/// How hard a matching puzzle is: the logarithm to base 2 of how many tiles a patient player lays
/// for each cell, on average, until the layout is perfect. So 0 takes no step back, and each 1 more
/// doubles the work. The player is a model, and the number is the same on every run.
///
/// It is `None` if the player finds that no layout is perfect. A puzzle that is too hard to be
/// played out is assumed to have one.
pub fn difficulty(problem: &Problem) -> Result<Option<f64>> {
    check(problem.board(), problem.rules().matching)?;
    let poses = Poses::new(problem);
    let puzzle = Puzzle::new(&poses);
    let (order, stock) =
        (Order::new(&puzzle, Sweep::Patch.cells(&puzzle), Slots::Kept), Stock::new(&puzzle));
    let player = Player { puzzle: &puzzle, order, stock };
    let cells = (puzzle.cells.len() as f64).max(1.0);
    let rounded = |laid: f64| ((laid - cells.log2()).max(0.0) * 100.0).round() / 100.0;
    Ok(player.log_laid().map(rounded))
}

/// Refuses what has no difficulty.
pub fn check(board: &Board, matching: Match) -> Result<()> {
    if matching == Match::Difference {
        Err(Error::new("only a matching puzzle has a difficulty: match `equal` or `opposite`"))
    } else if board.cells() > MOST_CELLS {
        Err(Note::new(Kind::TooLarge, "only boards of up to 1,024 cells have a difficulty").into())
    } else {
        Ok(())
    }
}

struct Player<'a> {
    puzzle: &'a Puzzle<'a>,
    order: Order,
    stock: Stock,
}

/// The unused tiles of each kind, and the colour that each opened seam wants.
#[derive(Clone)]
struct Table {
    left: Vec<u32>,
    wanted: Vec<Colour>,
}

/// How a game ended.
enum End {
    Solved,
    Impossible,
    GaveUp,
}

impl Player<'_> {
    /// The logarithm of the mean number of tiles laid in a game.
    fn log_laid(&self) -> Option<f64> {
        if self.puzzle.pinned_cost + self.stock.bound() > 0 {
            return None;
        }
        let (mut random, mut laid, mut games) = (Random::new(0), 0, 0);
        while games < GAMES {
            match self.play(&mut self.empty_table(), 0, &mut laid, &mut random) {
                End::Solved => games += 1,
                End::Impossible => return None,
                End::GaveUp => break,
            }
        }
        let log_mean = |games| (laid as f64 / f64::from(games)).log2();
        Some(if games >= LEAST_GAMES {
            log_mean(games)
        } else {
            self.sampled().max(log_mean(LEAST_GAMES))
        })
    }

    fn play(&self, table: &mut Table, step: usize, laid: &mut u64, random: &mut Random) -> End {
        if step == self.order.steps() {
            return End::Solved;
        }
        let mut faces = self.matching(table, step);
        random.shuffle(&mut faces);
        for face in faces {
            *laid += 1;
            if *laid > MOST_LAID {
                return End::GaveUp;
            }
            self.lay(table, step, face);
            match self.play(table, step + 1, laid, random) {
                End::Impossible => table.left[face.kind as usize] += 1,
                end => return end,
            }
        }
        End::Impossible
    }

    /// The same logarithm, for games that are too long to play. Perfect layouts lie anywhere in the
    /// player's tree, so S of them among N positions are met after about N / (S + 1). Both numbers
    /// come from a sample of each level.
    fn sampled(&self) -> f64 {
        let samples = SAMPLES.min(ALL_SAMPLES / self.order.steps());
        let (mut random, mut level) = (Random::new(0), vec![self.empty_table()]);
        let (mut log_width, mut log_positions) = (0.0, 0.0);
        for step in 0..self.order.steps() {
            let mut children = Vec::new();
            for table in &level {
                children.extend(self.matching(table, step).into_iter().map(|face| (table, face)));
            }
            log_width += (children.len() as f64 / level.len().max(1) as f64).log2();
            log_positions = log_sum(log_positions, log_width);
            random.shuffle(&mut children);
            let grow = |&(table, face): &(&Table, Face)| {
                let mut child = table.clone();
                self.lay(&mut child, step, face);
                child
            };
            level = children.iter().take(samples).map(grow).collect();
        }
        // A sample mostly misses a lone solution, which lies in the tree in each turn of the board.
        let poses = self.puzzle.poses;
        let mut unhurried = Options::default();
        unhurried.time_limit = None;
        let symmetry = Symmetry::new(poses, &Budget::start(&unhurried));
        let turns = symmetry.filter(|_| poses.problem().rules().pins.is_empty());
        let log_turns = (turns.map_or(1, |symmetry| symmetry.turns()) as f64).log2();
        log_positions - log_sum(log_width.max(log_turns), 0.0)
    }

    fn empty_table(&self) -> Table {
        Table { left: self.puzzle.copies().collect(), wanted: vec![0; self.order.slots] }
    }

    /// The faces that the player may lay at a step.
    fn matching(&self, table: &Table, step: usize) -> Vec<Face> {
        let (puzzle, links) = (self.puzzle, self.order.links(step));
        let wanted = |side: usize| match links[side] {
            Link::Fixed(colour) => Some(colour),
            Link::Closes(slot) => Some(table.wanted[slot as usize]),
            Link::Free | Link::Opens(_) | Link::Itself(_) => None,
        };
        let suits = |&face: &Face| {
            let colours = puzzle.colours(face);
            let matches = |side: usize| match (links[side], wanted(side)) {
                (_, Some(colour)) => colours[side] == colour,
                (Link::Itself(other), _) => {
                    puzzle.palette.mate(colours[side]) == colours[usize::from(other)]
                }
                _ => self.stock.surplus(colours[side]) > 0,
            };
            table.left[face.kind as usize] > 0 && (0..puzzle.sides).all(matches)
        };
        let first = (0..puzzle.sides).find_map(|side| Some((side, wanted(side)?)));
        let (side, corners) = match first {
            Some((side, colour)) => {
                (side, puzzle.corners(colour, wanted((side + 1) % puzzle.sides)))
            }
            None => (0, puzzle.all_corners()),
        };
        corners.filter_map(|corner| puzzle.face_at(corner, side)).filter(suits).collect()
    }

    fn lay(&self, table: &mut Table, step: usize, face: Face) {
        table.left[face.kind as usize] -= 1;
        for (&link, &colour) in self.order.links(step).iter().zip(self.puzzle.colours(face)) {
            if let Link::Opens(slot) = link {
                table.wanted[slot as usize] = self.puzzle.palette.mate(colour);
            }
        }
    }
}

/// The logarithm of a sum, from those of its terms.
fn log_sum(a: f64, b: f64) -> f64 {
    a.max(b) + (1.0 + (-(a - b).abs()).exp2()).log2()
}
