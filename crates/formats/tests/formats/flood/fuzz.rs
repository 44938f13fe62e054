//! Mangled files get a problem or a message, and never a panic.

use tilewright_flood::verify;
use tilewright_formats::flood::Format;
use tilewright_formats::flood::{from_json, read_answers, to_json};

use super::programs::save;
use super::{digits, problem, read_all};
use crate::files::{check_message, fuzz, input};

#[test]
fn mangled_boards() {
    let (lines, save) =
        (digits(3, 36), save(3, &[("MOVE", "M1"), ("RESTART", "0"), ("SOLVE", "S1")]));
    let labelled = format!("name,board\none,{}two,{}", digits(1, 36), digits(1, 36));
    let samples = [
        "2\n2\n12\n21\n2x3\n0 0\n1 2 1\n2 1 1\n0\n",
        "c1,c2,notes\n#f00,\"b\"\"c\",\"x\ny\"\n#f00,é,\n",
        "#flood?size=1x3&colours=r,g&cells=010&start=1,2&links=1,2,2,3&rules=free&moves=1&at=1,1",
        r#"{"cells":["r","g","r"],"links":[[1,2],[2,3]],"start":2,"finish":"b","lost":true}"#,
        &lines,
        &save,
        &labelled,
        "123\n2.1\n\nBoard 2\nRG\nGR\n",
        "My level\nid,c1,c2\n1,red,Blue\n2,\"dark red\",red\n",
        "1 2 3 4 5\n2 1 1 2 1\n1 2 2 2 1\n,,,\n2 2 1 1 2\n",
        "2 4 3\n1 2 3 1\n2 2 1 3\n2 3 2\n1 2 1\n2 2 1\n",
        "# note\n2 2 3\n1 2 3 1\n3\n",
        "3x2c3m1:012210,4\n2:0110,2\n",
        ";ColorFill;3;2;3;4;123321;1;213;\n",
        "m = [1 2 ... % row\n 3; 2 3 1];\n",
        "[[[1,2],[2,null]],\n[\"ab\",\"ba\"]]\n",
        r#"{"name":"a\n","start":[1,2],"free":true,"moves_left":3,"colours":["x","y"],"board":[["x","y"]]}"#,
    ];
    fuzz(&samples, |bytes, random| {
        let format = Format::NAMES.get(random.below(4 * Format::NAMES.len()));
        let (problems, notes) = read_all(bytes, format.map(|name| name.parse().unwrap()));
        notes.lines().for_each(check_message);
        assert!(!problems.is_empty());
        for problem in problems {
            match problem {
                Ok(problem) => assert_eq!(from_json(&to_json(&problem)), Ok(problem)),
                Err(error) => check_message(&error.to_string()),
            }
        }
    });
}

#[test]
fn mangled_answers() {
    let samples = [
        "231\n\n12\nTotal Moves = 5\n",
        "3\n2 3 1\n1\n2\n",
        "2\n3\n1\n",
        "Board 1\nMoves: \"dark red\"@1,2 R@2,1\n",
        "MOVE 1: change (1,0) to Red\nSolved.\n",
        "index,optimal,moves,at\n1,true,dark red R,\"1,2 2,1\"\n",
        r#"{"index":1,"cost":2,"optimal":true,"moves":["R",2],"at":[[1,2],[2,1]]}"#,
    ];
    let boards =
        ["123\n231", "11", r#"{"board":[["R","dark red"],["R","R"]],"free":true}"#].map(problem);
    fuzz(&samples, |bytes, random| {
        let board = &boards[random.below(boards.len())];
        let Ok(mut answers) = read_answers(input(bytes)) else { return };
        for claim in std::iter::from_fn(|| answers.next_for(board)).take(20) {
            if let Err(error) = claim.and_then(|claim| verify(board, &claim.moves(board)?)) {
                check_message(&error.to_string());
            }
        }
    });
}
