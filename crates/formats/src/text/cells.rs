//! Splitting a line into cells.
//!
//! Each line finds its own separator, so a title or a size line needn't agree with the rows below
//! it. Cells are slices of the line, which is how a fault in one finds its column.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;

/// The cells of a line, without their padding and quotes. Empty cells at its end are left out.
#[derive(Clone)]
pub struct Cells<'a> {
    rest: &'a str,
    /// `None` for runs of white space.
    separator: Option<u8>,
}

impl<'a> Cells<'a> {
    /// Splits at tabs, or else semicolons, commas or spaces: the first that stands between cells.
    pub fn new(text: &'a str) -> Self {
        let mut rest = text.trim_end_matches([' ', '\t', ',', ';']);
        while let Some(shorter) = rest.strip_suffix("\"\"")
            && shorter.ends_with([' ', '\t', ',', ';'])
        {
            rest = shorter.trim_end_matches([' ', '\t', ',', ';']);
        }
        Self { rest, separator: separator(rest) }
    }

    /// Whether something other than spaces stands between the cells.
    pub fn is_delimited(&self) -> bool {
        self.separator.is_some()
    }

    /// Splits at the separator of another line, such as a header.
    #[must_use]
    pub fn like(self, other: &Cells) -> Self {
        Self { separator: other.separator, ..self }
    }

    /// Splits at spaces alone.
    #[must_use]
    pub fn spaced(self) -> Self {
        Self { separator: None, ..self }
    }

    fn is_padding(&self, byte: u8) -> bool {
        byte.is_ascii_whitespace() && Some(byte) != self.separator
    }

    fn ends_cell(&self, byte: u8) -> bool {
        self.separator.map_or(byte.is_ascii_whitespace(), |separator| byte == separator)
    }
}

impl<'a> Iterator for Cells<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let start = self.rest.bytes().position(|byte| !self.is_padding(byte))?;
        let text = &self.rest[start..];
        let mut in_quotes = false;
        let end = text.bytes().position(|byte| {
            in_quotes ^= byte == b'"';
            !in_quotes && self.ends_cell(byte)
        });
        self.rest = end.map_or("", |end| &text[end + 1..]);
        let cell = text[..end.unwrap_or(text.len())].trim_ascii_end();
        let unquoted = |quote| cell.strip_prefix(quote)?.strip_suffix(quote);
        Some(unquoted('"').or_else(|| unquoted('\'')).map_or(cell, str::trim_ascii))
    }
}

fn separator(text: &str) -> Option<u8> {
    memchr::memchr3(b'\t', b';', b',', text.as_bytes())?;
    let (mut in_quotes, mut previous) = (false, b',');
    let (mut semicolon, mut comma) = (None, None);
    for byte in text.bytes() {
        match byte {
            b'"' => in_quotes = !in_quotes,
            _ if in_quotes => {}
            // A tab at the start of a line, or after another separator, only lines things up.
            b'\t' if !matches!(previous, b',' | b';') => return Some(byte),
            b'\t' | b' ' => continue,
            b';' => semicolon = Some(byte),
            b',' => comma = Some(byte),
            _ => {}
        }
        previous = byte;
    }
    semicolon.or(comma)
}

/// The cells of a row that has no separators: its characters, as a reader sees them.
pub fn characters(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.graphemes(true)
}

/// What the spellings of one name have in common. Single letters keep their case.
pub fn folded(name: &str) -> Cow<'_, str> {
    const EMOJI_STYLE: char = '\u{FE0F}';
    match name.split_once('/') {
        Some((first, rest)) if !rest.contains('/') => {
            format!("{}/{}", folded(first.trim()), folded(rest.trim())).into()
        }
        _ if name.len() == 1 || characters(name).count() == 1 => {
            name.trim_end_matches(EMOJI_STYLE).into()
        }
        _ => name.to_lowercase().into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_separator_gives_the_same_cells() {
        let rows =
            ["1 2  3 ", "1,2,3,,", " 1; 2; 3;", "1\t2\t3", "\t1,\t2,\t3", r#""1","2",'3',"""#];
        for row in rows {
            assert_eq!(Cells::new(row).collect::<Vec<_>>(), ["1", "2", "3"], "{row}");
        }
    }

    #[test]
    fn cells_keep_what_is_inside_them() {
        let cells = |row| Cells::new(row).collect::<Vec<_>>();
        assert_eq!(cells("dark red,,\"a, b\""), ["dark red", "", "a, b"]);
        assert_eq!(cells("3,0;2,0"), ["3,0", "2,0"]);
        assert_eq!(cells("\"dark red\" blue"), ["dark red", "blue"]);
    }
}
