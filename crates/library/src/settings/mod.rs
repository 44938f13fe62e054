//! All that a user can choose, under one name in every front end.
//!
//! A front end hands over names and values as it got them, as text or as JSON's own types. They
//! are checked here, and what is not given stays `None` until an operation applies its default.

pub mod values;

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::time::Duration;

use serde_json::Value;
use tilewright_core::{self as core, Error, Kind, Note, Options, Result, Setting};
use tilewright_edges::{Board, Match, Part};
use tilewright_flood::{Grade, Lattice, Start};
use tilewright_formats::edges::{EdgeOrder, Rim};
use tilewright_formats::text::quoted;

/// Seeds that we draw are below this, so that they are easy to type again.
const SEEDS: u64 = 1_000_000_000;

/// A game, or a group of settings that an operation takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Flood-It.
    Flood,
    /// The Tile Game and matching puzzles.
    Edges,
    /// What a search may use.
    Budget,
    /// The variant that is played.
    Rules,
    /// How a file is read.
    Read,
    /// What is generated.
    Generate,
    /// What is counted.
    Count,
    /// How a picture is drawn.
    Draw,
}

impl Scope {
    /// Every group.
    pub const ALL: &[Self] =
        &[Self::Budget, Self::Rules, Self::Read, Self::Generate, Self::Count, Self::Draw];
}

/// A game, as far as settings know of one.
pub trait Scoped {
    /// The settings that it takes.
    const SCOPE: Scope;
}

