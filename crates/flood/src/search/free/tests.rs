//! The free game's search, against a plain one that tries every colour on every cell.

use std::collections::HashSet;
use std::num::NonZeroUsize;

use tilewright_core::random::Random;
use tilewright_core::{Budget, Options};

use super::centre::Eccentricities;
use super::graph::Graph;
use super::layers::{Layers, Limits};
use super::proof::Proof;
use crate::search::incumbent::Incumbent;
use crate::search::regions::Regions;
use crate::{Board, Lattice, Move, Problem, Rules, solve, verify};

const CASES: usize = 300;

fn board(rows: usize, cols: usize, cells: Vec<u8>) -> Board {
    let names: Vec<String> = (0..6).map(|colour| colour.to_string()).collect();
    Board::new(rows, cols, cells, names).unwrap()
}

fn free(rows: usize, cols: usize, cells: Vec<u8>, rules: Rules) -> Option<Problem> {
    Problem::new(board(rows, cols, cells), Rules { free: true, ..rules }).ok()
}

fn row(cells: &str) -> Problem {
    free(1, cells.len(), cells.bytes().map(|cell| cell - b'0').collect(), Rules::default()).unwrap()
}

fn random_board(rows: usize, cols: usize, colours: usize, seed: u64) -> Problem {
    let mut random = Random::new(seed);
    let cells = (0..rows * cols).map(|_| random.below(colours) as u8).collect();
    free(rows, cols, cells, Rules::default()).unwrap()
}

/// A small board under any rules. Thin ones and those with holes most often need several seeds.
fn small_board(random: &mut Random) -> Option<Problem> {
    let sizes =
        [(1, 9, 4), (1, 11, 0), (2, 4, 3), (2, 5, 0), (2, 6, 6), (3, 3, 0), (3, 4, 4), (4, 4, 3)];
    let (rows, cols, hole_in) = sizes[random.below(sizes.len())];
    let (colours, mut last) = (3 + random.below(2), 0);
    let cell = |_| {
        last = (last + 1 + random.below(colours - 1)) % colours;
        if random.below(hole_in) == 1 { Board::HOLE } else { last as u8 }
    };
    let cells = (0..rows * cols).map(cell).collect();
    let problem = if random.below(4) == 0 {
        // Nearly a tree, with loops, repeats and islands as they come.
        let size = rows * cols;
        let links: Vec<_> = (1..size + 2).map(|n| (n % size, random.below(n.min(size)))).collect();
        let graph = board(1, size, cells).with_links(links).unwrap();
        Problem::new(graph, Rules { free: true, ..Rules::default() }).ok()?
    } else {
        let (wrap, diagonal) = (random.below(4) == 0, random.below(4) == 0);
        let lattice = Lattice::ALL[random.below(Lattice::ALL.len())];
        free(rows, cols, cells, Rules { lattice, wrap, diagonal, ..Rules::default() })?
    };
    // Islands take more moves, and brute force would take too long.
    let cells = problem.board().cells.iter().filter(|&&cell| cell != Board::HOLE).count();
    match random.below(2) {
        _ if cells > if is_one_piece(&problem) { 11 } else { 7 } => None,
        0 => Some(problem),
        _ => problem.with_finish(&random.below(colours + 1).to_string()).ok(),
    }
}

/// The fewest moves, by breadth-first search over grids.
fn brute_force(problem: &Problem) -> usize {
    let (start, finish) = (problem.board().cells.clone(), problem.finish().map(|finish| finish.0));
    let colours: HashSet<u8> =
        start.iter().copied().filter(|&c| c != Board::HOLE).chain(finish).collect();
    let count = |cells: &[u8]| {
        colours.iter().filter(|&colour| cells.contains(colour) || finish == Some(*colour)).count()
    };
    // Each round allows one more move, and drops grids with more colours than moves can remove.
    let wins_in = |moves: &usize| {
        let mut grids = HashSet::from([start.clone()]);
        for left in (0..*moves).rev() {
            let next = grids.iter().flat_map(|grid| {
                let areas = areas(problem, grid).into_iter();
                let moves = areas.flat_map(|area| colours.iter().map(move |&c| (area.clone(), c)));
                moves.map(|(area, colour)| recoloured(grid, &area, colour))
            });
            grids = next.filter(|grid| count(grid) <= left + 1).collect();
        }
        grids.iter().any(|grid| count(grid) == 1)
    };
    (0..).find(wins_in).unwrap()
}

