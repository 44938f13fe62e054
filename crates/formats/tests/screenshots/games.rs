//! Screenshots of made-up games, in random styles. They share no code with our own drawing.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, RgbImage};
use tilewright_core::random::Random;
use tilewright_flood::Board;

type Colour = [f32; 3];

const PALETTES: [[u32; 8]; 4] = [
    [0xff0000, 0xffff00, 0x00ff00, 0x334dff, 0xff8000, 0x8000b3, 0x80594d, 0x66ccff],
    [0xf44336, 0x2196f3, 0x4caf50, 0xffeb3b, 0xff9800, 0x9c27b0, 0x009688, 0x795548],
    [0xffb3ba, 0xffe49a, 0xa8e6b0, 0xa0d2ff, 0xc9a7eb, 0xe89a70, 0x8fb8b0, 0xd8d8c0],
    [0x7a2e2e, 0x2e5a7a, 0x3f7a2e, 0xa08a28, 0x5c2e7a, 0xb05a28, 0x28a090, 0x8a8a8a],
];
const BACKGROUNDS: [u32; 5] = [0xffffff, 0xf0ece2, 0x000000, 0x1c1e26, 0x3a4a58];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    Flat,
    Gaps,
    Rounded,
    Discs,
    Lines,
    RegionLines,
    Gradient,
    Bevel,
    Gloss,
}

#[derive(Clone, Debug)]
pub struct Style {
    pub rows: usize,
    pub cols: usize,
    pub colours: usize,
    /// The share of the board that is flooded.
    pub flooded: f32,
    pub look: Look,
    pub symbols: bool,
    /// In pixels, across and down.
    pub pitch: [f32; 2],
    pub margin: [f32; 2],
    pub palette: usize,
    pub background: u32,
    /// The space between the board and its buttons, and their size, in cells.
    pub buttons: Option<(f32, f32)>,
    pub blurred: bool,
    pub jpeg_quality: Option<u8>,
}

pub struct Game {
    pub style: Style,
    pub cells: Vec<usize>,
    random: Random,
}

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())]
}

impl Style {
    pub fn plain(rows: usize, cols: usize) -> Self {
        Self {
            rows,
            cols,
            colours: 6,
            flooded: 0.0,
            look: Look::Flat,
            symbols: false,
            pitch: [20.0; 2],
            margin: [33.0, 47.0],
            palette: 1,
            background: 0xffffff,
            buttons: None,
            blurred: false,
            jpeg_quality: None,
        }
    }

    pub fn random(random: &mut Random) -> Self {
        use Look::*;
        let rows = pick(random, &[6, 8, 10, 12, 14, 14, 18, 22, 26]);
        let cols = pick(random, &[rows, rows, rows, rows + 3, rows * 2 / 3 + 1]);
        let look = pick(
            random,
            &[Flat, Flat, Gaps, Rounded, Discs, Lines, RegionLines, Gradient, Bevel, Gloss],
        );
        let least = if look == Flat { 9.0 } else { 14.0 };
        let pitch = least + random.unit() as f32 * 280.0 / rows as f32;
        let pitch = pick(random, &[pitch, pitch, pitch.round()]);
        let margin = |random: &mut Random| {
            let any = 80.0 * random.unit() as f32;
            pick(random, &[any, any, any, 0.0, pitch])
        };
        let buttons = (0.3 + 1.5 * random.unit() as f32, 1.0 + random.unit() as f32);
        Self {
            rows,
            cols,
            colours: pick(random, &[3, 4, 6, 6, 6, 8]),
            flooded: pick(random, &[0.0, 0.0, 0.2, 0.5, 0.8]),
            look,
            symbols: pitch > 20.0 && random.below(3) == 0,
            pitch: [pitch, pitch * pick(random, &[1.0, 1.0, 1.0, 1.0, 1.2])],
            margin: [margin(random), margin(random)],
            palette: random.below(PALETTES.len()),
            background: pick(random, &BACKGROUNDS),
            buttons: pick(random, &[None, Some(buttons), Some(buttons), Some((1.0, 1.0))]),
            blurred: random.below(3) == 0,
            jpeg_quality: pick(random, &[None, None, Some(90), Some(70), Some(50)]),
        }
    }
}

impl Game {
    /// A random board, played at random from the top left until enough of it is flooded.
    pub fn new(style: Style, mut random: Random) -> Self {
        let (cols, count) = (style.cols, style.rows * style.cols);
        let mut cells: Vec<usize> = (0..count).map(|_| random.below(style.colours)).collect();
        loop {
            let (mut flood, mut next) = (vec![0], 0);
            while let Some(&cell) = flood.get(next) {
                next += 1;
                let touches = |other: usize| {
                    (other / cols).abs_diff(cell / cols) + (other % cols).abs_diff(cell % cols) == 1
                };
                for other in
                    [cell + 1, cell + cols, cell.saturating_sub(1), cell.saturating_sub(cols)]
                {
                    if cells.get(other) == Some(&cells[0])
                        && touches(other)
                        && !flood.contains(&other)
                    {
                        flood.push(other);
                    }
                }
            }
            if flood.len() as f32 >= 0.8 * style.flooded * count as f32 {
                return Self { style, cells, random };
            }
            let colour = random.below(style.colours);
            flood.into_iter().for_each(|cell| cells[cell] = colour);
        }
    }

    pub fn random(seed: u64) -> Self {
        let mut random = Random::new(seed);
        Self::new(Style::random(&mut random), random)
    }

