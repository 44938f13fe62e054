//! The values of settings, as users write them. Each is taken as text, or in JSON's own types:
//! a size is `"3x4"` or `[3, 4]`. Unless it has a meaning, `null` is a value not given.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use serde_json::Value;
use tilewright_core::{Error, Result};
use tilewright_edges::{Board, Part};
use tilewright_formats::edges::Rim;

/// The program itself takes about half of this.
const LEAST_MEMORY: u64 = 16 << 20;

/// More threads than this are a slip of the finger, and could exhaust the system.
const MOST_THREADS: usize = 4096;

/// A value, `None` if it is not given, or what should have been given.
pub type Parsed<T> = Result<Option<T>>;

/// Pictures that go by names.
#[derive(Clone, Debug)]
pub enum Pictures {
    /// Those in a folder, which is read only when they are drawn.
    Folder(PathBuf),
    /// The bytes of each one's file.
    Files(BTreeMap<String, Vec<u8>>),
}

/// Any text.
pub fn word(value: &Value) -> Parsed<String> {
    Ok(text(value, ","))
}

/// One of the games' own values, which word their own faults.
pub fn named<T: FromStr<Err = Error>>(value: &Value) -> Parsed<T> {
    text(value, ",").map(|text| text.parse()).transpose()
}

/// `3x4`, `[3, 4]`, or the name of another shape.
pub fn board(value: &Value) -> Parsed<Board> {
    text(value, "x").map(|text| text.parse()).transpose()
}

/// `K/N` or `[K, N]`.
pub fn part(value: &Value) -> Parsed<Part> {
    text(value, "/").map(|text| text.parse()).transpose()
}

/// A number or a symbol, or else `free` or `null`.
pub fn rim(value: &Value) -> Parsed<Rim> {
    let Ok(rim) = text(value, "/").map_or(Ok(Rim::Free), |text| text.parse());
    Ok(Some(rim))
}

/// On or off.
pub fn switch(value: &Value) -> Parsed<bool> {
    parse(value, ",", "true or false", |text| match text {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    })
}

/// A whole number from 0.
pub fn natural<T: FromStr>(value: &Value) -> Parsed<T> {
    parse(value, ",", "a whole number from 0 to 2^64 - 1", |text| text.parse().ok())
}

/// Seconds. `none`, `null` and a time too long to hold are no limit.
pub fn seconds(value: &Value) -> Parsed<Option<Duration>> {
    let limit = parse(value, ",", "seconds, such as 10 or 0.5, or none", |text| {
        let seconds = match text {
            "none" => f64::INFINITY,
            _ => text.strip_suffix('s').unwrap_or(text).parse().ok()?,
        };
        (seconds >= 0.0).then(|| Duration::try_from_secs_f64(seconds).ok())
    });
    Ok(Some(limit?.flatten()))
}

/// Bytes, where K, M, G and T are powers of 1,024.
pub fn memory(value: &Value) -> Parsed<u64> {
    parse(value, ",", "a size of at least 16M, such as 500M or 4G", |text| {
        let bytes = parse_size::Config::new().with_binary().parse_size(text);
        bytes.ok().filter(|&bytes| bytes >= LEAST_MEMORY)
    })
}

/// The seconds that a GIF shows a frame.
pub fn pace(value: &Value) -> Parsed<Duration> {
    parse(value, ",", "seconds from 0.02 to 600", |text| {
        let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok()?;
        (0.02..=600.0).contains(&seconds).then(|| Duration::from_secs_f64(seconds))
    })
}

/// Millimetres, from `60`, `60mm`, `6cm` or `2.5in`.
pub fn length(value: &Value) -> Parsed<f32> {
    parse(value, ",", "a length of at least 10mm, such as 60mm, 6cm or 2.5in", |text| {
        let mut units = [("mm", 1.0), ("cm", 10.0), ("in", 25.4), ("", 1.0)].into_iter();
        let (number, unit) =
            units.find_map(|(name, unit)| Some((text.strip_suffix(name)?, unit)))?;
        Some(number.trim().parse::<f32>().ok()? * unit).filter(|mm| (10.0..1e6).contains(mm))
    })
}

