//! What the relay says about a tournament.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::lenient::if_known;
use crate::rules::{AnyGame, Outcome, Point, Rules, Variant};
use crate::series::{Ending, Played};
use crate::{Mark, PerMark, RoomCode};

/// Where a tournament stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// People are joining.
    Lobby,
    /// The standings are final.
    Finished,
    /// Games are being played. A stage that only a later relay knows reads as this.
    #[serde(other)]
    Running,
}

/// What an entrant is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(rename_all = "lowercase")]
pub enum EntrantStatus {
    /// Ready to be paired.
    Waiting,
    /// In a game.
    Playing,
    /// Not paired until they are ready.
    Resting,
    /// Taken out by the host.
    Removed,
}

/// Why a client should wait for its player before it says that they are ready.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(rename_all = "lowercase")]
pub enum Pause {
    /// They asked for a break.
    Break,
    /// They let their clock run out.
    Time,
}

/// The `tournament` message: the whole tournament as one connection sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tournament {
    /// Its code.
    pub room: RoomCode,
    /// Where it stands.
    pub phase: Stage,
    /// Its game.
    pub variant: Variant,
    /// The time for each move.
    pub move_seconds: u32,
    /// How much longer it will pair players: its whole length before the start.
    pub ms_left: u32,
    /// Its whole length.
    pub seconds: u32,
    /// From 1, and one more each time it is played again.
    pub round: u32,
    /// Whether newcomers may enter.
    pub entry_open: bool,
    /// Whether the receiver is its host.
    pub host: bool,
    /// How many entrants there are.
    pub entrants: u32,
    /// The receiver, if they are an entrant.
    pub you: Option<Standing>,
    /// The receiver's current or last opponent, if another entrant has the same name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<Standing>,
    /// Best first: everybody for the host, and at least the top ten for others.
    pub standings: Vec<Standing>,
    /// The leaders' games under way, for the host and watchers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub boards: Vec<WallBoard>,
    /// Its link, where the relay knows its own public address.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub invite: Option<String>,
}

/// One entrant and their results.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    /// Their number in this tournament.
    pub id: u32,
    /// What they are doing. The relay may leave it out of other people's rows.
    #[serde(default, deserialize_with = "if_known", skip_serializing_if = "Option::is_none")]
    pub status: Option<EntrantStatus>,
    /// Why they are not to be paired for now.
    #[serde(default, deserialize_with = "if_known", skip_serializing_if = "Option::is_none")]
    pub pause: Option<Pause>,
    /// From 1.
    pub rank: u32,
    /// Their name.
    pub name: String,
    /// 1, 2 and so on among entrants who share that name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namesake: Option<u32>,
    /// Whether they are a program.
    #[serde(default)]
    pub bot: bool,
    /// Two for a win and one for a tie.
    pub points: u32,
    /// Games won.
    pub wins: u32,
    /// Games tied.
    pub ties: u32,
    /// Games lost.
    pub losses: u32,
    /// Whether they have no connection.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub away: bool,
    /// The room of their game under way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<RoomCode>,
}

/// An entrant, as one of a game's two players.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entrant {
    /// Their number in this tournament.
    pub id: u32,
    /// Their name.
    pub name: String,
    /// 1, 2 and so on among entrants who share that name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namesake: Option<u32>,
    /// Whether they are a program.
    #[serde(default)]
    pub bot: bool,
}

/// A game under way, as the host's wall of boards shows it. X opens every game of a tournament.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WallBoard {
    /// Its room, which can be watched.
    pub room: RoomCode,
    /// Its players.
    pub players: PerMark<Entrant>,
    /// Each move as a row and a column.
    pub moves: Vec<(u8, u8)>,
}

/// A finished game that counts in the standings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameRecord {
    /// Its players.
    pub players: PerMark<Entrant>,
    /// Each move as a row and a column.
    pub moves: Vec<(u8, u8)>,
    /// `X`, `O` or `tie`.
    pub result: String,
    /// How it was lost, if not on the board.
    pub ending: Option<Ending>,
}

/// The `games` message: some of this round's games, in the order they finished.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GamesPage {
    /// How many games come before these.
    pub from: u32,
    /// How many there are in all.
    pub total: u32,
    /// The games.
    pub games: Vec<GameRecord>,
}

impl Tournament {
    /// Whether a newcomer could enter now, if there is a place.
    pub fn admits_entrants(&self) -> bool {
        self.entry_open && self.phase != Stage::Finished
    }
}

impl Standing {
    /// How many of their games have counted.
    pub fn games(&self) -> u32 {
        self.wins.saturating_add(self.ties).saturating_add(self.losses)
    }
}

impl WallBoard {
    /// The board of a game under way.
    pub fn new(room: RoomCode, players: PerMark<Entrant>, game: &AnyGame) -> WallBoard {
        WallBoard { room, players, moves: game.moves().map(row_and_col).collect() }
    }
}

impl GameRecord {
    /// The record of a game, if it has a result.
    pub fn new(players: PerMark<Entrant>, played: Played) -> Option<GameRecord> {
        Some(GameRecord {
            players,
            moves: played.game.moves().map(row_and_col).collect(),
            result: outcome_name(played.outcome()?),
            ending: played.forfeit.map(|forfeit| forfeit.ending),
        })
    }
}

impl GamesPage {
    /// The `games` that follow the first `from` of `total`.
    pub fn new(from: u32, total: u32, games: Vec<GameRecord>) -> GamesPage {
        GamesPage { from, total, games }
    }
}

pub(super) fn row_and_col(point: Point) -> (u8, u8) {
    (point.row(), point.col())
}

pub(super) fn outcome_name(outcome: Outcome) -> String {
    outcome.winner().map_or("tie", Mark::as_str).to_owned()
}
