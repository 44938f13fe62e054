//! The limits on input and on memory. These read what Linux knows of a process.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Write};
use std::thread;

use crate::shell::{Running, Shell};

/// No more than 96 MB can be allocated. Threads are few, since their stacks count.
const CAPPED: &str = "ulimit -d 98304; tilewright";

/// The most memory held so far, less the program's own file, which a test build has too much of.
fn peak_bytes(running: &mut Running) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", running.child().id())).unwrap();
    let bytes = |key: &str| {
        let size = status.lines().find_map(|line| line.strip_prefix(key)).unwrap();
        size.trim_end_matches("kB").trim().parse::<u64>().unwrap() << 10
    };
    bytes("VmHWM:") - bytes("RssFile:")
}

#[test]
fn input_past_a_limit_is_refused_under_a_cap_on_memory() {
    let shell = Shell::new();
    let colours = Vec::from_iter((0..256).map(|colour| colour.to_string())).join(" ");
    shell.write("colours.txt", format!("{colours}\n{colours}\n"));
    shell.write("header.txt", "100000 100000 6\n1 2 3\n");
    shell.write("cells.json", r#"{"r":1000000,"c":1000000,"tiles":[[1,2,3,4]]}"#);
    shell.write("seams.json", r#"{"cells":4000000000,"seams":[],"tiles":[[1,2,3]]}"#);
    shell.write("edges.json", format!(r#"{{"cells":1,"seams":[],"tiles":[{:?}]}}"#, [1; 17]));
    shell.write("value.json", r#"{"r":1,"c":1,"tiles":[[1,2,3,1000000001]]}"#);
    // The header of a PNG of 60,000 by 60,000 pixels, and the start of its data.
    let header =
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\xea\x60\0\0\xea\x60\x08\x02\0\0\0\x0f\xb0\xe2\x15";
    shell.write("huge.png", [&header[..], b"\0\0\0\x10IDAT"].concat());
    let refusals = [
        ("flood solve 65536x65536:0,1", "4,000,000 cells"),
        ("flood solve header.txt --input-format ufpr", "4,000,000 cells"),
        ("flood generate --size 99999x99999 --colours 6", "4,000,000 cells"),
        ("flood solve colours.txt --input-format grid", "255 colours"),
        ("flood solve huge.png", "50 megapixels"),
        ("edges solve cells.json", "250,000"),
        ("edges solve seams.json", "250,000"),
        ("edges generate --board hex:99999", "250,000"),
        ("edges solve edges.json", "16"),
        ("edges solve value.json", "1,000,000,000"),
    ];
    for (command, limit) in refusals {
        shell.run(&format!("{CAPPED} {command} -j 2")).refused(limit);
    }
}

#[test]
fn input_that_only_grows_past_a_limit_is_refused_under_a_cap_on_memory() {
    let shell = Shell::new();
    let feeds = [
        ("yes 1234 | tr -d '\\n'", "flood"),
        ("yes 12345123451234512345 | head -250000", "flood"),
        ("yes '1 2 3 4'", "edges"),
    ];
    for (feed, game) in feeds {
        shell
            .run(&format!("{feed} | (ulimit -d 262144; tilewright {game} solve - -j 2)"))
            .refused("limit");
    }
}

/// The most memory that a run has held after a tenth of some boards, and after all of them.
fn peaks_over(boards: usize) -> (u64, u64) {
    let shell = Shell::new();
    let mut solver = shell.spawn("tilewright flood solve - --format lines --fast -j 2");
    let mut input = solver.child().stdin.take().unwrap();
    let feeder = thread::spawn(move || {
        // A few more, since a reader may look ahead. The pipe stays open, and so the process lives.
        input.write_all("3x2:012120,3\n".repeat(boards + 100).as_bytes()).unwrap();
        input
    });
    let mut answers = BufReader::new(solver.child().stdout.take().unwrap()).lines();
    let mut peak_after = |count| {
        assert_eq!(answers.by_ref().take(count).count(), count);
        peak_bytes(&mut solver)
    };
    let peaks = (peak_after(boards / 10), peak_after(boards - boards / 10));
    drop(feeder.join());
    solver.finish().ok();
    peaks
}

#[test]
#[ignore = "takes a while"]
fn a_million_boards_stream_in_constant_memory() {
    let (early, late) = peaks_over(1_000_000);
    assert!(late < early + (16 << 20), "the peak grew from {early} to {late} bytes");
}

#[test]
fn a_search_that_memory_narrows_ends_within_the_limit() {
    let shell = Shell::new();
    shell.run("tilewright flood generate --size 30x30 --colours 9 --seed 1 -o board.txt").ok();
    let flags = "--memory-limit 32M --time-limit none -j 2 --format json";
    let mut solver = shell.spawn(&format!("tilewright flood solve board.txt - {flags}"));
    let answer =
        BufReader::new(solver.child().stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let peak = peak_bytes(&mut solver);
    assert!(answer.contains(r#""optimal":false"#), "{answer}");
    assert!(peak <= (32 << 20) * 11 / 10, "the peak was {peak} bytes");
}

#[test]
#[cfg(target_os = "linux")]
fn many_threads_fit_a_capped_address_space() {
    let solve = "tilewright flood solve - -j 32 --format json";
    let script = format!("ulimit -v 1000000; head -200 examples/tiles.txt | {solve}");
    assert_eq!(Shell::new().run(&script).records().len(), 200);
}
