//! Records and notes as JSON.

use serde::Serialize;
use serde_json::{Value, json};
use tilewright_core::{self as core, Error, Kind, Note, Result, Setting};

/// One line of JSON.
pub fn line(record: &impl Serialize) -> Result<String> {
    serde_json::to_string(record).map(escape_controls).map_err(unwritable)
}

/// JSON allows some control characters bare, and a terminal would obey them.
pub fn escape_controls(json: String) -> String {
    if !json.contains(char::is_control) {
        return json;
    }
    let spell = |c: char| if c.is_control() { format!("\\u{:04x}", c as u32) } else { c.into() };
    json.chars().map(spell).collect()
}

/// A note or an error as data. Its `message` has each setting as `spell` has it.
pub fn note(note: &Note, spell: impl Fn(&Setting) -> String) -> Value {
    let settings = note.settings().map(entry);
    let settings = settings.map(|(name, value)| json!({"name": name, "value": value}));
    json!({
        "kind": kind(note.kind()),
        "message": note.spelled(spell),
        "line": note.line(),
        "column": note.column(),
        "settings": settings.collect::<Value>(),
    })
}

/// The name of a kind of note.
pub fn kind(kind: Kind) -> &'static str {
    match kind {
        Kind::Ambiguous => "ambiguous",
        Kind::TooLarge => "too-large",
        Kind::Io => "io",
        Kind::Doubt => "doubt",
        Kind::Warning => "warning",
        Kind::Assumed => "assumed",
        Kind::Remark => "remark",
        _ => "invalid",
    }
}

/// A setting's name, and a value that [`Settings`](crate::Settings) takes back, or `null` if the
/// user is to choose one.
pub fn entry(setting: &Setting) -> (String, Value) {
    let value = match &setting.value {
        core::Value::Any | core::Value::Form(_) => Value::Null,
        core::Value::Switch(is_on) => (*is_on).into(),
        core::Value::Number(number) => (*number).into(),
        value => value.to_string().into(),
    };
    (setting.name.into(), value)
}

pub(crate) fn unwritable(error: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot write an answer: {error}"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_line_holds_no_bare_control_character() {
        assert_eq!(super::line(&"\u{1b}é\u{9b}").unwrap(), r#""\u001bé\u009b""#);
    }
}
