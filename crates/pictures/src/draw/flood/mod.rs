//! A Flood-It board: with its moves in a list below, in a panel for each move, or played out.

mod graph;
mod plan;
mod steps;

use std::collections::HashSet;
use std::time::Duration;

use tilewright_core::{Result, plural};
use tilewright_flood::{Answer, Colour, Lattice, Move, Problem};
use tilewright_formats::colour::emoji_word;

use self::plan::Plan;
use super::{FAINT_INK, MARGIN, NARROWEST, PAPER, TOP};
use super::{heading, needs_answer, page, shorten, standing};
use crate::render::{self, Align, Point, Scene, text_width};
use crate::{Format, Rgb, Style};

// In pixels.
const BOARD_SIZE: f32 = 672.0;
const CHIP_HEIGHT: f32 = 26.0;
const CHIP_GAP: f32 = 6.0;
const CHIP_TEXT: f32 = 13.0;
const WIDEST_NAME: f32 = 120.0;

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

/// A move in words, on its colour.
struct Chip {
    text: String,
    colour: Rgb,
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

impl Chip {
    fn new(problem: &Problem, plan: &Plan, number: Option<usize>, played: &Move) -> Self {
        let number = number.map(|number| format!("{number}. ")).unwrap_or_default();
        let place = match played.at {
            Some((_, cell)) if problem.board().is_graph() => format!(" at cell {}", cell + 1),
            Some((row, col)) => format!(" at {},{}", row + 1, col + 1),
            None => String::new(),
        };
        let text = format!("{number}{}{place}", name(problem, played.colour));
        Self { text, colour: plan.colour(played.colour) }
    }

    fn width(&self) -> f32 {
        (text_width(&self.text, CHIP_TEXT) + CHIP_HEIGHT * 0.6).max(CHIP_HEIGHT)
    }

    fn draw(&self, scene: &mut Scene, (left, y): Point, is_done: bool) {
        let colour = if is_done { self.colour.mix(PAPER, 0.8) } else { self.colour };
        let (width, radius) = (self.width(), CHIP_HEIGHT / 2.0);
        scene.line((left + radius, y), (left + width - radius, y), CHIP_HEIGHT, colour);
        let ink = if is_done { FAINT_INK } else { colour.ink() };
        scene.text((left + width / 2.0, y), Align::Middle, CHIP_TEXT, &self.text, ink);
    }
}

/// A colour's name as it can be written. The font has no emoji.
fn name(problem: &Problem, colour: Colour) -> String {
    let name = problem.board().name(colour);
    shorten(emoji_word(name).unwrap_or(name), CHIP_TEXT, WIDEST_NAME)
}

fn title(scene: &mut Scene, problem: &Problem, answer: Option<&Answer>, played: Option<usize>) {
    let board = problem.board();
    let size = match problem.rules().lattice {
        _ if board.is_graph() => plural(board.cols(), "cell"),
        Lattice::Square => format!("{}x{}", board.rows(), board.cols()),
        lattice => format!("{}x{} {lattice}", board.rows(), board.cols()),
    };
    let outcome = answer.map_or(plural(board.colours().len(), "colour"), |answer| {
        let progress = played.map(|played| format!("{played} of ")).unwrap_or_default();
        let moves = plural(answer.moves.len(), "move");
        format!("{progress}{moves}, {}", standing(answer.cost, answer.lower_bound))
    });
    let finish = problem.finish().map(|finish| format!(" · ends in {}", name(problem, finish)));
    let subtitle = format!("{size} · {outcome}{}", finish.unwrap_or_default());
    heading(scene, problem.name().unwrap_or("Flood-It"), &subtitle);
}
