//! Drawing, and reading screenshots.

mod drawing;
mod games;
mod outside;
mod screenshots;
