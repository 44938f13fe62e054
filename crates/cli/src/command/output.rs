//! Where results go. No input is ever overwritten, and an earlier file stays as it was until
//! there is something to put in its place. A file is locked while we have it, so that two runs
//! cannot splice their results.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;
use tilewright_core::{Error, Result};

use super::input::Input;
use super::status::{Outcome, Status, Stop};
use super::terminal::Paint;

const BUFFER_BYTES: usize = 64 << 10;
const FILE_WIDTH: usize = 240;

/// The files that we made, and that are of no use as they are.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// When a file takes on what is written to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Replace {
    /// From the first write on, so that what is done outlives a kill.
    AsWritten,
    /// All at once, at [`Output::commit`].
    Atomically,
}

/// What remains to be done before the file holds only our results.
enum Pending {
    /// The file has its earlier content.
    Truncate(File),
    /// We made the file, and it goes again if nothing comes of the command.
    Keep(PathBuf),
    /// We write beside the file, and hold the lock on the one that is there.
    Rename { beside: TempPath, path: PathBuf, _lock: Option<File> },
}

impl Pending {
    fn made(&self) -> Option<&Path> {
        match self {
            Self::Truncate(_) => None,
            Self::Keep(path) => Some(path),
            Self::Rename { beside, .. } => Some(beside),
        }
    }
}

/// Leaves no litter, for a process that is about to end without unwinding.
pub fn remove_unfinished() {
    unfinished().drain(..).for_each(|path| drop(fs::remove_file(path)));
}

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Output {
    writer: BufWriter<Box<dyn Write>>,
    /// `None` for standard output.
    path: Option<PathBuf>,
    pending: Option<Pending>,
}

impl Output {
    pub fn stdout() -> Self {
        Self::new(io::stdout(), None, None)
    }

    /// Writes all that a command has to say to standard output.
    pub fn print(text: impl AsRef<[u8]>) -> Outcome {
        let mut output = Self::stdout();
        output.write(text)?;
        output.commit().map(|()| Status::Answered)
    }

    /// The file at `path`, or standard output for none or `-`.
    pub fn open(path: Option<&Path>, inputs: &[Input], replace: Replace) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            return Ok(Self::stdout());
        };
        let name = path.display().to_string();
        if inputs.iter().any(|input| input.is_at(path)) {
            return Err(Error::new("this is an input, so it can't be the output").in_file(name));
        }
        let is_device = path.exists() && !path.is_file();
        let opened = match replace {
            _ if is_device => File::create(path).map(|file| (file, None)),
            Replace::AsWritten => open_in_place(path),
            Replace::Atomically => open_beside(path),
        };
        let (file, pending) = opened.map_err(|error| cannot_write(&error).in_file(name))?;
        unfinished().extend(pending.as_ref().and_then(Pending::made).map(PathBuf::from));
        Ok(Self::new(file, Some(path.into()), pending))
    }

    fn new(writer: impl Write + 'static, path: Option<PathBuf>, pending: Option<Pending>) -> Self {
        Self { writer: BufWriter::with_capacity(BUFFER_BYTES, Box::new(writer)), path, pending }
    }

    pub fn paint(&self) -> Paint {
        if self.path.is_none() { Paint::of_stdout() } else { Paint::None }
    }

    pub fn is_file(&self) -> bool {
        self.path.is_some()
    }

    pub fn is_terminal(&self) -> bool {
        self.path.is_none() && io::stdout().is_terminal()
    }

    /// The columns that text may fill.
    pub fn width(&self) -> usize {
        let size = terminal_size::terminal_size_of(io::stdout()).filter(|_| self.path.is_none());
        size.map_or(FILE_WIDTH, |(width, _)| width.0.into())
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Outcome<()> {
        if !matches!(self.pending, None | Some(Pending::Rename { .. })) {
            self.commit()?;
        }
        self.writer.write_all(bytes.as_ref()).map_err(|error| self.stop(&error))
    }

    pub fn line(&mut self, line: impl AsRef<[u8]>) -> Outcome<()> {
        self.write(line)?;
        self.write("\n")
    }

    pub fn flush(&mut self) -> Outcome<()> {
        self.writer.flush().map_err(|error| self.stop(&error))
    }

    /// Makes the file hold what was written so far. Later writes go straight to it.
    pub fn commit(&mut self) -> Outcome<()> {
        self.flush()?;
        let made = self.pending.as_ref().and_then(Pending::made);
        unfinished().retain(|path| Some(path.as_path()) != made);
        let done = match self.pending.take() {
            None | Some(Pending::Keep(_)) => Ok(()),
            Some(Pending::Truncate(file)) => file.set_len(0),
            Some(Pending::Rename { beside, path, .. }) => beside.persist(path).map_err(Into::into),
        };
        done.map_err(|error| self.stop(&error))
    }

    fn stop(&self, error: &io::Error) -> Stop {
        if error.kind() == io::ErrorKind::BrokenPipe {
            return Stop::ClosedPipe;
        }
        let name = self.path.as_deref().unwrap_or(Path::new("standard output"));
        cannot_write(error).in_file(name.display().to_string()).into()
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if let Some(Pending::Keep(path)) = &self.pending {
            drop(fs::remove_file(path));
        }
    }
}

fn open_in_place(path: &Path) -> io::Result<(File, Option<Pending>)> {
    let is_new = !path.exists() && !path.is_symlink();
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    lock(&file)?;
    let pending =
        if is_new { Pending::Keep(path.into()) } else { Pending::Truncate(file.try_clone()?) };
    Ok((file, Some(pending)))
}

fn open_beside(path: &Path) -> io::Result<(File, Option<Pending>)> {
    // A link keeps pointing at its file.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let earlier = File::open(&path).ok();
    if let Some(earlier) = &earlier {
        lock(earlier)?;
        // Windows lets nobody read under a sole lock, and `--resume` has to.
        drop(earlier.unlock().map(|()| earlier.try_lock_shared()));
    }
    let directory = path.parent().unwrap_or(&path);
    let create = |path: &Path| File::create_new(path);
    let beside = tempfile::Builder::new().prefix(".tilewright-").make_in(directory, create)?;
    let (file, beside) = beside.into_parts();
    lock(&file)?;
    if let Ok(earlier) = path.metadata() {
        file.set_permissions(earlier.permissions())?;
    }
    Ok((file, Some(Pending::Rename { beside, path, _lock: earlier })))
}

/// Some clusters' file systems have no locks, and must still be written to.
fn lock(file: &File) -> io::Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(io::Error::other("another run is writing this file")),
        _ => Ok(()),
    }
}

fn cannot_write(error: &io::Error) -> Error {
    Error::new(format!("cannot write: {error}"))
}
