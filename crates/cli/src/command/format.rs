//! How results are written, and what an output's name says about that.

use std::path::Path;

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::terminal;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
    Excel,
    Lines,
    Ufpr,
    Tatham,
}

impl Format {
    /// Parses only the formats that every command writes.
    pub fn common() -> impl TypedValueParser<Value = Self> {
        PossibleValuesParser::new(["text", "json", "csv", "excel"])
            .try_map(|name| Self::from_str(&name, false))
    }

    /// The format that was asked for, or else the one in the output's name, or else this one.
    pub fn unless(self, asked: Option<Self>, output: Option<&Path>) -> Self {
        let Some(extension) = extension(output).filter(|_| asked.is_none()) else {
            return asked.unwrap_or(self);
        };
        match extension.as_str() {
            "json" | "jsonl" | "ndjson" => Self::Json,
            "csv" => Self::Csv,
            _ => {
                let written = if self == Self::Json { "JSON" } else { "text for people" };
                check_plain_name(output, &format!("{written}; --format chooses another"));
                self
            }
        }
    }

    pub fn is_table(self) -> bool {
        matches!(self, Self::Csv | Self::Excel)
    }

    /// The first line of a table. Excel takes a file for UTF-8 only after a byte order mark, which
    /// would become a part of the first column's name in many a script.
    pub fn header(self, columns: &[&str]) -> String {
        format!("{}{}", if self == Self::Excel { "\u{feff}" } else { "" }, columns.join(","))
    }
}

/// Warns if an output's name promises some format, where it gets what is `written`.
pub fn check_plain_name(output: Option<&Path>, written: &str) {
    const PLAIN: [&str; 4] = ["txt", "text", "out", "log"];
    if let Some(extension) = extension(output).filter(|name| !PLAIN.contains(&name.as_str())) {
        terminal::warning(format!(".{extension} is not written here, so the file gets {written}"));
    }
}

/// A number, as in `answers.3`, is no extension.
fn extension(output: Option<&Path>) -> Option<String> {
    let extension = output?.extension()?.to_string_lossy().to_lowercase();
    extension.contains(char::is_alphabetic).then_some(extension)
}
