//! `edges solve`, `prompt`, `count`, `generate` and `draw`, and the commands of neither game.

use crate::shell::{Shell, column};

/// The tiles of the 2x2 example, each from its south edge.
const VALUES: &str = "7 9 1 2  5 2 3 6  3 8 2 2  0 1 4 3";

#[test]
fn the_prompt_asks_for_each_value_and_ends_with_the_score() {
    let printed =
        Shell::new().run(&format!("printf '%s\\n' {VALUES} | tilewright edges prompt")).ok();
    let ask = |n| format!("Enter Value For Tile {}, Space {}:", n / 4 + 1, n % 4 + 1);
    assert!(printed.lines().take(16).eq((0..16).map(ask)));
    assert!(["a", "b", "c", "d"].iter().all(|name| printed.contains(&format!(" {name} "))));
    assert!(printed.ends_with("\nScore: 18\n"));
}

#[test]
fn the_prompt_refuses_a_bad_value_or_an_early_end_on_a_pipe() {
    let shell = Shell::new();
    let prompt = |values| {
        shell.run(&format!("printf '%s\\n' {values} | tilewright edges prompt --board 1x1"))
    };
    prompt("1 2 x 4").refused("line 3: tile 1, space 3: \"x\" is not a whole number");
    prompt("1 -2 3 4").refused("space 2");
    prompt("1 2 3").refused("the input ended before tile 1, space 4");
    assert!(prompt("1 2 3 4").ok().ends_with("Score: 10\n"));
}

#[test]
fn text_shows_left_out_tiles_empty_cells_and_the_gap() {
    let shell = Shell::new();
    shell.write("tiles.txt", "9 9 9 9\n1 0 1 1\n8 8 8 8\n");
    let solve = |flags| shell.run(&format!("tilewright edges solve {flags}")).ok();
    assert!(solve("tiles.txt --board 1x2 --match difference").contains(
        "Left out, at a cost of 3: #2\nSeams 1, rim 51, tiles left out 3\nNo layout avoids 3 "
    ));
    assert_eq!(solve("tiles.txt --board 2x2 --match difference --no-turn").matches('#').count(), 3);
    shell.run("tilewright edges generate --board 30x30 --seed 1 -o large.json").ok();
    let large = solve("large.json --time-limit 0");
    assert!(large.contains("unproven (lower bound ") && large.contains(", gap "), "{large}");
    assert_eq!(large.matches('/').count(), 900);
}

#[test]
fn every_shape_is_drawn_with_all_its_tiles_and_edges() {
    let shell = Shell::new();
    for (board, tiles, sides) in
        [("2x3", 6, 4), ("hex:1", 7, 6), ("triangle:3", 9, 3), ("hex-of-triangles:1", 6, 3)]
    {
        let generate =
            format!("tilewright edges generate --board {board} --colours 1 --no-turn --seed 1");
        let text = shell
            .run(&format!("{generate} | tilewright edges solve - | tail -n +4 | grep -v Seams"))
            .ok();
        assert_eq!(
            (text.matches('#').count(), text.matches('0').count()),
            (tiles, tiles * sides),
            "{text}"
        );
    }
}

#[test]
fn a_mismatch_is_marked_and_the_odd_symbol_named() {
    let shell = Shell::new();
    shell.write("odd.json", r#"{"r":1,"c":2,"match":"equal","tiles":[[0,1,0,0],[0,0,0,2]]}"#);
    let text = shell.run("tilewright edges solve odd.json").ok();
    assert!(text.contains("1 mismatch, optimal\nNo perfect layout exists: "), "{text}");
    assert!(text.contains(" 1 x 2 ") || text.contains(" 2 x 1 "), "{text}");
}

#[test]
fn listed_layouts_are_perfect_and_parts_add_up() {
    let shell = Shell::new();
    shell.run("tilewright edges generate --board 3x3 --match equal --colours 3 --seed 1 -o puzzle.json").ok();
    let count = "tilewright edges count puzzle.json --format json";
    let mut layouts = shell.run(&format!("{count} --list")).records();
    let whole = layouts.pop().unwrap();
    assert!(layouts.len() > 1 && whole["distinct"] == layouts.len() && whole["complete"] == true);
    shell.write("layout.json", layouts[1].to_string());
    assert!(
        shell
            .run("tilewright edges verify puzzle.json layout.json")
            .ok()
            .ends_with("right, cost 0\n")
    );
    let parts = shell.run(&format!("for k in 1 2 3; do {count} --part $k/3; done")).records();
    assert_eq!(whole["count"], column(&parts, "count").iter().sum::<u64>());
}

#[test]
fn a_count_past_64_bits_is_exact_and_one_cut_short_says_so() {
    let shell = Shell::new();
    let generate = "tilewright edges generate --match equal --seed 1";
    shell.run(&format!("{generate} --board 5x5 --colours 1 --rim free -o same.json")).ok();
    for format in ["json", "csv"] {
        let line = shell.run(&format!("tilewright edges count same.json --format {format}")).ok();
        assert!(line.contains("15511210043330985984000000,"), "25! is not in {line}");
    }
    let script = format!(
        "{generate} --board 12x12 --colours 5 | tilewright edges count - --time-limit 0.05"
    );
    assert!(shell.run(&script).ok().ends_with("the count was cut short\n"));
}

#[test]
fn a_unique_puzzle_has_one_solution_in_every_format() {
    let shell = Shell::new();
    for format in ["json", "text", "csv"] {
        let generate =
            format!("tilewright edges generate --board 3x3 --unique --seed 1 --format {format}");
        let counts =
            shell.run(&format!("{generate} | tilewright edges count - --format json")).records();
        assert_eq!(column(&counts, "distinct"), [1], "{format}");
    }
}

#[test]
fn a_layout_is_drawn() {
    let shell = Shell::new();
    let ran = shell.run("tilewright edges draw examples/tile-game.json -o layout.svg");
    assert_eq!((&*ran.ok(), &*ran.stderr), ("", "note: wrote layout.svg: cost 18, optimal\n"));
    assert!(shell.read("layout.svg").contains("<svg"));
}

#[test]
fn completions_and_the_man_page_cover_the_commands() {
    let shell = Shell::new();
    for script in ["completions bash", "completions zsh", "completions fish", "man"] {
        let text = shell.run(&format!("tilewright {script}")).ok().replace('\\', "");
        assert!(text.contains("challenge") && text.contains("edge-order"), "{script}");
    }
    shell.run("tilewright").refused("Usage");
    shell.run("tilewright flood solve - --threads 0").refused("--threads");
}
