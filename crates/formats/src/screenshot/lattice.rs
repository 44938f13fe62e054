//! Lattices on which patches line up.
//!
//! Each common size of patch is tried as the size of a cell. The gap between cells is the one that
//! puts the most nearby patches on the lattice with all four sides, which text and buttons seldom
//! are by chance. The lattice is then fitted to more and more distant patches.

use std::collections::BTreeMap;

use super::pixels::Area;

/// Patches whose sides differ by less than this factor count as one size.
const SIZE_STEP: f32 = 1.15;
const SIZES_TRIED: usize = 48;
const SEEDS_PER_SIZE: usize = 4;
const NEIGHBOURS: usize = 32;
/// The widest gap, as a multiple of a cell's face.
const WIDEST_GAP: f32 = 1.8;
// As shares of the pitch.
const SYMBOL_SHARE: f32 = 0.62;
const USUAL_FACE: f32 = 0.88;
/// How much longer than wide a cell may be.
const MOST_STRETCH: f32 = 2.6;
/// In pixels.
const LEAST_PITCH: f32 = 4.0;
const LEAST_SUPPORT: usize = 3;

/// Evenly spaced cells along one direction.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    /// Where the face of cell 0 begins.
    pub start: f32,
    /// From one cell to the next.
    pub pitch: f32,
    /// The coloured part of a cell. The rest of the pitch is a gap or a line.
    pub face: f32,
}

/// Cells across and down, without end.
#[derive(Clone, Copy, Debug)]
pub struct Lattice(pub [Axis; 2]);

/// A lattice, and the patches that lie on it.
pub struct Fit {
    pub lattice: Lattice,
    pub support: usize,
    pub extent: Area,
}

impl Axis {
    pub fn centre(&self, cell: i32) -> f32 {
        self.start + self.face / 2.0 + cell as f32 * self.pitch
    }

    /// The cell whose centre is nearest.
    pub fn cell_at(&self, place: f32) -> i32 {
        ((place - self.centre(0)) / self.pitch).round() as i32
    }

    /// The cells in which a patch begins and ends, and how far it is from their faces' ends.
    fn span(&self, low: f32, high: f32) -> ([f32; 2], f32) {
        let places = [low, high - self.face].map(|place| (place - self.start) / self.pitch);
        let cells = places.map(|place| (place + 0.5).floor());
        let error = (places[0] - cells[0]).abs().max((places[1] - cells[1]).abs()) * self.pitch;
        (cells, if cells[0] <= cells[1] { error } else { f32::MAX })
    }

    /// The least-squares fit to the two ends of these patches.
    fn fitted(self, patches: &[Area], axis: usize) -> Self {
        let (mut covariance, mut variance) = (0.0, 0.0);
        let means = [0, 1].map(|end| {
            let points = patches.iter().map(|patch| {
                let ends = [patch.low[axis], patch.high[axis]];
                (f64::from(self.span(ends[0], ends[1]).0[end]), f64::from(ends[end]))
            });
            let count = patches.len() as f64;
            let mean =
                points.clone().fold((0.0, 0.0), |m, p| (m.0 + p.0 / count, m.1 + p.1 / count));
            for (cell, place) in points {
                covariance += (cell - mean.0) * (place - mean.1);
                variance += (cell - mean.0).powi(2);
            }
            mean
        });
        let pitch = if variance > 0.25 { covariance / variance } else { f64::from(self.pitch) };
        let [start, end] = means.map(|(cell, place)| (place - cell * pitch) as f32);
        Self { start, pitch: pitch as f32, face: end - start }
    }
}

impl Lattice {
    /// The lattice without gaps that divides an area into these columns and rows.
    pub fn dividing(area: &Area, cells: [usize; 2]) -> Self {
        Self([0, 1].map(|axis| {
            let pitch = area.length(axis) / cells[axis] as f32;
            Axis { start: area.low[axis], pitch, face: pitch }
        }))
    }

    pub fn centre(&self, cell: [i32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| self.0[axis].centre(cell[axis]))
    }

    /// The shorter of the two pitches.
    pub fn pitch(&self) -> f32 {
        self.0[0].pitch.min(self.0[1].pitch)
    }

