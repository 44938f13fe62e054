//! The reader, on screenshots of made-up games.

use image::{ImageFormat, Rgb, RgbImage, imageops};
use tilewright_core::random::Random;

use crate::games::{Game, Look, Style, encoded};
use crate::{Reading, read_screenshot};

fn game(style: Style) -> Game {
    Game::new(style, Random::new(1))
}

fn read(image: &RgbImage, size: Option<(usize, usize)>) -> Result<Reading, String> {
    read_screenshot(&encoded(image, ImageFormat::Png), size).map_err(|error| error.to_string())
}

fn assert_doubts(reading: &Reading, words: &str) {
    assert!(reading.doubts.iter().any(|doubt| doubt.contains(words)), "{:?}", reading.doubts);
}

fn paint(image: &mut RgbImage, [left, top, width, height]: [u32; 4], colour: [u8; 3]) {
    imageops::replace(
        image,
        &RgbImage::from_pixel(width, height, Rgb(colour)),
        left.into(),
        top.into(),
    );
}

#[test]
fn many_styles_are_read_and_none_is_misread_in_silence() {
    let (mut right, mut sure) = (0, 0);
    for seed in 0..24 {
        let game = Game::random(seed);
        let Ok(reading) = read_screenshot(&game.screenshot(), None) else { continue };
        assert!(game.is(&reading.board) || !reading.doubts.is_empty(), "{seed}: {:?}", game.style);
        right += usize::from(game.is(&reading.board));
        sure += usize::from(reading.doubts.is_empty());
    }
    assert!(right == 24 && sure >= 20, "{right} right, {sure} sure");
}

#[test]
fn each_format_gives_the_board_with_colours_in_words() {
    let game = game(Style { look: Look::Rounded, ..Style::plain(7, 9) });
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        let bytes = encoded(&game.image(), format);
        let Reading { board, doubts, .. } = read_screenshot(&bytes, None).unwrap();
        assert!(game.is(&board) && doubts.is_empty(), "{format:?}: {doubts:?}");
        let words = ["red", "blue", "green", "yellow", "orange", "purple"];
        for (cell, &colour) in game.cells.iter().enumerate() {
            assert_eq!(board.get(cell / 9, cell % 9), board.colour(words[colour]));
        }
    }
}

#[test]
fn a_cropped_or_covered_board_is_doubted() {
    let mut image = game(Style::plain(12, 12)).image();
    let cropped = imageops::crop_imm(&image, 0, 0, 300, 47 + 9 * 20 + 11).to_image();
    assert_doubts(&read(&cropped, None).unwrap(), "go on at the bottom");
    paint(&mut image, [33 + 4 * 20, 47 + 2 * 20, 10, 20], [0, 0, 0]);
    assert_doubts(&read(&image, None).unwrap(), "row 3, column 5");
}

#[test]
fn the_cell_under_the_pointer_keeps_its_colour_and_is_named() {
    let mut game = game(Style::plain(10, 10));
    game.cells[0] = 1;
    let mut image = game.image();
    paint(&mut image, [33, 47, 20, 20], [0x4d, 0xab, 0xf5]);
    let reading = read(&image, None).unwrap();
    assert!(game.is(&reading.board));
    assert_eq!(reading.doubts, ["an odd shade shows at row 1, column 1 (read as blue)"]);
    paint(&mut image, [33, 47, 20, 20], [0x80; 3]);
    assert_doubts(&read(&image, None).unwrap(), "no other cell has the colour of row 1, column 1");
}

#[test]
fn a_second_board_is_doubted() {
    let one = game(Style::plain(8, 8)).image();
    let mut both = RgbImage::from_pixel(2 * one.width(), one.height() + 7, Rgb([255; 3]));
    imageops::replace(&mut both, &one, 0, 0);
    imageops::replace(&mut both, &one, one.width().into(), 7);
    assert_doubts(&read(&both, None).unwrap(), "several boards");
}

