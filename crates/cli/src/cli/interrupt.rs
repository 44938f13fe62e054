//! Ctrl-C.
//!
//! A command that has something to save asks for the switch, and ends in its own time. Any other
//! ends at once, and so does one whose user presses again.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use tilewright_core::Cancel;

use super::status::Status;

/// One press can arrive twice, as when `timeout` signals both a process and its group.
const ECHO: Duration = Duration::from_millis(500);

static SWITCH: OnceLock<Cancel> = OnceLock::new();

/// Takes over Ctrl-C for this process.
pub fn listen() {
    let mut first_press = None;
    // Where the signal is not ours to take, it keeps the meaning that it has.
    drop(ctrlc::set_handler(move || match SWITCH.get() {
        Some(switch) if first_press.get_or_insert_with(Instant::now).elapsed() < ECHO => {
            switch.cancel();
        }
        _ => std::process::exit(Status::Interrupted as i32),
    }));
}

/// The switch that Ctrl-C throws from now on, in place of ending the process.
pub fn switch() -> Cancel {
    SWITCH.get_or_init(Cancel::default).clone()
}

/// Whether Ctrl-C has thrown the switch.
pub fn happened() -> bool {
    SWITCH.get().is_some_and(Cancel::is_cancelled)
}
