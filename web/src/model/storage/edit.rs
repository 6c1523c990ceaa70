//! The changes to the storage that a screen can ask for.

use super::choices::StoredChoices;
use super::finished_games::FinishedGame;
use super::history_file::HistoryFile;
use super::puzzles::PuzzleProgress;
use super::saved_match::SavedMatch;

pub enum Edit {
    /// The name field has a new value.
    TypeName(String),
    /// Keep that name for next time.
    RememberName,
    Choose(Box<dyn Fn(&mut StoredChoices)>),
    SaveMatch(SavedMatch),
    /// With the id of its match.
    AddLocalGame(u32, FinishedGame),
    Load(Box<HistoryFile>),
    SavePuzzle(PuzzleProgress),
    ClearHistory,
    /// Make way for somebody else at this browser.
    ForgetPlayer,
}
