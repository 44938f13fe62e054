//! `--shard K/N`.

use std::str::FromStr;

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
        let number = |digits: &str| digits.trim().parse().ok();
        let pair = text.split_once('/').and_then(|(part, parts)| number(part).zip(number(parts)));
        let shard = pair.map(|(part, parts)| Self { part, parts });
        let shard = shard.filter(|shard| (1..=shard.parts).contains(&shard.part));
        shard.ok_or("give K/N with K from 1 to N, such as 2/8")
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn senseless_shards_are_refused() {
        assert!(
            ["0/4", "5/4", "1/0", "2"].iter().all(|text| text.parse::<super::Shard>().is_err())
        );
    }
}
