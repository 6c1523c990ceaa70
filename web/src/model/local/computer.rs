//! The computer's turn in a match on this device.

use engine::{Strength, classic};
use tictactoe_core::connection::Millis;
use tictactoe_core::rules::{AnyGame, Point};

use crate::model::event::Moment;
use crate::model::game::LEAST_THINKING_TIME;

#[derive(Clone, Copy)]
pub struct ComputerTurn {
    /// Its move, once it has one.
    pub chosen: Option<Point>,
    /// The earliest time at which that may be played.
    pub due: Millis,
}

impl ComputerTurn {
    /// Classic is solved on the spot. The other games wait for the engine.
    pub fn start(game: &AnyGame, strength: Strength, moment: Moment) -> ComputerTurn {
        let cell = game.classic().and_then(|game| {
            let cells = classic::candidates(&game, strength);
            cells.get((moment.random_number() as usize).checked_rem(cells.len())?).copied()
        });
        ComputerTurn { chosen: cell.map(Point::from), due: moment.now + LEAST_THINKING_TIME }
    }
}
