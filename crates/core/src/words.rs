//! Wording that messages share.

/// A count with its noun: "1 cell", "2 cells".
pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
