//! Files that a careless reader takes for another puzzle. Each is read rightly, refused or doubted.

use serde_json::{Value, json};
use tilewright_core::{Kind, Note, Setting};
use tilewright_edges::{Match, Problem, solve};
use tilewright_formats::edges::{from_value, read};
use tilewright_formats::{Game, game_of};

use super::{EXAMPLE, fault, options, problem, read_all};
use crate::files::{input, outside, outside_text};
use crate::unhurried;

/// Nine cards. A capital is one half of a picture, and its small letter the other.
const CARDS: [&str; 9] = ["gRbg", "bgbG", "RbYg", "gYGb", "rrgG", "RGGG", "yRbg", "grrr", "gRyB"];

fn picture(edge: char) -> &'static str {
    ["red", "green", "blue", "yellow"]["rgby".find(edge.to_ascii_lowercase()).unwrap()]
}

/// The cards, with each edge as `form` has it: `P` is its picture, `I` that one's initial, `N` its
/// number, and `*` one of the two `halves`.
fn typed(form: &str, halves: [&str; 2], between: &str) -> String {
    let edge = |edge: char| {
        let (name, number) = (picture(edge), picture(edge).len().to_string());
        let named = form.replace('P', name).replace('N', &number);
        named
            .replace('I', &name[..1].to_uppercase())
            .replace('*', halves[usize::from(edge.is_lowercase())])
    };
    CARDS.map(|card| card.chars().map(edge).collect::<Vec<_>>().join(between) + "\n").concat()
}

/// For each two edges, whether they match.
fn matches(problem: &Problem) -> Vec<bool> {
    assert_eq!(problem.rules().matching, Match::Opposite);
    let edges = || problem.tiles().flatten();
    edges().flat_map(|a| edges().map(move |b| a + b == 0)).collect()
}

fn doubts(text: &str, flags: &str) -> String {
    let mut reader = read(input(text), &options(flags)).unwrap();
    reader.next().unwrap().unwrap();
    let doubts = reader.standing_notes().iter().filter(|note| note.kind() == Kind::Doubt);
    doubts.map(Note::to_string).collect()
}

/// The settings of the first other reading that has a perfect layout.
pub fn better(text: &str, flags: &str) -> Option<String> {
    let mut reader = read(input(text), &options(flags)).unwrap();
    reader.next().unwrap().unwrap();
    let mut others = reader.alternatives().into_iter();
    let (_, settings) = others.find(|(other, _)| solve(other, &unhurried(1)).cost == 0)?;
    Some(settings.iter().map(Setting::to_string).collect::<Vec<_>>().join(" "))
}

#[test]
fn halves_are_found_however_they_are_typed() {
    let expected = matches(&problem(&CARDS.join("\n"), ""));
    for (form, halves, between) in [
        ("P *", ["head", "tail"], ","),
        ("P *", ["head", "tail"], " "),
        ("P,*", ["top", "bottom"], ","),
        ("N *", ["0", "1"], " "),
        ("P-*", ["head", "tail"], " "),
        ("P_*", ["front", "back"], "\t"),
        ("P*", ["head", "tail"], " "),
        ("*P", ["Top", "Bottom"], " "),
        ("* P", ["upper", "lower"], ";"),
        ("*/P", ["head", "tail"], " "),
        ("I*", ["T", "H"], " "),
        ("I*", ["F", "B"], ","),
        ("*I", ["t", "b"], " "),
        ("N*", ["a", "b"], ","),
        ("I*", ["1", "2"], " "),
        ("P*", ["", "'"], " "),
        ("*P", ["", "-"], " "),
        ("P(*)", ["head", "tail"], " "),
        ("N*", ["", "'"], " "),
        ("N.*", ["1", "2"], " "),
    ] {
        let text = typed(form, halves, between);
        assert!(matches(&problem(&text, "")) == expected, "{text}");
        assert_eq!(doubts(&text, ""), "", "{text}");
    }
    let coded = typed("N*", ["1", "2"], " ");
    assert!(doubts(&coded, "").ends_with("give match=opposite"));
    assert!(matches(&problem(&coded, "match=opposite")) == expected);
    for between in [" ", ", "] {
        let label = |(tile, line)| format!("Tile {}: {line}\n", tile + 1);
        let text: String =
            typed("P-*", ["head", "tail"], between).lines().enumerate().map(label).collect();
        assert!(matches(&problem(&text, "")) == expected, "{text}");
    }
    let foreign = typed("P*", ["kopf", "schwanz"], " ");
    assert!(matches(&problem(&foreign, "")) == expected);
    assert!(doubts(&foreign, "").ends_with("give match=equal"));
    let shades = typed("* P", ["dark", "light"], ",");
    assert_eq!((problem(&shades, "").rules().matching, &*doubts(&shades, "")), (Match::Equal, ""));
}

