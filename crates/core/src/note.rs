//! What there is to tell a user: errors, warnings and assumptions, as data.

use std::fmt;
use std::ops::Range;

use crate::Setting;

/// What a [`Note`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// An error: the input or a setting is wrong.
    Invalid,
    /// An error: the input can be read in several ways, and a setting would settle which.
    Ambiguous,
    /// An error: something is past a stated limit.
    TooLarge,
    /// An error: the system failed to read or write.
    Io,
    /// A warning: the input may mean another problem than the one that was read.
    Doubt,
    /// Any other warning.
    Warning,
    /// Rules that nobody stated, and the values that they were given.
    Assumed,
    /// Something that is worth knowing.
    Remark,
}

/// A sentence for the user, with its kind, its position, and the settings that it mentions.
///
/// The code that finds something says what, and each caller adds what it knows of the position.
/// The innermost knows best, so a position is never replaced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    kind: Kind,
    text: String,
    /// Each setting, and where `text` spells it.
    settings: Vec<(Range<usize>, Setting)>,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
}

impl Note {
    /// A note that opens with this text, and has no position yet.
    pub fn new(kind: Kind, text: impl Into<String>) -> Self {
        Self { kind, text: text.into(), settings: Vec::new(), file: None, line: None, column: None }
    }

    /// Goes on with a setting.
    #[must_use]
    pub fn setting(mut self, setting: Setting) -> Self {
        let start = self.text.len();
        self.text += &setting.to_string();
        self.settings.push((start..self.text.len(), setting));
        self
    }

    /// Goes on with more text.
    #[must_use]
    pub fn then(mut self, text: &str) -> Self {
        self.text += text;
        self
    }

    /// Puts text before all that it says.
    #[must_use]
    pub fn after(mut self, text: &str) -> Self {
        self.text.insert_str(0, text);
        for (span, _) in &mut self.settings {
            *span = span.start + text.len()..span.end + text.len();
        }
        self
    }

    /// Names the file, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, file: impl Into<String>) -> Self {
        self.file.get_or_insert_with(|| file.into());
        self
    }

    /// Gives the line, counted from 1, unless one is given already.
    #[must_use]
    pub fn at_line(mut self, line: usize) -> Self {
        self.line.get_or_insert(line);
        self
    }

    /// Gives the column, counted from 1, unless one is given already.
    #[must_use]
    pub fn at_column(mut self, column: usize) -> Self {
        self.column.get_or_insert(column);
        self
    }

    /// Forgets the line and column, as of a text that the user never saw.
    #[must_use]
    pub fn without_position(self) -> Self {
        Self { line: None, column: None, ..self }
    }

    /// What it is.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// What it says, without the position.
    pub fn cause(&self) -> &str {
        &self.text
    }

    /// The settings that would settle it, or that were assumed.
    pub fn settings(&self) -> impl Iterator<Item = &Setting> {
        self.settings.iter().map(|(_, setting)| setting)
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The column, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.column
    }

    /// The position and the sentence, with each setting as `spell` has it.
    pub fn spelled(&self, spell: impl Fn(&Setting) -> String) -> String {
        let mut text = self.file.as_ref().map(|file| format!("{file}: ")).unwrap_or_default();
        text += &match (self.line, self.column) {
            (Some(line), Some(column)) => format!("line {line}, column {column}: "),
            (Some(line), None) => format!("line {line}: "),
            (None, Some(column)) => format!("column {column}: "),
            (None, None) => String::new(),
        };
        let mut done = 0;
        for (span, setting) in &self.settings {
            text += &self.text[done..span.start];
            text += &spell(setting);
            done = span.end;
        }
        text + &self.text[done..]
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(Setting::to_string))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Value;

    #[test]
    fn only_settings_are_respelled() {
        let board = Setting::new("board", Value::Size(3, 3));
        let note = Note::new(Kind::Doubt, "\"board=1\" fits ").setting(board).then(" too");
        let note = note.after("é: ").at_line(2);
        assert_eq!(note.to_string(), "line 2: é: \"board=1\" fits board=3x3 too");
        assert_eq!(
            note.spelled(|s| s.name.to_uppercase()),
            "line 2: é: \"board=1\" fits BOARD too"
        );
    }
}
