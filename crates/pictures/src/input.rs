//! One way in for Flood-It, whether a file holds text or a picture.

use std::io::{Cursor, Read};

use tilewright_core::{Error, Result};
use tilewright_formats::flood::{ReadOptions, Reader};

use crate::{is_picture, read_screenshot};

/// Enough to tell a picture from text.
const SIGNATURE_BYTES: u64 = 12;
/// 50 megapixels of 16-bit RGBA, stored without compression, are just below this.
const MAX_BYTES: u64 = 512 << 20;

/// The problems in a text of any format, or the one in a screenshot.
///
/// `size` gives the rows and columns of a screenshot's board, and means nothing for text. Doubts
/// about a screenshot are among the reader's notes.
pub fn read_flood(
    mut input: impl Read + Send + 'static,
    options: &ReadOptions,
    size: Option<(usize, usize)>,
) -> Result<Reader> {
    let mut bytes = Vec::new();
    input.by_ref().take(SIGNATURE_BYTES).read_to_end(&mut bytes)?;
    if !is_picture(&bytes) {
        return tilewright_formats::flood::read(Cursor::new(bytes).chain(input), options);
    }
    if input.take(MAX_BYTES).read_to_end(&mut bytes)? as u64 == MAX_BYTES {
        return Err(Error::new("the picture's file is past the limit of 512 MB"));
    }
    let reading = read_screenshot(&bytes, size)?;
    Reader::of_board(reading.board, reading.doubts, options)
}
