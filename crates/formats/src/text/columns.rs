//! Telling a table's labels from its data.

use tilewright_core::Result;

use super::line::Line;
use super::numbers::integer;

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

/// The columns of data below a header: not ids or remarks, and in order if they are numbered.
pub fn data_columns(headings: &[&str]) -> Vec<usize> {
    const REMARKS: [&str; 5] = ["note", "comment", "remark", "rotation", "turn"];
    let is_data = |&column: &usize| {
        let heading = headings[column].to_lowercase();
        !names_an_id(&heading) && !REMARKS.contains(&heading.trim_end_matches('s'))
    };
    let columns: Vec<usize> = (0..headings.len()).filter(is_data).collect();
    let mut sorted = columns.clone();
    sorted.sort_by_key(|&column| (headings[column].len(), headings[column]));
    if counts_up(sorted.iter().map(|&column| headings[column])) { sorted } else { columns }
}

/// Whether the headings of the data are a word and a count, such as `c1, c2, c3`.
pub fn are_numbered(headings: &[&str]) -> bool {
    let data: Vec<&str> =
        data_columns(headings).into_iter().map(|column| headings[column]).collect();
    data.len() > 1 && data[0].starts_with(char::is_alphabetic) && counts_up(data)
}

/// The column of each heading that names a side of a square, and that side, clockwise from north.
pub fn named_sides(headings: &[&str]) -> Vec<(usize, usize)> {
    const SIDES: [&[&str]; 4] = [
        &["n", "north", "t", "top", "u", "up"],
        &["e", "east", "r", "right"],
        &["s", "south", "b", "bottom", "d", "down"],
        &["w", "west", "l", "left"],
    ];
    let side = |heading: &str| {
        let heading = heading.to_lowercase().replace("edge", "").replace("side", "");
        let heading = heading.trim_matches([' ', '_', '-']);
        // In `r head`, the letter is a picture.
        let word =
            heading.split([' ', '_']).next().filter(|&word| word.len() > 1 || word == heading)?;
        SIDES.iter().position(|words| words.contains(&word))
    };
    (0..).zip(headings).filter_map(|(column, heading)| Some((column, side(heading)?))).collect()
}

/// Refuses a spreadsheet's row of sums, which its first cell announces.
pub fn check_not_total(line: &Line) -> Result<()> {
    let is_total =
        |cell: &&str| ["total", "totals", "sum"].iter().any(|word| cell.eq_ignore_ascii_case(word));
    match line.cells().find(|cell| !cell.is_empty()).filter(is_total) {
        Some(cell) => Err(line.error_at(cell, "this row is a total, not data: remove it")),
        None => Ok(()),
    }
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
