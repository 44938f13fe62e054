//! Problems and their answers as scenes.

mod edges;
mod flood;
mod page;
pub mod unfold;

pub use self::edges::draw_edges;
pub use self::flood::draw_flood;
