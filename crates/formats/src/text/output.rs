//! Showing users' text, so that neither a terminal nor a spreadsheet takes it for a command.

use std::borrow::Cow;

use super::is_number;

/// The text with control characters, and the marks that reorder text, spelled as escapes.
pub fn printable(text: &str) -> Cow<'_, str> {
    let acts = |character: char| {
        character.is_control()
            || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(acts) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::new();
    for character in text.chars() {
        if acts(character) { safe.extend(character.escape_default()) } else { safe.push(character) }
    }
    Cow::Owned(safe)
}

/// [`printable`] text, after an apostrophe if a spreadsheet would take it for a formula.
/// Quoting is left to the writer of the CSV.
pub fn csv_cell(text: &str) -> Cow<'_, str> {
    let text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number(&text) {
        return Cow::Owned(format!("'{text}"));
    }
    text
}

/// [`printable`] text that stays one cell among others that spaces separate.
pub fn as_cell(text: &str) -> String {
    let text = printable(text);
    if text.contains([' ', ',', ';']) { format!("\"{text}\"") } else { text.into_owned() }
}

/// The text as a message quotes it: [`printable`], and cut short if it is long.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    match text.char_indices().nth(SHOWN) {
        Some((cut, _)) => format!("\"{}...\"", printable(&text[..cut])),
        None => format!("\"{}\"", printable(text)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_spelled_out() {
        assert_eq!(printable("\x1B[2Jré\n\u{9B}\u{202E}"), r"\u{1b}[2Jré\n\u{9b}\u{202e}");
    }

    #[test]
    fn formulas_become_text_and_numbers_stay() {
        let cells = ["=1+1", " @SUM(A1)", "-2+3", "\t=1", "-3", "red"].map(csv_cell);
        assert_eq!(cells, ["'=1+1", "' @SUM(A1)", "'-2+3", r"\t=1", "-3", "red"]);
    }
}
