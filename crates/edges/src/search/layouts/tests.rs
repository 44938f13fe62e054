//! Seeded tests of the layout searches, by fixed efforts and never by the clock.

use std::num::NonZeroUsize;

use tilewright_core::random::Random;
use tilewright_core::{Budget, Options};

use super::order::Order;
use super::search::has_frame;
use super::*;
use crate::search::messages::patch::{Patch, pool};
use crate::search::messages::{Messages, temperature};
use crate::{Answer, Board, MAX_VALUE, Match, Pin, Pose, Problem, Rules};

fn budget(threads: usize, memory: u64) -> Budget {
    let mut options = Options::default();
    (options.time_limit, options.memory_limit) = (None, Some(memory));
    options.threads = NonZeroUsize::new(threads);
    Budget::start(&options)
}

/// The incumbent checks every layout by the rules, and panics at one that breaks them.
fn answer(problem: &Problem, search: impl FnOnce(&Poses, &Incumbent)) -> Answer {
    let poses = Poses::new(problem);
    let incumbent = Incumbent::new(&poses, &|_| {});
    search(&poses, &incumbent);
    incumbent.into_answer()
}

fn greedy_cost(problem: &Problem) -> u64 {
    answer(problem, |poses, best| first(poses, best, &budget(1, 1 << 30))).cost
}

fn after_round(problem: &Problem, effort: f64) -> u64 {
    answer(problem, |poses, best| round(poses, best, &budget(1, 1 << 30), 0, effort)).cost
}

fn uniform(board: &str, tiles: usize, top: usize, seed: u64) -> Problem {
    let (board, mut random): (Board, _) = (board.parse().unwrap(), Random::new(seed));
    let mut tile = |_| (0..board.sides()).map(|_| random.below(top + 1) as i32).collect();
    let tiles = (0..tiles).map(&mut tile).collect();
    Problem::new(board, tiles, Rules::default()).unwrap()
}

/// Tiles cut from a layout and blurred, then turned and shuffled, with that layout's cost.
fn planted(board: &str, rules: Rules, top: usize, noise: usize, seed: u64) -> (Problem, u64) {
    let (board, mut random): (Board, _) = (board.parse().unwrap(), Random::new(seed));
    let mut tiles = vec![vec![0; board.sides()]; board.cells()];
    for [(cell, side), (other, facing)] in board.seams() {
        let value = 1 + random.below(top) as i32;
        tiles[cell][side] = value;
        tiles[other][facing] = if rules.matching == Match::Opposite { -value } else { value };
    }
    for edge in tiles.iter_mut().flatten().filter(|_| noise > 0) {
        *edge = (*edge + random.below(2 * noise + 1) as i32 - noise as i32).max(0);
    }
    let hidden = Problem::new(board.clone(), tiles.clone(), rules.clone()).unwrap();
    for tile in tiles.iter_mut().filter(|_| rules.turn) {
        tile.rotate_left(random.below(board.sides()));
    }
    random.shuffle(&mut tiles);
    (Problem::new(board, tiles, rules).unwrap(), answer(&hidden, |_, _| {}).cost)
}

/// Any board, rule, rim and pins, with tiles too many or too few, repeated or symmetric.
fn arbitrary(cells: usize, random: &mut Random) -> Problem {
    let sides = [3, 4, 4, 5, 6, 16][random.below(if cells < 5 { 5 } else { 6 })];
    let mut ends: Vec<_> = (0..cells * sides).map(|end| (end / sides, end % sides)).collect();
    random.shuffle(&mut ends);
    let seams = ends.as_chunks().0.iter().copied().filter(|[a, b]| a.0 != b.0);
    let seams: Vec<_> = seams.take(1 + random.below(ends.len())).collect();
    let board = Board::from_seams(cells, sides, seams).unwrap();

    let matching = [Match::Difference, Match::Difference, Match::Equal, Match::Opposite];
    let mut rules = Rules::new(matching[random.below(matching.len())]);
    rules.rim = [Some(0), Some(2), None][random.below(3)];
    rules.turn = random.below(4) > 0;
    let fewest = if rules.matching == Match::Difference { 1 } else { cells };
    let count = fewest.max(cells / 2 + random.below(cells / 2 + 3));
    if random.below(3) == 0 {
        let pose = Pose { tile: random.below(count), turn: usize::from(rules.turn) };
        rules.pins.push(Pin { cell: random.below(cells), pose });
    }
    let top = [0, 1, 4, 99, MAX_VALUE as usize][random.below(5)];
    let low = if rules.matching == Match::Opposite { -(top as i32) / 2 } else { 0 };
    let mut tile = |_| (0..sides).map(|_| low + random.below(top + 1) as i32).collect();
    Problem::new(board, (0..count).map(&mut tile).collect(), rules).unwrap()
}

