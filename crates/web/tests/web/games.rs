//! What the routes of the two games answer.

use std::time::Duration;

use serde_json::{Value, json};
use tilewright_core::Options;
use tilewright_web::{ROUTES, answer};

use crate::server::Server;

const EXAMPLE: &str = r#"{"r":2,"c":2,"tiles":[[1,2,7,9],[3,6,5,2],[2,2,3,8],[4,3,0,1]]}"#;

fn layout(board: Value, turns: Value) -> Value {
    json!({"problem": EXAMPLE, "layout": {"board": board, "turns": turns}})
}

#[test]
fn the_flood_is_the_region_of_the_start_under_the_chosen_rules() {
    let server = Server::start();
    let flooded = |choices: &str| {
        let level = &server.post(&format!("flood/read?{choices}"), "4x1:0120,3").json()["game"];
        server.post("flood/play", json!({"level": level, "moves": []})).json()["flooded"].take()
    };
    assert_eq!(flooded(""), json!([true, false, false, false]));
    assert_eq!(flooded("wrap=true"), json!([true, false, false, true]));
    assert_eq!(flooded("start=centre"), json!([false, false, true, false]));
    assert_eq!(flooded("free=true"), json!([false, false, false, false]));
}

#[test]
fn a_flood_search_starts_after_the_moves_and_ends_with_its_proof() {
    let server = Server::start();
    let level = &server.post("flood/read", "4x1:0120,3").json()["game"];
    let game = |colour: usize| json!({"level": level, "moves": [{"colour": colour, "at": null}]});
    let moves = json!([{"colour": 2, "at": null}, {"colour": 0, "at": null}]);
    assert_eq!(
        server.post("flood/solve", game(1)).json(),
        json!({"moves": moves, "lower_bound": 2})
    );
    server.post("flood/solve", game(99)).assert_refused(400, "colour");
}

#[test]
fn the_seams_and_the_tiles_left_off_add_up_to_the_cost() {
    let server = Server::start();
    let cases = [
        (json!([0, 1, 2, 3]), [0, 0, 0, 0], 40),
        (json!([0, 1, 2, 3]), [0, 0, 3, 0], 30),
        (json!([null, null, null, null]), [0, 0, 0, 0], 58),
        (json!([0, null, null, null]), [0, 0, 0, 0], 58),
    ];
    for (board, turns, cost) in cases {
        let score = server.post("edges/play", layout(board, json!(turns))).json();
        let seams = score["seams"].as_array().unwrap().iter().map(|seam| seam[1].as_u64().unwrap());
        assert_eq!(score["cost"], cost);
        assert_eq!(seams.sum::<u64>() + score["left_off"].as_u64().unwrap(), cost);
    }
}

#[test]
fn a_layout_that_breaks_the_rules_is_refused() {
    let server = Server::start();
    let play = |board, turns| server.post("edges/play", layout(board, turns));
    play(json!([0, 0, 2, 3]), json!([0, 0, 0, 0])).assert_refused(400, "used twice");
    play(json!([0, 1, 2, 9]), json!([0, 0, 0, 0])).assert_refused(400, "no tile 10");
    play(json!([0, 1, 2]), json!([0, 0, 0, 0])).assert_refused(400, "3 cells");
    play(json!([0, 1, 2, null]), json!([0, 0, 0, 4])).assert_refused(400, "orientation");
}

#[test]
fn an_unfinished_matching_puzzle_shows_its_mismatches_but_has_no_cost() {
    let tiles = [[1, 2, 1, 1], [1, 1, 1, 3], [1, 1, 1, 1]];
    let problem = json!({"r": 1, "c": 3, "match": "equal", "rim": null, "tiles": tiles});
    let layout = json!({"board": [0, 1, null], "turns": [0, 0, 0]});
    let game = json!({"problem": problem.to_string(), "layout": layout});
    let score = Server::start().post("edges/play", game).json();
    assert_eq!(score, json!({"cost": null, "seams": [[[0, 1], 1]], "left_off": 0}));
}

#[test]
fn a_search_with_no_time_gives_back_the_layout_that_it_started_from() {
    let order = json!({"board": "12x12", "seed": 0});
    let call = |route: &str, request: &Value, options: &Options| -> Value {
        let reply = answer(ROUTES, route, request.to_string().into(), options, &|_| {});
        serde_json::from_str(&reply.unwrap()).unwrap()
    };
    let mut options = Options::default();
    options.fast = true;
    let problem = call("edges/generate", &order, &options)["problem"].take();
    let good = call("edges/solve", &json!({"problem": problem}), &options);
    (options.fast, options.time_limit) = (false, Some(Duration::ZERO));
    let cost = |request| call("edges/solve", &request, &options)["score"]["cost"].as_u64();
    let from_good = cost(json!({"problem": problem, "layout": good["layout"]}));
    assert!(from_good <= good["score"]["cost"].as_u64());
    assert!(from_good < cost(json!({"problem": problem})));
}

#[test]
fn the_fields_of_the_first_release_still_count() {
    let server = Server::start();
    let order = json!({"board": "2x2", "matching": true, "seed": 0});
    assert_eq!(server.post("edges/generate", order).json()["matching"], true);
    let opened = server.post("edges/read?board=1x2&no_turn=true", "1 2 3 4\n5 6 7 8").json();
    assert_eq!(opened["game"]["may_turn"], false);
    assert!(opened["notes"][0].as_str().unwrap().contains("assumed"), "{opened}");
}
