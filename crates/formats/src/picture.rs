//! Pictures' files: telling them from text, their limit, and what was seen in one.

use std::io::Read;

use tilewright_core::{Error, Kind, Note, Result};

use crate::colour::Rgb;

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Png,
    Jpeg,
    WebP,
    Gif,
    Bmp,
    /// One that is known only by its name.
    Unread(&'static str),
}

/// Where a board was seen in a picture, and which of its cells may be misread.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Screenshot {
    /// The left, top, right and bottom of the box around all cells, as shares of the upright
    /// picture's width and height. It reaches past the picture where that cuts through cells.
    pub area: [f32; 4],
    /// The row and column of each cell in doubt.
    pub doubtful: Vec<(usize, usize)>,
}

/// A picture that was decoded.
pub struct Pixels {
    /// The pixels in a row.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// Row by row from the top.
    pub colours: Vec<Rgb>,
}

/// The picture in a file, upright and on white, and halved until it has at most `most` pixels.
#[cfg(feature = "screenshots")]
pub fn pixels(bytes: &[u8], most: usize) -> Result<Pixels> {
    let unknown = || Error::new("this is no PNG, JPEG, WebP, GIF or BMP");
    let mut level =
        crate::screenshot::decode(bytes, Encoding::of(bytes).ok_or_else(unknown)?, None)?;
    while level.pixels.len() > most && level.width.min(level.height) > 1 {
        level = level.halved();
    }
    Ok(Pixels { width: level.width, height: level.height, colours: level.pixels })
}

/// The most pixels in a picture that is read or drawn.
const MAX_PIXELS: u64 = 50_000_000;

/// Refuses a picture that is too large to read or draw.
pub fn check_pixels(width: u32, height: u32) -> Result<()> {
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        let size = format!("a picture of {width} by {height} pixels");
        let cause = format!("{size} is past the limit of 50 megapixels");
        return Err(Note::new(Kind::TooLarge, cause).into());
    }
    Ok(())
}

/// Takes the first bytes of a file: four, or as many as tell its encoding if it may be a picture.
/// So a short line of text in a pipe is not kept waiting.
pub(crate) fn head(input: &mut impl Read) -> Result<Vec<u8>> {
    let mut head = Vec::new();
    input.by_ref().take(4).read_to_end(&mut head)?;
    if matches!(head[..], [b'B', b'M', ..] | [0, 0, ..]) || head == b"RIFF" || head == b"GIF8" {
        input.by_ref().take(14).read_to_end(&mut head)?;
    }
    Ok(head)
}

impl Encoding {
    pub(crate) fn of(bytes: &[u8]) -> Option<Self> {
        let has = |place: usize, mark: &[u8]| bytes.get(place..place + mark.len()) == Some(mark);
        Some(match () {
            () if has(0, b"\x89PNG") => Self::Png,
            () if has(0, b"\xFF\xD8\xFF") => Self::Jpeg,
            () if has(0, b"RIFF") && has(8, b"WEBP") => Self::WebP,
            () if has(0, b"GIF87a") || has(0, b"GIF89a") => Self::Gif,
            // A row of a board may begin with BM too, but it holds no small 32-bit number.
            () if has(0, b"BM") && has(15, b"\0\0\0") => Self::Bmp,
            () if has(0, b"II*\0") || has(0, b"MM\0*") => Self::Unread("TIFF"),
            () if has(4, b"ftypavi") => Self::Unread("AVIF"),
            () if has(4, b"ftyphe") || has(4, b"ftypmif1") => Self::Unread("HEIC"),
            () if has(4, b"JXL ") => Self::Unread("JPEG XL"),
            () => return None,
        })
    }

    /// Why such a file is refused, where only text will do or it can't be decoded.
    pub(crate) fn refusal(self) -> Error {
        Error::new(match self {
            Self::Unread(name) => format!(
                "this is a picture in the {name} format, which is not read: a screenshot of \
                 Flood-It can be saved as PNG or JPEG"
            ),
            _ => "this is a picture, not text".into(),
        })
    }
}