fn brute_force(poses: &Poses, incumbent: &Incumbent, layout: &mut Vec<Pose>) {
    if layout.len() == poses.board().cells() {
        incumbent.offer(layout);
        return;
    }
    let free = poses.free_tiles().iter().filter(|&&tile| layout.iter().all(|p| p.tile != tile));
    let choices: Vec<_> = match poses.pinned(layout.len()) {
        Some(pin) => vec![pin],
        None => free.flat_map(|&tile| poses.of(tile)).collect(),
    };
    for pose in choices {
        layout.push(pose);
        brute_force(poses, incumbent, layout);
        layout.pop();
    }
}

#[test]
fn a_round_finds_the_optimum_of_tiny_problems() {
    for seed in 0..200 {
        let problem = arbitrary(2 + seed as usize % 2, &mut Random::new(seed));
        let best = answer(&problem, |poses, best| brute_force(poses, best, &mut Vec::new())).cost;
        // Scores are floats, which hold about seven digits.
        assert!(after_round(&problem, 20_000.0) <= best + best / 100_000, "seed {seed}");
    }
}

#[test]
fn every_search_keeps_the_rules_and_the_beam_beats_greed() {
    let (mut greedy_wins, mut beam_wins) = (0, 0);
    for seed in 0..120 {
        let problem = arbitrary(5 + seed as usize % 60, &mut Random::new(seed));
        let (greedy, beam) = (greedy_cost(&problem), after_round(&problem, 1500.0));
        greedy_wins += usize::from(greedy < beam);
        beam_wins += usize::from(beam < greedy);
    }
    assert!(greedy_wins <= 6 && beam_wins >= 60, "{greedy_wins} to {beam_wins}");
}

#[test]
fn more_effort_gives_cheaper_layouts_on_every_shape() {
    let boards = [("16x16", 256), ("12x12", 90), ("hex:5", 91), ("hex-of-triangles:4", 96)];
    for (board, tiles) in boards {
        let problem = uniform(board, tiles, 999, 1);
        let (listed, greedy) = (answer(&problem, |_, _| {}).cost, greedy_cost(&problem));
        let (narrow, wide) = (after_round(&problem, 1000.0), after_round(&problem, 200_000.0));
        assert!(2 * greedy < listed && narrow < greedy && wide < narrow, "{board}");
    }
}

#[test]
fn hidden_layouts_are_rebuilt() {
    let unturned = Rules { turn: false, ..Rules::default() };
    let cases = [
        ("40x50", Rules::default(), 9999, 0),
        ("20x20", Rules::default(), 999, 4),
        ("16x25", Rules::default(), 999, 4),
        ("hex:8", Rules::default(), 999, 10),
        ("15x20", unturned, 999, 4),
        ("12x12", Rules::new(Match::Equal), 60, 0),
        ("6x6", Rules::new(Match::Opposite), 30, 0),
    ];
    for (board, rules, top, noise) in cases {
        let (problem, hidden) = planted(board, rules, top, noise, 1);
        assert!(after_round(&problem, 200_000.0) <= hidden, "{board}");
    }
}

#[test]
fn cut_tiles_show_a_frame_and_random_ones_do_not() {
    let (cut, _) = planted("20x20", Rules::default(), 999, 5, 1);
    assert!(has_frame(&Poses::new(&cut), 80));
    assert!(!has_frame(&Poses::new(&uniform("20x20", 400, 999, 1)), 80));
}

