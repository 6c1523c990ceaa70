//! What the relay says about a tournament.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::format::Format;
use crate::identity::RoomCode;
use crate::lenient::if_known;
use crate::mark::{Mark, PerMark};
use crate::refusal::Reason;
use crate::rules::{Outcome, Point, Variant};
use crate::series::{Clock, Ending, GameClock};

/// In characters.
pub const LONGEST_TITLE: usize = 60;
/// The longest that an arena can be.
pub const LONGEST_ARENA_SECONDS: u32 = 86_400;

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
#[serde(rename_all = "lowercase")]
pub enum EntrantStatus {
    /// Ready to be paired.
    Waiting,
    /// In a game.
    Playing,
    /// Not paired until they are ready.
    Resting,
    /// Has not come to this round, and is not in its table.
    Absent,
    /// Taken out by the host.
    Removed,
}

/// Why a client should wait for its player before it says that they are ready.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pause {
    /// They asked for a break.
    Break,
    /// They let their clock run out.
    Time,
}

/// What has left an entrant with no game, where their last board does not show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum After {
    /// They have the bye in this heat of a Swiss.
    Bye,
    /// They were not there when this heat began.
    Missing,
    /// The host ended their game.
    Stopping,
    /// Their game in an arena was resigned, so they wait for as long as one usually takes.
    Resignation,
}

/// The `tournament` message: the whole tournament as one connection sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tournament {
    /// Its code.
    pub room: RoomCode,
    /// Where it stands.
    pub phase: Stage,
    /// Its game.
    pub variant: Variant,
    /// What its host calls it, if anything.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// The time for each move, or with `game_clock` for the first.
    pub move_seconds: u32,
    /// Its clock, if that is for the whole game.
    #[serde(rename = "clock", skip_serializing_if = "Option::is_none")]
    pub game_clock: Option<GameClock>,
    /// The name of its [`format`](Tournament::format), for other clients.
    #[serde(rename = "format", skip_deserializing)]
    pub format_name: String,
    /// In a Swiss, how many games everybody plays.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub games_each: Option<u32>,
    /// In a Swiss, how many of those have begun.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub games_begun: Option<u32>,
    /// How many games are being played.
    #[serde(default)]
    pub games_under_way: u32,
    /// Whether the host has stopped every clock and all pairing.
    #[serde(default)]
    pub paused: bool,
    /// The limit of the relay's that keeps games from starting, while one does.
    #[serde(default, deserialize_with = "if_known", skip_serializing_if = "Option::is_none")]
    pub held_by: Option<Reason>,
    /// Whether the relay gives each entrant their name.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub generated_names: bool,
    /// How much longer an arena will pair players: its whole length before the start.
    pub ms_left: u32,
    /// An arena's whole length.
    pub seconds: u32,
    /// From 1, and one more each time it is played again.
    pub round: u32,
    /// How many rounds before this one are kept.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub earlier_rounds: u32,
    /// When this round started, in seconds since 1970.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<u32>,
    /// Grows whenever a name changes or is taken away, which outdates any copy of one.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub name_changes: u32,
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
    /// The table of all rounds, from the second on. It is cut short as the standings are.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub overall: Vec<OverallRow>,
    /// How many rows that table has in all.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub overall_rows: u32,
    /// Those who have been removed, for the host.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<PlayerLabel>,
    /// The leaders' games under way, for the host, watchers and those who wait in a Swiss.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub boards: Vec<WallBoard>,
    /// Its link, where the relay knows its own public address.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub invite: Option<String>,
}

/// One entrant and their results.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    /// Their number in this tournament.
    pub id: u32,
    /// What they are doing. The relay may leave it out of other people's rows.
    #[serde(default, deserialize_with = "if_known", skip_serializing_if = "Option::is_none")]
    pub status: Option<EntrantStatus>,
    /// Why they are not to be paired for now.
    #[serde(default, deserialize_with = "if_known", skip_serializing_if = "Option::is_none")]
    pub pause: Option<Pause>,
    /// What has left them with no game.
    #[serde(default, deserialize_with = "if_known", skip_serializing_if = "Option::is_none")]
    pub after: Option<After>,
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
    /// Games tied, and byes.
    pub ties: u32,
    /// Games lost.
    pub losses: u32,
    /// In a Swiss, the points of everybody whom they have played, which break a tie.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponents_points: Option<u32>,
    /// In a Swiss, how often they had no opponent.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub byes: u32,
    /// In a Swiss, how many games began without them.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub missed: u32,
    /// Whether they have no connection.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub away: bool,
    /// The room of their game under way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub room: Option<RoomCode>,
}

/// The results of everybody who has had one name, in all rounds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct OverallRow {
    /// From 1.
    pub rank: u32,
    /// The name, as it was last spelt.
    pub name: String,
    /// The sum of their points.
    pub points: u32,
    /// How many rounds they came to.
    pub rounds: u32,
}

/// An entrant, as one of a game's two players.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerLabel {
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
pub struct WallBoard {
    /// Its room, which can be watched.
    pub room: RoomCode,
    /// Its players.
    pub players: PerMark<PlayerLabel>,
    /// Each move as a row and a column.
    pub moves: Vec<(u8, u8)>,
}

/// A finished game that counts in the standings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameRecord {
    /// Its room.
    pub room: Option<RoomCode>,
    /// Its players.
    pub players: PerMark<PlayerLabel>,
    /// Each move as a row and a column.
    pub moves: Vec<(u8, u8)>,
    /// `X`, `O` or `tie`.
    pub result: String,
    /// How it was lost, if not on the board.
    pub ending: Option<Ending>,
    /// Whether the host ended it.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub stopped: bool,
    /// Whether the relay cannot read its moves, and has left them out.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub damaged: bool,
}

/// The `games` message: some of a round's games, in the order they finished.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GamesPage {
    /// The round's number.
    #[serde(default)]
    pub round: u32,
    /// When it started, in seconds since 1970.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<u32>,
    /// Its table, with the first page of an earlier round.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub standings: Vec<Standing>,
    /// How many games come before these.
    pub from: u32,
    /// How many there are in all.
    pub total: u32,
    /// The games.
    pub games: Vec<GameRecord>,
}

impl Tournament {
    /// How it pairs its entrants.
    pub fn format(&self) -> Format {
        Format::from_parts(self.seconds, self.games_each)
    }

    /// The clock of its games.
    pub fn clock(&self) -> Clock {
        self.game_clock.map_or(Clock::Move(self.move_seconds), Clock::Game)
    }

    /// Whether a newcomer could enter now, if there is a place.
    pub fn admits_entrants(&self) -> bool {
        self.entry_open && self.phase != Stage::Finished
    }

    /// The name of an entrant who is among the standings or the removed.
    pub fn name_of(&self, id: u32) -> Option<&str> {
        let ranked = self.standings.iter().map(|it| (it.id, &it.name));
        let mut names = ranked.chain(self.removed.iter().map(|it| (it.id, &it.name)));
        names.find(|it| it.0 == id).map(|it| it.1.as_str())
    }
}

impl Standing {
    /// Whether they are in this round's table.
    pub fn is_ranked(&self) -> bool {
        !matches!(self.status, Some(EntrantStatus::Absent | EntrantStatus::Removed))
    }

    /// How many of their games have counted.
    pub fn games(&self) -> u32 {
        self.wins.saturating_add(self.ties).saturating_add(self.losses)
    }
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

pub(crate) fn row_and_col(point: Point) -> (u8, u8) {
    (point.row(), point.col())
}

pub(crate) fn outcome_name(outcome: Outcome) -> String {
    outcome.winner().map_or("tie", Mark::as_str).to_owned()
}
