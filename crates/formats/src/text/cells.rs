//! Splitting a line into cells, as RFC 4180 has it.

use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder, Terminator};

/// In order of precedence: a comma between semicolons is a decimal comma.
const SEPARATORS: [u8; 4] = [b'\t', b';', b',', b' '];
/// A line of more cells than the largest board is refused for its first ones.
const MAX_CELLS: usize = 4_100_000;

thread_local! {
    /// One for each separator, since building one takes far longer than splitting a line.
    static READERS: RefCell<[Option<Reader>; 4]> = RefCell::default();
}

/// For each separator, the numbers of times that it has split one line, as a set of bits.
#[derive(Default)]
pub(super) struct Dialect([u64; 3]);

impl Dialect {
    /// What stands between a line's cells, unless that is only spaces.
    ///
    /// Each line has its own, so a title needn't agree with the rows below it. Where a line holds
    /// several, the one that makes it as wide as an earlier line is meant.
    pub fn separator(&mut self, text: &str) -> Option<u8> {
        let mut found = widths(text)?;
        let known = found.clone().find(|&(kind, width)| self.0[kind] & width != 0);
        let (kind, width) = known.or(found.next())?;
        self.0[kind] |= width;
        Some(SEPARATORS[kind])
    }

    /// Whether a line is as wide as an earlier one.
    pub fn fits(&self, text: &str) -> bool {
        widths(text).into_iter().flatten().any(|(kind, width)| self.0[kind] & width != 0)
    }
}

/// Each separator that stands between cells, and the bit for the number of times that it does.
fn widths(text: &str) -> Option<impl Iterator<Item = (usize, u64)> + Clone> {
    let body = without_empty_end(text);
    memchr::memchr3(b'\t', b';', b',', body.as_bytes())?;
    let (mut counts, mut in_quotes, mut previous) = ([0; 3], false, b',');
    for byte in body.bytes() {
        match byte {
            b'<'.. | b'0'..=b'9' => {}
            b'"' => in_quotes = !in_quotes,
            _ if in_quotes => {}
            // A tab at the start of a line, or after another separator, only lines things up.
            b'\t' if !matches!(previous, b',' | b';') => {
                counts[0] += 1;
                continue;
            }
            b'\t' | b' ' => continue,
            b';' => counts[1] += 1,
            b',' => counts[2] += 1,
            _ => {}
        }
        previous = byte;
    }
    Some((0..3).filter(move |&kind| counts[kind] > 0).map(move |kind| {
        let count = counts[kind]
            + text[body.len()..].bytes().filter(|&byte| byte == SEPARATORS[kind]).count();
        (kind, if (2..64).contains(&count) { 1 << count } else { 0 })
    }))
}

pub(super) fn without_empty_end(text: &str) -> &str {
    let end = text.bytes().rposition(|byte| !matches!(byte, b' ' | b'\t' | b',' | b';'));
    &text[..end.map_or(0, |last| last + 1)]
}

/// A cell without its padding, or the single quotes of Python and MATLAB.
#[inline]
pub(super) fn bare(cell: &str) -> &str {
    if let [b'0'..=255] | [b'0'..=255, .., b'0'..=255] = cell.as_bytes() {
        return cell;
    }
    let cell = cell.trim_ascii();
    cell.strip_prefix('\'').and_then(|cell| cell.strip_suffix('\'')).map_or(cell, str::trim_ascii)
}

/// The cells of a line, without their quotes.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    /// All of them, with a space after each.
    pub text: String,
    /// Where each one's space stands in `text`, and where the cell starts in the line.
    pub ends: Vec<(u32, u32)>,
    /// Whether the last one still awaits its closing quote.
    pub is_open: bool,
}

impl Cells {
    /// Empty cells at the end are left out.
    pub fn split(line: &str, separator: u8) -> Self {
        let input = [without_empty_end(line).as_bytes(), b"\n"].concat();
        let (mut output, mut ends) = (vec![b' '; input.len() + 1], Vec::with_capacity(16));
        let (mut read, mut written, mut filled) = (0, 0, 0);
        let is_open = READERS.with_borrow_mut(|readers| {
            let kind = SEPARATORS.iter().position(|&known| known == separator).unwrap_or(0);
            let reader = readers[kind].get_or_insert_with(|| {
                ReaderBuilder::new().delimiter(separator).terminator(Terminator::Any(b'\n')).build()
            });
            reader.reset();
            while ends.len() < MAX_CELLS {
                while input[read] == b' ' || input[read] == b'\t' && separator != b'\t' {
                    read += 1;
                }
                let (result, used, made) =
                    reader.read_field(&input[read..], &mut output[written..]);
                ends.push(((written + made) as u32, read as u32));
                filled = if made > 0 { ends.len() } else { filled };
                (read, written) = (read + used, written + made + 1);
                if result != (ReadFieldResult::Field { record_end: false }) {
                    return result == ReadFieldResult::InputEmpty && made > 0;
                }
            }
            false
        });
        ends.truncate(filled);
        let text = String::from_utf8(output).expect("only ASCII was taken out of the text");
        Self { text, ends, is_open }
    }

    pub fn push(&mut self, cell: &str) {
        self.text += cell;
        self.ends.push((self.text.len() as u32, 0));
        self.text.push(' ');
    }
}
