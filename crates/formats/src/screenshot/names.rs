//! What to call the colours that were seen.

use crate::colour::Rgb;
use crate::colour::words::WORDS;

/// Two shades of one word are told apart as light and dark if their lightness differs by this.
const CLEARLY_LIGHTER: f32 = 0.08;
/// Otherwise one is named after a second word too, if that is within this distance.
const TINGE: f32 = 0.06;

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
        let reds = [0xff0000, 0xfe0101, 0xfd0202, 0xe8502c].map(Rgb::hex);
        assert_eq!(names(&reds), ["red", "red-2", "red-3", "orange-red"]);
    }
}
