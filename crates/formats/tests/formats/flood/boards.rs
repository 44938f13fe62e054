//! Grids, lines and JSON, however they were saved.

use tilewright_flood::{Board, Problem, Rules, Start};
use tilewright_formats::flood::{Format, ReadOptions, read};
use tilewright_formats::flood::{from_json, to_json, write};

use super::{digits, problem, problems, read_all, shown, sizes};
use crate::files::{endless, saved, saved_table};

fn check_same(clean: &str, files: Vec<(&str, Vec<u8>)>) {
    let expected: Vec<_> = problems(clean).into_iter().map(Ok).collect();
    let differs = |(_, bytes): &(&str, Vec<u8>)| read_all(bytes, None).0 != expected;
    let wrong: Vec<&str> = files.into_iter().filter(differs).map(|(name, _)| name).collect();
    assert!(wrong.is_empty(), "{clean:?} was misread with {wrong:?}");
}

#[test]
fn grids_are_read_however_they_were_saved() {
    for grid in [
        "2 1 3 1\n3 3 1 2\n1 2 . 3\n2 1 1 3\n",
        "2 1 12 1 7\n3 3 10 2 7\n1 2 2 3 1\n",
        "r g b g\nb b r g\ng r r b\n",
        "red green blue\nblue blue red\ngreen red red\nred blue green\n",
    ] {
        check_same(grid, saved_table(grid));
    }
}

#[test]
fn every_other_format_is_read_however_it_was_saved() {
    for text in [
        &digits(3, 36),
        &digits(1, 196),
        "123\n231\n\n12\n21\n",
        "RGBB\nBGRR\nGGRB\n",
        "2 4 3\n1 2 3 1\n2 2 1 3\n",
        "2 2 3\n1 2 3 1\n3\n",
        "3x2:012210,4\n2x2:0110,2\n",
        ";ColorFill;3;2;3;-1;123321;1;12;\n",
        "{\"name\": \"one\", \"board\": [[1, 2], [2, 3]]}\n",
        "[\n [\"red\", \"blue\"],\n [\"blue\", null]\n]\n",
    ] {
        check_same(text, saved(text));
    }
}

#[test]
fn boards_on_lines_may_have_a_header_ids_and_empty_rows() {
    let clean = digits(4, 196);
    let rows = |row: fn(usize, &str) -> String| -> String {
        clean.lines().enumerate().map(|(place, line)| row(place + 1, line) + "\n").collect()
    };
    let files = [
        ("a header", format!("board\n{clean}")),
        ("ids", rows(|id, board| format!("{id},{board}"))),
        ("ids in words", rows(|id, board| format!("level-{id}\t{board}"))),
        (
            "remarks",
            "id;board;par\n".to_owned() + &rows(|id, board| format!("{id};\"{board}\";20")),
        ),
        (
            "an empty row below the header",
            "level,board\n,\n".to_owned() + &rows(|id, board| format!("level {id},{board}")),
        ),
        (
            "an empty row below the first",
            "level,board\n".to_owned()
                + &rows(|id, board| format!("level {id},{board}")).replacen('\n', "\n\n", 1),
        ),
        (
            "a header of two rows",
            "Details,Values\nid,board\n".to_owned() + &rows(|id, board| format!("{id},{board}")),
        ),
        ("double spacing", clean.replace('\n', "\n\n")),
        ("an empty row", rows(|id, board| format!("{board}{}", if id == 2 { "\n" } else { "" }))),
    ];
    check_same(&clean, files.into_iter().map(|(name, text)| (name, text.into())).collect());
    assert_eq!(problem(&format!("name,board\neasy,{}", digits(1, 36))).name(), Some("easy"));
}

#[test]
fn long_lines_are_boards_unless_blank_lines_make_grids() {
    assert_eq!(sizes(&digits(2, 36), None), ["6x6", "6x6"]);
    assert_eq!(sizes(&digits(2, 25), None), ["2x25"]);
    assert_eq!(sizes(&digits(2, 40), None), ["2x40"]);
    assert_eq!(sizes(&[digits(36, 36), digits(36, 36)].join("\n"), None), ["36x36", "36x36"]);
    assert_eq!(sizes(&[digits(3, 36), digits(3, 36)].join("\n"), None), ["3x36", "3x36"]);
    assert_eq!(sizes(&[digits(2, 36), digits(2, 5)].join("\n"), None), ["2x36", "2x5"]);
    assert_eq!(shown(&problem("01010")), "0 1 0 1 0");
}

#[test]
fn a_square_of_long_lines_asks_for_the_flag() {
    let text = digits(36, 36);
    assert!(sizes(&text, None)[0].ends_with("give input_format=lines or input_format=grid"));
    assert_eq!(sizes(&text, Some(Format::Grid)), ["36x36"]);
    assert_eq!(sizes(&text, Some(Format::Lines)), vec!["6x6"; 36]);
    assert_eq!(sizes(&text, Some(Format::Challenge)), vec!["6x6"; 36]);
}

