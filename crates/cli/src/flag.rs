//! Settings as the command line spells them.

use tilewright_core::{Setting, Value};

/// `--board 3x3`, `--wrap` or `--no-turn`.
pub fn spell(setting: &Setting) -> String {
    let name = setting.name.replace('_', "-").replace("ignore-", "no-");
    match &setting.value {
        Value::Any | Value::Switch(true) => format!("--{name}"),
        Value::Switch(false) => format!("--no-{name}"),
        value => format!("--{name} {value}"),
    }
}
