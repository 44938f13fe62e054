//! What the name of a colour looks like.

use super::Rgb;

/// Each word with the shade that it is drawn in, and then other shades that go by it.
pub const WORDS: [(&str, &[u32]); 17] = [
    ("red", &[0xc22f36, 0xe5484d, 0xff0000, 0xc01c28, 0x8b0000, 0xdc4a20, 0xff6666]),
    ("yellow", &[0xf7e03c, 0xf7d33c, 0xffff00, 0xfff59d, 0xffc107, 0xd4c020]),
    ("green", &[0x1cb880, 0x3fae5a, 0x00ff00, 0x008000, 0x1b5e20, 0x90ee90, 0x7e9d1e, 0x8bc34a]),
    ("blue", &[0x456ee6, 0x0000ff, 0x000080, 0x1d4a66, 0x42a5f5, 0x708cfd, 0x90caf9, 0x46b1e2]),
    ("orange", &[0xfa7814, 0xf68f2e, 0xff8000, 0xff7043, 0xffa500, 0xe66100, 0xffcc99]),
    ("purple", &[0x662f96, 0x8e54c9, 0x800080, 0x7f00b2, 0x605ca8, 0x9c27b0, 0x4a148c, 0xb39ddb]),
    ("cyan", &[0x4fd3e0, 0x00ffff, 0x00bcd4, 0xb2ebf2]),
    ("pink", &[0xfc8bc0, 0xed70a1, 0xffc0cb, 0xe91e63, 0xf0b0ff]),
    ("brown", &[0x643410, 0x8d5a35, 0x795548, 0x5d4037, 0xa0722d]),
    ("lime", &[0xb4e04a]),
    ("teal", &[0x14807d, 0x009688]),
    ("magenta", &[0xd431b4, 0xff00ff]),
    ("grey", &[0x9097a1, 0x808080, 0x555555, 0xc0c0c0, 0x607d8b]),
    ("black", &[0x25282e, 0x000000]),
    ("olive", &[0x77772a]),
    ("beige", &[0xe3cfa8, 0xd2b48c]),
    ("white", &[0xf1f1ee, 0xffffff]),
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
        None => WORDS.iter().find(|entry| entry.0 == word).map(|entry| Rgb::hex(entry.1[0])),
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
