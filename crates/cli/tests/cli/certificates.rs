//! `--certificate`, `check` and `export`.

use crate::shell::{Shell, column, records};

const SOLVE: &str =
    "tilewright flood solve boards.txt -j1 -o out.jsonl --resume --certificate proofs";

/// Six boards, and their certificates from an unbroken run.
fn certified() -> (Shell, String) {
    let shell = Shell::new();
    shell.run(&format!("head -6 examples/tiles.txt > boards.txt; {SOLVE}")).ok();
    let whole = shell.read("proofs");
    (shell, whole)
}

#[test]
fn shards_join_into_exactly_the_input() {
    let (shell, _) = certified();
    shell.run("for k in 1 2; do tilewright flood solve boards.txt --shard $k/2 --certificate $k; done").ok();
    let check = |files: &str, flags: &str| {
        shell.run(&format!("cat {files} | tilewright check - --input boards.txt {flags}"))
    };
    let verdicts = check("2 1", "--format json").records();
    assert_eq!(column(&verdicts, "index"), [2, 4, 6, 1, 3, 5]);
    assert_eq!(
        column(&verdicts, "lower_bound").iter().sum::<u64>(),
        column(&records(&shell.read("out.jsonl")), "cost").iter().sum::<u64>()
    );
    assert!(
        check("1", "")
            .exits(1)
            .contains("Problem 2: refused: this problem of the input has no certificate")
    );
    assert!(check("1 2 1", "").exits(1).ends_with("6 confirmed, 3 refused, 0 undecided\n"));
    assert!(check("1 2", "--wrap").exits(1).contains("another problem than the input's"));
}

#[test]
fn resuming_makes_what_is_missing_from_either_file() {
    let (shell, whole) = certified();
    let answers = shell.read("out.jsonl");
    for (kept, proven) in [(3, 1), (1, 3), (4, 0), (4, 2)] {
        shell.write("out.jsonl", &answers[..answers.len() * kept / 4]);
        shell.write("proofs", &whole[..whole.len() * proven / 4]);
        shell.run(SOLVE).ok();
        assert_eq!(shell.read("proofs"), whole);
    }
    // One that fits is kept as it is, and not made again.
    let marked = whole.replacen("{\"layers\"", "{ \"layers\"", 1);
    shell.write("proofs", &marked);
    shell.run(SOLVE).ok();
    assert!(marked != whole && shell.read("proofs") == marked);
}

#[test]
fn a_certificate_that_shows_no_optimum_says_so() {
    let shell = Shell::new();
    let said =
        shell.run("tilewright flood solve examples/grid.txt --free --certificate proofs 2>&1").ok();
    assert!(said.contains("the certificate of board 1 shows"), "{said}");
    let verdict = &shell
        .run("tilewright check proofs --input examples/grid.txt --free --format json")
        .records()[0];
    assert!(verdict["verdict"] == "confirmed" && verdict["optimal"] == false, "{verdict}");
}

#[test]
fn a_limit_or_a_bad_file_never_exits_0() {
    let (shell, whole) = certified();
    let hurried = shell.run("tilewright check proofs --time-limit 0").exits(1);
    assert!(hurried.contains("Problem 6: undecided"), "{hurried}");
    shell.write("cut", &whole[..whole.len() - 5]);
    assert!(shell.run("tilewright check cut").exits(1).contains("Problem 6: refused"));
    shell.run("tilewright check out.jsonl").refused("not a certificate");
    shell.run("tilewright check /dev/null").refused("no certificates");
}

#[test]
fn no_file_is_overwritten_by_mistake() {
    let (shell, whole) = certified();
    shell.run("tilewright flood solve boards.txt --certificate boards.txt").refused("is an input");
    shell
        .run("tilewright flood challenge boards.txt --certificate results.txt")
        .refused("one file");
    shell.run("echo 12 3 4 5x | tilewright edges solve - --certificate proofs").exits(2);
    assert_eq!(shell.read("proofs"), whole);
}

#[test]
fn an_export_needs_a_format_that_the_game_has() {
    let shell = Shell::new();
    shell.run("tilewright flood export examples/grid.txt -o a.cnf").refused("--at-most");
    shell.run("tilewright flood export examples/grid.txt -o a.lp").refused("only the Tile Game");
    shell.run("tilewright edges export examples/tile-game.json -o a.txt").refused(".cnf");
    shell.run("tilewright edges export examples/tile-game.json -o a.cnf --at-most 17").ok();
    assert!(shell.read("a.cnf").contains("c 2: cell 1,1 holds tile 1 in orientation 2\n"));
}