#[test]
fn a_slip_in_a_symbol_is_pointed_out() {
    let text = typed("P *", ["head", "tail"], ",");
    let slip = doubts(&text.replacen("yellow", "yelolw", 1), "");
    assert_eq!(slip, "line 3: \"yelolw\" is on one edge alone: is it a slip for \"yellow\"?");
    assert!(
        doubts(&text.replace(' ', "/").replacen("red/head", "n/a", 1), "")
            .contains("missing value")
    );
    assert!(doubts("the quick brown fox", "").contains("are these tiles?"));
    assert!(fault(&text.replacen("green head", "green haed", 1), "").starts_with("line 2, column"));
}

#[test]
fn several_tiles_may_share_a_line() {
    let expected = problem(&CARDS.join("\n"), "");
    for (within, between) in
        [(" ", "    "), (" ", " | "), (" ", ", "), (",", "  "), (" ", "\t"), (" ", " "), ("", " ")]
    {
        let card = |card: &&str| card.chars().map(String::from).collect::<Vec<_>>().join(within);
        let line = |cards: &[&str]| cards.iter().map(card).collect::<Vec<_>>().join(between) + "\n";
        let text: String = CARDS.chunks(3).map(line).collect();
        assert_eq!(
            (problem(&text, ""), doubts(&text, "")),
            (expected.clone(), "".into()),
            "{text}"
        );
    }
    assert_eq!(
        problem("(1, 2, 7, 9) (3, 6, 5, 2) (2, 2, 3, 8) (4, 3, 0, 1)", ""),
        problem(EXAMPLE, "")
    );
    assert_eq!(problem("0986 6524\n5283 3805", ""), problem("0986\n6524\n5283\n3805", ""));
}

#[test]
fn json_may_spell_edges_and_tiles_in_many_ways() {
    let expected = matches(&problem(&CARDS.join("\n"), ""));
    let edges: [fn(char) -> Value; 5] = [
        |edge| json!([picture(edge), u8::from(edge.is_lowercase())]),
        |edge| json!([picture(edge).len(), edge.is_lowercase()]),
        |edge| json!({"picture": picture(edge), "half": u8::from(edge.is_lowercase())}),
        |edge| json!(picture(edge).len() as i32 * if edge.is_lowercase() { 1 } else { -1 }),
        |edge| json!(edge),
    ];
    let tiles: [fn(Vec<Value>) -> Value; 3] = [
        |edges| json!(edges),
        |edges| json!({"id": 7, "edges": edges}),
        |e| json!({"topEdge": e[0], "rightEdge": e[1], "bottomEdge": e[2], "leftEdge": e[3]}),
    ];
    for (edge, tile) in edges.iter().flat_map(|edge| tiles.map(|tile| (edge, tile))) {
        let list = json!(CARDS.map(|card| tile(card.chars().map(edge).collect())));
        let object = json!({"tiles": list, "r": 3, "c": 3, "match": "opposite"});
        for value in [list, object] {
            let direct = from_value(&value, &options("")).unwrap().next().unwrap().unwrap();
            assert!(matches(&direct) == expected, "{value}");
            assert_eq!(problem(&format!("{value:#}"), ""), direct);
        }
    }
    assert!(matches(&problem(&json!(CARDS).to_string(), "")) == expected);
    let fault = |value| from_value(&value, &options("")).err().unwrap().to_string();
    assert_eq!(
        fault(json!([[1, 2, 3, 4], [1, 2, 3.5, 4]])),
        "tile 2: \"3.5\" is not a whole number"
    );
    assert_eq!(
        fault(json!({"tiles": [[1, 2, -3]]})),
        "tile 1, edge 3: -3 is negative, which only match=opposite allows"
    );
}

