//! The folder that holds a league's games, from which a league goes on.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use tictactoe_core::{Mark, PerMark};

use super::options::LeagueOptions;
use super::played_game::PlayedGame;
use super::terms::LeagueTerms;
use crate::bot::Transcript;
use crate::console::printable;
use crate::digest::Digest;

const TERMS: &str = "league.json";
/// A file of its own, since Windows lets nobody else read one that is locked.
const LOCK: &str = ".lock";
const GAMES: &str = "games.jsonl";
pub const REPLACED: &str = "replaced.jsonl";
pub const STANDINGS: &str = "standings.csv";
pub const MARKS: &str = "marks.csv";
pub const PAGE: &str = "index.html";
const BOTS: &str = "bots";
const ERRORS: &str = "stderr";
/// In a file of standard error, this stands before each of the bot's own lines.
const INDENT: &str = "  ";

pub struct Folder {
    pub path: PathBuf,
    pub terms: LeagueTerms,
    /// The entrants as they were typed, which the first folders list. Later games say who played them.
    pub listed_entrants: Option<Vec<String>>,
    /// Whether `league.json` said what the terms were.
    pub has_known_terms: bool,
    _lock: File,
}

#[derive(Deserialize)]
struct StoredTerms {
    #[serde(flatten)]
    terms: LeagueTerms,
    entrants: Option<Vec<String>>,
}

/// A game, and where its line is in the file.
struct Line {
    game: PlayedGame,
    start: u64,
    length: usize,
}

impl Folder {
    /// Opens a folder that is new, or that holds a league with the same terms.
    pub fn open(path: &Path, options: &LeagueOptions) -> Result<Folder> {
        let shown = path.display();
        let has = |name: &&str| path.join(name).exists();
        if !has(&TERMS)
            && let Some(name) = [GAMES, STANDINGS, MARKS, PAGE, BOTS].into_iter().find(has)
        {
            bail!("{shown} has a {name} that is not a league's; choose another --out");
        }
        let lock = fs::create_dir_all(path).and_then(|()| File::create(path.join(LOCK)));
        let lock = lock.with_context(|| format!("cannot write in {shown}"))?;
        let is_busy = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        ensure!(!is_busy, "another league is running in {shown}");
        let stored = read_terms(&path.join(TERMS))?;
        let stored_terms = stored.as_ref().map(|it| it.terms);
        let terms = LeagueTerms::of(options, stored_terms);
        if let Some(option) = stored_terms.and_then(|it| it.difference(&terms)) {
            bail!(
                "{shown} holds a league that differs in its {option}; delete it, or choose another --out"
            );
        }
        let listed_entrants = stored.and_then(|it| it.entrants);
        Ok(Folder {
            path: path.to_owned(),
            terms,
            listed_entrants,
            has_known_terms: stored_terms.is_some(),
            _lock: lock,
        })
    }

    pub fn write_terms(&self) -> Result<()> {
        self.write(TERMS, serde_json::to_string_pretty(&self.terms)? + "\n")
    }

    /// Puts a whole file in place, or leaves the one that is there.
    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<()> {
        self.replace(name.as_ref(), |file| Ok(file.write_all(contents.as_ref())?))
    }

    pub fn read_games(&self, mut visit: impl FnMut(PlayedGame) -> Result<()>) -> Result<()> {
        self.read_lines(|line| visit(line.game))
    }

    /// Writes the games anew, as `keep` leaves them. Those that it refuses go to [`REPLACED`].
    pub fn sift_games(&self, mut keep: impl FnMut(&mut PlayedGame) -> Result<bool>) -> Result<()> {
        let mut refused = Vec::new();
        self.replace(Path::new(GAMES), |kept| {
            self.read_games(|mut game| {
                if keep(&mut game)? {
                    return Ok(writeln!(kept, "{}", serde_json::to_string(&game)?)?);
                }
                refused.push(game);
                Ok(())
            })?;
            refused.iter().try_for_each(|game| self.append(REPLACED, game))
        })?;
        refused.iter().try_for_each(|game| self.remove_files_of(game))
    }

    /// Puts the games in the order of their numbers, which does not depend on `--jobs`.
    pub fn sort_games(&self) -> Result<()> {
        let mut places = Vec::new();
        self.read_lines(|line| {
            places.push((line.game.game, line.start, line.length));
            Ok(())
        })?;
        if places.is_sorted() {
            return Ok(());
        }
        places.sort_unstable();
        self.replace(Path::new(GAMES), |sorted| {
            let mut games = File::open(self.path.join(GAMES))?;
            for (_, start, length) in places {
                games.seek(SeekFrom::Start(start))?;
                io::copy(&mut (&games).take(length as u64), sorted)?;
            }
            Ok(())
        })
    }

    /// Keeps a game. Its line is written last, so that a game which counts has its files.
    pub fn keep(&self, game: &PlayedGame, transcripts: &PerMark<Transcript>) -> Result<()> {
        self.remove_files_of(game)?;
        for mark in Mark::BOTH {
            let Transcript { sent, errors } = &transcripts[mark];
            if game.fault_of(mark).is_some() {
                self.write_plainly(&fault_input(game.name(mark), game.game), sent)?;
            }
            if errors.iter().any(|it| !it.is_empty()) {
                self.write_plainly(&error_file(game, mark), &errors_as_text(errors))?;
            }
        }
        self.append(GAMES, game)
    }