fn areas(problem: &Problem, grid: &[u8]) -> Vec<Vec<usize>> {
    let mut seen: Vec<bool> = grid.iter().map(|&cell| cell == Board::HOLE).collect();
    let area = |first: usize| {
        let (mut area, mut stack) = (Vec::new(), vec![first]);
        while let Some(cell) = stack.pop() {
            if grid[cell] == grid[first] && !std::mem::replace(&mut seen[cell], true) {
                area.push(cell);
                problem.contacts().around(cell, |other| stack.push(other));
            }
        }
        area
    };
    (0..grid.len()).map(area).filter(|area| !area.is_empty()).collect()
}

fn recoloured(grid: &[u8], area: &[usize], colour: u8) -> Vec<u8> {
    let mut grid = grid.to_vec();
    area.iter().for_each(|&cell| grid[cell] = colour);
    grid
}

fn unhurried(threads: usize) -> Options {
    let mut options = Options::default();
    (options.time_limit, options.threads) = (None, NonZeroUsize::new(threads));
    options
}

fn is_one_piece(problem: &Problem) -> bool {
    let classic = problem.started_at(problem.start_cell());
    Problem::new(problem.board().clone(), *classic.rules()).is_ok()
}

/// The moves that the proof finds by itself, without the solutions of the other searches, which
/// could hide a fault. It starts from the bound `known`, and perhaps from the cost of one more.
fn by_proof_alone(problem: &Problem, known: usize, is_last_target: bool) -> Vec<Move> {
    let (board, budget) = (Regions::new(problem), Budget::start(&unhurried(1)));
    let (graph, best) = (Graph::<2>::new(&board), Incumbent::new(&|_, _| {}));
    let mut proof = Proof::new(&graph, &budget);
    let at = |region| Some(problem.board().place(board.cell(region)));
    best.raise(known);
    if is_last_target {
        best.offer(vec![Move::from(board.colour(0)); known + 1]);
    }
    while proof.advance(&best, |moves| {
        best.offer(moves.into_iter().map(|(r, colour)| Move { colour, at: at(r) }).collect());
    }) {}
    assert_eq!(verify(problem, &best.moves()), Ok(best.bound() as u64), "{problem:?}");
    best.moves()
}

#[test]
fn small_boards_under_all_rules_are_proven_at_the_cost_of_brute_force() {
    let mut random = Random::new(1);
    let (mut in_islands, mut in_several_places) = (0, 0);
    for problem in std::iter::repeat_with(|| small_board(&mut random)).flatten().take(CASES) {
        let (answer, fewest) = (solve(&problem, &unhurried(1)), brute_force(&problem));
        assert_eq!([answer.cost, answer.lower_bound], [fewest as u64; 2], "{problem:?}");
        if !is_one_piece(&problem) {
            in_islands += 1;
        } else if fewest > 0 {
            let (board, budget) = (Regions::new(&problem), Budget::start(&unhurried(1)));
            assert!(Eccentricities::new(&board, &budget).radius() <= fewest);
            assert_eq!(by_proof_alone(&problem, 1, false).len(), fewest, "{problem:?}");
            in_several_places +=
                usize::from(answer.moves.iter().any(|m| m.at != answer.moves[0].at));
        }
    }
    assert!(in_islands >= 30 && in_several_places >= 20, "{in_islands} {in_several_places}");
}

/// Boards past brute force, where the test of coverage does most of the proof's work.
#[test]
fn coverage_drops_no_blob_that_an_optimal_solution_needs() {
    let mut random = Random::new(2);
    for _ in 0..3 * CASES {
        let (rows, cols) = [(2, 12), (3, 9), (4, 7), (6, 6)][random.below(4)];
        let (colours, lattice) = (3 + random.below(3), Lattice::ALL[random.below(4)]);
        let cells = (0..rows * cols).map(|_| random.below(colours) as u8).collect();
        let problem = free(rows, cols, cells, Rules { lattice, ..Rules::default() }).unwrap();
        let problem = problem.finished_in(problem.board().get(0, random.below(2 * cols)));

        let (board, budget) = (Regions::new(&problem), Budget::start(&unhurried(1)));
        let (graph, plain) = (Graph::<2>::new(&board), Incumbent::new(&|_, _| {}));
        Layers::new(&graph, &budget).search(usize::MAX, Limits::NONE, &plain, drop);
        for is_last_target in [false, true] {
            let moves = by_proof_alone(&problem, plain.bound(), is_last_target);
            assert_eq!(moves.len(), plain.bound(), "{problem:?}");
        }
    }
}

