//! One go at a puzzle: the solver's moves and the defences, with no screen in it.

use engine::Verdict;
use engine::{Answer, Question, Strength, Task};
use tictactoe_core::rules::{AnyGame, Point, Rules};
use tictactoe_core::series::Series;
use tictactoe_core::{Mark, Outcome};

use crate::model::storage::{LogEntry, Replay, SavedMatch};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttemptStage {
    /// The solver is to move, and can still win in time.
    Solving,
    /// The defence is being chosen, or waits to be played.
    Defending,
    /// The last move did not win in time, and its refutation is on the board.
    Refuted,
    Solved,
}

pub struct Attempt {
    start: AnyGame,
    /// How many of the solver's moves the win takes.
    length: u8,
    saved: SavedMatch,
    replay: Replay,
    /// The defence that has been chosen, and whether the solver still wins after it.
    defence: Option<(Point, bool)>,
    is_refuted: bool,
}

impl Attempt {
    /// Takes a puzzle up after `moves`, or from its start if they are no valid progress.
    pub fn new(start: AnyGame, length: u8, moves: &str) -> Attempt {
        let you = start.mover(start.turn());
        let can_be_progress = |game: &AnyGame| {
            let made = game.turn() - start.turn();
            let is_on_its_way = game.to_move() == Some(you) && made / 2 < length.into();
            is_on_its_way || game.outcome() == Some(Outcome::Win(you))
        };
        let reached = AnyGame::from_notation(start.variant(), &(start.notation() + moves));
        let position = reached.filter(can_be_progress).unwrap_or(start);
        let saved = SavedMatch::from_position(&position, (Strength::HARD, you));
        Attempt { start, length, replay: saved.replay(), saved, defence: None, is_refuted: false }
    }

    pub fn series(&self) -> &Series {
        &self.replay.series
    }

    pub fn you(&self) -> Mark {
        self.start.mover(self.start.turn())
    }

    pub fn stage(&self) -> AttemptStage {
        match self.series().to_move() {
            _ if self.series().outcome() == Some(Outcome::Win(self.you())) => AttemptStage::Solved,
            Some(mark) if !self.is_refuted && mark == self.you() => AttemptStage::Solving,
            Some(_) if !self.is_refuted => AttemptStage::Defending,
            _ => AttemptStage::Refuted,
        }
    }

    /// How many more moves the solver has.
    pub fn moves_left(&self) -> u8 {
        let made = (self.series().game().turn() - self.start.turn()).div_ceil(2);
        self.length.saturating_sub(made as u8)
    }

    /// The moves since the start, as a link writes them.
    pub fn moves(&self) -> String {
        let moves = self.series().game().moves().skip(self.start.turn());
        moves.map(|point| point.notation(self.start.variant())).collect()
    }

    pub fn play(&mut self, point: Point) {
        self.saved.apply(&mut self.replay, LogEntry::Move(point));
    }

    pub fn question(&self) -> Option<Question> {
        let is_wanted = self.stage() == AttemptStage::Defending && self.defence.is_none();
        is_wanted.then(|| Question::about(self.series().game(), Task::Defend(self.moves_left())))
    }

    pub fn answered(&mut self, answer: &Answer) {
        let still_wins = answer.verdict(self.you()) == Some(Verdict::Wins);
        self.defence = answer.best_move(self.start.variant()).map(|point| (point, still_wins));
    }

    pub fn has_defence(&self) -> bool {
        self.defence.is_some()
    }

    pub fn play_defence(&mut self) {
        if let Some((point, still_wins)) = self.defence.take() {
            self.play(point);
            self.is_refuted = !still_wins;
        }
    }

    /// Takes back a wrong move and its refutation, or begins a solved puzzle afresh.
    pub fn try_again(&mut self) {
        match self.stage() {
            AttemptStage::Refuted => {
                self.saved.apply(&mut self.replay, LogEntry::TakeBack);
                self.is_refuted = false;
            }
            AttemptStage::Solved => *self = Attempt::new(self.start, self.length, ""),
            AttemptStage::Solving | AttemptStage::Defending => {}
        }
    }
}
