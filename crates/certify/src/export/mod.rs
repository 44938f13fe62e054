//! Problems for other solvers, which give a second opinion: DIMACS CNF, and LP files.
//!
//! A formula is satisfiable exactly if some solution costs at most the limit. Each file's comments
//! say what its variables mean, so that a model can be read back as a solution.

mod choices;
mod cnf;
mod edges;
mod flood;
mod lp;
mod size;

pub use edges::edges_cnf;
pub use flood::flood_cnf;
pub use lp::edges_lp;
