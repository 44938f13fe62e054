//! `--checkpoint` and `--from`.

use serde_json::Value;

use crate::shell::{Shell, column, wait_until};

const SOLVE: &str = "tilewright edges solve tiles.json --format json";

fn with_tiles(flags: &str) -> Shell {
    let shell = Shell::new();
    shell.run(&format!("tilewright edges generate --colours 100 {flags} -o tiles.json")).ok();
    shell
}

fn score(records: &[Value]) -> [Vec<u64>; 2] {
    ["cost", "lower_bound"].map(|key| column(records, key))
}

#[test]
fn a_killed_search_goes_on_from_its_checkpoint() {
    let shell = with_tiles("--board 7x7 --seed 1");
    let running = shell.spawn(&format!("{SOLVE} -j 2 --time-limit none --checkpoint saved"));
    let saved = || std::fs::read_to_string(shell.path("saved")).unwrap_or_default();
    wait_until(|| saved().contains("\"open\""));
    assert_eq!(running.signal("KILL").status, None);

    let body: Value = serde_json::from_str(saved().lines().nth(1).unwrap()).unwrap();
    let fresh = score(&shell.run(&format!("{SOLVE} --time-limit 0")).records());
    let resumed = shell.run(&format!("{SOLVE} -j 1 --time-limit 0 --checkpoint saved")).records();
    assert_eq!(resumed[0]["lower_bound"], body["1"]["state"]["bound"]);
    assert!(score(&resumed)[0] < fresh[0] && score(&resumed)[1] > fresh[1]);
}

#[test]
fn a_foreign_or_damaged_checkpoint_is_refused_and_left_alone() {
    let shell = with_tiles("--board 3x3 --count 3 --seed 1");
    let solve = format!("{SOLVE} --checkpoint saved");
    let first = shell.run(&solve).records();
    assert_eq!(shell.run(&format!("{solve} --time-limit 0")).records(), first);

    let saved = shell.read("saved");
    for (text, cause) in [
        (saved.replacen("\"bound\":", "\"bound\":1", 1), "damaged"),
        (saved[..saved.len() / 2].into(), "damaged"),
        (String::new(), "damaged"),
        (saved.replacen("\"checkpoint\":1", "\"checkpoint\":99", 1), "version 99"),
    ] {
        shell.write("saved", &text);
        shell.run(&solve).refused(cause);
        assert_eq!(shell.read("saved"), text);
    }
    shell.write("saved", &saved);
    shell.run("tilewright edges generate --board 3x3 --count 5 --seed 2 -o tiles.json").ok();
    shell.run(&solve).refused("another problem");
    assert_eq!(shell.read("saved"), saved);
    shell.run(&format!("{SOLVE} --checkpoint new -o new")).refused("checkpoint");
}

#[test]
fn a_count_goes_on_from_its_checkpoint_and_refuses_another_part() {
    let shell = Shell::new();
    shell
        .run("tilewright edges generate --board 4x4 --match equal --colours 3 --seed 1 -o p.json")
        .ok();
    let count = "tilewright edges count p.json --format json";
    let whole = shell.run(count).records();
    shell.run(&format!("{count} --checkpoint saved --time-limit 0.002"));
    assert_eq!(shell.run(&format!("{count} --checkpoint saved -j 2")).records(), whole);
    assert_eq!(shell.run(&format!("{count} --checkpoint saved -j 1")).records(), whole);
    shell.run(&format!("{count} --checkpoint saved --part 1/2")).refused("count 1/2");
    shell.run("tilewright edges solve p.json --checkpoint saved").refused("count 1/1");
}

#[test]
fn known_layouts_are_kept_and_their_bounds_are_not_believed() {
    let shell = with_tiles("--board 3x3 --count 3 --seed 1");
    shell.run(&format!("{SOLVE} -o best.jsonl; sort -r best.jsonl > shuffled.jsonl")).ok();
    let best = score(&shell.run("cat best.jsonl").records());
    let again =
        score(&shell.run(&format!("{SOLVE} --time-limit 0 --from shuffled.jsonl")).records());
    assert_eq!(again[0], best[0]);
    assert!(again[1] < best[1]);

    shell.write("wrong.jsonl", r#"{"board":[[1,1,2],[3,4,5],[6,7,8]]}"#);
    shell.run(&format!("{SOLVE} --from wrong.jsonl")).refused("tile 1 is used twice");
}
