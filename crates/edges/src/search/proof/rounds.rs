//! The rounds of one proof, and their way to a checkpoint or a cluster.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tilewright_core::Budget;

use super::cluster::{Cluster, Dealer};
use super::model::Model;
use super::pass::Pass;
use super::plan::Plan;
use super::prover::Prover;
use crate::search::incumbent::Incumbent;

/// How often a pass says how far it has come.
const STRETCH: Duration = Duration::from_secs(1);
/// A smaller pass is over before a cluster could help.
const FEWEST_CLUSTER_NODES: f64 = 5e7;

/// How far the rounds have come.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rounds {
    ceiling: i64,
    effort: f64,
    target: i64,
    plan: Plan,
    /// The estimate of the whole proof's nodes, for whoever plans the job.
    needed: f64,
    /// The pass that ends the round before.
    pass: Pass,
}

impl Rounds {
    /// The ceiling of their model, which decides how it numbers the poses.
    pub fn ceiling(&self) -> i64 {
        self.ceiling
    }
}

/// What lets a proof outlast a job, and outgrow a machine.
#[derive(Clone, Copy, Default)]
pub struct Relay<'a> {
    pub resume: Option<&'a Rounds>,
    pub save: Option<&'a (dyn Fn(Rounds) + Sync)>,
    pub cluster: Option<&'a dyn Cluster>,
}

pub struct Proof<'a> {
    prover: Prover<'a>,
    relay: Relay<'a>,
    dealer: Option<Dealer<'a>>,
    /// The pass that a checkpoint left unfinished.
    resumed: Option<Pass>,
    /// As the last round saw it: the nodes of a pass that proves the incumbent, and the seconds for
    /// each node.
    pub needed: f64,
    pub pace: f64,
}

impl<'a> Proof<'a> {
    pub fn new(
        model: &'a Model,
        incumbent: &'a Incumbent,
        budget: &'a Budget,
        seed: u64,
        relay: Relay<'a>,
    ) -> Self {
        let (mut prover, mut resumed) = (Prover::new(model, incumbent, budget, seed), None);
        let fits = |rounds: &&Rounds| rounds.pass.fits(model) && rounds.plan.terms().fit(model);
        if let Some(Rounds { effort, target, plan, pass, .. }) = relay.resume.filter(fits).cloned()
        {
            (prover.effort, prover.target, prover.plan) = (effort, target, plan);
            resumed = Some(pass);
        }
        let dealer = relay.cluster.map(Dealer::new);
        Self { prover, relay, dealer, resumed, needed: 0.0, pace: 0.0 }
    }

    /// The size of the next round in nodes. A resumed pass needs no other search before it.
    pub fn effort(&self) -> f64 {
        if self.resumed.is_some() { 0.0 } else { self.prover.effort }
    }

    pub fn round(&mut self) {
        let Prover { incumbent, budget, effort, .. } = self.prover;
        let started = budget.elapsed();
        if self.needed == 0.0 && self.resumed.is_none() {
            self.finish(&mut self.prover.untuned_pass());
        }
        if incumbent.proven() {
            return;
        }
        let mut pass = self.resumed.take().unwrap_or_else(|| self.prover.next_pass());
        if budget.expired() {
            // The tuning was cut short, so this pass is not worth keeping.
            return;
        }
        self.finish(&mut pass);
        if !incumbent.proven() && !budget.expired() {
            self.needed = self.prover.nodes_needed();
            self.pace = (budget.elapsed() - started).as_secs_f64() / effort.max(pass.nodes as f64);
        }
    }

    /// Searches what is left of a pass, and raises the bound if it completes.
    fn finish(&mut self, pass: &mut Pass) {
        let Prover { model, incumbent, budget, effort, target, .. } = self.prover;
        self.dealer.iter_mut().for_each(Dealer::begin);
        loop {
            if let Some(bound) = pass.bound(incumbent) {
                incumbent.raise(bound);
            }
            if let Some(save) = self.relay.save {
                let (plan, pass) = (self.prover.plan.clone(), pass.clone());
                save(Rounds {
                    ceiling: model.ceiling,
                    effort,
                    target,
                    plan,
                    needed: self.needed,
                    pass,
                });
            }
            if pass.open.is_empty() || pass.is_given_up() || incumbent.proven() || budget.expired()
            {
                return;
            }
            match self.dealer.as_mut().filter(|_| pass.expected >= FEWEST_CLUSTER_NODES) {
                Some(dealer) => dealer.deal(pass, model, incumbent, budget),
                None if self.relay.save.is_some() => {
                    pass.search(model, incumbent, &budget.within(STRETCH));
                }
                None => pass.search(model, incumbent, budget),
            }
        }
    }
}
