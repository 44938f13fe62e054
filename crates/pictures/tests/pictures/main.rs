//! Pictures of both games.

mod drawing;
mod printing;
