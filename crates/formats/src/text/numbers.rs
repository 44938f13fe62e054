//! Whole numbers, however a spreadsheet or NumPy has spelled them.

use tilewright_core::{Error, Result};

use super::output::quoted;

/// Up to here, a float holds every whole number exactly.
const LARGEST: f64 = (1u64 << 53) as f64;

/// Whether the text is a number, whole or not.
pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) || float(text).is_some()
}

/// The value of `3`, `03`, `+3`, `3.0`, `3,0` or `3e0`.
pub fn integer(text: &str) -> Result<i64> {
    if let Ok(value) = text.parse() {
        return Ok(value);
    }
    let fault = match float(text) {
        None if text.is_empty() => return Err(Error::new("a value is missing")),
        None => "is not a number",
        Some(_) if text.split_once(',').is_some_and(|(_, decimals)| decimals.len() == 3) => {
            "could have decimals or thousands: write it without the comma"
        }
        Some(value) if value.abs() > LARGEST => "is too large",
        Some(value) if value.fract() != 0.0 => "is not a whole number",
        Some(value) => return Ok(value as i64),
    };
    Err(Error::new(format!("{} {fault}", quoted(text))))
}

/// Whether a number such as `1.000` would be a thousand where the comma marks decimals.
pub fn could_be_thousands(text: &str) -> bool {
    let whole = text.strip_suffix(".000").map(|whole| whole.trim_start_matches(['-', '+']));
    whole.is_some_and(|whole| (1..=3).contains(&whole.len()) && !whole.starts_with('0'))
}

/// The value of an [`integer`] that is not negative.
pub fn natural(text: &str) -> Result<usize> {
    let value = integer(text)?;
    usize::try_from(value).map_err(|_| Error::new(format!("{value} is negative")))
}

fn float(text: &str) -> Option<f64> {
    // Rust would also parse `inf` and `NaN`.
    if !text.ends_with(|last: char| last.is_ascii_digit() || last == '.') {
        return None;
    }
    text.parse().ok().or_else(|| text.contains(',').then(|| text.replace(',', ".").parse().ok())?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_have_many_spellings() {
        for text in ["3", "03", "+3", "3.", "3.0", "3,00", "3.000000000000000000e+00", "30E-1"] {
            assert_eq!(integer(text), Ok(3), "{text}");
        }
    }

    #[test]
    fn nothing_is_rounded_or_guessed() {
        let cause = |text| integer(text).unwrap_err().to_string();
        assert_eq!(cause("2.5"), "\"2.5\" is not a whole number");
        assert_eq!(cause("NaN"), "\"NaN\" is not a number");
        assert_eq!(cause("1e400"), "\"1e400\" is too large");
        assert!(cause("1,000").contains("decimals or thousands"));
    }
}
