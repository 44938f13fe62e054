//! Where the cells of each lattice lie in the plane, for those who draw a board or read one.
//!
//! Every corner lies a whole number of steps to the right of the origin, and below it.

use tilewright_flood::Lattice;

const HALF_ROOT_3: f32 = 0.866_025_4;

/// A step across and a step down, where a cell's side is 1 long.
pub fn step(lattice: Lattice) -> [f32; 2] {
    match lattice {
        Lattice::Hex | Lattice::Triangle => [HALF_ROOT_3, 0.5],
        Lattice::HexColumns => [0.5, HALF_ROOT_3],
        _ => [1.0, 1.0],
    }
}

/// A cell's corners in steps, in order around it. Rows and columns go on below 0.
pub fn corners(lattice: Lattice, row: i32, col: i32) -> Vec<[i32; 2]> {
    let hexagon = |line: i32, place: i32| {
        let [x, y] = [2 * place + 1 + (line & 1), 3 * line + 2];
        [[x, y - 2], [x + 1, y - 1], [x + 1, y + 1], [x, y + 2], [x - 1, y + 1], [x - 1, y - 1]]
    };
    match lattice {
        Lattice::Hex => hexagon(row, col).into(),
        Lattice::HexColumns => hexagon(col, row).map(|[y, x]| [x, y]).into(),
        Lattice::Triangle => {
            let [side, tip] = if (row + col) & 1 == 0 { [col, col + 1] } else { [col + 1, col] };
            vec![[side, row], [tip, row + 1], [side, row + 2]]
        }
        _ => vec![[col, row], [col + 1, row], [col + 1, row + 1], [col, row + 1]],
    }
}
