//! The ways in which a reading may be wrong.

/// A reason why a reading may be wrong.
pub enum Doubt {
    /// These cells show more than one colour.
    Cells(Vec<usize>),
    /// These were taken for a commoner colour, lit up.
    Highlighted(Vec<usize>),
    /// These are not clearly of any colour.
    Between(Vec<usize>),
    /// One cell has a colour of its own, while every other colour is common.
    Lone(usize),
    Alike(usize, usize),
    Smeared,
    ManyColours,
    /// The board may be cropped or covered on these sides.
    GoesOn(Vec<&'static str>),
    Holes,
    /// Something else in the picture may be the board, or part of it.
    Rival,
    // The rest are about the numbers of rows and columns.
    Background,
    Margin,
    FewChanges,
    Stretched,
}

impl Doubt {
    /// The cells that it is about, if it is about any in particular.
    pub fn cells(&self) -> &[usize] {
        match self {
            Self::Cells(cells) | Self::Highlighted(cells) | Self::Between(cells) => cells,
            Self::Lone(cell) => std::slice::from_ref(cell),
            _ => &[],
        }
    }

    pub fn is_about_colours(&self) -> bool {
        use Doubt::*;
        matches!(self, Highlighted(_) | Lone(_) | Alike(..) | Smeared | ManyColours)
    }
}
