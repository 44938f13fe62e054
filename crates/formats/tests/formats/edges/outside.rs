//! Other people's puzzles, read with no flags, and what is known of them.

use tilewright_core::Options;
use tilewright_edges::{Match, Problem, count, verify};
use tilewright_formats::edges::read;
use tilewright_formats::edges::{read_answers, read_hints, to_json};

use super::{options, problem, read_all, score};
use crate::files::{input, outside_text};

fn text(path: &str) -> String {
    outside_text(&format!("edges/outside/{path}"))
}

fn unlimited() -> Options {
    let mut options = Options::default();
    options.time_limit = None;
    options
}

fn layouts(problem: &Problem) -> u64 {
    count(problem, &unlimited()).unwrap().count.to_string().parse().unwrap()
}

#[test]
#[ignore = "reads outside data"]
fn the_suites_are_written_back_as_they_are() {
    for suite in ["ladder", "random", "planted", "shapes"] {
        let text = outside_text(&format!("edges/{suite}.jsonl"));
        let (problems, notes) = read_all(&text, "");
        assert_eq!(problems.len(), text.lines().count());
        assert!(
            notes.is_empty() || suite == "planted" && notes.contains("planted_cost"),
            "{notes}"
        );
        for (problem, line) in problems.into_iter().zip(text.lines()) {
            let tiles = |json: &str| {
                serde_json::from_str::<serde_json::Value>(json).unwrap()["tiles"].take()
            };
            assert_eq!(tiles(&to_json(&problem.unwrap())), tiles(line));
        }
    }
}

#[test]
#[ignore = "reads outside data"]
fn puzzles_have_their_known_counts() {
    #[rustfmt::skip]
    let known = [
        ("owen/set1/pieces_03x03.txt", 16), ("owen/set1/pieces_04x03.txt", 32), ("owen/set1/pieces_04x04.txt", 36),
        ("owen/set1/pieces_05x05.txt", 16), ("owen/set1/pieces_06x04.txt", 8), ("owen/set1/pieces_06x06.txt", 260),
        ("inf6102/eternity_trivial_A.txt", 4), ("inf6102/eternity_trivial_B.txt", 4), ("inf6102/eternity_A.txt", 4),
        ("inf6102/headerless_4.txt", 4),
        ("tetravex/test_input1.txt", 1), ("tetravex/test_input2.txt", 1), ("tetravex/test_input3.txt", 0),
        ("tetravex/test_input6.txt", 1), ("tetravex/test_input7.txt", 2), ("tetravex/test_input9.txt", 1),
        ("tetravex/0_5x5.txt", 1), ("tetravex/10_6x6.txt", 1),
        ("scramble/scsq_wizards.csv", 4), ("scramble/nifty_ocean.txt", 4), ("scramble/nifty_turtles_rand.txt", 4),
        ("scramble/nifty_cola.txt", 8), ("scramble/nifty_tens.txt", 16), ("scramble/nifty_dogs.txt", 16),
        ("scramble/nifty_dogs_solved.txt", 16), ("scramble/nifty_dogs_almost_solved.txt", 16),
        ("scramble/insects_signed.txt", 4), ("scramble/nlouman.csv", 16), ("scramble/knifflig.csv", 148),
        ("scramble/butterflies.csv", 8), ("scramble/ultimate_4x4.csv", 48), ("scramble/so5057072.csv", 0),
        ("shapes/drive_ya_nuts.txt", 6),
    ];
    for (path, known) in known {
        assert_eq!(layouts(&problem(&text(path), "")), known, "{path}");
    }
    assert_eq!(layouts(&problem(&text("tetravex/test_input3.txt"), "no-pins")), 1);
    assert_eq!(layouts(&problem(&text("inf6102/headerless_9.txt"), "order=NSWE")), 4);
    assert_eq!(layouts(&problem(&text("inf6102/headerless_16.txt"), "order=NSWE")), 0);
}

#[test]
#[ignore = "reads outside data"]
fn larger_sets_get_their_rules() {
    for (path, board) in [
        ("meta2010/meta_10x10.txt", "10x10"),
        ("meta2010/meta_12x12.txt", "12x12"),
        ("meta2010/meta_14x14.txt", "14x14"),
        ("meta2010/meta_16x16.txt", "16x16"),
        ("macmahon/squares_6x4.txt", "6x4"),
        ("shapes/macmahon_triangles.txt", "hex-of-triangles:2"),
    ] {
        let flags = format!("board={board} match=equal rim=0 order=clockwise");
        assert_eq!(problem(&text(path), ""), problem(&text(path), &flags), "{path}");
    }
    let (binary, plain) = (
        problem(&text("binary-csv/meta_16x16.csv"), ""),
        problem(&text("meta2010/meta_16x16.txt"), ""),
    );
    assert_eq!((binary.rules().matching, binary.rules()), (Match::Equal, plain.rules()));
    assert!(
        binary
            .tiles()
            .zip(plain.tiles())
            .all(|(a, b)| a.repeat(2).windows(4).any(|turned| turned == b))
    );
}

#[test]
#[ignore = "reads outside data"]
fn a_list_in_another_order_says_so() {
    let list = text("inf6102/headerless_9.txt");
    assert_eq!(layouts(&problem(&list, "")), 0);
    assert_eq!(super::misreads::better(&list, "").unwrap(), "edge_order=NSWE");
    assert!(read_all(text("inf6102/headerless_16.txt"), "").1.contains("edge_order=NSWE"));
}

#[test]
#[ignore = "reads outside data"]
fn stored_boards_have_their_scores() {
    for (name, conflicts) in [("A", 0), ("B", 0), ("C", 7), ("D", 10), ("E", 14)] {
        let puzzle = problem(&text(&format!("inf6102/eternity_{name}.txt")), "");
        let claim = read_answers(input(text(&format!("inf6102/solution{name}.txt"))))
            .unwrap()
            .next()
            .unwrap()
            .unwrap();
        assert_eq!(
            (verify(&puzzle, &claim.layout(&puzzle).unwrap()), claim.cost),
            (Ok(conflicts), Some(conflicts))
        );
    }
    for size in [
        "03x03", "04x03", "04x04", "05x05", "06x04", "06x06", "07x07", "08x05", "08x08", "09x09",
        "10x10",
    ] {
        let pieces = text(&format!("owen/set1/pieces_{size}.txt"));
        for flags in [String::new(), format!("board={}x{}", &size[3..], &size[..2])] {
            assert_eq!(
                score(&problem(&pieces, &flags), text(&format!("owen/set1/solutions_{size}.txt"))),
                Ok(0),
                "{size}"
            );
        }
    }
    let dogs = problem(&text("scramble/nifty_dogs.txt"), "");
    assert_eq!(score(&dogs, text("scramble/nifty_dogs_solved.txt")), Ok(0));
    assert_eq!(score(&dogs, text("scramble/nifty_dogs_almost_solved.txt")), Ok(8));
}

#[test]
#[ignore = "reads outside data"]
fn hints_hold_in_the_solution_that_they_came_from() {
    let mut hinted = options("");
    hinted.pins = read_hints(input(text("owen/set1/hints_06x06.txt"))).unwrap();
    let puzzle =
        read(input(text("owen/set1/pieces_06x06.txt")), &hinted).unwrap().next().unwrap().unwrap();
    assert_eq!(puzzle.rules().pins.len(), 1);
    assert_eq!(score(&puzzle, text("owen/set1/solutions_06x06.txt")), Ok(0));
}
