//! What the commands need to know of a game. All else is written once, for both.

use tilewright_core::{Options, Result};

use super::input::{Bytes, Input};
use super::terminal::{GOOD, Paint, UNSURE};
use super::words::thousands;

/// A game, with the rules that the flags gave it.
pub trait Game: Clone + Send + Sync + 'static {
    type Problem: Send + 'static;
    type Reader: Iterator<Item = Result<Self::Problem>> + Send;

    /// What a problem is called, and what it has some of.
    const NOUN: &str;
    const PARTS: &str;

    /// Whether an argument is a problem in itself, and not the name of a file.
    fn is_game_id(argument: &str) -> bool;
    /// A file that the flags name, and that no output may overwrite either.
    fn own_input(&self) -> Option<Input> {
        None
    }

    fn read(&self, bytes: Bytes) -> Result<Self::Reader>;
    /// The warnings and assumptions since the last call.
    fn take_notes(reader: &mut Self::Reader) -> Vec<String>;

    fn name(problem: &Self::Problem) -> Option<&str>;
    fn fingerprint(problem: &Self::Problem) -> String;
    fn outline(problem: &Self::Problem) -> Outline;
    /// Roughly the memory of a problem and its written answer.
    fn bytes(problem: &Self::Problem) -> usize;

    fn solve(problem: &Self::Problem, options: &Options) -> Score;
    /// A cost in words: `20 moves`.
    fn spell_cost(cost: u128) -> String;

    /// How text opens what it says of one problem: `Board 7 (its name)`.
    fn heading(index: usize, name: Option<&str>) -> String {
        let (initial, rest) = Self::NOUN.split_at(1);
        let name = name.map(|name| format!(" ({})", tilewright_formats::text::printable(name)));
        format!("{}{rest} {index}{}", initial.to_uppercase(), name.unwrap_or_default())
    }
}

/// A problem's size, as the opening line gives it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Outline {
    pub cells: usize,
    pub shape: String,
    pub parts: usize,
}

/// What the answers of both games have in common.
#[derive(Clone, Copy)]
pub struct Score {
    pub cost: u64,
    pub lower_bound: u64,
    pub interrupted: bool,
}

impl Score {
    /// How good it is known to be: `optimal`, or the bound and the gap.
    pub fn standing(self, paint: Paint) -> String {
        let gap = self.cost - self.lower_bound;
        if gap == 0 {
            return paint.styled(GOOD, "optimal");
        }
        let state = paint.styled(UNSURE, if self.interrupted { "interrupted" } else { "unproven" });
        format!("{state} (lower bound {}, gap {})", thousands(self.lower_bound), thousands(gap))
    }
}

/// The sum of many scores.
#[derive(Default)]
pub struct Totals {
    pub answers: usize,
    pub proven: usize,
    pub cost: u128,
    pub lower_bound: u128,
}

impl Totals {
    pub fn add(&mut self, score: Score) {
        self.answers += 1;
        self.proven += usize::from(score.cost == score.lower_bound);
        self.cost += u128::from(score.cost);
        self.lower_bound += u128::from(score.lower_bound);
    }

    /// How good they are known to be.
    pub fn standing(&self, paint: Paint) -> String {
        if self.proven == self.answers {
            return paint.styled(GOOD, "all optimal");
        }
        let [proven, answers] = [self.proven, self.answers].map(thousands);
        let [bound, gap] = [self.lower_bound, self.cost - self.lower_bound].map(thousands);
        format!("{proven} of {answers} proven optimal (lower bound {bound}, gap {gap})")
    }
}
