//! The command that starts a bot.

use std::io::{self, Write};
use std::str::FromStr;

use super::dialect::Dialect;
use crate::process::{self, Access, Launch};

/// A program, and how it is spoken to.
#[derive(Clone)]
pub struct BotCommand {
    pub dialect: Dialect,
    pub launch: Launch,
}

impl BotCommand {
    /// Confines a command that the user typed. Nothing tells which files it needs, so it may read all.
    pub fn confine(&mut self) {
        self.launch.confinement = Some(Access { readable: vec!["/".into()], writable: Vec::new() });
    }

    /// The program and its arguments.
    pub fn words(&self) -> Vec<String> {
        [vec![self.launch.program.to_string_lossy().into()], self.launch.arguments.clone()].concat()
    }
}

impl FromStr for BotCommand {
    type Err = String;

    fn from_str(text: &str) -> Result<BotCommand, String> {
        let (dialect, command) = Dialect::split_off(text);
        let mut words = shell_words::split(command).map_err(|it| it.to_string())?.into_iter();
        let program = words.next().ok_or("the command is empty")?.into();
        let launch = Launch { program, arguments: words.collect(), ..Launch::default() };
        Ok(BotCommand { dialect, launch })
    }
}

/// Whether the commands that the user typed are to be confined. If they cannot be, the user is told.
pub fn will_confine(is_trusted: bool) -> bool {
    if is_trusted {
        return false;
    }
    let warn = |reason: &String| {
        let _ = writeln!(io::stderr(), "Bots run with your own rights, unconfined: {reason}.");
    };
    process::can_confine().inspect_err(warn).is_ok()
}
