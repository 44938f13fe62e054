//! The values of flags, as users write them.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

/// The program itself takes about half of this.
const LEAST_MEMORY: u64 = 16 << 20;

/// More threads than this are a slip of the finger, and could exhaust the system.
const MOST_THREADS: usize = 4096;

/// Seconds, or `none`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeLimit(pub Option<Duration>);

impl FromStr for TimeLimit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text == "none" {
            return Ok(Self(None));
        }
        let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
        let limit = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        limit.map(|limit| Self(Some(limit))).ok_or("give seconds, such as 10 or 0.5, or none")
    }
}

/// Part `K` of `N`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    part: usize,
    parts: usize,
}

impl Shard {
    /// Whether the problem with this index, from 1, belongs to it.
    pub fn holds(self, index: usize) -> bool {
        (index - 1) % self.parts == self.part - 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = pair(text, &['/']).filter(|(part, parts)| (1..=*parts).contains(part));
        shard
            .map(|(part, parts)| Self { part, parts })
            .ok_or("give K/N with K from 1 to N, such as 2/8")
    }
}

/// Bytes, where K, M, G and T are powers of 1,024.
pub fn memory(text: &str) -> Result<u64, &'static str> {
    match parse_size::Config::new().with_binary().parse_size(text) {
        Ok(bytes @ LEAST_MEMORY..) => Ok(bytes),
        Ok(_) => Err("give at least 16M, with its unit"),
        Err(_) => Err("give a size, such as 500M or 4G"),
    }
}

pub fn threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    let threads = text.parse::<NonZeroUsize>().ok();
    threads.filter(|threads| threads.get() <= MOST_THREADS).ok_or("give a number from 1 to 4096")
}

/// Rows and columns: `14x14`, or `14` for a square.
pub fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let square = || text.parse().ok().map(|side| (side, side));
    pair(text, &['x', 'X', '×']).or_else(square).ok_or("give rows x columns, such as 14x14")
}

/// `K`, or `A-B`.
pub fn range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let single = || text.parse().ok().map(|only| (only, only));
    let range = pair(text, &['-']).or_else(single).map(|(least, most)| least..=most);
    range.filter(|range| !range.is_empty()).ok_or("give a number, or a range such as 18-22")
}

fn pair<T: FromStr>(text: &str, between: &[char]) -> Option<(T, T)> {
    let (first, second) = text.split_once(between)?;
    first.trim().parse().ok().zip(second.trim().parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_read_as_people_write_them() {
        assert_eq!("0.5".parse(), Ok(TimeLimit(Some(Duration::from_millis(500)))));
        assert_eq!("none".parse(), Ok(TimeLimit(None)));
        assert_eq!(["500M", "1.5g", "4GiB"].map(memory), [500 << 20, 3 << 29, 4 << 30].map(Ok));
        assert_eq!(["3x4", "5"].map(size), [(3, 4), (5, 5)].map(Ok));
        assert_eq!(["7", "18-22"].map(range), [7..=7, 18..=22].map(Ok));
    }

    #[test]
    fn senseless_values_are_refused() {
        assert!(
            ["-1", "nan", "inf", "", "soon"].iter().all(|text| text.parse::<TimeLimit>().is_err())
        );
        assert!(["0/4", "5/4", "1/0", "2"].iter().all(|text| text.parse::<Shard>().is_err()));
        assert!(["500", "lots", "-1G"].iter().all(|text| memory(text).is_err()));
        assert!(range("9-3").is_err() && size("3x").is_err() && threads("0").is_err());
    }
}
