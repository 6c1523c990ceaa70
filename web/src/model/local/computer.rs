//! The computer's turn in a match on this device.

use engine::{Answer, Strength};
use tictactoe_core::connection::Millis;
use tictactoe_core::rules::{AnyGame, Point, Rules};

use crate::model::event::Moment;
use crate::model::game::RETRY_ENGINE_AFTER;

/// Long enough to see your own mark drawn before the computer's answer.
const LEAST_THINKING_TIME: Millis = 450;

/// Where the computer's move has got to. A time is the earliest at which it may be played.
#[derive(Clone, Copy)]
pub enum ComputerTurn {
    Thinking(Millis),
    Ready(Point, Millis),
    /// The engine could not be run, and is tried again at this time.
    Failed(Millis),
}

impl ComputerTurn {
    /// Classic is solved on the spot. The other games wait for the engine.
    pub fn start(game: &AnyGame, strength: Strength, moment: Moment) -> ComputerTurn {
        let due = moment.now + LEAST_THINKING_TIME;
        let cell =
            game.classic().and_then(|game| strength.classic().choose(&game, moment.number()));
        cell.map_or(ComputerTurn::Thinking(due), |cell| ComputerTurn::Ready(cell.into(), due))
    }

    pub fn answered(
        answer: Option<&Answer>,
        game: &AnyGame,
        due: Millis,
        now: Millis,
    ) -> ComputerTurn {
        let point =
            answer.and_then(|it| it.best_move(game.variant())).filter(|&it| game.check(it).is_ok());
        point.map_or(ComputerTurn::Failed(now + RETRY_ENGINE_AFTER), |point| {
            ComputerTurn::Ready(point, due)
        })
    }
}
