//! The stable hash that ties an answer to its problem.
//!
//! Answer files hold it, so neither the algorithm nor what a game feeds it may change.

use xxhash_rust::xxh3::Xxh3Default;

/// A hash of numbers and bytes that is the same on every machine.
#[derive(Clone, Default)]
pub struct Fingerprint(Xxh3Default);

impl Fingerprint {
    /// Adds a number.
    pub fn number(&mut self, number: i64) -> &mut Self {
        self.0.update(&number.to_le_bytes());
        self
    }

    /// Adds bytes after their length, so that neighbouring fields cannot run together.
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.number(bytes.len() as i64).0.update(bytes);
        self
    }

    /// The hash, as 16 hexadecimal digits.
    pub fn finish(&self) -> String {
        format!("{:016x}", self.0.digest())
    }
}
