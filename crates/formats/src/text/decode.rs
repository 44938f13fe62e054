//! From bytes to text, and the files that hold no text at all.

use std::io::{BufRead, BufReader, Cursor, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;
use tilewright_core::{Error, Result};
use unicode_normalization::UnicodeNormalization;

use crate::picture::{self, Encoding};

const WORKBOOK: &str = "this is a workbook or an archive, not text: save the sheet as CSV";
const COMPRESSED: &str = "this file is compressed: unpack it first";
const UTF_32: &str = "this file is in UTF-32: save it as UTF-8";

/// How the files that we cannot read begin.
const REFUSED: [(&[u8], &str); 10] = [
    (b"PK\x03\x04", WORKBOOK),
    (b"\xD0\xCF\x11\xE0", WORKBOOK),
    (b"\x1F\x8B", COMPRESSED),
    (b"\x28\xB5\x2F\xFD", COMPRESSED),
    (b"\xFD7zX", COMPRESSED),
    (b"%PDF", "this is a PDF document, not text"),
    (b"{\\rt", "this is rich text: save it as plain text"),
    (b"MATLAB 5.0", "this is a MAT-file, not text: save the matrix with writematrix"),
    (b"\xFF\xFE\0\0", UTF_32),
    (b"\0\0\xFE\xFF", UTF_32),
];

/// The input as UTF-8, from whatever encoding a browser would take it to have.
pub(super) fn utf8(mut input: impl Read + Send + 'static) -> Result<Box<dyn Read + Send>> {
    let mut head = picture::head(&mut input)?;
    if let Some(encoding) = Encoding::of(&head) {
        return Err(encoding.refusal());
    } else if let Some((_, cause)) = REFUSED.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(Error::new(*cause));
    }
    // No more than is ready, so that a pipe isn't kept waiting.
    let mut input = BufReader::with_capacity(64 << 10, input);
    let ready = input.fill_buf()?.len();
    input.by_ref().take(ready as u64).read_to_end(&mut head)?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&head, false);
    // No browser takes UTF-16 without its mark, but the first release promised to.
    let encoding = match head[..] {
        [1..=255, 0, _, 0, ..] => encoding_rs::UTF_16LE,
        [0, 1..=255, 0, _, ..] => encoding_rs::UTF_16BE,
        _ => detector.guess(None, Utf8Detection::Allow),
    };
    let decoded = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding))
        .bom_override(true)
        .build(Cursor::new(head).chain(input));
    Ok(Box::new(decoded))
}

/// One spelling for what looks the same, so that no colour is split in two unseen.
pub(super) fn plain(text: &str) -> String {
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
    if text.is_ascii() { text.into() } else { text.nfc().filter_map(plain).collect() }
}
