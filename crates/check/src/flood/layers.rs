//! The bound from a fixed start: layers of states, one for each spare move.
//!
//! Say that `n` spare moves could win. Then layer `i` holds a state that wins in `n - i` more. That
//! is so of the first layer, which is the start. And the state that it is true of has a best move,
//! whose child is larger than itself and not hopeless. The evidence must keep that child, or name a
//! kept one that contains it, so it is true of the next layer too. But no layer holds a won state,
//! and all of the last are hopeless.

use super::Regions;
use super::block::{Block, LANES, Lanes, NONE, each};
use crate::{Int, Limits, Result, ones, refusal};

/// The most sequences of real moves in a test of hope.
pub const MOST_TAILS: usize = 4096;

/// What a test of hope allows: some spare moves, of which the last `tail` are real.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "see above")]
pub struct Hope {
    pub moves: usize,
    pub tail: usize,
}

/// Some states, each a set of bits.
pub struct Layer<'a> {
    /// The board that they are of.
    pub regions: &'a Regions,
    /// The sets, one after another.
    pub bits: Vec<u64>,
}

impl<'a> Layer<'a> {
    /// The start alone.
    pub fn first(regions: &'a Regions) -> Self {
        let mut bits = Vec::new();
        Block::start(regions).store(0..1, &mut bits);
        Self { regions, bits }
    }

    /// The states in order.
    #[inline]
    pub fn states(&self) -> std::slice::ChunksExact<'_, u64> {
        self.bits.chunks_exact(self.regions.colours.len().div_ceil(64))
    }

    /// The number of children. They are numbered state by state, and then by colour.
    pub fn children(&self) -> usize {
        self.states().len().saturating_mul(self.regions.of_colour.len())
    }

    /// A block of up to 256 children, and the lanes in which they are larger than their parents.
    pub fn play(&self, children: &[usize]) -> (Block<'a>, Lanes) {
        let colours = self.regions.of_colour.len();
        let (mut playing, mut parents) = (vec![NONE; colours], Vec::with_capacity(LANES));
        for (lane, child) in children.iter().map(|&child| Int::of(child)).enumerate() {
            playing[(child % colours).place()][lane / 64] |= 1 << (lane % 64);
            parents.push(self.states().nth((child / colours).place()).expect("a child's parent"));
        }
        let mut block = Block::load(self.regions, parents.iter().copied());
        let before = block.holding.clone();
        block.play(playing.into_iter().enumerate());
        let changes =
            before.into_iter().zip(&block.holding).map(|(a, &b)| each(a, b, |a, b| a ^ b));
        let grown = changes.fold(NONE, |grown, lanes| each(grown, lanes, |a, b| a | b));
        (block, grown)
    }

    /// Those of some children that are larger than their parents, and that may win.
    pub fn hopeful(&self, children: &[usize], hope: Hope, limits: &Limits) -> Result<Vec<usize>> {
        let mut hopeful = Vec::new();
        for children in children.chunks(LANES) {
            let (block, grown) = self.play(children);
            let lanes = each(grown, block.may_win(hope.moves, hope.tail, limits)?, |a, b| a & b);
            hopeful.extend(ones(&lanes).map(|lane| children[lane]));
        }
        Ok(hopeful)
    }

    /// Some children as a layer of their own.
    pub fn select(&self, children: &[usize]) -> Self {
        let mut bits = Vec::new();
        children.chunks(LANES).for_each(|some| self.play(some).0.store(0..some.len(), &mut bits));
        Self { regions: self.regions, bits }
    }

    /// The next layer, if the text accounts for every child that may win in `moves` more.
    ///
    /// The text is the tail, and then for each child that is not dropped: twice the number that were
    /// since the last, plus 1 if it is covered, in which case the place of its cover follows.
    fn next(&self, text: &str, moves: usize, limits: &Limits) -> Result<Self> {
        limits.hold(self.children().max(LANES), self.regions.bytes_per_child())?;
        let (mut digits, mut children) = (text.bytes(), 0..self.children());
        let (tail, colours) = (number(&mut digits)?, self.regions.of_colour.len());
        let tails = || (0..tail).fold(1, |tails, _| colours.saturating_mul(tails));
        require!(tail <= 4 && tails() <= MOST_TAILS, "a tail is too long");
        let [mut kept, mut covered, mut covers, mut dropped] = [const { Vec::new() }; 4];
        while digits.len() > 0 {
            let code = number(&mut digits)?;
            dropped.extend(children.by_ref().take(code / 2));
            let child = children.next().ok_or_else(|| refusal("a layer has too few children"))?;
            if code % 2 == 1 { &mut covered } else { &mut kept }.push(child);
            covers.extend((code % 2 == 1).then(|| number(&mut digits)).transpose()?);
        }
        dropped.extend(children);
        // Most children fail a shorter test, and would only slow the longer ones.
        for tail in 0..=tail {
            dropped = self.hopeful(&dropped, Hope { moves, tail }, limits)?;
        }
        require!(dropped.is_empty(), "a state that may still win was dropped");

        let next = self.select(&kept);
        for (child, cover) in self.select(&covered).states().zip(covers) {
            let holds = |cover: &[u64]| child.iter().zip(cover).all(|(own, all)| own & !all == 0);
            require!(next.states().nth(cover).is_some_and(holds), "a cover is wrong");
        }
        Ok(next)
    }

    /// Refuses a layer with a state that may win in so many spare moves.
    fn rule_out(&self, moves: usize, limits: &Limits) -> Result<()> {
        for first in (0..self.states().len()).step_by(LANES) {
            let block = Block::load(self.regions, self.states().skip(first).take(LANES));
            require!(block.may_win(moves, 0, limits)? == NONE, "a shorter solution may exist");
        }
        Ok(())
    }
}

/// Confirms that no solution has fewer than `bound` moves.
pub(super) fn prove(
    regions: &Regions,
    bound: Int,
    texts: &[String],
    limits: &Limits,
) -> Result<()> {
    let spare = (bound - regions.final_moves()).place();
    let Some(mut moves) = spare.checked_sub(1) else { return Ok(()) };
    let mut layer = Layer::first(regions);
    for (text, left) in texts.iter().zip((0..moves).rev()) {
        layer.rule_out(0, limits)?;
        (layer, moves) = (layer.next(text, left, limits)?, left);
    }
    layer.rule_out(moves, limits)
}

/// A number in base 32, whose last digit is from `0` to `O`, and any before it from `]` to `|`.
fn number(digits: &mut std::str::Bytes) -> Result<usize> {
    let mut number = Int(0);
    for digit in digits.take(6) {
        match digit {
            b'0'..=b'O' => return Ok((number * 32 + digit - b'0').place()),
            b']'..=b'|' => number = number * 32 + digit - b']',
            _ => break,
        }
    }
    Err(refusal("a layer's text is damaged"))
}
