//! Reads back an opening or an action that was stored to be sent again, whichever release stored it.

use serde::{Deserialize, Deserializer};
use tictactoe_core::Mark;
use tictactoe_core::protocol::Opening;
use tictactoe_core::rules::Variant;
use tictactoe_core::series::{Action, Settings};

/// The fields that such a message can have.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Unsent {
    #[serde(rename = "type")]
    pub kind: String,
    pub room: String,
    pub name: String,
    pub token: String,
    pub seat: Option<Mark>,
    pub variant: Variant,
    pub alternate: bool,
    pub move_seconds: Option<u32>,
    pub seconds: u32,
    pub game: u32,
    pub turn: u32,
    pub row: u32,
    pub col: u32,
}

impl Unsent {
    pub fn opening(self) -> Option<Opening> {
        let Unsent { name, token, variant, alternate, move_seconds, .. } = self;
        let (room, settings) =
            (self.room.parse().ok(), Settings::usual(variant).alternating(alternate));
        Some(match self.kind.as_str() {
            "create" => Opening::create(&name, &token, settings.with_clock(move_seconds))
                .in_seat(self.seat.unwrap_or(Mark::X)),
            "pair" => Opening::pair(&name, &token, Some(variant), alternate),
            "join" => Opening::join(room?, &name, &token),
            "resume" => Opening::resume(room?, &token),
            "watch" => Opening::watch(room?),
            "host" => Opening::host(&token, variant, move_seconds?, self.seconds),
            _ => return None,
        })
    }

    pub fn action(self) -> Option<Action> {
        let Unsent { game, turn, row, col, variant, .. } = self;
        Some(match self.kind.as_str() {
            "move" => Action::Move { game, turn, row: row.into(), col: col.into() },
            "play_again" | "again" => Action::PlayAgain { game },
            "resign" => Action::Resign { game },
            "offer" => Action::Offer { game, variant },
            "decline" => Action::Decline { game, variant },
            "withdraw" => Action::Withdraw { game, variant },
            "fun_times" | "end" => Action::FunTimes,
            _ => return None,
        })
    }
}

pub fn opening<'de, D: Deserializer<'de>>(stored: D) -> Result<Option<Opening>, D::Error> {
    Ok(Option::deserialize(stored)?.and_then(Unsent::opening))
}

pub fn action<'de, D: Deserializer<'de>>(stored: D) -> Result<Option<Action>, D::Error> {
    Ok(Option::deserialize(stored)?.and_then(Unsent::action))
}
