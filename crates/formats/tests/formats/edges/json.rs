//! Problems in JSON.

use tilewright_edges::Match;
use tilewright_formats::edges::read;
use tilewright_formats::edges::{from_json, to_json};

use super::{EXAMPLE, fault, options, problem, read_all};
use crate::files::{endless, saved};

pub const JSON: &str = r#"{"r":2,"c":2,"tiles":[[1,2,7,9],[3,6,5,2],[2,2,3,8],[4,3,0,1]]}"#;

/// The example with more keys.
fn with(keys: &str) -> String {
    JSON.replacen('{', &format!("{{{keys},"), 1)
}

#[test]
fn a_file_holds_one_object_a_list_of_them_or_one_a_line() {
    let indented = JSON.replace(',', ",\n  ").replace('{', "{\n");
    for (text, count) in [
        (format!("{JSON}\n"), 1),
        (format!("{JSON}\n{JSON}\n"), 2),
        (format!("[\n{indented},\n{indented}\n]\n"), 2),
    ] {
        for (name, bytes) in saved(&text) {
            assert_eq!(read_all(bytes, "").0, vec![Ok(problem(EXAMPLE, "")); count], "{name}");
        }
    }
    assert_eq!(problem(&JSON.replace("7", "7.0").replace("6", "\"6\""), ""), problem(JSON, ""));
}

#[test]
fn nothing_is_lost_in_writing() {
    for (text, flags) in [
        (JSON, ""),
        (&with(r#""name":"a\"b","match":"equal","rim":null,"turn":false,"pins":[[3,1,2,1]]"#), ""),
        (r#"{"cells":2,"seams":[[1,1,2,3]],"rim":4,"tiles":[[1,2,3,4,5]],"pins":[[1,1,2,5]]}"#, ""),
        ("1 2 3\n4 5 6", "board=hex-of-triangles:1"),
        ("a B c D\nA c d b", "board=2x1"),
    ] {
        let problem = problem(text, flags);
        assert_eq!(from_json(&to_json(&problem)), Ok(problem));
    }
    assert_eq!(to_json(&problem(JSON, "")), JSON);
}

#[test]
fn flags_give_only_the_rules_that_a_file_leaves_out() {
    let stated = with(r#""match":"equal","colour":1"#);
    let rules = problem(&stated, "match=opposite rim=free").rules().clone();
    assert_eq!((rules.matching, rules.rim), (Match::Equal, None));
    assert_eq!(
        read_all(&stated, "match=opposite").1,
        "line 1: the unknown key \"colour\" was ignored\nmatch was ignored where the file states otherwise"
    );
    assert_eq!(problem(&with(r#""match":"opposite""#), "").rules().rim, None);
}

#[test]
fn a_fault_is_named_with_its_position() {
    let seams = |seams| format!(r#"{{"cells":2,"seams":[{seams}],"tiles":[[1,2,3]]}}"#);
    for (text, message) in [
        (JSON.replace("5,2]", "5]"), "column 33: tile 2 has 3 edges, but the first has 4"),
        (JSON.replace('5', "-5"), "column 38: -5 is negative, which only match=opposite allows"),
        (JSON.replace('5', "0.5"), "column 38: \"0.5\" is not a whole number"),
        (JSON.replace('5', "null"), "column 38: expected a number, but found \"null\""),
        (
            JSON.replace("\"c\":2,", ""),
            "a board has either \"r\" and \"c\", or \"cells\" and \"seams\"",
        ),
        (JSON.replace(":2", ":0"), "column 6: the board has no cells"),
        (
            JSON.replace(":2", ":4000000000"),
            "column 6: the board is over the limit of 250,000 cells",
        ),
        (JSON[..40].into(), "column 40: this is not valid JSON: it ends too soon"),
        (with("\"r\":3"), "column 12: the key \"r\" comes twice"),
        (
            with(r#""pins":[[1,3,1,1]]"#),
            "column 10: tile 1 is pinned at row 3, column 1, which is off the 2x2 board",
        ),
        (with(r#""pins":[[1,1,1,1],[2,1,1,1]]"#), "pins 1 and 2 clash over cell 1"),
        (seams("[1,1,2,1],[2,1,1,2]"), "column 31: seam 2: side 1 of cell 2 is in two seams"),
        (seams("[1,1,3,1]"), "column 21: seam 1: there is no cell 3 on a board of 2"),
        (seams("[0,1,2,1]"), "column 22: this counts from 1, not from 0"),
        (r#"{"r":1,"c":1,"tiles":[]}"#.into(), "column 22: there are no tiles"),
    ] {
        let fault = fault(&format!("\n{text}"), "");
        assert!(fault.starts_with("line 2") && fault.ends_with(message), "{fault}");
    }
}

#[test]
fn problems_are_streamed_past_a_torn_one() {
    let reader =
        read(endless(&format!("{}\n", &JSON[..33]), &format!("{JSON}\n")), &options("")).unwrap();
    assert!(reader.take(3000).enumerate().all(|(place, problem)| problem.is_ok() == (place > 0)));
}
