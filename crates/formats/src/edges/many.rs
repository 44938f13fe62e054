//! Tables that don't have a tile a line and an edge a cell: cards typed as they lie on the table,
//! and edges typed as two words.

use std::collections::HashSet;

use tilewright_core::{Kind, Note, Result};
use tilewright_edges::{MAX_TILES, SIDES};

use super::row::{Mark, Row, is_digit_tile, is_word, too_many_tiles};
use super::shapes::exact_board;
use crate::text::{Line, Notes, doubt, input_format, is_number, quoted};

/// The most cells that are looked at to tell how a table was typed.
const JUDGED: usize = 4096;

/// The tiles of such a table, if the lines are one. `sides` is that of the given board.
pub(super) fn rows<'a>(
    lines: &'a [Line],
    sides: Option<usize>,
    notes: &mut Notes,
) -> Result<Option<Vec<Row<'a>>>> {
    let Some(first) = lines.first() else { return Ok(None) };
    let sample: Vec<&str> = lines.iter().flat_map(Line::cells).take(JUDGED).collect();
    let (width, edges) = (first.cells().count(), sides.unwrap_or(4));
    let fills_board = |tiles: usize| sides.is_some() || exact_board(tiles, edges).is_ok();
    let note = |kind, text: &str| Note::new(kind, text).at_line(first.number);

    let is_grouped = |line: &Line| {
        let mut groups = groups(&line.text).take(JUDGED).peekable();
        groups.peek().is_some() && groups.all(|group| group.len() == edges)
    };
    if (groups(&first.text).nth(1).is_some() || first.text.starts_with('(')) && is_grouped(first) {
        return each(lines, |line| groups(&line.text));
    } else if width == 2 * edges && are_pairs(&sample) {
        return each(lines, |line| {
            let cells: Vec<&str> = line.cells().take(4 * SIDES.end()).collect();
            [cells.chunks(2).map(|pair| line.joined(pair[0], pair[pair.len() - 1])).collect()]
        });
    } else if width > 1 && sample.iter().all(|cell| is_digit_tile(cell)) {
        if sides.is_none() && exact_board(lines.len(), width).is_err() && fills_board(sample.len())
        {
            return tetravex(lines).map(Some);
        } else if lines.len() == width {
            let note = doubt(first.number, "each number was read as an edge; ");
            notes.add(note.setting(input_format("tetravex")).then(" reads it as a tile"));
        }
    } else if width > 1 && are_tiles(&sample, edges) {
        notes.add(note(Kind::Remark, "each word was read as a tile"));
        return each(lines, |line| line.cells().map(|word| vec![word]));
    }
    let cells = || lines.iter().map(|line| line.cells().count()).sum::<usize>();
    if width > edges
        && width % edges == 0
        && !sample.iter().any(|cell| is_word(cell))
        && fills_board(cells() / edges)
    {
        let kind = if lines.len() * edges == width { Kind::Remark } else { Kind::Doubt };
        notes.add(note(kind, &format!("this line was read as {} tiles", width / edges)));
        return each(lines, |line| {
            let mut cells = line.cells();
            std::iter::from_fn(move || Some(cells.by_ref().take(edges).collect::<Vec<_>>()))
                .take_while(|tile| !tile.is_empty())
        });
    }
    Ok(None)
}

fn each<'a, T: IntoIterator<Item = Vec<&'a str>>>(
    lines: &'a [Line],
    tiles: impl Fn(&'a Line) -> T,
) -> Result<Option<Vec<Row<'a>>>> {
    let rows =
        lines.iter().flat_map(|line| tiles(line).into_iter().map(|tile| Row::of(line, tile)));
    Ok(Some(rows.take(MAX_TILES + 1).collect()))
}

/// The words of a line, in runs that have the same gap between them as the first two.
fn groups(text: &str) -> impl Iterator<Item = Vec<&str>> {
    let is_gap = |letter: char| " \t,;|()\"".contains(letter);
    let (mut rest, mut usual) = (text.trim_matches(is_gap), None);
    std::iter::from_fn(move || {
        let mut group = Vec::new();
        while !rest.is_empty() && group.len() <= *SIDES.end() {
            let (word, after) = rest.split_at(rest.find(is_gap).unwrap_or(rest.len()));
            rest = after.trim_start_matches(is_gap);
            group.push(word);
            let gap = &after[..after.len() - rest.len()];
            if *usual.get_or_insert(gap) != gap {
                break;
            }
        }
        (!group.is_empty()).then_some(group)
    })
}

/// Whether every other cell is one of two halves, and those between are pictures.
fn are_pairs(cells: &[&str]) -> bool {
    let every_other = |from| cells.iter().skip(from).step_by(2).copied().collect::<HashSet<_>>();
    let mut kinds = [0, 1].map(every_other);
    kinds.sort_by_key(HashSet::len);
    let [halves, pictures] = kinds;
    let are_numbers = cells.iter().all(|cell| is_number(cell));
    halves.len() == 2 && if are_numbers { pictures.len() > 2 } else { halves != pictures }
        || halves.len() == 3 && !are_numbers && halves.is_disjoint(&pictures)
}

/// Whether words are whole tiles, such as `aBcd`: as symbols, too few of them would ever match.
fn are_tiles(words: &[&str], sides: usize) -> bool {
    let is_tile =
        |word: &&str| word.len() == sides && word.bytes().all(|b| b.is_ascii_alphabetic());
    let is_mixed =
        |word: &&str| word[1..].contains(char::is_uppercase) && word.contains(char::is_lowercase);
    words.iter().all(is_tile)
        && words.iter().collect::<HashSet<_>>().len() * 4 >= words.len() * 3
        && (words.len() > 8 || words.iter().any(is_mixed))
}

/// TetraVex tiles, however many share a line.
pub(super) fn tetravex(lines: &[Line]) -> Result<Vec<Row<'_>>> {
    let mut rows: Vec<Row> = Vec::new();
    for (line, cell) in lines.iter().flat_map(|line| line.cells().map(move |cell| (line, cell))) {
        if rows.len() > MAX_TILES {
            return Err(too_many_tiles(line));
        } else if is_digit_tile(cell) {
            rows.push(Row::of(line, vec![&cell[..4]]));
        } else if cell != "@" {
            return Err(
                line.error_at(cell, format!("{} is not a tile of four digits", quoted(cell)))
            );
        }
        if let Some(last) = rows.last_mut().filter(|_| cell.ends_with('@')) {
            last.mark = Mark::Stays;
        }
    }
    Ok(rows)
}
