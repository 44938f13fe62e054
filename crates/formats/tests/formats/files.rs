//! Files for the format tests of both games: saved in every way, mangled, or from outside.

use std::io::{Cursor, Read};

use tilewright_core::random::Random;

pub use crate::data::outside;

/// Bytes as a reader takes them.
pub fn input(bytes: impl AsRef<[u8]>) -> Cursor<Vec<u8>> {
    Cursor::new(bytes.as_ref().to_vec())
}

/// An input that repeats `piece` for ever after `head`.
pub fn endless(head: &str, piece: &str) -> impl Read + Send + use<> {
    struct Cycle(Vec<u8>, usize);
    impl Read for Cycle {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            let count = (&self.0[self.1..]).read(buffer)?;
            self.1 = (self.1 + count) % self.0.len();
            Ok(count)
        }
    }
    input(head).chain(Cycle(piece.repeat(4096).into_bytes(), 0))
}

/// The text of a file in the outside data.
pub fn outside_text(path: &str) -> String {
    std::fs::read_to_string(outside(path)).unwrap()
}

/// The ways to save any text, by name.
pub fn saved(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let marked = || [0xFEFF].into_iter().chain(text.encode_utf16());
    vec![
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("CR CR LF", text.replace('\n', "\r\r\n").into()),
        ("a byte-order mark", format!("\u{FEFF}{text}").into()),
        ("UTF-16 LE", marked().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16, unmarked", marked().skip(1).flat_map(u16::to_le_bytes).collect()),
        ("UTF-16 BE", marked().flat_map(u16::to_be_bytes).collect()),
        ("no final newline", text.trim_end().into()),
        ("trailing spaces", text.replace('\n', "  \n").into()),
        ("trailing tabs", text.replace('\n', "\t\n").into()),
        ("blank lines around", format!("\n \n{text}\n\n").into()),
        ("a comment", format!("# from the club, 2024\n{text}").into()),
        ("a title", format!("Sunday puzzle\n{text}").into()),
        ("a title with numbers", format!("Puzzle 7 of 12\n\n{text}").into()),
        ("an underlined title", format!("Puzzles\n=======\n{text}").into()),
        ("a Markdown fence", format!("```\n{text}```\n").into()),
        ("Ctrl-Z", format!("{text}\x1A").into()),
    ]
}

/// The ways to save a table whose cells are spaced, by name.
pub fn saved_table(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let rows: Vec<Vec<&str>> = text.lines().map(|line| line.split(' ').collect()).collect();
    let each = |row: &dyn Fn(usize, &[&str]) -> String| -> String {
        rows.iter().enumerate().map(|(place, cells)| row(place, cells) + "\n").collect()
    };
    let header = |stem: &str| {
        (1..=rows[0].len()).map(|column| format!("{stem}{column}")).collect::<Vec<_>>().join(",")
    };
    let csv = each(&|_, cells| cells.join(","));
    let with_ids = each(&|place, cells| format!("{},{}", place + 1, cells.join(",")));
    let point = |cell: &&str| {
        if cell.parse::<i32>().is_ok() { format!("{cell}.0") } else { cell.to_string() }
    };
    let tables = [
        ("tabs", each(&|_, cells| cells.join("\t"))),
        ("semicolons", each(&|_, cells| cells.join(";"))),
        ("spaces after commas", each(&|_, cells| cells.join(", "))),
        ("aligned", each(&|_, cells| format!("  {}", cells.join("   ")))),
        ("quoted cells", each(&|_, cells| format!("\"{}\"", cells.join("\",\"")))),
        ("empty columns", each(&|_, cells| format!(",{},,", cells.join(",")))),
        ("3.0 for 3", each(&|_, cells| cells.iter().map(point).collect::<Vec<_>>().join(","))),
        ("an empty row", csv.replacen('\n', "\n,,,\n", 1)),
        ("Excel's sep line", format!("sep=,\n{csv}")),
        ("a title in a sheet", format!("Sunday puzzle,,,\n,,,\n{csv}")),
        ("rows of metadata", format!("Exported,2024-03-01\nSource,club night\n\n{csv}")),
        ("a header", format!("{}\n{csv}", header("col"))),
        ("a header and ids", format!("id,{}\n{with_ids}", header("c"))),
        ("a title, a header and ids", format!("Sunday puzzle\nID,{}\n{with_ids}", header("c"))),
        (
            "ids on the right",
            format!("{},id\n", header("c"))
                + &each(&|place, cells| format!("{},{place}", cells.join(","))),
        ),
        (
            "remarks",
            format!("{},Remarks\n", header("c"))
                + &each(&|_, cells| format!("{},checked", cells.join(","))),
        ),
        (
            "a blank line below ids",
            format!("id,{}\n{}", header("c"), with_ids.replacen('\n', "\n\n", 1)),
        ),
        ("a data frame", format!(",{}\n{with_ids}", header(""))),
        ("named rows", each(&|place, cells| format!("r{},{}", place + 1, cells.join(",")))),
        ("a MATLAB literal", format!("m = [{}];\n", text.trim_end().replace('\n', "; "))),
        ("a MATLAB block", format!("m = [ ... % rows\n{text}];\n")),
    ];
    let tables = tables.into_iter().map(|(name, text)| (name, text.into_bytes()));
    saved(text).into_iter().chain(saved(&csv)).chain(tables).collect()
}

/// Runs `check` on mangled copies of the samples. `TILEWRIGHT_FUZZ_RUNS` asks for a longer run.
pub fn fuzz(samples: &[&str], check: impl Fn(&[u8], &mut Random)) {
    let runs = std::env::var("TILEWRIGHT_FUZZ_RUNS").map_or(20_000, |runs| runs.parse().unwrap());
    for seed in 0..runs {
        let mut random = Random::new(seed);
        let mut bytes = samples[random.below(samples.len())].as_bytes().to_vec();
        for _ in 0..=random.below(4) {
            mangle(&mut bytes, samples, &mut random);
        }
        let run = std::panic::AssertUnwindSafe(|| check(&bytes, &mut random));
        assert!(std::panic::catch_unwind(run).is_ok(), "seed {seed}: {}", bytes.escape_ascii());
    }
}

fn mangle(bytes: &mut Vec<u8>, samples: &[&str], random: &mut Random) {
    #[rustfmt::skip]
    const PIECES: [&str; 36] = [
        "\n", "\n\n", "\r", " ", "\t", ",", ";", "\"", "[", "]", "{", "}", ":", "#", "@", "/", ".", "-",
        "0", "1", "3", "x", "id", "é", "🟥", "\u{301}", "\x1B[2J", "\\", "null", "1e400", "2.5", "=",
        "65536", "4294967296", "9223372036854775807", "18446744073709551616",
    ];
    let start = random.below(bytes.len() + 1);
    let end = (start + random.below(12)).min(bytes.len());
    let piece = PIECES[random.below(PIECES.len())].as_bytes();
    let other = samples[random.below(samples.len())].as_bytes();
    match random.below(8) {
        0 => bytes.truncate(start),
        1 => _ = bytes.drain(start..end),
        2 => _ = bytes.splice(start..start, bytes[start..end].to_vec()),
        3 => _ = bytes.splice(start..start, [random.bits() as u8]),
        4 => _ = bytes.splice(start..start, other[random.below(other.len())..].to_vec()),
        5 => _ = bytes.splice(start..end.min(start + 1), piece.to_vec()),
        6 => _ = bytes.splice(start..end, piece.to_vec()),
        _ => _ = bytes.splice(start..start, piece.to_vec()),
    }
}

/// Checks that a message can go to a terminal, and is of a size to be read.
pub fn check_message(message: &str) {
    assert!(!message.contains(char::is_control) && message.len() < 1000, "{message:?}");
}

/// Notes, one a line.
pub fn told(notes: &[tilewright_core::Note]) -> String {
    notes.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}
