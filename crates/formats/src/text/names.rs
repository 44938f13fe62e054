//! The names of colours and symbols: which spellings are the same, and which are slips.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;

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

/// Whether this is the everyday name of a colour.
pub fn is_colour_word(name: &str) -> bool {
    "red green blue yellow orange purple pink cyan magenta white black brown"
        .split(' ')
        .any(|word| name.eq_ignore_ascii_case(word))
}

/// Whether this is what a spreadsheet or a data frame writes for a missing value.
pub fn is_missing(name: &str) -> bool {
    "na n/a #n/a nan null none inf infinity #ref! #value! #name? #div/0!"
        .split(' ')
        .any(|word| name.eq_ignore_ascii_case(word))
}

/// Whether a word is one keystroke from another. Short codes and numbered names always are.
pub fn is_slip_for(word: &str, meant: &str) -> bool {
    let letters = |text: &str| text.chars().filter(|letter| letter.is_alphabetic()).count();
    let digits = |text: &str| text.replace(|letter: char| !letter.is_ascii_digit(), "");
    (3..40).contains(&letters(meant))
        && word.len().abs_diff(meant.len()) < 4
        && !meant.starts_with('#')
        && digits(word) == digits(meant)
        && strsim::osa_distance(word, meant) == 1
}
