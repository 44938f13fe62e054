//! Hexagons, triangles and paper, in made-up games that share no code with the reader.

use image::{ImageFormat, RgbImage};
use tilewright_core::random::Random;
use tilewright_flood::{Board, Lattice, Start};
use tilewright_formats::flood::ReadOptions;

use crate::games::{Game, Style, encoded, pattern};
use crate::{read_screenshot, read_with};

const PAPERS: [[f32; 3]; 4] =
    [[190.0, 50.0, 50.0], [225.0, 115.0, 50.0], [40.0, 62.0, 50.0], [70.0, 160.0, 140.0]];
const BACKGROUND: [f32; 3] = [226.0, 222.0, 236.0];

struct Screen {
    lattice: Lattice,
    rows: i32,
    cols: i32,
    /// In pixels.
    side: f32,
    cells: Vec<Option<usize>>,
}

impl Screen {
    /// Each cell takes the colour above it with this chance, which makes large regions.
    fn new(lattice: Lattice, (rows, cols): (i32, i32), side: f32, chance: f64, seed: u64) -> Self {
        let (mut random, mut cells) = (Random::new(seed), Vec::new());
        for cell in 0..(rows * cols) as usize {
            let above = cell.checked_sub(cols as usize).filter(|_| random.unit() < chance);
            cells.push(above.map_or_else(|| Some(random.below(4)), |above| cells[above]));
        }
        Self { lattice, rows, cols, side, cells }
    }

    /// The cell at a place, measured from the top left of the board.
    fn cell_at(&self, x: f32, y: f32) -> Option<usize> {
        let (x, y, root) = (x / self.side, y / self.side, 3_f32.sqrt());
        let hexagon = |x: f32, y: f32| {
            let rows = [0, 1].map(|next| ((y - 1.0) / 1.5).floor() as i32 + next);
            let [upper, lower] = rows.map(|row| {
                let along = x / root - 0.5 * (row & 1) as f32;
                let aside = (along - along.floor() - 0.5) * root;
                (aside.hypot(y - 1.0 - 1.5 * row as f32), (row, along.floor() as i32))
            });
            if upper.0 < lower.0 { upper.1 } else { lower.1 }
        };
        let (row, col) = match self.lattice {
            Lattice::Hex => hexagon(x, y),
            Lattice::HexColumns => [hexagon(y, x)].map(|(col, row)| (row, col))[0],
            Lattice::Triangle => {
                // The board begins in the middle of its first row.
                let (across, down) = (2.0 * x / root, 2.0 * y);
                let (col, row) = (across.floor() as i32, down.floor() as i32);
                let to_tip =
                    if (row + col) & 1 == 0 { 1.0 - across.fract() } else { across.fract() };
                (row + i32::from(down.fract() > to_tip), col)
            }
            _ => (y.floor() as i32, x.floor() as i32),
        };
        let inside = (0..self.rows).contains(&row) && (0..self.cols).contains(&col);
        inside.then(|| (row * self.cols + col) as usize)
    }

    fn flat(&self, (width, height): (u32, u32)) -> RgbImage {
        RgbImage::from_fn(width, height, |x, y| {
            let cell = self.cell_at(x as f32 - 30.5, y as f32 - 40.5);
            let colour = cell.and_then(|cell| self.cells[cell]).map_or(BACKGROUND, |c| PAPERS[c]);
            image::Rgb(colour.map(|channel| channel as u8))
        })
    }

    /// Grainy paper under a lamp, between a margin above and a bar of its colours below.
    fn paper(&self, (width, height): (u32, u32), margin: u32, bar: u32) -> RgbImage {
        let mut random = Random::new(5);
        let folds: Vec<f32> =
            self.cells.iter().map(|_| 0.97 + 0.06 * random.unit() as f32).collect();
        RgbImage::from_fn(width, margin + height + bar, |x, y| {
            let on_board = (margin..margin + height).contains(&y);
            let cell =
                self.cell_at(x as f32 + 0.5, y as f32 - margin as f32 + 0.5).filter(|_| on_board);
            let far = (x as f32 / width as f32 - 0.2).hypot(y as f32 / height as f32 - 0.1);
            let (lamp, grain) = ((-2.0 * far * far).exp(), 14.0 * (random.unit() as f32 - 0.5));
            let colour = match cell.and_then(|cell| Some((self.cells[cell]?, folds[cell]))) {
                Some((colour, fold)) => {
                    PAPERS[colour].map(|c| c * fold * (0.65 + 0.35 * lamp) + 50.0 * lamp + grain)
                }
                None if y >= margin + height => PAPERS[(4 * x / width) as usize],
                None => BACKGROUND,
            };
            image::Rgb(colour.map(|channel| channel as u8))
        })
    }

