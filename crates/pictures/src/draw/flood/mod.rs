//! A Flood-It board: with its moves in a list below, in a panel for each move, or played out.

mod captions;
mod graph;
mod plan;
mod steps;

use std::collections::HashSet;
use std::time::Duration;

use tilewright_core::Result;
use tilewright_flood::{Answer, Move, Problem};

use self::captions::{CHIP_HEIGHT, Chip, title};
use self::plan::Plan;
use super::page::{MARGIN, NARROWEST, PAPER, TOP, needs_answer, page};
use crate::render::{self, Point, Scene};
use crate::{Format, Style};

// In pixels.
const BOARD_SIZE: f32 = 672.0;
const CHIP_GAP: f32 = 6.0;

/// The most moves that are listed.
const MAX_CHIPS: usize = 400;

/// Long enough to press a colour, and in a free game to find the cell too.
const PACE: Duration = Duration::from_millis(1500);
const FREE_PACE: Duration = Duration::from_secs(3);

/// A picture of a board, and of the moves of an answer if one is given. A GIF plays them.
pub fn draw_flood(
    problem: &Problem,
    answer: Option<&Answer>,
    format: Format,
    style: &Style,
) -> Result<Vec<u8>> {
    style.check(format)?;
    let moves = answer.map_or(&[][..], |answer| &answer.moves);
    problem.play(moves)?;
    if style.steps {
        let answer = answer.ok_or_else(|| needs_answer("a picture of steps"))?;
        return render::still(&steps::scene(problem, answer)?, format);
    }
    let sheet = Sheet::new(problem, answer, moves)?;
    if format != Format::Gif {
        return render::still(&sheet.scene(problem, None), format);
    }
    answer.ok_or_else(|| needs_answer("a GIF"))?;
    let (mut position, mut done) = (problem.clone(), 0);
    let scenes = render::frames_for(moves.len(), sheet.size).into_iter().map(|played| {
        position = position.play(&moves[done..played]).expect("they were played above");
        done = played;
        sheet.scene(&position, Some(played))
    });
    render::gif(scenes, style.pace.unwrap_or(if problem.rules().free { FREE_PACE } else { PACE }))
}

/// What stays the same in every position of a game.
struct Sheet<'a> {
    problem: &'a Problem,
    answer: Option<&'a Answer>,
    moves: &'a [Move],
    plan: Plan,
    /// Each with the middle of its left end.
    chips: Vec<(Point, Chip)>,
    size: (u32, u32),
}

impl<'a> Sheet<'a> {
    fn new(problem: &'a Problem, answer: Option<&'a Answer>, moves: &'a [Move]) -> Result<Self> {
        let plan = Plan::new(problem, BOARD_SIZE)?;
        let size = (plan.size.0.max(NARROWEST) + 2 * MARGIN, TOP + plan.size.1 + MARGIN);
        let mut sheet = Self { problem, answer, moves, plan, chips: Vec::new(), size };
        sheet.lay_out_chips();
        Ok(sheet)
    }

    /// Lists the moves in rows below the board, and lengthens the page to hold them.
    fn lay_out_chips(&mut self) {
        let listed = (1..=MAX_CHIPS).zip(self.moves).map(|(number, played)| {
            Chip::new(self.problem, &self.plan, played.at.map(|_| number), played)
        });
        let mut chips: Vec<Chip> = listed.collect();
        if self.moves.len() > MAX_CHIPS {
            let text = format!("and {} more", self.moves.len() - MAX_CHIPS);
            chips.push(Chip { text, colour: PAPER });
        }
        let (left, right) = (MARGIN as f32, (self.size.0 - MARGIN) as f32);
        let mut at = (left, self.size.1 as f32 + CHIP_HEIGHT / 2.0);
        for chip in chips {
            let width = chip.width();
            if at.0 + width > right {
                at = (left, at.1 + CHIP_HEIGHT + CHIP_GAP);
            }
            self.chips.push((at, chip));
            self.size.1 = (at.1 + CHIP_HEIGHT / 2.0) as u32 + MARGIN;
            at.0 += width + CHIP_GAP;
        }
    }

    /// The picture of a position. In an animation, it is the one after `played` moves.
    fn scene(&self, position: &Problem, played: Option<usize>) -> Scene {
        let (mut scene, origin) = (page(self.size), (MARGIN, TOP));
        title(&mut scene, self.problem, self.answer, played);
        self.plan.draw(&mut scene, origin, position);
        // The first move at each cell, or only the next move.
        let mut marked = HashSet::new();
        let (skipped, shown) = played.map_or((0, MAX_CHIPS), |played| (played, 1));
        for (number, next) in (1..).zip(self.moves).skip(skipped).take(shown) {
            if let Some(at) = next.at.filter(|&at| marked.insert(at)) {
                let colour = self.plan.colour(next.colour);
                self.plan.mark(&mut scene, origin, at, &format!("{number}"), colour);
            }
        }
        for (index, (at, chip)) in self.chips.iter().enumerate() {
            chip.draw(&mut scene, *at, played.is_some_and(|played| index < played));
        }
        scene
    }
}
