//! The folder that holds a league's games, from which a league that was stopped goes on.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use tictactoe_core::Mark;

use super::options::LeagueOptions;
use super::played_game::PlayedGame;
use crate::console::printable;

const TERMS: &str = "league.json";
/// A file of its own, since Windows lets nobody else read one that is locked.
const LOCK: &str = ".lock";
const GAMES: &str = "games.jsonl";
pub const STANDINGS: &str = "standings.csv";
pub const PAGE: &str = "index.html";

pub struct Folder {
    pub path: PathBuf,
    games: File,
    _lock: File,
}

impl Folder {
    /// Opens a folder that is new, or that holds this same league.
    pub fn open(path: &Path, options: &LeagueOptions) -> Result<Folder> {
        let terms = terms(options);
        let shown = path.display();
        let is_new = !path.join(TERMS).exists();
        let has_file = |name: &&str| path.join(name).exists();
        if is_new && let Some(name) = [GAMES, STANDINGS, PAGE].into_iter().find(has_file) {
            bail!("{shown} has a {name} that is not a league's; choose another --out");
        }
        let open = || {
            fs::create_dir_all(path.join("stderr"))?;
            if is_new {
                fs::write(path.join(TERMS), format!("{terms:#}\n"))?;
            }
            let games = appending(&path.join(GAMES))?;
            io::Result::Ok((fs::read(path.join(TERMS))?, games, File::create(path.join(LOCK))?))
        };
        let (stored, games, lock) = open().with_context(|| format!("cannot write in {shown}"))?;
        let stored: Value = serde_json::from_slice(&stored).unwrap_or_default();
        let mut terms = terms.as_object().into_iter().flatten();
        if let Some((name, _)) = terms.find(|&(name, value)| stored.get(name) != Some(value)) {
            bail!(
                "{shown} holds a league that differs in its {name}; delete it, or choose another --out"
            );
        }
        ensure!(
            !matches!(lock.try_lock(), Err(TryLockError::WouldBlock)),
            "another league is running in {shown}"
        );
        Ok(Folder { path: path.to_owned(), games, _lock: lock })
    }

    /// Shows each game to `visit`. A last line that was cut short is removed.
    pub fn read(&self, mut visit: impl FnMut(PlayedGame) -> Result<()>) -> Result<()> {
        let path = self.path.join(GAMES);
        let mut file = BufReader::new(File::open(&path)?);
        let mut line = Vec::new();
        let mut whole = 0;
        for number in 1.. {
            line.clear();
            whole += file.read_until(b'\n', &mut line)?;
            if !line.ends_with(b"\n") {
                break;
            }
            let record = serde_json::from_slice(&line).map_err(Into::into);
            record
                .and_then(&mut visit)
                .with_context(|| format!("{}, line {number}", path.display()))?;
        }
        if !line.is_empty() {
            File::options().write(true).open(&path)?.set_len((whole - line.len()) as u64)?;
        }
        Ok(())
    }

    pub fn append(&self, record: &PlayedGame) -> Result<()> {
        let line = serde_json::to_string(record)? + "\n";
        (&self.games).write_all(line.as_bytes()).with_context(|| format!("cannot write {GAMES}"))
    }

    /// Adds a game's standard error to the file of the entrant who had `mark`.
    pub fn log(&self, entrant: usize, record: &PlayedGame, mark: Mark, errors: &str) -> Result<()> {
        if errors.is_empty() {
            return Ok(());
        }
        let name: String = record.name(mark).chars().filter(|c| c.is_alphanumeric()).collect();
        let path = self.path.join("stderr").join(format!("{}-{name}.txt", entrant + 1));
        let game = record.game;
        let opponent = record.name(mark.opponent());
        let text = format!("--- Game {game}, as {mark} against {opponent}\n{}\n", as_text(errors));
        let written = appending(&path).and_then(|mut file| file.write_all(text.as_bytes()));
        written.with_context(|| format!("cannot write {}", path.display()))
    }
}

pub fn appending(path: &Path) -> io::Result<File> {
    File::options().create(true).append(true).open(path)
}

/// A bot's lines, without any character that could command a terminal.
pub fn as_text(lines: &str) -> String {
    Vec::from_iter(lines.lines().map(|line| printable(&line.replace('\t', "    ")))).join("\n")
}

/// What must not change while a league goes on. The number of games may grow.
fn terms(options: &LeagueOptions) -> Value {
    json!({
        "entrants": Vec::from_iter(options.entrants.iter().map(ToString::to_string)),
        "--variant": options.variant,
        "--seed": options.seed,
        "--move-ms": options.move_ms,
        "--margin-ms": options.margin_ms,
    })
}
