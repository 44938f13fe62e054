//! A picture, at several scales.

use crate::colour::Rgb;

/// Each has half the width of the last, and so less noise, texture and blur.
const LEVELS: usize = 3;

/// The picture at one scale. Places are given in pixels of the largest scale.
pub struct Level {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Rgb>,
    /// The width of one of these pixels.
    pub scale: f32,
}

/// The levels of a picture, the largest first.
pub struct Picture(pub Vec<Level>);

/// A rectangle within a picture, by axis: across, then down.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub low: [f32; 2],
    pub high: [f32; 2],
}

impl Picture {
    pub fn new(first: Level) -> Self {
        let mut levels = vec![first];
        (1..LEVELS).for_each(|level| levels.push(levels[level - 1].halved()));
        Self(levels)
    }

    pub fn area(&self) -> Area {
        Area { low: [0.0; 2], high: [self.0[0].width as f32, self.0[0].height as f32] }
    }

    /// The smallest level on which this length is still so many pixels, or else the largest.
    pub fn level_for(&self, length: f32, pixels: f32) -> &Level {
        self.0.iter().rfind(|level| length / level.scale >= pixels).unwrap_or(&self.0[0])
    }
}

impl Level {
    pub fn halved(&self) -> Self {
        let (width, height) = (self.width / 2, self.height / 2);
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            let (upper, lower) = (self.row(2 * y).as_chunks().0, self.row(2 * y + 1).as_chunks().0);
            pixels.extend(upper.iter().zip(lower).map(|(&[a, b], &[c, d])| {
                let sum =
                    |channel| [a, b, c, d].iter().map(|p| u16::from(p.0[channel])).sum::<u16>();
                Rgb(std::array::from_fn(|channel| ((sum(channel) + 2) / 4) as u8))
            }));
        }
        Self { width, height, pixels, scale: 2.0 * self.scale }
    }

    pub fn row(&self, y: usize) -> &[Rgb] {
        &self.pixels[y * self.width..][..self.width]
    }

    /// The colour at a place, unless that is outside the picture.
    #[inline]
    pub fn at(&self, [x, y]: [f32; 2]) -> Option<Rgb> {
        let (col, row) = ((x / self.scale) as usize, (y / self.scale) as usize);
        let inside = x >= 0.0 && y >= 0.0 && col < self.width && row < self.height;
        inside.then(|| self.pixels[row * self.width + col])
    }
}

impl Area {
    pub fn length(&self, axis: usize) -> f32 {
        (self.high[axis] - self.low[axis]).max(0.0)
    }

    pub fn size(&self) -> f32 {
        self.length(0) * self.length(1)
    }

    /// The share of this area that the other covers.
    pub fn covered_by(&self, other: &Self) -> f32 {
        let low = [0, 1].map(|axis| self.low[axis].max(other.low[axis]));
        let high = [0, 1].map(|axis| self.high[axis].min(other.high[axis]));
        Self { low, high }.size() / self.size()
    }

    /// The smallest area that holds both.
    pub fn around(self, other: Self) -> Self {
        let low = [0, 1].map(|axis| self.low[axis].min(other.low[axis]));
        Self { low, high: [0, 1].map(|axis| self.high[axis].max(other.high[axis])) }
    }
}
