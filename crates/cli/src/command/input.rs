//! Where text comes from: a file, standard input, or the command line itself.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tilewright_core::{Error, Result};

/// An open input.
pub type Bytes = Box<dyn Read + Send>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    File(PathBuf),
    Stdin,
    /// An argument that is itself the text, and what to call it.
    Typed(String, &'static str),
}

impl Input {
    /// A file, or standard input for `-`.
    pub fn new(argument: &Path) -> Self {
        if argument == Path::new("-") { Self::Stdin } else { Self::File(argument.into()) }
    }

    /// The same, unless no file has this name and it reads as `what`.
    pub fn or_typed(argument: &Path, what: &'static str, reads_as: impl Fn(&str) -> bool) -> Self {
        match argument.to_str() {
            Some(text) if text != "-" && !argument.exists() && reads_as(text) => {
                Self::Typed(text.into(), what)
            }
            _ => Self::new(argument),
        }
    }

    /// The name that messages give it.
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Stdin => "standard input".into(),
            Self::Typed(_, what) => (*what).into(),
        }
    }

    /// Opens the input and hands it to a reader. Errors name the input.
    pub fn read<T>(&self, reader: impl FnOnce(Bytes) -> Result<T>) -> Result<T> {
        self.open().and_then(reader).map_err(|error| error.in_file(self.name()))
    }

    fn open(&self) -> Result<Bytes> {
        Ok(match self {
            Self::File(path) if path.is_dir() => {
                return Err(Error::new("this is a directory: name the files in it"));
            }
            Self::File(path) => Box::new(File::open(path)?),
            Self::Stdin => Box::new(io::stdin()),
            Self::Typed(text, _) => Box::new(Cursor::new(text.clone())),
        })
    }

    /// Refuses a file that is not there, without opening it.
    pub fn check_exists(&self) -> Result<()> {
        let Self::File(path) = self else { return Ok(()) };
        path.metadata().map(drop).map_err(|error| Error::from(error).in_file(self.name()))
    }

    /// Whether it can be read only once, and may keep its reader waiting.
    pub fn is_stream(&self) -> bool {
        match self {
            Self::File(path) => path.metadata().is_ok_and(|is| !is.is_file() && !is.is_dir()),
            Self::Stdin => true,
            Self::Typed(..) => false,
        }
    }

    /// Whether writing to `path` would destroy this input, under whatever name or link.
    pub fn is_at(&self, path: &Path) -> bool {
        // Only plain files are opened, since opening a named pipe waits for its other end.
        let file = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
        let this = match self {
            Self::File(own) => file(own),
            Self::Stdin => Handle::stdin().ok(),
            Self::Typed(..) => None,
        };
        this.is_some() && this == file(path)
    }
}