/// A change that is not meant to alter the search leaves these as they are.
#[test]
fn the_signature_stands() {
    let hex = Rules { lattice: Lattice::Hex, free: true, ..Rules::default() };
    let hex = Problem::new(random_board(9, 9, 5, 3).board().clone(), hex).unwrap();
    let problems =
        [random_board(10, 10, 5, 1), random_board(1, 60, 4, 2), hex.with_finish("0").unwrap()];
    let signature = problems.map(|problem| {
        let (options, best) = (unhurried(1), Incumbent::new(&|_, _| {}));
        crate::search::run(&problem, &options, &Budget::start(&options), &best);
        (best.cost(), best.nodes())
    });
    assert_eq!(signature, [(9, 39284), (26, 2646), (7, 4484)]);
}

/// A row is united in parts: an interval is made one colour, or is two that are.
fn fewest_for_row(cells: &[u8], colours: u8) -> u64 {
    let length = cells.len();
    let mut cost = vec![vec![Vec::new(); length + 1]; length];
    for (first, end) in
        (1..=length).flat_map(|span| (0..=length - span).map(move |f| (f, f + span)))
    {
        let in_parts = |colour: u8| {
            let split =
                |at: usize| cost[first][at][colour as usize] + cost[at][end][colour as usize];
            (first + 1..end).map(split).min().unwrap_or(u64::from(cells[first] != colour))
        };
        let parts: Vec<u64> = (0..colours).map(in_parts).collect();
        let recoloured = parts.iter().min().unwrap() + 1;
        cost[first][end] = parts.iter().map(|&cost| cost.min(recoloured)).collect();
    }
    *cost[0][length].iter().min().unwrap()
}

#[test]
fn long_rows_with_many_seeds_are_proven_at_the_cost_of_the_interval_recurrence() {
    for seed in 0..40 {
        let problem = random_board(1, 40, 3 + seed as usize % 4, seed);
        let answer = solve(&problem, &unhurried(1));
        assert_eq!(
            [answer.cost, answer.lower_bound],
            [fewest_for_row(&problem.board().cells, 6); 2],
            "{seed}"
        );
    }
}

#[test]
fn a_row_of_two_colours_is_played_from_its_middle() {
    let answer = solve(&row("01010"), &unhurried(1));
    assert_eq!((answer.cost, answer.optimal()), (2, true));
    assert_eq!(solve(&row("000"), &unhurried(1)).moves, []);
}

#[test]
fn threads_change_no_fast_answer_and_no_optimum() {
    let problem = random_board(8, 8, 5, 1);
    let [one, three] = [1, 3].map(|threads| solve(&problem, &unhurried(threads)));
    assert!(one.optimal() && three.optimal() && one.cost == three.cost);
    let fast = |threads| {
        let mut options = unhurried(threads);
        options.fast = true;
        solve(&random_board(20, 20, 5, 1), &options)
    };
    assert_eq!(fast(1), fast(3));
}

#[test]
fn little_memory_or_a_cancel_leaves_a_true_bound() {
    let problem = random_board(9, 9, 5, 2);
    let optimum = solve(&problem, &unhurried(1)).cost;
    let (mut cramped, cancelled) = (unhurried(1), unhurried(1));
    cramped.memory_limit = Some(1 << 16);
    cancelled.cancel.cancel();
    for options in [cramped, cancelled] {
        let answer = solve(&problem, &options);
        assert!(answer.lower_bound < optimum && optimum <= answer.cost, "{answer:?}");
    }
}

#[test]
fn a_board_too_large_for_blobs_is_played_from_its_centre() {
    // Stripes on the left, so that the centre of the graph is far from the middle of the board.
    let cells = (0..4000).map(|cell| if cell < 1501 { cell as u8 % 2 } else { 0 }).collect();
    let answer = solve(&free(1, 4000, cells, Rules::default()).unwrap(), &unhurried(1));
    assert_eq!((answer.cost, answer.lower_bound), (750, 750));
}
