//! The folder from which training goes on: each round's games, and the latest weights.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use tictactoe_core::rules::NoLine;

use crate::model::Model;
use crate::self_play::{Game, is_legal};

pub struct Checkpoint {
    folder: PathBuf,
    /// Begins each file's name, so that the two rules never mix.
    rule: &'static str,
    /// How many have been finished.
    pub rounds: u64,
}

impl Checkpoint {
    pub fn open(folder: &Path, no_line: NoLine) -> Result<Checkpoint> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let rule = match no_line {
            NoLine::Tie => "tie",
            NoLine::Boards => "boards",
        };
        let mut checkpoint = Checkpoint { folder: folder.to_owned(), rule, rounds: 0 };
        while checkpoint.games_file(checkpoint.rounds + 1).exists() {
            checkpoint.rounds += 1;
        }
        Ok(checkpoint)
    }

    /// The model as the last round left it, or a random one.
    pub fn model(&self) -> Result<Model> {
        let file = self.file("-model.json");
        if !file.exists() {
            return Ok(Model::random());
        }
        Model::with(read(&file)?)
            .with_context(|| format!("{} is for another network", file.display()))
    }

    /// At most `count` games, from the latest rounds.
    pub fn latest_games(&self, count: usize) -> Result<Vec<Game>> {
        let mut games = Vec::new();
        for round in (1..=self.rounds).rev() {
            if games.len() < count {
                let file = self.games_file(round);
                let played: Vec<Game> = read(&file)?;
                ensure!(played.iter().all(is_legal), "{} has an illegal move", file.display());
                games.extend(played);
            }
        }
        games.truncate(count);
        Ok(games)
    }

    /// The games are written last, since it is their file that makes the round count.
    pub fn add_round(&mut self, model: &Model, games: &[Game]) -> Result<()> {
        self.rounds += 1;
        write(&self.file("-model.json"), &serde_json::to_vec(model.parameters())?)?;
        write(&self.file(".bin"), &model.to_weights())?;
        write(&self.games_file(self.rounds), &serde_json::to_vec(games)?)
    }

    fn games_file(&self, round: u64) -> PathBuf {
        self.file(&format!("-games-{round}.json"))
    }

    fn file(&self, ending: &str) -> PathBuf {
        self.folder.join(format!("{}{ending}", self.rule))
    }
}

fn read<T: DeserializeOwned>(file: &Path) -> Result<T> {
    let parsed = || anyhow::Ok(serde_json::from_slice(&fs::read(file)?)?);
    parsed().with_context(|| format!("cannot read {}", file.display()))
}

/// Stopping the trainer never leaves half a file.
fn write(file: &Path, bytes: &[u8]) -> Result<()> {
    let unfinished = file.with_extension("part");
    let written = fs::write(&unfinished, bytes).and_then(|()| fs::rename(&unfinished, file));
    written.with_context(|| format!("cannot write {}", file.display()))
}
