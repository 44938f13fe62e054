//! The names that a generated puzzle's colours may have: those that read back as what they were.

use std::collections::HashSet;

use tilewright_core::{Kind, Note, Result, Setting, Value, plural};

use crate::Match;

/// Refuses names that would be read as a number, a blank, a half of a picture, two cells, or each other.
pub fn check(names: &[String], matching: Match, colours: Option<usize>) -> Result<()> {
    let mut seen = HashSet::new();
    let cause = if names.is_empty() {
        return Ok(());
    } else if matching == Match::Difference {
        "only a matching puzzle has symbols: match `equal` or `opposite`".to_owned()
    } else if let Some(colours) = colours.filter(|&colours| colours != names.len()) {
        format!("{} cannot name {}", plural(names.len(), "name"), plural(colours, "colour"))
    } else if let Some(name) = names.iter().find(|name| !is_name(name)) {
        format!(
            "{name:?} is not a name: start with a letter, and use none of / , ; \" and no final + or -"
        )
    } else if let Some(name) = names.iter().find(|name| !seen.insert(name.to_lowercase())) {
        format!("{name:?} is given twice, whatever its case")
    } else {
        return Ok(());
    };
    let setting = Setting::new("symbols", Value::Any);
    Err(Note::new(Kind::Invalid, "").setting(setting).then(": ").then(&cause).into())
}

/// Any character past ASCII counts as a letter, so that an emoji is a name.
fn is_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_alphabetic() || !first.is_ascii())
        && name.trim() == name
        && !name.ends_with(['+', '-'])
        && !name.contains(|other: char| "/,;\"".contains(other) || other.is_control())
}

/// The spellings of the values that a colour has.
pub fn spell(value: i32, name: &str, matching: Match) -> Vec<(i32, String)> {
    if matching == Match::Opposite {
        vec![(value, format!("{name}/head")), (-value, format!("{name}/tail"))]
    } else {
        vec![(value, name.to_owned())]
    }
}
