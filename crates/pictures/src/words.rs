//! Colours in words, both ways: what a word looks like, and what to call the colours of a board.

use crate::Rgb;

/// Each word with the shade that it is drawn in, and then other shades that go by it.
const WORDS: [(&str, &[u32]); 17] = [
    ("red", &[0xe5484d, 0xff0000, 0xc01c28, 0x8b0000, 0xdc4a20, 0xff6666]),
    ("yellow", &[0xf7d33c, 0xffff00, 0xfff59d, 0xffc107, 0xd4c020]),
    ("green", &[0x3fae5a, 0x00ff00, 0x008000, 0x1b5e20, 0x90ee90, 0x7e9d1e, 0x33d17a, 0x8bc34a]),
    ("blue", &[0x3b7be8, 0x0000ff, 0x000080, 0x1d4a66, 0x42a5f5, 0x708cfd, 0x90caf9, 0x46b1e2]),
    ("orange", &[0xf68f2e, 0xff8000, 0xff7043, 0xffa500, 0xe66100, 0xffcc99]),
    ("purple", &[0x8e54c9, 0x800080, 0x7f00b2, 0x605ca8, 0x9c27b0, 0x4a148c, 0xb39ddb]),
    ("cyan", &[0x4fd3e0, 0x00ffff, 0x00bcd4, 0xb2ebf2]),
    ("pink", &[0xf59ac8, 0xed70a1, 0xffc0cb, 0xe91e63, 0xf0b0ff]),
    ("brown", &[0x8d5a35, 0x795548, 0x5d4037, 0xa0722d]),
    ("lime", &[0xb4e04a]),
    ("teal", &[0x14807d, 0x009688]),
    ("magenta", &[0xd431b4, 0xff00ff]),
    ("grey", &[0x9097a1, 0x808080, 0x555555, 0xc0c0c0, 0x607d8b]),
    ("black", &[0x25282e, 0x000000]),
    ("olive", &[0x77772a]),
    ("beige", &[0xe3cfa8, 0xd2b48c]),
    ("white", &[0xf1f1ee, 0xffffff]),
];

const SYNONYMS: [(&str, &str); 7] = [
    ("gray", "grey"),
    ("violet", "purple"),
    ("navy", "darkblue"),
    ("maroon", "darkred"),
    ("gold", "yellow"),
    ("turquoise", "cyan"),
    ("aqua", "cyan"),
];

/// Two shades of one word are told apart as light and dark if their lightness differs by this.
const CLEARLY_LIGHTER: f32 = 0.08;
/// Otherwise one is named after a second word too, if that is within this distance.
const TINGE: f32 = 0.06;

/// The shade of every word, the most distinct first.
pub fn shades() -> impl Iterator<Item = Rgb> {
    WORDS.iter().map(|(_, shades)| Rgb::hex(shades[0]))
}

/// The colour that a name such as `Red`, `light-blue` or `#ff8800` stands for.
pub fn meaning(name: &str) -> Option<Rgb> {
    if let Some(digits) = name.strip_prefix('#').filter(|digits| digits.len() == 6) {
        return u32::from_str_radix(digits, 16).ok().map(Rgb::hex);
    }
    let name = name.to_lowercase().replace(['-', '_', ' '], "");
    let plain = |word: &str| match SYNONYMS.iter().find(|synonym| synonym.0 == word) {
        Some((_, usual)) => meaning(usual),
        None => WORDS.iter().find(|entry| entry.0 == word).map(|entry| Rgb::hex(entry.1[0])),
    };
    match (name.strip_prefix("light"), name.strip_prefix("dark")) {
        (Some(word), _) => Some(plain(word)?.mix(Rgb::WHITE, 0.45)),
        (_, Some(word)) => Some(plain(word)?.mix(Rgb::BLACK, 0.45)),
        _ => plain(&name),
    }
}

/// A different name for each colour, by which a player can pick it out from the others.
pub fn names(colours: &[Rgb]) -> Vec<String> {
    let nearest: Vec<&str> = colours.iter().map(|&colour| ranked_words(colour)[0].1).collect();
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
                let oddness = |rival: usize| ranked_words(colours[rival])[0].0;
                rivals.sort_by(|&a, &b| oddness(a).total_cmp(&oddness(b)));
                &[""]
            }
        };
        for (rival, prefix) in rivals.into_iter().zip(prefixes) {
            names[rival] = format!("{prefix}{word}");
        }
    }
    for (index, &colour) in colours.iter().enumerate() {
        if names[index].is_empty() {
            let [(_, first), (distance, second), ..] = ranked_words(colour);
            let tinged = (distance < TINGE).then(|| format!("{second}-{first}"));
            let mut choices = tinged.into_iter().chain((2..).map(|n| format!("{first}-{n}")));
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
        ((lightness - other[0]) / 2.0).hypot((a - other[1]).hypot(b - other[2]))
    };
    let mut ranked =
        WORDS.map(|(word, shades)| (shades.iter().map(distance).fold(f32::MAX, f32::min), word));
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_drawn_in_a_shade_that_reads_back_as_that_word() {
        let words = WORDS.map(|(word, _)| word);
        assert_eq!(names(&words.map(|word| meaning(word).unwrap())), words);
    }

    #[test]
    fn shades_of_one_colour_get_different_names() {
        let blues = [0x42a5f5, 0x1d4a66].map(Rgb::hex);
        assert_eq!(names(&blues), ["light-blue", "dark-blue"]);
        let reds = [0xff0000, 0xfe0101, 0xfd0202, 0xe8502c].map(Rgb::hex);
        assert_eq!(names(&reds), ["red", "red-2", "red-3", "orange-red"]);
    }

    #[test]
    fn spellings_of_a_colour_agree() {
        assert_eq!(meaning("Light Gray"), meaning("light-grey"));
        assert_eq!(meaning("#FF8800"), Some(Rgb([255, 136, 0])));
        assert_eq!(meaning("darkness"), None);
    }
}
