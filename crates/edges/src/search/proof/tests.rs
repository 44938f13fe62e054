//! Passes against brute force, under any terms and however they are cut up.

use std::cell::{Cell, RefCell};
use std::sync::Mutex;

use tilewright_core::Budget;
use tilewright_core::random::Random;

use super::charges::Charges;
use super::cluster::{Cluster, Dealer, Report, Task, work};
use super::cycle::Cycles;
use super::explorer::{Explorer, Subtree};
use super::model::{MAX_CELLS, Model};
use super::pass::Pass;
use super::plan::{Plan, temperature};
use super::rounds::{Proof, Relay};
use super::route::Route;
use super::terms::Terms;
use crate::search::incumbent::Incumbent;
use crate::search::poses::Poses;
use crate::search::tests::{brute_force, small, unhurried};
use crate::{Board, MAX_VALUE, Match, Pin, Pose, Problem, Rules, solve, verify};

/// Plays rounds on the narrow part of a split, until the proof.
pub fn prove(narrow: &Poses, wide: &Problem, incumbent: &Incumbent, budget: &Budget) {
    let model = super::narrowed(narrow, wide, incumbent, budget).unwrap();
    if model.cells.is_empty() {
        return incumbent.raise(incumbent.cost());
    }
    let mut proof = Proof::new(&model, incumbent, budget, 0, Relay::default());
    while !incumbent.proven() {
        proof.round();
    }
}

fn uniform(board: &str, seed: u64) -> Problem {
    let (board, mut random): (Board, _) = (board.parse().unwrap(), Random::new(seed));
    let palette: Vec<_> = (0..100).collect();
    let tiles = small::tiles(&mut random, board.cells(), board.sides(), &palette);
    Problem::new(board, tiles, Rules::default()).unwrap()
}

fn first_plan(model: &Model, incumbent: &Incumbent, budget: &Budget) -> Plan {
    Plan::new(model, Cycles::new(model).best().clone(), temperature(model, incumbent), budget)
}

/// The cheapest layout that a search for `target` meets, with no look beyond it.
fn cheapest(model: &Model, terms: &Terms, target: i64) -> Option<i64> {
    let (charges, least) = (Charges::new(model, terms, target, target), Cell::new(i64::MAX));
    let found = |layout: &[Pose]| {
        let cost = verify(model.poses.problem(), &model.poses.without_blanks(layout)).unwrap();
        least.set(least.get().min(cost as i64));
    };
    for start in 0..terms.cycle.period {
        let (route, whole) = (Route::new(&charges, start), Subtree::whole(model, start));
        Explorer::new(model, 1 << 20).search(&route, &whole, found, |_| least.get() > target);
    }
    Some(least.get()).filter(|&least| least <= target)
}

/// At a target of exactly the optimum, any limit or rounding that is too tight loses it.
#[test]
fn any_terms_find_an_optimum_that_is_exactly_the_target() {
    let budget = Budget::start(&unhurried(1));
    for case in 0..2 * small::cases() {
        let mut random = Random::stream(10, case);
        let rules = [Match::Difference, Match::Difference, Match::Equal, Match::Opposite];
        let problem = small::problem(&mut random, rules[case as usize % 4]);
        let (poses, optimum) = (Poses::new(&problem), brute_force::optimum(&problem));
        let model = Model::new(&poses, optimum, &budget).unwrap();
        if model.cells.is_empty() {
            continue;
        }
        let mut plan = first_plan(&model, &Incumbent::new(&poses, &|_| {}), &budget);
        let noise = [0.0, 1.0, 4.0, 1e30][random.below(4)] * plan.temperature;
        for amount in plan.prices.iter_mut().chain(&mut plan.heights) {
            *amount += noise * (random.unit() - 0.5);
        }
        plan.temperature *= [1.0, 0.01, 100.0][random.below(3)];
        assert_eq!(cheapest(&model, &plan.terms(), optimum), Some(optimum), "case {case}");
    }
}

/// So cold a plan looks no further than its target, and mostly leaves the optimum unfound.
#[test]
fn a_pass_that_stops_just_short_of_the_optimum_proves_no_more() {
    let budget = Budget::start(&unhurried(1));
    for case in 0..small::cases() / 2 {
        let problem = small::problem(&mut Random::stream(13, case), Match::Difference);
        let (poses, optimum) = (Poses::new(&problem), brute_force::optimum(&problem));
        let incumbent = Incumbent::new(&poses, &|_| {});
        let model = Model::new(&poses, optimum, &budget).unwrap();
        if !model.cells.is_empty() && optimum > 0 {
            let terms =
                Terms { temperature: 0.01, ..first_plan(&model, &incumbent, &budget).terms() };
            let mut pass = Pass::new(&model, terms, optimum - 1, 0.0, f64::MAX);
            pass.search(&model, &incumbent, &budget);
            assert_eq!(pass.bound(&incumbent), Some(optimum as u64), "case {case}");
        }
    }
}

