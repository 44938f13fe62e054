//! Carries weights across a seam, in time linear in the number of values.

use super::patch::Patch;
use crate::Match;

/// A wider gap between neighbouring values counts as this many temperatures, so that an isolated
/// value still feels which others are nearest.
const WIDEST_GAP: f64 = 25.0;

/// How readily two values meet: `exp(-cost / temperature)`.
pub enum Kernel {
    /// The factor between each rank and the one below.
    Difference { decay: Vec<f64> },
    /// The rank that each rank matches, and the factor for all others.
    Matching { partners: Vec<Option<usize>>, mismatch: f64 },
}

impl Kernel {
    pub fn new(patch: &Patch, temperature: f64) -> Self {
        let (values, matching) = (&patch.values, patch.poses.matching());
        if matching == Match::Difference {
            let gaps = values.windows(2).map(|pair| f64::from(pair[1] - pair[0]) / temperature);
            let decay = gaps.map(|gap| (-gap.min(WIDEST_GAP)).exp());
            return Self::Difference { decay: std::iter::once(0.0).chain(decay).collect() };
        }
        let partner = |&value| values.binary_search(&super::patch::partner(matching, value)).ok();
        let partners = values.iter().map(partner).collect();
        Self::Matching { partners, mismatch: (-1.0 / temperature).exp() }
    }

    /// The factor between a rank and itself.
    #[inline]
    pub fn with_itself(&self, rank: usize) -> f64 {
        match self {
            Self::Matching { partners, mismatch } if partners[rank] != Some(rank) => *mismatch,
            _ => 1.0,
        }
    }

    /// Sets each rank in `to` to the sum of the weights in `from`, each times its factor.
    pub fn spread(&self, from: &[f64], to: &mut [f64]) {
        match self {
            Self::Difference { decay } => {
                let mut below = 0.0;
                for ((to, from), decay) in to.iter_mut().zip(from).zip(decay) {
                    below = below * decay + from;
                    *to = below;
                }
                let mut above = 0.0;
                for ((to, from), decay) in to.iter_mut().zip(from).zip(decay).rev() {
                    *to += above;
                    above = (above + from) * decay;
                }
            }
            Self::Matching { partners, mismatch } => {
                let any = from.iter().sum::<f64>() * mismatch;
                for (to, partner) in to.iter_mut().zip(partners) {
                    *to = any + partner.map_or(0.0, |rank| from[rank] * (1.0 - mismatch));
                }
            }
        }
    }
}
