//! Plain tables: their cells, their symbols, and the rules that are assumed for them.

use tilewright_edges::{Board, Match, Pin, Pose, Problem, Rules};
use tilewright_formats::edges::read;
use tilewright_formats::edges::{read_hints, write};

use super::{EXAMPLE, fault, options, problem, read_all};
use crate::files::{endless, input, saved, saved_table};

/// A 2x2 piece list with a perfect layout: north, east, south, west.
const PIECES: &str = "0 1 2 0\n0 0 3 1\n2 4 0 0\n3 0 0 4\n";
/// The same tiles as north, south, west, east.
const PIECES_NSWE: &str = "0 2 0 1\n0 3 1 0\n2 0 0 4\n3 0 4 0\n";
const LETTERS: &str = "a B c D\nA c d b\nC a B d\nD b A A\n";
const HALVES: &str = "dog/head cat/tail dog/tail cat/head\ncat/head cat/head dog/tail dog/head\n\
                      dog/tail dog/tail cat/tail cat/head\ncat/tail dog/head dog/head cat/tail\n";

fn check_same(clean: &str, files: Vec<(&str, Vec<u8>)>) {
    let expected = [Ok(problem(clean, ""))];
    let differs = |(_, bytes): &(&str, Vec<u8>)| read_all(bytes, "").0 != expected;
    let wrong: Vec<&str> = files.into_iter().filter(differs).map(|(name, _)| name).collect();
    assert!(wrong.is_empty(), "{clean:?} was misread with {wrong:?}");
}

#[test]
fn tables_are_read_however_they_were_saved() {
    let words =
        "red blue red green\nblue blue red red\ngreen red green blue\nred green blue blue\n";
    let signed = "1 -2 3 -1\n-1 2 2 -3\n3 -3 1 2\n-2 1 -1 3\n";
    for table in [EXAMPLE, LETTERS, HALVES, words, signed] {
        check_same(table, saved_table(table));
    }
    for text in
        [&format!("2 2\n{PIECES}"), &format!("2\n{PIECES_NSWE}"), "0986 @\n6524\n5283\n3805\n"]
    {
        check_same(text, saved(text));
    }
}

#[test]
fn a_matrix_is_read_as_matlab_python_and_numpy_write_it() {
    let files = [
        "[1 2 7 9; 3 6 5 2; 2 2 3 8; 4 3 0 1]",
        "tiles = [1, 2 7, 9\n 3 6 ...\n 5 2 % second\n2 2 3 8;\n4 3 0 1;];",
        "tiles = [[1, 2, 7, 9], [3, 6, 5, 2],\n [2, 2, 3, 8], [4, 3, 0, 1]]",
        "[[1 2 7 9]\n [3 6 5 2]\n [2 2 3 8]\n [4 3 0 1]]",
        "[[1,2,7,9],[3,6,5,2],[2,2,3,8],[4,3,0,1]]",
        "1,1,2,7,9\n2,3,6,5,2\n3,2,2,3,8\n4,4,3,0,1",
        "left,id,top,note,bottom,right\n9,a,1,x,7,2\n2,b,3,,5,6\n8,c,2,y,3,2\n1,d,4,z,0,3",
        "0,1,2,3\n1,2,7,9\n3,6,5,2\n2,2,3,8\n4,3,0,1",
        "N E S W\n1 2 7 9\n3 6 5 2\n2 2 3 8\n4 3 0 1",
        "e2,e1,e3,e4\n2,1,7,9\n6,3,5,2\n2,2,3,8\n3,4,0,1",
    ];
    check_same(EXAMPLE, files.map(|text| (text, text.into())).into());
}

