//! Kinds of picture file, whole and cut short.

use image::ImageFormat::{Bmp, Gif, Jpeg, Png, WebP};
use tilewright_core::Kind;
use tilewright_core::random::Random;
use tilewright_formats::flood::ReadOptions;

use crate::games::{Game, Style, encoded};
use crate::{read_screenshot, read_with};

#[test]
fn each_format_is_read_whole_and_refused_when_cut_short() {
    let game = Game::new(Style::plain(7, 9), Random::new(1));
    for format in [Png, Jpeg, WebP, Gif, Bmp] {
        let bytes = encoded(&game.image(), format);
        assert!(game.is(&read_screenshot(&bytes, None).unwrap().board), "{format:?}");
        for tenths in [3, 6, 8] {
            let refusal = read_screenshot(&bytes[..bytes.len() * tenths / 10], None).unwrap_err();
            assert!(refusal.cause().starts_with("the picture can't be read"), "{format:?}");
        }
    }
}

#[test]
fn a_thumbnail_does_not_hide_that_a_jpeg_is_cut_short() {
    let bytes = encoded(&Game::new(Style::plain(7, 9), Random::new(1)).image(), Jpeg);
    let thumbnail = b"\xff\xe1\0\x08\xff\xd8\xff\xda\xff\xd9";
    let cut = [&bytes[..2], thumbnail, &bytes[2..bytes.len() * 3 / 4]].concat();
    assert!(read_screenshot(&cut, None).unwrap_err().cause().ends_with("cut short"));
}

#[test]
fn other_formats_are_named_and_text_stays_text() {
    let files: [(&[u8], _); 3] = [
        (b"II*\0\x08\0\0\0", "TIFF"),
        (b"\0\0\0\x18ftypheic", "HEIC"),
        (b"\0\0\0 ftypavif", "AVIF"),
    ];
    for (bytes, name) in files {
        assert!(read_screenshot(bytes, None).unwrap_err().cause().contains(name));
    }
    assert_eq!(read_screenshot(b"BMRGB\nGRBMB\nBMRGG\nRRBMB\n", None).unwrap().board.rows(), 4);
}

#[test]
fn a_picture_that_needs_more_than_the_memory_limit_is_refused() {
    let bytes = Game::new(Style::plain(7, 9), Random::new(1)).screenshot();
    let mut options = ReadOptions::default();
    options.memory_limit = Some(200_000);
    assert_eq!(read_with(&bytes, &options).unwrap_err().note().kind(), Kind::TooLarge);
    options.memory_limit = Some(2_000_000);
    assert!(read_with(&bytes, &options).is_ok());
}
