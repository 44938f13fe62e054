//! Pictures of tiles: a `sheet` of their `face`s on the board, or pages of them to `cut_out`.

mod cut_out;
mod face;
mod halves;
mod sheet;

use std::time::Duration;

use tilewright_core::Result;
use tilewright_edges::{Answer, Pose, Problem, verify};

use self::sheet::{Sheet, left_off};
use super::page::{needs_answer, standing};
use crate::render::{self, Scene};
use crate::{Format, Style};

/// Long enough to find a tile and lay it. But nobody lays hundreds along with a GIF.
const PACE: Duration = Duration::from_secs(2);
const RUNNING_TIME: Duration = Duration::from_secs(50);

/// A picture of an answer's layout, or else of the tiles as listed. A GIF lays them one by one.
pub fn draw_edges(
    problem: &Problem,
    answer: Option<&Answer>,
    format: Format,
    style: &Style,
) -> Result<Vec<u8>> {
    style.check(format)?;
    if style.cut_out {
        return cut_out::pdf(problem, answer, style);
    }
    let layout = answer.map_or_else(|| as_listed(problem), |answer| answer.layout.clone());
    let cost = verify(problem, &layout)?;
    let sheet = Sheet::new(problem, layout, None);
    let outcome = match answer {
        Some(answer) => format!("cost {cost}, {}", standing(cost, answer.lower_bound)),
        None => format!("cost {cost} as listed"),
    };
    if format != Format::Gif {
        return render::still(&sheet.whole(&outcome), format);
    }
    answer.ok_or_else(|| needs_answer("a GIF"))?;
    let (mut done, frames) = (0, render::frames_for(problem.board().cells(), sheet.size));
    let pace = style.pace.unwrap_or(PACE.min(RUNNING_TIME / frames.len() as u32));
    let scenes = frames.into_iter().map(|laid| {
        let mut scene =
            if laid == 0 { sheet.empty_board(&outcome) } else { Scene::new(sheet.size) };
        sheet.lay(&mut scene, std::mem::replace(&mut done, laid)..laid);
        scene
    });
    render::gif(scenes, pace)
}

/// The pins in their places, and the other tiles unturned in the other cells, in order.
fn as_listed(problem: &Problem) -> Vec<Option<Pose>> {
    let mut layout = vec![None; problem.board().cells()];
    problem.rules().pins.iter().for_each(|pin| layout[pin.cell] = Some(pin.pose));
    let mut loose = left_off(problem, &layout).into_iter().map(|tile| Pose { tile, turn: 0 });
    layout.into_iter().map(|pinned| pinned.or_else(|| loose.next())).collect()
}
