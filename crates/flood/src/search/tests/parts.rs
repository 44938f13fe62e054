//! The pruning rules that small boards never call on, each by itself.

use std::collections::BTreeSet;

use tilewright_core::Budget;
use tilewright_core::random::Random;

use super::{cases, classic, naive, options, outcome, small};
use crate::search::Search;
use crate::search::dominance::maximal;
use crate::search::frontier::Frontier;
use crate::search::kernel::Lookahead;
use crate::search::lanes::{Ones, Portable};
use crate::search::layer::{Layer, Origin};
use crate::search::sprint;
use crate::search::trail::Trail;
use crate::{Colour, verify};

#[test]
fn an_exact_tail_keeps_every_win_and_is_exact_when_it_covers_all_moves() {
    for seed in 0..cases(600) {
        let problem = small(seed);
        let optimum = naive::optimum(&problem) as usize;
        outcome::<Portable<4>>(&problem, |search| {
            let (stage, needed) = (search.whole().unwrap(), optimum - search.final_moves);
            let keeps = |moves, tail| {
                !stage.sift(&search.root(), &[0], moves, tail, &search.budget).unwrap().is_empty()
            };
            for tail in (0..=4).filter(|_| needed > 0) {
                assert!(keeps(needed, tail), "seed {seed}");
                assert!(needed - 1 > tail || !keeps(needed - 1, tail), "seed {seed}");
            }
        });
    }
}

#[test]
fn a_sprint_hands_over_every_maximal_state() {
    // Both sizes of outlook, and more colours than a vector has words.
    let larger =
        [(13, 5), (9, 40), (21, 4), (15, 9)].map(|(side, colours)| classic(side, side, colours, 0));
    for (case, problem) in (0..cases(600)).map(small).chain(larger).enumerate() {
        outcome::<Portable<4>>(&problem, |search| {
            if search.start.is_won() {
                return;
            }
            let found = sprint::run::<Portable<4>>(search.board, &search.whole().unwrap().arena);
            assert!(verify(&problem, &found.moves).is_ok(), "case {case}");
            // Every sequence of moves, played by the blocks, with nothing dropped but repeats.
            let mut all = search.root();
            for _ in 0..found.trail.depth() {
                let next = children(search, &all, Lookahead::default()).unwrap();
                let firsts = next.first_equals().into_iter().collect::<BTreeSet<_>>();
                all = next.select(&Vec::from_iter(firsts));
            }
            let (all, kept) = (sets(&all), sets(&found.layer));
            let is_held = |set: &BTreeSet<_>| kept.iter().any(|kept| kept.is_superset(set));
            assert!(all.iter().all(is_held) && kept.is_subset(&all), "case {case}");
        });
    }
}

/// The regions that each state has reached.
fn sets(layer: &Layer) -> BTreeSet<BTreeSet<usize>> {
    let set = |state| {
        let held = Ones::of(layer.set(state)).map(|bit| layer.first + bit);
        (0..layer.first).chain(held).collect()
    };
    (0..layer.len()).map(set).collect()
}

/// A few blocks of states, drawn at random from the last layer before a win.
fn endgames(search: &Search<Portable<4>>, random: &mut Random) -> (Layer, Trail) {
    let (mut layer, mut trail) = (search.root(), Trail::default());
    while let Some(children) = children(search, &layer, Lookahead::default()) {
        let mut states: Vec<u32> = (0..children.len() as u32).collect();
        random.shuffle(&mut states);
        states.truncate(600);
        layer = children.select(&states);
        trail.push(layer.origins.iter().copied());
    }
    (layer, trail)
}

/// The children that the lookahead leaves, unless one wins.
fn children(search: &Search<Portable<4>>, layer: &Layer, lookahead: Lookahead) -> Option<Layer> {
    let mut frontier = Frontier::new(layer.duplicate());
    let win = search.whole().unwrap().expand(&mut frontier, lookahead, &search.budget).unwrap();
    win.is_none().then_some(frontier.layer)
}

