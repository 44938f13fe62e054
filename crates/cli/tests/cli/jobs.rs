//! Jobs that are stopped from outside, or that get in each other's way.

use std::io::Write;

use crate::shell::{HARD_BOARD, Running, Shell, records, wait_until};

const ENDLESS: &str = "tilewright flood solve boards.txt --time-limit none -j 2 -o out.jsonl";

/// A board that is answered at once, and then one that never is.
fn easy_and_hard() -> Shell {
    let shell = Shell::new();
    let hard = HARD_BOARD.replace("lines", "json");
    shell.run(&format!("(echo '[[1,2]]'; {hard}) > boards.txt")).ok();
    shell
}

fn started(shell: &Shell, line: &str) -> Running {
    let running = shell.spawn(line);
    shell.wait_for_lines("out.jsonl", 1);
    running
}

#[test]
fn a_stopped_job_saves_its_answers_and_dies_by_the_signal() {
    for (name, number) in [("TERM", 15), ("HUP", 1)] {
        let shell = Shell::new();
        shell.run(&format!("{HARD_BOARD} > tiles.txt")).ok();
        let job = shell.spawn("tilewright flood challenge");
        wait_until(|| shell.run("ls .tilewright-*").status == Some(0));
        assert_eq!(job.signal(name).signal, Some(number));
        assert!(shell.read("results.txt").ends_with("Total Moves = 25\n"));
        assert_eq!(shell.run("ls -A | grep -c tilewright").stdout, "0\n");
    }
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let shell = Shell::new();
    let mut job = shell.spawn("nohup tilewright flood solve - -o out.jsonl");
    for answers in 1..=3 {
        job.child().stdin.as_mut().unwrap().write_all(b"{\"board\":[[1,2]]}\n").unwrap();
        shell.wait_for_lines("out.jsonl", answers);
        job.send("HUP");
    }
    job.finish().ok();
}

#[test]
fn a_second_run_on_one_file_is_refused() {
    let shell = easy_and_hard();
    let first = started(&shell, ENDLESS);
    for flags in ["--fast", "--fast --resume"] {
        shell.run(&format!("{ENDLESS} {flags}")).refused("another run is writing this file");
    }
    first.signal("INT").exits(130);
    assert_eq!(records(&shell.read("out.jsonl"))[0]["cost"], 1);
}

#[test]
fn a_resumed_answer_keeps_the_cheaper_solution_and_the_higher_bound() {
    for (game, recipe) in [("flood", "--size 30 --colours 8"), ("edges", "--board 9x9")] {
        let shell = Shell::new();
        shell.run(&format!("tilewright {game} generate {recipe} --seed 1 -o in.json")).ok();
        let solve = format!("tilewright {game} solve in.json");
        let hasty = shell.run(&format!("{solve} --time-limit 0 --format json")).records().remove(0);
        let mut good = shell.run(&format!("{solve} --fast --format json")).records().remove(0);
        let cost = good["cost"].as_u64().unwrap();
        assert!(cost < hasty["cost"].as_u64().unwrap());
        good["lower_bound"] = (cost - 1).into();

        for (is_interrupted, flag) in [(true, ""), (false, "--improve")] {
            good["interrupted"] = is_interrupted.into();
            good["earlier"] = true.into();
            shell.write("out.jsonl", format!("{good}\n"));
            let ran = shell.run(&format!("{solve} --time-limit 0 -o out.jsonl --resume {flag}"));
            assert!(ran.stderr.contains("1 answer still unproven: --resume --improve"), "{ran:?}");
            let now = records(&shell.read("out.jsonl")).remove(0);
            assert!(now["cost"].as_u64() <= Some(cost) && now["earlier"].is_null(), "{now}");
            assert_eq!(now["lower_bound"], cost - 1);
        }
    }
}
