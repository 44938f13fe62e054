//! What layouts cost, and which problems and layouts are refused.

use tilewright_core::Result;
use tilewright_edges::{Board, Match, Pin, Pose, Problem, Rules, verify};

const TILES: [[i32; 4]; 4] = [[1, 2, 7, 9], [3, 6, 5, 2], [2, 2, 3, 8], [4, 3, 0, 1]];

fn example(change: impl FnOnce(&mut Vec<Vec<i32>>, &mut Rules)) -> Result<Problem> {
    let (mut tiles, mut rules) = (TILES.map(Vec::from).to_vec(), Rules::default());
    change(&mut tiles, &mut rules);
    Problem::new(Board::rectangle(2, 2)?, tiles, rules)
}

fn turned(turns: [usize; 4]) -> Vec<Option<Pose>> {
    turns.into_iter().enumerate().map(|(tile, turn)| Some(Pose { tile, turn })).collect()
}

fn pin(cell: usize, tile: usize) -> Pin {
    Pin { cell, pose: Pose { tile, turn: 0 } }
}

#[test]
fn the_example_costs_what_the_contest_says() {
    let problem = example(|_, _| {}).unwrap();
    assert_eq!(verify(&problem, &turned([0; 4])), Ok(40));
    assert_eq!(verify(&problem, &turned([0, 0, 3, 0])), Ok(30));
    assert_eq!(verify(&problem, &[None; 4]), Ok(58));
}

#[test]
fn a_layout_that_breaks_a_rule_is_refused() {
    let problem = example(|_, rules| {
        (rules.matching, rules.turn, rules.pins) = (Match::Equal, false, vec![pin(0, 0)]);
    });
    let cause = |layout: &[_]| verify(problem.as_ref().unwrap(), layout).unwrap_err().to_string();
    let [a, b, c, d] = turned([0; 4])[..] else { unreachable!() };
    assert_eq!(cause(&[a, b, c]), "the layout has 3 cells, but the board has 4");
    assert_eq!(cause(&[a, b, c, c]), "tile 3 is used twice");
    assert_eq!(cause(&[b, a, c, d]), "tile 1 has left its pin");
    assert_eq!(cause(&[a, b, c, Some(pin(0, 4).pose)]), "there is no tile 5 among 4");
    assert!(cause(&[a, None, c, d]).starts_with("cell 2 is empty"));
    assert!(cause(&turned([0, 1, 0, 0])).ends_with("tiles may not turn"));
}

#[test]
fn a_bad_problem_is_refused_with_its_cause() {
    type Change = fn(&mut Vec<Vec<i32>>, &mut Rules);
    let changes: [(Change, _); 9] = [
        (|tiles, _| tiles.clear(), "there are no tiles"),
        (|tiles, _| tiles[1].push(1), "tile 2 has 5 edges"),
        (|tiles, _| tiles[2][1] = -1, "tile 3, edge 2: -1 is negative"),
        (|tiles, _| tiles[0][0] = 1_000_000_001, "tile 1, edge 1: 1000000001 is over the limit"),
        (|_, rules| rules.rim = Some(-1), "rim: -1 is negative"),
        (|_, rules| rules.pins = vec![pin(0, 0), pin(0, 1)], "pins 1 and 2 clash over cell 1"),
        (|_, rules| rules.pins = vec![pin(0, 2), pin(1, 2)], "pins 1 and 2 clash over tile 3"),
        (|_, rules| rules.pins = vec![pin(4, 0)], "pin 1: there is no cell 5"),
        (|tiles, rules| (_, *rules) = (tiles.pop(), Rules::new(Match::Equal)), "a matching puzzle"),
    ];
    for (change, cause) in changes {
        let error = example(change).unwrap_err();
        assert!(error.cause().starts_with(cause), "{error}");
    }
}

#[test]
fn the_fingerprint_follows_the_problem_but_not_its_name() {
    let plain = example(|_, _| {}).unwrap();
    assert_eq!(plain.clone().with_name("named").fingerprint(), plain.fingerprint());
    let variants = [
        Ok(plain),
        example(|tiles, _| tiles.swap(0, 1)),
        example(|_, rules| rules.rim = None),
        example(|_, rules| rules.turn = false),
        example(|_, rules| rules.matching = Match::Equal),
        example(|_, rules| rules.pins = vec![pin(0, 0)]),
    ];
    let prints = variants.map(|problem| problem.unwrap().fingerprint());
    assert_eq!(std::collections::BTreeSet::from(prints).len(), 6);
}
