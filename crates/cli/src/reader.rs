//! The two games' public readers, which show no more of the library's than is promised.

/// Declares `read` and `Reader` for a game.
macro_rules! reader {
    ($game:ty) => {
        /// Opens a file in any [`Format`]. Its problems are read as they are asked for.
        pub fn read(
            input: impl std::io::Read + Send + 'static,
            options: &ReadOptions,
        ) -> crate::Result<Reader> {
            tilewright_library::Readings::open(input, options).map(Reader)
        }

        /// The problems of a file, in order. After a bad one it goes on with the next.
        pub struct Reader(tilewright_library::Readings<$game>);

        impl Reader {
            /// The warnings and assumptions since the last call, which a user should see.
            pub fn notes(&mut self) -> Vec<crate::Note> {
                self.0.take_notes()
            }

            /// The same as sentences, in the words of the command line.
            pub fn take_notes(&mut self) -> Vec<String> {
                self.notes().iter().map(|note| note.spelled(crate::flag::spell)).collect()
            }
        }

        impl Iterator for Reader {
            type Item = crate::Result<Problem>;

            fn next(&mut self) -> Option<Self::Item> {
                Some(self.0.next()?.map(|reading| reading.problem))
            }
        }
    };
}

pub(crate) use reader;
