//! The plain breadth-first pass whose layers are the evidence for a bound from a fixed start.

use tilewright_check::flood::Regions;
use tilewright_check::flood::block::{LANES, NONE, each};
use tilewright_check::flood::layers::{Hope, Layer, MOST_TAILS};
use tilewright_check::{Fault, Int, Limits, Result, ones};
use tilewright_core::{Budget, parallel};

use super::covers::covers;

/// From these numbers of states on, each further real move in the test of hope saves more than it
/// costs. Each leaves about half as many states.
const TAIL_FROM: [usize; 3] = [10, 600, 6000];
/// The children that a thread takes at a time.
const JOB: usize = 16 * LANES;
/// The most evidence for one board, in bytes. The checker's default memory holds twice this.
const MOST_TEXT: usize = 60 << 20;

/// Evidence that no solution has fewer than `bound` moves, which is above the number of final ones.
pub fn layers(
    regions: &Regions,
    bound: Int,
    budget: &Budget,
    limits: &Limits,
) -> Result<Vec<String>> {
    let (mut layer, mut texts) = (Layer::first(regions), Vec::<String>::new());
    for moves in (0..(bound - regions.final_moves()).place() - 1).rev() {
        limits.hold(layer.children().max(LANES), regions.bytes_per_child())?;
        let step = Step { layer: &layer, moves, threads: budget.threads(), limits };
        let (next, text) = step.next()?;
        texts.push(text);
        if texts.iter().map(String::len).sum::<usize>() > MOST_TEXT {
            return Err(Fault::Undecided("the evidence is too long".into()));
        } else if next.bits.is_empty() {
            break;
        }
        layer = next;
    }
    Ok(texts)
}

/// The making of one layer from the last.
struct Step<'a, 'b> {
    layer: &'b Layer<'a>,
    /// The spare moves that a child has left.
    moves: usize,
    threads: usize,
    limits: &'b Limits<'b>,
}

impl<'a> Step<'a, '_> {
    /// The next layer, and what became of each child.
    fn next(&self) -> Result<(Layer<'a>, String)> {
        let (children, hopeful) = self.hopeful()?;
        let covers = covers(&hopeful, self.threads, self.limits)?;
        let maximal = (0..children.len()).filter(|&child| covers[child] == child);
        let mut kept: Vec<_> = maximal.map(|child| children[child]).collect();
        let tail = self.tail(kept.len());
        for tail in 1..=tail {
            let sift =
                |some| self.layer.hopeful(some, Hope { moves: self.moves, tail }, self.limits);
            kept = joined(parallel::map(self.threads, kept.chunks(JOB / 4), sift))?;
        }

        // A child whose cover has no hope has none itself, and is dropped with it.
        let (mut next, mut text, mut unlisted) = (Vec::new(), String::new(), 0);
        push(&mut text, tail);
        for ((&child, &cover), state) in children.iter().zip(&covers).zip(hopeful.states()) {
            let Ok(place) = kept.binary_search(&children[cover]) else { continue };
            let is_covered = children[cover] != child;
            push(&mut text, 2 * (child - unlisted) + usize::from(is_covered));
            if is_covered {
                push(&mut text, place)
            } else {
                next.extend(state)
            }
            unlisted = child + 1;
        }
        Ok((Layer { regions: self.layer.regions, bits: next }, text))
    }

    /// The numbers and the states of the children that grew, and that the plain test leaves hope.
    fn hopeful(&self) -> Result<(Vec<usize>, Layer<'a>)> {
        let all: Vec<_> = (0..self.layer.children()).collect();
        let parts = parallel::map(self.threads, all.chunks(JOB), |job| {
            let (mut numbers, mut bits) = (Vec::new(), Vec::new());
            for children in job.chunks(LANES) {
                let (block, grown) = self.layer.play(children);
                if block.won() != NONE {
                    return Err(Fault::Refused("there is a solution below its bound".into()));
                }
                let may_win = block.clone().may_win(self.moves, 0, self.limits)?;
                let hopeful = each(grown, may_win, |a, b| a & b);
                numbers.extend(ones(&hopeful).map(|lane| children[lane]));
                block.store(ones(&hopeful), &mut bits);
            }
            Ok((numbers, bits))
        });
        let (numbers, bits): (Vec<_>, Vec<_>) = parts.into_iter().collect::<Result<_>>()?;
        Ok((numbers.concat(), Layer { regions: self.layer.regions, bits: bits.concat() }))
    }

    fn tail(&self, states: usize) -> usize {
        let colours = self.layer.regions.of_colour.len();
        let pays = |&(tail, from): &(u32, usize)| states >= from && colours.pow(tail) <= MOST_TAILS;
        (1..).zip(TAIL_FROM).take_while(pays).count().min(self.moves)
    }
}

fn joined(parts: Vec<Result<Vec<usize>>>) -> Result<Vec<usize>> {
    Ok(parts.into_iter().collect::<Result<Vec<_>>>()?.concat())
}

/// Writes a number in base 32, with its last digit from `0` up and any before it from `]` up.
fn push(text: &mut String, number: usize) {
    let digit = |zero: u8, place: u32| char::from(zero + (number >> (5 * place)) as u8 % 32);
    text.extend((1..=number.max(1).ilog(32)).rev().map(|place| digit(b']', place)));
    text.push(digit(b'0', 0));
}
