//! What to call the colours that were seen.

use crate::colour::Rgb;
use crate::colour::words::WORDS;

/// Other shades that go by each word, besides the one that it is drawn in.
#[rustfmt::skip]
const SHADES: [(&str, &[u32]); 15] = [
    ("red", &[0xe5484d, 0xff0000, 0xc01c28, 0x8b0000, 0xdc4a20, 0xff6666, 0x701030]),
    ("yellow", &[0xf7d33c, 0xffff00, 0xfff59d, 0xffc107, 0xd4c020, 0xffe49a]),
    ("green", &[0x3fae5a, 0x00ff00, 0x008000, 0x1b5e20, 0x90ee90, 0x7e9d1e, 0x8bc34a, 0x9aa878,
                0xc8eec0, 0x55705f, 0x24503f, 0x34483a, 0x24443c, 0xa8e6c8, 0x70c098]),
    ("blue", &[0x0000ff, 0x000080, 0x1d4a66, 0x42a5f5, 0x708cfd, 0x90caf9, 0x46b1e2, 0xbccfec,
               0x0f3444, 0x35525e, 0x50549c, 0x3b7be8]),
    ("orange", &[0xf68f2e, 0xff8000, 0xff7043, 0xffa500, 0xe66100, 0xffcc99, 0xffb400, 0xffb810, 0xd8a060]),
    ("purple", &[0x8e54c9, 0x800080, 0x7f00b2, 0x605ca8, 0x9c27b0, 0x4a148c, 0xb39ddb, 0x301038]),
    ("cyan", &[0x00ffff, 0x00bcd4, 0xb2ebf2]),
    ("pink", &[0xed70a1, 0xffc0cb, 0xe91e63, 0xf0b0ff, 0xc03878, 0xf2cfc4]),
    ("brown", &[0x8d5a35, 0x795548, 0x5d4037, 0xa0722d, 0x483828]),
    ("teal", &[0x009688, 0x30b0a0]),
    ("magenta", &[0xff00ff]),
    ("grey", &[0x808080, 0x555555, 0xc0c0c0, 0xd0d0d0, 0x607d8b]),
    ("black", &[0x000000, 0x2c2820]),
    ("beige", &[0xd2b48c, 0xf0e4cc, 0xc0bca0]),
    ("white", &[0xffffff]),
];

/// Two shades of one word are told apart as light and dark if their lightness differs by this.
const CLEARLY_LIGHTER: f32 = 0.05;
/// A colour goes by its second word if another has the first, and the second is this near.
const NEARLY: f32 = 0.04;
/// Otherwise it is named after both, if the second is this near.
const TINGE: f32 = 0.1;

/// A different name for each colour, by which a player can pick it out from the others.
pub fn names(colours: &[Rgb]) -> Vec<String> {
    let ranked: Vec<_> = colours.iter().map(|&colour| ranked_words(colour)).collect();
    let mut nearest: Vec<&str> = ranked.iter().map(|words| words[0].1).collect();
    let mut by_second: Vec<usize> = (0..colours.len()).collect();
    by_second.sort_by(|&a, &b| ranked[a][1].0.total_cmp(&ranked[b][1].0));
    for colour in by_second {
        let (distance, second) = ranked[colour][1];
        let is_shared = nearest.iter().filter(|&&word| word == nearest[colour]).count() > 1;
        if is_shared && distance < NEARLY && !nearest.contains(&second) {
            nearest[colour] = second;
        }
    }
    let mut names = vec![String::new(); colours.len()];
    for (word, _) in WORDS {
        let mut rivals: Vec<usize> = (0..colours.len()).filter(|&c| nearest[c] == word).collect();
        let lightness = |rival: usize| colours[rival].oklab()[0];
        rivals.sort_by(|&a, &b| lightness(a).total_cmp(&lightness(b)));
        let graded = rivals.windows(2).all(|w| lightness(w[1]) - lightness(w[0]) > CLEARLY_LIGHTER);
        let prefixes: &[&str] = match rivals.len() {
            2 if graded => &["dark-", "light-"],
            3 if graded => &["dark-", "", "light-"],
            _ => {
                // The most typical takes the word. The others are named below.
                rivals.sort_by(|&a, &b| ranked[a][0].0.total_cmp(&ranked[b][0].0));
                &[""]
            }
        };
        for (rival, prefix) in rivals.into_iter().zip(prefixes) {
            names[rival] = format!("{prefix}{word}");
        }
    }
    for (index, [(_, first), others @ ..]) in ranked.into_iter().enumerate() {
        if names[index].is_empty() {
            let near = others.iter().take(2).filter(|(distance, _)| *distance < TINGE);
            let tinged = near.map(|(_, second)| format!("{second}-{first}"));
            let mut choices = tinged.chain((2..).map(|n| format!("{first}-{n}")));
            names[index] = choices.find(|name| !names.contains(name)).unwrap_or_default();
        }
    }
    names
}

/// Whether two colours go by the same word.
pub fn same_word(one: Rgb, other: Rgb) -> bool {
    ranked_words(one)[0].1 == ranked_words(other)[0].1
}

/// Every word with its distance from the colour, the nearest first.
fn ranked_words(colour: Rgb) -> [(f32, &'static str); WORDS.len()] {
    let [lightness, a, b] = colour.oklab();
    // A word covers a wider range of lightness than of hue.
    let distance = |&shade: &u32| {
        let other = Rgb::hex(shade).oklab();
        ((lightness - other[0]) / 2.5).hypot((a - other[1]).hypot(b - other[2]))
    };
    let mut ranked = WORDS.map(|(word, drawn)| {
        let others = SHADES.iter().filter(|entry| entry.0 == word).flat_map(|entry| entry.1);
        (others.map(distance).fold(distance(&drawn), f32::min), word)
    });
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::colour::words::meaning;

    #[test]
    fn a_word_is_drawn_in_a_shade_that_reads_back_as_that_word() {
        let words = WORDS.map(|(word, _)| word);
        assert_eq!(names(&words.map(|word| meaning(word).unwrap())), words);
    }

    #[test]
    fn shades_of_one_colour_get_different_names() {
        let blues = [0x42a5f5, 0x1d4a66].map(Rgb::hex);
        assert_eq!(names(&blues), ["light-blue", "dark-blue"]);
        assert_eq!(names(&[0xffff00, 0xffc800].map(Rgb::hex)), ["yellow", "orange"]);
        let reds = names(&[0xff0000, 0xfe0101, 0xfd0202, 0xfc0303, 0xe8502c].map(Rgb::hex));
        assert!(
            (1..5).all(|red| !reds[..red].contains(&reds[red])) && reds[0] == "red",
            "{reds:?}"
        );
    }
}
