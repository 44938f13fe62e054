//! A file that says how far some searches have come, so that a killed run can go on.
//!
//! Its first line has the format's version and a checksum of the second, which has an entry for each
//! problem that was begun. A bound in it is believed, so any doubt about the file refuses all of it.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use tilewright_core::{Error, Fingerprint, Kind, Note, Result};

use crate::Label;

const VERSION: u32 = 1;
/// The file is written at most this often, and for at most this share of the time.
const PAUSE: Duration = Duration::from_secs(1);
const PAUSE_PER_WRITE: u32 = 20;

#[derive(Serialize, Deserialize)]
struct Header {
    checkpoint: u32,
    #[serde(default)]
    checksum: String,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    problem: String,
    work: String,
    state: Option<Box<RawValue>>,
}

/// An open checkpoint, which the searches of one run share.
pub struct Checkpoint {
    path: PathBuf,
    book: Mutex<Book>,
}

struct Book {
    /// By the problem's place in the input.
    entries: BTreeMap<usize, Entry>,
    is_changed: bool,
    /// A file that turns out to be another run's is left as it is.
    is_foreign: bool,
    next_write: Instant,
}

/// One search's place in a checkpoint.
pub struct Slot<'a> {
    checkpoint: &'a Checkpoint,
    index: usize,
    failure: OnceLock<Error>,
}

impl Checkpoint {
    /// Reads the file, or makes it if there is none. Refuses a damaged one, and another version's.
    pub fn open(path: &Path) -> Result<Self> {
        let in_file = |error: Error| error.in_file(path.display().to_string());
        let (entries, pause) = match fs::read(path) {
            Ok(bytes) => (parse(&bytes).map_err(in_file)?, PAUSE),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                write(path, &BTreeMap::new()).map_err(in_file)?;
                (BTreeMap::new(), Duration::ZERO)
            }
            Err(error) => return Err(in_file(error.into())),
        };
        let next_write = Instant::now() + pause;
        let book = Book { entries, is_changed: false, is_foreign: false, next_write };
        Ok(Self { path: path.into(), book: Mutex::new(book) })
    }

    /// The place for some work on a problem, and what was last saved there. `work` names all else
    /// that the state depends on, such as the operation and its version. Refuses a file that has
    /// another problem or other work at this index.
    pub fn slot<T: DeserializeOwned>(
        &self,
        label: &Label,
        work: &str,
    ) -> Result<(Slot<'_>, Option<T>)> {
        let (mut book, index) = (self.lock(), label.index);
        let fresh = Entry { problem: label.problem.clone(), work: work.into(), state: None };
        let entry = book.entries.entry(index).or_insert(fresh);
        let state = if entry.problem != label.problem {
            Err(format!("this checkpoint is from another problem than problem {index}"))
        } else if entry.work != work {
            Err(format!("this checkpoint is from {:?}, not from {work:?}", entry.work))
        } else {
            let state = entry.state.as_ref().map(|state| serde_json::from_str(state.get()));
            state.transpose().map_err(|_| DAMAGED.into())
        };
        book.is_foreign |= state.is_err();
        let state = state.map_err(|cause| self.blame(Error::new(cause)))?;
        Ok((Slot { checkpoint: self, index, failure: OnceLock::new() }, state))
    }

    /// Writes what has been saved since the last write. Call it when the run ends.
    pub fn flush(&self) -> Result<()> {
        self.write(&mut self.lock())
    }

    fn blame(&self, error: Error) -> Error {
        error.in_file(self.path.display().to_string())
    }

    fn write(&self, book: &mut Book) -> Result<()> {
        if book.is_changed && !book.is_foreign {
            let started = Instant::now();
            let written = write(&self.path, &book.entries);
            book.next_write = Instant::now() + PAUSE.max(PAUSE_PER_WRITE * started.elapsed());
            written.map_err(|error| self.blame(error))?;
            book.is_changed = false;
        }
        Ok(())
    }

    fn lock(&self) -> MutexGuard<'_, Book> {
        self.book.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Slot<'_> {
    /// Keeps a state. It reaches the file now, or with a later one.
    pub fn save(&self, state: &impl Serialize) {
        let state = to_raw_value(state).expect("a state is plain data");
        let mut book = self.checkpoint.lock();
        book.entries.entry(self.index).and_modify(|entry| entry.state = Some(state));
        book.is_changed = true;
        if Instant::now() >= book.next_write
            && let Err(error) = self.checkpoint.write(&mut book)
        {
            self.failure.get_or_init(|| error);
        }
    }

    /// A write that failed doesn't stop a search, whose answer is still worth having.
    pub fn warning(self) -> Option<Note> {
        let text = |error| format!("the checkpoint could not be written: {error}");
        self.failure.into_inner().map(|error| Note::new(Kind::Warning, text(error)))
    }
}

const DAMAGED: &str = "this is not a checkpoint, or a damaged one: delete it to start afresh";

fn parse(bytes: &[u8]) -> Result<BTreeMap<usize, Entry>> {
    let damaged = || Error::new(DAMAGED);
    let text = std::str::from_utf8(bytes).map_err(|_| damaged())?;
    let (header, body) = text.split_once('\n').ok_or_else(damaged)?;
    let header: Header = serde_json::from_str(header).map_err(|_| damaged())?;
    if header.checkpoint != VERSION {
        let cause = format!("this checkpoint has version {}, not {VERSION}", header.checkpoint);
        return Err(Error::new(cause));
    }
    let body = Some(body).filter(|body| checksum(body) == header.checksum).ok_or_else(damaged)?;
    serde_json::from_str(body).map_err(|_| damaged())
}

/// Replaces the file in one step, with one that has reached the disk.
fn write(path: &Path, entries: &BTreeMap<usize, Entry>) -> Result<()> {
    let body = serde_json::to_string(entries).expect("entries are plain data") + "\n";
    let header = Header { checkpoint: VERSION, checksum: checksum(&body) };
    let header = serde_json::to_string(&header).expect("a header is plain data");
    let mut draft = path.as_os_str().to_owned();
    draft.push(format!(".{}.part", std::process::id()));
    let written = File::create(&draft).and_then(|mut file| {
        write!(file, "{header}\n{body}")?;
        file.sync_all()
    });
    let replaced = written.and_then(|()| fs::rename(&draft, path));
    Ok(replaced.inspect_err(|_| _ = fs::remove_file(&draft))?)
}

fn checksum(body: &str) -> String {
    Fingerprint::default().bytes(body.as_bytes()).finish()
}
