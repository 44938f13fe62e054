//! `--resume`.

use std::io::Write;

use crate::shell::{Shell, column, records};

const SOLVE: &str = "tilewright flood solve boards.txt --fast -o out.jsonl --resume";

/// Twelve boards, and their answers from an unbroken run.
fn solved() -> (Shell, String) {
    let shell = Shell::new();
    shell.run(&format!("head -12 examples/tiles.txt > boards.txt; {SOLVE}")).ok();
    let whole = shell.read("out.jsonl");
    assert_eq!(column(&records(&whole), "index"), Vec::from_iter(1..=12));
    (shell, whole)
}

#[test]
fn a_killed_run_is_finished_with_nothing_lost_or_doubled() {
    let (shell, whole) = solved();
    let mut solver =
        shell.spawn("tilewright flood solve - --input-format lines --fast -o killed.jsonl");
    let start = shell.run("head -7 boards.txt").ok();
    solver.child().stdin.as_mut().unwrap().write_all(start.as_bytes()).unwrap();
    shell.wait_for_lines("killed.jsonl", 5);
    assert_eq!(solver.signal("KILL").status, None);
    shell.run(&format!("mv killed.jsonl out.jsonl; {SOLVE}")).ok();
    assert_eq!(shell.read("out.jsonl"), whole);
}

#[test]
fn a_file_torn_anywhere_is_finished() {
    let (shell, whole) = solved();
    let line = whole.find('\n').unwrap();
    for length in [0, 1, 9, 10, 30, line - 1, line, line + 1, line + 2, 5 * line, whole.len()] {
        shell.write("out.jsonl", &whole[..length]);
        shell.run(SOLVE).ok();
        assert_eq!(shell.read("out.jsonl"), whole, "torn after {length} bytes");
    }
}

#[test]
fn earlier_answers_stay_and_gaps_and_interrupted_ones_are_solved() {
    let (shell, whole) = solved();
    let marked: Vec<_> =
        whole.lines().map(|line| line.replace('}', r#","earlier":true}"#)).collect();
    let interrupted = marked[1].replace('}', r#","interrupted":true}"#);
    shell.write("out.jsonl", format!("{}\n{interrupted}\n{}\n", marked[0], marked[3]));
    shell.run(SOLVE).ok();
    let answers = records(&shell.read("out.jsonl"));
    let kept: Vec<_> = answers.iter().filter(|answer| answer["earlier"] == true).cloned().collect();
    assert_eq!(
        (column(&answers, "index"), column(&kept, "index")),
        (Vec::from_iter(1..=12), vec![1, 4])
    );
}

#[test]
fn ctrl_c_during_a_resume_loses_no_earlier_answer() {
    let (shell, whole) = solved();
    let mut solver =
        shell.spawn("tilewright flood solve - --input-format lines --fast -o out.jsonl --resume");
    let start = shell.run("head -4 boards.txt").ok();
    solver.child().stdin.as_mut().unwrap().write_all(start.as_bytes()).unwrap();
    crate::shell::wait_until(|| shell.run("grep -q index .tilewright-*").status == Some(0));
    solver.signal("INT").exits(130);
    assert_eq!(shell.read("out.jsonl"), whole);
}

#[test]
fn the_answers_of_another_input_are_refused_and_left_alone() {
    let (shell, whole) = solved();
    shell
        .run("head -11 boards.txt > fewer.txt; (cat fewer.txt; head -1 fewer.txt) > other.txt")
        .ok();
    let others = [
        "fewer.txt",
        "other.txt",
        "other.txt --keep-going",
        "boards.txt --wrap",
        "boards.txt --shard 1/2",
    ];
    for other in others {
        shell.run(&SOLVE.replace("boards.txt", other)).refused("is for another input");
        assert_eq!(shell.read("out.jsonl"), whole);
    }
    shell
        .run("tilewright edges count examples/puzzle.txt -o out.jsonl --resume")
        .refused("another command");
    assert_eq!(shell.run("ls -A | grep -c tilewright").stdout, "0\n");
}

#[test]
fn a_file_that_holds_something_else_is_refused_and_left_alone() {
    let (shell, whole) = solved();
    for other in ["a note", "a note\n", r#"{"r":2,"c":2}"#, &whole.repeat(2)] {
        shell.write("out.jsonl", other);
        shell.run(SOLVE).refused("cannot resume");
        assert_eq!(shell.read("out.jsonl"), other);
    }
    shell.run(&format!("{SOLVE} --format csv")).refused("needs --format json");
}

#[test]
fn shards_and_counts_resume_too() {
    let shell = Shell::new();
    shell
        .run("tilewright edges generate --board 2x2 --match equal --count 9 --seed 1 -o in.jsonl")
        .ok();
    for command in ["solve --fast", "count"] {
        let run = format!("tilewright edges {command} in.jsonl --shard 2/3");
        shell.run(&format!("{run} -o whole.jsonl && head -1 whole.jsonl > out.jsonl")).ok();
        shell.run(&format!("{run} -o out.jsonl --resume && cmp whole.jsonl out.jsonl")).ok();
        assert_eq!(column(&records(&shell.read("out.jsonl")), "index"), [2, 5, 8]);
    }
}

#[test]
fn a_part_of_a_count_is_not_taken_for_the_whole() {
    let (shell, count) = (Shell::new(), "tilewright edges count examples/puzzle.txt -o out.jsonl");
    shell.run(&format!("{count} --part 1/2 && {count} --resume")).refused("only a part of a count");
}
