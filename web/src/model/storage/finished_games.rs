//! The latest games that were finished on this browser.

use std::cmp::Reverse;

use engine::Strength;
use serde::{Deserialize, Serialize};
use tictactoe_core::rules::{AnyGame, Rules, Variant};
use tictactoe_core::series::{Ending, Played, Series};
use tictactoe_core::{Mark, Outcome, PerMark, RoomCode};

use super::writes::Writes;
use crate::model::event::Stored;
use crate::model::order::sorted_by_key;

const PREFIX: &str = "game:";
const MOST_KEPT: usize = 500;

/// Each has a key of its own, so that two tabs which see one game keep it once.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct FinishedGame {
    /// Its match and its number there, which are in its key.
    #[serde(skip)]
    pub id: String,
    /// Counts up, so that the order does not depend on the device's clock.
    pub number: u32,
    /// In seconds since 1970.
    pub date: u32,
    pub variant: Variant,
    /// As a link writes it.
    pub(super) moves: String,
    /// Nobody, in a tie.
    pub winner: Option<Mark>,
    /// How it was lost, if not on the board.
    pub ending: Option<Ending>,
    /// Nobody, for two players on one device.
    pub you: Option<Mark>,
    pub names: PerMark<String>,
    /// The computer's level, if it was the opponent.
    pub level: Option<Strength>,
    /// Whether it had a hint or a move taken back, and so counts for nothing.
    pub is_helped: bool,
    /// The player's, once they have reviewed it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accuracy: Option<u8>,
}

pub struct FinishedGames {
    /// The latest first.
    games: Vec<FinishedGame>,
    pub(super) writes: Writes,
}

impl FinishedGame {
    /// The game with this number in a match, if the match still has it and it has a result.
    pub fn of(series: &Series, number: u32, match_id: &str, date: u32) -> Option<FinishedGame> {
        let played: Played = match series.game_number().checked_sub(number)? {
            0 => series.snapshot().current,
            1 => series.snapshot().previous?,
            _ => return None,
        };
        Some(FinishedGame {
            id: format!("{match_id}.{number}"),
            ending: played.forfeit.map(|forfeit| forfeit.ending),
            date,
            variant: played.game.variant(),
            moves: played.game.notation(),
            winner: played.outcome().map(Outcome::winner)?,
            names: PerMark::from_fn(|mark| series.name(mark).unwrap_or_default().to_owned()),
            ..FinishedGame::default()
        })
    }

    pub fn game(&self) -> Option<AnyGame> {
        AnyGame::from_notation(self.variant, &self.moves)
    }

    fn key(&self) -> String {
        format!("{PREFIX}{}", self.id)
    }

    pub fn played_as(self, you: Option<Mark>, level: Option<Strength>) -> FinishedGame {
        FinishedGame { you, level, ..self }
    }
}

impl FinishedGames {
    /// A game that cannot be read is passed over, and left as it is.
    pub(super) fn read(stored: &Stored) -> FinishedGames {
        let read = |(key, text): &(String, String)| {
            Some(FinishedGame {
                id: key.strip_prefix(PREFIX)?.to_owned(),
                ..tictactoe_core::from_json(text)?
            })
        };
        let games = stored.iter().filter_map(read);
        let games = sorted_by_key(games, |game| Reverse(game.number));
        FinishedGames { games, writes: Writes::default() }
    }

    pub fn all(&self) -> &[FinishedGame] {
        &self.games
    }

    pub fn latest_number(&self) -> u32 {
        self.games.first().map_or(0, |latest| latest.number)
    }

    pub(super) fn has(&self, id: &str) -> bool {
        self.games.iter().any(|game| game.id == id)
    }

    /// Puts another device's games among these by their dates, and numbers them all anew.
    pub(super) fn merge(&mut self, others: impl Iterator<Item = FinishedGame>) {
        for game in others.take(MOST_KEPT) {
            if let Some(own) = self.games.iter_mut().find(|it| it.id == game.id) {
                own.accuracy = own.accuracy.or(game.accuracy);
            } else {
                let place = self.games.iter().position(|it| it.date < game.date);
                self.games.insert(place.unwrap_or(self.games.len()), game);
            }
        }
        self.keep_only(MOST_KEPT);
        for (game, number) in self.games.iter_mut().rev().zip(1..) {
            game.number = number;
            self.writes.set(&game.key(), game);
        }
    }

    pub fn add(&mut self, mut game: FinishedGame) {
        if !self.has(&game.id) {
            game.number = self.latest_number().saturating_add(1);
            self.keep_only(MOST_KEPT - 1);
            self.writes.set(&game.key(), &game);
            self.games.insert(0, game);
        }
    }

    /// Takes in the names that a tournament's game now has, which its host may have changed.
    pub fn rename(&mut self, room: RoomCode, names: PerMark<String>) {
        let id = format!("{room}.1");
        if let Some(game) = self.games.iter_mut().find(|it| it.id == id && it.names != names) {
            game.names = names;
            self.writes.set(&game.key(), game);
        }
    }

    /// Keeps what a review has found, with each game that had its moves.
    pub fn note_accuracy(&mut self, reviewed: &AnyGame, accuracy: PerMark<Option<u8>>) {
        let moves = reviewed.notation();
        for game in &mut self.games {
            let own = game.you.and_then(|you| accuracy[you]);
            if game.variant == reviewed.variant() && game.moves == moves && game.accuracy != own {
                game.accuracy = own;
                self.writes.set(&game.key(), game);
            }
        }
    }

    /// Gives up the oldest game, to make room. Returns its key, for the caller to remove.
    pub fn give_up_oldest(&mut self) -> Option<String> {
        self.games.pop().map(|game| game.key())
    }

    pub(super) fn keep_only(&mut self, count: usize) {
        for game in self.games.drain(count.min(self.games.len())..) {
            self.writes.remove(&game.key());
        }
    }
}