    /// Whether a board is this game's, whatever its colours are called.
    pub fn is(&self, board: &Board) -> bool {
        let Style { rows, cols, .. } = self.style;
        let seen: Vec<_> =
            (0..rows * cols).map(|cell| board.get(cell / cols, cell % cols)).collect();
        (board.rows(), board.cols()) == (rows, cols) && pattern(&seen) == pattern(&self.cells)
    }

    pub fn screenshot(&self) -> Vec<u8> {
        let (image, mut bytes) = (self.image(), Vec::new());
        match self.style.jpeg_quality {
            Some(quality) => {
                JpegEncoder::new_with_quality(&mut bytes, quality).encode_image(&image).unwrap()
            }
            None => bytes = encoded(&image, ImageFormat::Png),
        }
        bytes
    }

    pub fn image(&self) -> RgbImage {
        let Style { rows, cols, pitch, margin, buttons, blurred, .. } = self.style;
        let below = buttons.map_or(0.0, |(space, size)| space + size);
        let width = 2.0 * margin[0] + cols as f32 * pitch[0];
        let height = 2.0 * margin[1] + (rows as f32 + below) * pitch[1];
        let spread = if blurred { 0.7 } else { 0.25 };
        let text = self.random.clone().bits();
        RgbImage::from_fn(width.round() as u32, height.round() as u32, |x, y| {
            let offsets = [(-1.0, -0.4), (0.4, -1.0), (1.0, 0.4), (-0.4, 1.0)];
            let samples = offsets.map(|(dx, dy)| {
                self.colour_at(x as f32 + 0.5 + dx * spread, y as f32 + 0.5 + dy * spread, text)
            });
            image::Rgb([0, 1, 2].map(|c| (samples.iter().map(|s| s[c]).sum::<f32>() / 4.0) as u8))
        })
    }

    fn colour_at(&self, x: f32, y: f32, text: u64) -> Colour {
        let Style { rows, cols, colours, pitch, margin, buttons, background, .. } = self.style;
        let (col, row) = ((x - margin[0]) / pitch[0], (y - margin[1]) / pitch[1]);
        let background = rgb(background);
        if (0.0..cols as f32).contains(&col) && (0.0..rows as f32).contains(&row) {
            return self.cell_colour(col, row).unwrap_or(background);
        }
        if let Some((space, size)) = buttons {
            let (across, down) = (col / size, (row - rows as f32 - space) / size);
            let inside =
                |place: f32| size == 1.0 || (0.1..0.9).contains(&(place - place as u32 as f32));
            let on_row = (0.0..1.0).contains(&down) && (0.0..colours as f32).contains(&across);
            if on_row && inside(across) && inside(down) {
                return self.paint(across as usize);
            }
        }
        // A line of something like writing, above the board.
        let stroke = (x as u64 / 2 * 7 + y as u64 / 4 * 13) % 64;
        let written =
            (margin[1] - 26.0..margin[1] - 14.0).contains(&y) && (0.0..5.0).contains(&col);
        if written && text >> stroke & 1 == 1 { background.map(|c| 255.0 - c) } else { background }
    }

    /// The colour at a place on the board, or `None` where the background shows through.
    fn cell_colour(&self, col: f32, row: f32) -> Option<Colour> {
        let Style { cols, look, symbols, pitch, .. } = self.style;
        let colour_of =
            |col: f32, row: f32| self.cells.get(row as usize * cols + (col as usize).min(cols - 1));
        let number = *colour_of(col, row)?;
        let (u, v) = (col - col as u32 as f32 - 0.5, row - row as u32 as f32 - 0.5);
        let (square, round) = (u.abs().max(v.abs()), (u * u + v * v).sqrt());
        let (paint, line) = (self.paint(number), 1.0 / pitch[0]);
        let corner = [u, v].map(|part| (part.abs() - 0.27).max(0.0));
        let shifts = [(line, 0.0), (-line, 0.0), (0.0, line), (0.0, -line)];
        let borders = || shifts.iter().any(|(x, y)| colour_of(col + x, row + y) != Some(&number));
        let symbol = [
            round < 0.2,
            square < 0.18,
            u.abs() + v.abs() < 0.27,
            square < 0.25 && (u * v).abs() < 0.01,
        ];
        match look {
            Look::Gaps if square > 0.43 => None,
            Look::Rounded if corner[0] * corner[0] + corner[1] * corner[1] > 0.18 * 0.18 => None,
            Look::Discs if round > 0.45 => None,
            _ if symbols && symbol[number % 4] => {
                Some([if number % 3 == 0 { 10.0 } else { 250.0 }; 3])
            }
            Look::Lines if u.max(v) > 0.5 - line => Some([20.0; 3]),
            Look::RegionLines if borders() => Some([0.0; 3]),
            Look::Gradient => Some(paint.map(|channel| (channel - 50.0 * v).clamp(0.0, 255.0))),
            Look::Bevel if square > 0.38 && u + v < 0.0 => Some(paint.map(|c| 0.6 * c + 102.0)),
            Look::Bevel if square > 0.38 => Some(paint.map(|c| 0.6 * c)),
            Look::Gloss if square > 0.46 => Some(paint.map(|c| 0.5 * c)),
            Look::Gloss if v < 0.0 => Some(paint.map(|c| 0.8 * c + 51.0)),
            _ => Some(paint),
        }
    }

    fn paint(&self, number: usize) -> Colour {
        rgb(PALETTES[self.style.palette][number])
    }
}

fn rgb(hex: u32) -> Colour {
    [16, 8, 0].map(|shift| f32::from((hex >> shift) as u8))
}

/// For each cell, the first that has its colour.
pub fn pattern<T: PartialEq>(cells: &[T]) -> Vec<Option<usize>> {
    cells.iter().map(|cell| cells.iter().position(|other| other == cell)).collect()
}

pub fn encoded(image: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}
