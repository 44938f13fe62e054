//! The problems of all the inputs, one after another, each with its index.

use std::collections::VecDeque;
use std::path::Path;

use tilewright_core::Result;

use crate::cli::args::Shard;
use crate::cli::game::Game;
use crate::cli::input::Input;
use crate::cli::output::{Output, Replace};

/// The most notes before one problem. They pile up while other shards' problems go by.
const MAX_NOTES: usize = 100;

/// One place in a batch.
pub struct Entry<P> {
    /// The place across all inputs, from 1. A bad problem has one too.
    pub index: usize,
    pub problem: Result<P>,
    /// What the reader had to say on the way here.
    pub notes: Vec<String>,
    /// The answer that `--resume` found for it.
    pub kept: Option<String>,
}

impl<P> Entry<P> {
    pub fn new(index: usize, problem: Result<P>) -> Self {
        Self { index, problem, notes: Vec::new(), kept: None }
    }
}

/// Which problems a command is about.
#[derive(Clone)]
pub struct Selection<G> {
    pub game: G,
    pub inputs: Vec<Input>,
    pub shard: Option<Shard>,
    /// Without this, the first bad problem is the last entry.
    pub keep_going: bool,
}

impl<G: Game> Selection<G> {
    /// Every problem of one input.
    pub fn all_of(game: G, input: Input) -> Self {
        Self { game, inputs: vec![input], shard: None, keep_going: false }
    }

    /// The input that an argument names.
    pub fn input(argument: &Path) -> Input {
        Input::or_typed(argument, "game ID", G::is_game_id)
    }

    pub fn entries(&self) -> Entries<G> {
        let unopened = self.inputs.iter().cloned().collect();
        Entries { selection: self.clone(), unopened, open: None, index: 0, notes: Vec::new() }
    }

    /// Opens an output that is none of the inputs.
    pub fn output(&self, path: Option<&Path>, replace: Replace) -> Result<Output> {
        let inputs: Vec<_> = self.inputs.iter().cloned().chain(self.game.own_input()).collect();
        Output::open(path, &inputs, replace)
    }

    pub fn has_stream(&self) -> bool {
        self.inputs.iter().any(Input::is_stream)
    }

    pub fn entry_bytes(entry: &Entry<G::Problem>) -> usize {
        entry.problem.as_ref().map_or(0, G::bytes)
    }
}

pub struct Entries<G: Game> {
    selection: Selection<G>,
    unopened: VecDeque<Input>,
    /// The reader of the current input, and that input's name.
    open: Option<(G::Reader, String)>,
    index: usize,
    notes: Vec<String>,
}

impl<G: Game> Entries<G> {
    /// The next problem of any shard, or the error of an input that can't be read at all.
    fn read(&mut self) -> Result<Option<Result<G::Problem>>> {
        loop {
            if let Some((reader, name)) = &mut self.open {
                let problem = reader.next();
                let notes = G::take_notes(reader).into_iter();
                let room = MAX_NOTES.saturating_sub(self.notes.len());
                self.notes.extend(notes.take(room).map(|note| format!("{name}: {note}")));
                if let Some(problem) = problem {
                    return Ok(Some(problem.map_err(|error| error.in_file(&*name))));
                }
            }
            self.open = None;
            let Some(input) = self.unopened.pop_front() else { return Ok(None) };
            self.open = Some((input.read(|bytes| self.selection.game.read(bytes))?, input.name()));
        }
    }

    /// The next problem of this shard. An input that can't be read concerns every shard.
    fn read_own(&mut self) -> Option<Result<G::Problem>> {
        loop {
            self.index += 1;
            let is_own = self.selection.shard.is_none_or(|shard| shard.holds(self.index));
            match self.read() {
                Ok(Some(_)) if !is_own => {}
                Ok(problem) => return problem,
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

impl<G: Game> Iterator for Entries<G> {
    type Item = Entry<G::Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        let problem = self.read_own()?;
        if problem.is_err() && !self.selection.keep_going {
            self.open = None;
            self.unopened.clear();
        }
        Some(Entry { notes: std::mem::take(&mut self.notes), ..Entry::new(self.index, problem) })
    }
}
