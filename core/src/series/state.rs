//! A match, and what can be asked of it.

use serde::{Deserialize, Serialize};

use super::action::Action;
use super::settings::Settings;
use super::snapshot::{Played, Snapshot, SnapshotError};
use super::statistics::Statistics;
use crate::mark::{Mark, PerMark};
use crate::rules::{AnyGame, Outcome, Point, Rules, Variant};

/// Where a match stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// A seat is free.
    Waiting,
    /// A game is under way.
    Playing,
    /// A game has a result, and player 1 is deciding whether to play again.
    Finished,
    /// Somebody said "Fun Times".
    Ended,
}

/// A match, whether it is played on one device or through a relay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    /// Checked by [`Series::restore`], and kept consistent by every change.
    pub(super) snapshot: Snapshot,
}

impl Series {
    /// A match with both seats free. A clock that is out of range is brought within it.
    pub fn new(settings: Settings) -> Series {
        Series { snapshot: Snapshot::new(settings) }
    }

    /// Makes this a tournament's match, which has one game.
    #[must_use]
    pub fn of_one_game(mut self) -> Series {
        self.snapshot.one_game = true;
        self
    }

    /// Rebuilds a match.
    ///
    /// # Errors
    /// The facts contradict each other.
    pub fn restore(snapshot: Snapshot) -> Result<Series, SnapshotError> {
        snapshot.is_consistent().then_some(Series { snapshot }).ok_or(SnapshotError)
    }

    /// Everything needed to [`restore`](Series::restore) this match.
    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// Where the match stands.
    pub fn phase(&self) -> Phase {
        if self.snapshot.ended_by.is_some() || self.snapshot.called_off {
            Phase::Ended
        } else if self.game_number() == 0 {
            Phase::Waiting
        } else if self.outcome().is_some() {
            Phase::Finished
        } else {
            Phase::Playing
        }
    }

    /// Whose turn it is, while a game is under way.
    pub fn to_move(&self) -> Option<Mark> {
        (self.phase() == Phase::Playing).then(|| self.game().mover(self.game().turn()))
    }

    /// The seat that a guest would take. An ended match has none.
    pub fn free_seat(&self) -> Option<Mark> {
        if self.phase() != Phase::Waiting {
            return None;
        }
        Mark::BOTH.into_iter().find(|&mark| self.name(mark).is_none())
    }

    /// The name of a seat's player, unless it is free.
    pub fn name(&self, mark: Mark) -> Option<&str> {
        self.snapshot.names[mark].as_deref()
    }

    /// The current game.
    pub fn game(&self) -> &AnyGame {
        &self.snapshot.current.game
    }

    /// The number of the current game: from 1, or 0 before the match starts.
    pub fn game_number(&self) -> u32 {
        self.snapshot.games
    }

    /// Whether player 2 has asked for another game.
    pub fn rematch_wish(&self) -> bool {
        self.snapshot.rematch_wish
    }

    /// Who said "Fun Times".
    pub fn ended_by(&self) -> Option<Mark> {
        self.snapshot.ended_by
    }

    /// Whether a seat's player said that they are a program.
    pub fn is_bot(&self, mark: Mark) -> bool {
        self.snapshot.bots[mark]
    }

    /// The game of the new match that a player has offered.
    pub fn offer(&self, mark: Mark) -> Option<Variant> {
        self.snapshot.offers[mark]
    }

    /// Whether this is a tournament's match, which has one game.
    pub fn is_one_game(&self) -> bool {
        self.snapshot.one_game
    }

    /// What was fixed when the match was made.
    pub fn settings(&self) -> Settings {
        let Snapshot { alternate, clock, .. } = self.snapshot;
        Settings { variant: self.game().variant(), alternate, clock }
    }

    /// The current game's result, however it came about.
    pub fn outcome(&self) -> Option<Outcome> {
        self.snapshot.current.outcome()
    }

    /// The latest game that has a result.
    pub fn last_result(&self) -> Option<Played> {
        Some(self.snapshot.current)
            .filter(|game| game.outcome().is_some())
            .or(self.snapshot.previous)
    }

    /// Who has won more games, or a tie; nothing, until a game has a result.
    pub fn leader(&self) -> Option<Outcome> {
        let wins = self.snapshot.wins;
        let ahead = Mark::BOTH.into_iter().find(|&mark| wins[mark] > wins[mark.opponent()]);
        self.last_result().map(|_| ahead.map_or(Outcome::Tie, Outcome::Win))
    }

    /// The game of the new match that both players have offered.
    pub fn agreed(&self) -> Option<Variant> {
        let offers = self.snapshot.offers;
        if offers.x == offers.o { offers.x } else { None }
    }

    /// The score as the player of `mark` sees them.
    pub fn statistics(&self, mark: Mark) -> Statistics {
        Statistics {
            games: self.snapshot.games,
            wins: self.snapshot.wins[mark],
            losses: self.snapshot.wins[mark.opponent()],
            ties: self.snapshot.ties,
        }
    }

    /// Whether the latest game was started and has no result.
    pub fn has_unfinished_game(&self) -> bool {
        self.game_number() > 0 && self.outcome().is_none()
    }

    /// Whether a player has made a move in the current game.
    pub fn has_moved(&self, mark: Mark) -> bool {
        (0..self.game().turn().min(2)).any(|turn| self.game().mover(turn) == mark)
    }

    /// Whether a game's clock must wait to start, because a player who is not `present` has not
    /// moved in it either. A tournament's game waits for nobody.
    pub fn clock_must_wait(&self, present: PerMark<bool>) -> bool {
        let is_unseen = Mark::BOTH.into_iter().any(|mark| !present[mark] && !self.has_moved(mark));
        self.has_clock_to_run() && !self.is_one_game() && is_unseen
    }

    /// Whether a game with a clock is under way.
    pub fn has_clock_to_run(&self) -> bool {
        self.snapshot.clock.is_some() && self.to_move().is_some()
    }

    /// The action that marks `point` now.
    pub fn move_to(&self, point: Point) -> Action {
        let (row, col) = (point.row().into(), point.col().into());
        Action::Move { game: self.game_number(), turn: self.game().turn() as u32, row, col }
    }
}
