//! The rules of every kind of board, through the crate's public names.

use tilewright_core::Options;
use tilewright_flood::{
    Board, Lattice, Move, Problem, Recipe, Rules, Start, difficulty, generate, solve, verify,
};

/// Rows are parted by `/`, and `.` is a hole.
fn board(text: &str) -> Board {
    let names: Vec<String> = text.chars().filter(|&c| c != '/').map(String::from).collect();
    let rows = text.split('/').count();
    let cells = names.iter().map(|name| (name != ".").then_some(name.as_str()));
    Board::from_names(rows, names.len() / rows, cells).unwrap()
}

fn graph(cells: &str, links: &[(usize, usize)]) -> Board {
    board(cells).with_links(links.iter().copied()).unwrap()
}

fn rules(change: impl FnOnce(&mut Rules)) -> Rules {
    let mut rules = Rules::default();
    change(&mut rules);
    rules
}

fn refusal(board: Board, change: impl FnOnce(&mut Rules)) -> String {
    Problem::new(board, rules(change)).unwrap_err().cause().to_owned()
}

/// A 4x4 board with `o` on a cell, and `x` on those that touch it.
fn around(rules: Rules, cell: (usize, usize)) -> String {
    let near =
        Problem::new(board("aaaa/aaaa/aaaa/aaaa"), rules).unwrap().neighbours(cell.0, cell.1);
    let mark = |at| [".", "x", "o"][usize::from(near.contains(&at)) + 2 * usize::from(at == cell)];
    [0, 1, 2, 3].map(|row| [0, 1, 2, 3].map(|col| mark((row, col))).concat()).join("/")
}

#[test]
fn each_lattice_has_its_neighbours() {
    for (lattice, cell, picture) in [
        (Lattice::Square, (1, 1), ".x../xox./.x../...."),
        (Lattice::Hex, (1, 1), ".xx./xox./.xx./...."),
        (Lattice::Hex, (2, 1), "..../xx../xox./xx.."),
        (Lattice::HexColumns, (1, 1), ".x../xox./xxx./...."),
        (Lattice::HexColumns, (1, 2), ".xxx/.xox/..x./...."),
        (Lattice::Triangle, (1, 1), ".x../xo../.x../...."),
        (Lattice::Triangle, (1, 2), "..x./..ox/..x./...."),
    ] {
        assert_eq!(around(rules(|r| r.lattice = lattice), cell), picture, "{lattice}");
    }
}

#[test]
fn on_a_torus_every_cell_has_all_its_neighbours_and_is_one_of_theirs() {
    for (&lattice, count) in Lattice::ALL.iter().zip([4, 6, 6, 3]) {
        let torus = rules(|r| (r.lattice, r.wrap) = (lattice, true));
        let problem = Problem::new(board("aaaa/aaaa/aaaa/aaaa"), torus).unwrap();
        for (row, col) in (0..16).map(|cell| (cell / 4, cell % 4)) {
            let near = problem.neighbours(row, col);
            assert_eq!(near.len(), count);
            assert!(near.iter().all(|&(r, c)| problem.neighbours(r, c).contains(&(row, col))));
        }
    }
}

#[test]
fn rules_without_a_meaning_are_refused() {
    let path = || graph("aba", &[(0, 1), (1, 2)]);
    let unknown = board("aba").with_links([(0, 1), (1, 3)]).unwrap_err();
    for (cause, part) in [
        (unknown.cause().to_owned(), "link 2 names cell 4, but the last is 3"),
        (refusal(path(), |r| r.wrap = true), "a graph doesn't wrap"),
        (refusal(path(), |r| r.diagonal = true), "a graph has no diagonals"),
        (refusal(path(), |r| r.lattice = Lattice::Hex), "a graph has no lattice"),
        (refusal(path(), |r| r.start = Start::Centre), "its start is a cell's number"),
        (refusal(path(), |r| r.start = Start::Cell(3)), "the start, cell 4, is past the last"),
        (refusal(graph("aba", &[(0, 1), (2, 2)]), |_| {}), "from the start to cell 3"),
        (refusal(board("aba"), |r| r.start = Start::Cell(1)), "not a start on a grid"),
        (refusal(board("aba"), |r| r.lattice = Lattice::Triangle), "to row 1, column 2"),
        (refusal(board("a.a"), |_| {}), "holes cut off row 1, column 3"),
        (refusal(board("ab"), |r| (r.lattice, r.diagonal) = (Lattice::Hex, true)), "only squares"),
        (refusal(board("ab"), |r| (r.lattice, r.wrap) = (Lattice::Hex, true)), "rows, not 1"),
    ] {
        assert!(cause.contains(part), "{cause}");
    }
}

