//! One line on a terminal that shows how long work is getting on.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use tilewright_library::Score;
use tilewright_library::words::{clock, thousands};

/// Work that is over sooner than this shows nothing.
const QUIET: Duration = Duration::from_millis(400);
pub const REDRAW: Duration = Duration::from_millis(100);
const BAR_WIDTH: usize = 24;
const ERASE_LINE: &str = "\r\x1b[K";

/// The cost and the bound of a lone search, which it posts as they improve.
#[derive(Clone, Default)]
pub struct Best(Arc<Mutex<Option<(u64, u64)>>>);

impl Best {
    pub fn post(&self, Score { cost, lower_bound, .. }: Score) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some((cost, lower_bound));
    }

    fn get(&self) -> Option<(u64, u64)> {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Progress {
    visible: bool,
    started: Instant,
    next_draw: Instant,
    on_screen: bool,
    done: usize,
    /// How many of those were done by an earlier run, and say nothing about the pace.
    skipped: usize,
    total: Option<usize>,
    best: Best,
}

impl Progress {
    /// Whether anyone would see it.
    pub fn is_visible() -> bool {
        io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
    }

    pub fn new(total: Option<usize>) -> Self {
        let started = Instant::now();
        Self {
            visible: Self::is_visible(),
            started,
            next_draw: started + QUIET,
            on_screen: false,
            done: 0,
            skipped: 0,
            total,
            best: Best::default(),
        }
    }

    /// Where the search should post its best, if it is the only one and is being watched.
    pub fn best(&self) -> Option<Best> {
        (self.visible && self.total == Some(1)).then(|| self.best.clone())
    }

    pub fn advance(&mut self) {
        self.done += 1;
    }

    /// Leaves the latest step out of the pace.
    pub fn discount(&mut self) {
        self.skipped += 1;
    }

    pub fn is_due(&self) -> bool {
        self.visible && Instant::now() >= self.next_draw
    }

    pub fn draw(&mut self) {
        // A line that wrapped could not be erased.
        let size = terminal_size::terminal_size_of(io::stderr());
        let width = size.map_or(usize::MAX, |(width, _)| usize::from(width.0).saturating_sub(1));
        let line: String = self.line(self.started.elapsed()).chars().take(width).collect();
        drop(io::stderr().write_all(format!("{ERASE_LINE}{line}").as_bytes()));
        self.on_screen = true;
        self.next_draw = Instant::now() + REDRAW;
    }

    pub fn erase(&mut self) {
        if std::mem::take(&mut self.on_screen) {
            drop(io::stderr().write_all(ERASE_LINE.as_bytes()));
        }
    }

    fn line(&self, elapsed: Duration) -> String {
        let (done, time) = (thousands(self.done), clock(elapsed));
        match (self.total, self.best.get()) {
            (_, Some((cost, bound))) => {
                format!(
                    "Searching for {time}: best {}, bound {}",
                    thousands(cost),
                    thousands(bound)
                )
            }
            (Some(..=1), _) => format!("Searching for {time}"),
            (None, _) => format!("{done} done in {time}"),
            (Some(total), _) => {
                let filled = (BAR_WIDTH * self.done / total).min(BAR_WIDTH);
                let bar = "█".repeat(filled) + &"░".repeat(BAR_WIDTH - filled);
                format!(
                    "{bar} {done} of {} in {time}{}",
                    thousands(total),
                    self.left(elapsed, total)
                )
            }
        }
    }

    fn left(&self, elapsed: Duration, total: usize) -> String {
        let (paced, left) = (self.done - self.skipped, total.saturating_sub(self.done));
        if paced == 0 {
            return String::new();
        }
        format!(", {} left", clock(elapsed.mul_f64(left as f64 / paced as f64)))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.erase();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_goes_by_the_pace_of_this_run() {
        let mut progress = Progress::new(Some(2000));
        (progress.done, progress.skipped) = (1000, 900);
        let line = progress.line(Duration::from_secs(10));
        assert_eq!(line, "████████████░░░░░░░░░░░░ 1,000 of 2,000 in 10 s, 1 min 40 s left");
    }
}