/// Declares each setting once: `name: Type = parser, [its games and groups]`.
macro_rules! settings {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $parse:ident, [$($scope:ident)*];)*) => {
        /// What a user chose.
        #[derive(Clone, Debug, Default)]
        pub struct Settings {
            $($(#[$doc])* pub $name: Option<$type>,)*
        }

        const SCOPES: &[(&str, &[Scope])] = &[$((stringify!($name), &[$(Scope::$scope),*])),*];

        impl Settings {
            fn parse(&mut self, name: &str, value: &Value) -> Result<()> {
                $(if name == plain(stringify!($name)) {
                    self.$name = values::$parse(value)?;
                })*
                Ok(())
            }
        }
    };
}

settings! {
    /// The time for each problem, or `None` for no limit.
    time_limit: Option<Duration> = seconds, [Flood Edges Budget];
    /// Bytes for the whole process.
    memory_limit: u64 = memory, [Flood Edges Budget];
    /// How many threads.
    threads: NonZeroUsize = threads, [Flood Edges Budget];
    /// The seed of every random choice.
    seed: u64 = natural, [Flood Edges Draw Budget];
    /// One short pass of fixed effort.
    fast: bool = switch, [Flood Edges Budget];

    /// Where moves are played.
    start: Start = named, [Flood Rules];
    /// The shape of the cells.
    lattice: Lattice = named, [Flood Rules];
    /// Opposite sides of the board touch.
    wrap: bool = switch, [Flood Rules];
    /// Cells touch at their corners too.
    diagonal: bool = switch, [Flood Rules];
    /// A move may recolour any region.
    free: bool = switch, [Flood Rules];
    /// The colour that the board must end in.
    finish: String = word, [Flood Rules];
    /// The limit on moves.
    moves_left: u64 = natural, [Flood Rules];

    /// The board that tiles are laid on.
    board: Board = board, [Edges Rules];
    /// What a seam costs.
    r#match: Match = named, [Edges Rules];
    /// What the outside shows.
    rim: Rim = rim, [Edges Rules];
    /// Whether tiles may be turned.
    turn: bool = switch, [Edges Rules];
    /// The order in which a table lists a tile's edges.
    edge_order: EdgeOrder = named, [Edges Rules];

    /// The name of the input's format.
    input_format: String = word, [Flood Edges Read];
    /// Leaves out the input's own pins.
    ignore_pins: bool = switch, [Edges Read];
    /// Takes a table of numbers for a matching puzzle, and never for the Tile Game.
    puzzle: bool = switch, [Edges Read];
    /// The rows and columns of a board that is generated, or read from a screenshot.
    size: (usize, usize) = size, [Flood Read Generate];
    /// How many colours such a board has, or how many values generated edges take.
    colours: usize = natural, [Flood Edges Read Generate];

    /// How many problems.
    count: usize = natural, [Flood Edges Generate];
    /// The par: the range of a board's proven optimum.
    moves: RangeInclusive<u64> = range, [Flood Generate];
    /// Whether the problems are a pack in rising difficulty.
    graded: bool = switch, [Flood Edges Generate];
    /// How hard each board is among those of its kind.
    difficulty: Grade = named, [Flood Generate];
    /// Whether a puzzle must have exactly one solution.
    unique: bool = switch, [Edges Generate];
    /// The names of a generated puzzle's colours, set off by commas.
    symbols: String = word, [Edges Generate];

    /// The one part of a count that is wanted.
    part: Part = part, [Edges Count];

    /// A panel for each move.
    steps: bool = switch, [Flood Draw];
    /// How long a GIF shows each step.
    pace: Duration = pace, [Flood Edges Draw];
    /// Tiles to print and cut out.
    cut_out: bool = switch, [Edges Draw];
    /// The side of a printed tile, in millimetres.
    tile_size: f32 = length, [Edges Draw];
    /// The name of a size of paper.
    paper: String = word, [Edges Draw];
    /// A picture for each symbol of the printed tiles.
    pictures: values::Pictures = pictures, [Edges Draw];
}

impl Settings {
    /// The settings of these names and values, which must belong to the game and to some group.
    pub fn new<G: Scoped>(
        groups: &[Scope],
        given: impl IntoIterator<Item = (impl AsRef<str>, Value)>,
    ) -> Result<Self> {
        let mut settings = Self::default();
        for (name, value) in given {
            settings.set::<G>(groups, name.as_ref(), &value)?;
        }
        Ok(settings)
    }

    /// Adds one more.
    pub fn set<G: Scoped>(&mut self, groups: &[Scope], name: &str, value: &Value) -> Result<()> {
        let Some(name) = Self::names::<G>(groups).find(|&known| known == name) else {
            return Err(unknown(name, Self::names::<G>(groups)));
        };
        let given = values::text(value, ",").map_or(core::Value::Any, core::Value::Word);
        self.parse(name, value).map_err(|error| about(Setting::new(name, given), error.cause()))
    }

    /// The names that a game has in these groups.
    pub fn names<G: Scoped>(groups: &[Scope]) -> impl Iterator<Item = &'static str> {
        let is_taken = |scopes: &[Scope]| {
            scopes.contains(&G::SCOPE) && groups.iter().any(|group| scopes.contains(group))
        };
        SCOPES.iter().filter(move |(_, scopes)| is_taken(scopes)).map(|(name, _)| plain(name))
    }

    /// The limits of a search.
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.time_limit = self.time_limit.unwrap_or(options.time_limit);
        options.memory_limit = self.memory_limit;
        options.threads = self.threads;
        options.seed = self.seed.unwrap_or(options.seed);
        options.fast = self.fast.unwrap_or(options.fast);
        options
    }

    /// The limits of work that is of little use unfinished: it has no clock unless one is given.
    pub fn unhurried_options(&self) -> Options {
        let mut options = self.options();
        options.time_limit = self.time_limit.flatten();
        options
    }

    /// Whether each generated problem takes a search, and so some time.
    pub fn generates_by_search(&self) -> bool {
        self.moves.is_some() || self.unique == Some(true)
    }

    /// The limits of a generator, with a fresh seed unless one is given.
    pub fn generator_options(&self) -> Options {
        let mut options = self.options();
        options.seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % SEEDS);
        options
    }
}

/// A fault in the value of a setting.
pub(crate) fn about(setting: Setting, cause: &str) -> Error {
    Note::new(Kind::Invalid, "").setting(setting).then(": ").then(cause).into()
}

fn unknown(name: &str, known: impl Iterator<Item = &'static str>) -> Error {
    let note = Note::new(Kind::Invalid, format!("{} is no setting here; those are", quoted(name)));
    let name = |note: Note, name| note.then(" ").setting(Setting::new(name, core::Value::Any));
    known.fold(note, name).into()
}

/// A field's name without the mark of a keyword.
fn plain(field: &str) -> &str {
    field.trim_start_matches("r#")
}
