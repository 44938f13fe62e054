//! Pictures of both games.

mod drawing;
