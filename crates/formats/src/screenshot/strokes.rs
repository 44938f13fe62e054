//! Tilings that the picture's edges lie on, however faint or grainy those are.
//!
//! The sides of triangles and of hexagons lie on three families of evenly spaced lines, and those of
//! squares on two. Summed along a family's lines, edges add up and grain doesn't.

use std::f32::consts::{PI, TAU};

use tilewright_flood::Lattice;

use super::pixels::{Level, Picture};
use super::tiling::Tiling;

/// Edges are looked for on the largest level that has no more pixels than this.
const MOST_PIXELS: usize = 600_000;
/// A step in a channel below the first is no edge, and one of the second counts for half.
const STEPS: (f32, f32) = (4.0, 16.0);
/// In pixels of that level.
const LEAST_PITCH: f32 = 5.0;
const PITCHES_TRIED: usize = 5;
/// How much longer or shorter than a regular one a hexagon or a triangle may be.
const MOST_STRETCH: f32 = 1.25;
/// In each round of a fit, an edge within this share of the pitch belongs to a line.
type Reaches = [f32; 4];
const NARROW: Reaches = [0.2, 0.2, 0.15, 0.15];
/// These take in both sides of a gap between hexagons.
const WIDE: Reaches = [0.42, 0.42, 0.25, 0.25];

/// A pixel on an edge.
#[derive(Clone, Copy)]
struct Point {
    at: [f32; 2],
    weight: f32,
}

/// The edges of a picture, by the direction in which the colour changes: 0°, 30° and so on.
pub struct Strokes<'a> {
    level: &'a Level,
    families: [Vec<Point>; 6],
}

/// Evenly spaced lines.
#[derive(Clone, Copy)]
struct Comb {
    first: f32,
    pitch: f32,
}

impl<'a> Strokes<'a> {
    pub fn find(picture: &'a Picture) -> Self {
        let levels = picture.0.iter();
        let level = levels.min_by_key(|level| level.pixels.len().max(MOST_PIXELS));
        let level = level.expect("a picture has levels");
        let mut families: [Vec<Point>; 6] = Default::default();
        for y in 1..level.height.saturating_sub(1) {
            let [above, row, below] = [y - 1, y, y + 1].map(|y| level.row(y).windows(3));
            for (x, ((above, row), below)) in (1..).zip(above.zip(row).zip(below)) {
                let sobel = |channel: usize| {
                    let [a, r, b] = [above, row, below]
                        .map(|line| [0, 1, 2].map(|x| i32::from(line[x].0[channel])));
                    let across = a[2] - a[0] + 2 * (r[2] - r[0]) + b[2] - b[0];
                    let down = b[0] - a[0] + 2 * (b[1] - a[1]) + b[2] - a[2];
                    (across * across + down * down, across, down)
                };
                let (squared, across, down) = sobel(0).max(sobel(1)).max(sobel(2));
                let squared = squared as f32 / 16.0;
                if squared >= STEPS.0 * STEPS.0 {
                    let family = ((down as f32).atan2(across as f32) * 6.0 / PI + 6.5) as usize % 6;
                    let weight = squared / (squared + STEPS.1 * STEPS.1);
                    families[family].push(Point { at: [x as f32 + 0.5, y as f32 + 0.5], weight });
                }
            }
        }
        Self { level, families }
    }

