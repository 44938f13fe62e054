//! `edges prompt`: the dialogue of Teo Gelles's original program.

use std::collections::VecDeque;
use std::io::{self, BufRead, IsTerminal, Read};

use tilewright_core::batch::Batch;
use tilewright_core::{Error, Options, Result};
use tilewright_edges::{Answer, Board, MAX_VALUE, Problem, Rules, solve};
use tilewright_formats::text::quoted;

use tilewright_library::{Edges, Game};

use super::sketch::Sketch;
use crate::command::args::edges::PromptArgs;
use crate::command::args::settings;
use crate::command::console::Console;
use crate::command::output::Output;
use crate::command::status::{Outcome, Status};
use crate::command::terminal::{self, BOLD};
use crate::command::{signals, standing};

/// The dialogue starts a square at its south edge, and a tile starts at its north edge.
const SOUTH: usize = 2;
/// Room for all the values of the largest board on one line.
const MAX_LINE_BYTES: u64 = 64 << 20;

pub fn run(args: PromptArgs) -> Outcome {
    let settings = settings::<Edges>(&args.search)?;
    let mut dialogue = Dialogue { output: Output::stdout(), typed: VecDeque::new(), line: 0 };
    let tiles = dialogue.ask_for_tiles(&args.board)?;
    let problem = Problem::new(args.board, tiles, Rules::default())?;

    let mut console = Console::new(dialogue.output, Some(1));
    let work = |problem: Problem, options: &Options| (solve(&problem, options), problem);
    let options = signals::stoppable(settings.options());
    let mut batch = Batch::new(std::iter::once(problem), &options, |_| 0, work);
    let Some((answer, problem)) = console.next(&mut batch)? else { return Ok(Status::Interrupted) };
    let text = describe(&problem, &answer, &console.output);
    console.line(text)?;
    console.finish().map(|()| Status::Answered)
}

struct Dialogue {
    output: Output,
    /// The rest of the last line, which may hold several values.
    typed: VecDeque<String>,
    line: usize,
}

impl Dialogue {
    fn ask_for_tiles(&mut self, board: &Board) -> Outcome<Vec<Vec<i32>>> {
        let ask_for_tile = |tile| {
            let spaces = (1..=board.sides()).map(|space| self.ask(tile, space));
            let mut edges = spaces.collect::<Outcome<Vec<_>>>()?;
            edges.rotate_right(if board.sides() == 4 { SOUTH } else { 0 });
            Ok(edges)
        };
        (1..=board.cells()).map(ask_for_tile).collect()
    }

    fn ask(&mut self, tile: usize, space: usize) -> Outcome<i32> {
        let is_typed = io::stdin().is_terminal();
        loop {
            // A terminal ends the line when it echoes the value.
            let end = if is_typed && self.typed.is_empty() { " " } else { "\n" };
            self.output.write(format!("Enter Value For Tile {tile}, Space {space}:{end}"))?;
            self.output.flush()?;
            let place = format!("tile {tile}, space {space}");
            let word = self.next_word(is_typed)?;
            let word = word.ok_or_else(|| Error::new(format!("the input ended before {place}")))?;
            match value(&word) {
                Ok(value) => return Ok(value),
                Err(cause) if is_typed => terminal::error(cause),
                Err(cause) => {
                    let error = Error::new(format!("{place}: {cause}")).at_line(self.line);
                    return Err(error.in_file("standard input").into());
                }
            }
            self.typed.clear();
        }
    }

    /// The next value as it was written. On a terminal, an empty line is a bad value.
    fn next_word(&mut self, is_typed: bool) -> Result<Option<String>> {
        while self.typed.is_empty() {
            let mut line = Vec::new();
            if io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? == 0 {
                return Ok(None);
            }
            self.line += 1;
            let line = String::from_utf8_lossy(&line);
            self.typed =
                line.trim_start_matches('\u{feff}').split_whitespace().map(String::from).collect();
            if is_typed && self.typed.is_empty() {
                return Ok(Some(String::new()));
            }
        }
        Ok(self.typed.pop_front())
    }
}

fn value(word: &str) -> Result<i32, String> {
    let number =
        tilewright_formats::text::natural(word).ok().and_then(|number| number.try_into().ok());
    let value = number.filter(|&value| value <= MAX_VALUE);
    value.ok_or_else(|| format!("{} is not a whole number from 0 to 1,000,000,000", quoted(word)))
}

fn describe(problem: &Problem, answer: &Answer, output: &Output) -> String {
    let paint = output.paint();
    let sketch = Sketch { problem, layout: &answer.layout, tile_name: letters, paint };
    let layout = sketch.describe(output.width()).join("\n");
    let standing = standing::of_score(Edges::score(answer), paint);
    let score = format!("Score: {}", answer.cost);
    format!("\n{layout}\nThis layout is {standing}.\n{}", paint.styled(BOLD, score))
}

/// `a` to `z`, then `aa`, `ab` and so on.
fn letters(tile: usize) -> String {
    let last = char::from(b'a' + (tile % 26) as u8);
    if tile < 26 { last.into() } else { format!("{}{last}", letters(tile / 26 - 1)) }
}
