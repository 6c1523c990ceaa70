//! What the browser keeps, as serde types written as JSON. `released` reads the earlier forms.
//!
//! [`Storage`] mirrors `localStorage`. It is read at the start, and again when another tab writes.

mod choices;
mod edit;
mod finished_games;
mod history_file;
mod history_state;
mod local_matches;
mod preferences;
mod puzzles;
mod released;
mod saved_match;
mod scores;
mod seat;
mod seats;
mod writes;

pub use choices::StoredChoices;
pub use edit::Edit;
pub use finished_games::{FinishedGame, FinishedGames};
pub use history_file::HistoryFile;
pub use history_state::{HistoryState, ReviewState};
pub use local_matches::LocalMatches;
pub use preferences::{MOST_TYPED_CHARS, Preferences};
pub use puzzles::{PuzzleProgress, Puzzles};
pub use saved_match::{LogEntry, Replay, SavedMatch};
pub use scores::{Friend, Score, Scores};
use scores::{MatchScore, Opponent};
pub use seat::{Holder, Seat, SeatStatus};
pub use seats::Seats;
use tictactoe_core::PerMark;
use tictactoe_core::connection::Connection;
use tictactoe_core::protocol::GamesPage;
pub use writes::Writes;

use super::effect::PageEffect;
use super::event::{Moment, Stored};

const TIMES_CLEARED: &str = "era";

/// For a match on this device, and for the seat of one that is over.
const KEPT_FOR_SECONDS: u32 = 30 * 24 * 60 * 60;

pub struct Storage {
    pub seats: Seats,
    pub local_matches: LocalMatches,
    pub games: FinishedGames,
    pub scores: Scores,
    pub puzzles: Puzzles,
    pub preferences: Preferences,
    /// Whether the browser has refused a write for want of room.
    pub is_full: bool,
    /// Whether the browser has said that it may clear the storage by itself.
    pub may_be_erased: bool,
    /// The token that this tab played with last, so that it returns to its own seat.
    pub last_token: String,
    /// How often the player has cleared their games. The browser's history entries from before the
    /// last time are void.
    pub times_cleared: u32,
    writes: Writes,
}

impl Storage {
    /// Reads everything, and drops what has not been used for a month.
    pub fn open(stored: &Stored, moment: Moment) -> Storage {
        let preferences = Preferences::read(stored, moment.random_number());
        let mut storage = Storage {
            seats: Seats::read(stored),
            local_matches: LocalMatches::read(stored),
            games: FinishedGames::read(stored),
            scores: Scores::read(stored, preferences.nickname_number),
            puzzles: Puzzles::read(stored),
            is_full: false,
            may_be_erased: false,
            preferences,
            last_token: String::new(),
            times_cleared: writes::read(stored, TIMES_CLEARED).unwrap_or(0),
            writes: Writes::default(),
        };
        // The scores of an earlier release are named by that number, so it must not change.
        if storage.preferences.nickname.is_none() && !storage.scores.all().is_empty() {
            storage.preferences.remember_name();
        }
        storage.count_seats();
        let oldest = moment.date.saturating_sub(KEPT_FOR_SECONDS);
        storage.seats.drop_before(oldest);
        storage.local_matches.drop_before(oldest);
        storage
    }

    /// Takes in what other tabs have written.
    pub fn reread(&mut self, stored: &Stored, moment: Moment) {
        self.seats = Seats::read(stored);
        self.local_matches = LocalMatches::read(stored);
        self.games = FinishedGames::read(stored);
        self.scores = Scores::read(stored, self.preferences.nickname_number);
        self.puzzles = Puzzles::read(stored);
        self.times_cleared = writes::read(stored, TIMES_CLEARED).unwrap_or(0);
        self.preferences.reread(stored, moment.random_number());
    }

    /// Brings the seats and the finished games up to date with what the relay has said.
    pub fn note_answer(&mut self, connection: &Connection, date: u32) {
        let opening = connection.reopening();
        // A wait for a quick match has no room, and so no seat to keep.
        let token = if opening.room().is_some() { opening.token() } else { None };
        if let Some(tournament) = connection.tournament() {
            self.seats.note_tournament(token, tournament, date);
        }
        let Some(state) = connection.state() else { return };
        let finished = match state.you {
            _ if !state.series.is_one_game() => self.seats.note_state(token, state, date),
            None => Vec::new(),
            you => {
                let game = FinishedGame::of(
                    &state.series,
                    1,
                    state.room.as_str(),
                    state.result_date.unwrap_or(date),
                );
                game.iter().for_each(|game| self.games.rename(state.room, game.names.clone()));
                Vec::from_iter(game.map(|game| game.played_as(you, None)))
            }
        };
        if !finished.is_empty() {
            self.count_seats();
        }
        finished.into_iter().for_each(|game| self.games.add(game));
    }

