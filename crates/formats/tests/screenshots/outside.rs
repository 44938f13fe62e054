//! Screenshots of real games.

use std::fs;

use crate::games::pattern;
use crate::read_screenshot;

#[test]
#[ignore = "reads outside data"]
fn real_screenshots_are_read_exactly_or_have_no_board() {
    let files = fs::read_dir(crate::data::outside("flood/outside/screenshots")).unwrap();
    let (mut boards, mut refusals) = (0, 0);
    for path in
        files.map(|file| file.unwrap().path()).filter(|path| path.extension().unwrap() != "txt")
    {
        let reading = read_screenshot(&fs::read(&path).unwrap(), None);
        let Ok(grid) = fs::read_to_string(path.with_extension("txt")) else {
            assert!(reading.unwrap_err().cause().starts_with("no board"), "{path:?}");
            refusals += 1;
            continue;
        };
        let (reading, expected) = (reading.unwrap(), grid.replace('\n', "").into_bytes());
        let (rows, cols) = (reading.board.rows(), reading.board.cols());
        let seen: Vec<_> =
            (0..rows * cols).map(|c| reading.board.get(c / cols, c % cols)).collect();
        assert_eq!((rows, pattern(&seen)), (grid.lines().count(), pattern(&expected)), "{path:?}");
        assert!(reading.doubts.is_empty(), "{path:?}: {:?}", reading.doubts);
        boards += 1;
    }
    assert!(boards >= 8 && refusals >= 3);
}
