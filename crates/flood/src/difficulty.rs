//! How hard a board's par is, by letting a model of a player try it many times.
//!
//! The player looks one move ahead, and draws each colour with odds of the cube of the cells that
//! it gains. In a free game it stays on one region of each island, drawn with odds of the cube of
//! the regions that it touches. The colour to end in is left to one last move.
//!
//! Its games are averaged so that each move over par makes a game count a quarter as much. A plain
//! mean is ruled by the bad games, and tells less about who will reach par. The share of games at
//! par would tell most, but on all but small boards it is too close to 0 to measure.

use std::fmt;
use std::ops::Range;

use tilewright_core::random::Random;

use crate::board::Board;
use crate::position::Partition;
use crate::problem::Problem;

/// The rare good games decide, so it takes many.
const GAMES: usize = 2048;
/// Large boards get fewer games, so that all of them take about this many steps.
const STEPS: usize = 20_000_000;
/// How much less a game counts for each move over par.
const DISCOUNT: f64 = 4.0;

/// How many moves over par a model player's better games end: 0 if it always makes par.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Difficulty {
    hundredths: u64,
}

impl Difficulty {
    /// The number, to two decimals.
    pub fn value(self) -> f64 {
        self.hundredths as f64 / 100.0
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2}", self.value())
    }
}

/// How hard it is to win in `par` moves. It is the same on every machine, whatever the colours are
/// called.
///
/// ```
/// # use tilewright_flood::{Board, Problem, Rules, difficulty};
/// let row = Board::from_names(1, 3, ["1", "2", "3"].map(Some))?;
/// assert_eq!(difficulty(&Problem::new(row, Rules::default())?, 2).value(), 0.0);
/// # Ok::<(), tilewright_core::Error>(())
/// ```
pub fn difficulty(problem: &Problem, par: u64) -> Difficulty {
    let (map, mut random) = (Map::new(problem), Random::new(0));
    let mut player = Player::new(&map);
    let steps = map.neighbours.len() + map.regions.len() + par as usize * map.colours;
    let game = |_| player.play(&mut random).saturating_sub(par);
    let over: Vec<u64> = (0..(STEPS / steps).clamp(1, GAMES)).map(game).collect();
    // Counting from the best game keeps the weights from vanishing.
    let best = over.iter().copied().min().unwrap_or(0);
    let weight = |&over: &u64| DISCOUNT.powi(-((over - best) as i32));
    let mean = over.iter().map(weight).sum::<f64>() / over.len() as f64;
    Difficulty { hundredths: (100.0 * (best as f64 - mean.log(DISCOUNT))).round() as u64 }
}

/// The regions as the player sees them. Colours are numbered as they appear.
struct Map {
    regions: Vec<Region>,
    neighbours: Vec<u32>,
    /// For each island, the regions that the player may start from.
    starts: Vec<Range<usize>>,
    colours: usize,
    finish: Option<usize>,
}

struct Region {
    colour: usize,
    cells: usize,
    neighbours: Range<usize>,
}

impl Map {
    fn new(problem: &Problem) -> Self {
        let (cells, partition) = (&problem.board().cells, Partition::new(problem));
        let mut region_of = vec![0; cells.len()];
        for (region, members) in (0..).zip(partition.regions()) {
            members.iter().for_each(|&cell| region_of[cell as usize] = region);
        }
        let (mut numbers, mut colours) = ([None; 256], 0..);
        let mut number = |colour: u8| {
            *numbers[usize::from(colour)].get_or_insert_with(|| colours.next().unwrap_or(0))
        };
        let (mut regions, mut neighbours, mut around) = (Vec::new(), Vec::new(), Vec::new());
        for members in partition.regions() {
            let colour = cells[members[0] as usize];
            for &cell in members {
                problem.contacts().around(cell as usize, |other| {
                    let is_other = cells[other] != colour && cells[other] != Board::HOLE;
                    around.extend(is_other.then_some(region_of[other]));
                });
            }
            around.sort_unstable();
            around.dedup();
            let listed = neighbours.len()..neighbours.len() + around.len();
            neighbours.append(&mut around);
            regions.push(Region {
                colour: number(colour),
                cells: members.len(),
                neighbours: listed,
            });
        }
        let finish = problem.finish().map(|finish| number(finish.0));
        let start = region_of[problem.start_cell()] as usize;
        let starts = match problem.rules().free {
            true => partition.islands,
            false => std::iter::once(start..start + 1).collect(),
        };
        Self { regions, neighbours, starts, colours: colours.start, finish }
    }
}

struct Player<'a> {
    map: &'a Map,
    /// Whether each region is flooded or touches the flood.
    reached: Vec<bool>,
    /// For each colour, the regions that touch the flood, and their cells.
    shore: Vec<Vec<u32>>,
    gains: Vec<usize>,
}

impl<'a> Player<'a> {
    fn new(map: &'a Map) -> Self {
        let (shore, gains) = (vec![Vec::new(); map.colours], vec![0; map.colours]);
        Self { map, reached: vec![false; map.regions.len()], shore, gains }
    }

    /// The moves of one game.
    fn play(&mut self, random: &mut Random) -> u64 {
        let Map { regions, starts, colours, finish, .. } = self.map;
        self.reached.fill(false);
        let (mut moves, mut islands_in) = (0, vec![0; *colours]);
        for starts in starts {
            let contacts = regions[starts.clone()].iter().map(|region| region.neighbours.len());
            let start = starts.start + draw(contacts, random).unwrap_or(0);
            let mut last = regions[start].colour;
            self.reached[start] = true;
            self.flood(start);
            while let Some(colour) = draw(self.gains.iter().copied(), random) {
                while let Some(region) = self.shore[colour].pop() {
                    self.flood(region as usize);
                }
                (self.gains[colour], last, moves) = (0, colour, moves + 1);
            }
            islands_in[last] += 1;
        }
        let done = finish.map_or(islands_in.iter().max(), |finish| islands_in.get(finish));
        moves + (starts.len() - done.unwrap_or(&0)) as u64
    }

    fn flood(&mut self, region: usize) {
        let Map { regions, neighbours, .. } = self.map;
        for &other in &neighbours[regions[region].neighbours.clone()] {
            if !std::mem::replace(&mut self.reached[other as usize], true) {
                let Region { colour, cells, .. } = regions[other as usize];
                self.shore[colour].push(other);
                self.gains[colour] += cells;
            }
        }
    }
}

/// The place of one of the merits, drawn with odds of its cube. `None` if all are 0.
fn draw(merits: impl Iterator<Item = usize> + Clone, random: &mut Random) -> Option<usize> {
    let mut odds = merits.map(|merit| merit as f64).map(|merit| merit * merit * merit);
    let (point, mut sum) = (random.unit() * odds.clone().sum::<f64>(), 0.0);
    odds.position(|odds| {
        sum += odds;
        point < sum
    })
}
