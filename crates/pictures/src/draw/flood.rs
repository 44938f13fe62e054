//! A Flood-It board, with the moves of its answer in a list below.

use std::collections::HashSet;

use tilewright_core::Result;
use tilewright_flood::{Answer, Move, Problem};
use tilewright_formats::text::plural;

use super::{FAINT_INK, INK, MARGIN, NARROWEST, PAPER, TOP};
use super::{heading, no_answer, page, shorten, standing};
use crate::render::{self, Align, Point, Scene, Shape, text_width};
use crate::{Format, Rgb, palette};

// In pixels.
const BOARD_SIZE: u32 = 672;
const LARGEST_BOARD: u32 = 2000;
const LARGEST_CELL: u32 = 56;
/// Smaller cells have no gaps and no writing.
const ROOMY_CELL: u32 = 20;
const CHIP_HEIGHT: f32 = 26.0;
const CHIP_GAP: f32 = 6.0;
const CHIP_TEXT: f32 = 13.0;
const WIDEST_NAME: f32 = 120.0;

/// The most moves that are listed.
const MAX_CHIPS: usize = 400;

/// A picture of a board, and of the moves of an answer if one is given. A GIF plays them.
pub fn draw_flood(problem: &Problem, answer: Option<&Answer>, format: Format) -> Result<Vec<u8>> {
    let moves = answer.map_or(&[][..], |answer| &answer.moves);
    problem.play(moves)?;
    let sheet = Sheet::new(problem, answer, moves);
    match format {
        Format::Svg => Ok(render::svg(&sheet.scene(problem, None))),
        Format::Png => render::png(&sheet.scene(problem, None)),
        Format::Gif => {
            answer.ok_or_else(no_answer)?;
            let (mut position, mut done) = (problem.clone(), 0);
            render::gif(render::frames_for(moves.len(), sheet.size).into_iter().map(|played| {
                position = position.play(&moves[done..played]).expect("they were played above");
                done = played;
                sheet.scene(&position, Some(played))
            }))
        }
    }
}

/// What stays the same in every position of a game.
struct Sheet<'a> {
    problem: &'a Problem,
    answer: Option<&'a Answer>,
    moves: &'a [Move],
    palette: Vec<Rgb>,
    cell: u32,
    chips: Vec<Chip>,
    size: (u32, u32),
}

/// An entry in the list of moves.
struct Chip {
    /// The middle of its left end.
    at: Point,
    width: f32,
    text: String,
    colour: Rgb,
}

impl<'a> Sheet<'a> {
    fn new(problem: &'a Problem, answer: Option<&'a Answer>, moves: &'a [Move]) -> Self {
        let (rows, cols) = (problem.board().rows() as u32, problem.board().cols() as u32);
        let longest = rows.max(cols);
        let legible = (LARGEST_BOARD / longest).clamp(1, ROOMY_CELL / 2);
        let cell = (BOARD_SIZE / longest).clamp(legible, LARGEST_CELL);
        let size = ((cols * cell).max(NARROWEST) + 2 * MARGIN, TOP + rows * cell + MARGIN);
        let palette = palette(problem.board());
        let mut sheet = Self { problem, answer, moves, palette, cell, chips: Vec::new(), size };
        sheet.lay_out_chips();
        sheet
    }

    /// Lists the moves in rows below the board, and lengthens the page to hold them.
    fn lay_out_chips(&mut self) {
        let mut entries: Vec<_> = (1..=MAX_CHIPS)
            .zip(self.moves)
            .map(|(number, played)| {
                (self.spell(number, played), self.palette[played.colour.index()])
            })
            .collect();
        if self.moves.len() > MAX_CHIPS {
            entries.push((format!("and {} more", self.moves.len() - MAX_CHIPS), PAPER));
        }
        let (left, right) = (MARGIN as f32, (self.size.0 - MARGIN) as f32);
        let mut at = (left, self.size.1 as f32 + CHIP_HEIGHT / 2.0);
        for (text, colour) in entries {
            let width = (text_width(&text, CHIP_TEXT) + CHIP_HEIGHT * 0.6).max(CHIP_HEIGHT);
            if at.0 + width > right {
                at = (left, at.1 + CHIP_HEIGHT + CHIP_GAP);
            }
            self.chips.push(Chip { at, width, text, colour });
            self.size.1 = (at.1 + CHIP_HEIGHT / 2.0) as u32 + MARGIN;
            at.0 += width + CHIP_GAP;
        }
    }

    fn spell(&self, number: usize, played: &Move) -> String {
        let name = shorten(self.problem.board().name(played.colour), CHIP_TEXT, WIDEST_NAME);
        match played.at {
            Some((row, col)) => format!("{number}. {name} at {},{}", row + 1, col + 1),
            None => name,
        }
    }

