//! A colour on a screen.

use std::fmt;

/// Red, green and blue, in sRGB. It is displayed as `#rrggbb`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// `#ffffff`.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// `#000000`.
    pub const BLACK: Self = Self::hex(0x000000);

    /// The colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// Near-black or white, whichever is easier to read on this colour.
    #[must_use]
    pub fn ink(self) -> Self {
        if self.oklab()[0] > 0.66 { Self::hex(0x1b1f27) } else { Self::WHITE }
    }

    /// The colour that lies this share of the way to `other`.
    #[must_use]
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f32::from(self.0[channel]), f32::from(other.0[channel]));
            (from + (to - from) * share).round() as u8
        }))
    }

    /// The largest difference in any channel.
    #[inline]
    pub fn distance(self, other: Self) -> u8 {
        let ([r, g, b], [red, green, blue]) = (self.0, other.0);
        r.abs_diff(red).max(g.abs_diff(green)).max(b.abs_diff(blue))
    }

    /// Whether the colour has next to no hue.
    pub fn is_grey(self) -> bool {
        let [red, green, blue] = self.0;
        red.max(green).max(blue) - red.min(green).min(blue) < 24
    }

    /// Lightness from 0 to 1 and two axes of hue, in Björn Ottosson's perceptual space.
    pub fn oklab(self) -> [f32; 3] {
        const CONES: [[f32; 3]; 3] =
            [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]];
        const AXES: [[f32; 3]; 3] =
            [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]];
        let dot = |a: [f32; 3], b: [f32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let linear = self.0.map(|channel| (f32::from(channel) / 255.0).powf(2.2));
        let cones = CONES.map(|row| dot(row, linear).cbrt());
        AXES.map(|row| dot(row, cones))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
