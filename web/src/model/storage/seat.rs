//! A place in a room or a tournament that this browser holds or held.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};
use tictactoe_core::protocol::State;
use tictactoe_core::rules::{Rules, Variant};
use tictactoe_core::series::Statistics;
use tictactoe_core::{Mark, Phase, RoomCode};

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
    /// The match ended while its player was away, and they have not looked at it since.
    Missed,
    /// The relay dropped its room during a game, and its player has not looked at it since.
    Expired,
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
    /// The name that an entrant gave, which tells those who share a browser apart.
    #[serde(default)]
    pub name: String,
    /// What a tournament is called, if anything.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// Empty until somebody has come.
    pub opponent: String,
    /// The latest game, as a link writes it.
    #[serde(default)]
    pub moves: String,
    /// Whose turn it is, while a game is under way.
    #[serde(default)]
    pub to_move: Option<Mark>,
    /// Whether the opponent has asked its player for another game.
    #[serde(default)]
    pub is_asked: bool,
    /// When the current turn began, in seconds since 1970, if this browser saw it.
    #[serde(default)]
    pub turn_began: Option<u32>,
}

impl Score {
    pub fn of(Statistics { wins, losses, ties, .. }: Statistics) -> Score {
        Score { wins, losses, ties }
    }

    pub fn games(self) -> u32 {
        self.wins.saturating_add(self.losses).saturating_add(self.ties)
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
            name: String::new(),
            title: String::new(),
            opponent: String::new(),
            moves: String::new(),
            to_move: None,
            is_asked: false,
            turn_began: None,
        }
    }

    pub fn is_your_turn(&self) -> bool {
        self.status == SeatStatus::Open && self.to_move.map(Holder::Player) == Some(self.holder)
    }

    /// Whether the match cannot go on until its player does something.
    pub fn waits_for_player(&self) -> bool {
        self.is_your_turn() || (self.status == SeatStatus::Open && self.is_asked)
    }

    /// Whether it belongs among the unfinished matches.
    pub fn is_listed(&self) -> bool {
        matches!(self.status, SeatStatus::Open | SeatStatus::Missed | SeatStatus::Expired)
    }

    /// Brings the seat of `mark` up to date with its room.
    pub(super) fn follow(&mut self, mark: Mark, state: &State, date: u32) {
        let series = &state.series;
        let has_offered = series.offer(mark).is_some() && state.next.is_none();
        let was_there =
            state.online[mark] || series.ended_by() == Some(mark) || state.next.is_some();
        self.status = match (series.phase(), self.status) {
            (Phase::Ended, _) if has_offered => SeatStatus::Offered,
            (Phase::Ended, SeatStatus::Open | SeatStatus::Missed) if !was_there => {
                SeatStatus::Missed
            }
            (Phase::Ended, _) => SeatStatus::Over,
            (Phase::Waiting | Phase::Playing | Phase::Finished, _) => SeatStatus::Open,
        };
        let moves = series.game().notation();
        if (&moves, series.to_move()) != (&self.moves, self.to_move) {
            self.turn_began = self.sees_turn_begin(mark, state).then_some(date);
            self.moves = moves;
            self.to_move = series.to_move();
        }
        self.variant = series.game().variant();
        self.score = Score::of(series.statistics(mark));
        series.name(mark.opponent()).unwrap_or_default().clone_into(&mut self.opponent);
        self.is_asked = mark == Mark::X && series.rematch_wish();
    }

    /// Whether a turn that is new to this seat has only just begun. One that the opponent began
    /// before they left may have stood for days, and the relay does not say how long.
    fn sees_turn_begin(&self, mark: Mark, state: &State) -> bool {
        let series = &state.series;
        let is_first_sight = self.moves.is_empty();
        match series.game().turn() {
            0 if series.game_number() == 1 => is_first_sight || state.away().is_none(),
            0 => !is_first_sight && (mark == Mark::X || state.away().is_none()),
            _ => !is_first_sight,
        }
    }
}
