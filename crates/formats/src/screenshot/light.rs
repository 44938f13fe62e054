//! Which cells have the same colour, where the light is uneven.
//!
//! Light changes little from a cell to the next, so neighbours that look alike are one colour. How
//! such a region changes across the board shows the light: a smooth gain, and a smooth sheen on top.
//! With those taken out, regions far apart can be compared. Each merger shows the light better.

use tilewright_flood::Board;

use super::doubt::Doubt;
use super::groups::{connect, members};
use crate::colour::Rgb;

/// Neighbours that are closer than this are of one colour.
pub const SAME_SHEET: f32 = 11.0;
/// So are groups that are closer than this, in even light.
const SAME_COLOUR: f32 = 19.0;
/// Colours that are closer than this may be one.
const CLOSE: f32 = 25.0;
/// Groups that are closer than this stay one even where more colours are asked for.
const NOISE: f32 = 7.0;
/// A cell is in doubt unless its colour is so many times as near as the next.
const MARGIN: f32 = 1.6;
const CLIPPED: f32 = 252.0;
const MOST_COLOURS: usize = 40;
/// The powers of x and of y in the light's polynomials.
#[rustfmt::skip]
const POWERS: [(i32, i32); 14] = [
    (1, 0), (0, 1), (2, 0), (1, 1), (0, 2), (3, 0), (2, 1), (1, 2), (0, 3),
    (4, 0), (3, 1), (2, 2), (1, 3), (0, 4),
];
const TERMS: usize = POWERS.len();

type Shade = [f32; 3];

/// The cells of a board, sorted into colours that are numbered as they first appear.
pub struct Sorted {
    pub of_cell: Vec<u8>,
    /// Each colour in the board's mean light.
    pub means: Vec<Rgb>,
    pub doubts: Vec<Doubt>,
    /// The most that the light moves a cell's colour.
    pub unevenness: u8,
}

/// A board's cells without its holes, in groups of one colour.
struct Sheet {
    seen: Vec<Shade>,
    /// The value of each of the light's terms, less its mean.
    terms: Vec<[f32; TERMS]>,
    /// The colours in even light.
    even: Vec<Shade>,
    groups: Vec<Vec<usize>>,
}

/// How unlike two colours are. A fold in the paper makes one brighter, so that counts for less.
pub fn distance(one: Rgb, other: Rgb) -> f32 {
    apart(one.0.map(f32::from), other.0.map(f32::from))
}

fn apart(one: Shade, other: Shade) -> f32 {
    let dot = |a: Shade, b: Shade| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let step = [0, 1, 2].map(|c| one[c] - other[c]);
    let middle = [0, 1, 2].map(|c| (one[c] + other[c]) / 2.0 + 1.0);
    let brightness = dot(middle, middle).sqrt().max(1.0);
    let brighter = dot(step, middle) / brightness;
    let aside = (dot(step, step) - brighter * brighter).max(0.0);
    (aside + (brighter / (1.5 + brightness / 150.0)).powi(2)).sqrt()
}