    /// The cells around these faces, if those are so small that they may be symbols.
    pub fn around_symbols(&self) -> Option<Self> {
        let small = self.0.iter().all(|axis| axis.face < SYMBOL_SHARE * axis.pitch);
        small.then_some(Self(self.0.map(|axis| {
            let face = USUAL_FACE * axis.pitch;
            Axis { start: axis.centre(0) - face / 2.0, face, ..axis }
        })))
    }

    /// Below 1 for a patch that lies on the lattice, where a pixel is `scale` wide.
    fn misfit(&self, patch: &Area, scale: f32) -> f32 {
        let error = |axis: usize| self.0[axis].span(patch.low[axis], patch.high[axis]).1;
        error(0).max(error(1)) / tolerance(self.pitch(), scale)
    }

    /// The number of patches on the lattice, of which those that barely fit count for less.
    fn merit(&self, patches: &[Area], scale: f32) -> f32 {
        patches.iter().map(|patch| (1.0 - self.misfit(patch, scale).powi(2)).max(0.0)).sum()
    }

    fn resembles(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).all(|(one, other)| {
            let shift = one.centre(one.cell_at(other.centre(0))) - other.centre(0);
            (one.pitch / other.pitch - 1.0).abs() < 0.005
                && (one.face - other.face).abs().max(shift.abs()) < 0.08 * one.pitch
        })
    }
}

/// How far a patch's side may be from its place: rounding to pixels, and blur.
fn tolerance(pitch: f32, scale: f32) -> f32 {
    (1.3 * scale + 0.04 * pitch).min(0.25 * pitch)
}

/// Adds the lattices of one level's patches to those that are known.
pub fn find(patches: &[Area], scale: f32, fits: &mut Vec<Fit>) {
    let mut explained: Vec<Lattice> = Vec::new();
    for seed in seeds(patches) {
        let near = nearest(patches, &seed);
        let is_new = explained.iter().all(|lattice| lattice.misfit(&seed, scale) >= 1.0);
        let guesses = [
            is_new.then(|| guess(&seed, &near, scale)).flatten(),
            guess_glossy(&seed, &near, scale),
        ];
        for fit in guesses.into_iter().flatten().filter_map(|guess| grow(guess, patches, scale)) {
            if fit.support >= NEIGHBOURS {
                explained.push(fit.lattice);
            }
            match fits.iter_mut().find(|known| known.lattice.resembles(&fit.lattice)) {
                Some(known) if known.support < fit.support => *known = fit,
                Some(_) => {}
                None => fits.push(fit),
            }
        }
    }
}

/// A few patches of each of the sizes that cover most of the picture.
fn seeds(patches: &[Area]) -> Vec<Area> {
    let mut sizes: BTreeMap<[i32; 2], Vec<Area>> = BTreeMap::new();
    for patch in patches {
        let size = [0, 1].map(|axis| patch.length(axis).log(SIZE_STEP) as i32);
        sizes.entry(size).or_default().push(*patch);
    }
    let mut sizes: Vec<Vec<Area>> = sizes.into_values().collect();
    let weight =
        |alike: &[Area]| alike.len() as f32 * alike[0].length(0).min(alike[0].length(1)).powi(2);
    sizes.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    let spread = |alike: Vec<Area>| {
        let step = alike.len().div_ceil(SEEDS_PER_SIZE);
        alike.into_iter().skip(step / 2).step_by(step)
    };
    sizes.into_iter().take(SIZES_TRIED).flat_map(spread).collect()
}

/// The closest patches that are not much smaller than the seed.
fn nearest(patches: &[Area], seed: &Area) -> Vec<Area> {
    let least = seed.length(0).min(seed.length(1)) / 4.0;
    let large = |patch: &&Area| patch.length(0).min(patch.length(1)) >= least;
    let mut near: Vec<Area> = patches.iter().filter(large).copied().collect();
    if near.len() > NEIGHBOURS {
        let distance = |patch: &Area| distance(patch, seed.low);
        near.select_nth_unstable_by(NEIGHBOURS, |a, b| distance(a).total_cmp(&distance(b)));
        near.truncate(NEIGHBOURS);
    }
    near
}

