//! `verify`, in both games.

use crate::shell::{HARD_BOARD, Shell, column, records};

#[test]
fn our_own_answers_stand_in_every_format() {
    let shell = Shell::new();
    shell.run("head -3 examples/tiles.txt > boards.txt").ok();
    shell.write("words.txt", "red blue red\ngreen red blue\n");
    let cases: [(_, _, &[_]); 4] = [
        ("flood", "boards.txt --start centre", &["text", "json", "csv", "lines", "ufpr"]),
        ("flood", "words.txt --free", &["text", "json", "csv", "lines"]),
        ("flood", "2x2:0000,0", &["text", "json", "csv", "lines", "ufpr"]),
        ("edges", "examples/tiles-3x3.txt", &["json", "csv"]),
    ];
    for (game, input, formats) in cases {
        for format in formats {
            let solve = format!("tilewright {game} solve {input} --fast --format {format}");
            shell.run(&format!("{solve} | tilewright {game} verify {input} -")).ok();
        }
    }
}

#[test]
fn a_drawn_layout_is_refused_and_not_called_wrong() {
    let shell = Shell::new();
    for input in ["examples/tile-game.json", "examples/puzzle.txt"] {
        shell.run(&format!("tilewright edges solve {input} -o drawn.txt")).ok();
        let verify = format!("tilewright edges verify {input} drawn.txt");
        shell.run(&verify).refused("drawn.txt: line 3: a drawn layout can't be checked");
    }
}

#[test]
fn a_players_moves_are_held_against_the_optimum() {
    let shell = Shell::new();
    let verify =
        |moves| shell.run(&format!("tilewright flood verify 3x1:012,9 '{moves}' --compare"));
    assert!(verify("1 2").ok().ends_with("Board 1: right, 2 moves, optimal\n"));
    assert!(verify("212").ok().ends_with("right, 3 moves, 1 over the optimum of 2\n"));
    assert!(verify("2 1").exits(1).contains("Board 1: wrong, not flooded"));
    verify("gone.txt").refused("gone.txt: No such file");
}

#[test]
fn false_claims_are_wrong() {
    let shell = Shell::new();
    let claims = [
        (r#""cost":2"#, "", "claims a cost of 2, but costs 3"),
        (r#""cost":3,"lower_bound":4"#, "", "claims a lower bound of 4"),
        (r#""cost":3,"lower_bound":2,"optimal":true"#, "", "says optimal is true"),
        (r#""cost":3,"lower_bound":3,"optimal":true"#, "--compare", "but 2 can be reached"),
    ];
    for (claim, flags, cause) in claims {
        shell.write("answer.json", format!(r#"{{"index":1,{claim},"moves":["2","1","2"]}}"#));
        let text =
            shell.run(&format!("tilewright flood verify 3x1:012,9 answer.json {flags}")).exits(1);
        assert!(text.contains(cause), "{text}");
    }
}

#[test]
fn missing_and_stray_answers_are_wrong_unless_a_shard_explains_them() {
    let shell = Shell::new();
    shell.run("head -4 examples/tiles.txt > boards.txt").ok();
    shell.run("tilewright flood solve boards.txt --fast --shard 2/2 -o even.jsonl").ok();
    let verdicts =
        records(&shell.run("tilewright flood verify boards.txt even.jsonl --format json").exits(1));
    assert!(
        verdicts
            .iter()
            .map(|verdict| &verdict["verdict"])
            .eq(["missing", "right", "missing", "right"].iter())
    );
    let verify = "tilewright flood verify boards.txt - --shard 2/2";
    shell.run(&format!("{verify} < even.jsonl")).ok();
    assert!(
        shell
            .run(&format!("cat even.jsonl even.jsonl | {verify}"))
            .exits(1)
            .contains("2 answers with no problem")
    );
}

#[test]
fn a_line_is_cut_only_at_25_moves_and_under_a_true_total() {
    let shell = Shell::new();
    shell.run(&format!("{HARD_BOARD} -o tiles.txt; tilewright flood challenge --fast")).ok();
    let verify = |edit| {
        shell.run(&format!("sed '{edit}' results.txt | tilewright flood verify tiles.txt -"))
    };
    assert!(verify("").ok().contains("Board 1: cut at 25 moves, not flooded"));
    assert!(verify("s/= 25/= 24/").exits(1).contains("the total is given as 24"));
    assert!(verify("1s/.//; s/= 25/= 24/").exits(1).contains("Board 1: wrong"));
    assert!(verify("2d").exits(1).contains("only in a results.txt"));
}

#[test]
fn the_status_is_the_verdict_even_if_nobody_reads_it() {
    let shell = Shell::new();
    shell.write("ids.txt", "2x1:01,1\n".repeat(5000));
    shell.write("moves.txt", "Moves: 1\n".repeat(4999) + "Moves: 0\n");
    shell
        .run(
            "(tilewright flood verify ids.txt moves.txt --format json; echo $? > status) | head -1",
        )
        .ok();
    assert_eq!(shell.read("status"), "1\n");
}

#[test]
fn layouts_are_scored_by_the_rules() {
    let shell = Shell::new();
    let verify = |board: &str, orientation: &str| {
        let answer = format!(r#"{{"board":{board},"orientation":{orientation}}}"#);
        shell.run(&format!(
            "tilewright edges verify examples/tile-game.json '{answer}' --format json"
        ))
    };
    let layouts = [
        ("[[1,2],[3,4]]", "[1,1,1,1]"),
        ("[[1,2],[3,4]]", "[1,1,4,1]"),
        ("[[0,0],[0,0]]", "[1,1,1,1]"),
    ];
    let costs = layouts
        .map(|(board, orientation)| column(&verify(board, orientation).records(), "cost")[0]);
    assert_eq!(costs, [40, 30, 58]);
    assert!(verify("[[1,1],[3,4]]", "[1,1,1,1]").exits(1).contains(r#""verdict":"wrong""#));
}

#[test]
fn a_claimed_bound_is_not_called_checked() {
    let shell = Shell::new();
    shell
        .write("forged.json", r#"{"cost":3,"lower_bound":3,"optimal":true,"moves":["2","1","2"]}"#);
    let verify = "tilewright flood verify 2x2:0112,9 forged.json";
    assert!(shell.run(verify).ok().contains("Checked the cost and not the bound of 1 answer"));
    assert_eq!(shell.run(&format!("{verify} --format json")).records()[0]["bound_checked"], false);
    shell.run(&format!("{verify} --compare")).exits(1);
}
