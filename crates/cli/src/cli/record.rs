//! An answer as a line of JSON or a row of CSV, with the same keys in both.

use serde::Serialize;
use serde_json::Value;
use tilewright_core::{Error, Result};
use tilewright_formats::text::csv_cell;

/// A record, and the time that it took if `--stats` asks for that.
#[derive(Serialize)]
pub struct Timed<R> {
    #[serde(flatten)]
    pub record: R,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
}

/// One line of JSON.
pub fn json(record: &impl Serialize) -> Result<String> {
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

/// One row of CSV. A key that the record lacks gives an empty cell.
pub fn csv(record: &impl Serialize, columns: &[&str]) -> Result<String> {
    let record = serde_json::to_value(record).map_err(unwritable)?;
    let cells = columns.iter().map(|&key| csv_cell(&cell(key, &record[key])).into_owned());
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells).map_err(unwritable)?;
    let row = writer.into_inner().map_err(unwritable)?;
    Ok(String::from_utf8_lossy(&row).trim_end_matches('\n').to_owned())
}

/// Lists are spaced. Cells are `row,col`, and the rows of a table are set off by `;`.
fn cell(key: &str, value: &Value) -> String {
    let joined = |list: &Value, item: &dyn Fn(&Value) -> String, between: &str| {
        list.as_array().into_iter().flatten().map(item).collect::<Vec<_>>().join(between)
    };
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(_) if key == "at" => {
            joined(value, &|at| joined(at, &Value::to_string, ","), " ")
        }
        Value::Array(_) => {
            joined(value, &|item| cell(key, item), if value[0].is_array() { ";" } else { " " })
        }
        _ => value.to_string(),
    }
}

fn unwritable(error: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot write an answer: {error}"))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn csv_flattens_lists_and_defuses_formulas() {
        let record = json!({
            "name": "=1+1", "moves": ["a", "b"], "at": [[1, 2], [3, 4]], "board": [[1, 2], [3, 0]]
        });
        let row = super::csv(&record, &["name", "cost", "moves", "at", "board"]).unwrap();
        assert_eq!(row, r#"'=1+1,,a b,"1,2 3,4",1 2;3 0"#);
    }

    #[test]
    fn json_holds_no_bare_control_character() {
        assert_eq!(super::json(&"\u{1b}é\u{9b}").unwrap(), r#""\u001bé\u009b""#);
    }
}
