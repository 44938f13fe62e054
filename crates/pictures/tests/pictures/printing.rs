//! Tiles to cut out, as a printer would put them on paper. Poppler renders the pages.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::process::Command;

use image::{ImageFormat, Rgb, RgbImage};
use tilewright_core::Options;
use tilewright_edges::{self as edges, Match, Problem, Rules};
use tilewright_pictures::{Format, Paper, Style, draw_edges};

/// Red and green above, blue and yellow below.
const QUARTERS: [[u8; 3]; 4] = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 0]];

/// The pages at four pixels a millimetre.
fn render(problem: &Problem, style: Style) -> Vec<RgbImage> {
    let answer = edges::solve(problem, &Options::default());
    let pdf = draw_edges(problem, Some(&answer), Format::Pdf, &Style { cut_out: true, ..style });
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("tiles.pdf"), pdf.unwrap()).unwrap();
    let mut poppler = Command::new("pdftoppm");
    let run =
        poppler.args(["-png", "-r", "101.6", "tiles.pdf", "page"]).current_dir(&folder).output();
    assert_eq!(String::from_utf8(run.expect("pdftoppm is installed").stderr).unwrap(), "");
    let pages = (1..).map(|page| image::open(folder.path().join(format!("page-{page}.png"))));
    pages.map_while(Result::ok).map(|page| page.into_rgb8()).collect()
}

fn puzzle(board: &str, tiles: Vec<Vec<i32>>) -> Problem {
    let problem = Problem::new(board.parse().unwrap(), tiles, Rules::new(Match::Opposite)).unwrap();
    problem.with_symbols([(1, "red/low".into()), (-1, "red/up".into())])
}

fn pixels(page: &RgbImage, is_wanted: impl Fn([u8; 3]) -> bool) -> Vec<(f32, f32)> {
    let wanted = page.enumerate_pixels().filter(|(.., pixel)| is_wanted(pixel.0));
    wanted.map(|(x, y, _)| (x as f32, y as f32)).collect()
}

#[test]
#[ignore = "needs pdftoppm"]
fn tiles_of_every_shape_have_their_true_size() {
    // With the width of a tile in its sides.
    for (board, sides, width, paper) in [
        ("1x1", 4, 1.0, Paper::A4),
        ("triangle:1", 3, 1.0, Paper::Letter),
        ("hex:0", 6, 2.0, Paper::A4),
    ] {
        let style = Style { tile_size: Some(45.0), paper: Some(paper), ..Style::default() };
        let pages = render(&puzzle(board, vec![vec![1; sides]]), style);
        let size = if paper == Paper::A4 { (840, 1188) } else { (864, 1118) };
        assert!(
            pages.len() == 2
                && pages[0].width().abs_diff(size.0) + pages[0].height().abs_diff(size.1) <= 2
        );
        let red = pixels(&pages[0], |[red, green, _]| red > green.saturating_add(40));
        let (left, right) =
            red.iter().fold((f32::MAX, 0.0_f32), |(l, r), p| (l.min(p.0), r.max(p.0)));
        assert!(((right - left) / 4.0 - 45.0 * width).abs() < 1.5, "{board}: {left} to {right}");
    }
}

#[test]
#[ignore = "needs pdftoppm"]
fn two_halves_make_the_whole_picture_unmirrored() {
    let image = RgbImage::from_fn(40, 40, |x, y| Rgb(QUARTERS[(y / 20 * 2 + x / 20) as usize]));
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, ImageFormat::Png).unwrap();
    let files = BTreeMap::from([("Red".to_owned(), file.into_inner())]);
    let mut rules = Rules::new(Match::Opposite);
    rules.rim = Some(0);
    let problem =
        Problem::new("1x2".parse().unwrap(), vec![vec![1, 0, 0, 0], vec![0, 0, -1, 0]], rules);
    let problem = problem.unwrap().with_symbols([(1, "red/low".into()), (-1, "red/up".into())]);
    let pages = render(&problem, Style { pictures: Some(&files), ..Style::default() });
    let [red, green, blue, yellow] = QUARTERS.map(|colour| {
        let places = pixels(&pages[1], |pixel| pixel == colour);
        let count = places.len() as f32;
        places.iter().fold((0.0, 0.0), |sum, (x, y)| (sum.0 + x / count, sum.1 + y / count))
    });
    let (right, down) = ((green.0 - red.0, green.1 - red.1), (blue.0 - red.0, blue.1 - red.1));
    let side = right.0.hypot(right.1);
    // The gap between the tiles parts the halves a little.
    assert!(side > 20.0 && (down.0 + right.1).hypot(down.1 - right.0) < 0.25 * side);
    assert!((yellow.0 - blue.0 - right.0).hypot(yellow.1 - blue.1 - right.1) < 0.1 * side);
}

#[test]
fn what_cannot_be_printed_is_refused_with_its_remedy() {
    let refusal = |format, style: Style| {
        draw_edges(&puzzle("1x1", vec![vec![1; 4]]), None, format, &style).unwrap_err().to_string()
    };
    let (cut_out, files) = (Style { cut_out: true, ..Style::default() }, BTreeMap::new());
    assert!(
        refusal(Format::Pdf, Style { tile_size: Some(200.0), ..cut_out })
            .ends_with("tile_size=190mm")
    );
    assert!(
        refusal(Format::Pdf, Style { pictures: Some(&files), ..cut_out })
            .contains("no picture named")
    );
    assert_eq!(refusal(Format::Png, cut_out), "cut_out makes a PDF");
}
