//! Answers, ours and other people's.

use tilewright_core::{Options, Result};
use tilewright_flood::{Problem, solve};
use tilewright_formats::flood::{read_answers, write};

use super::problem;
use crate::files::{input, saved};

/// The moves of the first answer, as our text output spells them.
fn moves(answers: impl AsRef<[u8]>, problem: &Problem) -> Result<String> {
    let claim = read_answers(input(answers))?.next_for(problem).expect("an answer")?;
    Ok(write::spaced(problem, &claim.moves(problem)?))
}

#[test]
fn moves_are_read_in_every_form() {
    let board = problem("123\n231");
    for text in [
        "231\n",
        "2 3 1\n",
        "2, 3, 1\n",
        "2\n3\n1\n",
        "3\n2 3 1\n",
        "[2, 3, 1]\n",
        "[\"2\", \"3\", \"1\"]\n",
        "231\nTotal Moves = 3\n",
        "{\"moves\": [2, \"3\", 1.0]}\n",
        "index,cost,moves\n1,3,2 3 1\n",
        "1 board of 2x3, 3 colours\n\nBoard 1: 3 moves\nMoves: 2 3 1\n",
    ] {
        assert_eq!(moves(text, &board).as_deref(), Ok("2 3 1"), "{text}");
        for (name, bytes) in saved(text) {
            assert_eq!(moves(bytes, &board).as_deref(), Ok("2 3 1"), "{text} with {name}");
        }
    }
}

#[test]
fn moves_are_split_by_the_colours_of_their_board() {
    assert_eq!(moves("12", &problem("1 2 12")).unwrap(), "12");
    assert_eq!(moves("01", &problem("101")).unwrap(), "0 1");
    let words = problem("blue,dark red,blue");
    assert_eq!(moves("cost,moves\n2,dark red blue", &words).unwrap(), "\"dark red\" blue");
    assert_eq!(moves("Dark Red, BLUE", &words).unwrap(), "\"dark red\" blue");
    assert_eq!(
        moves("2 7", &problem("12")).unwrap_err().cause(),
        "move 2 is \"7\", which is no colour of this board"
    );
}

#[test]
fn free_moves_say_where_they_are_played() {
    let board = problem(r#"{"board": ["RGR", "RRK"], "free": true}"#);
    for text in [
        "MOVE 1: change (1,0) to Red\nMOVE 2: change (2,1) to Red\nSolved in 2 attempts.",
        r#"{"moves": ["R", "R"], "at": [[1, 2], [2, 3]]}"#,
        "moves,at\nR R,\"1,2 2,3\"",
        "Moves: R@1,2 R@2,3",
    ] {
        assert_eq!(moves(text, &board).as_deref(), Ok("R@1,2 R@2,3"), "{text}");
    }
}

#[test]
fn a_results_file_has_a_blank_line_for_a_finished_board() {
    let (open, finished) = (problem("12"), problem("11"));
    let mut answers = read_answers(input("2\n\n2\n\nTotal Moves = 2\n")).unwrap();
    let mut length =
        |problem| answers.next_for(problem).unwrap().unwrap().moves(problem).unwrap().len();
    assert_eq!([&open, &finished, &open, &finished].map(&mut length), [1, 0, 1, 0]);
    assert!(answers.next().is_none());
    assert_eq!(answers.total(), Some(2));
}

#[test]
fn a_record_reads_back_with_what_it_states() {
    let board = problem("3x2:012210,4").with_name("small");
    let answer = solve(&board, &Options::default());
    let moves: Vec<_> =
        answer.moves.iter().map(|played| board.board().name(played.colour)).collect();
    let json = serde_json::json!({"index": 7, "problem": board.fingerprint(), "cost": 3, "optimal": true, "moves": moves}).to_string();
    let claim = read_answers(input(json)).unwrap().next().unwrap().unwrap();
    assert_eq!((claim.index, claim.cost, claim.optimal), (Some(7), Some(3), Some(true)));
    assert_eq!(claim.problem, Some(board.fingerprint()));
    assert_eq!(claim.moves(&board), Ok(answer.moves));
}
