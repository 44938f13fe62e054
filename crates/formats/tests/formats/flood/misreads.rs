//! Files that a careless reader takes for another board. Each is read rightly, refused or doubted.

use serde_json::json;
use tilewright_core::random::Random;
use tilewright_core::{Kind, Note};
use tilewright_flood::{Lattice, Start};
use tilewright_formats::flood::{Format, ReadOptions, from_json, from_value, is_game_id, read};
use tilewright_formats::flood::{read_answers, to_json, write};
use tilewright_formats::text::{as_cell, csv_cell};

use super::{digits, problem, problems, read_all, shown, sizes};
use crate::files::{input, saved};

/// For each board, its error or else its doubts.
fn objections(text: &str) -> Vec<String> {
    let mut reader = match read(input(text), &ReadOptions::default()) {
        Ok(reader) => reader,
        Err(error) => return vec![error.to_string()],
    };
    let mut next = || match reader.next()? {
        Ok(_) => Some(reader.standing_notes().iter().map(Note::to_string).collect()),
        Err(error) => Some(error.to_string()),
    };
    std::iter::from_fn(&mut next).collect()
}

#[test]
fn rows_and_headers_are_told_from_comments_and_cells() {
    for (text, cells) in [
        (
            "white,#00f,#f00\n#f00,white,#00f\nwhite,#f00,#00f",
            "white #00f #f00/#f00 white #00f/white #f00 #00f",
        ),
        ("#000 #fff\n#ffff #000\n#000000ff #fff", "#000 #fff/#ffff #000/#000000ff #fff"),
        ("#100\n12\n21", "1 2/2 1"),
        (",a,b,c,d,e\n1,2,1,3,1,2\n2,3,3,1,2,1", "2 1 3 1 2/3 3 1 2 1"),
        (",x,y,z\n1,2,1,3\n2,3,3,1", "2 1 3/3 3 1"),
        (",a,b,c\na,b,a,c\nb,c,c,a", "b a c/c c a"),
        ("c1,c2,notes\n1,2,\"two\nlines\"\n2,1,bent; worn", "1 2/2 1"),
        ("\"b\"\"c\",red\nred,red", "b\"c red/red red"),
        (r#"[["red"," red "],["red","blue"]]"#, "red red/red blue"),
        ("board = [1 2 3; 3 2 1]; boardSize = [2 3];", "1 2 3/3 2 1"),
    ] {
        assert_eq!((&*shown(&problem(text)), objections(text)), (cells, vec![String::new()]));
    }
}

#[test]
fn numbers_above_a_board_are_its_size() {
    let (square, wide) = ("1 2 3\n2 3 1\n3 3 1\n", "1 2 3 1\n2 3 1 1\n");
    for (text, clean) in [
        (format!("3\n{square}"), square.to_owned()),
        (format!("3 3\n{square}"), square.into()),
        (format!("3x3\n{square}"), square.into()),
        (format!("3 6\n{square}0 0\n"), square.into()),
        (format!("3\n3\n{square}"), square.into()),
        (format!("3 3\n0 0\n{square}"), square.into()),
        (format!("2 4\n{wide}"), wide.into()),
        (format!("4 2\n{wide}"), wide.into()),
        (format!("2\n4\n3\n{wide}"), wide.into()),
        ("2 4 3\n1231\n2311\n".into(), wide.into()),
        ("2 2\nred blue\nblue red\n".into(), "red blue\nblue red".into()),
        (format!("6\n{}", digits(1, 36)), digits(1, 36)),
        (format!("3\n{}", digits(3, 36)), digits(3, 36)),
        (format!("3\n{square}2\n1 2\n2 1\n0\n"), format!("{square}\n12\n21")),
        ("2\n3\n123\n231\n331\n2\n12\n21\n".into(), format!("{square}\n12\n21")),
        (format!("1\n3\n{square}"), square.into()),
        (format!("2\n2 4\n{wide}3 3\n{square}"), format!("{wide}\n{square}")),
        (format!("2\n2 4 3\n{wide}3 3 3\n{square}0 0 0\n"), format!("{wide}\n{square}")),
    ] {
        let expected: Vec<_> = problems(&clean).into_iter().map(Ok).collect();
        assert!(objections(&text).iter().all(String::is_empty), "{text}: {:?}", objections(&text));
        for (name, bytes) in saved(&text) {
            assert_eq!(read_all(bytes, None).0, expected, "{text} with {name}");
        }
    }
    assert_eq!(sizes("2 2\n1 2\n2 1", Some(Format::Ufpr)), ["2x2"]);
    let mut options = ReadOptions::default();
    options.start = Some(Start::At(1, 2));
    let started = read(input(format!("3 3\n1 2\n{square}")), &options).unwrap().next().unwrap();
    assert_eq!(started.unwrap().start(), (1, 2));
}

#[test]
fn what_may_be_something_else_is_refused_or_doubted() {
    for (text, cause) in [
        ("hello", "\"hello\" looks like text"),
        ("hello world", "looks like text"),
        ("hello\nworld", "looks like text"),
        ("cell(1,1,2).\ncell(1,2,1).\ncell(2,1,1).", "some other language"),
        ("x=1 y=1 c=2\nx=1 y=2 c=1", "some other language"),
        ("1 2\n1 3\n2 4\n3 4", "list of links"),
        ("p edge 4 4\ne 1 2\ne 1 3\ne 2 4\ne 3 4", "list of links"),
        ("1 1 2\n1 2 1\n1 3 2\n2 1 3\n2 2 1\n2 3 1", "list of links or of cells"),
        ("0 1\n1 2\n2 3", "list of links"),
        ("0 0 r\n0 1 g\n1 0 g\n1 1 r", "list of links or of cells"),
        ("row,col,colour\n0,0,red\n0,1,blue\n1,0,blue\n1,1,red", "the places of cells"),
        ("1231\n2311\n\nstart 2 2", "a count, a size or a start"),
        ("2 4 3\n1 1\n1 2 3 1\n2 3 1 1", "may hold a start"),
        ("a -- b\nb -- c\nc -- a", "looks like text"),
        ("start 2 2\n1 2 1 3\n2 1 3 3", "if it states a rule"),
        ("3 3\n2 1\n123\n231\n312", "may hold a start"),
        ("2 2\n1 2\n2 1", "reads it as the size"),
        ("123\n231\n\n2 2", "a count, a size or a start"),
        ("4\n1234\n2341\n3412", "the file ends after 3 rows"),
        ("3\n2\n12\n21\n2\n12\n11", "says 3 boards, but the file holds 2"),
        ("red,blue,red\n#red,red,blue\nblue,red,red", "skipped as a comment"),
        ("orange,red,orange\nornage,orange,red", "\"ornage\" was read as another colour"),
        ("1.000;2;1\n2;1;1", "\"1.000\" was read as 1"),
        ("id,top,right,bottom,left\n1,a,b,a,b\n2,b,a,a,a", "the sides of tiles"),
        ("board,start\n123123123123123123123123123123123123,2", "\"start\" was ignored"),
        ("c1,c2,notes\n1,2,\"open\n2,1,", "no closing quote"),
        (r#"{"board":"1221","warp":true}"#, "is it \"wrap\"?"),
    ] {
        let found = objections(text);
        assert!(found.last().unwrap().contains(cause), "{text}: {found:?}");
    }
    let first_is_faulty = format!("id,name,board\n1,a,NaN\n2,b,{0}3,c,{0}", digits(1, 36));
    assert_eq!(sizes(&first_is_faulty, None)[1..], ["6x6", "6x6"]);
    assert_eq!(sizes("hello", Some(Format::Grid)), ["1x5"]);
    for text in [
        "1 2\n2 3",
        "abc",
        "RGBB",
        "red blue",
        "a b c\nd e f",
        "0 1 0 1",
        "=1+1,r,g\nr,<b>,g\ng,b,r",
        "1\n2\n3",
    ] {
        assert_eq!(objections(text), [""], "{text}");
    }
}

#[test]
fn a_doubt_stands_for_its_own_board_alone() {
    let found = objections("red red.\nred red\n\nred blue\nred red\n\nred red.\nred red");
    assert_eq!(found.iter().map(String::is_empty).collect::<Vec<_>>(), [false, true, false]);
}

#[test]
fn an_address_of_the_page_opens_its_game() {
    let address = "http://127.0.0.1:8419/#flood?size=2x3&colours=red,green,a%252Cb&cells=0121-0\
                   &start=1,1&rules=wrap&limit=5&moves=1";
    let game = problem(address);
    assert!(is_game_id(address) && game.rules().wrap);
    assert_eq!((&*shown(&game), game.moves_left()), ("green green a,b/green . red", Some(4)));
    let graph = problem("#flood?size=1x3&colours=r,g&cells=010&start=1,2&links=1,2,2,3&finish=g");
    assert!(graph.board().links().eq([(0, 1), (1, 2)]) && graph.finish().is_some());
    assert!(objections(&address.replace("=2x3", "=2"))[0].contains("its \"size\" can't be read"));
    assert!(objections(&format!("{address}&new=1"))[0].contains("unknown field \"new\""));
    assert!(objections("#edges?problem={}")[0].contains("address of a Tile Game"));
}

#[test]
fn tathams_links_and_lost_games_are_told_apart() {
    let page = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/flood.html#";
    assert!(is_game_id(&format!("{page}12x12c6m5%23123456")));
    assert!(objections(&format!("{page}12x12c6m5%23123456"))[0].contains("random seed"));
    assert_eq!(problem(&format!("{page}3x2%3A012210%2C4")), problem("3x2:012210,4"));
    let save = |limit| {
        format!(
            "SAVEFILE:1:x\nCPARAMS :3:3x1\nDESC    :5:012,{limit}\nNSTATES :1:3\nSTATEPOS:1:3\n\
             MOVE    :2:M1\nMOVE    :2:M2\n"
        )
    };
    let (won, lost) = (problem(&save(2)), problem(&save(1)));
    assert!(won.is_won() && !won.is_lost() && lost.is_lost());
    assert_eq!(from_json(&to_json(&lost)), Ok(lost));
}

#[test]
fn lattices_graphs_and_finishes_are_read_and_written_in_json_alone() {
    let hex = problem(r#"{"board":[[1,2],[2,3]],"lattice":"hex-columns"}"#);
    let graph = problem(r#"{"cells":["r","g",null,"r"],"links":[[1,2],[4,2]],"start":2}"#);
    let finish = problem(r#"{"board":[["red","blue"]],"finish":"RED"}"#);
    assert_eq!(hex.rules().lattice, Lattice::HexColumns);
    assert!(graph.board().links().eq([(0, 1), (1, 3)]) && graph.start() == (0, 1));
    assert_eq!(finish.finish(), finish.board().colour("red"));
    for game in [hex, graph, finish] {
        let written =
            [write::line(&game), write::grid(&game), write::ufpr(&game), write::tatham(&game, 9)];
        assert!(written.into_iter().all(|text| text.unwrap_err().cause().ends_with("write JSON")));
        assert_eq!(from_json(&to_json(&game)), Ok(game));
    }
    let fault = &objections(r#"{"cells":[1,2],"links":[[1,3]]}"#)[0];
    assert_eq!(fault, "line 1, column 25: there is no cell 3");
    assert!(objections(r#"{"board":[["red","blue"]],"finish":"bleu"}"#)[0].contains("\"blue\""));
}

#[test]
fn a_value_is_read_as_its_json_is() {
    let read = |value| from_value(&value, &ReadOptions::default())?.next().unwrap();
    assert_eq!(read(json!([[1, 2], ["2", null]])), Ok(problem("12\n2.")));
    let fault = read(json!({"board": [[1, 2], [2, 2.5]]})).unwrap_err();
    assert_eq!(fault.to_string(), "row 2, column 2: \"2.5\" is not a whole number");
    assert_eq!(fault.note().kind(), Kind::Invalid);
    let fault = read(json!({"board": "1221", "wrap": 1})).unwrap_err();
    assert_eq!(fault.to_string(), "\"wrap\": expected true or false, but found \"1\"");
}

#[test]
fn our_own_csv_reads_back_whatever_the_colours_are_called() {
    for name in ["b\"c", "\"q", "a;=1+1;b", "=x", "a,b", "dark red"] {
        let game = json!({"colours": ["z", name], "board": [["z", name]]});
        let game = from_json(&game.to_string()).unwrap();
        let csv = format!("index,moves\n1,{}\n", as_cell(&csv_cell(name)));
        let moves = read_answers(input(csv)).unwrap().next().unwrap().unwrap().moves(&game);
        assert_eq!(moves, Ok(vec![game.board().colour(name).unwrap().into()]), "{name}");
    }
}

/// Rows of small numbers can pass for sizes, so contests' layouts are held against many boards.
#[test]
fn no_board_confuses_the_numbers_above_it() {
    let (mut random, mut wrong) = (Random::new(1), Vec::new());
    for _ in 0..3000 {
        let (count, form, between) =
            (1 + random.below(4), random.below(4), ["", " "][random.below(2)]);
        let mut text = if random.below(2) == 0 { format!("{count}\n") } else { String::new() };
        let mut boards = Vec::new();
        for _ in 0..count {
            let rows = 2 + random.below(4);
            let cols = if form == 0 { rows } else { 3 + random.below(4) + usize::from(form == 3) };
            let first = random.below(2);
            let mut cell = |_| (first + random.below(5)).to_string();
            let cells: Vec<Vec<String>> =
                (0..rows).map(|_| (0..cols).map(&mut cell).collect()).collect();
            text += &[
                format!("{rows}"),
                format!("{rows} {cols}"),
                format!("{rows}x{cols}"),
                format!("{rows} {cols} 5"),
            ][form];
            cells.iter().for_each(|row| text += &format!("\n{}", row.join(between)));
            text += "\n";
            boards.push(from_json(&json!(cells).to_string()));
        }
        text += ["", "0\n"][random.below(2)];
        wrong.extend((read_all(&text, None).0 != boards).then_some(text));
    }
    assert!(
        wrong.is_empty(),
        "{} files, such as {:#?}",
        wrong.len(),
        &wrong[..wrong.len().min(20)]
    );
}
