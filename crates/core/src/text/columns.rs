//! Telling a table's labels from its data.

use super::integer;

/// Whether a column with this heading numbers or names the rows.
pub fn names_an_id(heading: &str) -> bool {
    const IDS: [&str; 13] = [
        "", "#", "id", "index", "no", "nr", "number", "name", "label", "row", "tile", "piece",
        "card",
    ];
    let heading = heading.to_lowercase();
    let word = heading.trim_end_matches('.');
    IDS.contains(&word) || word.ends_with("_id") || word.ends_with(" id") || word == "unnamed: 0"
}

/// Whether labels count up by one from 0 or 1, as `1, 2, 3` and `col0, col1, col2` do.
pub fn counts_up<'a>(labels: impl IntoIterator<Item = &'a str>) -> bool {
    let mut labels = labels.into_iter().map(|label| {
        let digits = label.find(|character: char| character.is_ascii_digit())?;
        Some((&label[..digits], integer(&label[digits..]).ok()?))
    });
    let Some(Some((stem, first @ (0 | 1)))) = labels.next() else { return false };
    labels.zip(first + 1..).all(|(label, number)| label == Some((stem, number)))
}
