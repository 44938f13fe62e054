//! The memory that Linux's control groups allow this process.
//!
//! Slurm and systemd put a job in a group far below the root, and a limit may stand on any group
//! above it. `sysinfo` reads only the root, up to its last release that our least Rust can build.

use std::fs::read_to_string;
use std::path::Path;

/// The lowest limit on the process's group and those above it, if there is any.
pub fn memory_limit() -> Option<u64> {
    lowest_limit(&read_to_string("/proc/self/cgroup").ok()?, |file| read_to_string(file).ok())
}

/// `groups` has a line `number:controllers:path` for each hierarchy.
fn lowest_limit(groups: &str, read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
    let files = groups.lines().filter_map(|line| {
        let (controllers, path) = line.split_once(':')?.1.split_once(":/")?;
        let (mount, name) = match controllers {
            "" => ("/sys/fs/cgroup", "memory.max"),
            _ if controllers.split(',').any(|controller| controller == "memory") => {
                ("/sys/fs/cgroup/memory", "memory.limit_in_bytes")
            }
            _ => return None,
        };
        Some(Path::new(path).ancestors().map(move |group| Path::new(mount).join(group).join(name)))
    });
    files.flatten().filter_map(|file| read(&file)?.trim().parse().ok()).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_limit_above_the_process_holds() {
        let files = [
            ("/sys/fs/cgroup/slurm/job_7/step_0/memory.max", "max\n"),
            ("/sys/fs/cgroup/slurm/job_7/memory.max", "4000\n"),
            ("/sys/fs/cgroup/slurm/memory.max", "9000\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n"),
        ];
        let read = |path: &Path| {
            files.iter().find(|(name, _)| Path::new(name) == path).map(|(_, text)| (*text).into())
        };
        assert_eq!(lowest_limit("0::/slurm/job_7/step_0\n", read), Some(4000));
        assert_eq!(lowest_limit("0::/slurm/job_8\n", read), Some(9000));
        assert_eq!(lowest_limit("5:cpu:/a\n4:memory:/docker/abc\n", read), Some(5000));
        assert_eq!(lowest_limit("0::/\n", read), None);
    }
}
