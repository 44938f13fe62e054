//! A Rust program written against release 0.1.0. It uses every name that the release exported.

use std::collections::{BTreeSet, HashSet};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;

use tilewright::{Cancel, Error, Options, Result, edges, flood};

fn options() -> Options {
    let mut options = Options::default();
    options.time_limit = Some(Duration::from_secs(600));
    options.memory_limit = Some(1_u64 << 30);
    options.threads = NonZeroUsize::new(1);
    (options.seed, options.fast, options.cancel) = (1_u64, false, Cancel::default());
    options.clone()
}

fn is_a_value<T: Clone + std::fmt::Debug + Eq + Send + Sync + 'static>(_: &T) {}

#[test]
fn errors_and_switches() {
    let error: Error = Error::new("bad").in_file("a").at_line(2).at_column(3);
    assert_eq!((error.cause(), error.line(), error.column()), ("bad", Some(2), Some(3)));
    is_a_value(&error);
    let boxed: Box<dyn std::error::Error + Send + Sync> = error.into();
    assert_eq!(boxed.to_string(), "a: line 2, column 3: bad");
    assert_eq!(Error::from(std::io::Error::other("lost")).cause(), "lost");
    let cancel = Cancel::default();
    cancel.clone().cancel();
    assert!(cancel.is_cancelled());
}

#[test]
fn flood_it() -> Result<()> {
    use flood::*;

    let board = Board::from_names(2, 2, [Some("a"), Some("b"), None, Some("c")])?;
    let names = ["a", "b", "c"].map(String::from).to_vec();
    assert_eq!(Board::new(2, 2, vec![0, 1, Board::HOLE, 2], names)?, board);
    assert_eq!((Board::MAX_CELLS, Board::MAX_COLOURS), (4_000_000_usize, 255_usize));
    let b: Colour = board.colour("b").unwrap();
    assert_eq!((board.rows(), board.cols(), board.get(0, 1)), (2, 2, Some(b)));
    assert_eq!((board.name(b), b.index(), board.colours().len()), ("b", 1, 3));

    let mut rules = Rules::default();
    rules.start = "1,1".parse()?;
    (rules.wrap, rules.diagonal, rules.free) = (false, false, false);
    let corners = [Start::TopLeft, Start::TopRight, Start::BottomLeft, Start::BottomRight];
    assert!(rules.start == Start::At(0, 0) && !corners.contains(&Start::Centre));
    let problem = Problem::new(board, rules)?.with_name("p").with_moves_left(2);
    assert_eq!((*problem.rules(), problem.start()), (rules, (0, 0)));
    assert_eq!((problem.name(), problem.moves_left()), (Some("p"), Some(2)));
    assert_eq!(problem.fingerprint(), "c51532215b426b3c");

    let answer: Answer = solve(&problem, &options());
    assert_eq!((answer.cost, answer.lower_bound, answer.optimal()), (2_u64, 2_u64, true));
    assert_eq!((answer.winnable, answer.interrupted), (Some(true), false));
    assert_eq!(HashSet::from([answer.moves[0], b.into(), Move { colour: b, at: None }]).len(), 1);
    assert_eq!(verify(&problem, &answer.moves)?, 2);
    assert!(problem.play(&answer.moves)?.board().is_flooded());
    assert_eq!(solve_with(&problem, &options(), &|now: &Answer| assert!(now.cost >= 2)), answer);
    let costs: Vec<(Move, Answer)> = move_costs(&problem, &options());
    assert_eq!(costs.iter().map(|(_, after)| after.cost).collect::<Vec<_>>(), [1, 2]);
    is_a_value(&(problem.clone(), answer.clone()));
    assert!(solve_many([problem.clone()], &options()).eq([(problem, answer)]));

    let mut recipe = Recipe::new(4, 4, 3);
    (recipe.count, recipe.moves, recipe.rules) = (2, Some(4..=4), rules);
    assert_eq!((recipe.rows, recipe.cols, recipe.colours), (4, 4, 3));
    let levels: Vec<Level> = generate(&recipe, &options())?.collect::<Result<_>>()?;
    assert_eq!(verify(&levels[1].problem, &levels[1].answer.clone().unwrap().moves)?, 4);
    is_a_value(&(recipe, levels));

    use Format::*;
    let formats = [Lines, Challenge, Grid, Labelled, Json, Tatham, ColorFill, Ufpr, Manteuffel];
    let names: [&str; 9] = Format::NAMES;
    assert_eq!(names.map(|name| name.parse::<Format>().unwrap()), formats);
    let mut how = ReadOptions::default();
    (how.format, how.start, how.moves_left) = (Some(Grid), Some(Start::Centre), Some(1));
    (how.wrap, how.diagonal, how.free) = (true, true, false);
    let mut reader: Reader = read("123\n231\n312".as_bytes(), &how.clone())?;
    assert_eq!(reader.next().unwrap()?.start(), (1, 1));
    assert_eq!(reader.take_notes(), Vec::<String>::new());
    Ok(())
}

