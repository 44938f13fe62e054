//! The page's files, compiled into the binary.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::refusal::Refusal;

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embed![
    "actions.js",
    "address.js",
    "certificate.js",
    "controls.css",
    "dom.js",
    "edges/board.js",
    "edges/draft.js",
    "edges/editor.js",
    "edges/findings.js",
    "edges/game.js",
    "edges/geometry.js",
    "edges/hand.js",
    "edges/layout.js",
    "edges/panel.js",
    "edges/problems.js",
    "edges/tile.js",
    "flood/board.js",
    "flood/bookmark.js",
    "flood/correcting.js",
    "flood/deal.js",
    "flood/game.js",
    "flood/lattice.js",
    "flood/line.js",
    "flood/painter.js",
    "flood/panel.js",
    "flood/par.js",
    "flood/screenshot.js",
    "flood/share.js",
    "flood/verdict.js",
    "games.css",
    "history.js",
    "icon.svg",
    "icons.svg",
    "index.html",
    "keys.js",
    "main.js",
    "notes.js",
    "notice.js",
    "opener.js",
    "page.css",
    "settings.js",
    "solver.js",
    "storage.js",
    "symbols.js"
];

pub fn file(path: &str) -> Result<Response, Refusal> {
    let name = match path.trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let (_, text) = FILES
        .iter()
        .find(|(known, _)| *known == name)
        .ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "there is no such page"))?;
    Ok(([(header::CONTENT_TYPE, media_type(name))], *text).into_response())
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    }
}