#[test]
fn the_rules_are_assumed_from_the_tiles_and_noted() {
    let triangles = "0 0 0\n0 0 1\n0 1 1\n1 1 1\n";
    for (text, flags, assumed) in [
        (EXAMPLE, "", "board=2x2 match=difference rim=0 edge_order=NESW turn=true"),
        (EXAMPLE, "board=1x3 rim=5 no-turn order=NESW", "match=difference"),
        (EXAMPLE, "puzzle board=2x2", "match=equal rim=0 edge_order=NESW turn=true"),
        (PIECES, "no-turn", "board=2x2 match=equal rim=0 edge_order=NESW"),
        (&format!("2\n{PIECES}"), "no-turn", "board=2x2 match=equal rim=0 edge_order=NESW"),
        (&format!("2\n{PIECES_NSWE}"), "no-turn", "board=2x2 match=equal rim=0 edge_order=NSWE"),
        (&format!("1 4\n{EXAMPLE}"), "no-turn", "board=1x4 match=difference rim=0 edge_order=NESW"),
        (LETTERS, "no-turn", "board=2x2 match=opposite rim=free edge_order=NESW"),
        ("0986\n6524\n5283\n3805", "", "board=2x2 match=equal rim=free edge_order=NWES turn=false"),
        (triangles, "no-turn", "board=triangle:2 match=equal rim=0 edge_order=clockwise"),
    ] {
        assert_eq!(read_all(text, flags).1, format!("assumed {assumed}"), "{text}");
    }
}

#[test]
fn a_table_with_a_board_is_the_tile_game_but_a_likely_puzzle_is_pointed_out() {
    assert_eq!(problem(PIECES, "board=2x2").rules(), &Rules::default());
    assert!(read_all(PIECES, "board=2x2").1.ends_with("give match=equal"));
}

#[test]
fn edges_are_put_in_clockwise_order() {
    assert_eq!(problem(PIECES_NSWE, "order=NSWE"), problem(PIECES, ""));
    assert_eq!(problem("1234", "").tile(0), [1, 3, 4, 2]);
    assert_eq!(problem("1234 5678", "format=tetravex board=1x2 order=ENWS").tile(1), [6, 5, 8, 7]);
    assert_eq!(problem("1 2 3 4 5 6", "order=anticlockwise").tile(0), [1, 6, 5, 4, 3, 2]);
    assert!(fault("1 2 3", "order=NSWE").contains("clockwise or anticlockwise"));
}

#[test]
fn an_order_that_would_solve_an_impossible_puzzle_is_named() {
    assert!(read_all(PIECES_NSWE, "").1.ends_with("fit edge_order=NSWE better"));
    assert_eq!(super::misreads::better(PIECES_NSWE, "").unwrap(), "edge_order=NSWE");
}

#[test]
fn symbols_are_kept_and_halves_are_opposite() {
    for text in [LETTERS, HALVES, "+a -a +b -b"] {
        let puzzle = problem(text, "");
        assert_eq!(puzzle.rules().matching, Match::Opposite);
        assert_eq!(write::table(&puzzle), text.trim_end());
    }
    let (letters, halves) =
        (problem(LETTERS, ""), problem(&HALVES.replacen("dog/tail", "Dog/TAIL", 1), ""));
    assert_eq!(letters.tile(0)[0], -letters.tile(1)[0]);
    assert_eq!((halves.tile(0)[0], halves.tile(2)[0]), (-halves.tile(0)[2], halves.tile(0)[2]));
    let grey = problem("grey grey red blue", "rim=Grey");
    assert_eq!(grey.rules().rim, Some(grey.tile(0)[0]));
    assert_eq!(problem("a A b B", "match=equal").symbols().len(), 4);
}

