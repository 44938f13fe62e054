//! A problem, with all that the page needs to draw it.

use serde::Serialize;
use tilewright_edges::{Match, Problem, Seam};
use tilewright_formats::colour::edge_palette;
use tilewright_library::{Edges, Game};
use tilewright_pictures::unfold::{self, Outline};

use super::layout::{Layout, filled};
use crate::call::Paint;

#[derive(Serialize)]
pub struct Scene {
    problem: String,
    caption: String,
    sides: usize,
    cells: Vec<Cell>,
    /// The length of a row, where pins and answers count by rows.
    cols: usize,
    /// The seams whose two sides are drawn apart.
    cuts: Vec<Seam>,
    tiles: Vec<Vec<Edge>>,
    pinned: Vec<usize>,
    may_turn: bool,
    matching: bool,
    r#match: String,
    rim: Option<i32>,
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
        let palette = edge_palette(problem);
        let edge =
            |value: &i32| Edge { label: problem.symbol(*value), paint: palette[value].into() };
        let mut pinned = vec![None; board.cells()];
        for pin in &rules.pins {
            pinned[pin.cell] = Some(pin.pose);
        }
        let outlines = unfold::outlines(board);
        Self {
            problem: Edges::to_json(problem),
            caption: caption(problem),
            sides: board.sides(),
            cells: outlines.iter().map(Cell::of).collect(),
            cols: board.table_size().1,
            cuts: board.seams().filter(|&[a, b]| !unfold::meet(&outlines, a, b)).collect(),
            tiles: problem.tiles().map(|tile| tile.iter().map(edge).collect()).collect(),
            pinned: rules.pins.iter().map(|pin| pin.pose.tile).collect(),
            may_turn: rules.turn,
            matching: rules.matching != Match::Difference,
            r#match: rules.matching.to_string(),
            rim: rules.rim,
            as_listed: Layout::of(problem, &filled(problem, &pinned)),
        }
    }
}

impl Cell {
    fn of(outline: &Outline) -> Self {
        let ((x, y), (from, to)) = (unfold::centre(outline), unfold::ends(outline, 0));
        // Side 0 runs clockwise, so it heads east just when it faces north.
        Self { x, y, angle: (to.1 - from.1).atan2(to.0 - from.0).to_degrees() }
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
