//! A scratch directory with a copy of `examples/`, and a shell that has `tilewright` on its path.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use serde_json::Value;
use signal_hook::consts::{SIGHUP, SIGINT};
use signal_hook::flag::register_conditional_default;
use tempfile::TempDir;

/// Makes a board that no machine proves while a test waits.
pub const HARD_BOARD: &str =
    "tilewright flood generate --size 60x60 --colours 9 --seed 1 --format lines";

pub fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub struct Shell(TempDir);

impl Shell {
    pub fn new() -> Self {
        // Under `nohup`, or in the background, commands would inherit the ignoring of a signal.
        static HANDLED: Once = Once::new();
        HANDLED.call_once(|| {
            for signal in [SIGINT, SIGHUP] {
                register_conditional_default(signal, Arc::new(true.into())).unwrap();
            }
        });
        let shell = Self(TempDir::new().unwrap());
        shell.run(&format!("cp -R '{}/examples' .", workspace().display())).ok();
        shell
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, script: &str) -> Command {
        let binaries = Path::new(env!("CARGO_BIN_EXE_tilewright")).parent().unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(&self.0).stdin(Stdio::null());
        command.env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()));
        for variable in ["NO_COLOR", "CLICOLOR_FORCE", "COLORTERM", "COLUMNS"] {
            command.env_remove(variable);
        }
        command
    }

    pub fn run(&self, script: &str) -> Ran {
        Ran::new(script, self.command(script).output().unwrap())
    }

    /// Starts one command, with pipes to all three of its streams.
    pub fn spawn(&self, line: &str) -> Running {
        let mut command = self.command(&format!("exec {line}"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Running(Some(command.spawn().unwrap()))
    }

    /// Waits until a file has this many whole lines.
    pub fn wait_for_lines(&self, name: &str, lines: usize) {
        let text = || fs::read_to_string(self.path(name)).unwrap_or_default();
        wait_until(|| text().matches('\n').count() >= lines);
    }
}

pub fn wait_until(condition: impl Fn() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(300), "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// A command that is killed if its test fails.
pub struct Running(Option<Child>);

impl Running {
    pub fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    pub fn send(&mut self, name: &str) {
        let kill = format!("kill -{name} {}", self.child().id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Sends a signal, and waits for the end with standard input still open.
    pub fn signal(mut self, name: &str) -> Ran {
        self.send(name);
        let _still_open = self.child().stdin.take();
        self.finish()
    }

    pub fn finish(mut self) -> Ran {
        Ran::new("the command", self.0.take().unwrap().wait_with_output().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            drop((child.kill(), child.wait()));
        }
    }
}

#[derive(Debug)]
pub struct Ran {
    script: String,
    pub status: Option<i32>,
    pub signal: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    fn new(script: &str, output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        let (status, signal) = (output.status.code(), output.status.signal());
        Self { script: script.into(), status, signal, stdout, stderr }
    }

    /// The standard output of a command that ended with this status.
    #[track_caller]
    pub fn exits(&self, status: i32) -> String {
        assert_eq!(self.status, Some(status), "{}\n{}{}", self.script, self.stdout, self.stderr);
        self.stdout.clone()
    }

    #[track_caller]
    pub fn ok(&self) -> String {
        self.exits(0)
    }

    /// The standard output of a command that was refused for this cause.
    #[track_caller]
    pub fn refused(&self, cause: &str) -> String {
        assert!(
            self.stderr.contains(cause),
            "{}\n{cause:?} is not in {:?}",
            self.script,
            self.stderr
        );
        self.exits(2)
    }

    #[track_caller]
    pub fn records(&self) -> Vec<Value> {
        records(&self.ok())
    }
}

pub fn records(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// One number of every record.
pub fn column(records: &[Value], key: &str) -> Vec<u64> {
    records.iter().map(|record| record[key].as_u64().unwrap()).collect()
}
