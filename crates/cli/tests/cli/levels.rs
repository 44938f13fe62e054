//! `flood analyse`, graded packs, and the boards and rules beyond the square grid.

use serde_json::json;

use crate::shell::{Shell, column};

#[test]
fn an_analysis_has_each_first_move_and_the_solutions() {
    let shell = Shell::new();
    shell.write("board.txt", "12\n31\n");
    let [found] = &shell.run("tilewright flood analyse board.txt --format json").records()[..]
    else {
        panic!("one board has one analysis");
    };
    assert_eq!((&found["after"], &found["solutions"]), (&json!({"2": 2, "3": 2}), &json!(4)));
    assert_eq!(found["difficulty"], 0.0);

    let free = shell.run("echo 121 | tilewright flood analyse - --free --format json").records();
    assert_eq!(free[0]["after"], json!({"1@1,2": 0, "2@1,1": 1, "2@1,3": 1}));
    assert!(free[0]["solutions"].is_null());
}

#[test]
fn an_analysis_resumes_only_from_analyses() {
    let shell = Shell::new();
    let analyse = "tilewright flood analyse examples/grid.txt --resume -o";
    shell.run(&format!("{analyse} a.jsonl; cp a.jsonl b.jsonl; {analyse} a.jsonl")).ok();
    assert_eq!(shell.read("a.jsonl"), shell.read("b.jsonl"));
    shell.run("tilewright flood solve examples/grid.txt -o s.jsonl").ok();
    shell.run(&format!("{analyse} s.jsonl")).refused("the answer of another command");
}

#[test]
fn a_graded_pack_holds_what_analyse_finds_under_any_rules() {
    let shell = Shell::new();
    for rules in ["", "--lattice hex --finish 2", "--lattice triangle --free --finish red"] {
        let recipe = "--size 6x6 --colours 4 --moves 4-8 --count 5 --graded --seed 1";
        shell.run(&format!("tilewright flood generate {recipe} {rules} -o pack.jsonl")).ok();
        shell.run("tilewright flood verify pack.jsonl pack.jsonl").ok();
        let pack = shell.run("cat pack.jsonl").records();
        let analyses = shell.run("tilewright flood analyse pack.jsonl --format json").records();
        for key in ["problem", "cost", "difficulty"] {
            assert!(pack.iter().map(|l| &l[key]).eq(analyses.iter().map(|a| &a[key])), "{rules}");
        }
        assert!(pack.is_sorted_by_key(|level| level["difficulty"].as_f64().unwrap()));
        let mut pars = column(&pack, "cost");
        pars.sort_unstable();
        assert_eq!(pars, [4, 5, 6, 7, 8]);
    }
}