fn distance(patch: &Area, point: [f32; 2]) -> f32 {
    let along = |axis: usize| (patch.low[axis] - point[axis]).max(point[axis] - patch.high[axis]);
    along(0).max(along(1))
}

/// The lattice through the seed that suits its neighbours best.
fn guess(seed: &Area, near: &[Area], scale: f32) -> Option<Lattice> {
    let lengths = [seed.length(0), seed.length(1)];
    let (short, long) = (lengths[0].min(lengths[1]), lengths[0].max(lengths[1]));
    let lattice = |pitches: [f32; 2], gap: f32| {
        Lattice([0, 1].map(|a| Axis {
            start: seed.low[a],
            pitch: pitches[a],
            face: pitches[a] - gap,
        }))
    };
    let mut best = (1.0, None);
    let mut consider = |lattice: Lattice, handicap: f32| {
        let merit = lattice.merit(near, scale) / handicap;
        if merit > best.0 && lattice.pitch() >= LEAST_PITCH * scale {
            best = (merit, Some(lattice));
        }
    };
    for gap in gaps(short, scale) {
        // The seed may be a region several cells wide. A finer lattice suits whatever a coarser
        // one does, so it has to do clearly better.
        for (cells, handicap) in [(1.0, 1.0), (2.0, 1.4), (3.0, 1.8)] {
            if cells == 1.0 || gap < short / 10.0 {
                consider(lattice([(short + gap) / cells; 2], gap), handicap);
            }
        }
        if long < MOST_STRETCH * short {
            consider(lattice(lengths.map(|length| length + gap), gap), 1.1);
        }
    }
    best.1
}

/// The lattice of square cells, if the seed and many of its neighbours are what a glossy highlight
/// leaves of theirs: a band across the cell.
fn guess_glossy(seed: &Area, near: &[Area], scale: f32) -> Option<Lattice> {
    let (width, height) = (seed.length(0), seed.length(1));
    if !(1.3 * height..3.0 * height).contains(&width) || height < LEAST_PITCH * scale {
        return None;
    }
    let lattices = gaps(width, scale).take_while(|&gap| gap < width / 3.0).map(|gap| {
        Lattice([0, 1].map(|a| Axis {
            start: seed.low[a],
            pitch: width + gap,
            face: seed.length(a),
        }))
    });
    let (merit, best) =
        lattices.map(|l| (l.merit(near, scale), l)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    (merit >= NEIGHBOURS as f32 / 4.0).then_some(best)
}

/// The gaps to try beside a face of this length.
fn gaps(face: f32, scale: f32) -> impl Iterator<Item = f32> {
    let step = tolerance(face, scale) / 5.0;
    (0..).map(move |n| n as f32 * step - scale).take_while(move |&gap| gap < WIDEST_GAP * face)
}

/// Fits the lattice to the patches that lie on it, within a radius that doubles.
fn grow(mut lattice: Lattice, patches: &[Area], scale: f32) -> Option<Fit> {
    let origin = lattice.centre([0, 0]);
    let mut on_lattice: Vec<Area> = Vec::new();
    for radius in (1..10).map(|round| (1 << round) as f32) {
        let fits = |patch: &&Area| {
            distance(patch, origin) < radius * lattice.pitch() && lattice.misfit(patch, scale) < 1.0
        };
        let before = on_lattice.len();
        on_lattice = patches.iter().filter(fits).copied().collect();
        if on_lattice.len() >= LEAST_SUPPORT {
            lattice = Lattice([0, 1].map(|axis| lattice.0[axis].fitted(&on_lattice, axis)));
        }
        if on_lattice.len() <= before && radius >= 16.0 {
            break;
        }
    }
    let (support, extent) = (on_lattice.len(), on_lattice.into_iter().reduce(Area::around)?);
    let sound = lattice.0.iter().all(|axis| axis.pitch >= 0.9 * LEAST_PITCH && axis.face > 2.0);
    (sound && support >= LEAST_SUPPORT).then_some(Fit { lattice, support, extent })
}
