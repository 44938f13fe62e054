//! Pictures of both games.

use std::io::Cursor;
use std::path::Path;
use std::time::Duration;

use tilewright_core::Options;
use tilewright_core::random::Random;
use tilewright_edges as edges;
use tilewright_flood as flood;
use tilewright_pictures::{Format, Style, draw_edges, draw_flood, edge_palette, palette};

const HOSTILE: &str = "</text><script>&\u{1b}[2J";

fn flood_problem(rows: usize, cols: usize, names: &[&str]) -> flood::Problem {
    let mut random = Random::new(1);
    let cells = (0..rows * cols).map(|_| Some(names[random.below(names.len())]));
    let board = flood::Board::from_names(rows, cols, cells).unwrap();
    flood::Problem::new(board, flood::Rules::default()).unwrap()
}

fn edges_problem(board: edges::Board, tiles: usize) -> edges::Problem {
    let mut random = Random::new(1);
    let tile = |_| (0..board.sides()).map(|_| random.below(50) as i32).collect();
    let tiles = (0..tiles).map(tile).collect();
    edges::Problem::new(board, tiles, edges::Rules::default()).unwrap()
}

fn fast() -> Options {
    let mut options = Options::default();
    options.fast = true;
    options
}

/// What a viewer shows after each frame, as RGB.
fn play(bytes: &[u8]) -> Vec<Vec<[u8; 3]>> {
    let mut decoder = gif::DecodeOptions::new().read_info(bytes).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![[0; 3]; width * usize::from(decoder.height())];
    let mut shown = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let (colours, _) = frame.palette.as_ref().unwrap().as_chunks();
        let pixels = screen[usize::from(frame.top) * width..].iter_mut().zip(frame.buffer.iter());
        pixels.for_each(|(pixel, &index)| *pixel = colours[usize::from(index)]);
        shown.push(screen.clone());
    }
    shown
}

#[test]
fn a_png_reads_back_as_the_board_that_was_drawn() {
    for (rows, cols) in [(14, 14), (6, 9), (60, 45)] {
        let problem = flood_problem(rows, cols, &["red", "green", "blue", "yellow", "pink"]);
        let png = draw_flood(
            &problem,
            Some(&flood::solve(&problem, &fast())),
            Format::Png,
            &Style::default(),
        )
        .unwrap();
        let reader = tilewright_formats::flood::read(Cursor::new(png), &Default::default());
        let seen = reader.unwrap().next().unwrap().unwrap();
        assert_eq!(seen.fingerprint(), problem.fingerprint(), "{rows}x{cols}");
    }
}

#[test]
fn a_flood_gif_has_a_frame_for_each_move_and_ends_in_one_colour() {
    let problem = flood_problem(4, 4, &["1", "2", "3"]);
    let answer = flood::solve(&problem, &fast());
    let frames =
        play(&draw_flood(&problem, Some(&answer), Format::Gif, &Style::default()).unwrap());
    assert_eq!(frames.len(), answer.moves.len() + 1);
    let shown = |frame: &Vec<[u8; 3]>| -> Vec<bool> {
        palette(problem.board()).iter().map(|colour| frame.contains(&colour.0)).collect()
    };
    let last = answer.moves.last().unwrap().colour;
    assert_eq!(shown(&frames[0]), [true; 3]);
    assert!(
        shown(frames.last().unwrap()).into_iter().eq(problem.board().colours().map(|c| c == last))
    );
    assert!(draw_flood(&problem, None, Format::Gif, &Style::default()).is_err());
}

#[test]
fn an_edges_gif_lays_one_tile_a_frame() {
    let problem = edges_problem("2x2".parse().unwrap(), 4);
    let answer = edges::solve(&problem, &fast());
    let frames =
        play(&draw_edges(&problem, Some(&answer), Format::Gif, &Style::default()).unwrap());
    let colours = edge_palette(&problem);
    assert_eq!(frames.len(), 5);
    for (frame, pose) in frames[1..].iter().zip(answer.layout.iter().flatten()) {
        assert!(problem.tile(pose.tile).iter().all(|edge| frame.contains(&colours[edge].0)));
    }
    assert!(colours.values().all(|colour| !frames[0].contains(&colour.0)));
}

#[test]
fn every_shape_of_board_shows_every_edge_of_every_tile() {
    let ring = edges::Board::from_seams(4, 5, (0..4).map(|c| [(c, 1), ((c + 1) % 4, 3)])).unwrap();
    let built_in = ["2x3", "hex:1", "triangle:3", "hex-of-triangles:1"].map(|s| s.parse().unwrap());
    for board in built_in.into_iter().chain([ring]) {
        // Too few tiles for some of the boards, and spare ones for the others.
        let problem = edges_problem(board, 7);
        let png = draw_edges(&problem, None, Format::Png, &Style::default()).unwrap();
        let image = image::load_from_memory(&png).unwrap().into_rgb8();
        let pixels: std::collections::BTreeSet<_> =
            image.pixels().step_by(7).map(|p| p.0).collect();
        assert!(edge_palette(&problem).values().all(|colour| pixels.contains(&colour.0)));
    }
}

