//! Seeded small puzzles of every kind. Most are cut from a layout, so that there is much to count.

use tilewright_core::random::Random;

use crate::{Board, Match, Pin, Pose, Problem, Recipe, Rules, generate};

const BOARDS: [&str; 10] = [
    "1x1",
    "1x3",
    "2x2",
    "2x3",
    "4x2",
    "3x3",
    "hex:1",
    "triangle:2",
    "triangle:3",
    "hex-of-triangles:1",
];

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())]
}

/// A built-in shape, a torus, or sides joined at random, even within a cell.
fn board(random: &mut Random) -> Board {
    let (cells, sides) = (1 + random.below(5), 3 + random.below(4));
    match random.below(8) {
        0 => {
            let mut ends: Vec<_> =
                (0..cells * sides).map(|end| (end / sides, end % sides)).collect();
            random.shuffle(&mut ends);
            let seams = ends.as_chunks().0.iter().copied().take(random.below(ends.len()));
            Board::from_seams(cells, sides, seams).unwrap()
        }
        1 => {
            let (rows, cols) = pick(random, &[(1, 2), (2, 2), (2, 3)]);
            let east = |cell| [(cell, 1), (cell / cols * cols + (cell + 1) % cols, 3)];
            let south = |cell| [(cell, 2), ((cell + cols) % (rows * cols), 0)];
            let seams = (0..rows * cols).flat_map(|cell| [east(cell), south(cell)]);
            Board::from_seams(rows * cols, 4, seams).unwrap()
        }
        _ => pick(random, &BOARDS).parse().unwrap(),
    }
}

/// A puzzle cut from a hidden layout.
pub fn cut(board: Board, rules: Rules, colours: usize, seed: u64) -> Problem {
    let recipe = Recipe { rules, colours: Some(colours), ..Recipe::new(board) };
    let mut options = tilewright_core::Options::default();
    options.seed = seed;
    generate(&recipe, &options).unwrap().next().unwrap().unwrap()
}

/// A puzzle without pins. Few colours make for repeated tiles, and tiles that look alike turned.
pub fn unpinned(random: &mut Random) -> Problem {
    let board = board(random);
    let mut rules = Rules::new(pick(random, &[Match::Equal, Match::Opposite]));
    (rules.rim, rules.turn) =
        (pick(random, &[None, Some(0), Some(0), Some(1)]), random.below(4) > 0);
    let fewest = if board.cells() > 6 { 3 } else { 1 };
    let whole = cut(board.clone(), rules.clone(), fewest + random.below(3), random.bits());
    let mut tiles: Vec<_> = whole.tiles().map(<[i32]>::to_vec).collect();
    if random.below(4) == 0 {
        // Now the rim's colour lies inside too.
        tiles.iter_mut().flatten().filter(|edge| edge.abs() == 2).for_each(|edge| *edge = 0);
    }
    for _ in 0..pick(random, &[0, 0, 0, 1, 2]) {
        tiles.push(tiles[random.below(tiles.len())].clone());
    }
    for _ in 0..pick(random, &[0, 0, 0, 1, 3]) {
        let tile = random.below(tiles.len());
        tiles[tile][random.below(board.sides())] = random.below(4) as i32;
    }
    Problem::new(board, tiles, rules).unwrap()
}

/// The same puzzle with some pins, mostly taken from `layout`.
pub fn pinned(problem: &Problem, layout: &[Pose], random: &mut Random) -> Problem {
    let (mut rules, mut cells) = (problem.rules().clone(), Vec::from_iter(0..layout.len()));
    random.shuffle(&mut cells);
    cells.truncate(pick(random, &[1, 1, 2, layout.len()]));
    rules.pins = cells.iter().map(|&cell| Pin { cell, pose: layout[cell] }).collect();
    if rules.turn && random.below(5) == 0 {
        rules.pins[0].pose.turn = random.below(problem.board().sides());
    }
    let tiles = problem.tiles().map(<[i32]>::to_vec).collect();
    Problem::new(problem.board().clone(), tiles, rules).unwrap()
}

/// The same puzzle with its tiles listed in another order, and in other turns if they may turn.
pub fn relisted(problem: &Problem, random: &mut Random) -> Problem {
    let (mut rules, sides) = (problem.rules().clone(), problem.board().sides());
    let mut places = Vec::from_iter(0..problem.tiles().len());
    random.shuffle(&mut places);
    let turns =
        Vec::from_iter(places.iter().map(|_| random.below(if rules.turn { sides } else { 1 })));
    let mut tiles = vec![vec![]; places.len()];
    for (tile, edges) in problem.tiles().enumerate() {
        tiles[places[tile]] = edges.to_vec();
        tiles[places[tile]].rotate_right(turns[tile]);
    }
    for Pin { pose, .. } in &mut rules.pins {
        *pose = Pose { tile: places[pose.tile], turn: (pose.turn + turns[pose.tile]) % sides };
    }
    Problem::new(problem.board().clone(), tiles, rules).unwrap()
}
