//! What a host or an entrant asks of a tournament.

use std::ops::Not;

use serde::Serialize;
use strum::IntoStaticStr;

use super::tournament::{EntrantStatus, Stage, Standing, Tournament};
use crate::identity::RoomCode;

/// What a host or an entrant asks of a tournament. Each is safe to send twice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, IntoStaticStr)]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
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
    /// From the host: undo a removal.
    Readmit {
        /// The entrant.
        id: u32,
    },
    /// From the host: change an entrant's name.
    Rename {
        /// The entrant.
        id: u32,
        /// Their new name.
        name: String,
    },
    /// From the host: stop every clock and all pairing, or let them go on.
    Pause {
        /// Whether they are to stop.
        paused: bool,
    },
    /// From the host: end a game under way as a tie.
    EndGame {
        /// Its room.
        room: RoomCode,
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
    /// From the host: keep the round that has finished, and begin the next.
    Again {
        /// The round that has finished.
        round: u32,
    },
    /// From the host, or with `own` from an entrant: send some of the games that counted.
    Games {
        /// How many games to skip.
        from: u32,
        /// Whether to send only the asker's own.
        #[serde(skip_serializing_if = "Not::not")]
        own: bool,
        /// Their round, if not the latest.
        #[serde(skip_serializing_if = "Option::is_none")]
        round: Option<u32>,
    },
    /// From the host: delete the tournament, with all its rounds.
    Delete,
    /// From an entrant: pair me.
    Ready,
    /// From an entrant: do not pair me until I am ready.
    Rest,
}

impl Order {
    /// Its `type`, by which a refusal names it.
    pub fn kind(&self) -> &'static str {
        self.into()
    }

    /// Whether this makes an earlier order pointless.
    pub(crate) fn replaces(&self, earlier: &Order) -> bool {
        use Order::{Entry, Games, Pause, Readmit, Ready, Remove, Rename, Rest};
        match (self, earlier) {
            (Ready | Rest, Ready | Rest)
            | (Entry { .. }, Entry { .. })
            | (Pause { .. }, Pause { .. })
            | (Games { .. }, Games { .. }) => true,
            (Remove { id } | Readmit { id }, Remove { id: other } | Readmit { id: other })
            | (Rename { id, .. }, Rename { id: other, .. }) => id == other,
            _ => self == earlier,
        }
    }

    /// Whether the order has taken effect or no longer can, given the last two messages.
    pub fn is_settled(&self, before: Option<&Tournament>, now: &Tournament) -> bool {
        let games = |tournament: &Tournament| tournament.you.as_ref().map(Standing::games);
        let is_over = now.phase == Stage::Finished;
        match *self {
            Order::Start => now.phase != Stage::Lobby,
            Order::Finish => is_over,
            Order::Remove { id } => now.standings.iter().all(|standing| standing.id != id),
            Order::Readmit { id } => now.removed.iter().all(|entrant| entrant.id != id),
            // The relay tidies a name, so any change is taken for this one.
            Order::Rename { id, ref name } => {
                now.name_of(id).is_none_or(|now| now == name.trim())
                    || before.is_some_and(|before| before.name_of(id) != now.name_of(id))
            }
            Order::Pause { paused } => is_over || now.paused == paused,
            Order::EndGame { room } => now.standings.iter().all(|it| it.room != Some(room)),
            Order::Entry { open } => now.entry_open == open,
            Order::Length { seconds } => {
                is_over || now.format().is_swiss() || now.seconds >= seconds
            }
            Order::Again { round } => now.round > round,
            Order::Games { .. } | Order::Delete => false,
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
