//! Bad input gets its position and its cause, and the boards after it are still read.

use tilewright_formats::flood::{Format, ReadOptions, read};

use super::{digits, read_all, sizes};
use crate::files::endless;

#[test]
fn a_fault_is_named_with_its_position() {
    for (text, message) in [
        ("", "the input is empty: it holds no boards"),
        ("# nothing\n\n", "the input is empty: it holds no boards"),
        ("123\n12\n123", "line 2: the row has 2 cells, but the grid is 3 wide"),
        ("1 2 3\n1 2 3\n1 2\n3 2 1", "line 3: the row has 2 cells, but the grid is 3 wide"),
        ("RG\nRGB\nBGR", "line 1: the row has 2 cells, but the grid is 3 wide"),
        ("123\n1?3", "line 2, column 2: stray \"?\""),
        ("123\n1x3\n321", "line 2, column 2: stray \"x\" in a board of numbers"),
        ("RGB\nBG0\nRRB", "line 2, column 3: stray \"0\" in a board of letters or words"),
        ("1,2,2\n2,,1", "line 2, column 3: the cell is empty: write \".\" for a hole"),
        ("1,2\n#N/A,1", "line 2, column 1: \"#N/A\" is no colour: write \".\" for a hole"),
        ("1 2\n2.5 1", "line 2, column 1: \"2.5\" is not a whole number"),
        ("1,2 1\n1,2,1", "line 1, column 3: \"2 1\" is several cells: use one separator"),
        (
            "id,c1,c2\n1,2,1\n2,1,1\nTotal,3,2",
            "line 4, column 1: this row is a total, not data: remove it",
        ),
        ("name,board", "the input is empty: it holds no boards"),
        (".1\n12", "line 1: the start, row 1, column 1, is a hole"),
        ("[[1,2],\n [3]]", "line 2, column 2: the row has 1 cell, but the first has 2"),
        (
            "[[1,2],[3,true]]",
            "line 1, column 11: expected a number or a string, but found \"true\"",
        ),
        ("{\"name\":\"x\"}", "line 1, column 1: the key \"board\" is missing"),
        ("[[1,2],[3,4],]", "line 1, column 14: this is not valid JSON: expected value"),
        ("PK\x03\x04...", "this is a workbook or an archive, not text: save the sheet as CSV"),
        (
            "12\n2\x001",
            "line 2: this is not text: it holds a NUL byte. If it is UTF-16, save it as UTF-8",
        ),
    ] {
        assert_eq!(sizes(text, None), [message], "{text:?}");
    }
}

#[test]
fn a_short_line_gets_the_blame_wherever_it_is() {
    let (whole, short) = (digits(1, 196), digits(1, 195));
    let fault =
        |line| format!("line {line}: the line has 195 cells, but the other boards have 196");
    for format in [None, Some(Format::Challenge)] {
        assert_eq!(sizes(&[&*short, &whole].concat(), format), [&fault(1), "14x14"]);
        assert_eq!(
            sizes(&[&*whole, &short, &whole].concat(), format),
            ["14x14", &fault(2), "14x14"]
        );
    }
}

#[test]
fn the_challenge_has_one_size_and_six_colours() {
    let mixed = digits(2, 196) + &digits(1, 169);
    assert!(sizes(&mixed, Some(Format::Challenge))[2].contains("169 cells"));
    assert_eq!(sizes(&mixed, None)[2], "13x13");
    assert!(read_all(&mixed, None).1.contains("line 3: the line has 169 cells"));
    let stray = format!("7{}", digits(1, 195));
    assert_eq!(
        sizes(&stray, Some(Format::Challenge)),
        ["line 1, column 1: stray \"7\": the challenge's colours are 1 to 6"]
    );
}

#[test]
fn reading_goes_on_after_a_fault() {
    for text in [
        "12\n21\n\n1?\n21\n\n12\n21",
        "2x2:0110,2\n2x2:011,2\n2x2:0110,2",
        "2 2 2\n1 2\n2 1\n2 2 2\n1 x\n2 1\n2 2 2\n1 2\n2 1",
        "{\"board\":\"1221\"}\n{\"board\":[[1,2],\n{\"board\":\"1221\"}",
        "{\"board\":\"1221\"}\n{\"board\":\"12\n{\"board\":\"1221\"}",
        "[{\"board\":\"1221\"},{\"board\":3},{\"board\":\"1221\"}]",
    ] {
        let good: Vec<bool> = read_all(text, None).0.iter().map(Result::is_ok).collect();
        assert_eq!(good, [true, false, true], "{text}");
    }
}

#[test]
fn limits_are_named_before_the_input_ends() {
    let row = digits(1, 2001);
    for (head, piece, limit) in [
        ("", &*row, "4,000,000 cells"),
        ("100000 100000 6\n", "1 2 3\n", "4,000,000 cells"),
        ("", "1111111111111111", "128 MB"),
    ] {
        let first = read(endless(head, piece), &ReadOptions::default())
            .and_then(|mut reader| reader.next().unwrap());
        assert!(first.unwrap_err().cause().ends_with(limit), "{head}{piece}");
    }
    let colours: String = (0..256).map(|colour| format!("{colour} ")).collect();
    assert!(sizes(&colours, None)[0].ends_with("the limit of 255 colours"));
}
