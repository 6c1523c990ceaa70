//! The player's history as a file, to keep or to take to another device. It has no seat's secret.

use engine::Strength;
use serde::{Deserialize, Serialize};
use tictactoe_core::rules::Variant;

use super::{FinishedGame, MOST_TYPED_CHARS, MatchScore, PuzzleProgress, Storage};
use crate::text::{self, Text};

const KIND: &str = "tic-tac-toe history";
const VERSION: u32 = 1;

/// What every version of the file has.
#[derive(Deserialize)]
struct Heading {
    kind: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
pub struct HistoryFile {
    kind: String,
    version: u32,
    /// Empty if none was chosen.
    name: String,
    /// Each with its id, the latest first.
    games: Vec<(String, FinishedGame)>,
    scores: Vec<MatchScore>,
    levels: Vec<(Variant, Strength)>,
    puzzles: Vec<PuzzleProgress>,
}

impl HistoryFile {
    pub fn of(storage: &Storage) -> HistoryFile {
        HistoryFile {
            kind: KIND.to_owned(),
            version: VERSION,
            name: storage.preferences.typed_name.trim().to_owned(),
            games: storage.games.all().iter().map(|game| (game.id.clone(), game.clone())).collect(),
            scores: storage.scores.all().to_vec(),
            levels: storage.preferences.levels.clone(),
            puzzles: storage.puzzles.all().to_vec(),
        }
    }

    /// # Errors
    /// What to tell the player of a file that cannot be used.
    pub fn read(json: &str) -> Result<HistoryFile, Text> {
        match tictactoe_core::from_json::<Heading>(json) {
            Some(heading) if heading.kind == KIND && heading.version > VERSION => {
                Err(text::file_is_newer())
            }
            // One of ours that was cut short is no JSON, but still says what it was.
            _ if !json.contains(KIND) => Err(text::file_is_other()),
            _ => tictactoe_core::from_json(json)
                .filter(HistoryFile::is_whole)
                .ok_or_else(text::file_is_damaged),
        }
    }

    fn is_whole(&self) -> bool {
        self.games.iter().all(|(_, game)| game.game().is_some())
            && self.puzzles.iter().all(|it| it.number > 0)
    }

    /// Adds whatever the storage lacks. What has been chosen on this device stays.
    pub(super) fn merge_into(self, storage: &mut Storage) {
        storage.games.merge(self.games.into_iter().map(|(id, game)| FinishedGame { id, ..game }));
        self.scores.into_iter().for_each(|score| storage.scores.merge(score));
        self.puzzles.into_iter().for_each(|progress| storage.puzzles.merge(progress));
        storage
            .preferences
            .take_name_if_none(&String::from_iter(self.name.chars().take(MOST_TYPED_CHARS)));
        for (variant, level) in self.levels {
            if storage.preferences.levels.iter().all(|(chosen, _)| *chosen != variant) {
                storage.preferences.change(|it| it.set_level(variant, level));
            }
        }
    }
}
