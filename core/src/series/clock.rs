//! How much time the players have.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The most time that can be left on the clock when its player is warned.
const LONGEST_WARNING_MS: u64 = 10_000;
/// A computer spreads what it has left over this many more moves.
const MOVES_PLANNED_FOR: u64 = 20;

/// A clock. It is written as `30` for the seconds of each move, or as `3+2` for the minutes of the
/// game and the seconds that each move adds. In a message it is the field `move_seconds` or `clock`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Clock {
    /// So many seconds for each move.
    #[serde(rename = "move_seconds")]
    Move(u32),
    /// Each side's time is for the whole game.
    #[serde(rename = "clock")]
    Game(GameClock),
}

/// A clock for the whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameClock {
    /// What each side begins with.
    pub seconds: u32,
    /// The seconds that a side gains with each of its moves.
    #[serde(default)]
    pub increment: u32,
}

/// A text is no [`Clock`], or one that is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected 1 to 3600 seconds for a move, or up to 60 minutes and an increment, as in 3+2")]
pub struct ClockError;

impl Clock {
    /// The seconds that a move or a game can have.
    pub const SECONDS: RangeInclusive<u32> = 1..=3_600;
    /// The seconds that a move can add.
    pub const INCREMENT: RangeInclusive<u32> = 0..=180;

    /// Reads the two values that the database has. Only a clock for the game has an increment.
    pub fn from_parts(seconds: u32, increment: Option<u32>) -> Clock {
        increment
            .map_or(Clock::Move(seconds), |increment| Clock::Game(GameClock { seconds, increment }))
    }

    /// The time for the first move.
    pub fn seconds(self) -> u32 {
        match self {
            Clock::Move(seconds) | Clock::Game(GameClock { seconds, .. }) => seconds,
        }
    }

    /// The same in milliseconds.
    pub fn first_ms(self) -> u32 {
        self.seconds().saturating_mul(1_000)
    }

    /// The clock, if it is for the whole game.
    pub fn for_game(self) -> Option<GameClock> {
        if let Clock::Game(clock) = self { Some(clock) } else { None }
    }

    /// The seconds that a move adds, if it is for the whole game.
    pub fn increment(self) -> Option<u32> {
        self.for_game().map(|clock| clock.increment)
    }

    /// What a side has for its next move, once it has moved with `ms_left`.
    pub fn after_move(self, ms_left: u32) -> u32 {
        match self {
            Clock::Move(_) => self.first_ms(),
            Clock::Game(clock) => ms_left.saturating_add(clock.increment.saturating_mul(1_000)),
        }
    }

    /// How many milliseconds are left when a player is warned.
    pub fn warning_ms(self) -> u64 {
        u64::from(self.first_ms() / 2).min(LONGEST_WARNING_MS)
    }

    /// The most of `ms_left` that a computer should spend on one move, so as to have enough for the rest.
    pub fn share_for_a_move(self, ms_left: u64) -> u64 {
        match self {
            Clock::Move(_) => ms_left,
            // Half of the increment is left for the move's way to the relay.
            Clock::Game(clock) => ms_left / MOVES_PLANNED_FOR + u64::from(clock.increment) * 500,
        }
    }

    /// The nearest clock that is within range.
    pub(crate) fn within_range(self) -> Clock {
        let clamp =
            |value: u32, range: RangeInclusive<u32>| value.clamp(*range.start(), *range.end());
        let increment = self.increment().map(|it| clamp(it, Clock::INCREMENT));
        Clock::from_parts(clamp(self.seconds(), Clock::SECONDS), increment)
    }
}

impl FromStr for Clock {
    type Err = ClockError;

    fn from_str(text: &str) -> Result<Clock, ClockError> {
        let number = |text: &str| text.trim().parse::<u32>().map_err(|_| ClockError);
        let clock = match text.split_once('+') {
            None => Clock::Move(number(text)?),
            Some((minutes, increment)) => {
                Clock::from_parts(number(minutes)?.saturating_mul(60), Some(number(increment)?))
            }
        };
        if clock == clock.within_range() { Ok(clock) } else { Err(ClockError) }
    }
}

/// A game's time is rounded up to whole minutes.
impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Clock::Move(seconds) => write!(f, "{seconds}"),
            Clock::Game(clock) => write!(f, "{}+{}", clock.seconds.div_ceil(60), clock.increment),
        }
    }
}

/// A time such as `9:05`, rounded up so that `0:00` means that it is over.
pub fn minutes_and_seconds(ms: impl Into<u64>) -> String {
    let seconds = ms.into().div_ceil(1_000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
