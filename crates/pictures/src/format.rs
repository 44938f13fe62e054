//! The kinds of file that are drawn.

use std::path::Path;
use std::str::FromStr;

use tilewright_core::{Error, Result};

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A drawing, as UTF-8 text.
    Svg,
    /// The same drawing, as pixels.
    Png,
    /// An animation of the answer.
    Gif,
    /// The drawing on a page, or pages of tiles to cut out.
    Pdf,
}

impl Format {
    /// The format that a file's extension asks for.
    pub fn of_path(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        extension.parse().map_err(|_| {
            let cause = "a picture's name must end in .svg, .png, .gif or .pdf";
            Error::new(cause).in_file(path.display().to_string())
        })
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_ascii_lowercase().as_str() {
            "svg" => Ok(Self::Svg),
            "png" => Ok(Self::Png),
            "gif" => Ok(Self::Gif),
            "pdf" => Ok(Self::Pdf),
            _ => Err(Error::new(format!(
                "{text:?} is not a kind of picture: give svg, png, gif or pdf"
            ))),
        }
    }
}
