//! A league's folder, and the bots that tests enter.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use super::Program;

pub const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples");
const NAUGHTY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/console/support/naughty.py");

/// The command of a bot with a habit that `naughty.py` knows. It buffers its output as usual.
pub fn naughty(habit: &str) -> String {
    format!("python -E '{NAUGHTY}' {habit}")
}

pub fn example(name: &str) -> String {
    fs::read_to_string(Path::new(EXAMPLES).join(name)).unwrap()
}

/// A folder to work in, whose `out` is the league's.
pub struct League(TempDir);

impl League {
    pub fn new() -> League {
        let league = League(TempDir::new().unwrap());
        fs::create_dir(league.path("")).unwrap();
        league
    }

    pub fn command(&self, options: &str, entrants: &[impl AsRef<str>]) -> Command {
        let mut command = Program::command(&format!("league {options} --out out"));
        command.current_dir(&self.0).args(entrants.iter().map(AsRef::as_ref));
        command
    }

    pub fn start(&self, options: &str, entrants: &[impl AsRef<str>]) -> Program {
        Program::spawn(self.command(options, entrants))
    }

    /// Of a file in the folder to work in.
    pub fn beside(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file in the folder to work in.
    pub fn put(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.beside(name).parent().unwrap()).unwrap();
        fs::write(self.beside(name), contents).unwrap();
    }

    /// Of a file in the league's folder.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.beside("out").join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// The rows of `marks.csv`, with the headings first.
    pub fn marks(&self) -> Vec<Vec<String>> {
        let bytes = fs::read(self.path("marks.csv")).unwrap();
        assert_eq!(bytes[..2], [0xFF, 0xFE]);
        let text = encoding_rs::UTF_16LE.decode(&bytes).0;
        text.lines().map(|row| row.split('\t').map(String::from).collect()).collect()
    }

    /// The reason of each fault, in the order of the games.
    pub fn faults(&self) -> Vec<String> {
        self.games().iter().filter_map(|it| Some(it["fault"]["reason"].as_str()?.into())).collect()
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