#[test]
fn the_tile_game() -> Result<()> {
    use edges::*;

    let board = Board::rectangle(2, 2)?;
    assert_eq!((board.cells(), board.sides(), board.table_size()), (4, 4, (2, 2)));
    assert_eq!(board.across(0, 1), Some((1, 3)));
    let seams: Vec<Seam> = board.seams().collect();
    assert_eq!(Board::from_seams(4, 4, seams)?.shape(), Shape::Custom);
    assert_eq!(board.shape(), Shape::Rectangle { rows: 2, cols: 2 });
    assert_eq!(board.corners(0).map(|corners: Vec<(f64, f64)>| corners.len()), Some(4));
    for other in [Board::hex(1)?, Board::triangle(2)?, Board::hex_of_triangles(1)?] {
        assert_eq!(other.shape().to_string().parse::<Board>()?, other);
    }

    let mut rules = Rules::default();
    let pose = Pose { tile: 0, turn: 1 };
    (rules.matching, rules.rim, rules.turn) = ("difference".parse()?, Some(0), true);
    assert_eq!((rules.rim_cost(3), Match::Opposite.seam_cost(2, -2)), (3, 0));
    let tiles = vec![vec![1, 2, 7, 9], vec![3, 6, 5, 2], vec![2, 2, 3, 8], vec![4, 3, 0, 1]];
    let problem = Problem::new(board.clone(), tiles.clone(), rules.clone())?;
    let problem = problem.with_name("p").with_symbols([(9, "nine".to_owned())]);
    assert_eq!((problem.board(), problem.rules(), problem.name()), (&board, &rules, Some("p")));
    assert_eq!((problem.tiles().len(), problem.tile(0)), (4, &tiles[0][..]));
    assert_eq!((problem.edge(pose, 0), problem.left_off_cost(0)), (2, 19));
    assert_eq!(
        (problem.symbol(9), problem.fingerprint()),
        ("nine".into(), "8ad2f82fa8bb4194".into())
    );

    let answer: Answer = solve(&problem, &options());
    assert_eq!((answer.cost, answer.lower_bound, answer.optimal()), (18_u64, 18_u64, true));
    assert_eq!((answer.interrupted, answer.reason.clone()), (false, None::<String>));
    assert_eq!(verify(&problem, &answer.layout)?, 18);
    assert_eq!(solve_with(&problem, &options(), &|now: &Answer| assert!(now.cost >= 18)).cost, 18);
    is_a_value(&(problem.clone(), answer));
    assert!(solve_many([problem], &options()).map(|(_, answer)| answer.cost).eq([18]));
    rules.pins = BTreeSet::from([Pin { cell: 3, pose }]).into_iter().collect();
    assert_eq!(solve(&Problem::new(board, tiles, rules)?, &options()).layout[3], Some(pose));

    let mut recipe = Recipe::new("3x3".parse()?);
    recipe.rules = Rules::new(Match::Equal);
    (recipe.colours, recipe.unique, recipe.count) = (Some(4), true, recipe.board.cells() / 9);
    let puzzle = generate(&recipe, &options())?.next().unwrap()?;
    let found: Count = count(&puzzle, &options())?;
    assert_eq!((found.count.to_u64(), found.distinct, found.complete), (Some(4), 1, true));
    assert!(found.count == 4 && !found.interrupted && found.placements > 0);
    let list: Lister = &|layout| {
        assert_eq!(verify(&puzzle, layout), Ok(0));
        ControlFlow::Continue(())
    };
    let parts = [Part::new(0, 2)?, "2/2".parse()?];
    let counts = parts.map(|part| count_with(&puzzle, &options(), part, Some(list)).unwrap().count);
    assert_eq!(counts.into_iter().sum::<Total>() + Total::from(1), "5".parse::<Total>().unwrap());
    assert_eq!((Part::WHOLE.to_string(), Count::default().distinct), ("1/1".into(), 0));

    let names: [&str; 3] = Format::NAMES;
    let formats = [Format::Json, Format::Table, Format::TetraVex];
    assert_eq!(names.map(|name| name.parse::<Format>().unwrap()), formats);
    let mut how = ReadOptions::default();
    (how.format, how.board, how.matching) = (Some(Format::Table), None, Some(Match::Difference));
    (how.rim, how.turn) = (Some(Rim::Shows("0".into())), Some(true));
    (how.ignore_pins, how.puzzle) = (true, false);
    how.edge_order = Some("NESW".parse::<EdgeOrder>()?);
    assert_eq!("free".parse(), Ok(Rim::Free));
    let mut reader: Reader = read("[1 2 7 9; 3 6 5 2; 2 2 3 8; 4 3 0 1]".as_bytes(), &how)?;
    assert_eq!(reader.next().unwrap()?.tile(1), [3, 6, 5, 2]);
    assert!(reader.take_notes()[0].contains("--board 2x2"));
    Ok(())
}