    /// The likeliest tilings of every lattice.
    pub fn tilings(&self) -> Vec<Tiling> {
        let mut tilings = Vec::new();
        let mut add = |lattice, origin: [f32; 2], step: [f32; 2]| {
            let [origin, step] = [origin, step].map(|xy| xy.map(|part| part * self.level.scale));
            let sound =
                step.iter().all(|&step| step >= 2.0) && origin.iter().all(|x| x.is_finite());
            tilings.extend(sound.then_some(Tiling { lattice, origin, step }));
        };
        let profiles = [0, 1].map(|axis| self.profile(axis));
        for pitch in pitches(&profiles) {
            let [x, y] =
                [0, 1].map(|axis| self.straight(axis, fold(&profiles[axis], pitch).1, NARROW));
            add(Lattice::Square, [x.first, y.first], [x.pitch, y.pitch]);
        }
        for axis in 0..2 {
            let combs = pitches(&profiles[axis..=axis]).map(|pitch| fold(&profiles[axis], pitch).1);
            for comb in combs.chain(self.filling(&profiles[0]).filter(|_| axis == 0)) {
                if axis == 0 {
                    let lines = self.straight(axis, comb, NARROW);
                    let corners = self.slanted(axis, lines, NARROW);
                    let step = [lines.pitch, corners.pitch / 2.0];
                    add(Lattice::Triangle, [lines.first, corners.first], step);
                }
                let lines = self.straight(axis, comb, WIDE);
                let corners = self.slanted(axis, lines, WIDE);
                let half = corners.pitch / 2.0;
                let turned = |[x, y]: [f32; 2]| if axis == 0 { [x, y] } else { [y, x] };
                // One in three of the points where the lines cross is the centre of a hexagon.
                for shift in [1.0, 3.0, 5.0] {
                    let origin = turned([lines.first, corners.first + shift * half]);
                    add(
                        [Lattice::Hex, Lattice::HexColumns][axis],
                        origin,
                        turned([lines.pitch, half]),
                    );
                }
            }
        }
        tilings
    }

    /// The weight of the edges that lie across an axis, at each pixel along it.
    fn profile(&self, axis: usize) -> Vec<f32> {
        let mut profile = vec![0.0; [self.level.width, self.level.height][axis]];
        self.families[3 * axis].iter().for_each(|p| profile[p.at[axis] as usize] += p.weight);
        // So that a few long edges don't outweigh many faint ones.
        profile.into_iter().map(f32::sqrt).collect()
    }

    /// The columns that fill the picture's width and suit its edges best.
    fn filling(&self, profile: &[f32]) -> Option<Comb> {
        let combs =
            (4..=24).map(|cols| Comb { first: 0.0, pitch: profile.len() as f32 / cols as f32 });
        let combs = combs.filter(|comb| comb.pitch >= LEAST_PITCH);
        combs.max_by(|a, b| a.merit(profile).total_cmp(&b.merit(profile)))
    }

    fn straight(&self, axis: usize, comb: Comb, reaches: Reaches) -> Comb {
        comb.fitted(
            self.families[3 * axis].iter().map(|point| (point.at[axis], 0.0, point.weight)),
            reaches,
        )
    }

    /// Where the slanted families cross the first of these lines, which lie across `axis`.
    fn slanted(&self, axis: usize, lines: Comb, reaches: Reaches) -> Comb {
        // A slanted line moves by half its spacing from one straight line to the next.
        let families = [[(2, 0.5), (4, -0.5)], [(1, 0.5), (5, -0.5)]][axis];
        let points = families.into_iter().flat_map(|(family, slope)| {
            self.families[family].iter().map(move |Point { at, weight }| {
                (at[1 - axis], slope * (at[axis] - lines.first) / lines.pitch, *weight)
            })
        });
        let mut waves = vec![[0.0; 2]; [self.level.height, self.level.width][axis]];
        for (place, lead, weight) in points.clone() {
            let ((sin, cos), wave) = ((TAU * lead).sin_cos(), &mut waves[place as usize]);
            *wave = [wave[0] + weight * cos, wave[1] + weight * sin];
        }
        let regular = 2.0 * lines.pitch / 3_f32.sqrt();
        let tried = spaced(regular / MOST_STRETCH, regular * MOST_STRETCH, waves.len());
        let resonance = |pitch: f32| {
            let [x, y] = (0..).zip(&waves).fold([0.0_f32; 2], |[x, y], (place, wave)| {
                let (sin, cos) = (TAU * (place as f32 + 0.5) / pitch).sin_cos();
                [x + wave[0] * cos - wave[1] * sin, y + wave[0] * sin + wave[1] * cos]
            });
            let oddness = 1.0 + 2.0 * (pitch / regular).ln().abs();
            (x.hypot(y) / oddness, Comb { first: y.atan2(x) / TAU * pitch, pitch })
        };
        let best = tried.map(resonance).max_by(|a, b| a.0.total_cmp(&b.0));
        best.map_or(lines, |(_, comb)| comb).fitted(points, reaches)
    }

