//! Boards in several pieces, and the colour that they end in.
//!
//! A move changes one island, so the islands' bounds add up. Each island is united by itself, and
//! then takes one more move unless it has the common colour already.

use tilewright_core::Budget;

use crate::search::Incumbent;
use crate::{Board, Colour, Move, Problem, Rules};

/// Solves the game by calling `unite` on each island.
pub fn run(
    problem: &Problem,
    budget: &Budget,
    best: &Incumbent,
    unite: impl Fn(&Problem, &Budget, &Incumbent),
) {
    let (board, islands) = (problem.board(), islands(problem));
    if islands.len() == 1 && problem.finish().is_none() {
        return unite(problem, budget, best);
    }
    let (mut moves, mut ends, mut bound) = (Vec::new(), Vec::new(), 0);
    for (done, cells) in islands.iter().enumerate() {
        let time = budget.remaining().map(|time| time / (islands.len() - done) as u32);
        let own = Incumbent::new(&|_, _| {});
        unite(&alone(problem, cells), &time.map_or(budget.clone(), |t| budget.within(t)), &own);
        let at = |cell: usize| Some(board.place(cells[cell] as usize));
        let played = own.moves();
        let end = played.last().map_or(Colour(board.cells[cells[0] as usize]), |last| last.colour);
        moves.extend(played.iter().map(|&m| Move { at: m.at.and_then(|(_, cell)| at(cell)), ..m }));
        ends.push((end, at(0)));
        bound += own.bound();
    }
    let colour = problem.finish().unwrap_or(ends[0].0);
    moves.extend(ends.iter().filter(|end| end.0 != colour).map(|&(_, at)| Move { colour, at }));
    best.raise(bound);
    best.offer(moves);
}

/// The cells of each island, in order.
fn islands(problem: &Problem) -> Vec<Vec<u32>> {
    let mut unseen: Vec<bool> = problem.board().cells.iter().map(|&c| c != Board::HOLE).collect();
    let island = |first| {
        let mut cells = Vec::new();
        problem.contacts().gather(first, &mut cells, |cell| std::mem::take(&mut unseen[cell]));
        cells.sort_unstable();
        cells
    };
    (0..problem.board().cells.len()).map(island).filter(|cells| !cells.is_empty()).collect()
}

/// One island as a graph.
fn alone(problem: &Problem, cells: &[u32]) -> Problem {
    let (board, mut links) = (problem.board(), Vec::new());
    for (number, &cell) in cells.iter().enumerate() {
        problem.contacts().around(cell as usize, |other| {
            links.extend(cells[..number].binary_search(&(other as u32)).map(|n| (number, n)));
        });
    }
    let colours = cells.iter().map(|&cell| board.cells[cell as usize]).collect();
    let names: Vec<String> = board.colours().map(|colour| board.name(colour).into()).collect();
    Board::new(1, cells.len(), colours, names)
        .and_then(|cells| cells.with_links(links))
        .and_then(|graph| Problem::new(graph, Rules { free: true, ..Rules::default() }))
        .expect("a part of a board is a board")
}
