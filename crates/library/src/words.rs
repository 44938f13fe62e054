//! Numbers as people read them.

use std::fmt::Display;
use std::time::Duration;

use tilewright_core::{Kind, Note, Setting};

/// A whole number with its thousands marked: `20,086`.
pub fn thousands(number: impl Display) -> String {
    let mut digits = number.to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    digits
}

/// A number and its noun: `1 board`, `1,000 boards`, `2 mismatches`.
pub fn counted(number: impl Display, noun: &str) -> String {
    match thousands(number) {
        one if one == "1" => format!("1 {noun}"),
        many if noun.ends_with("ch") => format!("{many} {noun}es"),
        many => format!("{many} {noun}s"),
    }
}

/// A time to the second: `7 s`, `2 min 05 s`, `1 h 30 min`.
pub fn clock(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..60 => format!("{seconds} s"),
        seconds @ ..3600 => format!("{} min {:02} s", seconds / 60, seconds % 60),
        seconds => format!("{} h {:02} min", seconds / 3600, seconds / 60 % 60),
    }
}

/// The warning for a board that took so many bytes whatever the limit.
pub(crate) fn past_the_limit(bytes: u64) -> Note {
    // The process and the written answer take their share too.
    let enough = format!("{}M", (bytes + bytes / 2).div_ceil(1_000_000) + 12);
    Note::new(Kind::Warning, "this board and its answer are past the memory limit, and need about ")
        .setting(Setting::word("memory_limit", enough))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        let marked = [0, 999, 1000, 20_086, 100_000, 4_000_000].map(thousands);
        assert_eq!(marked, ["0", "999", "1,000", "20,086", "100,000", "4,000,000"]);
        assert_eq!([counted(1, "move"), counted(0, "mismatch")], ["1 move", "0 mismatches"]);
        let times = [59, 125, 5400].map(|seconds| clock(Duration::from_secs(seconds)));
        assert_eq!(times, ["59 s", "2 min 05 s", "1 h 30 min"]);
    }
}
