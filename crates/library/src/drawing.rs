//! What the settings mean for a picture.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use tilewright_core::{Error, Result, Setting, Value};
use tilewright_pictures::{Format, Paper, Style};

use crate::Settings;
use crate::settings::about;
use crate::settings::values::Pictures;

const EXTENSIONS: [&str; 6] = ["png", "jpg", "jpeg", "webp", "gif", "bmp"];

/// Refuses settings that can't give a picture in this format, so that no search is wasted.
pub fn check(settings: &Settings, format: Format) -> Result<()> {
    with_style(settings, |style| style.check(format))
}

pub(crate) fn with_style<T>(
    settings: &Settings,
    draw: impl FnOnce(&Style) -> Result<T>,
) -> Result<T> {
    let files = settings.pictures.as_ref().map(|pictures| match pictures {
        Pictures::Files(files) => Ok(Cow::Borrowed(files)),
        Pictures::Folder(folder) => files_in(folder)
            .map(Cow::Owned)
            .map_err(|error| Error::from(error).in_file(folder.display().to_string())),
    });
    let files = files.transpose()?;
    let paper = settings.paper.as_deref().map(str::parse::<Paper>).transpose();
    draw(&Style {
        steps: settings.steps.unwrap_or(false),
        pace: settings.pace,
        cut_out: settings.cut_out.unwrap_or(false),
        tile_size: settings.tile_size,
        paper: paper.map_err(|error| about(Setting::new("paper", Value::Any), error.cause()))?,
        pictures: files.as_deref(),
        seed: settings.options().seed,
    })
}

/// The pictures in a folder, by their names without the extension.
fn files_in(folder: &Path) -> std::io::Result<BTreeMap<String, Vec<u8>>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| {
        path.extension().is_some_and(|own| EXTENSIONS.iter().any(|e| own.eq_ignore_ascii_case(e)))
    });
    paths.sort();
    let name = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    paths.iter().map(|path| Ok((name(path), fs::read(path)?))).collect()
}
