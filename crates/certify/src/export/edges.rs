//! The Tile Game as a formula: a choice for each cell, the values that its sides then show, and a
//! bound on the sum of what they cost.

use std::collections::BTreeMap;

use tilewright_core::Result;
use tilewright_edges::{Match, Problem};

use super::choices::{Choices, FULL_LAYOUTS};
use super::cnf::{Cnf, Literal};
use super::size::check_size;

/// No layout costs this much.
const DEAREST: u64 = 1 << 60;

/// A formula that is satisfiable exactly if some layout costs `at_most` or less.
pub fn edges_cnf(problem: &Problem, at_most: u64) -> Result<String> {
    let (choices, mut cnf, rules) = (Choices::new(problem)?, Cnf::default(), problem.rules());
    cnf.comment(format_args!(
        "The Tile Game: satisfiable exactly if a layout costs {at_most} or less."
    ));
    cnf.comment(FULL_LAYOUTS);
    let lies = place_tiles(&choices, &mut cnf);
    let shows = |cnf: &mut Cnf, end: (usize, usize)| -> BTreeMap<i32, Literal> {
        let mut define = |(value, places): (i32, Vec<usize>)| {
            let (shows, choices) = (cnf.variable(), places.iter().map(|&place| lies[end.0][place]));
            choices.clone().for_each(|choice| cnf.clause([-choice, shows]));
            cnf.clause(choices.chain([-shows]));
            (value, shows)
        };
        choices.showing(end).into_iter().map(&mut define).collect()
    };

    let (mut terms, seams) = (Vec::new(), problem.board().seams().count());
    for (tile, uses) in choices.of_tile().into_iter().enumerate() {
        let off =
            choices.has_spare().then(|| cnf.named(format_args!("tile {} is left off", tile + 1)));
        cnf.exactly_one(
            &uses.iter().map(|&(cell, place)| lies[cell][place]).chain(off).collect::<Vec<_>>(),
        );
        terms.extend(off.map(|off| vec![(problem.left_off_cost(tile), off)]));
    }
    for end in choices.rim().filter(|_| rules.rim.is_some()) {
        terms.push(
            shows(&mut cnf, end)
                .into_iter()
                .map(|(value, shows)| (rules.rim_cost(value), shows))
                .collect(),
        );
    }
    for seam in problem.board().seams() {
        let [ours, theirs] = seam.map(|end| shows(&mut cnf, end));
        terms.push(if rules.matching == Match::Difference {
            check_size(&[seams, ours.len(), theirs.len(), 4])?;
            differences(&mut cnf, &ours, &theirs)
        } else {
            let miss = cnf.variable();
            for (&value, shows) in &ours {
                cnf.clause(
                    [-shows, miss].into_iter().chain(theirs.get(&choices.mate(value)).copied()),
                );
            }
            vec![(1, miss)]
        });
    }
    let dearest = terms.iter().flatten().map(|term| term.0).max().unwrap_or(0);
    let counted = terms.len().min(usize::try_from(at_most).unwrap_or(usize::MAX));
    check_size(&[terms.len(), counted, 8 * (1 + dearest.max(1).ilog2() as usize)])?;
    cnf.sum_at_most(&terms, at_most.min(DEAREST));
    Ok(cnf.finish())
}

/// By cell, the variables of its choices, of which one holds.
fn place_tiles(choices: &Choices, cnf: &mut Cnf) -> Vec<Vec<Literal>> {
    let mut lies = Vec::new();
    for (cell, poses) in choices.of_cell.iter().enumerate() {
        let (row, col) = choices.place(cell);
        let meanings = poses.iter().map(|pose| match pose {
            Some(pose) => format!("holds tile {} in orientation {}", pose.tile + 1, pose.turn + 1),
            None => "is empty".into(),
        });
        let variables: Vec<_> =
            meanings.map(|holds| cnf.named(format_args!("cell {row},{col} {holds}"))).collect();
        cnf.exactly_one(&variables);
        lies.push(variables);
    }
    lies
}

/// Each difference that a seam can have, with a variable that holds if it has.
fn differences(
    cnf: &mut Cnf,
    ours: &BTreeMap<i32, Literal>,
    theirs: &BTreeMap<i32, Literal>,
) -> Vec<(u64, Literal)> {
    let mut differences = BTreeMap::new();
    for (a, ours) in ours {
        for (b, theirs) in theirs.iter().filter(|(b, _)| a != *b) {
            let differs =
                *differences.entry(a.abs_diff(*b).into()).or_insert_with(|| cnf.variable());
            cnf.clause([-ours, -theirs, differs]);
        }
    }
    differences.into_iter().collect()
}