/// The path of a folder, or an object that gives each name a list of bytes.
pub fn pictures(value: &Value) -> Parsed<Pictures> {
    match value {
        Value::Null => Ok(None),
        Value::String(folder) => Ok(Some(Pictures::Folder(folder.into()))),
        files => serde::Deserialize::deserialize(files)
            .map(|files| Some(Pictures::Files(files)))
            .map_err(|_| Error::new("give a folder, or each name with the bytes of its file")),
    }
}

/// A number of threads.
pub fn threads(value: &Value) -> Parsed<NonZeroUsize> {
    parse(value, ",", "a number from 1 to 4096", |text| {
        text.parse::<NonZeroUsize>().ok().filter(|threads| threads.get() <= MOST_THREADS)
    })
}

/// Rows and columns: `14x14`, or `14` for a square.
pub fn size(value: &Value) -> Parsed<(usize, usize)> {
    parse(value, "x", "rows x columns, such as 14x14", |text| one_or_two(text, &['x', 'X', '×']))
}

/// `K`, or `A-B`.
pub fn range(value: &Value) -> Parsed<RangeInclusive<u64>> {
    parse(value, "-", "a number, or a range with the least first, such as 18-22", |text| {
        let range = one_or_two(text, &['-']).map(|(least, most)| least..=most);
        range.filter(|range| !range.is_empty())
    })
}

fn parse<T>(
    value: &Value,
    between: &str,
    wanted: &str,
    read: impl Fn(&str) -> Option<T>,
) -> Parsed<T> {
    let refuse = || Error::new(format!("give {wanted}"));
    text(value, between).map(|text| read(&text).ok_or_else(refuse)).transpose()
}

/// A value as it would be typed, with `between` between the items of a list.
pub(super) fn text(value: &Value, between: &str) -> Option<String> {
    match value {
        Value::Null => None,
        Value::String(text) => Some(text.clone()),
        Value::Array(items) => {
            let item = |item| text(item, between).unwrap_or_default();
            Some(items.iter().map(item).collect::<Vec<_>>().join(between))
        }
        _ => Some(value.to_string()),
    }
}

/// Two numbers, or one that stands for both.
fn one_or_two<T: FromStr>(text: &str, between: &[char]) -> Option<(T, T)> {
    let (first, second) = text.split_once(between).unwrap_or((text, text));
    first.trim().parse().ok().zip(second.trim().parse().ok())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn values_are_read_as_people_write_them() {
        for half in [json!("0.5"), json!("0.5s"), json!(0.5)] {
            assert_eq!(seconds(&half), Ok(Some(Some(Duration::from_millis(500)))));
        }
        for never in [json!("none"), json!(null), json!(1e300)] {
            assert_eq!(seconds(&never), Ok(Some(None)));
        }
        assert_eq!(memory(&json!("1.5g")), Ok(Some(3 << 29)));
        assert_eq!(memory(&json!(500 << 20)), memory(&json!("500M")));
        assert_eq!(
            [json!("3x4"), json!([3, 4])].map(|v| size(&v)),
            [(); 2].map(|()| Ok(Some((3, 4))))
        );
        assert_eq!(size(&json!(5)), Ok(Some((5, 5))));
        assert_eq!(range(&json!("18-22")), Ok(Some(18..=22)));
        assert_eq!(range(&json!(7)), Ok(Some(7..=7)));
    }

    #[test]
    fn senseless_values_are_refused() {
        assert!(["-1", "nan", "", "soon"].iter().all(|&text| seconds(&text.into()).is_err()));
        assert!(["500", "lots", "-1G"].iter().all(|&text| memory(&text.into()).is_err()));
        assert!(range(&json!([9, 3])).is_err() && range(&json!(-3)).is_err());
        assert!(size(&json!("3x")).is_err() && size(&json!([1, 2, 3])).is_err());
        assert!(threads(&json!(0)).is_err() && switch(&json!("no")).is_err());
    }
}
