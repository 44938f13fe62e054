//! The binary, run from a shell as users run it.

#![cfg(unix)]

mod batches;
mod certificates;
mod checkpoint;
#[path = "../../../../tests/data.rs"]
mod data;
mod docs;
mod edges;
mod faults;
mod flood;
mod jobs;
mod levels;
mod limits;
mod matching;
mod outside;
mod pictures;
mod released;
mod resume;
mod shell;
mod verify;