    fn check(&self, image: &RgbImage, format: ImageFormat) {
        let mut options = ReadOptions::default();
        options.free = true;
        let reading = read_with(&encoded(image, format), &options).unwrap();
        let (rows, cols) = (reading.board.rows(), reading.board.cols());
        assert_eq!(
            (reading.rules.lattice, rows as i32, cols as i32),
            (self.lattice, self.rows, self.cols)
        );
        assert_eq!(pattern(&cells(&reading.board)), pattern(&self.cells), "{}", self.lattice);
        assert!(
            cells(&reading.board)
                .iter()
                .map(Option::is_some)
                .eq(self.cells.iter().map(Option::is_some))
        );
        assert_eq!(reading.doubts, [""; 0], "{}", self.lattice);
    }
}

fn cells(board: &Board) -> Vec<Option<usize>> {
    let (rows, cols) = (board.rows(), board.cols());
    (0..rows * cols).map(|cell| Some(board.get(cell / cols, cell % cols)?.index())).collect()
}

#[test]
fn hexagons_are_found_unasked() {
    for (seed, lattice) in (0..).zip([Lattice::Hex, Lattice::HexColumns]) {
        let screen = Screen::new(lattice, (8, 9), 14.3, 0.2, seed);
        screen.check(&screen.flat((310, 330)), ImageFormat::Png);
        screen.check(&screen.flat((350, 300)), ImageFormat::Jpeg);
    }
}

#[test]
fn paper_triangles_are_read_above_their_bar_on_any_phone_with_their_holes() {
    for (seed, margin, bar) in [(1, 0, 60), (2, 45, 130)] {
        let mut screen = Screen::new(Lattice::Triangle, (29, 10), 41.57, 0.7, seed);
        screen.cells[130..160].fill(None);
        screen.check(&screen.paper((360, 582), margin, bar), ImageFormat::Png);
    }
}

#[test]
fn shades_under_a_lamp_are_no_extra_colours() {
    for (seed, chance) in [(1, 0.0), (2, 0.6), (3, 0.85)] {
        let screen = Screen::new(Lattice::Square, (16, 10), 28.0, chance, seed);
        screen.check(&screen.paper((280, 448), 0, 0), ImageFormat::Jpeg);
    }
}

#[test]
fn a_covered_hexagon_is_named() {
    let screen = Screen::new(Lattice::Hex, (8, 9), 14.3, 0.0, 3);
    let mut image = screen.flat((310, 330));
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        if screen.cell_at(x as f32 - 30.5, y as f32 - 40.5) == Some(2 * 9 + 4) && x % 12 < 5 {
            pixel.0 = [255; 3];
        }
    }
    let reading = read_screenshot(&encoded(&image, ImageFormat::Png), None).unwrap();
    assert_eq!(reading.doubtful, [(2, 4)]);
    assert!(reading.doubts[0].contains("row 3, column 5"), "{:?}", reading.doubts);
}

#[test]
fn a_number_of_colours_settles_close_shades() {
    let game = Game::new(Style { colours: 4, ..Style::plain(10, 10) }, Random::new(1));
    let mut image = game.image();
    let blues = image
        .enumerate_pixels_mut()
        .filter(|(_, y, pixel)| pixel.0 == [0x21, 0x96, 0xf3] && (y - 47) / 20 % 2 == 0);
    blues.for_each(|(.., pixel)| pixel.0 = [0x21, 0x70, 0xf3]);
    let (bytes, mut options) = (encoded(&image, ImageFormat::Png), ReadOptions::default());
    assert_eq!(read_with(&bytes, &options).unwrap().board.colours().len(), 5);
    options.colours = Some(4);
    assert!(game.is(&read_with(&bytes, &options).unwrap().board));
    options.colours = Some(7);
    assert!(read_with(&bytes, &options).unwrap().doubts.concat().contains("shows 5 colours"));
}

#[test]
fn a_flood_from_another_corner_starts_there() {
    let game = Game::new(Style { flooded: 0.5, ..Style::plain(14, 14) }, Random::new(1));
    let flipped = image::imageops::flip_vertical(&game.image());
    for (image, start) in [(game.image(), Start::TopLeft), (flipped, Start::BottomLeft)] {
        let reading = read_screenshot(&encoded(&image, ImageFormat::Png), None).unwrap();
        assert_eq!(reading.rules.start, start);
    }
}

#[test]
fn tall_cells_and_a_board_in_a_window_are_read() {
    let tall = Game::new(Style { pitch: [16.0, 33.0], ..Style::plain(12, 12) }, Random::new(2));
    assert!(tall.is(&read_screenshot(&tall.screenshot(), None).unwrap().board));
    // The window's frame lies on the lines of the board's lattice.
    let game = Game::new(Style { margin: [0.0; 2], ..Style::plain(12, 12) }, Random::new(3));
    let mut window = RgbImage::from_pixel(520, 400, image::Rgb([0, 90, 180]));
    image::imageops::replace(&mut window, &RgbImage::new(480, 340), 20, 40);
    image::imageops::replace(&mut window, &game.image(), 20, 40);
    assert!(game.is(&read_screenshot(&encoded(&window, ImageFormat::Png), None).unwrap().board));
}
