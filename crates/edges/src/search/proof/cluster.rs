//! One pass on many machines.
//!
//! A task is a hand of subtrees, the best layout so far, and a short time. Its report has the
//! subtrees that are left, and the best layout then. A hand counts as open until its report is in,
//! so a lost worker costs only its last task, and a checkpoint misses nothing.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tilewright_core::{Budget, Error, Options, Result};

use super::explorer::Subtree;
use super::model::Model;
use super::pass::Pass;
use crate::search::incumbent::Incumbent;
use crate::search::poses::{Layout, Poses};
use crate::{Problem, verify};

/// A task takes this share of the time so far, within these limits. Short tasks spread the work
/// and the news quickly, and long ones hide the cost of sending them.
const TASK_SHARE: f64 = 0.05;
const SHORTEST_TASK: Duration = Duration::from_millis(100);
const LONGEST_TASK: Duration = Duration::from_secs(5);

/// Workers elsewhere, each of which calls [`work`] on the tasks that it is sent.
pub trait Cluster: Sync {
    /// How many tasks can run at once, just now.
    fn workers(&self) -> usize;
    /// Starts a task, which is known by its number from then on.
    fn send(&self, number: u64, task: Task);
    /// Waits a moment for a task to end. Gives its number, and its report unless it was lost.
    fn receive(&self) -> Option<(u64, Option<Report>)>;
}

/// A part of a proof, for one worker.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Task {
    problem: String,
    ceiling: i64,
    layout: Layout,
    pass: Pass,
    time: Duration,
}

/// What came of a task.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    layout: Layout,
    open: Vec<Subtree>,
    nodes: u64,
}

/// Does a task within the options' threads and memory. Fails if it is another problem's.
pub fn work(problem: &Problem, task: Task, options: &Options) -> Result<Report> {
    let Task { mut pass, .. } = task;
    let foreign = || Error::new("the task is for another problem");
    if task.problem != problem.fingerprint() {
        return Err(foreign());
    }
    let (poses, layout) = (Poses::new(problem), task.layout.placed());
    verify(problem, &layout)?;
    let incumbent = Incumbent::starting(&poses, poses.filled(&layout), &|_| {});
    let budget = Budget::start(options);
    let model = Model::new(&poses, task.ceiling, &budget)
        .ok_or_else(|| Error::new("a worker has too little memory for the proof's tables"))?;
    if !pass.fits(&model) {
        return Err(foreign());
    }
    pass.search(&model, &incumbent, &budget.within(task.time));
    if incumbent.proven() {
        pass.open.clear();
    }
    let layout = Layout::of(&incumbent.into_answer().layout);
    Ok(Report { layout, open: pass.open, nodes: pass.nodes })
}

/// Hands out a pass, and takes in the reports.
pub struct Dealer<'a> {
    cluster: &'a dyn Cluster,
    /// The hands that are out, by their tasks' numbers.
    hands: BTreeMap<u64, Vec<Subtree>>,
    sent: u64,
    /// How many of the last reports in a row have finished their hands. Then what is left here is
    /// crumbs, which are dealt in ever larger hands and no longer split.
    finished: u32,
    /// The most time for a task. It falls when a worker has to wait for another's leftovers.
    patience: Duration,
}

impl<'a> Dealer<'a> {
    pub fn new(cluster: &'a dyn Cluster) -> Self {
        Self { cluster, hands: BTreeMap::new(), sent: 0, finished: 0, patience: LONGEST_TASK }
    }

    /// Forgets the tasks of an earlier pass. Their reports may still bring a layout.
    pub fn begin(&mut self) {
        self.hands.clear();
        (self.finished, self.patience) = (0, LONGEST_TASK);
    }

    /// Gives each idle worker a hand, and waits a moment for a report. The hands that are out stay
    /// among the pass's open subtrees.
    pub fn deal(&mut self, pass: &mut Pass, model: &Model, incumbent: &Incumbent, budget: &Budget) {
        // They are the last of them, so that a resumed search begins with them.
        let out: usize = self.hands.values().map(Vec::len).sum();
        pass.open.truncate(pass.open.len() - out);

        let (poses, workers) = (incumbent.poses(), self.cluster.workers().max(1));
        let time = budget.elapsed().mul_f64(TASK_SHARE).clamp(SHORTEST_TASK, self.patience);
        let idle = workers.saturating_sub(self.hands.len());
        if self.finished == 0 {
            pass.split(model, idle);
        }
        // A hand is a fair sample of the subtrees, and its small ones are searched first.
        pass.open.sort_by_key(Subtree::rank);
        for dealt in 0..idle {
            let share = (workers - dealt).unbounded_shr(self.finished).max(idle - dealt);
            let mut places = (0..share).cycle();
            let hand: Vec<_> = pass.open.extract_if(.., |_| places.next() == Some(0)).collect();
            if hand.is_empty() {
                self.patience = SHORTEST_TASK;
                break;
            }
            let task = Task {
                problem: poses.problem().fingerprint(),
                ceiling: model.ceiling,
                layout: Layout::of(&poses.without_blanks(&incumbent.layout())),
                pass: pass.with(hand.clone()),
                time: time.min(budget.remaining().unwrap_or(time)),
            };
            self.sent += 1;
            self.hands.insert(self.sent, hand);
            self.cluster.send(self.sent, task);
        }

        if let Some((number, report)) = self.cluster.receive() {
            let mut hand = self.hands.remove(&number);
            if let Some(report) = report {
                incumbent.offer(&poses.filled(&report.layout.placed()));
                pass.nodes += if hand.is_some() { report.nodes } else { 0 };
                if report.open.is_empty() {
                    self.finished = self.finished.saturating_add(1);
                } else {
                    (self.finished, self.patience) = (0, LONGEST_TASK.min(self.patience * 3 / 2));
                }
                hand = hand.and(Some(report.open));
            }
            pass.open.extend(hand.into_iter().flatten());
        }
        pass.open.extend(self.hands.values().flatten().cloned());
    }
}
