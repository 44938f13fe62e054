//! Every call that the page can make, by name. `page/solver.js` is the other side.

use std::time::Duration;

use tilewright_core::{Error, Options, Result};

use crate::call::{Search, Watch};
use crate::reading::{self, Upload};
use crate::{edges, flood};

/// A name, and the function that answers it.
#[derive(Clone, Copy)]
pub struct Route {
    /// Such as `flood/play`.
    pub name: &'static str,
    pub(crate) work: Work,
}

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "server"), expect(dead_code, reason = "only the server keeps a pace"))]
pub enum Work {
    /// Answers JSON at once.
    Quick(fn(&[u8]) -> Result<String>),
    /// Reads a file.
    Read(fn(Upload) -> Result<String>),
    /// Checks its JSON at once, and then takes time. The page wants one answer in this time at most.
    Search(fn(&[u8]) -> Result<Search>, Duration),
}

/// Flood-It's answers are only numbers on the page, so they may come as fast as it can draw.
const FRAME: Duration = Duration::from_millis(16);
/// About the time in which the page's tiles glide to their new places.
const GLIDE: Duration = Duration::from_millis(250);

/// All that a game of Flood-It needs. A program that names only these links nothing else.
pub const PLAYING_FLOOD: [Route; 3] = [
    Route { name: "flood/generate", work: Work::Quick(flood::generate) },
    Route { name: "flood/play", work: Work::Quick(flood::play) },
    Route { name: "flood/solve", work: Work::Search(flood::solve, FRAME) },
];

/// Every route.
pub const ROUTES: &[Route] = &[
    PLAYING_FLOOD[0],
    PLAYING_FLOOD[1],
    PLAYING_FLOOD[2],
    Route { name: "flood/grade", work: Work::Search(flood::grade, FRAME) },
    Route { name: "flood/certify", work: Work::Search(flood::certify, FRAME) },
    Route { name: "flood/read", work: Work::Read(flood::read) },
    Route { name: "edges/generate", work: Work::Quick(edges::generate) },
    Route { name: "edges/play", work: Work::Quick(edges::play) },
    Route { name: "edges/solve", work: Work::Search(edges::solve, GLIDE) },
    Route { name: "edges/count", work: Work::Search(edges::count, GLIDE) },
    Route { name: "edges/certify", work: Work::Search(edges::certify, GLIDE) },
    Route { name: "edges/read", work: Work::Read(edges::read) },
    Route { name: "identify", work: Work::Read(reading::identify) },
];

/// Answers a call such as `flood/read?wrap=true` in JSON, on this thread and within the options.
/// A search shows `watch` its better answers, and returns its last.
pub fn answer(
    routes: &[Route],
    call: &str,
    body: Vec<u8>,
    options: &Options,
    watch: Watch,
) -> Result<String> {
    let (name, query) = call.split_once('?').unwrap_or((call, ""));
    let route = routes.iter().find(|route| route.name == name);
    match route.ok_or_else(|| Error::new("there is no such route"))?.work {
        Work::Quick(reply) => reply(&body),
        Work::Read(read) => read(Upload { query, bytes: body, options }),
        Work::Search(prepare, _) => prepare(&body)?(options, watch),
    }
}
