//! What the player reads: whole lines that never move, which suits a screen reader and a pipe.

use std::fmt::Display;
use std::io::{self, IsTerminal, Stdout, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Color, Style};
use tictactoe_core::rules::AnyGame;
use tictactoe_core::series::Series;
use tictactoe_core::{Mark, Scoreboard};

use super::quit::Quit;
use super::render;

const X_STYLE: Style = AnsiColor::Red.on_default().bold();
const O_STYLE: Style = AnsiColor::Cyan.on_default().bold();
/// Whatever the terminal's own colours, a camera then sees dark on light.
const QR_STYLE: Style =
    AnsiColor::BrightWhite.on_default().bg_color(Some(Color::Ansi(AnsiColor::Black)));

/// Standard output.
pub struct Screen {
    out: AutoStream<Stdout>,
    /// The prompt on the current line, while it has no answer.
    prompt: Option<String>,
    /// Whether the player's Enter shows up here, and so ends the prompt's line.
    echoes: bool,
    closed: bool,
}

impl Screen {
    pub fn open() -> Screen {
        let is_terminal = io::stdout().is_terminal();
        // `Auto` honours NO_COLOR, but would also let CLICOLOR_FORCE colour a pipe.
        let colour = if is_terminal { ColorChoice::Auto } else { ColorChoice::Never };
        Screen {
            out: AutoStream::new(io::stdout(), colour),
            prompt: None,
            echoes: is_terminal && io::stdin().is_terminal(),
            closed: false,
        }
    }

    /// Writes one line, without control characters, since it may quote the relay or the opponent.
    pub fn say(&mut self, line: impl Display) {
        self.end_prompt();
        self.write(&(printable(&line.to_string()) + "\n"));
    }

    /// Shows the board, and whatever its game's rules add to that.
    pub fn show_game(&mut self, game: &AnyGame) {
        let mut text = render::board(game) + "\n";
        for (mark, style) in [("X", X_STYLE), ("x", X_STYLE), ("O", O_STYLE), ("o", O_STYLE)] {
            text = text.replace(mark, &format!("{style}{mark}{style:#}"));
        }
        self.end_prompt();
        self.write(&text);
        render::notes(game).into_iter().for_each(|note| self.say(note));
    }

    pub fn show_qr_code(&mut self, link: &str) {
        self.end_prompt();
        for line in render::qr_code(link) {
            self.write(&format!("{QR_STYLE}{line}{QR_STYLE:#}\n"));
        }
    }

    pub fn show_stats(&mut self, series: &Series, you: Mark) {
        // First, because scripts read the statistics from the last six lines.
        if series.has_unfinished_game() {
            self.say("One game was unfinished.");
        }
        Scoreboard::of(series, you).to_string().lines().for_each(|line| self.say(line));
    }

    /// Shows a prompt, unless it is already on the current line.
    pub(super) fn prompt(&mut self, prompt: &str) {
        if self.prompt.as_deref() != Some(prompt) {
            self.end_prompt();
            self.write(prompt);
            self.prompt = Some(prompt.to_owned());
        }
    }

    pub(super) fn answered(&mut self) {
        if self.echoes {
            self.prompt = None;
        }
        self.end_prompt();
    }

    /// Gives [`Quit`] once a write has failed, as it does after `| head`.
    pub(super) fn check_open(&self) -> Result<(), Quit> {
        if self.closed { Err(Quit) } else { Ok(()) }
    }

    fn end_prompt(&mut self) {
        if self.prompt.take().is_some() {
            self.write("\n");
        }
    }

    fn write(&mut self, text: &str) {
        self.closed |= self.out.write_all(text.as_bytes()).and_then(|()| self.out.flush()).is_err();
    }
}

/// Ends an unanswered prompt's line, so that the shell's prompt starts on a new one.
impl Drop for Screen {
    fn drop(&mut self) {
        self.end_prompt();
    }
}

/// The text without any character that could command a terminal or reorder its line.
pub fn printable(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    text.replace(|c: char| c.is_control() || reorders(c), "\u{FFFD}")
}
