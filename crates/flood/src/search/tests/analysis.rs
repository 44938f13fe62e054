//! The costs after each move and the count of solutions, against brute force.

use super::{cases, classic, naive, options, small};
use crate::{Problem, Rules, analyse, label, move_costs};

fn costs_by_solving_each(problem: &Problem) -> Option<Vec<(crate::Move, u64)>> {
    let costs = move_costs(problem, &options(1)).into_iter();
    Some(costs.map(|(played, answer)| (played, answer.cost)).collect())
}

#[test]
fn the_analysis_agrees_with_breadth_first_search() {
    let larger = (0..12).map(|seed| classic(8, 8, 4, seed));
    for (case, problem) in (0..cases(500)).map(small).chain(larger).enumerate() {
        let analysis = analyse(&problem, &options(1));
        let (optimum, solutions) = naive::shortest_solutions(&problem);
        assert_eq!(
            (analysis.answer.cost, analysis.solutions),
            (optimum, Some(solutions)),
            "{case}"
        );
        assert_eq!(analysis.after, costs_by_solving_each(&problem), "{case}");
    }
}

#[test]
fn the_solutions_of_a_position_are_those_after_its_best_moves() {
    for seed in 0..6 {
        let problem = classic(14, 14, 6, seed);
        let problem =
            problem.play(&crate::solve(&problem, &options(1)).moves[..seed as usize]).unwrap();
        let analysis = analyse(&problem, &options(2));
        assert_eq!(label(&problem, &options(1)).after, costs_by_solving_each(&problem));
        let best =
            analysis.after.unwrap().into_iter().filter(|&(_, cost)| cost < analysis.answer.cost);
        let solutions =
            |(played, _)| analyse(&problem.play(&[played]).unwrap(), &options(1)).solutions;
        assert_eq!(best.map(solutions).sum::<Option<u64>>(), analysis.solutions);
        assert!(analysis.solutions > Some(0));
    }
}

#[test]
fn what_is_not_proven_is_left_out() {
    let mut hurried = options(1);
    hurried.time_limit = Some(std::time::Duration::ZERO);
    let analysis = analyse(&classic(20, 20, 6, 0), &hurried);
    assert_eq!((analysis.after, analysis.solutions), (None, None));

    let rules = Rules { free: true, ..Rules::default() };
    let free = Problem::new(classic(3, 3, 3, 1).board().clone(), rules).unwrap();
    let analysis = analyse(&free, &options(1));
    assert_eq!((analysis.after, analysis.solutions), (costs_by_solving_each(&free), None));
}
