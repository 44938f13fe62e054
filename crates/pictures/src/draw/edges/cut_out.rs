//! Pages of tiles at their true size, to be printed and cut out, and then the answer.
//!
//! The tiles are shuffled, turned and numbered afresh. That makes another problem with the same
//! solutions, and the answer sheet is simply a picture of that one.

use tilewright_core::random::Random;
use tilewright_core::{Kind, Note, Result, Setting, Value, plural};
use tilewright_edges::{Answer, Pose, Problem, verify};

use super::face::{Faces, Hub};
use super::halves::Halves;
use super::sheet::{Sheet, board_name, title};
use crate::Style;
use crate::draw::page::{FAINT_INK, INK, between, distance, shorten, standing};
use crate::draw::unfold::{self, ends};
use crate::render::{self, Align, Page, Point, Scene};

/// The pixels of a scene in a millimetre.
const MM: f32 = 10.0;
// In millimetres.
const MARGIN: f32 = 10.0;
const HEADER: f32 = 12.0;
const FOOTER: f32 = 8.0;
const GAP: f32 = 5.0;
const RULE: f32 = 50.0;
/// A cut mark runs on from an edge, between these distances from its corner.
const CUT_MARK: (f32, f32) = (0.6, 2.4);
/// The side of a triangle or a square. Tiles with more sides are as far around as that square.
const USUAL_SIDE: f32 = 60.0;

const NAME_WIDTH: usize = 30;
const MAX_TILES: usize = 10_000;

type Layout = Vec<Option<Pose>>;

pub fn pdf(problem: &Problem, answer: Option<&Answer>, style: &Style) -> Result<Vec<u8>> {
    if problem.tiles().len() > MAX_TILES {
        return Err(Note::new(Kind::TooLarge, "at most 10,000 tiles can be printed").into());
    }
    let cost = answer.map(|answer| verify(problem, &answer.layout)).transpose()?;
    let (cards, layout) =
        shuffled(problem, answer.map_or(&[], |answer| &answer.layout), style.seed)?;
    let halves = style.pictures.map(|files| Halves::new(&cards, files)).transpose()?;
    let paper = style.paper.unwrap_or_default().size();
    let sides = cards.board().sides();
    let side = style.tile_size.unwrap_or(USUAL_SIDE * 4.0 / sides.max(4) as f32);

    let faces = Faces::new(&cards, NAME_WIDTH, halves.as_ref());
    let places = places(sides, side, paper)?;
    let tiles: Vec<usize> = (0..cards.tiles().len()).collect();
    let sheets = tiles.chunks(places.len());
    let count = sheets.len();
    let mut scenes = Vec::new();
    for (number, tiles) in (1..).zip(sheets) {
        let mut scene = blank(&cards, paper, &format!("sheet {number} of {count}"));
        for (&tile, corners) in tiles.iter().zip(&places) {
            faces.draw(&mut scene, corners, Pose { tile, turn: 0 }, Hub::Card);
            draw_cut_marks(&mut scene, corners);
        }
        scenes.push(scene);
    }
    let key = answer.zip(cost).map(|(answer, cost)| {
        let sheet = Sheet::new(&cards, layout, halves.as_ref());
        sheet.whole(&format!("answer · cost {cost}, {}", standing(cost, answer.lower_bound)))
    });
    let pages = scenes.iter().map(|scene| Page { scene, paper, margin: 0.0, scale: 1.0 / MM });
    Ok(render::pdf(pages.chain(key.as_ref().map(|scene| Page::fitted(scene, paper, MARGIN)))))
}

/// The same puzzle with its tiles in another order and turned at random, and the same layout.
fn shuffled(problem: &Problem, layout: &[Option<Pose>], seed: u64) -> Result<(Problem, Layout)> {
    let (count, sides) = (problem.tiles().len(), problem.board().sides());
    let mut random = Random::stream(seed, count as u64);
    let mut order: Vec<usize> = (0..count).collect();
    let solved: Vec<usize> = layout.iter().flatten().map(|pose| pose.tile).collect();
    random.shuffle(&mut order);
    while solved.len() > 1 && order.starts_with(&solved) {
        random.shuffle(&mut order);
    }
    let turns = if problem.rules().turn { sides } else { 1 };
    let cards: Vec<Pose> =
        order.iter().map(|&tile| Pose { tile, turn: random.below(turns) }).collect();
    let mut card_of = vec![0; count];
    order.iter().enumerate().for_each(|(card, &tile)| card_of[tile] = card);
    let on_card = |pose: Pose| {
        let tile = card_of[pose.tile];
        Pose { tile, turn: (pose.turn + sides - cards[tile].turn) % sides }
    };
    let mut rules = problem.rules().clone();
    rules.pins.iter_mut().for_each(|pin| pin.pose = on_card(pin.pose));
    let edges = |&card: &Pose| (0..sides).map(|side| problem.edge(card, side)).collect();
    let shuffled = Problem::new(problem.board().clone(), cards.iter().map(edges).collect(), rules)?;
    let shuffled = problem.name().into_iter().fold(shuffled, Problem::with_name);
    let layout = layout.iter().map(|pose| pose.map(on_card)).collect();
    Ok((shuffled.with_symbols(problem.symbols().clone()), layout))
}