    /// The picture of a position. In an animation, it is the one after `played` moves.
    fn scene(&self, position: &Problem, played: Option<usize>) -> Scene {
        let mut scene = page(self.size);
        heading(&mut scene, self.problem.name().unwrap_or("Flood-It"), &self.subtitle(played));
        self.draw_cells(&mut scene, position);
        if self.cell >= ROOMY_CELL {
            self.draw_names(&mut scene, position);
            self.draw_marks(&mut scene, position, played);
        }
        for (index, chip) in self.chips.iter().enumerate() {
            let done = played.is_some_and(|played| index < played);
            let colour = if done { chip.colour.mix(PAPER, 0.8) } else { chip.colour };
            let ((left, y), radius) = (chip.at, CHIP_HEIGHT / 2.0);
            scene.line((left + radius, y), (left + chip.width - radius, y), CHIP_HEIGHT, colour);
            let ink = if done { FAINT_INK } else { colour.ink() };
            scene.text((left + chip.width / 2.0, y), Align::Middle, CHIP_TEXT, &chip.text, ink);
        }
        scene
    }

    fn subtitle(&self, played: Option<usize>) -> String {
        let board = self.problem.board();
        let outcome = match (self.answer, played) {
            (None, _) => plural(board.colours().len(), "colour"),
            (Some(answer), played) => {
                let progress = played.map(|played| format!("{played} of ")).unwrap_or_default();
                let moves = plural(self.moves.len(), "move");
                format!("{progress}{moves}, {}", standing(answer.cost, answer.lower_bound))
            }
        };
        format!("{}x{} · {outcome}", board.rows(), board.cols())
    }

    fn draw_cells(&self, scene: &mut Scene, position: &Problem) {
        let (board, cell) = (position.board(), self.cell);
        let gap = if cell >= ROOMY_CELL { cell / ROOMY_CELL } else { 0 };
        let mut blocks: Vec<Vec<[u32; 4]>> = vec![Vec::new(); self.palette.len()];
        for (row, col) in cells(position) {
            let Some(colour) = board.get(row, col) else { continue };
            let (x, y) = (MARGIN + col as u32 * cell, TOP + row as u32 * cell);
            let blocks = &mut blocks[colour.index()];
            match blocks.last_mut() {
                Some([left, top, width, _]) if (*left + *width, *top) == (x, y) => *width += cell,
                _ => blocks.push([x, y, cell - gap, cell - gap]),
            }
        }
        for (blocks, &colour) in blocks.into_iter().zip(&self.palette) {
            scene.add(Shape::Blocks(blocks), colour);
        }
    }

    /// Writes short names into the cells, for those who can't tell the colours apart.
    fn draw_names(&self, scene: &mut Scene, position: &Problem) {
        let (board, cell) = (position.board(), self.cell as f32);
        if board.colours().any(|colour| board.name(colour).chars().count() > 3) {
            return;
        }
        for (row, col) in cells(position) {
            let Some(colour) = board.get(row, col) else { continue };
            let shade = self.palette[colour.index()];
            let ink = shade.mix(shade.ink(), 0.7);
            scene.label(self.centre((row, col)), cell * 0.36, cell * 0.55, board.name(colour), ink);
        }
    }

    /// Marks the start. In a free game, numbers the first move at each cell, or only the next move.
    fn draw_marks(&self, scene: &mut Scene, position: &Problem, played: Option<usize>) {
        let cell = self.cell as f32;
        let mut mark = |at: (usize, usize), text: &str, fill: Rgb| {
            scene.disc(self.centre(at), cell * 0.62, fill.ink());
            scene.disc(self.centre(at), cell * 0.52, fill);
            scene.label(self.centre(at), cell * 0.32, cell * 0.42, text, fill.ink());
        };
        if !position.rules().free {
            return mark(position.start(), "★", INK);
        }
        let mut marked = HashSet::new();
        let (skipped, shown) = played.map_or((0, MAX_CHIPS), |played| (played, 1));
        for (number, next) in (1..).zip(self.moves).skip(skipped).take(shown) {
            if let Some(at) = next.at.filter(|&at| marked.insert(at)) {
                mark(at, &number.to_string(), self.palette[next.colour.index()]);
            }
        }
    }

    fn centre(&self, (row, col): (usize, usize)) -> Point {
        let (cell, gap) = (self.cell as f32, (self.cell / ROOMY_CELL) as f32);
        let middle =
            |start: u32, place: usize| start as f32 + (place as f32 + 0.5) * cell - gap / 2.0;
        (middle(MARGIN, col), middle(TOP, row))
    }
}

fn cells(problem: &Problem) -> impl Iterator<Item = (usize, usize)> {
    let board = problem.board();
    (0..board.rows()).flat_map(|row| (0..board.cols()).map(move |col| (row, col)))
}
