//! A league's folder, and the bots that tests enter.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

use super::Program;

pub const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples");
const NAUGHTY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/console/support/naughty.py");

/// The command of a bot with a habit that `naughty.py` knows. It buffers its output as usual.
pub fn naughty(habit: &str) -> String {
    format!("python -E '{NAUGHTY}' {habit}")
}

pub struct League(TempDir);

impl League {
    pub fn new() -> League {
        League(TempDir::new().unwrap())
    }

    pub fn start(&self, options: &str, entrants: &[impl AsRef<str>]) -> Program {
        let mut command = Program::command(&format!("league {options}"));
        command.arg("--out").arg(self.0.path()).args(entrants.iter().map(AsRef::as_ref));
        Program::spawn(command)
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// Its games, without the times, which differ from run to run.
    pub fn games(&self) -> Vec<Value> {
        let read = |line| {
            let mut game: Value = serde_json::from_str(line).unwrap();
            game["time"].take();
            game
        };
        self.read("games.jsonl").lines().map(read).collect()
    }
}
