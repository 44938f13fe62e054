//! The pruning rules that small boards never call on, each by itself.

use tilewright_core::Budget;
use tilewright_core::random::Random;

use super::{cases, naive, options, outcome, small};
use crate::search::dominance::maximal;
use crate::search::kernel::MAX_TAIL;
use crate::search::lanes::Portable;
use crate::search::layer::{Layer, Origin};

#[test]
fn an_exact_tail_keeps_every_win_and_is_exact_when_it_covers_all_moves() {
    for seed in 0..cases(600) {
        let problem = small(seed);
        let optimum = naive::optimum(&problem) as usize;
        outcome::<Portable<4>>(&problem, |search| {
            let (stage, needed) = (search.whole.as_ref().unwrap(), optimum - search.final_moves);
            let keeps = |moves, tail| {
                !stage.sift(&search.root(), &[0], moves, tail, &search.budget).unwrap().is_empty()
            };
            for tail in (0..=MAX_TAIL).filter(|_| needed > 0) {
                assert!(keeps(needed, tail), "seed {seed}");
                assert!(needed - 1 > tail || !keeps(needed - 1, tail), "seed {seed}");
            }
        });
    }
}

#[test]
fn dominance_keeps_every_maximal_set_and_few_others() {
    let mut random = Random::new(1);
    for (states, words) in [(1, 1), (40, 1), (256, 3), (257, 2), (900, 5), (3000, 2)] {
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
        let (layer, kept) = maximal::<Portable<4>>(layer, &Budget::start(&options(2))).unwrap();
        let within = |a: &[u64], b: &[u64]| a.iter().zip(b).all(|(a, b)| a & !b == 0);
        let holders = |set: &[u64]| {
            kept.iter().filter(|&&other| within(set, layer.set(other as usize))).count()
        };
        assert!(sets.iter().all(|set| holders(set) >= 1));
        let needless = kept.iter().filter(|&&state| holders(layer.set(state as usize)) > 1).count();
        assert!(needless <= if states <= 256 { 0 } else { states / 10 }, "{needless} of {states}");
    }
}