#[test]
fn a_finish_must_be_played_and_stays_in_force() {
    let problem = Problem::new(board("ab"), Rules::default()).unwrap().with_finish("c").unwrap();
    let [b, c] = ["b", "c"].map(|name| Move::from(problem.board().colour(name).unwrap()));
    assert_eq!(problem.legal_moves(), [b, c]);
    assert_eq!(
        verify(&problem, &[b]).unwrap_err().cause(),
        "not finished: 2 cells have another colour than \"c\" after the last move"
    );
    assert!(problem.clone().with_finish(".").is_err());
    let flooded = problem.play(&[b]).unwrap();
    assert!(flooded.board().is_flooded() && !flooded.is_won());
    assert_eq!(flooded.legal_moves(), [c]);
    assert_eq!(solve(&problem, &Options::default()).moves, [b, c]);
}

#[test]
fn a_board_that_was_flooded_past_its_limit_is_not_winnable() {
    for (limit, winnable) in [(1, false), (2, true)] {
        let problem = Problem::new(board("abc"), Rules::default()).unwrap().with_moves_left(limit);
        let end = problem.play(&solve(&problem, &Options::default()).moves).unwrap();
        assert_eq!(solve(&end, &Options::default()).winnable, Some(winnable));
    }
}

#[test]
fn a_free_game_may_lie_in_islands() {
    let problem = Problem::new(board("RG.BR/GR.RB"), rules(|r| r.free = true)).unwrap();
    assert_eq!(problem.legal_moves().len(), 8 * 2);
    let answer = solve(&problem, &Options::default());
    assert_eq!((answer.cost, answer.lower_bound), (4, 4));
}

#[test]
fn the_flood_is_the_region_of_the_start() {
    let star = graph("abaa", &[(1, 0), (1, 2), (2, 3)]);
    let problem = Problem::new(star, rules(|r| r.start = Start::Cell(3))).unwrap();
    assert_eq!(problem.flood(), [false, false, true, true]);
    assert_eq!(problem.region(0, 0), [true, false, false, false]);
    assert_eq!(problem.region(1, 0), [false; 4]);
}

#[test]
fn every_rule_enters_the_fingerprint_and_the_spelling_of_links_does_not() {
    let hash = |board, rules| Problem::new(board, rules).unwrap().fingerprint();
    let plain = Problem::new(board("ab/ba"), Rules::default()).unwrap();
    let on = |&lattice| hash(board("ab/ba/ab"), rules(|r| r.lattice = lattice));
    let mut hashes: Vec<String> = Lattice::ALL.iter().map(on).collect();
    hashes.extend(["a", "b", "c"].map(|c| plain.clone().with_finish(c).unwrap().fingerprint()));
    let path = hash(graph("aba", &[(0, 1), (1, 2)]), Rules::default());
    assert_eq!(path, hash(graph("aba", &[(2, 1), (1, 1), (1, 0), (0, 1)]), Rules::default()));
    hashes.extend([plain.fingerprint(), path, hash(board("aba"), Rules::default())]);
    hashes.push(hash(graph("aba", &[(0, 1), (0, 2)]), Rules::default()));
    assert!((1..hashes.len()).all(|n| !hashes[..n].contains(&hashes[n])), "{hashes:?}");
}

#[test]
fn levels_are_made_on_every_lattice() {
    for &lattice in Lattice::ALL {
        let mut recipe = Recipe::new(5, 5, 3);
        (recipe.rules.lattice, recipe.moves) = (lattice, Some(5..=5));
        let level = generate(&recipe, &Options::default()).unwrap().next().unwrap().unwrap();
        assert_eq!(level.problem.rules().lattice, lattice);
        assert_eq!(solve(&level.problem, &Options::default()).lower_bound, 5);
    }
}

#[test]
fn difficulty_is_what_the_model_of_a_player_gives() {
    // The first move gains one cell of b or two of c, so b is drawn 1 time in 9. It makes the par of
    // 2, and c ends one over: the games weigh 1/9 + 8/9 / 4 = 1/3, which is 4 to the power of -0.79.
    let fork = |cells| graph(cells, &[(0, 1), (1, 2), (0, 3), (3, 4)]);
    let [named, renamed] = ["abccc", "cbaaa"]
        .map(|cells| difficulty(&Problem::new(fork(cells), Rules::default()).unwrap(), 2));
    assert!((named.value() - 0.79).abs() < 0.03, "{named}");
    assert_eq!(named, renamed);

    // No choice is left to the player here, but the last moves must be counted.
    let islands = Problem::new(board("a.b.b"), rules(|r| r.free = true)).unwrap();
    assert_eq!(difficulty(&islands, 0).value(), 1.0);
    assert_eq!(difficulty(&islands.with_finish("c").unwrap(), 0).value(), 3.0);
}