/// Sorts cells, of which `pairs` are neighbours, into `wanted` colours or as many as there seem.
pub fn sort(
    cells: &[Option<Rgb>],
    cols: usize,
    pairs: &[(usize, usize)],
    wanted: Option<usize>,
) -> Option<Sorted> {
    let places: Vec<usize> = (0..cells.len()).filter(|&cell| cells[cell].is_some()).collect();
    let seen: Vec<Shade> = cells.iter().flatten().map(|cell| cell.0.map(f32::from)).collect();
    let index = |cell: usize| places.partition_point(|&place| place < cell);
    let pairs = pairs.iter().map(|&(a, b)| (index(a), index(b)));
    let linked = pairs.filter(|&(a, b)| apart(seen[a], seen[b]) < SAME_SHEET);
    let groups = members(&connect(seen.len(), linked));
    let terms = terms(&places, cells.len() / cols, cols);
    let mut sheet = Sheet { even: seen.clone(), seen, terms, groups };

    for reach in [NOISE / 2.0, NOISE, NOISE] {
        sheet.even_out();
        sheet.gather(reach);
    }
    if sheet.groups.len() > 10 * MOST_COLOURS {
        return None;
    }
    while let Some((gap, one, other)) = sheet.closest() {
        let reach = match wanted {
            Some(wanted) if sheet.groups.len() > wanted => f32::MAX,
            Some(_) => NOISE,
            None => SAME_COLOUR,
        };
        if gap >= reach {
            break;
        }
        let merged = sheet.groups.remove(other);
        sheet.groups[one].extend(merged);
        if sheet.groups.len() <= MOST_COLOURS / 2 {
            sheet.even_out();
        }
    }
    if sheet.groups.len() > MOST_COLOURS {
        return None;
    }
    sheet.even_out();
    sheet.reassign();
    sheet.groups.sort_by_key(|group| group[0]);

    let means = sheet.means(&sheet.even);
    let (mut of_cell, mut unsure) = (vec![Board::HOLE; cells.len()], Vec::new());
    for (colour, group) in sheet.groups.iter().enumerate() {
        for &cell in group {
            of_cell[places[cell]] = colour as u8;
            let gap = |colour: usize| apart(sheet.even[cell], means[colour]);
            let next = (0..means.len()).filter(|&c| c != colour).map(gap).fold(f32::MAX, f32::min);
            if next < MARGIN * gap(colour) || gap(colour) > 1.5 * SAME_COLOUR {
                unsure.push(places[cell]);
            }
        }
    }
    unsure.sort_unstable();
    let alike = sheet.closest().filter(|&(gap, ..)| gap < CLOSE && wanted != Some(means.len()));
    let doubts = [
        (!unsure.is_empty()).then_some(Doubt::Between(unsure)),
        alike.map(|(_, one, other)| Doubt::Alike(one, other)),
    ];
    let rgb = |shade: &Shade| Rgb(shade.map(|channel| channel as u8));
    let moved =
        sheet.seen.iter().zip(&sheet.even).map(|(seen, even)| rgb(seen).distance(rgb(even)));
    Some(Sorted {
        of_cell,
        means: means.iter().map(rgb).collect(),
        doubts: doubts.into_iter().flatten().collect(),
        unevenness: moved.max()?,
    })
}

fn terms(places: &[usize], rows: usize, cols: usize) -> Vec<[f32; TERMS]> {
    let centred = |line: usize, lines: usize| (2 * line + 1) as f32 / lines as f32 - 1.0;
    let raw = places.iter().map(|place| {
        let (x, y) = (centred(place % cols, cols), centred(place / cols, rows));
        POWERS.map(|(across, down)| x.powi(across) * y.powi(down))
    });
    let raw: Vec<_> = raw.collect();
    let usual = mean(raw.iter().copied());
    raw.iter().map(|terms| std::array::from_fn(|term| terms[term] - usual[term])).collect()
}

fn mean<const N: usize>(values: impl ExactSizeIterator<Item = [f32; N]>) -> [f32; N] {
    let count = values.len() as f32;
    values.fold([0.0; N], |sum, value| std::array::from_fn(|n| sum[n] + value[n] / count))
}

impl Sheet {
    fn means(&self, shades: &[Shade]) -> Vec<Shade> {
        self.groups.iter().map(|group| mean(group.iter().map(|&cell| shades[cell]))).collect()
    }

