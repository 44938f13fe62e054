//! Certificates for the Tile Game and for matching puzzles.
//!
//! The counted bound needs no evidence, and the bound from prices only those. Past them, the solver
//! offers plans for ever higher bounds, and the checker's own search tries each.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use tilewright_check::edges::{Evidence, Game, MOST_CELLS, MOST_PRICE, Market, SCALE, Search};
use tilewright_check::{self as check, Fault, Int};
use tilewright_core::{Options, Result, parallel};
use tilewright_edges::{Answer, Match, Problem, evidence};
use tilewright_formats::edges::{to_json, write};

use crate::Certificate;
use crate::draft::{Draft, settled, within};

/// About how many nodes the checker's search visits in a second.
const NODES_A_SECOND: f64 = 2e7;
/// With no time limit: the time for lesser bounds, and the longest proof that is attempted.
const BOUND_TIME: Duration = Duration::from_secs(60);
const HORIZON: Duration = Duration::from_secs(30 * 24 * 3600);

/// The certificate of an answer to the problem with this number.
pub fn certify(
    index: usize,
    problem: &Problem,
    answer: &Answer,
    options: &Options,
) -> Result<Certificate> {
    let mut draft =
        Draft::new("edges", index, to_json(problem), [answer.cost, answer.lower_bound], options);
    let (board, orientation) = write::layout(problem, &answer.layout);
    (draft.claim.board, draft.claim.orientation) = (Some(board), Some(orientation));
    draft.finish(|draft, stated| {
        let check::Problem::Edges(game) = stated else { unreachable!("the claim names the game") };
        let mut best = Best { draft, game, bound: Int(0), evidence: Evidence::default() };
        best.raise(game.counted_bound(), Evidence::default());
        if !best.is_done() {
            best.price(evidence::prices(problem, &draft.another_budget()))?;
        }
        if best.bound == Int(0) && !best.is_done() && problem.rules().matching != Match::Difference
        {
            best.search(imperfection(problem), Int(0), Int(i64::MAX))?;
        }
        if !best.is_done() {
            best.follow_plans(problem, answer)?;
        }
        Ok((best.bound, best.evidence))
    })
}

/// The highest bound that the checker has confirmed.
struct Best<'a> {
    draft: &'a Draft,
    game: &'a Game,
    bound: Int,
    evidence: Evidence,
}

impl Best<'_> {
    fn is_done(&self) -> bool {
        self.bound >= self.draft.goal
    }

    /// Takes a bound, rounded up to a cost that a layout could have.
    fn raise(&mut self, bound: Int, evidence: Evidence) {
        let bound = self.game.below(bound, self.draft.claim.cost) + self.game.grain();
        if bound > self.bound {
            (self.bound, self.evidence) = (bound, evidence);
        }
    }

    fn price(&mut self, prices: Vec<i64>) -> check::Result<()> {
        let prices = limited(prices);
        let bound = within(&self.draft.budget, |limits| {
            Ok(Market::new(self.game, &prices, limits)?.bound())
        });
        if let Some(bound) = settled(bound)? {
            self.raise(bound, Evidence { prices, ..Evidence::default() });
        }
        Ok(())
    }

    fn follow_plans(&mut self, problem: &Problem, answer: &Answer) -> check::Result<()> {
        let (Draft { budget, options, .. }, mut outcome) = (self.draft, Ok(()));
        evidence::plans(problem, answer, budget, options.seed, &mut |plan| {
            let evidence = Evidence {
                prices: limited(plan.prices),
                order: plan.cycle.iter().map(|cell| cell + 1).collect(),
                heights: limited(plan.heights),
                hub: plan.hub.map(|(cell, turns)| [cell + 1, turns]),
                nodes: Int(0),
            };
            outcome = self.search(evidence, Int(plan.target), Int(plan.most_nodes as i64));
            let seconds = plan.nodes_for_goal / NODES_A_SECOND / budget.threads() as f64;
            let is_hopeless = seconds > budget.remaining().unwrap_or(HORIZON).as_secs_f64()
                && 2 * budget.elapsed() > options.time_limit.unwrap_or(BOUND_TIME);
            match self.is_done() || is_hopeless || outcome.is_err() {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        });
        outcome
    }

    /// Takes the bound above `target` if the checker's search confirms it in about `most` nodes.
    fn search(&mut self, evidence: Evidence, target: Int, most: Int) -> check::Result<()> {
        if target < self.bound || evidence.order.len() > MOST_CELLS {
            return Ok(());
        }
        let (budget, spent) = (&self.draft.budget, AtomicI64::new(0));
        let outcome = within(budget, |limits| {
            let market = Market::new(self.game, &evidence.prices, limits)?;
            let search = Search::new(&market, &evidence, target, limits)?;
            let run = |start| {
                let left = (most - Int(spent.load(Ordering::Relaxed))).max(Int(0));
                let nodes = search.run(start, left, limits)?;
                spent.fetch_add(nodes.unwrap_or(left).0, Ordering::Relaxed);
                nodes.map(drop).ok_or_else(|| Fault::Undecided("the survey was wrong".into()))
            };
            parallel::map(budget.threads(), search.starts(), run).into_iter().collect()
        });
        if let Some(()) = settled(outcome)? {
            self.raise(target + 1, Evidence { nodes: Int(spent.into_inner()), ..evidence });
        }
        Ok(())
    }
}

/// Any prices and heights are sound, so those past the checker's limit can be cut to it.
fn limited(values: Vec<i64>) -> Vec<Int> {
    values.into_iter().map(|value| Int(value.clamp(-MOST_PRICE, MOST_PRICE))).collect()
}

/// Evidence for plain backtracking, which shows that no layout is perfect. The next cell is always
/// the one with the most sides decided, and of those the one that has waited longest.
fn imperfection(problem: &Problem) -> Evidence {
    let (board, rules) = (problem.board(), problem.rules());
    let mut filled_at = vec![None; board.cells()];
    rules.pins.iter().for_each(|pin| filled_at[pin.cell] = Some(0));
    let mut order = Vec::new();
    while order.len() <= MOST_CELLS {
        let rank = |&cell: &usize| {
            let since = |side| {
                board.across(cell, side).map_or(rules.rim.map(|_| 0), |end| filled_at[end.0])
            };
            let decided = (0..board.sides()).filter_map(since);
            let latest = decided.clone().max().filter(|&time| time > 0).unwrap_or(usize::MAX);
            (board.sides() - decided.count(), latest)
        };
        let open = (0..board.cells()).filter(|&cell| filled_at[cell].is_none());
        let Some(cell) = open.min_by_key(rank) else { break };
        order.push(cell + 1);
        filled_at[cell] = Some(order.len());
    }
    // Half a mismatch on each edge of the rim's symbol. Where the rim needs them all, that leaves
    // nothing to pay for one that lies inside.
    let on_rim = |tile: &[i32]| tile.iter().filter(|&&edge| Some(edge) == rules.rim).count();
    let prices = problem.tiles().map(|tile| SCALE / 2 * on_rim(tile));
    let prices =
        prices.filter(|_| rules.rim.is_some() && problem.tiles().len() == board.cells()).collect();
    Evidence { prices, order, ..Evidence::default() }
}
