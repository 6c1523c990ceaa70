//! One go at a puzzle: the solver's moves and the defences, with no screen in it.

use engine::{Answer, Question, Strength, Task, Verdict};
use tictactoe_core::rules::{AnyGame, Point, Rules};
use tictactoe_core::series::Series;
use tictactoe_core::{Mark, Outcome};

use crate::model::storage::{LogEntry, PuzzleProgress, Replay, SavedMatch};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttemptStage {
    /// The solver is to move, and can still win in time.
    Solving,
    /// The defence is being chosen, or waits to be played.
    Defending,
    /// The last move did not win in time, and its refutation is on the board.
    Refuted,
    Won,
}

pub struct Attempt {
    start: AnyGame,
    /// How many of the solver's moves the win takes.
    length: u8,
    saved: SavedMatch,
    replay: Replay,
    is_refuted: bool,
    /// Whether the computer makes the solver's moves too.
    is_showing: bool,
    /// The move that the computer has chosen and not yet played.
    chosen: Option<Choice>,
}

#[derive(Clone, Copy)]
struct Choice {
    point: Point,
    refutes: bool,
}

impl Attempt {
    /// Takes a puzzle up where it was left, or from its start if that is no valid progress.
    pub fn new(start: AnyGame, length: u8, progress: &PuzzleProgress) -> Attempt {
        let reached =
            AnyGame::from_notation(start.variant(), &(start.notation() + &progress.moves));
        let resumed = reached.map(|it| Attempt::at(start, length, &it, progress.is_refuted));
        resumed.filter(Attempt::is_possible).unwrap_or(Attempt::at(start, length, &start, false))
    }

    fn at(start: AnyGame, length: u8, position: &AnyGame, is_refuted: bool) -> Attempt {
        let you = start.mover(start.turn());
        let saved = SavedMatch::from_position(position, (Strength::HARD, you));
        let replay = saved.replay();
        Attempt { start, length, saved, replay, is_refuted, is_showing: false, chosen: None }
    }

    fn is_possible(&self) -> bool {
        match self.stage() {
            AttemptStage::Solving => self.moves_left() > 0,
            _ => (1..=usize::from(self.length) * 2).contains(&self.moves_made()),
        }
    }

    /// The same progress, with the moves that are now on the board.
    pub fn noted_in(&self, progress: PuzzleProgress) -> PuzzleProgress {
        let moves = self.game().moves().skip(self.start.turn());
        let moves = moves.map(|point| point.notation(self.start.variant())).collect();
        PuzzleProgress { moves, is_refuted: self.is_refuted, ..progress }
    }

    pub fn series(&self) -> &Series {
        &self.replay.series
    }

    pub fn game(&self) -> &AnyGame {
        self.series().game()
    }

    pub fn you(&self) -> Mark {
        self.start.mover(self.start.turn())
    }

    pub fn stage(&self) -> AttemptStage {
        match self.series().to_move() {
            _ if self.series().outcome() == Some(Outcome::Win(self.you())) => AttemptStage::Won,
            Some(mark) if !self.is_refuted && mark == self.you() => AttemptStage::Solving,
            Some(_) if !self.is_refuted => AttemptStage::Defending,
            _ => AttemptStage::Refuted,
        }
    }

    /// Whether the computer is playing the solution, or has just played it.
    pub fn is_showing(&self) -> bool {
        self.is_showing
    }

    /// How many moves both sides have made since the start.
    pub fn moves_made(&self) -> usize {
        self.game().turn() - self.start.turn()
    }

    /// How many more moves the solver has.
    pub fn moves_left(&self) -> u8 {
        self.length.saturating_sub(self.moves_made().div_ceil(2) as u8)
    }

    /// How many moves came before the solver's latest, if they have made one.
    pub fn last_own_turn(&self) -> Option<usize> {
        Some(self.start.turn() + self.moves_made().checked_sub(1)? / 2 * 2)
    }

    pub fn play(&mut self, point: Point) {
        self.saved.apply(&mut self.replay, LogEntry::Move(point));
    }

    pub fn question(&self) -> Option<Question> {
        let task = match self.stage() {
            _ if self.chosen.is_some() => return None,
            AttemptStage::Defending => Task::Defend(self.moves_left()),
            AttemptStage::Solving if self.is_showing => Task::Attack(self.moves_left()),
            _ => return None,
        };
        Some(Question::about(self.game(), task))
    }

    pub fn answered(&mut self, answer: &Answer) {
        let is_defence = self.stage() == AttemptStage::Defending;
        let refutes = is_defence && answer.verdict(self.you()) != Some(Verdict::Wins);
        self.chosen = answer.best_move(self.start.variant()).map(|point| Choice { point, refutes });
        // Only damaged storage has a position with no win to show.
        if self.chosen.is_none() {
            self.restart();
        }
    }

    pub fn has_chosen_move(&self) -> bool {
        self.chosen.is_some()
    }

    pub fn play_chosen_move(&mut self) {
        if let Some(Choice { point, refutes }) = self.chosen.take() {
            self.play(point);
            self.is_refuted = refutes;
        }
    }

    /// Takes back a wrong move and its refutation, or begins a won puzzle afresh.
    pub fn try_again(&mut self) {
        match self.stage() {
            AttemptStage::Refuted => self.take_back(),
            AttemptStage::Won => self.restart(),
            AttemptStage::Solving | AttemptStage::Defending => {}
        }
    }

    /// Has the computer play the puzzle out from its start.
    pub fn show_solution(&mut self) {
        self.restart();
        self.is_showing = true;
    }

    fn take_back(&mut self) {
        let before = self.game().rewound(self.last_own_turn().unwrap_or(self.start.turn()));
        *self = Attempt::at(self.start, self.length, &before, false);
    }

    fn restart(&mut self) {
        *self = Attempt::at(self.start, self.length, &self.start, false);
    }
}