#[test]
fn a_search_that_is_stopped_and_split_meets_each_layout_once() {
    let (problem, budget) = (uniform("3x3", 1), Budget::start(&unhurried(1)));
    let poses = Poses::new(&problem);
    let model = Model::new(&poses, i64::MAX / 128, &budget).unwrap();
    let terms = first_plan(&model, &Incumbent::new(&poses, &|_| {}), &budget).terms();
    let target = solve(&problem, &unhurried(1)).cost as i64 + 100;
    let charges = Charges::new(&model, &terms, target, target);
    let layouts = |memory, is_cut: bool| {
        let (met, mut random) = (RefCell::new(Vec::new()), Random::new(1));
        let mut open: Vec<_> = (0..terms.cycle.period).map(|s| Subtree::whole(&model, s)).collect();
        while let Some(mut subtree) = open.pop() {
            if is_cut && random.below(4) == 0 {
                open.extend(subtree.split(&model));
            }
            let found = |layout: &[Pose]| met.borrow_mut().push(layout.to_vec());
            let route = Route::new(&charges, subtree.start);
            open.extend(Explorer::new(&model, memory).search(&route, &subtree, found, |_| !is_cut));
        }
        met.borrow_mut().sort();
        met.into_inner()
    };
    let whole = layouts(1 << 30, false);
    assert!(whole.len() > 30, "{}", whole.len());
    assert_eq!(layouts(1 << 30, true), whole);
    assert_eq!(layouts(20_000, true), whole);
}

/// Does its tasks on the spot, the last one first, and loses every third.
struct Unreliable<'a>(&'a Problem, Mutex<Vec<(u64, Task)>>);

impl Cluster for Unreliable<'_> {
    fn workers(&self) -> usize {
        3
    }

    fn send(&self, number: u64, task: Task) {
        self.1.lock().unwrap().push((number, task));
    }

    fn receive(&self) -> Option<(u64, Option<Report>)> {
        let (number, task) = self.1.lock().unwrap().pop()?;
        Some((number, (number % 3 != 1).then(|| work(self.0, task, &unhurried(1)).unwrap())))
    }
}

#[test]
fn a_cluster_that_loses_tasks_still_finds_and_proves_the_optimum() {
    for seed in 0..10 {
        let (problem, budget) = (uniform("3x3", seed), Budget::start(&unhurried(1)));
        let (poses, optimum) = (Poses::new(&problem), solve(&problem, &unhurried(1)).cost);
        let incumbent = Incumbent::new(&poses, &|_| {});
        let model = Model::new(&poses, incumbent.to_beat(), &budget).unwrap();
        let terms = first_plan(&model, &incumbent, &budget).terms();
        let mut pass = Pass::new(&model, terms, optimum as i64, 0.0, f64::MAX);
        let cluster = Unreliable(&problem, Mutex::default());
        let mut dealer = Dealer::new(&cluster);
        while pass.bound(&incumbent).is_none() {
            dealer.deal(&mut pass, &model, &incumbent, &budget);
        }
        assert_eq!((incumbent.cost(), pass.bound(&incumbent)), (optimum, Some(optimum)));
    }
}

/// The tests are built with checks for overflow.
#[test]
fn no_sum_overflows_at_the_limits_of_size_and_price() {
    let (cells, open) = (crate::MAX_CELLS, MAX_CELLS);
    let ring = (0..open).map(|cell| [(cell, 0), ((cell + 1) % open, 1)]);
    let mut tiles = vec![vec![MAX_VALUE; 16]; cells];
    tiles[..open].iter_mut().zip(0..).for_each(|(tile, number)| tile[0] = number);
    let pins = (open..cells).map(|cell| Pin { cell, pose: Pose { tile: cell, turn: 0 } }).collect();
    let rules = Rules { pins, ..Rules::default() };
    let problem = Problem::new(Board::from_seams(cells, 16, ring).unwrap(), tiles, rules).unwrap();
    let (poses, budget) = (Poses::new(&problem), Budget::start(&unhurried(1)));
    let incumbent = Incumbent::new(&poses, &|_| {});
    let model = Model::new(&poses, incumbent.to_beat(), &budget).unwrap();
    let cycle = Cycles::new(&model).best().clone();
    let extremes = [f64::MAX, f64::MIN, f64::NAN];
    for (shift, target) in [(0, 0), (0, 1), (1, 1), (2, 1)] {
        let amounts = |step: usize| (0..open).map(|i| extremes[(shift + step * i) % 3]).collect();
        let (prices, heights) = (amounts(shift % 2), amounts(1));
        let terms = Plan { cycle: cycle.clone(), temperature: 1e9, prices, heights }.terms();
        assert!(terms.fit(&model));
        let charges = Charges::new(&model, &terms, target * incumbent.cost() as i64, 0);
        // The tiles as listed are within their own cost, and no layout is within 0.
        assert!(
            (0..open)
                .all(|start| (Route::new(&charges, start).steps[open - 1].limit >= 0)
                    == (target == 1))
        );
    }
}
