//! Runs every `console` block in README.md and docs/.
//!
//! `$ ` starts a command, which a trailing `\` continues. The lines below it are its standard
//! output and error together, and then `[exit N]` unless it succeeds. A line `...` stands for any
//! lines, and `[..]` for any text within one. The commands of a page share a scratch directory.

use std::fs;
use std::path::{Path, PathBuf};

use crate::shell::{Shell, workspace};

struct Example {
    line: usize,
    command: String,
    expected: Vec<String>,
}

fn pages(directory: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.flat_map(|path| if path.is_dir() { pages(&path) } else { vec![path] });
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

fn examples(page: &str) -> Vec<Example> {
    let (mut examples, mut in_block) = (Vec::<Example>::new(), false);
    for (line, text) in (1..).zip(page.lines()) {
        if text.starts_with("```") {
            in_block = text == "```console";
        } else if let Some(command) = text.strip_prefix("$ ").filter(|_| in_block) {
            examples.push(Example { line, command: command.into(), expected: Vec::new() });
        } else if in_block {
            let example = examples.last_mut().expect("a console block starts with a command");
            if example.command.ends_with('\\') {
                example.command += &format!("\n{text}");
            } else {
                example.expected.push(text.trim_end().into());
            }
        }
    }
    examples
}

fn line_matches(pattern: &str, line: &str) -> bool {
    let Some((start, rest)) = pattern.split_once("[..]") else { return pattern == line };
    line.strip_prefix(start).is_some_and(|line| {
        (0..=line.len()).any(|skip| line.get(skip..).is_some_and(|end| line_matches(rest, end)))
    })
}

fn lines_match(patterns: &[String], lines: &[&str]) -> bool {
    match patterns {
        [] => lines.is_empty(),
        [any, rest @ ..] if any == "..." => {
            (0..=lines.len()).any(|skip| lines_match(rest, &lines[skip..]))
        }
        [pattern, rest @ ..] => {
            lines.first().is_some_and(|line| line_matches(pattern, line))
                && lines_match(rest, &lines[1..])
        }
    }
}

/// What an example printed, if that is not what the page shows.
fn surprise(shell: &Shell, example: &Example) -> Option<String> {
    let ran = shell.run(&format!("exec 2>&1\n{}", example.command));
    let exit = (ran.status != Some(0)).then(|| format!("[exit {}]", ran.status.unwrap_or(-1)));
    let lines: Vec<&str> = ran.stdout.lines().map(str::trim_end).chain(exit.as_deref()).collect();
    let expects_failure = example.expected.last().is_some_and(|last| last.starts_with("[exit "));
    let is_right = exit.is_some() == expects_failure && lines_match(&example.expected, &lines);
    (!is_right).then(|| lines.join("\n"))
}

#[test]
fn the_examples_in_the_docs_print_what_they_show() {
    let (mut tried, mut failures) = (0, String::new());
    for page in [vec![workspace().join("README.md")], pages(&workspace().join("docs"))].concat() {
        let shell = Shell::new();
        for example in examples(&fs::read_to_string(&page).unwrap()) {
            tried += 1;
            if let Some(printed) = surprise(&shell, &example) {
                let Example { line, command, .. } = example;
                failures += &format!("\n{}:{line}\n$ {command}\n{printed}\n", page.display());
            }
        }
    }
    assert!(
        tried > 0 && failures.is_empty(),
        "of {tried} examples, these printed otherwise:{failures}"
    );
}

#[test]
fn an_example_that_prints_or_ends_otherwise_is_caught() {
    let page = "```console\n\
        $ echo one; echo two; echo three\no[..]e\n...\n\
        $ echo one \\\n  two\none two\n\
        $ false\n[exit 1]\n\
        $ echo one\ntwo\n\
        $ echo one; echo two\none\n\
        $ false\n...\n\
        ```";
    let shell = Shell::new();
    let caught = examples(page).into_iter().map(|example| surprise(&shell, &example).is_some());
    assert!(caught.eq([false, false, false, true, true, true]));
}
