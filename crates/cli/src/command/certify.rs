//! `--certificate`: a second file beside the answers, with a certificate for each, in their order.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, absolute};
use std::sync::{Mutex, PoisonError};

use tilewright_core::{Budget, Error, Options, Result};
use tilewright_library::Reading;
use tilewright_library::certificate::{Certificate, Provable};
use tilewright_library::check::{Certificates, Unchecked};
use tilewright_library::words::counted;

use super::console::Console;
use super::input::Input;
use super::output::{Output, Replace};
use super::status::Outcome;
use super::terminal;

/// After this many certificates that show no optimum, the rest get one note between them.
const MAX_NOTES: usize = 10;

/// The file that certificates go to.
pub struct CertificateFile {
    output: Output,
    short: usize,
}

impl CertificateFile {
    /// Opens a file that is none of the inputs, nor the one for the `answers`.
    pub fn open(
        path: &Path,
        answers: Option<&Path>,
        inputs: &[Input],
        replace: Replace,
    ) -> Result<Self> {
        let answers = answers.unwrap_or(Path::new("-"));
        if absolute(path).ok() == absolute(answers).ok() || Input::File(answers.into()).is_at(path)
        {
            return Err(Error::new("the certificates and the answers can't go to one file"));
        }
        Ok(Self { output: Output::open(Some(path), inputs, replace)?, short: 0 })
    }

    pub fn write(&mut self, certificate: &Certificate, console: &mut Console) -> Outcome<()> {
        self.output.write(&certificate.text)?;
        self.output.flush()?;
        self.short += usize::from(certificate.note.is_some());
        if self.short <= MAX_NOTES { console.notes(certificate.note.as_slice()) } else { Ok(()) }
    }

    /// Makes the file hold what was written so far.
    pub fn commit(&mut self) -> Outcome<()> {
        self.output.commit()
    }

    pub fn finish(mut self) -> Outcome<()> {
        if self.short > MAX_NOTES {
            terminal::note(format!(
                "in all, {} show no optimum",
                counted(self.short, "certificate")
            ));
        }
        self.commit()
    }
}

/// The certificates that an earlier run left, read in step with the answers that `--resume` keeps.
#[derive(Default)]
pub struct EarlierCertificates(Mutex<Unread>);

#[derive(Default)]
struct Unread {
    file: Option<Certificates<BufReader<File>>>,
    /// Those that were read on the way to another thread's.
    passed: BTreeMap<usize, Unchecked>,
}

impl EarlierCertificates {
    /// Those at `path`. Any that can't be read there are made again.
    pub fn open(path: &Path, options: &Options) -> Self {
        let file = path.is_file().then(|| File::open(path).ok()).flatten().map(BufReader::new);
        let file =
            file.and_then(|file| Certificates::new(file, Budget::start(options).memory()).ok());
        Self(Mutex::new(Unread { file, passed: BTreeMap::new() }))
    }

    /// The certificate of an answer that is kept: the earlier one if that fits, or else a new one.
    pub fn renew<G: Provable>(
        &self,
        index: usize,
        reading: &Reading<G>,
        record: &str,
        options: &Options,
    ) -> Result<Certificate> {
        let (problem, answer) = (&reading.problem, reading.answer_in(record)?);
        let kept = self
            .take(index)
            .and_then(|earlier| Certificate::kept::<G>(&earlier, problem, G::score(&answer)));
        kept.map_or_else(|| Certificate::new::<G>(index, problem, &answer, options), Ok)
    }

    fn take(&self, index: usize) -> Option<Unchecked> {
        let Unread { file, passed } = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        while passed.last_key_value().is_none_or(|(&last, _)| last < index) {
            let certificate = file.as_mut()?.next()?.ok()?;
            passed.insert(certificate.index().unwrap_or(0), certificate);
        }
        passed.remove(&index)
    }
}