    /// Fits the light to how the cells differ from their groups, and takes it out.
    fn even_out(&mut self) {
        /// A gain's weights are for a channel of this value, so that they are like a sheen's.
        const MIDDLE: f32 = 128.0;
        let mut equations = [[0.0; 2 * TERMS + 1]; 2 * TERMS];
        let means = self.means(&self.seen).into_iter().zip(self.means(&self.even));
        for (group, (seen, even)) in self.groups.iter().zip(means) {
            let usual = mean(group.iter().map(|&cell| self.terms[cell]));
            // A few hundred cells of a colour tell all that the rest would.
            for &cell in group.iter().step_by(1 + group.len() / 300).filter(|_| group.len() > 1) {
                for channel in (0..3).filter(|&channel| self.seen[cell][channel] < CLIPPED) {
                    let mut row = [self.seen[cell][channel] - seen[channel]; 2 * TERMS + 1];
                    for term in 0..TERMS {
                        row[term] = self.terms[cell][term] - usual[term];
                        row[TERMS + term] = row[term] * even[channel] / MIDDLE;
                    }
                    for (equation, factor) in equations.iter_mut().zip(row) {
                        equation.iter_mut().zip(row).for_each(|(sum, part)| *sum += factor * part);
                    }
                }
            }
        }
        let weights = solve(equations);
        for ((even, seen), terms) in self.even.iter_mut().zip(&self.seen).zip(&self.terms) {
            let field =
                |weights: &[f32]| terms.iter().zip(weights).map(|(t, w)| t * w).sum::<f32>();
            let (sheen, gain) = (field(&weights), 1.0 + field(&weights[TERMS..]) / MIDDLE);
            *even = seen.map(|channel| (channel - sheen) / gain.max(0.3));
        }
        self.unclip();
    }

    /// A channel at its limit may be any higher, so it is raised where that gives a known colour.
    fn unclip(&mut self) {
        let is_true = |cell: &&usize| self.seen[**cell].iter().all(|&channel| channel < CLIPPED);
        let known = self.groups.iter().take(MOST_COLOURS).filter_map(|group| {
            let shades: Vec<Shade> =
                group.iter().filter(is_true).map(|&cell| self.even[cell]).collect();
            (!shades.is_empty()).then(|| mean(shades.into_iter()))
        });
        let known: Vec<Shade> = known.collect();
        for (even, seen) in self.even.iter_mut().zip(&self.seen) {
            let raised = known.iter().map(|known| {
                let raised = [0, 1, 2]
                    .map(|c| if seen[c] < CLIPPED { even[c] } else { even[c].max(known[c]) });
                (apart(raised, *known), raised)
            });
            let best = raised.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|best| best.0 < CLOSE);
            *even = best.map_or(*even, |(_, raised)| raised);
        }
    }

    /// Joins each group to the nearest larger one within reach.
    fn gather(&mut self, reach: f32) {
        self.groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        let mut leaders: Vec<Shade> = Vec::new();
        for (shade, group) in
            self.means(&self.even).into_iter().zip(std::mem::take(&mut self.groups))
        {
            match nearest(&leaders, shade).filter(|&near| apart(leaders[near], shade) < reach) {
                Some(near) => self.groups[near].extend(group),
                None => {
                    leaders.push(shade);
                    self.groups.push(group);
                }
            }
        }
    }

    /// The two groups that are most alike, after the gap between them.
    fn closest(&self) -> Option<(f32, usize, usize)> {
        let means = self.means(&self.even);
        let pairs = (0..means.len()).flat_map(|other| (0..other).map(move |one| (one, other)));
        pairs.map(|(a, b)| (apart(means[a], means[b]), a, b)).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Gives every cell to the group that is most like it.
    fn reassign(&mut self) {
        let means = self.means(&self.even);
        let group_of = self.even.iter().map(|&shade| nearest(&means, shade).unwrap_or(0));
        self.groups = members(&group_of.collect::<Vec<_>>());
    }
}

fn nearest(shades: &[Shade], to: Shade) -> Option<usize> {
    let gaps = shades.iter().map(|&shade| apart(shade, to)).enumerate();
    gaps.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
}

/// Ridge regression by Gauss and Jordan: where the cells say nothing, the light stays even.
fn solve(mut equations: [[f32; 2 * TERMS + 1]; 2 * TERMS]) -> [f32; 2 * TERMS] {
    const RIDGE: f32 = 0.15;
    (0..2 * TERMS).for_each(|term| equations[term][term] += RIDGE);
    for term in 0..2 * TERMS {
        let pivot = equations[term].map(|part| part / equations[term][term]);
        for equation in &mut equations {
            let factor = equation[term];
            equation.iter_mut().zip(pivot).for_each(|(part, pivot)| *part -= factor * pivot);
        }
        equations[term] = pivot;
    }
    equations.map(|equation| equation[2 * TERMS])
}
