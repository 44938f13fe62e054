//! Counts in parts, and packs of matching puzzles.

use crate::shell::Shell;

const SQUARES: &str = "tilewright edges generate --board 3x3 --match opposite --seed 1";

#[test]
fn only_all_the_parts_of_one_plan_are_merged() {
    let shell = Shell::new();
    shell.run(&format!("{SQUARES} --colours 2 --count 2 -o two.json")).ok();
    for (part, file) in [("1/2", "a"), ("2/2", "b"), ("2/3", "c")] {
        shell.run(&format!("tilewright edges count two.json --part {part} -o {file}.json")).ok();
    }
    let whole = shell.run("tilewright edges count two.json --format json").ok();
    assert_eq!(shell.run("tilewright edges merge b.json a.json --format json").ok(), whole);
    shell.write("d.json", shell.read("b.json").replace("\"plan\":\"", "\"plan\":\"0"));
    shell.write("whole.json", whole);
    for (files, cause) in [
        ("a.json", "problem 1: part 2/2 is missing"),
        ("a.json b.json a.json", "part 1/2 is given twice"),
        ("a.json c.json", "part 2/3 does not fit"),
        ("a.json d.json", "part 2/2 does not fit"),
        ("a.json whole.json", "whole.json: line 1: this is a whole count"),
        ("two.json", "two.json: line 1: this is not a count"),
    ] {
        let refusal = shell.run(&format!("! tilewright edges merge {files} 2>&1")).ok();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn named_halves_read_back_in_every_format() {
    let shell = Shell::new();
    for format in ["json", "text", "csv"] {
        let generate =
            format!("{SQUARES} --symbols 'cat,barn owl,fox,é' --unique --format {format}");
        assert!(shell.run(&generate).ok().contains("barn owl/head"));
        let count = format!("{generate} | tilewright edges count - --format json");
        assert_eq!(shell.run(&count).records()[0]["distinct"], 1, "{format}");
    }
}

#[test]
fn a_graded_pack_rises_and_can_be_solved() {
    let shell = Shell::new();
    let generate = format!("{SQUARES} --count 6 --graded");
    let pack = shell.run(&generate).records();
    let ratings = Vec::from_iter(pack.iter().map(|level| level["difficulty"].as_f64().unwrap()));
    assert!(ratings.is_sorted() && ratings[0] < ratings[5], "{ratings:?}");
    let answers = shell.run(&format!("{generate} | tilewright edges solve - --format json"));
    assert!(answers.records().iter().all(|answer| answer["cost"] == 0));
}
