//! Flood-It as a formula over regions. It has exactly as many moves as the limit, since a move to a
//! region's own colour changes nothing.

use tilewright_check::Fault;
use tilewright_check::flood::{Game, Regions};
use tilewright_core::{Error, Result};
use tilewright_flood::Problem;

use super::cnf::{Cnf, Literal};
use super::size::check_size;
use crate::flood::stated;

/// A formula that is satisfiable exactly if `at_most` moves can win.
pub fn flood_cnf(problem: &Problem, at_most: u64) -> Result<String> {
    let refusal = |(Fault::Refused(cause) | Fault::Undecided(cause))| Error::new(cause);
    let game = Game::read(&stated(problem)).map_err(refusal)?;
    let regions = Regions::new(&game).map_err(refusal)?;
    // A move for each region always wins.
    let moves = usize::try_from(at_most).unwrap_or(usize::MAX).min(regions.colours.len());
    let size = regions.neighbours.iter().map(|near| 2 + near.len()).sum();
    check_size(&[moves + 1, size, if game.is_free() { moves + 4 * game.names.len() } else { 5 }])?;

    let mut formula = Formula { cnf: Cnf::default(), game: &game, regions: &regions };
    formula.cnf.comment(format_args!(
        "Flood-It: satisfiable exactly if {at_most} moves or fewer can win."
    ));
    formula
        .cnf
        .comment("A move to a region's own colour is a pass. A region is known by its first cell.");
    let mut names = vec![String::new(); regions.colours.len()];
    for (cell, &region) in regions.of_cell.iter().enumerate().rev() {
        let (row, col) = (cell / problem.board().cols() + 1, cell % problem.board().cols() + 1);
        region.into_iter().for_each(|region| names[region] = format!("region {row},{col}"));
    }
    if game.is_free() {
        formula.anywhere(moves, &names)
    } else {
        formula.at_start(moves, &names)
    }
    Ok(formula.cnf.finish())
}

struct Formula<'a> {
    cnf: Cnf,
    game: &'a Game,
    regions: &'a Regions,
}

impl Formula<'_> {
    /// By colour, whether a move plays it.
    fn colour_of_move(&mut self, number: usize) -> Vec<Literal> {
        let plays = |name: &String| self.cnf.named(format_args!("move {number} plays {name:?}"));
        let plays: Vec<_> = self.game.names.iter().map(plays).collect();
        self.cnf.exactly_one(&plays);
        plays
    }

    /// One of some variables that holds from the start.
    fn given(&mut self, count: usize, which: usize) -> Vec<Literal> {
        let variables = self.cnf.variables(count);
        (0..count)
            .for_each(|i| self.cnf.clause([if i == which { variables[i] } else { -variables[i] }]));
        variables
    }

    fn at_start(&mut self, moves: usize, names: &[String]) {
        let Regions { colours, neighbours, finish, .. } = self.regions;
        let (mut before, mut plays) =
            (self.given(names.len(), 0), self.given(self.game.names.len(), colours[0]));
        for number in 1..=moves {
            plays = self.colour_of_move(number);
            let flooded =
                |name| self.cnf.named(format_args!("{name} is flooded after move {number}"));
            let after: Vec<_> = names.iter().map(flooded).collect();
            for (region, near) in neighbours.iter().enumerate() {
                let (was, is, played) = (before[region], after[region], plays[colours[region]]);
                self.cnf.clause([-was, is]);
                self.cnf.clause([-is, was, played]);
                self.cnf.clause(near.iter().map(|&near| before[near]).chain([-is, was]));
                near.iter().for_each(|&near| self.cnf.clause([-before[near], -played, is]));
            }
            before = after;
        }
        before
            .into_iter()
            .chain(finish.map(|colour| plays[colour]))
            .for_each(|goal| self.cnf.clause([goal]));
    }

    fn anywhere(&mut self, moves: usize, names: &[String]) {
        let (regions, colours) = (self.regions, self.game.names.len());
        let mut shows: Vec<_> =
            regions.colours.iter().map(|&colour| self.given(colours, colour)).collect();
        for number in 1..=moves {
            let (plays, old) = (self.colour_of_move(number), self.cnf.variables(colours));
            self.cnf.exactly_one(&old);
            let area = self.area(number, names);
            let after: Vec<_> = names.iter().map(|_| self.cnf.variables(colours)).collect();
            for (region, near) in regions.neighbours.iter().enumerate() {
                let inside = area[region];
                self.cnf.exactly_one(&after[region]);
                for colour in 0..colours {
                    // The area has one colour, and holds all of that colour that touches it.
                    self.cnf.clause([-inside, -old[colour], shows[region][colour]]);
                    for &near in near {
                        self.cnf.clause([-inside, -old[colour], -shows[near][colour], area[near]]);
                    }
                    self.cnf.clause([-inside, -plays[colour], after[region][colour]]);
                    self.cnf.clause([inside, -shows[region][colour], after[region][colour]]);
                }
            }
            shows = after;
        }
        for (region, colour) in (0..names.len()).flat_map(|r| (0..colours).map(move |c| (r, c))) {
            self.cnf.clause([-shows[0][colour], shows[region][colour]]);
        }
        regions.finish.into_iter().for_each(|colour| self.cnf.clause([shows[0][colour]]));
    }

    /// By region, whether a move recolours it. What `n` moves have joined lies within `n` steps of
    /// one of its regions, so the move may as well be played there.
    fn area(&mut self, number: usize, names: &[String]) -> Vec<Literal> {
        let played_at = |name| self.cnf.named(format_args!("move {number} is played at {name}"));
        let mut within: Vec<_> = names.iter().map(played_at).collect();
        self.cnf.exactly_one(&within);
        for _ in 1..number {
            let wider = self.cnf.variables(names.len());
            for (region, near) in self.regions.neighbours.iter().enumerate() {
                self.cnf.clause([-within[region], wider[region]]);
                self.cnf.clause(
                    near.iter().map(|&near| within[near]).chain([-wider[region], within[region]]),
                );
            }
            within = wider;
        }
        within
    }
}
