//! Random problems of every kind that are small enough for brute force.
//!
//! `TILEWRIGHT_CASES` sets how many of them a test tries.

use tilewright_core::random::Random;
use tilewright_edges::{Board, Match, Pin, Pose, Problem, Rules};

const BOARDS: [&str; 14] = [
    "1x1",
    "1x2",
    "1x4",
    "5x1",
    "2x2",
    "2x3",
    "3x2",
    "2x4",
    "3x3",
    "hex:0",
    "hex:1",
    "triangle:2",
    "triangle:3",
    "hex-of-triangles:1",
];
/// Brute force takes problems with up to this many layouts.
const MOST_LAYOUTS: f64 = 4e6;

pub fn cases() -> u64 {
    std::env::var("TILEWRIGHT_CASES").map_or(400, |cases| cases.parse().unwrap())
}

pub fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())]
}

/// A built-in shape, a ring, or sides joined at random, even to the same cell.
fn board(random: &mut Random) -> Board {
    let (cells, sides) = (1 + random.below(6), 3 + random.below(4));
    let seams: Vec<_> = match random.below(4) {
        0 => {
            let mut ends: Vec<_> =
                (0..cells * sides).map(|end| (end / sides, end % sides)).collect();
            random.shuffle(&mut ends);
            ends.as_chunks().0.iter().copied().take(random.below(ends.len())).collect()
        }
        1 => {
            let side = 1 + random.below(sides - 1);
            (0..cells).map(|cell| [(cell, 0), ((cell + 1) % cells, side)]).collect()
        }
        _ => return pick(random, &BOARDS).parse().unwrap(),
    };
    Board::from_seams(cells, sides, seams).unwrap()
}

/// Values that are few or many, tiny or huge or both, and often share a factor.
pub fn palette(random: &mut Random, matching: Match) -> Vec<i32> {
    let (top, factor) = pick(random, &[(2, 1), (10, 1), (10, 6), (100, 1), (1_000_000_001, 1)]);
    let count = pick(random, if matching == Match::Difference { &[2, 5, 50] } else { &[2, 3, 6] });
    let mut values: Vec<_> = (0..count).map(|_| random.below(top) as i32 * factor).collect();
    values.extend(pick(random, &[None, None, Some(0), Some(1_000_000_000)]));
    if matching == Match::Opposite {
        values.extend(values.clone().iter().map(|value| -value));
    }
    values
}

/// Tiles of which some repeat an earlier one, and some look the same when turned.
pub fn tiles(random: &mut Random, count: usize, sides: usize, palette: &[i32]) -> Vec<Vec<i32>> {
    let mut tiles: Vec<Vec<i32>> = vec![];
    for made in 0..count {
        let mut tile: Vec<_> = (0..sides).map(|_| pick(random, palette)).collect();
        match random.below(8) {
            0 if made > 0 => tile.clone_from(&tiles[random.below(made)]),
            1 => tile = (0..sides).map(|side| tile[side % (sides / 2)]).collect(),
            _ => {}
        }
        tile.rotate_left(random.below(sides));
        tiles.push(tile);
    }
    tiles
}

pub fn problem(random: &mut Random, matching: Match) -> Problem {
    let (board, palette) = (board(random), palette(random, matching));
    let (cells, sides) = (board.cells(), board.sides());
    let fewest = if matching == Match::Difference { 1 } else { cells };
    let other_count = fewest + random.below(cells + 4 - fewest);
    let count = pick(random, &[cells, other_count]);

    let mut rules = Rules::new(matching);
    let any_rim = Some(pick(random, &palette));
    rules.rim = pick(random, &[Some(0), Some(0), None, any_rim]);
    rules.turn = random.below(5) > 0;
    let turns = if rules.turn { sides } else { 1 };
    let mut places: Vec<_> = (0..cells).collect();
    random.shuffle(&mut places);
    let pins = pick(random, &[0, 0, 0, 0, 0, 1, 2, cells - 1, cells]).min(count);
    let pin = |(tile, &cell)| Pin { cell, pose: Pose { tile, turn: random.below(turns) } };
    rules.pins = places.iter().take(pins).enumerate().map(pin).collect();

    let choices =
        (rules.pins.len()..cells.min(count)).map(|used| (count.max(cells) - used) * turns);
    if choices.map(|choices| choices as f64).product::<f64>() > MOST_LAYOUTS {
        return problem(random, matching);
    }
    Problem::new(board, tiles(random, count, sides, &palette), rules).unwrap()
}