    /// The heights at which a level edge is at least this long without a break, from the top down.
    pub fn rules(&self, length: f32) -> Vec<f32> {
        let firm: Vec<_> = self.families[3].iter().filter(|point| point.weight > 0.5).collect();
        let runs = firm.chunk_by(|a, b| a.at[1] == b.at[1] && b.at[0] - a.at[0] < 3.0);
        let long = runs.filter(|run| run.len() as f32 * self.level.scale >= length);
        long.map(|run| run[0].at[1] * self.level.scale).collect()
    }
}

impl Comb {
    /// How much more of a profile lies on the lines than beside them.
    fn merit(self, profile: &[f32]) -> f32 {
        let at = |place: f32| profile[(place.max(0.0) as usize).min(profile.len() - 1)];
        let near = (0.05 * self.pitch).max(0.6);
        let lines = (0..).map(|line| self.first + line as f32 * self.pitch);
        let (mut sum, mut count) = (0.0, 0.0_f32);
        for line in lines.take_while(|&line| line < profile.len() as f32) {
            let on = [-near, -0.5, 0.5, near].map(|shift| at(line + shift)).iter().sum::<f32>();
            let off = [-0.4, -0.27, 0.27, 0.4].map(|share| at(line + share * self.pitch));
            (sum, count) = (sum + on - off.iter().sum::<f32>(), count + 1.0);
        }
        // Noise grows with the root of the number of lines.
        sum / count.max(1.0).sqrt()
    }

    /// The least-squares fit to the nearby points: each a place, its lead in pitches, and a weight.
    fn fitted(
        mut self,
        points: impl Iterator<Item = (f32, f32, f32)> + Clone,
        reaches: Reaches,
    ) -> Self {
        for reach in reaches {
            let [mut total, mut x, mut y, mut xx, mut xy] = [0.0_f64; 5];
            for (place, lead, weight) in points.clone() {
                let seen = (place - self.first) / self.pitch;
                let wanted = (seen + lead + 0.5).floor() - lead;
                if (seen - wanted).abs() < reach {
                    let [weight, line, place] = [weight * weight, wanted, place].map(f64::from);
                    (total, x, y) = (total + weight, x + weight * line, y + weight * place);
                    (xx, xy) = (xx + weight * line * line, xy + weight * line * place);
                }
            }
            if total > 0.0 {
                let (line, place) = (x / total, y / total);
                let variance = xx / total - line * line;
                if variance > 0.5 {
                    self.pitch = ((xy / total - line * place) / variance) as f32;
                }
                self.first = place as f32 - line as f32 * self.pitch;
            }
        }
        self
    }
}

/// Pitches so close that over this length the lines of one stray little from those of the next.
fn spaced(least: f32, most: f32, length: usize) -> impl Iterator<Item = f32> {
    let next = move |pitch: &f32| Some(pitch + pitch * (0.04 * pitch).max(1.0) / length as f32);
    std::iter::successors(Some(least), next).take_while(move |&pitch| pitch < most)
}

/// The best comb of this pitch, and its merit.
fn fold(profile: &[f32], pitch: f32) -> (f32, Comb) {
    let combs = (0..pitch as usize + 1).map(|first| Comb { first: first as f32, pitch });
    let best = combs.map(|comb| (comb.merit(profile), comb)).max_by(|a, b| a.0.total_cmp(&b.0));
    best.expect("a comb may begin at 0")
}

/// The pitches that suit all of these profiles best.
fn pitches(profiles: &[Vec<f32>]) -> impl Iterator<Item = f32> + use<> {
    let lengths = profiles.iter().map(Vec::len);
    let (shortest, longest) = (lengths.clone().min().unwrap_or(0), lengths.max().unwrap_or(0));
    let merit = |pitch| profiles.iter().map(|profile| fold(profile, pitch).0).sum::<f32>();
    let tried = spaced(LEAST_PITCH, shortest as f32 / 3.5, longest);
    let mut ranked: Vec<(f32, f32)> = tried.map(|pitch| (merit(pitch), pitch)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut best: Vec<f32> = Vec::new();
    for (_, pitch) in ranked {
        if best.len() < PITCHES_TRIED && best.iter().all(|other| (other / pitch - 1.0).abs() > 0.06)
        {
            best.push(pitch);
        }
    }
    best.into_iter()
}
