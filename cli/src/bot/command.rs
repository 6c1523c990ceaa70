//! The command that starts a bot.

use std::fmt;
use std::str::FromStr;

use super::dialect::Dialect;

/// A program with its arguments, and how it is spoken to.
#[derive(Clone)]
pub struct BotCommand {
    pub(super) dialect: Dialect,
    pub(super) program: String,
    pub(super) arguments: Vec<String>,
    text: String,
}

impl BotCommand {
    /// Whether it was written for CodinGame, and so must see a game of ultimate from its start.
    pub fn is_for_codingame(&self) -> bool {
        self.dialect == Dialect::CodinGame
    }
}

impl FromStr for BotCommand {
    type Err = String;

    fn from_str(text: &str) -> Result<BotCommand, String> {
        let (dialect, command) = match text.trim_start().strip_prefix("codingame:") {
            Some(command) => (Dialect::CodinGame, command),
            None => (Dialect::Json, text),
        };
        let mut words = shell_words::split(command).map_err(|it| it.to_string())?.into_iter();
        let program = words.next().ok_or("the command is empty")?;
        Ok(BotCommand { dialect, program, arguments: words.collect(), text: text.to_owned() })
    }
}

impl fmt::Display for BotCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
