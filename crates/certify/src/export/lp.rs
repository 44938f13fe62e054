//! The Tile Game as an integer program, in CPLEX's LP format.

use std::collections::BTreeMap;

use tilewright_core::Result;
use tilewright_edges::{Match, Pose, Problem};

use super::choices::{Choices, FULL_LAYOUTS};

/// Readers limit the length of a line.
const TERMS_A_LINE: usize = 6;

const LEGEND: &str = "\
\\ x_R_C_T_O = 1: the cell in row R and column C holds tile T in orientation O.
\\ empty_R_C = 1: that cell is empty.
\\ off_T = 1: tile T is left off the board.
\\ seam_R_C_S: at least the cost of the seam at side S of that cell.
";

/// A sum of variables, each with its factor.
#[derive(Clone, Default)]
struct Sum(BTreeMap<String, i64>);

impl Sum {
    fn with<'a>(mut self, factor: i64, variables: impl IntoIterator<Item = &'a String>) -> Self {
        variables.into_iter().for_each(|name| *self.0.entry(name.clone()).or_default() += factor);
        self
    }

    /// A line or more of the file: the sum under a name, and what follows it.
    fn row(&self, name: &str, end: &str) -> String {
        let terms: Vec<_> =
            self.0.iter().map(|(name, factor)| format!("{factor:+} {name}")).collect();
        let lines: Vec<_> = terms.chunks(TERMS_A_LINE).map(|terms| terms.join(" ")).collect();
        format!(" {name}: {}{end}\n", lines.join("\n   "))
    }
}

/// A program whose least value is the optimum, and which is infeasible if that is over `at_most`.
pub fn edges_lp(problem: &Problem, at_most: Option<u64>) -> Result<String> {
    let (choices, rules) = (Choices::new(problem)?, problem.rules());
    let cell_name = |cell| format!("{}_{}", choices.place(cell).0, choices.place(cell).1);
    let names = |(cell, poses): (usize, &Vec<Option<Pose>>)| -> Vec<String> {
        let name = |pose: &Option<Pose>| match pose {
            Some(pose) => format!("x_{}_{}_{}", cell_name(cell), pose.tile + 1, pose.turn + 1),
            None => format!("empty_{}", cell_name(cell)),
        };
        poses.iter().map(name).collect()
    };
    let lies: Vec<_> = choices.of_cell.iter().enumerate().map(names).collect();
    // Adds the choices at one side of a cell, each with a factor for the value that it shows.
    let by_value = |sum: Sum, end: (usize, usize), factor: &dyn Fn(i32) -> i64| {
        choices.showing(end).into_iter().fold(sum, |sum, (value, places)| {
            sum.with(factor(value), places.iter().map(|&place| &lies[end.0][place]))
        })
    };

    let (mut cost, mut rows) = (Sum::default().with(0, lies[0].first()), String::new());
    for (cell, names) in lies.iter().enumerate() {
        rows += &Sum::default().with(1, names).row(&format!("cell_{}", cell_name(cell)), " = 1");
    }
    for (tile, uses) in choices.of_tile().into_iter().enumerate() {
        let off = choices.has_spare().then(|| format!("off_{}", tile + 1));
        let uses = Sum::default()
            .with(1, uses.iter().map(|&(cell, place)| &lies[cell][place]).chain(&off));
        rows += &uses.row(&format!("tile_{}", tile + 1), " = 1");
        cost = cost.with(problem.left_off_cost(tile) as i64, &off);
    }
    for end in choices.rim().filter(|_| rules.rim.is_some()) {
        cost = by_value(cost, end, &|value| rules.rim_cost(value) as i64);
    }
    for [ours, theirs] in problem.board().seams() {
        let name = format!("seam_{}_{}", cell_name(ours.0), ours.1 + 1);
        let (seam, mut limits) = (Sum::default().with(1, [&name]), Vec::new());
        if rules.matching == Match::Difference {
            for sign in [1, -1] {
                let limit = by_value(seam.clone(), ours, &|value| sign * i64::from(value));
                limits.push(by_value(limit, theirs, &|value| -sign * i64::from(value)));
            }
        } else {
            let mates = choices.showing(theirs);
            for (value, places) in choices.showing(ours) {
                let mates = mates.get(&choices.mate(value)).into_iter().flatten();
                let limit = seam.clone().with(-1, places.iter().map(|&place| &lies[ours.0][place]));
                limits.push(limit.with(1, mates.map(|&place| &lies[theirs.0][place])));
            }
        }
        rows.extend(
            (1..)
                .zip(limits)
                .map(|(number, limit)| limit.row(&format!("{name}_{number}"), " >= 0")),
        );
        cost = cost.with(1, [&name]);
    }
    rows.extend(at_most.map(|limit| cost.row("at_most", &format!(" <= {limit}"))));

    let binaries: String = lies.iter().flatten().map(|name| format!(" {name}\n")).collect();
    Ok(format!(
        "\\ The Tile Game: the least value is the cost of a best layout.\n\\ {FULL_LAYOUTS}\n{LEGEND}\
         Minimize\n{}Subject To\n{rows}Binary\n{binaries}End\n",
        cost.row("cost", ""),
    ))
}
