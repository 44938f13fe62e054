//! A numbered panel for each move, which shows the board just before it, and a last for the end.

use tilewright_core::{Kind, Note, Result};
use tilewright_flood::{Answer, Problem};

use super::captions::{CHIP_HEIGHT, Chip, title};
use super::plan::Plan;
use crate::draw::page::{MARGIN, NARROWEST, PAPER, TOP, page};
use crate::render::Scene;

// In pixels.
const PANEL_SIZE: f32 = 260.0;
/// A player counts rows and columns in a free game, so its panels are larger.
const FREE_PANEL_SIZE: f32 = 380.0;
const USUAL_WIDTH: u32 = 1450;
const CAPTION_HEIGHT: u32 = 34;

/// The most cells in all panels together.
const MAX_CELLS: usize = 1_000_000;

pub fn scene(problem: &Problem, answer: &Answer) -> Result<Scene> {
    let (board, panels) = (problem.board(), answer.moves.len() + 1);
    if (board.rows() * board.cols() + board.links().count()) * panels > MAX_CELLS {
        let cause = format!("{panels} panels of this board are past the limit of 1,000,000 cells");
        return Err(Note::new(Kind::TooLarge, cause).into());
    }
    let plan = Plan::new(problem, if problem.rules().free { FREE_PANEL_SIZE } else { PANEL_SIZE })?;
    let moves = (1..).zip(&answer.moves);
    let mut chips: Vec<_> =
        moves.map(|(n, next)| Chip::new(problem, &plan, Some(n), next)).collect();
    chips.push(Chip { text: "Done".into(), colour: PAPER });

    let widest = chips.iter().map(|chip| chip.width() as u32).fold(plan.size.0, u32::max);
    let pitch = (widest + MARGIN, CAPTION_HEIGHT + plan.size.1 + MARGIN);
    let panels = panels as u32;
    let rows = panels.div_ceil((USUAL_WIDTH / pitch.0).max(panels.isqrt() * 2 / 3).max(1));
    let cols = panels.div_ceil(rows);
    let width = (MARGIN + cols * pitch.0).max(NARROWEST + 2 * MARGIN);
    let mut scene = page((width, TOP + rows * pitch.1));
    title(&mut scene, problem, Some(answer), None);

    let mut position = problem.clone();
    for (panel, chip) in (0..).zip(chips) {
        let (left, top) = (MARGIN + panel % cols * pitch.0, TOP + panel / cols * pitch.1);
        chip.draw(&mut scene, (left as f32, top as f32 + CHIP_HEIGHT / 2.0), false);
        let origin = (left, top + CAPTION_HEIGHT);
        plan.draw(&mut scene, origin, &position);
        if let Some(&next) = answer.moves.get(panel as usize) {
            next.at.inspect(|&at| plan.target(&mut scene, origin, at, chip.colour));
            position = position.play(&[next])?;
        }
    }
    Ok(scene)
}
