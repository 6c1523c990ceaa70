//! The messages of a tournament.

use std::ops::Not;

use serde::Serialize;

use crate::rules::Variant;
use crate::series::Ending;
use crate::{PerMark, RoomCode};

/// What a host or an entrant asks of a tournament. Each is safe to send twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// From the host: start the pairing.
    Start,
    /// From the host: end it at once.
    Finish,
    /// From the host: take an entrant out.
    Remove {
        /// The entrant.
        id: u32,
    },
    /// From the host: let newcomers in, or keep them out.
    Entry {
        /// Whether they may enter.
        open: bool,
    },
    /// From the host: make it longer.
    Length {
        /// The new whole length.
        seconds: u32,
    },
    /// From the host: begin afresh with the same entrants.
    Again {
        /// The round that has finished.
        round: u32,
    },
    /// From the host: send some of the games that counted.
    Games {
        /// How many to pass over.
        from: u32,
    },
    /// From an entrant: pair me.
    Ready,
    /// From an entrant: do not pair me until I am ready.
    Rest,
}

/// Where a tournament stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// People are joining.
    Lobby,
    /// Games are being played.
    Running,
    /// The standings are final.
    Finished,
}

/// What an entrant is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Pause {
    /// They asked for a break.
    Break,
    /// They let their clock run out.
    Time,
}

/// The `tournament` message: the whole tournament as one connection sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename = "tournament")]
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
    /// Who the receiver is playing or played last, if their name alone would not tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<Standing>,
    /// Best first: everybody for the host, and at least the top ten for others.
    pub standings: Vec<Standing>,
    /// The leaders' games under way, for the host and watchers.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub boards: Vec<WallBoard>,
    /// Its link, where the relay knows its own public address.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub invite: Option<String>,
}

/// One entrant and their results.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Standing {
    /// Their number in this tournament.
    pub id: u32,
    /// What they are doing. The relay may leave it out of other people's rows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<EntrantStatus>,
    /// Why they are not to be paired for now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pause: Option<Pause>,
    /// From 1.
    pub rank: u32,
    /// Their name.
    pub name: String,
    /// 1, 2 and so on among entrants who share that name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namesake: Option<u32>,
    /// Whether they are a program.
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
    #[serde(skip_serializing_if = "Not::not")]
    pub away: bool,
    /// The room of their game under way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<RoomCode>,
}

/// Who sits in a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Entrant {
    /// Their number in this tournament.
    pub id: u32,
    /// Their name.
    pub name: String,
    /// 1, 2 and so on among entrants who share that name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namesake: Option<u32>,
    /// Whether they are a program.
    pub bot: bool,
}

/// A game under way. X opens every game of a tournament.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct WallBoard {
    /// Its room, which can be watched.
    pub room: RoomCode,
    /// Its players.
    pub players: PerMark<Entrant>,
    /// Each move as a row and a column.
    pub moves: Vec<(u8, u8)>,
}

/// A game that counted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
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
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename = "games")]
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

impl Order {
    /// Whether there is no more to ask, now that the tournament has gone from `before` to `now`.
    pub fn is_settled(self, before: Option<&Tournament>, now: &Tournament) -> bool {
        let games = |tournament: &Tournament| tournament.you.as_ref().map(Standing::games);
        let is_over = now.phase == Stage::Finished;
        match self {
            Order::Start => now.phase != Stage::Lobby,
            Order::Finish => is_over,
            Order::Remove { id } => now.standings.iter().all(|standing| standing.id != id),
            Order::Entry { open } => now.entry_open == open,
            Order::Length { seconds } => is_over || now.seconds >= seconds,
            Order::Again { round } => now.round > round,
            Order::Games { .. } => false,
            Order::Ready => {
                let rests = |you: &Standing| {
                    you.status == Some(EntrantStatus::Resting) || you.pause.is_some()
                };
                is_over
                    || !now.you.as_ref().is_some_and(rests)
                    || before.and_then(games) != games(now)
            }
            Order::Rest => is_over || now.you.as_ref().is_none_or(|you| you.pause.is_some()),
        }
    }
}
