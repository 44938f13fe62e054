//! A setting as a message mentions it. Each front end spells it in its own way.

use std::fmt;

/// The name of a setting, with a value for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// In snake case, as Python's keywords and JSON's keys are.
    pub name: &'static str,
    /// What it is, or should be.
    pub value: Value,
}

/// What a message says of a setting's value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// Nothing: the message is about the setting itself.
    Any,
    /// The form of a value that the user is to choose, such as `ROWSxCOLS`.
    Form(&'static str),
    /// On or off.
    Switch(bool),
    /// A whole number.
    Number(i64),
    /// Rows and columns.
    Size(usize, usize),
    /// A name, or any other text.
    Word(String),
}

impl Setting {
    /// A setting with this value.
    pub fn new(name: &'static str, value: Value) -> Self {
        Self { name, value }
    }

    /// A setting whose value is text.
    pub fn word(name: &'static str, word: impl fmt::Display) -> Self {
        Self::new(name, Value::Word(word.to_string()))
    }
}

/// The spelling of no front end in particular: `board=3x3`.
impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Value::Any => f.write_str(self.name),
            value => write!(f, "{}={value}", self.name),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Any => Ok(()),
            Self::Form(form) => f.write_str(form),
            Self::Switch(is_on) => is_on.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Size(rows, cols) => write!(f, "{rows}x{cols}"),
            Self::Word(word) => f.write_str(word),
        }
    }
}
