//! Other people's files, and what is known of them.

use tilewright_core::Options;
use tilewright_flood::{Problem, Start, solve, verify};
use tilewright_formats::flood::{ReadOptions, read};
use tilewright_formats::flood::{read_answers, write};

use super::{problem, problems, read_all, sizes};
use crate::files::{input, outside, outside_text};
use crate::unhurried;

fn text(path: &str) -> String {
    outside_text(&format!("flood/outside/{path}"))
}

fn names(folder: &str) -> Vec<String> {
    let entries = outside(&format!("flood/outside/{folder}")).read_dir().unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

fn optimum(problem: &Problem) -> u64 {
    let mut options = Options::default();
    options.time_limit = None;
    solve(problem, &options).lower_bound
}

fn replay(problem: &Problem, answers: &str) -> u64 {
    let claim = read_answers(input(answers)).unwrap().next_for(problem).unwrap().unwrap();
    verify(problem, &claim.moves(problem).unwrap()).unwrap()
}

#[test]
#[ignore = "reads outside data"]
fn the_sets_of_lines_are_read_without_a_note_and_written_back() {
    for set in
        ["tiles", "b10c15", "b10c35", "b12c12", "b14c8", "b18c6", "b19c6-centre", "b24c4", "b24c6"]
    {
        let text = outside_text(&format!("flood/{set}.txt"));
        let (boards, notes) = read_all(&text, None);
        let written = boards.into_iter().map(|board| write::line(&board.unwrap()).unwrap());
        assert!(written.eq(text.lines()) && notes.is_empty(), "{set}: {notes}");
    }
}

#[test]
#[ignore = "reads outside data"]
fn the_entries_to_the_challenge_replay() {
    let boards = problems(&outside_text("flood/tiles.txt"));
    for (total, unfinished) in [(20_195, 0), (24_490, 610)] {
        let mut answers =
            read_answers(input(outside_text(&format!("flood/entry-{total}.txt")))).unwrap();
        let mut fails = |board: &&Problem| {
            verify(board, &answers.next_for(board).unwrap().unwrap().moves(board).unwrap()).is_err()
        };
        assert_eq!(boards.iter().filter(&mut fails).count(), unfinished);
        assert_eq!((answers.next().is_none(), answers.total()), (true, Some(total)));
    }
}

#[test]
#[ignore = "reads outside data"]
fn ufpr() {
    for (name, cost) in [("exemplo_mapa_5_5_4.txt", 6), ("teste.in", 5)] {
        assert_eq!(optimum(&problem(&text(&format!("ufpr/{name}")))), cost);
    }
    for (size, cost) in [("30_30_10", 75), ("100_100_10", 293)] {
        let board = problem(&text(&format!("ufpr/exemplo_mapa_{size}.txt")));
        assert_eq!(replay(&board, &text(&format!("ufpr/exemplo_solucao_{size}.txt"))), cost);
    }
    for (name, warns) in
        [("100x100-20c.txt", false), ("entrada.txt", false), ("100x100x50.in", true)]
    {
        let text = text(&format!("ufpr/{name}"));
        assert_eq!(sizes(&text, None), ["100x100"]);
        assert_eq!(read_all(text, None).1.contains("holds colour 51"), warns);
    }
}

#[test]
#[ignore = "reads outside data"]
fn manteuffel() {
    let names = names("manteuffel/99problems");
    assert_eq!(names.len(), 99);
    for name in names {
        let text = text(&format!("manteuffel/99problems/{name}"));
        assert_eq!(sizes(&text, None), [name[..5].replace('_', "x")]);
        if name.starts_with("12_12_06") {
            assert_eq!(optimum(&problem(&text)).to_string(), text.lines().last().unwrap().trim());
        }
    }
    assert_eq!(optimum(&problem(&text("manteuffel/comment-example.txt"))), 4);
}

#[test]
#[ignore = "reads outside data"]
fn tatham() {
    let (ids, table) = (text("tatham/ids.txt"), text("tatham/ids.tsv"));
    let games = problems(&ids);
    assert_eq!(games.len(), 21);
    for ((game, id), row) in games.iter().zip(ids.lines()).zip(table.lines().skip(1)) {
        assert_eq!(write::tatham(game, game.moves_left().unwrap()).unwrap(), id);
        if let Ok(cost) = row.rsplit('\t').next().unwrap().parse::<u64>() {
            assert_eq!(optimum(game), cost, "{id}");
        }
    }
    let save = |name| problem(&text(&format!("tatham/{name}.sav")));
    assert_eq!(save("fresh"), games[0]);
    assert_eq!(optimum(&save("icon")), 6);
    let played = text("tatham/played.sav");
    let description =
        played.lines().find(|line| line.starts_with("DESC")).unwrap().rsplit(':').next();
    let start = problem(&format!("12x12:{}", description.unwrap()));
    for (name, moves) in [("played", "410234"), ("undone", "4102"), ("restart-solve", "4")] {
        let moves =
            read_answers(input(moves)).unwrap().next().unwrap().unwrap().moves(&start).unwrap();
        assert_eq!(save(name), start.play(&moves).unwrap(), "{name}");
    }
}

#[test]
#[ignore = "reads outside data"]
fn colorfill() {
    assert_eq!(sizes(&text("colorfill/14x14-fresh.txt"), None), ["14x14"]);
    assert_eq!(optimum(&problem(&text("colorfill/9x6-centre-played.txt"))), 3);
    assert_eq!(optimum(&problem(&text("colorfill/7x10-topright-undone.txt"))), 11);
}

#[test]
#[ignore = "reads outside data"]
fn kami() {
    let mut options = ReadOptions::default();
    options.free = true;
    for (folder, count, size) in [("levels", 72, "10x16"), ("portrait", 17, "16x10")] {
        let read = names(&format!("kami/{folder}"))
            .into_iter()
            .map(|name| read_all(text(&format!("kami/{folder}/{name}")), None));
        let is_plain = |(problems, notes): &(Vec<_>, String)| match &problems[..] {
            [Ok(level)] => notes.is_empty() && sizes(&write::grid(level).unwrap(), None) == [size],
            _ => false,
        };
        assert_eq!(read.filter(is_plain).count(), count);
    }
    let solutions = names("kami/solutions");
    assert_eq!(solutions.len(), 62);
    for name in solutions {
        let level = name.strip_prefix("solution-").unwrap();
        let board =
            read(input(text(&format!("kami/levels/{level}"))), &options).unwrap().next().unwrap();
        let moves = replay(&board.unwrap(), &text(&format!("kami/solutions/{name}")));
        assert!(level.ends_with(&format!("-{moves}.txt")), "{level}");
    }
}

#[test]
#[ignore = "reads outside data"]
fn grids_with_blank_lines_between_them() {
    let mut options = ReadOptions::default();
    options.start = Some(Start::Centre);
    let first_ten = |text| {
        read(input(text), &options).unwrap().take(10).collect::<Result<Vec<_>, _>>().unwrap()
    };
    assert_eq!(
        first_ten(text("floodtest-10.txt")),
        first_ten(outside_text("flood/b19c6-centre.txt"))
    );
}

#[test]
#[ignore = "reads outside data"]
fn kami_levels_are_at_or_under_par() {
    let levels = names("kami/levels");
    assert_eq!(levels.len(), 72);
    for name in levels {
        let par: u64 = name.split(['-', '.']).nth(1).unwrap().parse().unwrap();
        let mut rules = ReadOptions::default();
        rules.free = true;
        let level = input(text(&format!("kami/levels/{name}")));
        let problem = read(level, &rules).unwrap().next().unwrap().unwrap();
        // The longest levels take too long to prove here.
        let mut options = unhurried(1);
        options.fast = par > 9;
        let answer = solve(&problem, &options);
        assert!(answer.cost <= par && (answer.optimal() || options.fast), "{name}: {answer:?}");
    }
}
