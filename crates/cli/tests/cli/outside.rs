//! Public boards with known answers, and a referee that shares no code with us.
//!
//! The referee lies beside the data.

use crate::shell::{Shell, column};

/// A shell in which `data` is the outside data.
fn shell() -> Shell {
    let shell = Shell::new();
    std::os::unix::fs::symlink(crate::data::outside(""), shell.path("data")).unwrap();
    shell
}

const REFEREE: &str = "python3 data/../tools/referee.py";

fn numbers(text: &str) -> Vec<u64> {
    text.split_whitespace().map(|number| number.parse().unwrap()).collect()
}

#[test]
#[ignore = "reads outside data"]
fn the_challenge_totals_20086() {
    let shell = shell();
    let printed = shell.run("cp data/flood/tiles.txt .; tilewright flood challenge").ok();
    assert!(printed.ends_with("all optimal\nTotal Moves = 20086\n"), "{printed}");
    let verdicts =
        shell.run("tilewright flood verify tiles.txt results.txt --format json").records();
    assert_eq!(column(&verdicts, "cost"), numbers(&shell.read("data/flood/tiles.optima")));
}

#[test]
#[ignore = "reads outside data"]
fn every_set_equals_its_optima_and_passes_the_referee() {
    let shell = shell();
    let sets = [
        ("tiles", 1000, "1,1"),
        ("b10c15", 40, "1,1"),
        ("b10c35", 20, "1,1"),
        ("b12c12", 20, "1,1"),
        ("b14c8", 40, "1,1"),
        ("b18c6", 40, "1,1"),
        ("b19c6-centre", 30, "10,10"),
        ("b24c4", 100, "1,1"),
        ("b24c6", 5, "1,1"),
    ];
    for (set, boards, start) in sets {
        shell.run(&format!("head -{boards} data/flood/{set}.txt > boards.txt")).ok();
        let solve = format!("tilewright flood solve boards.txt --start {start} --time-limit none");
        let answers =
            shell.run(&format!("{solve} -o answers.jsonl && cat answers.jsonl")).records();
        let optima = &numbers(&shell.read(&format!("data/flood/{set}.optima")))[..boards];
        assert_eq!(
            (&*column(&answers, "cost"), &*column(&answers, "lower_bound")),
            (optima, optima),
            "{set}"
        );
        shell.run(&format!("{REFEREE} flood boards.txt answers.jsonl {start}")).ok();
    }
}

#[test]
#[ignore = "reads outside data"]
fn the_two_real_entries_stand() {
    let shell = shell();
    let verify = |entry| {
        shell.run(&format!("tilewright flood verify data/flood/tiles.txt data/flood/{entry}")).ok()
    };
    let second = verify("entry-20195.txt --compare --time-limit none");
    assert!(second.contains("Total: 20,195 moves; 1,000 right\n"), "{second}");
    assert!(second.ends_with("109 over the optimum\n"), "{second}");
    let other = verify("entry-24490.txt");
    assert!(other.ends_with("Total: 24,490 moves; 390 right, 610 cut\n"), "{other}");
}

#[test]
#[ignore = "reads outside data"]
fn manteuffels_smaller_boards_equal_their_optima() {
    let shell = shell();
    let files = "data/flood/outside/manteuffel/99problems/1[2-4]_*";
    let optima = numbers(
        &shell
            .run(&format!("for f in {files}; do awk 'NF {{ n = $1 }} END {{ print n }}' $f; done"))
            .ok(),
    );
    let answers = shell
        .run(&format!("tilewright flood solve {files} --time-limit none --format json"))
        .records();
    assert!(optima.len() >= 20);
    assert_eq!(
        (column(&answers, "cost"), column(&answers, "lower_bound")),
        (optima.clone(), optima)
    );
}

#[test]
#[ignore = "reads outside data"]
fn the_tile_game_suites_pass_the_referee_with_true_bounds() {
    let shell = shell();
    for suite in ["ladder", "random", "planted", "shapes"] {
        let problems = format!("data/edges/{suite}.jsonl");
        let solve = format!("tilewright edges solve {problems} --time-limit 0.2 -o answers.jsonl");
        let bounds =
            column(&shell.run(&format!("{solve} && cat answers.jsonl")).records(), "lower_bound");
        shell.run(&format!("{REFEREE} edges {problems} answers.jsonl")).ok();
        if suite != "shapes" {
            let best = numbers(&shell.read(&format!("data/edges/{suite}.best")));
            assert_eq!(bounds.len(), best.len());
            assert!(
                bounds.iter().zip(&best).all(|(bound, best)| bound <= best),
                "{suite}: {bounds:?}"
            );
        }
    }
}

#[test]
#[ignore = "reads outside data"]
fn a_puzzle_in_another_edge_order_gets_the_flag_that_solves_it() {
    let shell = shell();
    for command in ["solve", "count"] {
        let ran = shell.run(&format!(
            "tilewright edges {command} data/edges/outside/inf6102/headerless_9.txt"
        ));
        ran.ok();
        assert!(ran.stderr.contains("--edge-order NSWE"), "{}", ran.stderr);
    }
}
