//! Records as rows of CSV, with the keys of their JSON.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;
use tilewright_core::Result;
use tilewright_formats::text::csv_cell;

use crate::json::unwritable;

/// One row. A key that the record lacks gives an empty cell.
pub fn row(record: &impl Serialize, columns: &[&str]) -> Result<String> {
    let json = serde_json::to_string(record).map_err(unwritable)?;
    let values: HashMap<&str, &RawValue> = serde_json::from_str(&json).map_err(unwritable)?;
    let text = |key: &str| match values.get(key).map(|value| value.get()) {
        // A count can have more digits than any parsed number.
        Some(digits) if digits.bytes().all(|byte| byte.is_ascii_digit()) => digits.into(),
        value => cell(key, &value.and_then(|v| serde_json::from_str(v).ok()).unwrap_or_default()),
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    let cells = columns.iter().map(|key| csv_cell(&text(key)).into_owned());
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

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn lists_are_flattened_and_formulas_defused() {
        let record = json!({
            "name": "=1+1", "moves": ["a", "b"], "at": [[1, 2], [3, 4]], "board": [[1, 2], [3, 0]]
        });
        let row = super::row(&record, &["name", "cost", "moves", "at", "board"]).unwrap();
        assert_eq!(row, r#"'=1+1,,a b,"1,2 3,4",1 2;3 0"#);
    }
}