    fn count_seats(&mut self) {
        self.seats.scores().for_each(|score| self.scores.merge(score));
    }

    /// Brings the names in this browser's games up to date with a tournament's list of them.
    pub fn note_games(&mut self, page: &GamesPage) {
        for record in &page.games {
            let names = PerMark::from_fn(|mark| record.players[mark].name.clone());
            record.room.into_iter().for_each(|room| self.games.rename(room, names.clone()));
        }
    }

    /// Notes the token that the relay has accepted, which also shows that it accepts the name.
    pub fn note_token_in_use(&mut self, token: Option<String>) {
        if let Some(token) = token.filter(|token| *token != self.last_token) {
            self.last_token = token;
            self.preferences.remember_name();
        }
    }

    /// Makes a change that a screen has asked for.
    pub fn apply(&mut self, edit: Edit, moment: Moment) {
        match edit {
            Edit::TypeName(name) => self.preferences.typed_name = name,
            Edit::RememberName => self.preferences.remember_name(),
            Edit::Choose(choose) => self.preferences.change(choose),
            Edit::SaveMatch(saved) => self.local_matches.save(&saved),
            Edit::AddLocalGame(match_id, game) => self.note_local_game(match_id, game),
            Edit::Load(file) => file.merge_into(self),
            Edit::SavePuzzle(progress) => self.puzzles.save(progress),
            Edit::ClearHistory => self.clear_history(),
            Edit::ForgetPlayer => {
                self.clear_history();
                self.preferences.forget_name(moment.random_number());
            }
        }
    }

    /// Records a game that was played on this device. One against the computer counts in the totals,
    /// unless it had help.
    fn note_local_game(&mut self, match_id: u32, game: FinishedGame) {
        if !game.is_helped
            && !self.games.has(&game.id)
            && let Some(level) = game.level
        {
            let won = game.winner == game.you;
            let tied = game.winner.is_none();
            let gained =
                Score { wins: won.into(), losses: (!won && !tied).into(), ties: tied.into() };
            self.scores.add(match_id.to_string(), Opponent::Computer(game.variant, level), gained);
        }
        self.games.add(game);
    }

    /// Whether there is anything that a file could keep.
    pub fn has_history(&self) -> bool {
        !self.games.all().is_empty() || !self.puzzles.is_empty() || self.scores.totals().games() > 0
    }

    /// Takes in that the browser has no room for a write. Returns a key to remove before trying again.
    pub fn make_room(&mut self) -> Option<String> {
        self.is_full = true;
        self.games.give_up_oldest()
    }

    /// Forgets every seat and result, including those that history entries remember.
    fn clear_history(&mut self) {
        self.seats.clear();
        self.local_matches.clear();
        self.games.keep_only(0);
        self.scores.clear();
        self.puzzles.clear();
        self.is_full = false;
        self.last_token.clear();
        self.preferences.change(|it| it.wait_tokens.clear());
        self.times_cleared = self.times_cleared.saturating_add(1);
        self.writes.set(TIMES_CLEARED, &self.times_cleared);
    }

    /// Reads a history entry's state. It is empty if the player has cleared their games since.
    pub fn history_state(&self, text: &str) -> HistoryState {
        let state = HistoryState::read(text);
        if state.times_cleared >= self.times_cleared { state } else { HistoryState::default() }
    }

    pub fn take_writes(&mut self) -> Vec<PageEffect> {
        let Storage { seats, local_matches, games, scores, puzzles, preferences, writes, .. } =
            self;
        let all = [
            &mut scores.writes,
            &mut seats.writes,
            &mut local_matches.writes,
            &mut games.writes,
            &mut puzzles.writes,
            &mut preferences.writes,
            writes,
        ];
        all.into_iter().flat_map(Writes::take).collect()
    }
}

impl HistoryState {
    /// Reads the current form or an earlier release's. Anything else is an empty state.
    pub fn read(text: &str) -> HistoryState {
        tictactoe_core::from_json(text).unwrap_or_else(|| released::history_state(text))
    }
}
