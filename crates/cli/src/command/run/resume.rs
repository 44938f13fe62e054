//! `--resume`: the answers that an earlier run left in the output file.
//!
//! They are read in step with the problems, so that memory stays constant, and each must bear its
//! problem's fingerprint. Those that stand are copied to a new file, which replaces the old one
//! only once the last of them has passed. So a refusal, or another kill, loses none of them.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};
use tilewright_core::{Error, Result};

use super::entries::{Earlier, Entry};
use tilewright_library::Game;

/// No answer within the limits is longer, so a longer line is some other kind of file.
const MAX_LINE_BYTES: u64 = 256 << 20;

/// Which command's answers a file must hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Solve,
    Count,
    Analyse,
}

#[derive(Deserialize)]
struct Keys {
    index: usize,
    problem: String,
    #[serde(default)]
    interrupted: bool,
    optimal: Option<bool>,
    complete: Option<bool>,
    part: Option<IgnoredAny>,
    /// Only an analysis has this key, which is `null` while it is open.
    #[serde(default, deserialize_with = "is_known")]
    after: Option<bool>,
    solutions: Option<IgnoredAny>,
    at: Option<IgnoredAny>,
}

fn is_known<'de, D: Deserializer<'de>>(value: D) -> Result<Option<bool>, D::Error> {
    Ok(Some(Option::<IgnoredAny>::deserialize(value)?.is_some()))
}

impl Keys {
    fn kind(&self) -> Kind {
        match self {
            Self { complete: Some(_), .. } => Kind::Count,
            Self { after: Some(_), .. } => Kind::Analyse,
            _ => Kind::Solve,
        }
    }

    /// Whether more time could add to the answer. A free game's solutions are never counted.
    fn is_open(&self) -> bool {
        let is_counted = self.solutions.is_some() || self.at.is_some();
        let is_analysed = self.after.map(|is_known| is_known && is_counted);
        self.complete.or(is_analysed).or(self.optimal) != Some(true)
    }
}

/// One line of the file.
pub struct Line {
    pub index: usize,
    pub json: String,
    line: usize,
    fingerprint: String,
    interrupted: bool,
    pub is_open: bool,
}

/// A file of answers, checked to be one.
pub struct Resume {
    path: PathBuf,
    kind: Kind,
    /// The index of its last answer.
    pub last_index: usize,
}

impl Resume {
    /// The answers at `path`, if there are any.
    pub fn open(path: &Path, kind: Kind) -> Result<Option<Self>> {
        if !path.is_file() {
            return Ok(None);
        }
        let mut resume = Self { path: path.into(), kind, last_index: 0 };
        for earlier in resume.answers()? {
            let Line { index, line, .. } = earlier?;
            if index <= resume.last_index {
                return Err(refusal(path, line, &format!("answer {index} is out of order")));
            }
            resume.last_index = index;
        }
        Ok((resume.last_index > 0).then_some(resume))
    }

    /// Every whole answer in the file. A torn last line is none.
    pub fn answers(&self) -> Result<impl Iterator<Item = Result<Line>> + Send + use<>> {
        let (path, kind) = (self.path.clone(), self.kind);
        let file = File::open(&path).map_err(|error| refusal(&path, 1, &error.to_string()))?;
        let mut file = BufReader::new(file);
        Ok((1..).map_while(move |line| {
            let earlier = read_answer(&mut file, line, kind);
            earlier.map_err(|error| refusal(&path, line, error.cause())).transpose()
        }))
    }

    /// Gives each entry its earlier answer. An answer that fits no entry ends them with an error.
    /// An interrupted answer is to be improved on, and with `improve` any that is open.
    pub fn attach<G: Game, I: Iterator<Item = Entry<G>> + Send>(
        &self,
        mut entries: I,
        improve: bool,
    ) -> Result<impl Iterator<Item = Entry<G>> + Send + use<G, I>> {
        let (path, mut answers) =
            (self.path.clone(), self.answers()?.map_while(Result::ok).peekable());
        let mut ended = false;
        Ok(std::iter::from_fn(move || {
            if ended {
                return None;
            }
            let entry = entries.next();
            let reached = entry.as_ref().map_or(usize::MAX, |entry| entry.index);
            let Some(earlier) = answers.next_if(|earlier| earlier.index <= reached) else {
                return entry;
            };
            let entry = fit(entry, earlier, improve, &path);
            ended = entry.is_err();
            Some(entry.unwrap_or_else(|error| Entry::new(MISFIT, Err(error))))
        }))
    }
}

/// The index of the entry that reports an answer of another input, which no flag may pass over.
pub const MISFIT: usize = 0;

fn fit<G: Game>(
    entry: Option<Entry<G>>,
    earlier: Line,
    improve: bool,
    path: &Path,
) -> Result<Entry<G>> {
    let Line { index, line, .. } = earlier;
    let misfit = |cause| refusal(path, line, &format!("answer {index} {cause}"));
    let entry = entry.filter(|entry| entry.index == index);
    let entry = entry.ok_or_else(|| misfit("is for another input, or another shard"))?;
    if G::fingerprint(&entry.reading.as_ref().map_err(Error::clone)?.problem) != earlier.fingerprint
    {
        return Err(misfit("is for another input, or other rules"));
    }
    let Line { json, is_open, interrupted, .. } = earlier;
    let is_kept = !(interrupted || (improve && is_open));
    Ok(Entry { earlier: Some(Earlier { json, is_open, is_kept }), ..entry })
}

fn read_answer(file: &mut impl BufRead, line: usize, kind: Kind) -> Result<Option<Line>> {
    let mut bytes = Vec::new();
    file.take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
    // After a power cut, a file can end in zeros.
    let is_torn = !bytes.ends_with(b"\n") && matches!(bytes.first(), None | Some(b'{' | 0));
    let keys = match serde_json::from_slice::<Keys>(&bytes) {
        Ok(Keys { part: Some(_), .. }) => return Err(Error::new("this is only a part of a count")),
        Ok(keys) if keys.kind() == kind => keys,
        Ok(_) => return Err(Error::new("this is the answer of another command")),
        Err(error) if is_torn && !error.is_data() => return Ok(None),
        Err(_) => return Err(Error::new("this is not an answer in JSON")),
    };
    let json = String::from_utf8_lossy(bytes.trim_ascii_end()).into_owned();
    let is_open = keys.is_open();
    let Keys { index, problem: fingerprint, interrupted, .. } = keys;
    Ok(Some(Line { index, json, line, fingerprint, interrupted, is_open }))
}

fn refusal(path: &Path, line: usize, cause: &str) -> Error {
    Error::new(format!("cannot resume: {cause}")).at_line(line).in_file(path.display().to_string())
}
