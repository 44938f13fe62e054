//! The search held against a plain one, and its kernels and passes against each other.

mod analysis;
mod naive;
mod parts;
mod signature;

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::time::Duration;

use tilewright_core::random::Random;
use tilewright_core::{Budget, Options};

use super::beam::{Beam, Effort};
use super::lanes::{Job, Lanes, Portable, Simd, dispatch};
use super::trail::Trail;
use super::{Incumbent, Regions, Search, Task};
use crate::{Board, Lattice, Move, Problem, Rules, Start, move_costs, solve, solve_with, verify};

/// Each kernel that this processor has, and the width of AVX-512 on any.
const KERNELS: [fn(Task); 4] = [
    |task| dispatch(Simd::Portable, task),
    |task| dispatch(Simd::Avx2, task),
    |task| dispatch(Simd::Avx512, task),
    |task| task.run::<Portable<8>>(),
];

/// The number of random cases: `usual`, unless `TILEWRIGHT_CASES` says otherwise.
fn cases(usual: u64) -> u64 {
    std::env::var("TILEWRIGHT_CASES").map_or(usual, |cases| cases.parse().unwrap())
}

fn options(threads: usize) -> Options {
    let mut options = Options::default();
    (options.time_limit, options.threads) = (None, NonZeroUsize::new(threads));
    options
}

fn board(rows: usize, cols: usize, colours: usize, holes: f64, random: &mut Random) -> Board {
    let mut cell = || if random.unit() < holes { Board::HOLE } else { random.below(colours) as u8 };
    let names: Vec<_> = (0..colours).map(|colour| colour.to_string()).collect();
    Board::new(rows, cols, (0..rows * cols).map(|_| cell()).collect(), names).unwrap()
}

fn classic(rows: usize, cols: usize, colours: usize, seed: u64) -> Problem {
    Problem::new(board(rows, cols, colours, 0.0, &mut Random::new(seed)), Rules::default()).unwrap()
}

/// A board of up to 36 cells, on any lattice or a graph, with any start and any mix of rules.
fn small(seed: u64) -> Problem {
    let mut random = Random::new(seed);
    loop {
        let (rows, cols) = (1 + random.below(6), 1 + random.below(6));
        let colours = 2 + random.below(if rows * cols > 20 { 4 } else { 8 });
        let mut board = board(rows, cols, colours, [0.0, 0.2][random.below(2)], &mut random);
        let (wrap, diagonal) = (random.below(4) == 0, random.below(4) == 0);
        let lattice = Lattice::ALL[random.below(8).saturating_sub(4)];
        let start = Start::At(random.below(rows), random.below(cols));
        let mut rules = Rules { start, wrap, diagonal, lattice, ..Rules::default() };
        if random.below(16) == 0 {
            let cells = (rows * cols).min(20);
            // A tree, and as many links again between any two cells.
            let links: Vec<_> = (1..cells)
                .flat_map(|cell| {
                    [(cell, random.below(cell)), (random.below(cells), random.below(cells))]
                })
                .collect();
            board = self::board(1, cells, colours, 0.0, &mut random).with_links(links).unwrap();
            rules = Rules { start: Start::Cell(random.below(cells)), ..Rules::default() };
        }
        match Problem::new(board, rules) {
            Ok(problem) if random.below(3) > 0 => return problem,
            // The finish may be a colour that the board lacks.
            Ok(problem) => {
                return problem.with_finish(&random.below(colours + 1).to_string()).unwrap();
            }
            Err(_) => {}
        }
    }
}

/// What `work` leaves in a search that starts from the greedy solution: its cost and its bound.
fn outcome<L: Lanes>(problem: &Problem, work: impl FnOnce(&Search<L>)) -> (u64, u64) {
    let (board, best) = (Regions::new(problem), Incumbent::new(&|_, _| {}));
    let search = Search::new(&board, &Budget::start(&options(1)), &best);
    best.offer(search.start.clone().spell([]));
    work(&search);
    (verify(problem, &best.moves()).unwrap(), best.bound() as u64)
}

fn exact(search: &Search<Portable<4>>) {
    search.prove(None, search.root(), Trail::default()).unwrap();
}

fn in_bands(width: usize, foresight: usize) -> impl Fn(&Search<Portable<4>>) {
    let effort = Effort { width, foresight, paced: false };
    move |search| Beam::new(search, &mut Trail::default(), effort).run_in_bands()
}

#[test]
fn every_pass_agrees_with_breadth_first_search() {
    for seed in 0..cases(1500) {
        let problem = small(seed);
        let optimum = naive::optimum(&problem);
        let answer = solve(&problem, &options(1));
        assert_eq!((answer.cost, answer.lower_bound), (optimum, optimum), "seed {seed}");
        assert_eq!(outcome(&problem, exact), (optimum, optimum), "seed {seed}");
        assert_eq!(outcome(&problem, in_bands(1 << 20, 0)), (optimum, optimum), "seed {seed}");
        for (width, foresight) in [(1, 0), (2, 3)] {
            let (cost, bound) = outcome(&problem, in_bands(width, foresight));
            assert!(bound <= optimum && optimum <= cost, "seed {seed}");
        }
    }
}

