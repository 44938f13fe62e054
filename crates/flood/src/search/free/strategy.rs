//! The order of the searches on a board in one piece.

use std::time::Duration;

use tilewright_core::{Budget, Options};

use super::centre::Eccentricities;
use super::graph::{Graph, members};
use super::layers::{Layers, Limits};
use super::proof::Proof;
use super::set::Set;
use crate::search::incumbent::Incumbent;
use crate::search::regions::Regions;
use crate::{Colour, Move, Problem};

const FIRST_WIDTH: usize = 64;
/// The first beam is narrower with more colours than this, which give more children in more layers.
const USUAL_COLOURS: usize = 8;
const WIDENING: usize = 4;
/// The proof starts once a beam was this wide.
const WIDTH_BEFORE_PROOF: usize = 256;
/// With more regions than this a proof is rare, and the beams get most of the work.
const FEW_REGIONS: usize = Set::<4>::CAPACITY;
/// The next beam takes about 8 times the work of all before it. It is run once the proof has had
/// this many times their work: on a board of few regions, and on any other.
const PROOF_LEAD: (f64, f64) = (32.0, 0.5);
/// On larger boards, all the time goes to the classic search from the centre.
const MOST_REGIONS: usize = Set::<16>::CAPACITY;
/// How many starts the classic search tries on the smaller boards.
const STARTS: usize = 24;
/// Their share of the time, and what they get where there is no limit.
const STARTS_SHARE: f64 = 0.5;
const STARTS_TIME: Duration = Duration::from_secs(60);
/// The most of the time that goes into finding the centre.
const SWEEPS_SHARE: f64 = 0.15;
/// A huge board's graph is built anew around its centre only with time for this many such builds.
const BUILDS_TO_SPARE: u32 = 8;

/// The search of the game where every move is played on region 0.
pub type Classic = fn(&Regions, &Options, &Budget, &Incumbent);

/// One search of a board in one piece.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub problem: &'a Problem,
    pub options: &'a Options,
    pub budget: &'a Budget,
    pub best: &'a Incumbent<'a>,
    pub classic: Classic,
}

