//! The user's pictures, split across seams.
//!
//! A picture stands upright on the middle of a seam. Its upper half is on one tile, with its top
//! towards the hub, and its lower half on the other. So the two are whole however they are turned.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use tilewright_core::{Error, Note, Result};
use tilewright_edges::{Match, Problem};
use tilewright_formats::colour::picture_name;
use tilewright_formats::picture::{Pixels, pixels};
use tilewright_formats::text::quoted;

use crate::draw::page::{between, distance};
use crate::render::{Point, Print};

/// Enough for 600 dots an inch on a large tile.
const MOST_PIXELS: usize = 2_000_000;
/// What the lower half of a picture may be called.
const LOWER: [&str; 9] = ["tail", "low", "lower", "bottom", "down", "back", "body", "feet", "b"];

pub struct Halves {
    /// Each value's picture, and whether it shows the upper half.
    of_value: BTreeMap<i32, (Rc<Pixels>, bool)>,
    /// Where equal edges match and tiles keep their turn, a side's direction picks its half.
    by_direction: bool,
    sides: usize,
}

impl Halves {
    /// `files` must have a picture for every symbol but the rim's and the blank.
    pub fn new(problem: &Problem, files: &BTreeMap<String, Vec<u8>>) -> Result<Self> {
        let rules = problem.rules();
        let values: BTreeSet<i32> = problem.tiles().flatten().copied().collect();
        let sizes: BTreeSet<i32> = values.iter().map(|value| value.abs()).collect();
        let mut of_value = BTreeMap::new();
        for size in sizes {
            let name = picture_name(problem, &values, size);
            let Some((file, bytes)) = files.iter().find(|(file, _)| file.to_lowercase() == name)
            else {
                if size == 0 || Some(size) == rules.rim {
                    continue;
                }
                let name = quoted(&name);
                return Err(Error::new(format!(
                    "there is no picture named {name} for that symbol"
                )));
            };
            let unreadable = |error| Note::from(error).after(&format!("{}: ", quoted(file)));
            let picture = Rc::new(pixels(bytes, MOST_PIXELS).map_err(unreadable)?);
            let half = problem.symbol(size).to_lowercase();
            let half = half.strip_prefix(&name).unwrap_or_default();
            let is_upper = !LOWER.contains(&half.trim_matches(|c: char| !c.is_alphabetic()));
            of_value.insert(-size, (picture.clone(), !is_upper));
            of_value.insert(size, (picture, is_upper));
        }
        let sides = problem.board().sides();
        let by_direction =
            rules.matching != Match::Opposite && !rules.turn && sides.is_multiple_of(2);
        Ok(Self { of_value, by_direction, sides })
    }

    /// The half picture of a value, as large as fits the wedge from a side to the tile's centre.
    pub fn print(&self, value: i32, side: usize, wedge: [Point; 3]) -> Option<Print> {
        let (picture, is_upper) = self.of_value.get(&value)?;
        let is_upper = if self.by_direction { 2 * side >= self.sides } else { *is_upper };
        let [from, to, hub] = wedge;
        let centre = between(from, to, 0.5);
        let (length, depth) = (distance(from, to), distance(centre, hub));
        let (width, height) = (picture.width as f32, picture.height as f32);
        let scale = (0.97 / (width / length + height / 2.0 / depth)).min(1.2 * depth / height);
        let inwards = if is_upper { scale / depth } else { -scale / depth };
        let up = ((hub.0 - centre.0) * inwards, (hub.1 - centre.1) * inwards);
        Some(Print {
            picture: picture.clone(),
            centre,
            right: (-up.1 * width, up.0 * width),
            up: (up.0 * height, up.1 * height),
            clip: wedge,
        })
    }
}
