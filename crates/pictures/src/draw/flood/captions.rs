//! The words around a board: its heading, and its moves.

use tilewright_core::plural;
use tilewright_flood::{Answer, Colour, Lattice, Move, Problem};
use tilewright_formats::colour::emoji_word;

use super::plan::Plan;
use crate::Rgb;
use crate::draw::page::{FAINT_INK, PAPER, heading, shorten, standing};
use crate::render::{Align, Point, Scene, text_width};

// In pixels.
pub const CHIP_HEIGHT: f32 = 26.0;
const CHIP_TEXT: f32 = 13.0;
const WIDEST_NAME: f32 = 120.0;

/// A move in words, on its colour.
pub struct Chip {
    pub text: String,
    pub colour: Rgb,
}

impl Chip {
    pub fn new(problem: &Problem, plan: &Plan, number: Option<usize>, played: &Move) -> Self {
        let number = number.map(|number| format!("{number}. ")).unwrap_or_default();
        let place = match played.at {
            Some((_, cell)) if problem.board().is_graph() => format!(" at cell {}", cell + 1),
            Some((row, col)) => format!(" at {},{}", row + 1, col + 1),
            None => String::new(),
        };
        let text = format!("{number}{}{place}", name(problem, played.colour));
        Self { text, colour: plan.colour(played.colour) }
    }

    pub fn width(&self) -> f32 {
        (text_width(&self.text, CHIP_TEXT) + CHIP_HEIGHT * 0.6).max(CHIP_HEIGHT)
    }

    pub fn draw(&self, scene: &mut Scene, (left, y): Point, is_done: bool) {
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

pub fn title(scene: &mut Scene, problem: &Problem, answer: Option<&Answer>, played: Option<usize>) {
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
