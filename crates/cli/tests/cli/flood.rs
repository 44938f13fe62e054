//! `flood challenge`, `solve`, `generate` and `draw`.

use serde_json::json;

use crate::shell::{HARD_BOARD, Shell, column};

#[test]
fn the_challenge_writes_results_beside_its_input() {
    let shell = Shell::new();
    shell.run("mkdir entry; head -20 examples/tiles.txt > entry/tiles.txt").ok();
    let printed = shell.run("tilewright flood challenge entry/tiles.txt").ok();
    let optima = column(
        &shell.run("tilewright flood solve entry/tiles.txt --format json").records(),
        "cost",
    );
    let total = format!("Total Moves = {}", optima.iter().sum::<u64>());
    assert_eq!(
        printed,
        format!("20 boards of 14x14, 6 colours\nWrote entry/results.txt: all optimal\n{total}\n")
    );
    let results = shell.read("entry/results.txt");
    let lines = results.strip_suffix(&format!("{total}\n")).unwrap().lines();
    assert!(lines.map(|line| line.len() as u64).eq(optima));
    shell.run("tilewright flood verify entry/tiles.txt entry/results.txt").ok();
}

#[test]
fn the_challenge_cuts_a_long_line_with_a_warning() {
    let shell = Shell::new();
    let ran = shell.run(&format!("{HARD_BOARD} -o tiles.txt; tilewright flood challenge --fast"));
    assert!(
        ran.ok().ends_with("Total Moves = 25\n")
            && ran.stderr.starts_with("warning: board 1 takes")
    );
    assert_eq!(shell.read("results.txt").lines().next().unwrap().len(), 25);
}

#[test]
fn a_bad_challenge_names_its_fault_and_leaves_the_results() {
    let shell = Shell::new();
    shell.write("results.txt", "earlier");
    let cases = [
        ("true", "", "tiles.txt: No such file"),
        (": > tiles.txt", "", "tiles.txt: "),
        ("sed '700s/.$//' examples/tiles.txt > tiles.txt", "", "tiles.txt: line 700"),
        ("sed '9s/./?/5' examples/tiles.txt > tiles.txt", "", "tiles.txt: line 9, column 5"),
        ("cp examples/tiles.txt .", "--start 15,1", "is off the 14x14 board"),
    ];
    for (setup, flags, cause) in cases {
        shell.run(&format!("{setup}; tilewright flood challenge {flags}")).refused(cause);
        assert_eq!(shell.read("results.txt"), "earlier");
    }
}

#[test]
fn the_flags_set_the_rules() {
    let shell = Shell::new();
    shell.write("row.txt", "01010\n");
    shell.write("checks.txt", "12\n21\n");
    let cases = [
        ("row.txt", 4),
        ("row.txt --start center", 2),
        ("row.txt --start 1,2", 3),
        ("row.txt --wrap", 2),
        ("row.txt --free", 2),
        ("checks.txt", 2),
        ("checks.txt --diagonal", 1),
    ];
    for (arguments, cost) in cases {
        let answers =
            shell.run(&format!("tilewright flood solve {arguments} --format json")).records();
        assert_eq!(column(&answers, "cost"), [cost], "{arguments}");
        assert_eq!(answers[0].get("at").is_some(), arguments.contains("--free"));
    }
}

#[test]
fn a_limit_on_moves_is_answered() {
    let shell = Shell::new();
    let winnable = |arguments| {
        shell.run(&format!("tilewright flood solve {arguments} --format json")).records()[0]
            .get("winnable")
            .cloned()
    };
    assert_eq!(winnable("3x3:123456789,7"), Some(json!(false)));
    assert_eq!(winnable("3x3:123456789,7 --moves-left 8"), Some(json!(true)));
    assert_eq!(winnable("examples/grid.txt"), None);
    shell.run("tilewright flood solve '12x12#abc'").refused("seed");
}

#[test]
fn answers_are_written_in_other_programs_formats() {
    let shell = Shell::new();
    let written =
        |format| shell.run(&format!("tilewright flood solve 3x1:012,9 --format {format}")).ok();
    assert_eq!(["lines", "ufpr", "tatham"].map(written), ["1 2\n", "2\n1 2\n", "3x1:012,2\n"]);
}

#[test]
fn boards_are_in_colour_only_where_colour_is_wanted() {
    let shell = Shell::new();
    let is_coloured = |variables: &str, flags: &str| {
        shell
            .run(&format!("{variables} tilewright flood solve examples/grid.txt {flags}"))
            .ok()
            .contains('\u{1b}')
    };
    assert!(is_coloured("CLICOLOR_FORCE=1", ""));
    assert!(!is_coloured("", "") && !is_coloured("CLICOLOR_FORCE=1 NO_COLOR=1", ""));
    assert!(!is_coloured("CLICOLOR_FORCE=1", "-o out.txt; cat out.txt"));
}

#[test]
fn generated_boards_read_back_the_same_in_every_format() {
    let shell = Shell::new();
    let costs = |format| {
        let generate = "tilewright flood generate --size 7x7 --colors 4 --count 5 --seed 3";
        let script =
            format!("{generate} --format {format} | tilewright flood solve - --format json");
        column(&shell.run(&script).records(), "cost")
    };
    let expected = costs("text");
    assert_eq!(expected.len(), 5);
    for format in ["json", "csv", "lines", "ufpr", "tatham"] {
        assert_eq!(costs(format), expected, "{format}");
    }
}

#[test]
fn a_drawn_seed_is_reported_and_gives_the_same_boards_again() {
    let shell = Shell::new();
    let generate = "tilewright flood generate --size 9x9 --colours 6";
    let first = shell.run(generate);
    let seed = first.stderr.strip_prefix("note: using").unwrap();
    assert_eq!(shell.run(&format!("{generate} {seed}")).ok(), first.ok());
    assert_ne!(shell.run(generate).ok(), first.ok());
}

#[test]
fn the_example_challenge_is_what_its_seed_generates() {
    let generate =
        "tilewright flood generate --size 14x14 --colours 6 --count 1000 --seed 19 --format lines";
    Shell::new().run(&format!("{generate} | cmp - examples/tiles.txt")).ok();
}

#[test]
fn levels_come_with_solutions_at_their_par() {
    let shell = Shell::new();
    shell
        .run("tilewright flood generate --size 6x6 --colours 4 --moves 5 --count 3 -o levels.jsonl")
        .ok();
    let verdicts =
        shell.run("tilewright flood verify levels.jsonl levels.jsonl --compare --format json");
    assert_eq!(
        (column(&verdicts.records(), "best"), column(&verdicts.records(), "excess")),
        (vec![5; 3], vec![0; 3])
    );
}

#[test]
fn a_drawn_board_reads_back_as_a_screenshot() {
    let shell = Shell::new();
    shell.run("tilewright flood draw examples/tiles.txt --index 3 --unsolved -o board.png").ok();
    let cost = |input| {
        column(
            &shell.run(&format!("tilewright flood solve {input} --format json")).records(),
            "cost",
        )
    };
    assert_eq!(cost("board.png"), cost("examples/tiles.txt --shard 3/1000"));
    shell
        .run("tilewright flood draw examples/grid.txt -o a.gif && head -c 6 a.gif | grep -q GIF89a")
        .ok();
    shell.run("tilewright flood draw examples/grid.txt -o a.bmp").refused("svg");
    shell
        .run("tilewright flood draw examples/grid.txt -o a.svg --index 2")
        .refused("no board 2 among 1");
}
