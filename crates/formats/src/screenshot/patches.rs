//! Patches: connected areas in which the colour changes slowly or not at all.
//!
//! Whatever the style, a board's patches are its cells or its regions, so the boxes around them
//! line up. Nothing else about a patch is kept.

use super::pixels::{Area, Level};

/// A patch that fills less of its box is an outline or a stroke.
const LEAST_FILL: f32 = 0.2;

/// Flat pixels in a row, and a member of a union-find forest.
struct Run {
    y: u32,
    start: u32,
    end: u32,
    parent: u32,
}

/// The box around every patch, within which no channel changes by more than `ripple` at a pixel.
pub fn find(level: &Level, ripple: u8) -> Vec<Area> {
    let mut runs: Vec<Run> = Vec::new();
    let mut above = 0..0;
    for y in 0..level.height {
        let first = runs.len();
        add_runs(level, y, ripple, &mut runs);
        for run in first..runs.len() {
            above.start += runs[above.clone()].partition_point(|a| a.end <= runs[run].start);
            let touching =
                runs[above.clone()].iter().take_while(|a| a.start < runs[run].end).count();
            for other in above.clone().take(touching) {
                let (one, other) = (root(&mut runs, run), root(&mut runs, other));
                runs[one.max(other)].parent = one.min(other) as u32;
            }
        }
        above = first..runs.len();
    }
    boxes(runs, level.scale)
}

fn add_runs(level: &Level, y: usize, ripple: u8, runs: &mut Vec<Run>) {
    let [above, row, below] =
        [y.saturating_sub(1), y, (y + 1).min(level.height - 1)].map(|y| level.row(y));
    let flat = |x: usize| {
        let (left, right) = (row[x.saturating_sub(1)], row[(x + 1).min(row.len() - 1)]);
        // The last comparison catches lines that are one pixel wide.
        left.distance(right).max(above[x].distance(below[x])) <= ripple
            && row[x].distance(left).max(row[x].distance(above[x])) <= ripple
    };
    let mut x = 0;
    while let Some(start) = (x..row.len()).find(|&x| flat(x)) {
        x = (start..row.len()).find(|&x| !flat(x)).unwrap_or(row.len());
        runs.push(Run {
            y: y as u32,
            start: start as u32,
            end: x as u32,
            parent: runs.len() as u32,
        });
    }
}

fn root(runs: &mut [Run], mut run: usize) -> usize {
    while runs[run].parent as usize != run {
        runs[run].parent = runs[runs[run].parent as usize].parent;
        run = runs[run].parent as usize;
    }
    run
}

fn boxes(mut runs: Vec<Run>, scale: f32) -> Vec<Area> {
    let mut patches: Vec<(Area, f32)> = Vec::new();
    let mut patch_of = vec![0; runs.len()];
    for run in 0..runs.len() {
        let Run { y, start, end, .. } = runs[run];
        let area = Area { low: [start as f32, y as f32], high: [end as f32, y as f32 + 1.0] };
        // A root is its patch's first run.
        let first = root(&mut runs, run);
        if first == run {
            patch_of[run] = patches.len();
            patches.push((area, 0.0));
        }
        let (around, pixels) = &mut patches[patch_of[first]];
        (*around, *pixels) = (around.around(area), *pixels + area.size());
    }
    let solid = |(area, pixels): &(Area, f32)| {
        area.length(0).min(area.length(1)) >= 2.0 && *pixels >= LEAST_FILL * area.size()
    };
    // The outermost pixels of a cell see its neighbours, so they were not flat.
    let widened = |(Area { low, high }, _)| Area {
        low: low.map(|low| (low - 1.0) * scale),
        high: high.map(|high| (high + 1.0) * scale),
    };
    patches.into_iter().filter(solid).map(widened).collect()
}
