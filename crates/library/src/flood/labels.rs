//! Exact labels for a learner: the optimum of many positions, and the cost after each colour.

use std::sync::Arc;

use tilewright_core::batch::Batch;
use tilewright_core::{Error, Note, Options, Result, Setting, Value};
use tilewright_flood::{Board, Problem, label};

use super::settings::on;
use crate::settings::{Settings, about};

/// The labels of some positions, in their order.
#[derive(Default)]
pub struct Labels {
    /// For each position, the fewest moves that win it.
    pub optima: Vec<u32>,
    /// For each position and each colour, the fewest moves that are still needed after it.
    pub costs: Vec<u32>,
    /// The place of a position that the limits left unproven. The labels end before it.
    pub unproven: Option<usize>,
}

impl Labels {
    /// Labels boards of one size on all cores. `cells` has them one after another, as places in
    /// `names`.
    pub fn new(
        cells: &[u8],
        (rows, cols): (usize, usize),
        names: Vec<String>,
        settings: &Settings,
        options: &Options,
    ) -> Result<Self> {
        if settings.free == Some(true) {
            let cause = "such a game's moves are not colours, so they fit no table";
            return Err(about(Setting::new("free", Value::Switch(true)), cause));
        }
        let (colours, names, settings) = (names.len(), Arc::<[_]>::from(names), settings.clone());
        let work = move |cells: Vec<u8>, options: &Options| {
            let problem = on(Board::new(rows, cols, cells, names.clone())?, &settings)?;
            Ok::<_, Error>(one(&problem, options))
        };
        let boards = cells.chunks(Board::check_size(rows, cols)?).map(<[u8]>::to_vec);
        let mut labels = Self::default();
        for (place, labelled) in Batch::new(boards, options, Vec::len, work).enumerate() {
            let placed = |error| Note::from(error).after(&format!("board {}: ", place + 1));
            let Some((optimum, costs)) = labelled.map_err(placed)? else {
                return Ok(Self { unproven: Some(place), ..labels });
            };
            labels.optima.push(optimum);
            labels.costs.extend(&costs[..colours]);
        }
        Ok(labels)
    }
}

/// A colour that is no legal move joins nothing. It only spoils a finish that was reached.
fn one(problem: &Problem, options: &Options) -> Option<(u32, Vec<u32>)> {
    let analysis = label(problem, options);
    let optimum = analysis.answer.cost as u32;
    let spoils = |colour| problem.finish().is_some_and(|finish| finish != colour);
    let idle = problem.board().colours().map(|colour| optimum.max(spoils(colour).into()));
    let mut costs: Vec<_> = idle.collect();
    for (played, cost) in analysis.after.filter(|_| analysis.answer.optimal())? {
        costs[played.colour.index()] = cost as u32;
    }
    Some((optimum, costs))
}
