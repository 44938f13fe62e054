//! The problems of all the inputs, one after another, each with its index.

use std::collections::VecDeque;
use std::path::Path;

use tilewright_core::{Kind, Note, Result};
use tilewright_library::{Game, Reading, Readings, Settings};

use crate::command::args::Shard;
use crate::command::input::Input;
use crate::command::output::{Output, Replace};

/// The most notes before one problem. They pile up while other shards' problems go by.
const MAX_NOTES: usize = 100;

/// One place in a batch.
pub struct Entry<G: Game> {
    /// The place across all inputs, from 1. A bad problem has one too.
    pub index: usize,
    pub reading: Result<Reading<G>>,
    /// What the reader had to say on the way here.
    pub notes: Vec<Note>,
    /// The answer that `--resume` found for it.
    pub earlier: Option<Earlier>,
}

/// An answer of an earlier run.
pub struct Earlier {
    pub json: String,
    /// Whether it is unproven, or an incomplete count.
    pub is_open: bool,
    /// Whether it stands as it is, or is to be improved on.
    pub is_kept: bool,
}

impl<G: Game> Entry<G> {
    pub fn new(index: usize, reading: Result<Reading<G>>) -> Self {
        Self { index, reading, notes: Vec::new(), earlier: None }
    }

    pub fn bytes(&self) -> usize {
        self.reading.as_ref().map_or(0, |reading| G::bytes(&reading.problem))
    }
}

/// Which problems a command is about.
#[derive(Clone)]
pub struct Selection<G: Game> {
    pub options: G::ReadOptions,
    pub inputs: Vec<Input>,
    /// What else the command reads, and no output may overwrite either.
    pub other_inputs: Vec<Input>,
    pub shard: Option<Shard>,
    /// Without this, the first bad problem is the last entry.
    pub keep_going: bool,
}

impl<G: Game> Selection<G> {
    /// A selection that reads by these settings, and has no inputs yet.
    pub fn new(settings: &Settings) -> Result<Self> {
        let (options, inputs, other_inputs) = (G::read_options(settings)?, Vec::new(), Vec::new());
        Ok(Self { options, inputs, other_inputs, shard: None, keep_going: false })
    }

    /// The same, of the inputs that these arguments name.
    pub fn of(self, arguments: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        let input = |argument: &Path| Input::or_typed(argument, "game ID", G::is_game_id);
        Self { inputs: arguments.into_iter().map(|path| input(path.as_ref())).collect(), ..self }
    }

    pub fn entries(&self) -> Entries<G> {
        let unopened = self.inputs.iter().cloned().collect();
        Entries { selection: self.clone(), unopened, open: None, index: 0, notes: Vec::new() }
    }

    /// Opens an output that is none of the inputs.
    pub fn output(&self, path: Option<&Path>, replace: Replace) -> Result<Output> {
        let inputs: Vec<_> = self.inputs.iter().chain(&self.other_inputs).cloned().collect();
        Output::open(path, &inputs, replace)
    }

    pub fn has_stream(&self) -> bool {
        self.inputs.iter().any(Input::is_stream)
    }
}

pub struct Entries<G: Game> {
    selection: Selection<G>,
    unopened: VecDeque<Input>,
    /// The reader of the current input, and that input's name.
    open: Option<(Readings<G>, String)>,
    index: usize,
    notes: Vec<Note>,
}

impl<G: Game> Entries<G> {
    /// The next problem of any shard, or the error of an input that can't be read at all.
    fn read(&mut self) -> Result<Option<Result<Reading<G>>>> {
        loop {
            if let Some((reader, name)) = &mut self.open {
                let problem = reader.next();
                let notes = reader.take_notes().into_iter();
                let room = MAX_NOTES.saturating_sub(self.notes.len());
                self.notes.extend(notes.take(room).map(|note| note.in_file(&*name)));
                if let Some(problem) = problem {
                    self.notes.extend(problem.as_ref().ok().and_then(how_to_correct));
                    return Ok(Some(problem.map_err(|error| error.in_file(&*name))));
                }
            }
            self.open = None;
            let Some(input) = self.unopened.pop_front() else { return Ok(None) };
            let readings = input.read(|bytes| Readings::open(bytes, &self.selection.options))?;
            self.open = Some((readings, input.name()));
        }
    }

    /// The next problem of this shard. An input that can't be read concerns every shard.
    fn read_own(&mut self) -> Option<Result<Reading<G>>> {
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

/// For a screenshot in doubt: how to see and correct what was read.
fn how_to_correct<G: Game>(reading: &Reading<G>) -> Option<Note> {
    const ADVICE: &str = "to see the reading beside the picture and correct its cells, open the \
                          picture in `tilewright serve`; or save it to edit with \
                          `tilewright flood draw PICTURE --unsolved -o board.json`";
    let is_doubted = reading.notes.iter().any(|note| note.kind() == Kind::Doubt);
    (is_doubted && reading.screenshot.is_some()).then(|| Note::new(Kind::Remark, ADVICE))
}

impl<G: Game> Iterator for Entries<G> {
    type Item = Entry<G>;

    fn next(&mut self) -> Option<Self::Item> {
        let problem = self.read_own()?;
        if problem.is_err() && !self.selection.keep_going {
            self.open = None;
            self.unopened.clear();
        }
        Some(Entry { notes: std::mem::take(&mut self.notes), ..Entry::new(self.index, problem) })
    }
}
