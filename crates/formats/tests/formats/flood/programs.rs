//! The files of other programs.

use tilewright_core::Options;
use tilewright_flood::{Start, solve};
use tilewright_formats::flood::is_game_id;
use tilewright_formats::flood::{Format, ReadOptions, read};

use super::{problem, read_all, shown, sizes};
use crate::files::input;

/// A save of `3x2:012210,4`.
pub fn save(position: usize, history: &[(&str, &str)]) -> String {
    let (states, position) = ((history.len() + 1).to_string(), position.to_string());
    let records = [
        ("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"),
        ("GAME", "Flood"),
        ("PARAMS", "12x12c6m5"),
        ("CPARAMS", "3x2c3m0"),
        ("DESC", "012210,4"),
        ("NSTATES", &states),
        ("STATEPOS", &position),
    ];
    records
        .iter()
        .chain(history)
        .map(|(key, value)| format!("{key:8}:{}:{value}\n", value.len()))
        .collect()
}

#[test]
fn game_ids_that_broke_other_programs_are_answered() {
    for (id, cost, winnable) in [
        ("8x8:0034052134113054201254451151132411331514444135335253011542404014,14", 13, true),
        ("2x2:0000,0", 0, true),
        ("3x3:123456789,7", 8, false),
        ("2x2c:0110,2", 2, true),
    ] {
        let answer = solve(&problem(id), &Options::default());
        assert_eq!((answer.cost, answer.winnable), (cost, Some(winnable)), "{id}");
    }
}

#[test]
fn game_ids_that_hold_no_game_are_refused() {
    for (id, cause) in [
        ("0x5:,0", "a 0x5 board has no cells"),
        ("65536x65536:0,1", "past the limit of 4,000,000 cells"),
        ("99999999999999999999x2:0,1", "is not a size"),
        ("12x12#abc", "this is a random seed"),
        ("2x2:011,2", "has 4 cells, but this has 3"),
        ("2x2:01x0,2", "column 7: stray \"x\""),
        ("2x2:0110,-2", "-2 is negative"),
        (";ColorFill;2;2;2;-1;1221;2;12;", "does not hold 2 moves"),
        (";ColorFill;2;2;2;9;1221;0;1;", "is off the 2x2 board"),
    ] {
        assert!(is_game_id(id), "{id}");
        assert!(sizes(id, None)[0].contains(cause), "{:?}", sizes(id, None));
    }
    assert!(!["tiles.txt", "C:boards", "12x12.txt", "runs/2x2:01"].into_iter().any(is_game_id));
}

#[test]
fn a_game_id_is_width_first_wherever_it_stands() {
    for text in [
        "3x2:012210,4",
        "3x2c3m5:012210,4",
        "id,game\n1,\"3x2:012210,4\"",
        "Game ID: 3x2:012210,4",
        "flood.html#3x2:012210,4",
    ] {
        let problem = problem(text);
        assert_eq!((&*shown(&problem), problem.moves_left()), ("0 1 2/2 1 0", Some(4)), "{text}");
    }
}

#[test]
fn a_save_is_read_at_its_position() {
    let (one, two, restart) = (("MOVE", "M1"), ("MOVE", "M2"), ("RESTART", "012210,4"));
    for (text, cells, left) in [
        (save(3, &[one, two]), "2 2 2/2 2 0", 2),
        (save(2, &[one, two]), "1 1 2/2 1 0", 3),
        (save(5, &[one, restart, two, ("SOLVE", "S1,0")]), "2 1 2/2 1 0", 3),
        (save(2, &[("MOVE", "M0")]), "0 1 2/2 1 0", 3),
    ] {
        let problem = problem(&text);
        assert_eq!((&*shown(&problem), problem.moves_left()), (cells, Some(left)), "{text}");
    }
}

#[test]
fn a_damaged_save_is_refused() {
    let whole = save(2, &[("MOVE", "M1")]);
    for (text, cause) in [
        (whole.replace("5:Flood", "5:Mines"), "a save of \"Mines\""),
        (whole.replace("MOVE    :2:M1\n", ""), "NSTATES says 2, but the save holds 1"),
        (whole.replace("M1", "Q1"), "\"Q1\" is not a move"),
        (whole.replace("012210,4", "012210"), "should hold 8 bytes, but has 6"),
        (save(3, &[("MOVE", "M1")]), "STATEPOS is 3"),
    ] {
        assert!(sizes(&text, None)[0].contains(cause), "{:?}", sizes(&text, None));
    }
}

#[test]
fn a_colorfill_history_is_played_from_its_own_start() {
    let id = ";ColorFill;3;2;3;-2;123\n321;1;321;";
    assert_eq!((&*shown(&problem(id)), problem(id).start()), ("1 2 2/3 2 1", (0, 2)));
    let mut options = ReadOptions::default();
    (options.start, options.moves_left) = (Some(Start::BottomLeft), Some(5));
    let moved = read(input(id), &options).unwrap().next().unwrap().unwrap();
    assert_eq!(
        (&*shown(&moved), moved.start(), moved.moves_left()),
        ("1 2 2/3 2 1", (1, 0), Some(5))
    );
}

#[test]
fn a_size_line_is_told_from_a_row() {
    assert_eq!(shown(&problem("2 4 2\n1 2 2 1\n2 1 1 1")), "1 2 2 1/2 1 1 1");
    assert_eq!(shown(&problem("2 2 3\n1 2 3 1\n3")), "1 2/3 1");
    assert_eq!(shown(&problem("1 3 2\n1 2 1\n2")), "1 2 1");
    assert_eq!(sizes("1 2 3\n2 3 1\n3 1 2", None), ["3x3"]);

    assert_eq!(sizes("2,3,2\n1,2,1\n2,2,1", None), ["3x3"]);
    assert_eq!(sizes("2 3 2\n1 2 1\n2 2 1\n\n1 2 2\n2 1 1\n1 1 2", None), ["3x3", "3x3"]);

    let either = "2 3 2\n1 2 1\n2 2 1";
    assert_eq!(sizes(either, None), ["2x3"]);
    assert!(read_all(either, None).1.contains("input_format=grid reads it as a row"));
    assert_eq!(sizes(either, Some(Format::Grid)), ["3x3"]);
}

#[test]
fn a_size_line_must_fit_but_may_understate_the_colours() {
    let (read, notes) = read_all("2 2 2\n1 2\n3 1", None);
    assert!(read[0].is_ok());
    assert_eq!(
        notes,
        "line 1: this was read as the size, 2x2, and 2 colours, but the board holds colour 3"
    );
    assert_eq!(
        sizes("3 2 2\n1 2\n2 1", None),
        ["line 1: the header says 3x2, but the file ends after 2 rows"]
    );
    assert_eq!(
        sizes("1 2 2\n1 2\n2 1", None),
        ["line 3: this line is past the 1x2 board of the header"]
    );
    assert_eq!(
        sizes("4 2 2\n1 2 1 2\n2 1 1 2", None),
        ["line 2: the line has 4 cells, but the header says 4x2"]
    );
}
