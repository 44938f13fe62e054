//! Mangled files get a problem or a message, and never a panic.

use tilewright_edges::verify;
use tilewright_formats::edges::{from_json, read_answers, read_hints, to_json};

use super::json::JSON;
use super::{EXAMPLE, problem, read_all};
use crate::files::{check_message, fuzz, input};

#[test]
fn mangled_problems() {
    let list = format!("[{JSON},\n{JSON}]");
    let binary = format!("1\n{}0,0,1\n", "1111111111111111,0000000000000001,".repeat(2));
    let samples = [
        EXAMPLE,
        &list,
        &binary,
        r#"{"name":"x","cells":2,"seams":[[1,1,2,3]],"match":"opposite","rim":0,"turn":true,"tiles":[[1,-2,3],[2,0,1]],"pins":[[1,1,2,3]],"symbols":{"1":"a"}}"#,
        r#"{"shape":"triangle:1","tiles":[[1,2,3]]}"#,
        "2\n0 2 0 1\n0 3 1 0\n2 0 0 4\n3 0 4 0\n",
        "1 2\n1 -2 2 -1\n-1 2 1 -2\n",
        "0986 @\n6524\n5283\n3805\n",
        "Dogs\nID,Top,Right,Bottom,Left\n0,a/x,a/y,b/x,b/y\n",
        "a B c A 1\nA c d b 0\nC a B d 2\nD b A A 3\n",
        "tiles = [1 2 7 ... % one\n9; 3 6 5 2];\n",
        "id,n,e,s,w,notes\n1,red head,red tail,RT,é1,\"a \"\"b\"\"\nc\"\n",
        "a B c d   c d c D\nB C A d | d A D C\n",
        "1a 2b 1b 2a\nTile 2: 1a 1b 2a 2b\n1b 1b 2b 2b\n2a 2a 1a 1a\n",
        "2\n1\n1 2 3 4\n1\n1 2 3 4\n0\n",
        "t=[1 2 7 9]; boardSize=[1 2];",
        r#"[{"id":1,"n":["a",0],"e":{"p":"a","half":1},"s":"b/0","w":["b",true]}]"#,
        r#"#edges?problem={"tiles":["aBbA"],"pins":[[1,1,1,2]]}&board=1"#,
        "0 0 0\n0 0 1\n0 1 1\n1 1 1\n",
    ];
    let flags = [
        "",
        "",
        "",
        "board=1x2",
        "board=hex:1",
        "match=equal rim=a",
        "match=opposite rim=0",
        "order=NSWE",
        "format=tetravex",
        "format=json",
        "puzzle no-turn",
    ];
    fuzz(&samples, |bytes, random| {
        let (problems, notes) = read_all(bytes, flags[random.below(flags.len())]);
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
fn mangled_answers_and_hints() {
    let samples = [
        EXAMPLE,
        r#"{"index":1,"cost":30,"optimal":false,"board":[[1,2],[3,0]],"orientation":[1,1,4,1]}"#,
        "index,board,orientation\n1,1 2;3 4,1 1 4 1\n",
        "30\n2\n8 2 3 2\n4 0 1 3\n1 7 9 2\n3 5 2 6\n",
        "2 1\n0 0 1\n1 0 3\n",
        "a B c D 0\nC c B b 1\n",
        "1\n3 2 1 1\n",
    ];
    let problems = [
        problem(EXAMPLE, ""),
        problem("a B c D\nC c B b", "board=2x1"),
        problem("1279 @\n3652", "board=1x2"),
    ];
    fuzz(&samples, |bytes, random| {
        let problem = &problems[random.below(problems.len())];
        let claims = read_answers(input(bytes)).into_iter().flatten();
        let scores = claims.map(|claim| verify(problem, &claim?.layout(problem)?));
        let faults = scores.filter_map(Result::err).chain(read_hints(input(bytes)).err());
        faults.for_each(|error| check_message(&error.to_string()));
    });
}
