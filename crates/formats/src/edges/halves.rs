//! Names that are the two halves of pictures, however they were typed.
//!
//! `dog/head`, `red tail`, `redtail`, `RT`, `1b` and `a'` are all a picture and a mark. So every
//! way to cut the names in two is tried, and the one under which they pair off best is taken.

use std::collections::{BTreeMap, BTreeSet};

use tilewright_core::{Error, Result};

use crate::text::{folded, quoted};

/// What may stand between a picture and its half.
const JOINTS: [char; 7] = [' ', '-', '_', '.', ':', '/', '('];
/// Words that name a half, whatever the other half is called.
const WORDS: &str = "head tail top bottom front back rear upper lower left right up down \
                     nose butt body legs feet face male female plus minus in out";
/// The letters and digits that name the two halves, each pair in order.
const LETTERS: [&str; 14] =
    ["01", "12", "ab", "bf", "bh", "bt", "du", "fh", "fm", "fr", "hl", "ht", "lr", "lu"];
/// Words that make two colours of one, rather than two halves.
const SHADES: [&str; 5] = ["dark", "light", "pale", "deep", "#"];
/// More names than a set of pictures has, and more letters than one of them.
const MAX_NAMES: usize = 256;

/// How often each name is used.
pub(super) type Uses<'a> = BTreeMap<&'a str, usize>;

/// A way to cut a name into its picture and its half.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Cut {
    /// The forms that need no guess: `dog/head`, `+dog`, `dog-`, or a capital or small letter.
    Written,
    /// At a joint, with the half first or last.
    Joint(bool),
    /// At one of two marks, the longer first, with the half first or last.
    Marks([String; 2], bool),
    /// `Dog` and `dog`.
    Case,
}

impl Cut {
    fn of(&self, name: &str) -> Option<(String, String)> {
        let lower = name.trim_end_matches(')').to_lowercase();
        let (picture, half) = match self {
            Self::Written => return written(name),
            Self::Joint(false) => lower.rsplit_once(JOINTS)?,
            Self::Joint(true) => lower.split_once(JOINTS).map(|(half, picture)| (picture, half))?,
            Self::Marks(marks, is_first) => marks.iter().find_map(|mark| match is_first {
                true => Some((lower.strip_prefix(mark)?, &**mark)),
                false => Some((lower.strip_suffix(mark)?, &**mark)),
            })?,
            Self::Case => {
                (&*lower, if name.contains(char::is_uppercase) { "capital" } else { "small" })
            }
        };
        let picture = picture.trim_matches(JOINTS);
        (!picture.is_empty()).then(|| (picture.into(), half.into()))
    }

    /// The marks are what is left of two neighbours in a dictionary, without what they share.
    fn all(uses: &Uses) -> BTreeSet<Self> {
        let mut cuts = BTreeSet::from([Self::Joint(false), Self::Joint(true), Self::Case]);
        for is_first in [false, true] {
            let turned =
                |text: &str| if is_first { text.chars().rev().collect() } else { text.to_owned() };
            let names: BTreeSet<String> =
                uses.keys().map(|name| turned(&name.to_lowercase())).collect();
            for (a, b) in names.iter().zip(names.iter().skip(1)) {
                let same = a.chars().zip(b.chars()).take_while(|(a, b)| a == b);
                let shared: usize = same.map(|(letter, _)| letter.len_utf8()).sum();
                let mut marks = [a, b].map(|name| turned(&name[shared..]));
                marks.sort_by_key(|mark| std::cmp::Reverse(mark.len()));
                cuts.extend((shared > 0).then_some(Self::Marks(marks, is_first)));
            }
        }
        cuts
    }
}

pub(super) fn written(name: &str) -> Option<(String, String)> {
    if let Some((picture, half)) = name.rsplit_once('/') {
        return Some((folded(picture.trim()).into(), folded(half.trim()).into()));
    }
    for sign in ["+", "-"] {
        if let Some(picture) = name.strip_prefix(sign).or(name.strip_suffix(sign)) {
            return Some((folded(picture).into(), sign.into()));
        }
    }
    let letter = name.parse::<char>().ok().filter(|c| c.is_lowercase() || c.is_uppercase())?;
    Some((name.to_lowercase(), if letter.is_uppercase() { "capital" } else { "small" }.into()))
}

/// How likely it is that some names are halves.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Odds {
    No,
    Perhaps,
    Likely,
    /// The halves are letters, digits or signs that are often used for them.
    Usual,
    Written,
    /// The halves are words such as `head`.
    Named,
}