/// The corners of each tile that a page has room for.
fn places(sides: usize, side: f32, paper: (f32, f32)) -> Result<Vec<Vec<Point>>> {
    let upright = unfold::upright(sides);
    let (_, (right, bottom)) = unfold::bounds(upright.iter());
    let size = (right as f32 * side, bottom as f32 * side);
    let room = (paper.0 - 2.0 * MARGIN, paper.1 - 2.0 * MARGIN - HEADER - FOOTER);
    let fit = |room: f32, size: f32| ((room + GAP + 0.01) / (size + GAP)) as usize;
    let (cols, rows) = (fit(room.0, size.0), fit(room.1, size.1));
    if cols * rows == 0 {
        let most = (side * (room.0 / size.0).min(room.1 / size.1) + 0.01).floor();
        let cause = format!("a tile with sides of {side} mm doesn't fit the paper: the most is ");
        let most = Setting::new("tile_size", Value::Word(format!("{most}mm")));
        return Err(Note::new(Kind::Invalid, cause).setting(most).into());
    }
    let place = |place: usize| {
        let left = MARGIN + (place % cols) as f32 * (size.0 + GAP);
        let top = MARGIN + HEADER + (place / cols) as f32 * (size.1 + GAP);
        let corner =
            |&(x, y): &(f64, f64)| ((left + x as f32 * side) * MM, (top + y as f32 * side) * MM);
        upright.iter().map(corner).collect()
    };
    Ok((0..cols * rows).map(place).collect())
}

/// A page that says what the puzzle is, with a rule by which to check the printer's scale.
fn blank(cards: &Problem, (width, height): (f32, f32), sheet: &str) -> Scene {
    let mut scene = Scene::new(((width * MM) as u32, (height * MM) as u32));
    let mut write = |(x, y): Point, size: f32, text: &str, colour| {
        let text = shorten(text, size * MM, (width - MARGIN - x) * MM);
        scene.text((x * MM, y * MM), Align::Start, size * MM, &text, colour);
    };
    let (tiles, board) = (plural(cards.tiles().len(), "tile"), board_name(cards));
    write(
        (MARGIN, MARGIN + 1.0),
        4.0,
        &format!("{} · {tiles} for {board} · {sheet}", title(cards)),
        INK,
    );
    let pins = cards.rules().pins.iter();
    let pins = pins.map(|pin| format!("tile {} in cell {}", pin.pose.tile + 1, pin.cell + 1));
    let pins = pins.collect::<Vec<_>>().join(", ");
    let upright = if cards.rules().turn { "" } else { "Tiles may not be turned. " };
    let pins = if pins.is_empty() { pins } else { format!("Given: {pins}.") };
    write((MARGIN, MARGIN + 6.0), 3.0, &format!("{upright}{pins}"), FAINT_INK);
    let y = height - MARGIN - 1.5;
    write(
        (MARGIN + RULE + 3.0, y),
        2.8,
        "Print at 100%, so that this line is 50 mm long.",
        FAINT_INK,
    );
    scene.line((MARGIN * MM, y * MM), ((MARGIN + RULE) * MM, y * MM), 0.2 * MM, INK);
    scene
}

fn draw_cut_marks(scene: &mut Scene, corners: &[Point]) {
    for side in 0..corners.len() {
        let (one, other) = ends(corners, side);
        scene.line(one, other, 0.1 * MM, FAINT_INK);
        for (from, to) in [(one, other), (other, one)] {
            let past = |length: f32| between(from, to, 1.0 + length * MM / distance(from, to));
            scene.line(past(CUT_MARK.0), past(CUT_MARK.1), 0.2 * MM, INK);
        }
    }
}

#[cfg(test)]
mod tests {
    use tilewright_edges::Rules;

    use super::*;

    #[test]
    fn the_answer_shows_the_same_edges_with_the_shuffled_tiles() {
        let tiles = (0..6).map(|tile| (0..4).map(|side| 4 * tile + side).collect()).collect();
        let problem = Problem::new("2x2".parse().unwrap(), tiles, Rules::default()).unwrap();
        let layout: Layout = (0..4).map(|tile| Some(Pose { tile, turn: tile })).collect();
        let shown = |problem: &Problem, layout: &Layout| -> Vec<i32> {
            (0..16).map(|end| problem.edge(layout[end / 4].unwrap(), end % 4)).collect()
        };
        for seed in 0..400 {
            let (cards, on_cards) = shuffled(&problem, &layout, seed).unwrap();
            assert_eq!(shown(&cards, &on_cards), shown(&problem, &layout));
            assert!(!on_cards.iter().flatten().map(|pose| pose.tile).eq(0..4));
        }
    }
}
