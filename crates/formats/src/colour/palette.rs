//! The colours in which pictures, the terminal and the page show a problem.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use tilewright_edges::{self as edges, Match};
use tilewright_flood as flood;

use super::{Rgb, words};

/// Initials as puzzle files use them. B is blue, so black and brown take their last letters.
const INITIALS: [(&str, &str); 11] = [
    ("R", "red"),
    ("Y", "yellow"),
    ("G", "green"),
    ("B", "blue"),
    ("O", "orange"),
    ("P", "purple"),
    ("C", "cyan"),
    ("M", "magenta"),
    ("W", "white"),
    ("K", "black"),
    ("N", "brown"),
];

/// From the lowest value of an edge to the highest.
const RAMP: [Rgb; 5] = [
    Rgb::hex(0xfdf6d8),
    Rgb::hex(0xb5e3b5),
    Rgb::hex(0x56bdc2),
    Rgb::hex(0x2b78b8),
    Rgb::hex(0x27327f),
];

const RIM: Rgb = Rgb::hex(0xd5d9e0);

/// The colour of each of a board's colours, by [`Colour::index`](flood::Colour::index).
///
/// A name that is a colour, or the initial of one, is shown as that colour. No two are the same.
pub fn palette(board: &flood::Board) -> Vec<Rgb> {
    let names: Vec<&str> = board.colours().map(|colour| board.name(colour)).collect();
    distinct_colours(&names)
}

/// The colour of each value on a problem's tiles.
///
/// Under `difference`, close values have close colours. Otherwise each picture has its own, which
/// is the one that it names if it names one, and its negative half is a little paler.
pub fn edge_palette(problem: &edges::Problem) -> BTreeMap<i32, Rgb> {
    let values: BTreeSet<i32> = problem.tiles().flatten().copied().collect();
    let rules = problem.rules();
    if rules.matching == Match::Difference {
        let highest = values.last().map_or(1, |&value| value.max(1)) as f32;
        return values.into_iter().map(|value| (value, ramp(value as f32 / highest))).collect();
    }
    let inner = values.iter().filter(|&&value| Some(value) != rules.rim);
    let sizes: BTreeSet<i32> = inner.map(|value| value.abs()).collect();
    let symbols: Vec<String> =
        sizes.iter().map(|&size| picture_name(problem, &values, size)).collect();
    let colours = distinct_colours(&symbols.iter().map(String::as_str).collect::<Vec<_>>());
    let of_size: BTreeMap<i32, Rgb> = sizes.into_iter().zip(colours).collect();
    let colour = |value: i32| match value {
        _ if Some(value) == rules.rim => words::meaning(&problem.symbol(value)).unwrap_or(RIM),
        ..0 => of_size[&-value].mix(Rgb::WHITE, 0.25),
        _ => of_size[&value],
    };
    values.into_iter().map(|value| (value, colour(value))).collect()
}

/// What the two halves of a picture are both called, in lower case: `red` for `red/head` and
/// `red/tail`. `size` or its negative is among the problem's `values`.
pub fn picture_name(problem: &edges::Problem, values: &BTreeSet<i32>, size: i32) -> String {
    let halves = [size, -size].into_iter().filter(|value| values.contains(value));
    let halves: Vec<String> = halves.map(|value| problem.symbol(value).to_lowercase()).collect();
    let (one, other) = (&halves[0], &halves[halves.len() - 1]);
    let shared = one.chars().zip(other.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a);
    let shared: String = shared.collect();
    let name = if shared.is_empty() { one } else { &shared };
    let name = name.split('/').next().unwrap_or(name);
    name.trim_matches([' ', '-', '+', '_', ':']).to_owned()
}

fn distinct_colours(names: &[&str]) -> Vec<Rgb> {
    let initial = |name: &str| INITIALS.iter().find(|entry| entry.0.eq_ignore_ascii_case(name));
    // In A, B, C, D the letters are only labels.
    let by_initials = 2 * names.iter().filter_map(|name| initial(name)).count() > names.len()
        && !names.iter().any(|name| name.eq_ignore_ascii_case("A"));
    // A number keeps its colour when others are missing from the board.
    let first_number = usize::from(!names.contains(&"0"));
    let wish = |name: &str| match (name.parse::<usize>(), initial(name)) {
        (Ok(number), _) => words::shades().nth(number.checked_sub(first_number)?),
        (_, Some((_, word))) if by_initials => words::meaning(word),
        _ => words::meaning(name),
    };
    let mut taken = HashSet::new();
    let mut granted: Vec<_> =
        names.iter().map(|name| wish(name).filter(|&c| taken.insert(c))).collect();
    for (colour, name) in granted.iter_mut().zip(names).filter(|(colour, _)| colour.is_none()) {
        // `red fish` is red too, but gives way to `red`.
        let Some(hint) = words::meaning(name).or_else(|| words::hint(name)) else { continue };
        let shades = [hint, hint.mix(Rgb::WHITE, 0.45), hint.mix(Rgb::BLACK, 0.45)];
        *colour = shades.into_iter().find(|&shade| taken.insert(shade));
    }
    let mut spare = words::shades().chain((0..).map(scattered)).filter(|c| !taken.contains(c));
    granted.into_iter().map(|colour| colour.or_else(|| spare.next()).unwrap_or(RIM)).collect()
}

