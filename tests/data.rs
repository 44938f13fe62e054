//! Where every crate's tests find the outside data, which is no part of the project.

use std::path::{Path, PathBuf};

/// A path in the directory that `TILEWRIGHT_DATA` names, or else in `../shared/data`.
pub fn outside(path: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let data = std::env::var_os("TILEWRIGHT_DATA").unwrap_or("../shared/data".into());
    let path = root.join(data).join(path);
    path.canonicalize()
        .unwrap_or_else(|_| panic!("{} is missing: set TILEWRIGHT_DATA", path.display()))
}
