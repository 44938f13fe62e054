//! A problem, with all that the page needs to draw it.

use std::f64::consts::PI;

use serde::Serialize;
use tilewright_edges::{Board, Match, Problem, Seam, Shape, formats};

use super::layout::{Layout, filled};
use crate::reading::Paint;

/// How far apart the cells of a board with no shape are drawn, in their own widths.
const SPACING: f64 = 1.35;

#[derive(Serialize)]
pub struct Scene {
    problem: String,
    caption: String,
    sides: usize,
    cells: Vec<Cell>,
    links: Vec<Seam>,
    tiles: Vec<Vec<Edge>>,
    pinned: Vec<usize>,
    may_turn: bool,
    matching: bool,
    as_listed: Layout,
}

/// A cell's middle, and where its side 0 faces, in degrees clockwise from north.
#[derive(Serialize)]
struct Cell {
    x: f64,
    y: f64,
    angle: f64,
}

#[derive(Serialize)]
struct Edge {
    label: String,
    #[serde(flatten)]
    paint: Paint,
}

impl Scene {
    pub fn of(problem: &Problem) -> Self {
        let (board, rules) = (problem.board(), problem.rules());
        let palette = tilewright_pictures::edge_palette(problem);
        let edge =
            |value: &i32| Edge { label: problem.symbol(*value), paint: palette[value].into() };
        let mut pinned = vec![None; board.cells()];
        for pin in &rules.pins {
            pinned[pin.cell] = Some(pin.pose);
        }
        Self {
            problem: formats::to_json(problem),
            caption: caption(problem),
            sides: board.sides(),
            cells: (0..board.cells()).map(|cell| Cell::on(board, cell)).collect(),
            links: board.seams().filter(|_| board.shape() == Shape::Custom).collect(),
            tiles: problem.tiles().map(|tile| tile.iter().map(edge).collect()).collect(),
            pinned: rules.pins.iter().map(|pin| pin.pose.tile).collect(),
            may_turn: rules.turn,
            matching: rules.matching != Match::Difference,
            as_listed: Layout::of(problem, &filled(problem, &pinned)),
        }
    }
}

impl Cell {
    fn on(board: &Board, cell: usize) -> Self {
        let sides = board.sides() as f64;
        let Some(corners) = board.corners(cell) else {
            let columns = (board.cells() - 1).isqrt() + 1;
            let pitch = SPACING / (PI / sides).sin();
            let (row, column) = (cell / columns, cell % columns);
            return Self { x: column as f64 * pitch, y: row as f64 * pitch, angle: 0.0 };
        };
        let (x, y) = corners.iter().fold((0.0, 0.0), |(x, y), corner| (x + corner.0, y + corner.1));
        // Side 0 runs clockwise, so it heads east just when it faces north.
        let (east, south) = (corners[1].0 - corners[0].0, corners[1].1 - corners[0].1);
        Self { x: x / sides, y: y / sides, angle: south.atan2(east).to_degrees().round() }
    }
}

fn caption(problem: &Problem) -> String {
    let rules = problem.rules();
    let seams = match rules.matching {
        Match::Equal => "touching edges should be equal",
        Match::Opposite => "touching edges should be opposites",
        _ => "a seam costs the difference of its edges",
    };
    let rim = rules.rim.map_or_else(
        || "the rim is free".to_owned(),
        |rim| format!("the rim shows {}", problem.symbol(rim)),
    );
    let facts = [problem.name(), Some(seams), Some(&rim), (!rules.turn).then_some("no turning")];
    facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