#[test]
fn users_text_stays_text() {
    let flood = flood_problem(3, 3, &["<b>", "&"]).with_name(HOSTILE);
    let edges = edges_problem("1x1".parse().unwrap(), 1).with_name(HOSTILE);
    let edges = edges.with_symbols((0..50).map(|value| (value, "<b>".into())));
    for svg in [
        draw_flood(&flood, None, Format::Svg, &Style::default()),
        draw_edges(&edges, None, Format::Svg, &Style::default()),
    ] {
        let svg = String::from_utf8(svg.unwrap()).unwrap();
        assert!(svg.contains(">&lt;/text&gt;&lt;script&gt;&amp;\u{fffd}[2J</text>"));
        assert!(svg.contains(">&lt;b&gt;</text>") && !svg.contains("<b>"));
    }
}

#[test]
fn a_picture_past_the_limits_is_refused() {
    let strip = flood_problem(1, 500_000, &["1"]);
    let refusal = draw_flood(&strip, None, Format::Png, &Style::default()).unwrap_err();
    assert!(refusal.cause().ends_with("past the limit of 50 megapixels"));
}

#[test]
fn a_file_name_picks_the_format() {
    assert_eq!(Format::of_path(Path::new("a.b/Board.PNG")), Ok(Format::Png));
    let refusal = Format::of_path(Path::new("board.jpg")).unwrap_err().to_string();
    assert_eq!(refusal, "board.jpg: a picture's name must end in .svg, .png, .gif or .pdf");
}

#[test]
fn every_lattice_reads_back_as_the_board_that_was_drawn() {
    for &lattice in flood::Lattice::ALL {
        let mut rules = flood::Rules::default();
        (rules.lattice, rules.free) = (lattice, true);
        let board = flood_problem(11, 8, &["red", "green", "blue", "yellow"]).board().clone();
        let problem = flood::Problem::new(board, rules).unwrap();
        let png = draw_flood(&problem, None, Format::Png, &Style::default()).unwrap();
        let mut options = tilewright_formats::flood::ReadOptions::default();
        options.free = true;
        let mut reader = tilewright_formats::flood::read(Cursor::new(png), &options).unwrap();
        assert_eq!(
            reader.next().unwrap().unwrap().fingerprint(),
            problem.fingerprint(),
            "{lattice}"
        );
    }
}

#[test]
fn steps_have_a_numbered_panel_with_rulers_for_each_move() {
    let mut rules = flood::Rules::default();
    rules.free = true;
    let board = flood_problem(4, 7, &["🟦", "🟥", "🟨"]).board().clone();
    let problem = flood::Problem::new(board, rules).unwrap();
    let answer = flood::solve(&problem, &fast());
    let style = Style { steps: true, ..Style::default() };
    let svg = draw_flood(&problem, Some(&answer), Format::Svg, &style).unwrap();
    let svg = String::from_utf8(svg).unwrap();
    for (number, played) in (1..).zip(&answer.moves) {
        let (row, col) = played.at.unwrap();
        let word =
            tilewright_formats::colour::emoji_word(problem.board().name(played.colour)).unwrap();
        assert!(svg.contains(&format!(">{number}. {word} at {},{}<", row + 1, col + 1)));
    }
    assert_eq!(svg.matches(">7</text>").count(), answer.moves.len() + 1);
    assert!(draw_flood(&problem, Some(&answer), Format::Gif, &style).is_err());
}

#[test]
fn a_gif_keeps_its_pace() {
    let problem = flood_problem(4, 4, &["1", "2", "3"]);
    let answer = flood::solve(&problem, &fast());
    for (pace, hundredths) in [(None, 150), (Some(Duration::from_millis(250)), 25)] {
        let style = Style { pace, ..Style::default() };
        let bytes = draw_flood(&problem, Some(&answer), Format::Gif, &style).unwrap();
        let mut decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
        for _ in &answer.moves {
            assert_eq!(decoder.read_next_frame().unwrap().unwrap().delay, hundredths);
        }
    }
}

#[test]
fn a_tile_shows_its_number_its_turn_and_both_words_of_a_symbol() {
    let rules = edges::Rules::new(edges::Match::Opposite);
    let tiles = vec![vec![1, 2, 2, 2], vec![-1, 3, 3, 3]];
    let problem = edges::Problem::new("1x2".parse().unwrap(), tiles, rules).unwrap();
    let problem =
        problem.with_symbols([(1, "butterfly/head".into()), (-1, "butterfly/tail".into())]);
    let answer = edges::solve(&problem, &fast());
    let svg = draw_edges(&problem, Some(&answer), Format::Svg, &Style::default()).unwrap();
    let svg = String::from_utf8(svg).unwrap();
    for text in ["butterfly", "head", "tail", "1", "↻90°", "↺90°"] {
        assert!(svg.contains(&format!(">{text}</text>")), "{text}");
    }
}
