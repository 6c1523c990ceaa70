//! A game that has been played: a line of `games.jsonl`.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tictactoe_core::rules::{AnyGame, MoveError, Variant};
use tictactoe_core::{Mark, PerMark};

use crate::bot::{Ending, FaultReport};

#[derive(Serialize, Deserialize)]
pub struct PlayedGame {
    pub game: u64,
    pub x: String,
    pub o: String,
    pub moves: Vec<(u8, u8)>,
    /// How many of the moves the league made.
    pub opening: usize,
    pub result: GameResult,
    pub ending: Option<Ending>,
    pub review: String,
    pub fault: Option<FaultReport>,
    pub time: PerMark<TimeUsed>,
    /// Which of its pair's openings it had, from 1. It is 0 as read from the first folders.
    #[serde(default)]
    pub round: u32,
    /// What each entrant was when it played.
    #[serde(default)]
    pub versions: PerMark<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum GameResult {
    X,
    O,
    #[serde(rename = "tie")]
    Tie,
}

/// A bot's time in a game or a league. First moves are left out, as they include starting up.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct TimeUsed {
    pub moves: u64,
    pub total_us: u64,
    pub longest_us: u64,
}

impl PlayedGame {
    pub fn name(&self, mark: Mark) -> &str {
        if mark == Mark::X { &self.x } else { &self.o }
    }

    /// The last position.
    pub fn replay(&self, variant: Variant) -> Result<AnyGame, MoveError> {
        AnyGame::from_moves(variant, Mark::X, self.moves.iter().copied())
    }

    /// 2 for a win, 1 for a tie and 0 for a loss, as in a tournament.
    pub fn points(&self, mark: Mark) -> u8 {
        match self.result {
            GameResult::Tie => 1,
            result if result == GameResult::won_by(mark) => 2,
            _ => 0,
        }
    }

    /// The fault by which `mark` lost, if they did.
    pub fn fault_of(&self, mark: Mark) -> Option<(Ending, &FaultReport)> {
        if self.points(mark) == 0 { self.ending.zip(self.fault.as_ref()) } else { None }
    }
}

impl GameResult {
    pub fn won_by(mark: Mark) -> GameResult {
        if mark == Mark::X { GameResult::X } else { GameResult::O }
    }
}

impl TimeUsed {
    pub fn one_move(time: Duration) -> TimeUsed {
        let micros = time.as_micros() as u64;
        TimeUsed { moves: 1, total_us: micros, longest_us: micros }
    }

    pub fn add(&mut self, more: TimeUsed) {
        self.moves = self.moves.saturating_add(more.moves);
        self.total_us = self.total_us.saturating_add(more.total_us);
        self.longest_us = self.longest_us.max(more.longest_us);
    }
}
