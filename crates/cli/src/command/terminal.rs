//! Messages on standard error, and colour on standard output.

use std::fmt::Display;
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, AnsiColor, Color, RgbColor, Style};
use tilewright_core::{Kind, Note};
use tilewright_formats::text::printable;
use tilewright_pictures::Rgb;

pub const BOLD: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const UNSURE: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// Makes a Windows console obey escapes, as other terminals do.
pub fn prepare() {
    anstyle_query::windows::enable_ansi_colors();
}

/// Reports what the library has to say, with its settings spelled as flags.
pub fn tell(told: &Note) {
    let voice = match told.kind() {
        Kind::Assumed | Kind::Remark => note,
        Kind::Doubt | Kind::Warning => warning,
        _ => error,
    };
    voice(told.spelled(crate::flag::spell));
}

/// Reports a fault.
pub fn error(message: impl Display) {
    say(BAD, "error", &message);
}

/// Reports what may not be what the user meant.
pub fn warning(message: impl Display) {
    say(UNSURE, "warning", &message);
}

/// Reports what is worth knowing.
pub fn note(message: impl Display) {
    say(BOLD, "note", &message);
}

fn say(style: Style, label: &str, message: &dyn Display) {
    let line = format!("{style}{label}:{style:#} {}\n", printable(&message.to_string()));
    // There is nowhere left to report a failure of standard error.
    drop(anstream::stderr().write_all(line.as_bytes()));
}

/// The colours that an output can show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Paint {
    None,
    Indexed,
    Exact,
}

impl Paint {
    /// What standard output can show, by `NO_COLOR`, `CLICOLOR_FORCE`, `TERM` and `COLORTERM`.
    pub fn of_stdout() -> Self {
        let exact = std::env::var("COLORTERM").is_ok_and(|is| is == "truecolor" || is == "24bit");
        match AutoStream::choice(&io::stdout()) {
            ColorChoice::Never => Self::None,
            _ if exact => Self::Exact,
            _ => Self::Indexed,
        }
    }

    /// Text in a style.
    pub fn styled(self, style: Style, text: impl Display) -> String {
        if self == Self::None { text.to_string() } else { format!("{style}{text}{style:#}") }
    }

    /// Legible text on a colour.
    pub fn on(self, ground: Rgb, text: impl Display) -> String {
        let style = self.colour(ground.ink()).on(self.colour(ground));
        self.styled(style, text)
    }

    fn colour(self, Rgb([red, green, blue]): Rgb) -> Color {
        /// The 6x6x6 cube of a 256-colour terminal: its first entry, and the levels of a channel.
        const CUBE: u8 = 16;
        const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
        if self == Self::Exact {
            return RgbColor(red, green, blue).into();
        }
        let nearest = |value: u8| {
            (0..6).min_by_key(|&level| LEVELS[usize::from(level)].abs_diff(value)).unwrap_or(0)
        };
        Ansi256Color(CUBE + 36 * nearest(red) + 6 * nearest(green) + nearest(blue)).into()
    }
}
