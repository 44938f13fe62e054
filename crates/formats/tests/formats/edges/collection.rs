//! Other people's matching puzzles, and what is published of them. The counts of the small files
//! are held where their formats are tested.

use std::fs::File;

use tilewright_edges::{Part, Problem, count, count_with, solve};
use tilewright_formats::edges::{ReadOptions, read};

use super::suites::path;
use crate::unhurried;

fn puzzle(name: &str) -> Problem {
    puzzle_with(name, ReadOptions::default())
}

fn puzzle_with(name: &str, options: ReadOptions) -> Problem {
    let file = File::open(path("outside").join(name)).expect("the outside data is there");
    read(file, &options).unwrap().next().unwrap().unwrap()
}

#[test]
#[ignore = "reads outside data"]
fn the_distinct_solutions_are_the_known_ones() {
    #[rustfmt::skip]
    let known = [
        ("scramble/scsq_wizards.csv", 1), ("scramble/nifty_ocean.txt", 1),
        ("scramble/nifty_turtles_rand.txt", 1), ("scramble/nifty_cola.txt", 1),
        ("scramble/nifty_tens.txt", 4), ("scramble/nifty_dogs.txt", 2),
        ("scramble/insects_signed.txt", 1), ("scramble/nlouman.csv", 2),
        ("scramble/knifflig.csv", 37), ("scramble/butterflies.csv", 2),
        ("scramble/ultimate_4x4.csv", 12), ("scramble/so5057072.csv", 0),
        ("tetravex/test_input7.txt", 1), ("shapes/drive_ya_nuts.txt", 1),
        ("owen/set1/pieces_06x06.txt", 65),
    ];
    for (name, distinct) in known {
        let found = count(&puzzle(name), &unhurried(2)).unwrap();
        assert_eq!((found.distinct, found.complete), (distinct, true), "{name}");
    }
}

#[test]
#[ignore = "reads outside data"]
fn macmahons_squares_have_106624_layouts_in_three_parts() {
    let squares = puzzle("macmahon/squares_6x4.txt");
    let part =
        |index| count_with(&squares, &unhurried(2), Part::new(index, 3).unwrap(), None).unwrap();
    let parts = [0, 1, 2].map(part);
    assert!(parts.iter().all(|part| part.complete && part.distinct > 0));
    assert_eq!(parts.iter().map(|part| part.distinct).sum::<u64>(), 53_312);
    assert_eq!(parts.iter().filter_map(|part| part.count.to_u64()).sum::<u64>(), 106_624);
}

#[test]
#[ignore = "reads outside data"]
fn the_fewest_mismatches_are_proven() {
    let mut unpinned = ReadOptions::default();
    unpinned.ignore_pins = true;
    let known = [
        (puzzle("scramble/so5057072.csv"), 1),
        (puzzle_with("tetravex/test_input3.txt", unpinned), 0),
        (puzzle("inf6102/eternity_B.txt"), 0),
        (puzzle("owen/set1/pieces_08x05.txt"), 0),
        (puzzle("shapes/macmahon_triangles.txt"), 0),
    ];
    for (problem, fewest) in known {
        let answer = solve(&problem, &unhurried(2));
        assert_eq!((answer.cost, answer.lower_bound), (fewest, fewest));
    }
    let pinned = solve(&puzzle("tetravex/test_input3.txt"), &unhurried(1));
    assert!(pinned.optimal() && pinned.cost > 0 && pinned.reason.is_some());
}

/// The course's best boards have 7, 10 and 14 conflicts, and `producer_trie` leaves 24 to 28.
#[test]
#[ignore = "reads outside data"]
fn the_fast_pass_beats_the_published_boards() {
    let mut options = unhurried(1);
    options.fast = true;
    let published = [
        ("inf6102/eternity_C.txt", 7),
        ("inf6102/eternity_D.txt", 10),
        ("inf6102/eternity_E.txt", 14),
        ("meta2010/meta_16x16.txt", 24),
    ];
    for (name, best) in published {
        let cost = solve(&puzzle(name), &options).cost;
        assert!(cost <= best, "{name}: {cost}");
    }
}
