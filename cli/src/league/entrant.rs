//! Who takes part.

use std::fmt;
use std::str::FromStr;

use crate::bot::BotCommand;
use crate::console::printable;
use crate::values::{self, LevelOption};

const LONGEST_NAME: usize = 40;

#[derive(Clone)]
pub struct LeagueEntrant {
    pub name: String,
    pub kind: Kind,
}

#[derive(Clone)]
pub enum Kind {
    Level(LevelOption),
    Program(BotCommand),
}

impl LeagueEntrant {
    pub fn command(&self) -> Option<&BotCommand> {
        match &self.kind {
            Kind::Program(command) => Some(command),
            Kind::Level(_) => None,
        }
    }

    pub fn is_for_codingame(&self) -> bool {
        self.command().is_some_and(BotCommand::is_for_codingame)
    }
}

impl FromStr for LeagueEntrant {
    type Err = String;

    fn from_str(text: &str) -> Result<LeagueEntrant, String> {
        let Some((name, command)) = text.split_once('=') else {
            let level = values::level(text).map_err(
                |_| "expected 'NAME=COMMAND' in quotes, or a level: easy, medium, hard or 1 to 10",
            )?;
            return Ok(LeagueEntrant { name: text.trim().to_owned(), kind: Kind::Level(level) });
        };
        let name = name.trim();
        if !(1..=LONGEST_NAME).contains(&name.chars().count()) || printable(name) != name {
            return Err(format!("a name has 1 to {LONGEST_NAME} printable characters"));
        }
        Ok(LeagueEntrant { name: name.to_owned(), kind: Kind::Program(command.parse()?) })
    }
}

/// As it is written on the command line.
impl fmt::Display for LeagueEntrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.command() {
            Some(command) => write!(f, "{}={command}", self.name),
            None => f.write_str(&self.name),
        }
    }
}
