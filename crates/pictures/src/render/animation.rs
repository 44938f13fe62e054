//! Scenes as the frames of a GIF. A frame holds only the rows that changed.

use std::collections::HashMap;
use std::time::Duration;

use gif::{Encoder, EncodingError, Frame, Repeat};
use tilewright_core::{Error, Result};

use super::Scene;
use super::raster::Canvas;
use crate::Rgb;

const MAX_FRAMES: usize = 400;
/// The pixels of all frames together, which keeps the largest boards to seconds.
const MAX_PIXELS: usize = 200_000_000;

/// The end is shown for at least this long, before the animation starts again.
const LAST_PAUSE: Duration = Duration::from_secs(3);

/// How many of `steps` are done in each frame, from none to all, for pictures of this size.
pub fn frames_for(steps: usize, (width, height): (u32, u32)) -> Vec<usize> {
    let most = (MAX_PIXELS / (width as usize * height as usize)).clamp(1, MAX_FRAMES);
    let frames = steps.min(most);
    (0..=frames).map(|frame| steps * frame / frames.max(1)).collect()
}

/// A looping animation, in which each scene is drawn over those before it and shown for `pace`.
pub fn gif(scenes: impl ExactSizeIterator<Item = Scene>, pace: Duration) -> Result<Vec<u8>> {
    let frames = scenes.len();
    let mut scenes = scenes.peekable();
    let first = scenes.peek().ok_or_else(|| Error::new("the animation has no frames"))?;
    let (Ok(width), Ok(height)) = (u16::try_from(first.width), u16::try_from(first.height)) else {
        return Err(Error::new("the picture is past a GIF's limit of 65,535 pixels a side"));
    };
    let failed = |error: EncodingError| Error::new(error.to_string());
    let mut canvas = Canvas::new(first)?;
    let mut encoder = Encoder::new(Vec::new(), width, height, &[]).map_err(failed)?;
    encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
    let mut shown = Vec::new();
    for (index, scene) in scenes.enumerate() {
        canvas.draw(&scene);
        let pixels: Vec<Rgb> = canvas.pixels().collect();
        let mut frame = changed_rows(&shown, &pixels, width);
        let pause = if index + 1 == frames { pace.max(LAST_PAUSE) } else { pace };
        // Browsers slow down what is shown for less than two hundredths of a second.
        frame.delay = (pause.as_secs_f32() * 100.0).round().max(2.0) as u16;
        encoder.write_frame(&frame).map_err(failed)?;
        shown = pixels;
    }
    encoder.into_inner().map_err(failed)
}

fn changed_rows(before: &[Rgb], after: &[Rgb], width: u16) -> Frame<'static> {
    let stride = usize::from(width);
    let differs = |&pixel: &usize| before.get(pixel) != after.get(pixel);
    let top = (0..after.len()).find(differs).unwrap_or(0) / stride;
    let bottom = (0..after.len()).rfind(differs).unwrap_or(0) / stride + 1;
    let (palette, indices) = quantise(&after[top * stride..bottom * stride]);
    let frame = Frame::from_palette_pixels(width, (bottom - top) as u16, indices, palette, None);
    Frame { top: top as u16, ..frame }
}

/// A palette of the 256 commonest colours, and the nearest of them for each pixel. So flat areas
/// keep their exact colour from frame to frame, and only smoothed edges are rounded.
fn quantise(pixels: &[Rgb]) -> (Vec<u8>, Vec<u8>) {
    let runs = || pixels.chunk_by(|a, b| a == b);
    let mut counts: HashMap<Rgb, usize> = HashMap::new();
    runs().for_each(|run| *counts.entry(run[0]).or_default() += run.len());
    let mut colours: Vec<Rgb> = counts.keys().copied().collect();
    colours.sort_by_cached_key(|colour| (std::cmp::Reverse(counts[colour]), *colour));
    let palette = &colours[..colours.len().min(256)];
    let nearest = |colour: Rgb| (0..palette.len()).min_by_key(|&i| palette[i].distance(colour));
    let index: HashMap<Rgb, u8> =
        colours.iter().map(|&colour| (colour, nearest(colour).unwrap_or(0) as u8)).collect();
    let indices = runs().flat_map(|run| std::iter::repeat_n(index[&run[0]], run.len()));
    (palette.iter().flat_map(|colour| colour.0).collect(), indices.collect())
}
