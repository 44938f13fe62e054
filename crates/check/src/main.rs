//! `tilewright-check`: the checker alone, for those who would rather not build the solvers.

#![forbid(unsafe_code)]
#![deny(clippy::arithmetic_side_effects, clippy::float_arithmetic, clippy::as_conversions)]

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Write};
use std::process::ExitCode;
use std::time::Instant;

use tilewright_check::{Certificates, Input, Limits, MEMORY, Report, Tally};

const USAGE: &str = "usage: tilewright-check CERTIFICATES [--input FILE] [--format text|json] \
    [--memory-limit BYTES[K|M|G]] [--time-limit SECONDS]

CERTIFICATES may be - for standard input. With --input, they must be about exactly that file's
problems, of which each line holds one: in JSON, or a square Flood-It board with a character a cell.
The limits are for each certificate, and are 4G and none by default.
Exits 0 if every claim is confirmed, 1 if not, and 2 if a file cannot be read.";

fn main() -> ExitCode {
    let status = run().inspect_err(|error| eprintln!("{error}"));
    ExitCode::from(status.map_or(2, |is_clean| u8::from(!is_clean)))
}

fn run() -> Result<bool, Box<dyn std::error::Error>> {
    let (mut path, mut input, mut json) = (None, None, false);
    let (mut memory, mut seconds) = (MEMORY, u64::MAX);
    let mut words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    while let Some(word) = words.next() {
        let is_flag = word.starts_with('-') && word != "-";
        match (word.as_str(), is_flag.then(|| words.next()).flatten().as_deref()) {
            ("--input", Some(path)) => input = Some(problems(path).map_err(about(path))?),
            ("--format", Some(format @ ("text" | "json"))) => json = format == "json",
            ("--memory-limit", Some(size)) => memory = bytes(size).ok_or(USAGE)?,
            ("--time-limit", Some(limit)) => seconds = limit.parse().or(Err(USAGE))?,
            ("--help" | "-h", _) => return Ok(writeln!(io::stdout(), "{USAGE}").is_ok()),
            _ if path.is_none() && !is_flag => path = Some(word),
            _ => return Err(USAGE.into()),
        }
    }
    let (path, mut tally) = (path.ok_or(USAGE)?, Tally::default());
    let mut show = |report: Report| {
        tally.add(&report);
        let line = if json { serde_json::to_string(&report)? } else { report.to_string() };
        writeln!(io::stdout(), "{line}")
    };
    let certificates = open(&path).and_then(|file| Certificates::new(file, memory));
    for certificate in certificates.map_err(about(&path))? {
        let (certificate, started) = (certificate.map_err(about(&path))?, Instant::now());
        let limits = Limits { memory, expired: &|| started.elapsed().as_secs() >= seconds };
        let problem = input.as_mut().and_then(|input| input.remove(&certificate.index()?));
        let lacking = if input.is_some() { Input::Spent } else { Input::Any };
        show(certificate.check(problem.as_deref().map_or(lacking, Input::Problem), &limits))?;
    }
    input.unwrap_or_default().into_keys().map(Report::missing).try_for_each(show)?;
    (!json).then(|| writeln!(io::stdout(), "{tally}")).transpose()?;
    Ok(tally.is_clean())
}

fn about(path: &str) -> impl Fn(io::Error) -> String {
    move |error| format!("{path}: {error}")
}

fn open(path: &str) -> io::Result<Box<dyn BufRead>> {
    let file = || std::fs::File::open(path).map(BufReader::new);
    Ok(if path == "-" { Box::new(io::stdin().lock()) } else { Box::new(file()?) })
}

fn bytes(size: &str) -> Option<usize> {
    let (digits, unit) = size.split_at(size.trim_end_matches(char::is_alphabetic).len());
    let power = ["", "K", "M", "G"].iter().position(|&own| own == unit.trim_end_matches('B'))?;
    Some((0..power).fold(digits.parse().ok()?, |bytes: usize, _| bytes.saturating_mul(1024)))
}

/// The problems of a file as JSON, by their numbers.
fn problems(path: &str) -> io::Result<BTreeMap<usize, String>> {
    let json = |line: &str| {
        let cells: Vec<char> = line.chars().collect();
        let rows: Vec<_> = cells.chunks(cells.len().isqrt()).collect();
        if line.starts_with('{') {
            line.into()
        } else {
            serde_json::json!({ "board": rows }).to_string()
        }
    };
    let text = io::read_to_string(open(path)?)?;
    Ok((1..).zip(text.lines().map(str::trim).filter(|line| !line.is_empty()).map(json)).collect())
}
