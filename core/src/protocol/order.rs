//! What a host or an entrant asks of a tournament.

use serde::{Deserialize, Serialize};

use super::tournament::{EntrantStatus, Stage, Standing, Tournament};

/// What a host or an entrant asks of a tournament. Each is safe to send twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
#[non_exhaustive]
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
        /// How many games to skip.
        #[serde(default)]
        from: u32,
    },
    /// From an entrant: pair me.
    Ready,
    /// From an entrant: do not pair me until I am ready.
    Rest,
}

impl Order {
    /// Whether the order has taken effect or no longer can, given the last two messages.
    pub(crate) fn is_settled(self, before: Option<&Tournament>, now: &Tournament) -> bool {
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