#[test]
fn a_real_last_move_drops_what_a_tail_of_one_does() {
    let mut dropped = 0;
    // Fewer boards would drop too few states to show anything.
    for seed in 0..cases(600).max(600) {
        outcome::<Portable<4>>(&small(seed), |search| {
            let mut layer = search.root();
            while let Some(all) =
                children(search, &layer, Lookahead::default()).filter(|all| !all.is_empty())
            {
                let states: Vec<u32> = (0..all.len() as u32).collect();
                for moves in 1..4 {
                    let sifted = search
                        .whole()
                        .unwrap()
                        .sift(&all, &states, moves, 1, &search.budget)
                        .unwrap();
                    let kept = children(search, &layer, Lookahead::bound(moves, true)).unwrap();
                    assert_eq!(kept.origins, all.select(&sifted).origins, "seed {seed}");
                    dropped +=
                        children(search, &layer, Lookahead::bound(moves, false)).unwrap().len()
                            - kept.len();
                }
                layer = all.select(&states[..states.len().min(20)]);
            }
        });
    }
    assert!(dropped > 100);
}

#[test]
fn an_exact_tail_tells_apart_the_states_of_full_blocks() {
    for (seed, side, colours) in [(0, 9, 5), (1, 12, 5), (2, 16, 4), (3, 8, 6)] {
        outcome::<Portable<4>>(&classic(side, side, colours, seed), |search| {
            let (layer, trail) = endgames(search, &mut Random::new(seed));
            // The spare moves that a state needs if those are at most four, or else no fewer.
            let needed = |state: u32| {
                let lengths = (0..colours.pow(4)).map(|number| {
                    let tail = (0..4).map(|i| Colour((number / colours.pow(i) % colours) as u8));
                    let opening = trail.moves_to_state(state as usize).into_iter().chain(tail);
                    search.start.clone().spell(opening).len()
                });
                lengths.min().unwrap() - search.final_moves - trail.depth()
            };
            let states: Vec<u32> = (0..layer.len() as u32).collect();
            let needed: Vec<usize> = states.iter().copied().map(needed).collect();
            assert!((1..=5).all(|moves| needed.contains(&moves)), "seed {seed}");
            let stage = search.whole().unwrap();
            for (moves, tail) in (1..=5).flat_map(|moves| (1..=4).map(move |tail| (moves, tail))) {
                let kept = stage.sift(&layer, &states, moves, tail, &search.budget).unwrap();
                for (state, &needed) in states.iter().zip(&needed) {
                    let (kept, wins) = (kept.contains(state), needed <= moves);
                    assert!(kept == wins || (kept && moves > tail), "seed {seed}: {moves}, {tail}");
                }
            }
        });
    }
}

#[test]
fn dominance_keeps_every_maximal_set_and_few_others() {
    let mut random = Random::new(1);
    let few = [(1, 1), (40, 1), (64, 2), (65, 6), (128, 3)];
    for (states, words) in
        few.into_iter().chain([(129, 2), (300, 1), (512, 2), (900, 5), (10_000, 2)])
    {
        let mut layer = Layer::empty(0..64 * words, 6);
        let mut sets: Vec<Vec<u64>> = Vec::new();
        for state in 0..states {
            // A third are fresh, a third lie within an earlier one, and a third repeat one.
            let base = if state == 0 { vec![0; words] } else { sets[random.below(state)].clone() };
            let kind = if state == 0 { 0 } else { random.below(3) };
            let word = |&word: &u64| [random.bits(), word & !(1 << random.below(64)), word][kind];
            sets.push(base.iter().map(word).collect());
        }
        random.shuffle(&mut sets);
        for (state, set) in sets.iter().enumerate() {
            layer.rows.extend(set.iter().chain(&[0]));
            layer.origins.push(Origin::new(state, 0));
        }
        let mut frontier = Frontier::new(layer);
        let kept = maximal::<Portable<4>>(&mut frontier, 2, &Budget::start(&options(2))).unwrap();
        let layer = frontier.layer;
        let within = |a: &[u64], b: &[u64]| a.iter().zip(b).all(|(a, b)| a & !b == 0);
        let holders = |set: &[u64]| {
            kept.iter().filter(|&&other| within(set, layer.set(other as usize))).count()
        };
        assert!(sets.iter().all(|set| holders(set) >= 1));
        let needless = kept.iter().filter(|&&state| holders(layer.set(state as usize)) > 1).count();
        assert!(needless <= if states <= 512 { 0 } else { states / 10 }, "{needless} of {states}");
    }
}