/// The names of a table under one cut.
pub(super) struct Halves {
    cut: Cut,
    /// For each picture, how often each of its halves is used.
    pub pictures: BTreeMap<String, BTreeMap<String, usize>>,
    pub odds: Odds,
}

impl Halves {
    /// The likeliest cut.
    pub fn find(uses: &Uses) -> Self {
        let cuts = if uses.len() <= MAX_NAMES && uses.keys().all(|name| name.len() < MAX_NAMES) {
            Cut::all(uses)
        } else {
            BTreeSet::new()
        };
        cuts.into_iter().map(|cut| Self::new(cut, uses)).fold(
            Self::new(Cut::Written, uses),
            |best, other| {
                let rank = |halves: &Self| (halves.odds, halves.pairs().count());
                let is_rival =
                    other.odds > Odds::No && (best.cut != Cut::Written || other.odds > best.odds);
                if is_rival && rank(&other) > rank(&best) { other } else { best }
            },
        )
    }

    fn new(cut: Cut, uses: &Uses) -> Self {
        let mut halves = Self { cut, pictures: BTreeMap::new(), odds: Odds::No };
        for (name, &count) in uses {
            if let Some((picture, half)) = halves.cut.of(name) {
                *halves.pictures.entry(picture).or_default().entry(half).or_default() += count;
            }
        }
        halves.odds = halves.judge(uses);
        halves
    }

    /// The two commonest halves of each picture that has two, with their uses.
    fn pairs(&self) -> impl Iterator<Item = [(&str, usize); 2]> {
        self.pictures.values().filter_map(|halves| {
            let mut halves: Vec<_> = halves.iter().map(|(half, &uses)| (&**half, uses)).collect();
            halves.sort_by_key(|&(_, uses)| std::cmp::Reverse(uses));
            halves.first_chunk().copied()
        })
    }

    fn judge(&self, uses: &Uses) -> Odds {
        let (all, pairs): (usize, Vec<_>) = (uses.values().sum(), self.pairs().collect());
        let paired: usize = pairs.iter().map(|[a, b]| a.1 + b.1).sum();
        let lone = self.pictures.values().filter(|halves| halves.len() == 1);
        let lone: usize = lone.flat_map(BTreeMap::values).sum();
        // A few slips must end in an error, and not in another rule.
        let fits = (paired + lone) * 20 >= all * 17 && paired * 3 > all;
        let are_all = |is_such: fn(&str, &str) -> bool| {
            fits && pairs.iter().all(|[(a, _), (b, _)]| is_such(a.min(b), a.max(b)))
        };
        let are_usual = are_all(|a, b| {
            LETTERS.contains(&&*format!("{a}{b}"))
                || !format!("{a}{b}").contains(char::is_alphanumeric)
        });
        let is_shade =
            |name: &&str| SHADES.iter().any(|shade| name.to_lowercase().starts_with(shade));
        match self.cut {
            _ if pairs.is_empty() => Odds::No,
            _ if are_all(|a, b| WORDS.split(' ').any(|word| word == a || word == b)) => Odds::Named,
            Cut::Written => Odds::Written,
            Cut::Case if pairs.iter().map(|[_, rarer]| rarer.1).sum::<usize>() * 3 > all => {
                Odds::Perhaps
            }
            Cut::Case => Odds::No,
            _ if are_usual && pairs.len() > 1 => Odds::Usual,
            _ if are_usual => Odds::Perhaps,
            _ if fits && pairs.len() > 1 && paired * 4 > all * 3 && !uses.keys().any(is_shade) => {
                if paired + lone == all {
                    Odds::Likely
                } else {
                    Odds::Perhaps
                }
            }
            _ => Odds::No,
        }
    }

    /// A name's picture, and whether it is the first of the picture's halves.
    pub fn of(&self, name: &str) -> Result<(String, bool)> {
        let Some((picture, half)) = self.cut.of(name) else {
            let forms = "a capital or small letter, picture/half, or a signed name";
            let help = if self.cut == Cut::Written {
                format!("write {forms}")
            } else {
                "write it like the others".into()
            };
            return Err(Error::new(format!("{} is no half of a picture: {help}", quoted(name))));
        };
        let halves = &self.pictures[&picture];
        if halves.len() > 2 && halves.values().min() == halves.get(&half) {
            let halves: Vec<String> = halves.keys().take(4).map(|half| quoted(half)).collect();
            let (picture, halves) = (quoted(&picture), halves.join(", "));
            return Err(Error::new(format!(
                "the picture {picture} has more than two halves: {halves}"
            )));
        }
        let is_first = halves.keys().next() == Some(&half);
        Ok((picture, is_first))
    }
}
