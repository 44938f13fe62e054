//! Showing users' text, so that neither a terminal nor a spreadsheet takes it for a command.

use std::borrow::Cow;

/// How a formula starts.
const FORMULA: [char; 4] = ['=', '+', '-', '@'];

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

/// [`printable`] text, with an apostrophe wherever a spreadsheet would find a formula: at its
/// start, or after a semicolon, which ends a cell in much of the world.
pub fn csv_cell(text: &str) -> Cow<'_, str> {
    let text = printable(text);
    if !text.contains(FORMULA) || text.parse::<f64>().is_ok_and(f64::is_finite) {
        return text;
    }
    let defused = text.split(';').map(|part| match is_formula(part) {
        true => format!("'{part}"),
        false => part.to_owned(),
    });
    defused.collect::<Vec<_>>().join(";").into()
}

/// The text that [`csv_cell`] was given.
pub(super) fn from_csv_cell(cell: &str) -> String {
    let plain =
        |part| str::strip_prefix(part, '\'').filter(|rest| is_formula(rest)).unwrap_or(part);
    cell.split(';').map(plain).collect::<Vec<_>>().join(";")
}

fn is_formula(text: &str) -> bool {
    text.trim_start_matches([' ', '"']).starts_with(FORMULA)
}

/// [`printable`] text that stays one cell among others that spaces separate.
pub fn as_cell(text: &str) -> String {
    let text = printable(text);
    if text.contains([' ', ',', ';', '"']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text.into()
    }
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
        assert_eq!(["a;=1+1;b", "1 2;3 4"].map(csv_cell), ["a;'=1+1;b", "1 2;3 4"]);
        assert_eq!(from_csv_cell("'=a;'=1+1;'b"), "=a;=1+1;'b");
    }
}
