//! What only matching puzzles have.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use tilewright_core::Result;
use tilewright_edges::{Count, Pose};
use tilewright_library::edges::{CountRecord, Counted};
use tilewright_library::settings::Scope;
use tilewright_library::{Edges, json};

use crate::request::{Request, report, tell};

/// Progress is reported at each of this many first layouts, and then at every multiple.
const STRIDE: u64 = 1024;

pub fn count(request: &mut Request) -> Result<String> {
    request.set("puzzle", true.into());
    let (reading, settings) = request.problem::<Edges>(&[Scope::Count])?;
    let at_least = |distinct: u64| {
        let mut count = Count::default();
        (count.count, count.distinct) = (distinct.into(), distinct);
        let counted = Counted { count, part: settings.part, notes: Vec::new() };
        report(&CountRecord::new(1, &reading, &counted));
    };
    let seen = AtomicU64::new(0);
    let list = |_: &[Option<Pose>]| {
        let distinct = seen.fetch_add(1, Ordering::Relaxed) + 1;
        if distinct < STRIDE || distinct.is_multiple_of(STRIDE) {
            at_least(distinct);
        }
        ControlFlow::Continue(())
    };
    let list = request.is_watched.then(|| at_least(0)).map(|()| &list as _);
    let counted = reading.count(&settings.unhurried_options(), settings.part, list)?;
    tell(&counted.notes);
    json::line(&CountRecord::new(1, &reading, &counted))
}