#[test]
fn an_unnarrowed_beam_in_bands_agrees_with_the_exact_search() {
    // Strips outrun many bands. Squares have layers wide enough for every rule of the exact search,
    // none of which a beam without foresight uses.
    for (rows, cols, colours, seeds) in
        [(3, 90, 4, 12), (2, 150, 7, 4), (10, 10, 7, 8), (6, 6, 70, 2)]
    {
        for seed in 0..seeds {
            let problem = classic(rows, cols, colours, seed);
            let (cost, bound) = outcome(&problem, exact);
            assert_eq!(cost, bound);
            assert_eq!(
                outcome(&problem, in_bands(1 << 20, 0)),
                (cost, cost),
                "{rows}x{cols} {seed}"
            );
        }
    }
}

#[test]
fn every_kernel_and_thread_count_gives_the_same() {
    let run = |problem: &Problem, fast, threads, kernel: fn(Task)| {
        let (board, best) = (Regions::new(problem), Incumbent::new(&|_, _| {}));
        kernel(Task {
            board: &board,
            fast,
            budget: &Budget::start(&options(threads)),
            best: &best,
        });
        (verify(problem, &best.moves()).unwrap(), best.bound() as u64, best.moves())
    };
    for (side, colours, seeds) in [(14, 6, 10), (12, 12, 3), (21, 6, 2), (60, 8, 1)] {
        for seed in 0..seeds {
            let problem = classic(side, side, colours, seed);
            let fast = KERNELS.map(|kernel| run(&problem, true, 1, kernel));
            assert!(fast.iter().all(|other| *other == fast[0]));
            if side < 30 {
                let proofs = KERNELS.map(|kernel| run(&problem, false, 1, kernel));
                assert!(proofs.iter().all(|other| *other == proofs[0] && other.0 == other.1));
                assert!(fast[0].1 <= proofs[0].0 && proofs[0].0 <= fast[0].0);
                assert_eq!(run(&problem, false, 3, KERNELS[1]), proofs[1]);
            }
        }
    }
}

#[test]
fn a_starved_search_keeps_a_true_bound() {
    for seed in 0..6 {
        let problem = classic(20, 20, 6, seed);
        let optimum = solve(&problem, &options(1)).cost;
        for (micros, memory) in
            [(Some(0), 1 << 30), (Some(2000), 1 << 30), (None, 1), (None, 4 << 20)]
        {
            let mut options = options(2);
            (options.time_limit, options.memory_limit) =
                (micros.map(Duration::from_micros), Some(memory));
            let answer = solve(&problem, &options);
            assert!(
                0 < answer.lower_bound && answer.lower_bound <= optimum && optimum <= answer.cost
            );
        }
    }
}

#[test]
fn threads_do_not_narrow_a_search_that_is_short_of_memory() {
    let problem = classic(140, 140, 6, 0);
    let fast = |threads| {
        let mut options = options(threads);
        (options.fast, options.memory_limit) = (true, Some(50_000_000));
        solve(&problem, &options)
    };
    let answer = fast(1);
    assert!(answer.cost < 190 && answer.memory_needed.is_none());
    assert_eq!(fast(16), answer);
}

#[test]
fn a_board_that_cannot_fit_is_answered_with_what_it_needs() {
    let mut options = options(1);
    options.memory_limit = Some(1_000_000);
    let answer = solve(&classic(1, 100_000, 6, 0), &options);
    assert!(answer.optimal() && answer.memory_needed > Some(32 * answer.cost));
}

#[test]
fn a_watcher_sees_the_gap_close() {
    let seen = Mutex::new(Vec::new());
    let watch =
        |answer: &crate::Answer| seen.lock().unwrap().push((answer.cost, answer.lower_bound));
    let answer = solve_with(&classic(18, 18, 6, 1), &options(1), &watch);
    let seen = seen.into_inner().unwrap();
    assert!(seen.len() > 2 && seen.is_sorted_by(|a, b| a.0 >= b.0 && a.1 <= b.1));
    assert_eq!(seen.last(), Some(&(answer.cost, answer.cost)));
}

#[test]
fn move_costs_are_the_optima_after_each_move() {
    for seed in 0..100 {
        let problem = small(seed);
        let costs: Vec<(Move, _)> = move_costs(&problem, &options(1));
        for (played, answer) in &costs {
            assert_eq!(answer.cost, naive::optimum(&problem.play(&[*played]).unwrap()));
        }
        let best = costs.iter().map(|(_, answer)| answer.cost + 1).min().unwrap_or(0);
        assert_eq!(best, naive::optimum(&problem), "seed {seed}");
    }
}

#[test]
fn a_single_row_takes_four_moves_from_the_left_and_two_from_the_middle() {
    let board = Board::from_names(1, 5, ["0", "1", "0", "1", "0"].map(Some)).unwrap();
    for (start, moves) in [(Start::TopLeft, 4), (Start::Centre, 2)] {
        let problem = Problem::new(board.clone(), Rules { start, ..Rules::default() }).unwrap();
        let answer = solve(&problem.with_moves_left(3), &options(1));
        assert_eq!(
            (answer.cost, answer.optimal(), answer.winnable),
            (moves, true, Some(moves <= 3))
        );
    }
}
