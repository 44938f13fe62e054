//! The built-in shapes, and boards made from seams.

use tilewright_edges::Board;

fn board(name: &str) -> Board {
    name.parse().unwrap()
}

#[test]
fn built_in_shapes_have_their_cells_and_seams() {
    let shapes = [
        ("1x1", 1, 0),
        ("3x4", 12, 17),
        ("hex:0", 1, 0),
        ("hex:1", 7, 12),
        ("hex:2", 19, 42),
        ("triangle:3", 9, 9),
        ("hex-of-triangles:2", 24, 30),
    ];
    for (name, cells, seams) in shapes {
        let board = board(name);
        assert_eq!((board.cells(), board.seams().count()), (cells, seams), "{name}");
        assert_eq!(board.shape().to_string(), name);
    }
}

#[test]
fn the_two_sides_of_a_seam_are_one_line_in_the_plane() {
    let distance = |a: (f64, f64), b: (f64, f64)| (a.0 - b.0).hypot(a.1 - b.1);
    for name in ["3x4", "hex:3", "triangle:4", "hex-of-triangles:2", "hex-of-triangles:3"] {
        let board = board(name);
        let line = |(cell, side): (usize, usize)| {
            let corners = board.corners(cell).unwrap();
            (corners[side], corners[(side + 1) % corners.len()])
        };
        for [a, b] in board.seams() {
            assert_eq!(board.across(b.0, b.1), Some(a));
            let (a, b) = (line(a), line(b));
            assert!(distance(a.0, b.1) + distance(a.1, b.0) < 1e-9, "{name}");
            assert!((distance(a.0, a.1) - 1.0).abs() < 1e-9, "{name}");
        }
    }
}

#[test]
fn a_bad_board_is_refused_with_its_cause() {
    let named = [
        ("0x5", "no cells"),
        ("501x500", "limit of 250,000"),
        ("hex:99999999999999999999", "limit of 250,000"),
        ("triangle:4294967296", "limit of 250,000"),
        ("3x", "not a board"),
        ("square:3", "not a board"),
    ];
    for (name, cause) in named {
        assert!(name.parse::<Board>().unwrap_err().cause().contains(cause), "{name}");
    }
    let joined = [
        ([(0, 1), (1, 0)], "seam 2: side 1 of cell 2 is in two seams"),
        ([(0, 1), (2, 0)], "seam 2: there is no cell 3 on a board of 2"),
        ([(0, 3), (1, 1)], "seam 2: there is no side 4 on a cell with 3"),
        ([(0, 1), (0, 1)], "seam 2: side 2 of cell 1 is joined to itself"),
    ];
    for (seam, cause) in joined {
        assert_eq!(Board::from_seams(2, 3, [[(0, 0), (1, 0)], seam]).unwrap_err().cause(), cause);
    }
    assert!(Board::from_seams(1, 17, []).unwrap_err().cause().contains("3 to 16"));
}
