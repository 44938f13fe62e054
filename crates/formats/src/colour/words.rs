//! What the name of a colour looks like.

use super::Rgb;

/// Each word, and the shade that it is drawn in.
pub const WORDS: [(&str, u32); 17] = [
    ("red", 0xc22f36),
    ("yellow", 0xf7e03c),
    ("green", 0x1cb880),
    ("blue", 0x456ee6),
    ("orange", 0xfa7814),
    ("purple", 0x662f96),
    ("cyan", 0x4fd3e0),
    ("pink", 0xfc8bc0),
    ("brown", 0x643410),
    ("lime", 0xb4e04a),
    ("teal", 0x14807d),
    ("magenta", 0xd431b4),
    ("grey", 0x9097a1),
    ("black", 0x25282e),
    ("olive", 0x77772a),
    ("beige", 0xe3cfa8),
    ("white", 0xf1f1ee),
];

/// Other words, each with a name for the same colour.
const SYNONYMS: [(&str, &str); 10] = [
    ("gray", "grey"),
    ("violet", "purple"),
    ("navy", "darkblue"),
    ("maroon", "darkred"),
    ("gold", "yellow"),
    ("silver", "lightgrey"),
    ("turquoise", "cyan"),
    ("aqua", "cyan"),
    ("lightblue", "#56cafc"),
    ("lightgreen", "#b0eaac"),
];

/// The colours that numbers stand for. The first ten are those of Tatham's Flood, in shades that
/// stay apart under each kind of colour blindness.
const NUMBERED: &str = "red yellow green blue orange purple brown light-blue light-green pink \
                        grey black teal magenta olive beige white cyan lime";

/// Squares, discs and hearts.
const EMOJI: [(&str, &str); 11] = [
    ("🟥🔴❤", "red"),
    ("🟧🟠🧡🔶", "orange"),
    ("🟨🟡💛", "yellow"),
    ("🟩🟢💚", "green"),
    ("🟦🔵💙🔷", "blue"),
    ("🟪🟣💜", "purple"),
    ("🟫🟤🤎", "brown"),
    ("⬛◼◾⚫🖤", "black"),
    ("⬜◻◽⚪🤍", "white"),
    ("🩷", "pink"),
    ("🩶", "grey"),
];

/// The shades of the colours 1, 2, 3 and so on.
pub fn shades() -> impl Iterator<Item = Rgb> {
    NUMBERED.split(' ').filter_map(meaning)
}

/// The colour of an emoji such as 🟦, in a word.
pub fn emoji_word(name: &str) -> Option<&'static str> {
    let emoji: char = name.trim_end_matches('\u{fe0f}').parse().ok()?;
    EMOJI.iter().find(|entry| entry.0.contains(emoji)).map(|entry| entry.1)
}

/// The colour that a name such as `Red`, `light-blue`, `#ff8800` or 🟦 stands for.
pub fn meaning(name: &str) -> Option<Rgb> {
    if let Some(digits) = name.strip_prefix('#') {
        let doubled = || digits.chars().flat_map(|digit| [digit; 2]).collect();
        let digits: String = if digits.len() == 3 { doubled() } else { digits.into() };
        return u32::from_str_radix(&digits, 16).ok().filter(|_| digits.len() == 6).map(Rgb::hex);
    }
    let name = emoji_word(name).unwrap_or(name).to_lowercase().replace(['-', '_', ' '], "");
    let plain = |word: &str| match SYNONYMS.iter().find(|synonym| synonym.0 == word) {
        Some((_, usual)) => meaning(usual),
        None => WORDS.iter().find(|entry| entry.0 == word).map(|entry| Rgb::hex(entry.1)),
    };
    plain(&name).or_else(|| match (name.strip_prefix("light"), name.strip_prefix("dark")) {
        (Some(word), _) => Some(plain(word)?.mix(Rgb::WHITE, 0.45)),
        (_, Some(word)) => Some(plain(word)?.mix(Rgb::BLACK, 0.45)),
        _ => None,
    })
}

/// The colour that the words of a name such as `red fish` or `orange-red` hint at: the first that
/// is named, tinged by the next.
pub fn hint(name: &str) -> Option<Rgb> {
    let mut named = name.split(|c: char| !c.is_alphabetic()).filter_map(meaning);
    let first = named.next()?;
    Some(named.next().map_or(first, |second| first.mix(second, 0.25)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_a_colour_agree() {
        assert_eq!(meaning("Light Gray"), meaning("light-grey"));
        assert_eq!(meaning("#FF8800"), Some(Rgb([255, 136, 0])));
        assert_eq!(meaning("#f80"), meaning("#FF8800"));
        assert_eq!(["🟦", "⬛\u{fe0f}"].map(meaning), ["blue", "black"].map(meaning));
        assert_eq!(meaning("darkness"), None);
    }
}