impl Search<'_> {
    pub fn run(&self) {
        let (budget, started) = (self.budget, self.budget.elapsed());
        let mut board = self.regions_from(self.middle_cell());
        let building = budget.elapsed() - started;
        let sweeping = budget.remaining().map_or(Duration::MAX, |time| time.mul_f64(SWEEPS_SHARE));
        let distances = Eccentricities::new(&board, &budget.within(sweeping));
        self.best.raise(distances.radius().max(colours_to_remove(&board)));
        if members(&board) > MOST_REGIONS {
            let centre = distances.better_start().map(|region| board.cell(region));
            drop(distances);
            let affordable =
                budget.remaining().is_none_or(|time| time > BUILDS_TO_SPARE * building);
            if let Some(centre) = centre.filter(|_| affordable && !budget.expired()) {
                drop(board);
                board = self.regions_from(centre);
            }
            return self.play_from_first(&board);
        }
        let starts = distances.most_central(STARTS).into_iter().map(|region| board.cell(region));
        let starts: Vec<usize> = starts.collect();
        match members(&board).div_ceil(Set::<1>::CAPACITY) {
            ..=2 => self.with_blobs::<2>(&board, &starts),
            3 => self.with_blobs::<3>(&board, &starts),
            4 => self.with_blobs::<4>(&board, &starts),
            _ => self.with_blobs::<16>(&board, &starts),
        }
    }

    fn with_blobs<const WORDS: usize>(&self, board: &Regions, starts: &[usize]) {
        let mut fast = self.options.clone();
        fast.fast = true;
        Search { options: &fast, ..*self }.play_from_first(&self.regions_from(starts[0]));

        let graph = Graph::<WORDS>::new(board);
        let offer = |moves: Vec<(usize, Colour)>| {
            let played = |(region, colour)| Move { colour, at: self.at(board, region) };
            self.best.offer(moves.into_iter().map(played).collect());
        };
        // Runs a beam, and gives its work, and the width of the next if a wider one can do better.
        let beam = |width: usize, reserved| {
            let (mut layers, target) = (Layers::new(&graph, self.budget), self.best.cost() - 1);
            layers.search(
                target,
                Limits { target, width, reserved, coverage: None },
                self.best,
                offer,
            );
            (layers.made, (layers.cut_by_width && !layers.cut_by_memory).then(|| width * WIDENING))
        };
        if !self.is_open() {
            return;
        }
        let colours = graph.shown.len().max(USUAL_COLOURS);
        let first_width = (FIRST_WIDTH * USUAL_COLOURS.pow(2)).div_ceil(colours.pow(2));
        let (mut beam_work, mut next_width) = beam(first_width, 0);
        if self.options.fast {
            return;
        }
        self.try_starts(starts);

        let mut proof = Some(Proof::new(&graph, self.budget));
        let lead = if board.len() <= FEW_REGIONS { PROOF_LEAD.0 } else { PROOF_LEAD.1 };
        while self.is_open() {
            let is_ahead = |proof: &Proof<WORDS>| proof.work() as f64 > lead * beam_work as f64;
            let is_beam_due =
                |&width: &usize| width <= WIDTH_BEFORE_PROOF || proof.as_ref().is_none_or(is_ahead);
            if let Some(width) = next_width.filter(is_beam_due) {
                let (work, wider) = beam(width, proof.as_ref().map_or(0, Proof::bytes));
                (beam_work, next_width) = (beam_work + work, wider);
            } else if let Some(going) = &mut proof {
                if !going.advance(self.best, offer) {
                    proof = None;
                }
            } else {
                return;
            }
        }
    }

    fn is_open(&self) -> bool {
        !self.best.proven() && !self.budget.expired()
    }

    /// Runs the classic search from each start. None gets more than a third of what time is left.
    fn try_starts(&self, starts: &[usize]) {
        let time = self.budget.remaining().map_or(STARTS_TIME, |time| time.mul_f64(STARTS_SHARE));
        let phase = self.budget.within(time);
        for &start in starts.iter().take_while(|_| !self.best.proven() && !phase.expired()) {
            let budget = &phase.within(phase.remaining().unwrap_or(time) / 3);
            Search { budget, ..*self }.play_from_first(&self.regions_from(start));
        }
    }

    /// Offers solutions that play every move on region 0. Their bounds say nothing of the free game.
    fn play_from_first(&self, board: &Regions) {
        let at = self.at(board, 0);
        let offer = |moves: &[Move], _| {
            self.best.offer(moves.iter().map(|&played| Move { at, ..played }).collect());
        };
        (self.classic)(board, self.options, self.budget, &Incumbent::new(&offer));
    }

    fn at(&self, board: &Regions, region: usize) -> Option<(usize, usize)> {
        Some(self.problem.board().place(board.cell(region)))
    }

    /// The board's regions, with this cell in the first.
    fn regions_from(&self, cell: usize) -> Regions {
        Regions::new(&self.problem.started_at(cell))
    }

    /// The cell that is closest to the middle of the rectangle.
    fn middle_cell(&self) -> usize {
        let board = self.problem.board();
        let (rows, cols) = (board.rows(), board.cols());
        let cells = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
        let offset = |&(row, col): &(usize, usize)| row.abs_diff(rows / 2) + col.abs_diff(cols / 2);
        let cell = cells.filter(|&(row, col)| board.get(row, col).is_some()).min_by_key(offset);
        cell.map_or(self.problem.start_cell(), |(row, col)| row * cols + col)
    }
}

/// All colours but the last must go, and a move takes at most one off the board.
fn colours_to_remove(board: &Regions) -> usize {
    let mut shown = vec![false; board.colours()];
    let colours = (0..board.len()).map(|region| board.colour(region)).chain(board.finish());
    colours.for_each(|colour| shown[colour.index()] = true);
    shown.into_iter().filter(|&shown| shown).count() - 1
}
