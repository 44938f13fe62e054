//! The bound from a fixed start: layers of states, one for each spare move.
//!
//! Say that `n` spare moves could win. Then layer `i` holds a state that wins in `n - i` more. That
//! is so of the first layer, which is the start. And the state that it is true of has a best move,
//! whose child is larger than itself and not hopeless. The evidence must keep that child, or name a
//! kept one that contains it, so it is true of the next layer too. But no layer holds a won state,
//! and all of the last are hopeless.

use super::Regions;
use super::block::{Block, LANES, Lanes};
use crate::{Fault, Int, Limits, Result};

/// The most real moves in a test of hope, and the most sequences of them.
pub const LONGEST_TAIL: usize = 4;
/// See [`LONGEST_TAIL`].
pub const MOST_TAILS: usize = 4096;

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
    pub fn states(&self) -> std::slice::ChunksExact<'_, u64> {
        self.bits.chunks_exact(self.regions.colours.len().div_ceil(64))
    }

    /// The number of children. They are numbered state by state, and then by colour.
    pub fn children(&self) -> usize {
        self.states().len().saturating_mul(self.regions.of_colour.len())
    }

    /// A block of up to 256 children, and the lanes in which they are larger than their parents.
    pub fn play(&self, children: &[usize]) -> (Block<'a>, Lanes) {
        let colours = Int::of(self.regions.of_colour.len());
        let mut playing = vec![Lanes::NONE; colours.place()];
        for (lane, &child) in (0..LANES).zip(children.iter().cycle()) {
            playing[(Int::of(child) % colours).place()].0[lane / 64] |= 1 << (lane % 64);
        }
        let parent = |&child: &usize| self.states().nth((Int::of(child) / colours).place());
        let parents: Vec<_> =
            children.iter().map(|child| parent(child).expect("a child")).collect();
        let mut block = Block::load(self.regions, parents.into_iter());
        let grown = block.play(&playing);
        (block, grown)
    }

    /// Those of some children that are larger than their parents, and [`Block::may_win`].
    pub fn hopeful(
        &self,
        children: &[usize],
        moves: usize,
        tail: usize,
        limits: &Limits,
    ) -> Result<Vec<usize>> {
        let mut hopeful = Vec::new();
        for children in children.chunks(LANES) {
            let (block, grown) = self.play(children);
            let lanes = grown & block.may_win(moves, tail, limits)?;
            hopeful
                .extend((0..).zip(children).filter(|&(lane, _)| lanes.has(lane)).map(|(_, c)| c));
        }
        Ok(hopeful)
    }

    /// Some children as a layer of their own.
    pub fn select(&self, children: &[usize]) -> Self {
        let mut bits = Vec::new();
        children.chunks(LANES).for_each(|some| self.play(some).0.store(0..some.len(), &mut bits));
        Self { regions: self.regions, bits }
    }

    /// The next layer, if the evidence accounts for every child that may win in `moves` more.
    fn next(&self, evidence: &str, moves: usize, limits: &Limits) -> Result<Self> {
        limits.hold(self.children(), 48)?;
        let Fates { tail, kept, covered, covers, mut dropped } =
            Fates::read(evidence, self.children())?;
        let tails = (0..tail.min(LONGEST_TAIL)).map(|_| self.regions.of_colour.len());
        require!(
            tail <= LONGEST_TAIL && tails.fold(1, usize::saturating_mul) <= MOST_TAILS,
            "a tail is too long"
        );
        // Most children fail a shorter test, and would only slow the longer ones.
        for tail in 0..=tail {
            dropped = self.hopeful(&dropped, moves, tail, limits)?;
        }
        require!(
            dropped.is_empty(),
            "a state that may win in {moves} more spare moves was dropped"
        );

        limits.hold(kept.len().max(LANES), self.regions.colours.len().div_ceil(2))?;
        let next = self.select(&kept);
        for (children, covers) in covered.chunks(LANES).zip(covers.chunks(LANES)) {
            for (child, &cover) in self.select(children).states().zip(covers) {
                let within =
                    |cover: &[u64]| child.iter().zip(cover).all(|(own, all)| own & !all == 0);
                require!(
                    next.states().nth(cover).is_some_and(within),
                    "a state is not within its cover"
                );
            }
        }
        Ok(next)
    }

    /// Refuses a layer with a state that may win in so many spare moves.
    fn rule_out(&self, moves: usize, limits: &Limits) -> Result<()> {
        for first in (0..self.states().len()).step_by(LANES) {
            let block = Block::load(self.regions, self.states().skip(first).take(LANES));
            let hopeful = block.may_win(moves, 0, limits)?;
            require!(hopeful == Lanes::NONE, "the evidence does not rule out a shorter solution");
        }
        Ok(())
    }
}

/// Confirms that no solution has fewer than `bound` moves.
pub(super) fn prove(
    regions: &Regions,
    bound: Int,
    layers: &[String],
    limits: &Limits,
) -> Result<()> {
    let Some(mut moves) = (bound - regions.final_moves()).place().checked_sub(1) else {
        return Ok(());
    };
    let mut layer = Layer::first(regions);
    for (evidence, left) in layers.iter().zip((0..moves).rev()) {
        layer.rule_out(0, limits)?;
        (layer, moves) = (layer.next(evidence, left, limits)?, left);
    }
    layer.rule_out(moves, limits)
}

/// What the evidence says of a layer's children, by their numbers.
#[derive(Default)]
struct Fates {
    tail: usize,
    kept: Vec<usize>,
    /// Each of these lies within the kept state that `covers` numbers.
    covered: Vec<usize>,
    covers: Vec<usize>,
    /// These are no larger than their parents, or hopeless with that tail.
    dropped: Vec<usize>,
}

impl Fates {
    /// The text is the tail, and then for each child that is not dropped: twice the number that were
    /// since the last, plus 1 if it is covered, in which case its cover follows.
    fn read(text: &str, children: usize) -> Result<Self> {
        let (mut digits, mut children) = (text.bytes(), 0..children);
        let mut fates = Self { tail: number(&mut digits)?, ..Self::default() };
        while digits.len() > 0 {
            let code = number(&mut digits)?;
            fates.dropped.extend(children.by_ref().take(code / 2));
            let child = children
                .next()
                .ok_or_else(|| Fault::Refused("a layer has too few children".into()))?;
            if code % 2 == 0 {
                fates.kept.push(child);
            } else {
                fates.covered.push(child);
                fates.covers.push(number(&mut digits)?);
            }
        }
        fates.dropped.extend(children);
        Ok(fates)
    }
}

/// A number in base 32, whose last digit is from `0` to `O`, and any before it from `]` to `|`.
fn number(digits: &mut std::str::Bytes) -> Result<usize> {
    let mut number = Int(0);
    for digit in digits.take(6) {
        let from = |zero: u8| number * Int(32) + Int(digit.into()) - Int(zero.into());
        match digit {
            b'0'..=b'O' => return Ok(from(b'0').place()),
            b']'..=b'|' => number = from(b']'),
            _ => break,
        }
    }
    Err(Fault::Refused("a layer's text is damaged".into()))
}
