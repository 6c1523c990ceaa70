//! A place in a room or a tournament that this browser holds or held.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};
use tictactoe_core::rules::Variant;
use tictactoe_core::series::Statistics;
use tictactoe_core::{Mark, RoomCode};

/// What every seat's key in storage begins with.
pub const PREFIX: &str = "seat:";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub wins: u32,
    pub losses: u32,
    pub ties: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Holder {
    Player(Mark),
    Entrant,
    Host,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SeatStatus {
    /// Asked for. It is kept in case the tab closes before the answer, and goes if that is no.
    Claimed,
    Open,
    /// The match has ended with an offer of another, which the opponent may yet accept.
    Offered,
    Over,
}

/// Each seat has a key of its own with the match's whole score, and the totals are sums. So seeing
/// a state twice counts nothing twice, and two tabs never overwrite each other's matches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    #[serde(skip)]
    pub key: String,
    pub token: String,
    pub room: RoomCode,
    pub holder: Holder,
    pub status: SeatStatus,
    pub variant: Variant,
    /// When it was last in use, in seconds since 1970.
    pub seen: u32,
    pub score: Score,
    /// The part of the score from before this browser began to count.
    pub uncounted: Score,
    /// Whether it is the opponent's seat, opened by their private link. It then counts for nothing.
    #[serde(default)]
    pub is_borrowed: bool,
    /// Empty until somebody has come.
    pub opponent: String,
}

impl Score {
    pub fn of(Statistics { wins, losses, ties, .. }: Statistics) -> Score {
        Score { wins, losses, ties }
    }

    fn combine(self, other: Score, operation: fn(u32, u32) -> u32) -> Score {
        Score {
            wins: operation(self.wins, other.wins),
            losses: operation(self.losses, other.losses),
            ties: operation(self.ties, other.ties),
        }
    }
}

impl Add for Score {
    type Output = Score;

    fn add(self, other: Score) -> Score {
        self.combine(other, u32::saturating_add)
    }
}

impl Sub for Score {
    type Output = Score;

    fn sub(self, other: Score) -> Score {
        self.combine(other, u32::saturating_sub)
    }
}

impl Seat {
    pub fn claimed(token: &str, room: RoomCode, holder: Holder, date: u32) -> Seat {
        Seat {
            // One token can hold a seat in each of a run of rooms, so the key has both.
            key: format!("{PREFIX}{token}.{room}"),
            token: token.to_owned(),
            room,
            holder,
            status: SeatStatus::Claimed,
            variant: Variant::Classic,
            seen: date,
            score: Score::default(),
            uncounted: Score::default(),
            is_borrowed: false,
            opponent: String::new(),
        }
    }
}
