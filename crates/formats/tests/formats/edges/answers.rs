//! Layouts, ours and other people's.

use tilewright_core::Options;
use tilewright_edges::solve;
use tilewright_formats::edges::{read_answers, write};

use super::{EXAMPLE, problem, score};
use crate::files::{input, saved};

#[test]
fn a_layout_is_read_in_every_form() {
    let example = problem(EXAMPLE, "");
    for text in [
        "{\"board\":[[1,2],[3,4]],\"orientation\":[1,1,4,1]}\n",
        "index,board,orientation\n1,1 2;3 4,1 1 4 1\n",
        "1 2 7 9\n3 6 5 2\n8 2 2 3\n4 3 0 1\n",
        "top,left,bottom,right\n1,9,7,2\n3,2,5,6\n8,3,2,2\n4,1,0,3\n",
        "30\n2\n8 2 3 2\n4 0 1 3\n1 7 9 2\n3 5 2 6\n",
        "2 2\n0 1 0\n1 1 0\n0 0 1\n1 0 0\n",
    ] {
        for (name, bytes) in saved(text) {
            assert_eq!(score(&example, bytes), Ok(30), "{text} with {name}");
        }
    }
    assert_eq!(score(&example, "[[1,2],[3,4]]"), Ok(40));
    assert_eq!(score(&example, r#"{"board":[[0,0],[0,0]],"orientation":[1,1,1,1]}"#), Ok(58));
}

#[test]
fn a_layout_that_breaks_the_rules_is_refused() {
    let example = problem(EXAMPLE, "");
    for (text, message) in [
        ("1 2 7 9\n3 6 5 2\n9 1 2 7\n4 3 0 1", "line 3: tile 1 is used twice"),
        (
            "1 2 7 9\n3 6 5 2\n2 2 3 8\n4 3 1 1",
            "line 4: this is none of the problem's tiles, in any turn that the rules allow",
        ),
        ("1 2 7 9\n3 6 5 2", "the layout has 2 tiles, but the board has 4 cells"),
        ("[[1,2],[3,1]]", "tile 1 is used twice"),
        ("[[1,2],[3,5]]", "there is no tile 5 among 4"),
        ("[[1],[2],[3],[4]]", "the layout is 4x1, but the board is 2x2"),
        ("[[1],[2,3,4]]", "line 1, column 1: the rows differ in length"),
        (
            r#"{"board":[[1,2],[3,0]],"orientation":[1,1,1,5]}"#,
            "tile 4 has orientation 5, but they go from 1 to 4",
        ),
        (r#"{"board":[[1,2],[3,4]],"orientation":[1,1]}"#, "there are 4 tiles, but 2 orientations"),
    ] {
        assert_eq!(score(&example, text).unwrap_err().to_string(), message);
    }
}

#[test]
fn turned_tiles_may_repeat_as_often_as_the_set_does_and_keep_their_pins() {
    let twins = problem("1111\n2222\n1111 @\n3333", "");
    assert_eq!(score(&twins, "2222\n1111\n1111\n3333"), Ok(4));
    assert!(score(&twins, "1111\n1111\n1111\n3333").unwrap_err().cause().ends_with("used twice"));
    assert_eq!(
        score(&twins, "1111\n3333\n2222\n1111").unwrap_err().cause(),
        "tile 3 has left its pin"
    );
    let letters = problem("a B c D\nC c B b", "board=1x2");
    assert_eq!(score(&letters, "a B c D 0\nC c B b 1"), Ok(1));
    assert_eq!(score(&letters, "a B c D 0\nC c B b 0"), Ok(0));
}

#[test]
fn a_record_reads_back_with_what_it_states() {
    let example = problem(EXAMPLE, "board=1x3");
    let answer = solve(&example, &Options::default());
    let (board, orientation) = write::layout(&example, &answer.layout);
    let json = serde_json::json!({"index": 7, "cost": answer.cost, "board": board, "orientation": orientation}).to_string();
    let claim = read_answers(input(json)).unwrap().next().unwrap().unwrap();
    assert_eq!((claim.index, claim.cost), (Some(7), Some(answer.cost)));
    assert_eq!(claim.layout(&example), Ok(answer.layout));
}