#[test]
fn spaced_tetravex_is_offered_in_any_order_of_sides() {
    // North, east, south and west, cut from a board of 2 rows and 3 columns.
    let tiles =
        [[5, 6, 9, 2], [1, 2, 3, 4], [3, 7, 0, 8], [4, 1, 2, 5], [9, 5, 6, 7], [0, 8, 4, 6]];
    for order in [[0, 1, 2, 3], [0, 3, 1, 2], [3, 0, 1, 2], [0, 2, 3, 1], [3, 1, 0, 2]] {
        let line = |tile: [i32; 4]| order.map(|side| tile[side].to_string()).join(" ") + "\n";
        let found = better(&format!("2 3\n{}", tiles.map(line).concat()), "");
        assert!(found.unwrap().starts_with("match=equal rim=free turn=false"), "{order:?}");
    }
    assert_eq!(better(EXAMPLE, ""), None);
}

#[test]
fn contests_files_and_addresses_are_read() {
    let spare = problem(EXAMPLE, "board=1x3");
    for text in [
        "tiles=[1 2 7 9; 3 6 5 2; 2 2 3 8; 4 3 0 1]; boardSize=[1 3];",
        "boardSize = [1, 3]\ntiles = [1 2 7 9\n3 6 5 2\n2 2 3 8\n4 3 0 1];",
        r#"http://localhost/#edges?problem={%22r%22:1,"c":3,"tiles":[[1,2,7,9],[3,6,5,2],[2,2,3,8],[4,3,0,1]]}&board=1,2,3"#,
    ] {
        assert_eq!(problem(text, ""), spare, "{text}");
    }
    for text in [format!("2\n{EXAMPLE}2\n{EXAMPLE}0\n"), format!("2\n2 2\n{EXAMPLE}2 2\n{EXAMPLE}")]
    {
        assert_eq!(read_all(text, "").0, vec![Ok(problem(EXAMPLE, "")); 2]);
    }
}

#[test]
fn remarks_and_points_lose_no_value() {
    for remark in ["bent; worn", "a;b;c;d;e;f", "\"2\"\" scratch,\nglued\"", "2\" scratch"] {
        let rows = EXAMPLE.replace(' ', ",").replacen('\n', &format!(",{remark}\n"), 1);
        assert_eq!(
            problem(&format!("top,right,bottom,left,notes\n{rows}"), ""),
            problem(EXAMPLE, "")
        );
    }
    assert!(fault("1.000;2;7;9", "").contains("could have decimals or thousands"));
    assert_eq!(problem("1.000 2.000 7.000 9.000", ""), problem("1 2 7 9", ""));
}

#[test]
fn a_file_tells_its_game() {
    for (text, game) in [
        (&*typed("P/*", ["head", "tail"], ","), Some(Game::Edges)),
        (&EXAMPLE.repeat(3), Some(Game::Edges)),
        (r#"{"tiles":[[1,2,3,4]]}"#, Some(Game::Edges)),
        ("3 2 3 1 2\n2 3 1 1 3", Some(Game::Flood)),
        ("3x2:012210,4", Some(Game::Flood)),
        (EXAMPLE, None),
        (&EXAMPLE.repeat(2), None),
        ("", None),
    ] {
        assert_eq!(game_of(text.as_bytes()), game, "{text}");
    }
}

#[test]
#[ignore = "reads outside data"]
fn the_reported_files_have_their_costs_or_are_doubted() {
    for case in outside_text("reported/cases.jsonl").lines() {
        let case: Value = serde_json::from_str(case).unwrap();
        let (name, may_refuse) = (case["file"].as_str().unwrap(), case["or_refuse"] == true);
        let Ok(text) = std::fs::read_to_string(outside(&format!("reported/{name}"))) else {
            continue;
        };
        let cost: Result<u64, _> = if case["args"][0] == "edges" {
            if better(&text, "").is_some() && may_refuse {
                continue;
            }
            Ok(solve(&problem(&text, ""), &unhurried(1)).cost)
        } else {
            let boards = tilewright_formats::flood::read(input(text), &Default::default()).unwrap();
            boards
                .map(|board| board.map(|board| tilewright_flood::solve(&board, &unhurried(1)).cost))
                .sum()
        };
        assert!(cost.as_ref().map_or(may_refuse, |&cost| case["cost"] == cost), "{name}: {cost:?}");
    }
}
