//! How each game is drawn.

use clap::{Args, ValueHint};
use serde::Serialize;

#[derive(Args, Serialize)]
#[command(next_help_heading = "Picture")]
pub struct FloodStyleArgs {
    /// Draw a numbered panel for each move
    #[arg(long, conflicts_with = "unsolved")]
    steps: bool,

    /// How long a GIF shows each move [default: 1.5, or 3 in a free game]
    #[arg(long, value_name = "SECONDS")]
    pace: Option<String>,
}

#[derive(Args, Serialize)]
#[command(next_help_heading = "Picture")]
pub struct EdgesStyleArgs {
    /// How long a GIF shows each tile [default: 2, or less on a large board]
    #[arg(long, value_name = "SECONDS")]
    pace: Option<String>,

    /// Write a PDF of shuffled tiles to print and cut out, and then an answer sheet
    #[arg(long)]
    cut_out: bool,

    /// The length of a tile's side, in mm, cm or in [default: 60mm, or 40mm for hexagons]
    #[arg(long, value_name = "LENGTH")]
    tile_size: Option<String>,

    /// The paper to print on: a4 or letter [default: a4]
    #[arg(long, value_name = "SIZE")]
    paper: Option<String>,

    /// A folder with a picture for each symbol, such as frog.png, to be split across the seams
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    pictures: Option<String>,
}