#[test]
fn numbers_that_count_are_labels_only_where_they_could_not_be_colours() {
    let body = "2 1 1 2 1\n1 2 2 2 1\n2 2 1 1 2\n";
    let labelled = format!("1 2 3 4 5\n{body}");
    let (read, notes) = read_all(&labelled, None);
    assert_eq!(read, [Ok(problem(body))]);
    assert!(notes.contains("input_format=grid reads it as cells"), "{notes}");
    assert_eq!(sizes(&labelled, Some(Format::Grid)), ["4x5"]);

    let doubtful = "1 2 3 4\n4 1 1 2\n2 3 4 4\n";
    assert_eq!(sizes(doubtful, None), ["3x4"]);
    assert!(read_all(doubtful, None).1.contains("input_format=labelled drops it"));
    assert_eq!(sizes(doubtful, Some(Format::Labelled)), ["2x4"]);
    assert_eq!(sizes("a b c\nd e f\ng h i\n", None), ["3x3"]);
}

#[test]
fn titles_may_stand_between_grids() {
    assert_eq!(sizes("Board 1\n123\n231\n\nBoard 2\n12\n21\n11\n", None), ["2x3", "3x2"]);
    assert_eq!(sizes("c1,c2\n1,2\n2,1\n,\nc1,c2\n1,2\n2,2\n", None), ["2x2", "2x2"]);
    assert_eq!(sizes("Board\nRGBBR\nGGRBB\n", None), ["2x5"]);
    assert_eq!(sizes("red blue\n\npink cyan pink\ncyan cyan pink\n", None), ["1x2", "2x3"]);
    assert_eq!(sizes("ab\nba\n\n123\n231\n312\n", None), ["2x2", "3x3"]);
}

#[test]
fn spellings_of_a_colour_are_one_colour() {
    assert_eq!(shown(&problem("red,Red,blue\nRED,red,blue")), "red red blue/red red blue");
    assert_eq!(shown(&problem("rR\nRr")), "r R/R r");
    assert_eq!(shown(&problem("07 10\n07 7.0")), "07 10/07 07");
    assert_eq!(shown(&problem("café x\ncafe\u{301} x")), "café x/café x");
    assert_eq!(shown(&problem("🟥⬛\u{FE0F}\n⬛🟥")).replace('\u{FE0F}', ""), "🟥 ⬛/⬛ 🟥");
    assert_eq!(problem("#ff0000 #00FF00\n#00ff00 #000000").board().colours().len(), 3);
    assert_eq!(read_all(b"caf\xE9,x\nx,x", None).0, [Ok(problem("café,x\nx,x"))]);
}

#[test]
fn json_has_several_forms() {
    let grid = problem("12\n23");
    for text in [
        "[[1,2],[2,3]]",
        "[[1.0,\"2\"],[2,3]]",
        "[\"12\",\"23\"]",
        "{\"board\":\"1223\"}",
        "[[1 2]\n [2 3]]",
    ] {
        assert_eq!(problem(text), grid, "{text}");
    }
    for text in
        ["[[[1,2],[2,3]],\n[[1,2],[2,3]]]", "[{\"grid\":[[1,2],[2,3]]},{\"cells\":\"1223\"}]"]
    {
        assert_eq!(problems(text), [grid.clone(), grid.clone()], "{text}");
    }
    let ruled = problem(r#"{"board":"1223","start":[2,1],"wrap":true,"moves_left":4}"#);
    assert_eq!((ruled.start(), ruled.rules().wrap, ruled.moves_left()), ((1, 0), true, Some(4)));
    assert!(read_all(r#"{"board":"1223","warp":true}"#, None).1.contains("unknown key \"warp\""));
}

#[test]
fn json_loses_nothing() {
    let names = ["Red", "red", "1", "01", ".", "", "\x1B\"", "unused"].map(String::from);
    let board = Board::new(2, 4, vec![0, 1, 2, 3, 4, 5, 6, Board::HOLE], names).unwrap();
    let mut rules = Rules::default();
    (rules.start, rules.diagonal) = (Start::At(1, 2), true);
    let problem = Problem::new(board, rules).unwrap().with_name("é\n").with_moves_left(u64::MAX);
    assert_eq!(from_json(&to_json(&problem)), Ok(problem));
}

#[test]
fn what_is_written_reads_back() {
    let board = problem(&digits(1, 36));
    let written =
        [write::line(&board).unwrap(), write::grid(&board).unwrap(), write::ufpr(&board).unwrap()];
    written.iter().for_each(|text| assert_eq!(problem(text), board));
    for text in [digits(36, 36), "dark red,blue\nblue,.".into()] {
        let board = read_all(text, Some(Format::Grid)).0.remove(0).unwrap();
        assert_eq!(problem(&write::grid(&board).unwrap()), board);
    }
    let words = problem("red blue red\nblue green red");
    assert_eq!(write::tatham(&words, 3).unwrap(), "3x2:010120,3");
    assert_eq!(write::ufpr(&words).unwrap(), "2 3 3\n1 2 1\n2 3 1");
    assert_eq!(write::tatham(&problem("123\n456"), 3).unwrap(), "3x2:012345,3");
    assert_eq!(write::tatham(&problem("3x2:012219,3"), 3).unwrap(), "3x2:012213,3");
    assert!(write::line(&words).is_err());
    assert!(write::tatham(&problem("12\n1."), 3).is_err());
}

#[test]
fn files_without_end_are_streamed() {
    let line = digits(1, 196);
    let object = format!("{{\"board\":\"{}\"}},", line.trim());
    for (head, piece) in [("", &*line), ("", "123\n231\n\n"), ("[", &object), ("", "2x2:0110,2\n")]
    {
        let reader = read(endless(head, piece), &ReadOptions::default()).unwrap();
        assert_eq!(reader.take(3000).filter(Result::is_ok).count(), 3000, "{piece}");
    }
}
