//! Certificates against brute force: all true claims are written and confirmed, and no false one is.

mod edges;
mod files;
mod flood;

use serde_json::Value;
use tilewright_check::{Certificates, Input, Limits, MEMORY, Verdict};
use tilewright_core::Options;
use tilewright_core::random::Random;

const UNLIMITED: Limits = Limits { memory: MEMORY, expired: &|| false };

/// The problems of each test. `TILEWRIGHT_CASES` sets their number.
fn cases(usual: u64) -> impl Iterator<Item = Random> {
    let count = std::env::var("TILEWRIGHT_CASES").map_or(usual, |count| count.parse().unwrap());
    (0..count).map(Random::new)
}

/// One thread and no clock, so that no result depends on the machine.
fn options() -> Options {
    let mut options = Options::default();
    (options.threads, options.time_limit) = (std::num::NonZeroUsize::new(1), None);
    options
}

fn verdicts(text: &[u8], limits: &Limits) -> std::io::Result<Vec<Verdict>> {
    let check =
        |certificate: tilewright_check::Certificate| certificate.check(Input::Any, limits).verdict;
    Certificates::new(text, limits.memory)?.map(|certificate| certificate.map(check)).collect()
}

/// The claim and the evidence.
fn lines(text: &str) -> [Value; 2] {
    let lines: Vec<_> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    lines.try_into().unwrap()
}

/// Why the checker refuses a certificate, or `None` if it confirms it.
fn refusal([claim, evidence]: &[Value; 2]) -> Option<String> {
    match &verdicts(format!("{claim}\n{evidence}\n").as_bytes(), &UNLIMITED).unwrap()[..] {
        [Verdict::Confirmed { .. }] => None,
        [Verdict::Refused { cause }] => Some(cause.clone()),
        other => panic!("{other:?}"),
    }
}

fn pick<'a, T>(random: &mut Random, items: &'a [T]) -> &'a T {
    &items[random.below(items.len())]
}

/// A random member of a list, or of a list within it.
fn any_leaf<'a>(random: &mut Random, value: &'a mut Value) -> &'a mut Value {
    match value.as_array().map(Vec::len) {
        Some(length @ 1..) => {
            let place = random.below(length);
            any_leaf(random, &mut value[place])
        }
        _ => value,
    }
}
