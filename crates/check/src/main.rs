//! `tilewright-check`: the checker alone, for those who would rather not build the solvers.

#![forbid(unsafe_code)]
#![deny(clippy::arithmetic_side_effects, clippy::float_arithmetic, clippy::as_conversions)]

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use tilewright_check::{Certificates, Input, Limits, MEMORY, Report, Tally};

const USAGE: &str = "usage: tilewright-check CERTIFICATES [--input FILE] [--format text|json] \
    [--memory-limit BYTES[K|M|G]] [--time-limit SECONDS]

CERTIFICATES may be - for standard input. With --input, they must be about exactly that file's
problems, of which each line holds one: in JSON, or a square Flood-It board with a character a cell.
The limits are for each certificate, and are 4G and none by default.
Exits 0 if every claim is confirmed, 1 if not, and 2 if a file cannot be read.";

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("{error}");
        ExitCode::from(2)
    })
}

fn run() -> Result<ExitCode, Box<dyn Error>> {
    let (mut path, mut input, mut json, mut memory, mut time) =
        (None, None, false, Some(MEMORY), None);
    let mut words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    while let Some(word) = words.next() {
        match (word.as_str(), word.starts_with("--").then(|| words.next()).flatten().as_deref()) {
            ("--input", Some(path)) => input = Some(problems(path)?),
            ("--format", Some(format @ ("text" | "json"))) => json = format == "json",
            ("--memory-limit", Some(size)) => memory = bytes(size),
            ("--time-limit", Some(seconds)) => time = Some(seconds.parse().or(Err(USAGE))?),
            ("--help" | "-h", _) => {
                return Ok(writeln!(io::stdout(), "{USAGE}").map(|()| ExitCode::SUCCESS)?);
            }
            (_, None) if path.is_none() && !word.starts_with("--") => path = Some(word),
            _ => return Err(USAGE.into()),
        }
    }
    let (path, memory) = path.zip(memory).ok_or(USAGE)?;
    let unreadable = |error| format!("{path}: {error}");

    let (mut tally, mut out) = (Tally::default(), io::stdout().lock());
    let mut show = |report: Report| {
        tally.add(&report);
        writeln!(out, "{}", if json { serde_json::to_string(&report)? } else { report.to_string() })
    };
    for certificate in Certificates::new(open(&path)?, memory).map_err(unreadable)? {
        let (certificate, started) = (certificate.map_err(unreadable)?, Instant::now());
        let expired = || time.is_some_and(|time| started.elapsed() >= Duration::from_secs(time));
        let limits = Limits { memory, expired: &expired };
        let problem = input.as_mut().and_then(|input| input.remove(&certificate.index()?));
        let lacking = if input.is_some() { Input::Spent } else { Input::Any };
        show(certificate.check(problem.as_deref().map_or(lacking, Input::Problem), &limits))?;
    }
    input.unwrap_or_default().into_keys().map(Report::missing).try_for_each(show)?;
    if !json {
        writeln!(out, "{tally}")?;
    }
    Ok(if tally.is_clean() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn open(path: &str) -> Result<Box<dyn BufRead>, String> {
    if path == "-" {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(BufReader::new(File::open(path).map_err(|error| format!("{path}: {error}"))?)))
}

fn bytes(size: &str) -> Option<usize> {
    let (digits, unit) = size.split_at(size.trim_end_matches(char::is_alphabetic).len());
    let power =
        ["", "K", "M", "G"].iter().position(|known| unit.trim_end_matches('B') == *known)?;
    Some((0..power).fold(digits.parse().ok()?, |bytes: usize, _| bytes.saturating_mul(1024)))
}

/// The problems of a file as JSON, by their numbers.
fn problems(path: &str) -> Result<BTreeMap<usize, String>, String> {
    let text = io::read_to_string(open(path)?).map_err(|error| format!("{path}: {error}"))?;
    let json = |line: &str| {
        let cells: Vec<char> = line.chars().collect();
        let board = || cells.chunks(cells.len().isqrt()).collect::<Vec<_>>();
        if line.starts_with('{') {
            line.into()
        } else {
            serde_json::json!({ "board": board() }).to_string()
        }
    };
    Ok((1..).zip(text.lines().map(str::trim).filter(|line| !line.is_empty()).map(json)).collect())
}