/// Colours that fill the RGB cube evenly, however many are taken: the R3 low-discrepancy sequence.
fn scattered(index: u32) -> Rgb {
    const STEPS: [f64; 3] = [0.819_172_513, 0.671_043_607, 0.549_700_478];
    Rgb(STEPS.map(|step| (40.0 + 200.0 * (0.5 + step * f64::from(index)).fract()) as u8))
}

fn ramp(share: f32) -> Rgb {
    let place = share * (RAMP.len() - 1) as f32;
    let below = (place as usize).min(RAMP.len() - 2);
    RAMP[below].mix(RAMP[below + 1], place - below as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_are_colours_are_shown_as_those() {
        let expected = ["blue", "black", "red"].map(|word| words::meaning(word).unwrap());
        assert_eq!(distinct_colours(&["B", "K", "R"]), expected);
        assert_eq!(distinct_colours(&["Blue", "black", "cat"]), expected);
    }

    #[test]
    fn digits_from_0_are_the_colours_of_tathams_flood() {
        let words = ["red", "purple", "brown", "light blue", "light green", "pink"];
        assert_eq!(distinct_colours(&["0", "5", "6", "7", "8", "9"]), distinct_colours(&words));
    }

    #[test]
    fn both_halves_of_a_picture_have_the_colour_that_it_names() {
        let red = words::meaning("red").unwrap();
        for halves in
            [["red/head", "red/tail"], ["redhead", "redtail"], ["R/T", "R/B"], ["+red", "-red"]]
        {
            let mut rules = edges::Rules::default();
            rules.matching = Match::Opposite;
            let tiles = vec![vec![7, -7, 7, -7]];
            let problem = edges::Problem::new("1x1".parse().unwrap(), tiles, rules).unwrap();
            let problem = problem.with_symbols([7, -7].into_iter().zip(halves.map(String::from)));
            let palette = edge_palette(&problem);
            assert_eq!([palette[&7], palette[&-7]], [red, red.mix(Rgb::WHITE, 0.25)], "{halves:?}");
        }
    }

    #[test]
    fn the_first_colours_stay_apart_under_colour_blindness() {
        // Machado, Oliveira and Fernandes's matrices for linear RGB, at full severity.
        const SIGHTS: [[[f32; 3]; 3]; 4] = [
            [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
            [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
            [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
            [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
        ];
        for sight in SIGHTS {
            let see = |colour: Rgb| {
                let linear = colour.0.map(|channel| (f32::from(channel) / 255.0).powf(2.2));
                let seen = sight.map(|row| (0..3).map(|c| row[c] * linear[c]).sum::<f32>());
                Rgb(seen.map(|channel| (255.0 * channel.max(0.0).powf(1.0 / 2.2)) as u8)).oklab()
            };
            let seen: Vec<_> = words::shades().take(10).map(see).collect();
            for (one, other) in (0..10).flat_map(|one| (0..one).map(move |other| (one, other))) {
                let squared: f32 = (0..3).map(|c| (seen[one][c] - seen[other][c]).powi(2)).sum();
                assert!(squared.sqrt() > if one < 6 { 0.12 } else { 0.08 }, "{one} and {other}");
            }
        }
    }

    #[test]
    fn a_number_keeps_its_colour_when_others_are_missing() {
        assert_eq!(distinct_colours(&["2", "5"])[1], distinct_colours(&["1", "2", "5"])[2]);
    }

    #[test]
    fn the_most_colours_that_a_board_may_have_all_differ() {
        let mut names: Vec<String> = (1..254).map(|number| number.to_string()).collect();
        names.extend(["red".into(), "Red".into()]);
        let colours = distinct_colours(&names.iter().map(String::as_str).collect::<Vec<_>>());
        assert_eq!(colours.iter().collect::<HashSet<_>>().len(), 255);
    }
}
