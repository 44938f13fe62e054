//! A state as a sprint holds it, and the tables that play moves on it.

use crate::search::Regions;
use crate::search::arena::Arena;
use crate::search::lanes::{Lanes, Ones};
use crate::{Colour, Move};

/// The most colours, which are the bits of a word.
pub const MOST_COLOURS: usize = 64;
/// An outlook looks this many steps ahead at most, to the 128 farthest regions. Weighing them, or
/// choosing them otherwise, gave no shorter solutions.
const FORESIGHT: usize = 5;

/// A set of reached regions, and after it the far regions within one, two and more steps of that,
/// as far as `N` words go. The more bits an outlook has, the better it is.
///
/// The outlook of a union is the union of its parts' outlooks. So a move brings all of it up to
/// date as it does the set, and looking ahead costs nothing more.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Outlook<const N: usize>(pub [u64; N]);

impl<const N: usize> Outlook<N> {
    pub const EMPTY: Self = Self([0; N]);
    /// The most words that the set may take.
    const SET_WORDS: usize = 3 * N / 8;
    pub const MOST_REGIONS: usize = 64 * Self::SET_WORDS;

    #[inline(always)]
    pub fn with(&self, other: &Self) -> Self {
        let mut both = *self;
        for word in 0..N {
            both.0[word] |= other.0[word];
        }
        both
    }

    #[inline(always)]
    pub fn score(&self) -> u32 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum::<u64>() as u32
    }
}

/// What each move adds to an outlook.
pub struct Moves<L, const N: usize> {
    /// For each region, the outlook of itself and its neighbours.
    pub floods: Vec<Outlook<N>>,
    /// For each colour, what its final move adds.
    finals: Vec<Outlook<N>>,
    finish: Option<Colour>,
    /// The regions of each colour, but for the start's: for each few colours, a vector for each
    /// word of a set.
    members: Vec<[L; N]>,
    /// The words of a set.
    pub words: usize,
}

impl<L: Lanes, const N: usize> Moves<L, N> {
    #[inline(always)]
    pub fn new(board: &Regions, arena: &Arena) -> Self {
        assert!(arena.len() <= Outlook::<N>::MOST_REGIONS && board.colours() <= MOST_COLOURS);
        let floods = floods(board, arena);
        let mut finals = vec![Outlook::EMPTY; board.colours()];
        let mut members = vec![[L::NONE; N]; board.colours().div_ceil(L::WORDS)];
        for (region, flood) in floods.iter().enumerate().skip(1) {
            let colour = usize::from(arena.colour_of[region]);
            let members = L::words_mut(&mut members[colour / L::WORDS]);
            members[region / 64 * L::WORDS + colour % L::WORDS] |= 1 << (region % 64);
            finals[colour] = finals[colour].with(flood);
        }
        // The finish is played only when all else is won, so its final move reaches nothing.
        board.finish().into_iter().for_each(|finish| finals[finish.index()] = Outlook::EMPTY);
        Self { floods, finals, finish: board.finish(), members, words: arena.len().div_ceil(64) }
    }

    /// All moves of a game that these spare moves win.
    #[inline(always)]
    pub fn spell(&self, spare: &[Colour]) -> Vec<Move> {
        let (mut outlook, mut unfinished) = (self.floods[0], self.lacking(&Outlook::EMPTY));
        let mut moves = Vec::with_capacity(spare.len() + self.finals.len());
        for colour in [None].into_iter().chain(spare.iter().map(Some)) {
            if let Some(&colour) = colour {
                outlook = self.flood(&outlook, colour);
                moves.push(colour.into());
            }
            unfinished = self.play_final_moves(&mut outlook, unfinished, |colour| {
                moves.extend((Some(colour) != self.finish).then(|| Move::from(colour)));
            });
        }
        moves.extend(self.finish.map(Move::from));
        moves
    }

    /// What a spare move makes of an outlook whose siblings are not at hand.
    #[inline(always)]
    fn flood(&self, from: &Outlook<N>, colour: Colour) -> Outlook<N> {
        let (members, mut outlook) = (L::words(&self.members[colour.index() / L::WORDS]), *from);
        for word in 0..self.words.min(N) {
            let flooded = [from.0[word] & members[word * L::WORDS + colour.index() % L::WORDS]];
            for bit in Ones::of(&flooded) {
                outlook = outlook.with(&self.floods[64 * word + bit]);
            }
        }
        outlook
    }

    /// Plays the final moves that are due among the `unfinished` colours, and shows each to `note`.
    /// Gives the colours that are left.
    #[inline(always)]
    pub fn play_final_moves(
        &self,
        outlook: &mut Outlook<N>,
        mut unfinished: u64,
        mut note: impl FnMut(Colour),
    ) -> u64 {
        loop {
            let due = unfinished & !self.lacking(outlook);
            if due == 0 {
                return unfinished;
            }
            let colour = Colour(due.trailing_zeros() as u8);
            *outlook = outlook.with(&self.finals[colour.index()]);
            unfinished ^= 1 << colour.0;
            note(colour);
        }
    }

    /// The colours that have a region outside the set.
    #[inline(always)]
    pub fn lacking(&self, outlook: &Outlook<N>) -> u64 {
        let mut colours = 0;
        for members in self.members.iter().rev() {
            let mut lacking = L::NONE;
            for (word, &members) in members[..Outlook::<N>::SET_WORDS].iter().enumerate() {
                lacking = lacking | (members & !L::splat(outlook.0[word]));
            }
            colours = colours << L::WORDS | u64::from(lacking.nonzero_words());
        }
        colours
    }
}

/// For each region, the outlook of itself and its neighbours.
#[inline(always)]
fn floods<const N: usize>(board: &Regions, arena: &Arena) -> Vec<Outlook<N>> {
    let mut floods = vec![Outlook::<N>::EMPTY; arena.len()];
    for (region, outlook) in floods.iter_mut().enumerate() {
        outlook.0[region / 64 % N] = 1 << (region % 64);
        for &other in board.neighbours(region) {
            outlook.0[other as usize / 64 % N] |= 1 << (other % 64);
        }
    }
    let mut far = vec![0_u128; arena.len()];
    (0..u128::BITS).zip(far.iter_mut().rev()).for_each(|(bit, far)| *far = 1 << bit);
    let mut next = far.clone();
    step(arena, &far, &mut next);
    for first in (arena.len().div_ceil(64)..N).step_by(2).take(FORESIGHT) {
        std::mem::swap(&mut far, &mut next);
        step(arena, &far, &mut next);
        for (outlook, &far) in floods.iter_mut().zip(&next) {
            // Where only one word is left, the nearer half is written over.
            outlook.0[(first + 1).min(N - 1)] = (far >> 64) as u64;
            outlook.0[first] = far as u64;
        }
    }
    floods
}

/// Gives each region what it or any neighbour has.
#[inline(always)]
fn step(arena: &Arena, now: &[u128], next: &mut [u128]) {
    let all = 0..arena.len();
    for (region, [a, b, c, d]) in arena.near.read(all.clone(), now).enumerate() {
        next[region] = now[region] | a | b | c | d;
    }
    for (four, [a, b, c, d]) in arena.more.read(arena.more_in(&all), now).enumerate() {
        next[arena.more_of[four] as usize] |= a | b | c | d;
    }
}
