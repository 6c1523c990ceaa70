//! The server, the size and the pace of a load.

use std::time::Duration;

use tictactoe_core::PerMark;
use tictactoe_core::rules::Variant;

pub const NAMES: PerMark<&str> = PerMark { x: "Ada", o: "Bo" };

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Target {
    Relay,
    Floor,
    Colyseus,
}

/// How fast each match moves.
#[derive(Clone, Copy)]
pub enum Pace {
    /// As soon as the last move is answered.
    ClosedLoop,
    Every(Duration),
}

impl Pace {
    pub const PACED: Pace = Pace::Every(Duration::from_secs(1));
    pub const HUMAN: Pace = Pace::Every(Duration::from_secs(5));
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub matches: u32,
    pub pace: Pace,
    /// The game. The other servers play only classic.
    pub variant: Variant,
}

impl Plan {
    pub fn classic(matches: u32, pace: Pace) -> Plan {
        Plan { matches, pace, variant: Variant::Classic }
    }
}
