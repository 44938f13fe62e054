//! The page's files, compiled into the binary.

use axum::http::{StatusCode, Uri, header};
use axum::response::IntoResponse;

use crate::refusal::Refusal;

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = embed![
    "actions.js",
    "address.js",
    "api.js",
    "controls.css",
    "dom.js",
    "edges/board.js",
    "edges/game.js",
    "edges/geometry.js",
    "edges/hand.js",
    "edges/layout.js",
    "edges/panel.js",
    "flood/board.js",
    "flood/bookmark.js",
    "flood/game.js",
    "flood/panel.js",
    "flood/par.js",
    "flood/verdict.js",
    "games.css",
    "icon.svg",
    "icons.svg",
    "index.html",
    "main.js",
    "opener.js",
    "page.css",
    "settings.js",
    "symbols.js"
];

pub async fn file(uri: Uri) -> Result<impl IntoResponse, Refusal> {
    let name = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let (_, text) = FILES
        .iter()
        .find(|(known, _)| *known == name)
        .ok_or_else(|| Refusal(StatusCode::NOT_FOUND, "there is no such page".into()))?;
    Ok(([(header::CONTENT_TYPE, media_type(name))], *text))
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    }
}
