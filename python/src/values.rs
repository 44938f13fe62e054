//! Python's values as the library takes them.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyList, PyString, PyTuple};
use serde_json::Value;
use tilewright_core::Setting;
use tilewright_library::settings::Scope;
use tilewright_library::{Game, Settings};

/// No problem nests this deeply, so a value that does holds itself.
const DEEPEST: usize = 16;

/// The settings of some keywords, which must belong to one of the groups.
pub fn settings<G: Game>(groups: &[Scope], keywords: &Bound<PyDict>) -> PyResult<Settings> {
    let mut settings = Settings::default();
    for (name, value) in keywords {
        let name = name.to_string();
        if !Settings::names::<G>(groups).any(|known| known == name) {
            let known = Settings::names::<G>(groups).collect::<Vec<_>>().join(", ");
            let cause = format!("unexpected keyword argument '{name}'; those here are {known}");
            return Err(PyTypeError::new_err(cause));
        }
        let given = json(&value).unwrap_or_else(|_| value.to_string().into());
        let spell = |_: &Setting| format!("{name} is {value:?}");
        let set = settings.set::<G>(groups, &name, &given);
        set.map_err(|error| PyValueError::new_err(error.note().spelled(spell)))?;
    }
    Ok(settings)
}

/// Numbers, strings, lists, dicts and arrays, as JSON has them.
pub fn json(value: &Bound<PyAny>) -> PyResult<Value> {
    nested(value, 0)
}

fn nested(value: &Bound<PyAny>, depth: usize) -> PyResult<Value> {
    let inner = |value: &Bound<PyAny>| nested(value, depth + 1);
    if depth > DEEPEST {
        Err(PyValueError::new_err("a list holds itself"))
    } else if value.is_none() {
        Ok(Value::Null)
    } else if let Ok(switch) = value.cast::<PyBool>() {
        Ok(switch.is_true().into())
    } else if let Ok(text) = value.cast::<PyString>() {
        Ok(text.to_cow()?.into())
    } else if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        let item = |(place, item): (usize, PyResult<_>)| {
            inner(&item?).map_err(|e| within(value, place, e))
        };
        value.try_iter()?.enumerate().map(item).collect()
    } else if let Ok(dict) = value.cast::<PyDict>() {
        dict.iter().map(|(key, value)| Ok((key.to_string(), inner(&value)?))).collect()
    } else if let Ok(number) = value.cast::<PyFloat>() {
        let number = serde_json::Number::from_f64(number.value());
        number.map(Value::Number).ok_or_else(|| no_number(value))
    } else if value.hasattr("tolist")? {
        inner(&value.call_method0("tolist")?)
    } else {
        let whole = value.extract::<i64>().map(Value::from);
        whole.or_else(|_| value.extract::<u64>().map(Value::from)).map_err(|_| no_number(value))
    }
}

/// Says where in a list a fault lies, by Python's own indices.
fn within(list: &Bound<PyAny>, place: usize, error: PyErr) -> PyErr {
    let cause = error.value(list.py()).to_string();
    PyValueError::new_err(format!(
        "[{place}]{}{cause}",
        if cause.starts_with('[') { "" } else { ": " }
    ))
}

fn no_number(value: &Bound<PyAny>) -> PyErr {
    PyValueError::new_err(format!("{value:?} is not a number within the limits"))
}
