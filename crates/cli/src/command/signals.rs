//! Ctrl-C, and the signals with which a scheduler or a closing terminal stops a job.
//!
//! A command that has something to save makes its options [`stoppable`], and ends in its own time.
//! Any other ends at once, and so does one that is signalled again.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use tilewright_core::{Cancel, Options};

use super::status::Status;

/// One signal can arrive twice, as when `timeout` signals both a process and its group.
const ECHO: Duration = Duration::from_millis(500);

static SWITCH: OnceLock<Cancel> = OnceLock::new();

/// Takes over the signals for this process. `tidy` is called before one ends it at once.
pub fn listen(tidy: fn()) {
    let mut first = None;
    system::on_signal(move || match SWITCH.get() {
        Some(switch) if first.get_or_insert_with(Instant::now).elapsed() < ECHO => switch.cancel(),
        _ => {
            tidy();
            pass_on();
            std::process::exit(Status::Interrupted as i32)
        }
    });
}

/// The options with the switch that a signal throws from now on, in place of ending the process.
pub fn stoppable(mut options: Options) -> Options {
    options.cancel = SWITCH.get_or_init(Cancel::default).clone();
    options
}

/// Whether a signal has thrown the switch.
pub fn interrupted() -> bool {
    SWITCH.get().is_some_and(Cancel::is_cancelled)
}

pub use system::pass_on;

#[cfg(unix)]
mod system {
    use std::sync::OnceLock;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;

    /// The first signal that came, other than Ctrl-C.
    static FATAL: OnceLock<i32> = OnceLock::new();

    pub fn on_signal(mut handle: impl FnMut() + Send + 'static) {
        let wanted = [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
        // Where the signals are not ours to take, they keep the meaning that they have.
        let Ok(mut signals) = Signals::new(wanted) else { return };
        std::thread::spawn(move || {
            for signal in &mut signals {
                if signal != SIGINT {
                    FATAL.get_or_init(|| signal);
                }
                handle();
            }
        });
    }

    /// Dies by the signal that stopped the work, so that whoever sent it sees that it did.
    pub fn pass_on() {
        drop(FATAL.get().map(|&signal| signal_hook::low_level::emulate_default_handler(signal)));
    }

    /// Whether our parent had the signal ignored, as `nohup` does.
    #[allow(unsafe_code, reason = "no safe call reads a signal's action without changing it")]
    fn is_ignored(signal: i32) -> bool {
        // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &raw mut action);
            action.sa_sigaction == libc::SIG_IGN
        }
    }
}

#[cfg(not(unix))]
mod system {
    pub fn on_signal(handle: impl FnMut() + Send + 'static) {
        drop(ctrlc::set_handler(handle));
    }

    /// Only Unix has deaths by a signal.
    pub fn pass_on() {}
}
