//! What goes wrong around a run: Ctrl-C, pipes, disks, and outputs that are inputs.

use std::io::{BufRead, BufReader};

use crate::shell::{HARD_BOARD, Shell, column, records};

#[test]
fn ctrl_c_writes_the_best_answers_so_far() {
    let shell = Shell::new();
    shell.run(&format!("{HARD_BOARD} --count 3 -o hard.txt")).ok();
    let inputs = "examples/grid.txt hard.txt";
    let solve = format!("tilewright flood solve {inputs} --time-limit none -j 1 -o out.json");
    let interrupted_run = |_| {
        shell.write("out.json", "");
        let solver = shell.spawn(&solve);
        shell.wait_for_lines("out.json", 1);
        solver.signal("INT").exits(130);
        records(&shell.read("out.json"))
    };
    // Nothing shows when the second search has begun, and a signal before that rightly skips it.
    let answers = (0..20).map(interrupted_run).find(|answers| answers.len() > 1).unwrap();
    assert_eq!(column(&answers, "index"), [1, 2]);
    assert!(answers[0].get("interrupted").is_none() && answers[1]["interrupted"] == true);

    shell.run(&format!("tilewright flood solve {inputs} --fast -o out.json --resume")).ok();
    let resumed = records(&shell.read("out.json"));
    assert_eq!(column(&resumed, "index"), [1, 2, 3, 4]);
    assert!(resumed[0] == answers[0] && resumed[1].get("interrupted").is_none());
}

#[test]
fn ctrl_c_leaves_the_challenge_with_a_line_for_every_board() {
    let shell = Shell::new();
    shell.run(&format!("{HARD_BOARD} --count 4 -o tiles.txt")).ok();
    let mut solver = shell.spawn("tilewright flood challenge -j 1");
    let mut printed = BufReader::new(solver.child().stdout.take().unwrap()).lines();
    assert_eq!(printed.next().unwrap().unwrap(), "4 boards of 60x60, 9 colours");
    solver.signal("INT").exits(130);
    assert!(shell.read("results.txt").ends_with("\nTotal Moves = 100\n"));
}

#[test]
fn ctrl_c_ends_a_wait_for_input() {
    let shell = Shell::new();
    let mut prompt = shell.spawn("tilewright edges prompt");
    let mut printed = BufReader::new(prompt.child().stdout.take().unwrap()).lines();
    printed.next().unwrap().unwrap();
    prompt.signal("INT").exits(130);

    let solver = shell.spawn("tilewright flood solve examples/grid.txt - -o out.json");
    shell.wait_for_lines("out.json", 1);
    solver.signal("INT").exits(130);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let shell = Shell::new();
    let generate = "tilewright flood generate --size 6x6 --colours 3 --seed 1 --count 99999999999";
    shell
        .run(
            "tilewright edges generate --board 5x5 --match equal --colours 2 --seed 1 -o easy.json",
        )
        .ok();
    let endless = [
        generate.to_owned(),
        format!("{generate} --format lines | tilewright flood solve - --format json"),
        "tilewright edges count easy.json --list".into(),
    ];
    for script in endless {
        let ran = shell.run(&format!("({script}; echo $? > status) | head -1"));
        assert_eq!(
            (ran.ok().lines().count(), &*ran.stderr, &*shell.read("status")),
            (1, "", "0\n")
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let shell = Shell::new();
    let commands = [
        "flood solve examples/grid.txt",
        "flood challenge examples/tiles.txt --fast",
        "flood generate --size 5x5 --colours 3",
        "flood verify examples/grid.txt 1",
        "edges solve examples/tile-game.json",
        "edges count examples/puzzle.txt --list",
    ];
    for command in commands {
        shell
            .run(&format!("tilewright {command} -o /dev/full"))
            .refused("/dev/full: cannot write: No space");
        shell
            .run(&format!("tilewright {command} > /dev/full"))
            .refused("standard output: cannot write");
    }
    shell.run("tilewright --help > /dev/full").refused("cannot write");
}

#[test]
fn a_failed_write_leaves_the_earlier_results() {
    let shell = Shell::new();
    shell.write("examples/results.txt", "earlier");
    let before = shell.run("ls -A examples").ok();
    let script = "trap '' XFSZ; ulimit -f 4; tilewright flood challenge examples/tiles.txt --fast";
    shell.run(script).refused("results.txt: cannot write");
    assert_eq!(shell.read("examples/results.txt"), "earlier");
    assert_eq!(shell.run("ls -A examples").ok(), before);
}

#[test]
fn an_output_is_never_an_input_under_any_name() {
    let shell = Shell::new();
    shell.run("head -1 examples/tiles.txt > in.txt; ln -s in.txt soft.svg; ln in.txt hard").ok();
    shell.run("cp in.txt results.txt; echo 0 > hints").ok();
    let commands = [
        "flood solve in.txt -o ./in.txt",
        "flood solve examples/grid.txt in.txt -o hard",
        "flood solve - -o soft.svg < in.txt",
        "flood draw in.txt -o soft.svg",
        "flood verify examples/grid.txt in.txt -o in.txt",
        "flood challenge in.txt -o hard",
        "flood challenge results.txt",
        "edges solve examples/puzzle.txt --hints hints -o hints",
    ];
    for command in commands {
        shell.run(&format!("tilewright {command}")).refused("this is an input");
    }
    shell.run("head -1 examples/tiles.txt | cmp - in.txt && cmp in.txt results.txt").ok();
}

#[test]
fn bad_input_leaves_the_output_as_it_was() {
    let shell = Shell::new();
    shell.write("bad.txt", "123\n12\n");
    shell.write("earlier.csv", "an earlier and longer file\n".repeat(20));
    for flags in ["-o earlier.csv", "-o earlier.csv --keep-going", "-o new.json"] {
        shell.run(&format!("tilewright flood solve bad.txt {flags}")).refused("bad.txt: line 2");
    }
    assert!(
        shell.read("earlier.csv").starts_with("an earlier") && !shell.path("new.json").exists()
    );
    shell.run("tilewright flood solve examples/grid.txt -o earlier.csv").ok();
    assert_eq!(shell.read("earlier.csv").lines().count(), 2);
}

#[test]
fn users_text_is_neither_a_formula_nor_an_escape_sequence() {
    let shell = Shell::new();
    shell
        .write("sly.json", r#"{"name":"=HYPERLINK(1)\u001b[2J\u009b","board":[["a","@\u001bb"]]}"#);
    for format in ["text", "json", "csv", "lines", "ufpr"] {
        let ran = shell.run(&format!("tilewright flood solve sly.json --format {format}"));
        let shown = ran.stdout.clone() + &ran.stderr;
        assert!(!shown.contains(['\u{1b}', '\u{9b}']), "{shown:?}");
    }
    shell.write("sly.json", r#"{"name":"=HYPERLINK(1)","board":[["a","@b"]]}"#);
    let row = shell.run("tilewright flood solve sly.json --format csv").ok();
    assert!(row.contains(",'=HYPERLINK(1),") && row.contains(",'@b,"), "{row}");
    let ran = shell.run("tilewright flood solve \"$(printf '\\033[2Jgone')\"");
    ran.refused(r"\u{1b}[2Jgone: No such file");
}