#[test]
fn a_wide_beam_gives_the_same_layout_on_any_number_of_threads() {
    let problem = uniform("7x7", 49, 99, 2);
    let layouts = [1, 2, 3].map(|threads| {
        let budget = budget(threads, 1 << 30);
        let search = |poses: &Poses, best: &Incumbent| {
            Search::new(poses, best, &budget, 0).unwrap().sweep(500_000.0, &budget);
        };
        answer(&problem, search).layout
    });
    assert!(layouts[0] == layouts[1] && layouts[1] == layouts[2]);
}

#[test]
fn with_no_time_limit_the_search_ends_at_the_memory_limit() {
    let problem = uniform("8x8", 64, 99, 3);
    let improved = answer(&problem, |poses, best| improve(poses, best, &budget(2, 4 << 20), 0));
    assert!(improved.cost < greedy_cost(&problem));
}

#[test]
fn a_cancelled_search_stops_with_its_best_layout() {
    let problem = uniform("30x30", 900, 99, 4);
    let (poses, mut options) = (Poses::new(&problem), Options::default());
    options.time_limit = None;
    let cancel = |_: &Answer| options.cancel.cancel();
    let incumbent = Incumbent::new(&poses, &cancel);
    let listed = incumbent.cost();
    improve(&poses, &incumbent, &Budget::start(&options), 0);
    assert!(incumbent.cost() < listed / 4);
}

#[test]
fn the_first_layout_of_a_huge_board_is_cut_short_but_whole() {
    let (problem, mut options) = (uniform("150x150", 22_500, 3, 6), Options::default());
    options.time_limit = Some(std::time::Duration::ZERO);
    let late = answer(&problem, |poses, best| first(poses, best, &Budget::start(&options))).cost;
    assert!(greedy_cost(&problem) < late && late < answer(&problem, |_, _| {}).cost);
}

#[test]
fn every_order_takes_each_cell_once() {
    for seed in 0..40 {
        let mut random = Random::new(seed);
        let board = match seed % 2 {
            0 => arbitrary(80, &mut random).board().clone(),
            _ => Board::rectangle(20, 25).unwrap(),
        };
        let cells: Vec<_> = (0..board.cells()).filter(|_| random.below(30) > 0).collect();
        for order in [Order::Peel, Order::Frame, Order::Grow] {
            let mut ordered = order.of(&board, &cells, 10_000, &mut random);
            ordered.sort_unstable();
            assert_eq!(ordered, cells);
        }
    }
}

#[test]
fn peeling_leaves_a_square_and_growing_makes_one() {
    let (board, cells) = (Board::rectangle(20, 50).unwrap(), Vec::from_iter(0..1000));
    let extent = |cells: &[usize], place: fn(&usize) -> usize| {
        cells.iter().map(place).max().unwrap() - cells.iter().map(place).min().unwrap() + 1
    };
    let size = |cells: &[usize]| (extent(cells, |c| c / 50), extent(cells, |c| c % 50));
    for (order, width) in [(Order::Peel, 1), (Order::Peel, 10_000), (Order::Frame, 1000)] {
        let ordered = order.of(&board, &cells, width, &mut Random::new(0));
        assert_eq!(size(&ordered[1000 - 64..]), (8, 8), "{order:?}");
    }
    assert_eq!(size(&Order::Grow.of(&board, &cells, 1, &mut Random::new(0))[..144]), (12, 12));
}

#[test]
fn prices_reserve_the_tiles_that_the_rim_needs() {
    let (problem, _) = planted("6x6", Rules::default(), 99, 0, 5);
    let (poses, cells) = (Poses::new(&problem), Vec::from_iter(0..36));
    let pool = pool(&poses, 0..36);
    let patch = Patch::new(&poses, &poses.as_listed(), &cells, &pool);
    for messages in [Messages::pooled, Messages::cellwise] {
        let prices = messages(&patch, temperature(&patch), &budget(1, 1 << 30)).prices;
        let mean = |zeros| {
            let has = |kind: &usize| poses.edges(pool[*kind]).iter().filter(|&&e| e == 0).count();
            let kinds: Vec<_> = (0..36).filter(|kind| has(kind) == zeros).collect();
            kinds.iter().map(|&kind| prices[kind]).sum::<f32>() / kinds.len() as f32
        };
        assert!(mean(0) < mean(1) && mean(1) < mean(2));
    }
}
