//! The choices of how to draw.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::time::Duration;

use tilewright_core::{Error, Kind, Note, Result, Setting, Value};

use crate::Format;

/// How to draw. Each field is the setting of the same name.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style<'a> {
    /// Flood-It: a panel for each move.
    pub steps: bool,
    /// How long a GIF shows each step.
    pub pace: Option<Duration>,
    /// The Tile Game: tiles to print and cut out, and then the answer.
    pub cut_out: bool,
    /// The side of a tile that is cut out, in millimetres.
    pub tile_size: Option<f32>,
    /// What tiles are printed on.
    pub paper: Option<Paper>,
    /// A picture's file for each symbol's name, to be split across the seams.
    pub pictures: Option<&'a BTreeMap<String, Vec<u8>>>,
    /// Decides how tiles that are cut out are shuffled and turned.
    pub seed: u64,
}

/// A size of paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paper {
    /// 210 by 297 millimetres.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Style<'_> {
    /// Refuses a choice that would have no effect.
    pub fn check(&self, format: Format) -> Result<()> {
        let about = |name| Note::new(Kind::Invalid, "").setting(Setting::new(name, Value::Any));
        let of_print = [
            ("tile_size", self.tile_size.is_some()),
            ("paper", self.paper.is_some()),
            ("pictures", self.pictures.is_some()),
        ];
        let fault = match of_print.into_iter().find(|&(_, is_given)| is_given && !self.cut_out) {
            Some((name, _)) => {
                about(name).then(" needs ").setting(Setting::new("cut_out", Value::Switch(true)))
            }
            None if self.cut_out && format != Format::Pdf => about("cut_out").then(" makes a PDF"),
            None if self.steps && format == Format::Gif => {
                about("steps").then(" makes an SVG, a PNG or a PDF, not a GIF")
            }
            None if self.pace.is_some() && format != Format::Gif => {
                about("pace").then(" is for a GIF")
            }
            None => return Ok(()),
        };
        Err(fault.into())
    }
}

impl Paper {
    /// The width and height in millimetres.
    pub(crate) fn size(self) -> (f32, f32) {
        match self {
            Self::A4 => (210.0, 297.0),
            Self::Letter => (215.9, 279.4),
        }
    }
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_ascii_lowercase().as_str() {
            "a4" => Ok(Self::A4),
            "letter" => Ok(Self::Letter),
            _ => Err(Error::new(format!("{text:?} is not a size of paper: give a4 or letter"))),
        }
    }
}