#[test]
fn pins_come_from_marks_binary_rows_and_hints() {
    let pin = |cell, tile, turn| Pin { cell, pose: Pose { tile, turn } };
    let tetravex = "0986\n6524 @\n5283\n3805@";
    assert_eq!(problem(tetravex, "").rules().pins, [pin(1, 1, 0), pin(3, 3, 0)]);
    assert_eq!(problem(tetravex, "no-pins").rules().pins, []);

    let word = |cell: &str| {
        format!(
            "{:016b},",
            cell.parse::<u16>().ok().filter(|&colour| colour > 0).unwrap_or(u16::MAX)
        )
    };
    let row = |(tile, line): (usize, &str)| {
        line.split(' ').map(word).collect::<String>()
            + if tile == 2 { "1,0,1\n" } else { "0,0,0\n" }
    };
    let binary = format!("2\n{}", PIECES.lines().enumerate().map(row).collect::<String>());
    let mut rules = Rules::new(Match::Equal);
    rules.pins = vec![pin(1, 2, 3)];
    let tiles = problem(PIECES, "").tiles().map(<[i32]>::to_vec).collect();
    let pinned = Problem::new(Board::rectangle(2, 2).unwrap(), tiles, rules).unwrap();
    assert_eq!(problem(&binary, ""), pinned);

    let mut hinted = options("");
    hinted.pins = read_hints(input("1\n3 2 1 1\n")).unwrap();
    assert_eq!(read(input(PIECES), &hinted).unwrap().next(), Some(Ok(pinned)));
}

#[test]
fn a_fault_is_named_with_its_position() {
    let changed = |from, to| EXAMPLE.replace(from, to);
    for (text, flags, message) in [
        ("", "", "the input is empty: it holds no tiles"),
        (&changed("3 6 5 2", "3 6 5"), "", "line 2: the tile has 3 edges, but the others have 4"),
        (&changed("1 2 7 9", "1 2 7"), "", "line 1: the tile has 3 edges, but the others have 4"),
        (
            &changed("5", "-5"),
            "",
            "line 2, column 5: -5 is negative, which only match=opposite allows",
        ),
        (&changed("5", "5.5"), "", "line 2, column 5: \"5.5\" is not a whole number"),
        (&changed("1 2 7", "NaN 2 7"), "", "line 1, column 1: \"NaN\" is not a number"),
        (
            &changed("5", "1000000001"),
            "",
            "line 2, column 5: 1000000001 is over the limit of 1,000,000,000 in size",
        ),
        ("1,2,3,4\n1,,3,4", "board=1x2", "line 2, column 3: a value is missing"),
        ("1 2 3 4\n1 2 3 4", "", "no board holds exactly 2 tiles of 4 edges: give board=ROWSxCOLS"),
        (
            EXAMPLE,
            "board=hex:1",
            "line 1: the tiles have 4 edges, but the board's cells have 6 sides",
        ),
        (
            &format!("3 3\n{EXAMPLE}"),
            "",
            "line 1: this line is too short for a tile, and the size 3x3 doesn't fit 4 tiles: \
             if it is meant, give board=3x3",
        ),
        (
            &changed("1 2 7 9", "1 2"),
            "board=2x2",
            "line 1: this line is too short for a tile, and the size 1x2 doesn't fit 3 tiles: \
             if it is meant, give board=1x2",
        ),
        (
            "id,top,right,left\n1,2,3,4",
            "",
            "line 1: the header should name each of the four sides once",
        ),
        (
            "id,top,right,bottom,left\n0,a/x,a/y,b/x,",
            "",
            "line 2: the row has 4 cells, but the header has 5",
        ),
        ("id,top,right,bottom,left", "", "the table holds no tiles"),
        ("[1 2 7 9; 3 6 5 2", "", "line 1: the matrix has no closing \"]\""),
        ("[1 2 7 9]'", "", "line 1, column 10: this stands outside the matrix"),
        (
            "a/x a/y a/z b/x",
            "",
            "line 1, column 1: the picture \"a\" has more than two halves: \"x\", \"y\", \"z\"",
        ),
        (LETTERS, "rim=q", "rim: no tile has the symbol \"q\""),
        (LETTERS, "match=difference", "line 1, column 1: \"a\" is not a number"),
    ] {
        assert_eq!(fault(text, flags), message);
    }
}

#[test]
fn a_table_without_end_is_refused() {
    for head in ["", "t = [\n"] {
        let error = read(endless(head, "1 2 3 4\n"), &options("")).err().unwrap();
        assert!(error.cause().contains("the limit of 250,000"), "{error}");
    }
}
