//! Many problems: their order, their indices, bad ones among them, and streams.

use std::io::{BufRead, BufReader, Write};

use crate::shell::{Shell, column, records};

const MIXED: &str = "[[1,2],[2,3]]\n[[1,2],[3]]\n[[1,2,3]]\n";

#[test]
fn indices_run_across_inputs_and_shards_divide_them() {
    let shell = Shell::new();
    shell.run("head -5 examples/tiles.txt > five.txt").ok();
    let solve = "tilewright flood solve five.txt 2x2:0110,3 five.txt --fast --format json";
    let whole = shell.run(solve).records();
    assert_eq!(column(&whole, "index"), Vec::from_iter(1..=11));
    for part in 1..=3 {
        let shard = shell.run(&format!("{solve} --shard {part}/3")).records();
        assert!(shard.iter().eq(whole.iter().skip(part - 1).step_by(3)));
    }
    assert_eq!(shell.run(&format!("{solve} --shard 12/12")).ok(), "");
}

#[test]
fn fast_gives_the_same_bytes_on_any_number_of_threads_and_from_a_pipe() {
    let shell = Shell::new();
    let alone = shell.run("tilewright flood solve examples/tiles.txt --fast --threads 1").ok();
    assert!(alone.starts_with("1,000 boards of 14x14, 6 colours\n"));
    assert_eq!(
        shell.run("cat examples/tiles.txt | tilewright flood solve - --fast -j 5").ok(),
        alone
    );
}

#[test]
fn a_bad_problem_ends_a_batch_after_the_answers_before_it() {
    let shell = Shell::new();
    shell.write("boards.jsonl", MIXED);
    let ran = shell.run("tilewright flood solve boards.jsonl --format json");
    assert_eq!(column(&records(&ran.refused("boards.jsonl: line 2")), "index"), [1]);
}

#[test]
fn keep_going_reports_each_bad_problem_and_answers_the_rest() {
    let shell = Shell::new();
    shell.write("boards.jsonl", MIXED);
    let ran = shell.run(
        "tilewright flood solve boards.jsonl gone.txt examples/grid.txt --keep-going --format json",
    );
    ran.refused("gone.txt: No such file");
    ran.refused("2 boards refused, 3 boards answered");
    assert_eq!(column(&records(&ran.refused("boards.jsonl: line 2")), "index"), [1, 3, 5]);

    let good = shell.read("examples/tile-game.json");
    shell.write("problems.jsonl", format!("{good}{}{good}", good.replace('9', "-9")));
    let ran = shell.run("tilewright edges solve problems.jsonl --keep-going --format json");
    assert_eq!(column(&records(&ran.refused("problems.jsonl: line 2")), "index"), [1, 3]);
}

#[test]
fn an_answer_leaves_while_the_input_is_still_open() {
    let shell = Shell::new();
    let mut solver = shell.spawn("tilewright edges solve - --format json");
    let mut answers = BufReader::new(solver.child().stdout.take().unwrap()).lines();
    for index in 1..=3 {
        let problem = shell.read("examples/tile-game.json");
        solver.child().stdin.as_mut().unwrap().write_all(problem.as_bytes()).unwrap();
        assert_eq!(records(&answers.next().unwrap().unwrap())[0]["index"], index);
    }
    solver.finish().ok();
}

#[test]
fn the_opening_line_counts_a_long_file_and_the_start_of_a_long_stream() {
    let shell = Shell::new();
    shell.write("ids.txt", "2x2:0110,3\n".repeat(4999) + "3x2:012012,3\n");
    let opening = |script: &str| shell.run(&format!("{script} --fast | head -1")).ok();
    assert_eq!(
        opening("tilewright flood solve ids.txt"),
        "5,000 boards of 2x2 to 2x3, 2 to 3 colours\n"
    );
    assert_eq!(
        opening("tilewright flood solve - < ids.txt"),
        "At least 4,096 boards of 2x2, 2 colours\n"
    );
}

#[test]
fn timings_appear_only_with_stats() {
    let shell = Shell::new();
    let solve = "tilewright flood solve examples/grid.txt --format json";
    assert!(shell.run(solve).records()[0].get("seconds").is_none());
    assert!(shell.run(&format!("{solve} --stats")).records()[0]["seconds"].is_f64());
}

#[test]
fn an_extension_that_we_do_not_write_is_warned_of() {
    let shell = Shell::new();
    let solve = |flags| shell.run(&format!("tilewright flood solve 2x2:0112,9 {flags}")).stderr;
    assert!(solve("-o model.mzn").starts_with("warning: .mzn is not written here"));
    assert_eq!(["-o a.txt", "-o a.7", "-o a.mzn --format json"].map(solve), ["", "", ""]);
}

#[test]
fn excel_gets_a_byte_order_mark_and_scripts_do_not() {
    let shell = Shell::new();
    shell.write("in.json", r#"{"name":"é;=1+1;b","board":[[1,2]]}"#);
    let plain = shell.run("tilewright flood solve in.json -o plain.csv");
    assert!(plain.stderr.contains("--format excel"), "{plain:?}");
    shell.run("tilewright flood solve in.json -o excel.csv --format excel").ok();
    assert_eq!(shell.read("excel.csv"), format!("\u{feff}{}", shell.read("plain.csv")));
    assert!(!shell.read("plain.csv").contains(";="));
    shell.run("tilewright flood verify in.json excel.csv").ok();
}