    /// A bot's standard error during each of its turns, as far as any was kept.
    pub fn errors_of(&self, game: &PlayedGame, mark: Mark) -> Vec<String> {
        let mut turns: Vec<String> = Vec::new();
        for line in
            fs::read_to_string(self.path.join(error_file(game, mark))).unwrap_or_default().lines()
        {
            match (line.strip_prefix(INDENT), turns.last_mut()) {
                (Some(line), Some(turn)) => turn.extend([line, "\n"]),
                _ => turns.push(String::new()),
            }
        }
        turns
    }

    fn read_lines(&self, mut visit: impl FnMut(Line) -> Result<()>) -> Result<()> {
        let path = self.path.join(GAMES);
        let mut file = match File::open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            file => {
                BufReader::new(file.with_context(|| format!("cannot read {}", path.display()))?)
            }
        };
        let mut bytes = Vec::new();
        let mut start = 0;
        for number in 1.. {
            bytes.clear();
            let length = file.read_until(b'\n', &mut bytes)?;
            let text = encoding_rs::UTF_8.decode(&bytes).0;
            let visited = match serde_json::from_str(&text) {
                Ok(game) => visit(Line { game, start, length }),
                // The end of the file, which a full disk or a power cut may have cut short.
                Err(_) if !text.ends_with('\n') => break,
                Err(_) if text.trim().is_empty() => Ok(()),
                Err(error) => Err(error.into()),
            };
            visited.with_context(|| format!("{}, line {number}", path.display()))?;
            start += length as u64;
        }
        Ok(())
    }

    fn replace(&self, name: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let path = self.path.join(name);
        let draft = self.path.join(".draft");
        let trouble = || format!("cannot write {}", path.display());
        let mut file = BufWriter::new(File::create(&draft).with_context(trouble)?);
        let filled = fill(&mut file).and_then(|()| {
            let mut finish = || {
                file.flush()?;
                file.get_ref().sync_data()?;
                fs::create_dir_all(path.parent().unwrap_or(&self.path))?;
                fs::rename(&draft, &path)
            };
            finish().with_context(trouble)
        });
        filled.inspect_err(|_| drop(fs::remove_file(&draft)))
    }

    fn write_plainly(&self, name: &Path, text: &str) -> Result<()> {
        let path = self.path.join(name);
        let written = fs::create_dir_all(path.parent().unwrap_or(&self.path));
        written
            .and_then(|()| fs::write(&path, text))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    fn append(&self, name: &str, game: &PlayedGame) -> Result<()> {
        let path = self.path.join(name);
        let line = serde_json::to_string(game)? + "\n";
        let file = File::options().create(true).append(true).open(&path);
        let written = file.and_then(|mut file| file.write_all(line.as_bytes()));
        written.with_context(|| format!("cannot write {}", path.display()))
    }

    /// Also its players' reports, which no longer hold once one of their games has come or gone.
    fn remove_files_of(&self, game: &PlayedGame) -> Result<()> {
        let files = |mark| {
            [
                fault_input(game.name(mark), game.game),
                error_file(game, mark),
                report(game.name(mark)),
            ]
        };
        for path in Mark::BOTH.into_iter().flat_map(files).map(|name| self.path.join(name)) {
            if path.exists() {
                fs::remove_file(&path)
                    .with_context(|| format!("cannot remove {}", path.display()))?;
            }
        }
        Ok(())
    }
}

/// An entrant's report, from the top of the folder.
pub fn report(name: &str) -> PathBuf {
    [BOTS, &folder_name(name), PAGE].iter().collect()
}

/// What a bot was sent in a game that it lost by a fault, from the top of the folder.
pub fn fault_input(name: &str, game: u64) -> PathBuf {
    [BOTS, &folder_name(name), &format!("game-{game}.txt")].iter().collect()
}

fn error_file(game: &PlayedGame, mark: Mark) -> PathBuf {
    [ERRORS, &folder_name(game.name(mark)), &format!("game-{}.txt", game.game)].iter().collect()
}

/// The name itself, if every system allows that. Otherwise a hash keeps it apart from similar ones.
fn folder_name(name: &str) -> String {
    let allowed = String::from_iter(name.chars().filter(|&c| !r#"/\:*?"<>|"#.contains(c)).take(60));
    let allowed = allowed.trim_matches(['.', ' ']);
    if allowed == name {
        name.into()
    } else {
        format!("{allowed}~{}", &Digest::default().add(name).text()[..6])
    }
}

/// A bot's lines, without any character that could command a terminal.
pub fn as_text(lines: &str) -> String {
    Vec::from_iter(lines.lines().map(|line| printable(&line.replace('\t', "    ")))).join("\n")
}

fn errors_as_text(turns: &[String]) -> String {
    let turn = |(errors, number): (&String, usize)| {
        let lines =
            String::from_iter(as_text(errors).lines().map(|line| format!("{INDENT}{line}\n")));
        format!("Turn {number}\n{lines}")
    };
    turns.iter().zip(1..).map(turn).collect()
}

/// There are none in a file that a full disk left empty.
fn read_terms(path: &Path) -> Result<Option<StoredTerms>> {
    let trouble = || format!("cannot read {}", path.display());
    let bytes = if path.exists() { fs::read(path).with_context(trouble)? } else { Vec::new() };
    match serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0) {
        Err(error) if error.is_eof() => Ok(None),
        terms => terms.map(Some).with_context(trouble),
    }
}