#[test]
fn a_size_settles_what_the_picture_leaves_open() {
    let mut late = game(Style::plain(8, 8));
    late.cells = (0..64)
        .map(|cell| [(55, 1), (62, 2), (63, 3)].iter().find(|c| c.0 == cell).map_or(0, |c| c.1))
        .collect();
    assert_doubts(&read(&late.image(), None).unwrap(), "size=RxC");
    let settled = read(&late.image(), Some((8, 8))).unwrap();
    assert!(late.is(&settled.board) && settled.doubts.is_empty());

    late.cells.fill(0);
    assert!(read(&late.image(), None).unwrap_err().starts_with("no board was found"));
    assert!(late.is(&read(&late.image(), Some((8, 8))).unwrap().board));

    let tiny = game(Style { pitch: [1.0; 2], margin: [0.0; 2], ..Style::plain(9, 14) });
    assert!(tiny.is(&read(&tiny.image(), Some((9, 14))).unwrap().board));
}

#[test]
fn a_wrong_size_is_refused() {
    let image = game(Style::plain(14, 14)).image();
    let refusal = "no board of 10x10 was found in the picture, but one of 14x14";
    assert_eq!(read(&image, Some((10, 10))).unwrap_err(), refusal);
    assert_doubts(&read(&image, Some((13, 14))).unwrap(), "go on");
    assert!(read(&image, Some((0, 5))).unwrap_err().contains("no cells"));
}

#[test]
fn noise_a_logo_and_buttons_are_no_boards() {
    let mut random = Random::new(2);
    let noise = RgbImage::from_fn(200, 200, |_, _| Rgb([(); 3].map(|()| random.bits() as u8)));
    let logo = game(Style { margin: [180.0, 250.0], ..Style::plain(4, 4) });
    let mut buttons =
        game(Style { look: Look::Gaps, pitch: [50.0; 2], margin: [70.0; 2], ..Style::plain(2, 3) });
    buttons.cells = (0..6).collect();
    for image in [noise, logo.image(), buttons.image(), RgbImage::new(1, 1)] {
        assert!(read(&image, None).unwrap_err().starts_with("no board was found"));
    }
}

#[test]
fn too_many_pixels_are_refused_by_the_header_alone() {
    let mut bytes = encoded(&RgbImage::new(8, 8), ImageFormat::Jpeg);
    let frame_header = bytes.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    bytes[frame_header + 5..][..4].copy_from_slice(&[8000_u16.to_be_bytes(); 2].concat());
    let refusal = "a picture of 8000 by 8000 pixels is past the limit of 50 megapixels";
    assert_eq!(read_screenshot(&bytes, None).unwrap_err().to_string(), refusal);
}

#[test]
fn fuzzed_files_and_pixels_get_a_board_or_a_reason() {
    let mut random = Random::new(3);
    let original = game(Style { pitch: [9.0; 2], margin: [5.0; 2], ..Style::plain(6, 6) }).image();
    let (mut boards, mut refusals) = (0, 0);
    for round in 0..150 {
        let mut below = |limit: u32| random.below(limit as usize) as u32;
        let mut image =
            imageops::crop_imm(&original, 0, 0, 1 + below(90), 1 + below(90)).to_image();
        for _ in 0..below(6) {
            let colour = [below(256) as u8, below(256) as u8, 0];
            paint(&mut image, [below(64), below(64), below(30), below(30)], colour);
        }
        let formats = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP];
        let mut bytes = encoded(&image, formats[round % 3]);
        match below(4) {
            0 => bytes.truncate(below(bytes.len() as u32) as usize),
            1 => {
                let place = below(bytes.len() as u32) as usize;
                bytes[place] ^= 1 << below(8);
            }
            _ => {}
        }
        let size = (below(3) == 0).then(|| (1 + below(8) as usize, 1 + below(8) as usize));
        match read_screenshot(&bytes, size) {
            Ok(Reading { board, .. }) => {
                assert!(size.is_none_or(|size| size == (board.rows(), board.cols())));
                boards += 1;
            }
            Err(_) => refusals += 1,
        }
    }
    assert!(boards > 10 && refusals > 10, "{boards} boards, {refusals} refusals");
}
