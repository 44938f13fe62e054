//! Drawing for people who play along, lay cards or print.

use crate::shell::Shell;

const CARDS: &str = "\
butterfly/head,dragonfly/tail,butterfly/tail,dragonfly/head
dragonfly/head,butterfly/tail,dragonfly/tail,butterfly/head
";

#[test]
fn long_symbols_are_cut_to_fit_the_terminal_and_listed_in_full() {
    let shell = Shell::new();
    shell.write("cards.csv", CARDS.repeat(3));
    let text = shell.run("tilewright edges solve cards.csv --board 2x3").ok();
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    assert!(text.contains('┼') && text.contains("butt/head = butterfly/head"), "{text}");
}

#[test]
fn hexagons_and_triangles_are_sketched_in_their_shape_and_free_games_have_rulers() {
    let shell = Shell::new();
    shell.write("board.txt", "RG\nBR\n");
    let sketch = |rules: &str| shell.run(&format!("tilewright flood solve board.txt {rules}")).ok();
    assert!(sketch("--lattice hex").contains("\nR G\n B R\n"));
    assert!(sketch("--lattice hex-columns").contains("\nR\n  G\nB\n  R\n"));
    assert!(sketch("--lattice triangle").contains("\nR> <G\n<B R>\n"));
    assert!(sketch("--free").contains("\n  1 2\n1 R G\n2 B R\n"));
}

#[test]
fn steps_and_cut_outs_are_written_and_a_flag_without_effect_is_refused() {
    let shell = Shell::new();
    shell.write("cards.csv", CARDS);
    shell.run("tilewright flood draw examples/grid.txt --steps -o steps.svg").ok();
    assert!(shell.read("steps.svg").contains(">8. "));
    let draw = "tilewright edges draw cards.csv --board 1x2";
    let print = format!("{draw} --cut-out --tile-size 2in --paper letter -o cards.pdf");
    assert_eq!(shell.run(&format!("{print} && head -c 4 cards.pdf")).ok(), "%PDF");
    shell.run(&format!("{print} --pictures .")).refused("no picture named \"butterfly\"");
    shell.run(&format!("{draw} --paper a4 -o cards.pdf")).refused("--paper needs --cut-out");
    shell.run(&format!("{draw} --pace 0 -o cards.gif")).refused("--pace");
}

#[test]
fn a_doubted_screenshot_says_how_to_save_and_correct_its_reading() {
    let shell = Shell::new();
    let (row, odd) = ("red,green,blue,yellow,red,blue\n", "blue,red,pink,green,yellow,green\n");
    let other = "green,yellow,red,blue,green,yellow\n";
    shell.write("board.csv", [row, other, odd, other, row, other].concat());
    shell.run("tilewright flood draw board.csv --unsolved -o shot.png").ok();
    let ran = shell.run("tilewright flood draw shot.png --unsolved -o read.json");
    assert!(
        ran.stderr.contains("row 3, column 3") && ran.stderr.contains("--unsolved -o board.json")
    );
    let solve = |file: &str| {
        shell.run(&format!("tilewright flood solve {file} --format lines | wc -w")).ok()
    };
    assert_eq!(solve("read.json"), solve("board.csv"));
}
