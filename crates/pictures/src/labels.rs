//! Names for a problem's symbols that fit a narrow place, and still all differ.

use std::collections::{BTreeMap, BTreeSet};

use tilewright_edges::{Match, Problem};

/// What each value on the tiles is called.
pub struct Labels {
    names: BTreeMap<i32, String>,
    /// `short = symbol` for each name that isn't the symbol itself.
    pub legend: Vec<String>,
}

impl Labels {
    /// Symbols of more than `width` characters are cut, keeping some of both picture and half. If
    /// two then agree, all give way to letters. Numbers stay as they are.
    pub fn new(problem: &Problem, width: usize) -> Self {
        let values: BTreeSet<i32> = problem.tiles().flatten().copied().collect();
        let symbols: Vec<String> = values.iter().map(|&value| problem.symbol(value)).collect();
        let width = if problem.symbols().is_empty() { usize::MAX } else { width };
        let mut names: Vec<String> = symbols.iter().map(|symbol| cut(symbol, width)).collect();
        if names.iter().collect::<BTreeSet<_>>().len()
            < symbols.iter().collect::<BTreeSet<_>>().len()
        {
            let sizes: BTreeSet<i32> = values.iter().map(|value| value.abs()).collect();
            let code = |&value: &i32| {
                let has_halves = problem.rules().matching == Match::Opposite && value != 0;
                let half = if has_halves { ["+", "-"][usize::from(value < 0)] } else { "" };
                letters(sizes.range(..value.abs()).count()) + half
            };
            names = values.iter().map(code).collect();
        }
        let changed = names.iter().zip(&symbols).filter(|(name, symbol)| name != symbol);
        let mut legend: Vec<_> =
            changed.map(|(name, symbol)| format!("{name} = {symbol}")).collect();
        legend.sort();
        Self { names: values.into_iter().zip(names).collect(), legend }
    }

    /// The name of a value that is on some tile.
    pub fn of(&self, value: i32) -> &str {
        &self.names[&value]
    }

    /// The characters in the longest name.
    pub fn widest(&self) -> usize {
        self.names.values().map(|name| name.chars().count()).max().unwrap_or(0)
    }
}

/// A symbol's picture, the mark between, and its half.
pub fn parts(symbol: &str) -> Option<(&str, &str, &str)> {
    let mark = symbol.rfind('/').or_else(|| symbol.rfind([' ', '-', '_', ':']))?;
    let (picture, half) = (&symbol[..mark], &symbol[mark + 1..]);
    (!picture.is_empty() && !half.is_empty()).then(|| (picture, &symbol[mark..=mark], half))
}

fn cut(symbol: &str, width: usize) -> String {
    let first = |text: &str, count: usize| text.chars().take(count).collect::<String>();
    let length = symbol.chars().count();
    match parts(symbol) {
        _ if length <= width => symbol.to_owned(),
        Some((picture, mark, half)) if width >= 3 => {
            let picture_length = picture.chars().count();
            let half =
                first(half, ((width - 1) / 2).max((width - 1).saturating_sub(picture_length)));
            format!("{}{mark}{half}", first(picture, width - 1 - half.chars().count()))
        }
        // Halves often differ only at the end.
        _ if width >= 5 => {
            let end: String = symbol.chars().skip(length - width / 3).collect();
            format!("{}…{end}", first(symbol, width - 1 - width / 3))
        }
        _ => first(symbol, width),
    }
}

/// A, B, …, Z, AA, AB and so on.
fn letters(index: usize) -> String {
    let before = if index < 26 { String::new() } else { letters(index / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (index % 26) as u8))
}

#[cfg(test)]
mod tests {
    use tilewright_edges::Rules;

    use super::*;

    #[test]
    fn names_fit_and_differ_at_every_width() {
        let symbols = ["butterfly/head", "butterfly/tail", "buttercup/head", "é"];
        let rules = Rules::new(Match::Opposite);
        let problem = Problem::new("1x1".parse().unwrap(), vec![vec![1, -1, 2, 3]], rules).unwrap();
        let problem =
            problem.with_symbols([1, -1, 2, 3].into_iter().zip(symbols.map(String::from)));
        for width in 2..16 {
            let labels = Labels::new(&problem, width);
            assert_eq!(
                [1, -1, 2, 3].map(|v| labels.of(v)).iter().collect::<BTreeSet<_>>().len(),
                4
            );
            assert!(labels.widest() <= width && labels.legend.is_empty() == (width >= 14));
        }
        assert_eq!(Labels::new(&problem, 12).of(-1), "butterf/tail");
        assert_eq!(
            Labels::new(&problem, 6).legend[..2],
            ["A+ = butterfly/head", "A- = butterfly/tail"]
        );
    }
}
