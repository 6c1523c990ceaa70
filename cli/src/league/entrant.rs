//! Who takes part.

use std::str::FromStr;

use crate::bot::{BotCommand, Dialect};
use crate::console::printable;
use crate::digest::Digest;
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
    Program(Box<BotCommand>),
}

impl LeagueEntrant {
    pub fn level(text: &str) -> Result<LeagueEntrant, &'static str> {
        Ok(LeagueEntrant { name: text.trim().to_owned(), kind: Kind::Level(values::level(text)?) })
    }

    pub fn command(&self) -> Option<&BotCommand> {
        match &self.kind {
            Kind::Program(command) => Some(command),
            Kind::Level(_) => None,
        }
    }

    pub fn is_for_codingame(&self) -> bool {
        self.command().is_some_and(|it| it.dialect == Dialect::CodinGame)
    }

    /// A hash of what the command line says that it is.
    pub fn digest(&self) -> Digest {
        let mut digest = Digest::default();
        match &self.kind {
            Kind::Level(level) => digest.add([level.strength.number()]),
            Kind::Program(command) => digest.add(command.words().join("\0")),
        };
        digest
    }
}

impl FromStr for LeagueEntrant {
    type Err = String;

    fn from_str(text: &str) -> Result<LeagueEntrant, String> {
        let Some((name, command)) = text.split_once('=') else {
            let expected =
                "expected 'NAME=COMMAND' in quotes, or a level: easy, medium, hard or 1 to 10";
            return LeagueEntrant::level(text).map_err(|_| expected.into());
        };
        let name = name.trim();
        if !(1..=LONGEST_NAME).contains(&name.chars().count()) || printable(name) != name {
            return Err(format!("a name has 1 to {LONGEST_NAME} printable characters"));
        }
        Ok(LeagueEntrant { name: name.to_owned(), kind: Kind::Program(Box::new(command.parse()?)) })
    }
}
