//! From bytes to text: encodings, and the files that hold no text at all.

use std::io::{Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use unicode_normalization::UnicodeNormalization;

use tilewright_core::{Error, Result};

use crate::picture::{self, Encoding};

const WORKBOOK: &str = "this is a workbook or an archive, not text: save the sheet as CSV";
const COMPRESSED: &str = "this file is compressed: unpack it first";
const UTF_32: &str = "this file is in UTF-32: save it as UTF-8";

/// How the files that we cannot read begin.
const REFUSED: [(&[u8], &str); 9] = [
    (b"PK\x03\x04", WORKBOOK),
    (b"\xD0\xCF\x11\xE0", WORKBOOK),
    (b"\x1F\x8B", COMPRESSED),
    (b"\x28\xB5\x2F\xFD", COMPRESSED),
    (b"\xFD7zX", COMPRESSED),
    (b"%PDF", "this is a PDF document, not text"),
    (b"{\\rt", "this is rich text: save it as plain text"),
    (b"\xFF\xFE\0\0", UTF_32),
    (b"\0\0\xFE\xFF", UTF_32),
];

/// The input without its byte-order mark, and as UTF-8 if it was UTF-16.
pub fn utf8(mut input: impl Read + Send + 'static) -> Result<Box<dyn Read + Send>> {
    let head = picture::head(&mut input)?;
    if let Some(encoding) = Encoding::of(&head) {
        return Err(encoding.refusal());
    }
    if let Some((_, cause)) = REFUSED.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(Error::new(*cause));
    }
    let unmarked = match head[..] {
        [1..=255, 0, _, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, 0, _, ..] => Some(UTF_16BE),
        _ => None,
    };
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(unmarked).utf8_passthru(true).strip_bom(true);
    Ok(Box::new(builder.build(Cursor::new(head).chain(input))))
}

/// A line's text, and whether it had to be taken for Windows-1252, in which Excel saves CSV.
pub fn text(bytes: Vec<u8>) -> (String, bool) {
    match String::from_utf8(bytes) {
        Ok(text) if text.is_ascii() => (text, false),
        Ok(text) => (plain(&text), false),
        Err(error) => (plain(&WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0), true),
    }
}

/// One spelling for what looks the same, so that no colour is split in two unseen.
fn plain(text: &str) -> String {
    const FULL_WIDTH: u32 = '０' as u32 - '0' as u32;
    let plain = |character| match character {
        '\u{FEFF}' | '\u{200B}' | '\u{200E}' | '\u{200F}' => None,
        '\u{A0}' | '\u{202F}' | '\u{3000}' => Some(' '),
        '−' => Some('-'),
        '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' => {
            char::from_u32(character as u32 - FULL_WIDTH)
        }
        _ => Some(character),
    };
    text.nfc().filter_map(plain).collect()
}
