//! Damaged files, and the checker's limits.

use serde_json::json;
use tilewright_check::{Limits, Verdict};
use tilewright_core::random::Random;

use crate::{UNLIMITED, any_leaf, lines, options, pick, refusal, verdicts};

/// A certificate of each game, both with evidence.
fn certificates() -> [String; 2] {
    let board = r#"{"board":["122314","314423","241331","432142","113224","342113"]}"#;
    let board = tilewright_formats::flood::from_json(board).unwrap();
    let tiles =
        tilewright_formats::edges::from_json(include_str!("../../../../examples/tile-game.json"))
            .unwrap();
    let (moves, layout) =
        (tilewright_flood::solve(&board, &options()), tilewright_edges::solve(&tiles, &options()));
    [
        tilewright_certify::flood::certify(1, &board, &moves, &options()).unwrap().text,
        tilewright_certify::edges::certify(2, &tiles, &layout, &options()).unwrap().text,
    ]
}

fn is_confirmed(verdict: &Verdict) -> bool {
    matches!(verdict, Verdict::Confirmed { optimal: true, .. })
}

#[test]
fn a_file_cut_within_a_certificate_is_refused() {
    let [first, second] = certificates();
    let whole = first.clone() + &second;
    for length in 0..=whole.len() {
        let found = verdicts(&whole.as_bytes()[..length], &UNLIMITED).unwrap_or_default();
        let ends = [first.len(), whole.len()].into_iter().filter(|end| end - 1 <= length).count();
        assert_eq!(found.iter().filter(|verdict| is_confirmed(verdict)).count(), ends, "{length}");
        assert!(length <= first.len() || found.len() == 2, "{length}");
    }
}

#[test]
fn the_certificate_after_a_damaged_one_is_still_judged() {
    let [first, second] = certificates();
    let (claim, evidence) = first.split_once('\n').unwrap();
    for damaged in [format!("{claim}\n"), format!("{}\n{evidence}", &claim[..40]), "junk\n".into()]
    {
        let found =
            verdicts(format!("{second}\r\n{damaged}{second}").as_bytes(), &UNLIMITED).unwrap();
        assert_eq!(found.iter().map(is_confirmed).collect::<Vec<_>>(), [true, false, true]);
    }
}

#[test]
fn a_limit_leaves_a_claim_undecided() {
    for text in certificates() {
        let no_time = Limits { expired: &|| true, ..UNLIMITED };
        for limits in [0, 1000, 20_000]
            .map(|memory| Limits { memory, ..UNLIMITED })
            .into_iter()
            .chain([no_time])
        {
            let found = verdicts(text.as_bytes(), &limits).unwrap();
            assert!(matches!(found[..], [Verdict::Undecided { .. }]), "{found:?}");
        }
    }
}

#[test]
fn an_endless_line_is_refused() {
    let endless = std::io::BufReader::new(std::io::repeat(b'{'));
    let all: Vec<_> = tilewright_check::Certificates::new(endless, 1 << 20).unwrap().collect();
    let [Ok(only)] = &all[..] else { panic!("{} certificates", all.len()) };
    assert!(
        only.check(tilewright_check::Input::Any, &UNLIMITED)
            .to_string()
            .contains("refused: a line is over")
    );
}

#[test]
fn an_unknown_rule_or_version_is_refused() {
    for text in certificates() {
        let (mut rule, mut version) = (lines(&text), lines(&text));
        (rule[0]["problem"]["gravity"], version[0]["certificate"]) = (json!(true), json!(2));
        assert!(refusal(&rule).unwrap().contains("unknown field `gravity`"));
        assert!(refusal(&version).unwrap().contains("only version 1"));
    }
}

/// An overflow or a bad index would panic.
#[test]
fn extreme_values_get_a_verdict() {
    let numbers = [0, -1, 1, 17, 1 << 31, 1_000_000_000, 1 << 42, -(1 << 42), i64::MAX, i64::MIN];
    let others = [
        json!(null),
        json!(""),
        json!("4|||||O"),
        json!([]),
        json!([[]]),
        json!(0.5),
        json!(u64::MAX),
    ];
    let values: Vec<_> = numbers.map(|number| json!(number)).into_iter().chain(others).collect();
    let mut random = Random::new(0);
    for original in certificates().map(|text| lines(&text)) {
        for _ in 0..2000 {
            let mut mutant = original.clone();
            let [claim, evidence] = &mut mutant;
            let object = match random.below(3) {
                0 => claim,
                1 => &mut claim["problem"],
                _ => evidence,
            };
            let object = object.as_object_mut().unwrap();
            let place = random.below(object.len());
            let value = object.values_mut().nth(place).unwrap();
            *(if random.below(4) == 0 { value } else { any_leaf(&mut random, value) }) =
                pick(&mut random, &values).clone();
            let text = format!("{}\n{}", mutant[0], mutant[1]);
            if let Ok([Verdict::Confirmed { lower_bound, .. }]) =
                verdicts(text.as_bytes(), &UNLIMITED).as_deref()
            {
                assert!(Some(lower_bound.0) <= original[0]["cost"].as_i64(), "{text}");
            }
        }
    }
}
