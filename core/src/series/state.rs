//! A match, and what can be asked of it.

use serde::{Deserialize, Serialize};

use super::action::Action;
use super::settings::Settings;
use super::snapshot::{Played, Snapshot, SnapshotError};
use super::statistics::Statistics;
use crate::rules::{AnyGame, Game, Outcome, Point, Rules, Variant};
use crate::{Mark, PerMark};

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
pub struct Series<G = Game> {
    /// Checked by [`Series::restore`], and kept consistent by every change.
    pub(super) facts: Snapshot<G>,
}

/// A match of any game.
pub type AnySeries = Series<AnyGame>;

impl AnySeries {
    /// A match with both seats free. A clock that is out of range is brought within it.
    pub fn with(settings: Settings) -> AnySeries {
        let mut series = Series::empty(AnyGame::new(settings.variant, Mark::X), settings.alternate);
        series.facts.extras.move_seconds = settings.move_seconds.map(Settings::nearest_clock);
        series
    }

    /// Makes this a tournament's match, which has one game.
    #[must_use]
    pub fn of_one_game(mut self) -> AnySeries {
        self.facts.extras.one_game = true;
        self
    }
}

impl<G: Rules> Series<G> {
    /// Rebuilds a match.
    ///
    /// # Errors
    /// The facts contradict each other.
    pub fn restore(snapshot: Snapshot<G>) -> Result<Series<G>, SnapshotError> {
        snapshot.is_consistent().then_some(Series { facts: snapshot }).ok_or(SnapshotError)
    }

    /// Everything needed to [`restore`](Series::restore) this match.
    pub fn snapshot(&self) -> Snapshot<G> {
        self.facts.clone()
    }

    /// Where the match stands.
    pub fn phase(&self) -> Phase {
        if self.facts.ended_by.is_some() || self.facts.extras.called_off {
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
        let free = Mark::BOTH.into_iter().find(|&mark| self.name(mark).is_none());
        free.filter(|_| self.phase() == Phase::Waiting)
    }

    /// The name of a seat's player, unless it is free.
    pub fn name(&self, mark: Mark) -> Option<&str> {
        self.facts.names[mark].as_deref()
    }

    /// The current game.
    pub fn game(&self) -> &G {
        &self.facts.game
    }

    /// The number of the current game: from 1, or 0 before the match starts.
    pub fn game_number(&self) -> u32 {
        self.facts.games
    }

    /// The game before the current one.
    pub fn previous(&self) -> Option<&G> {
        self.facts.previous.as_ref()
    }

    /// Whether player 2 has asked for another game.
    pub fn rematch_wish(&self) -> bool {
        self.facts.rematch_wish
    }

    /// Who said "Fun Times".
    pub fn ended_by(&self) -> Option<Mark> {
        self.facts.ended_by
    }

    /// Whether a seat's player said that they are a program.
    pub fn is_bot(&self, mark: Mark) -> bool {
        self.facts.extras.bots[mark]
    }

    /// The game of the new match that a player has offered.
    pub fn offer(&self, mark: Mark) -> Option<Variant> {
        self.facts.extras.offers[mark]
    }

    /// Whether this is a tournament's match, which has one game.
    pub fn is_one_game(&self) -> bool {
        self.facts.extras.one_game
    }

    /// The [`snapshot`](Series::snapshot), borrowed.
    pub fn facts(&self) -> &Snapshot<G> {
        &self.facts
    }

    /// What was fixed when the match was made.
    pub fn settings(&self) -> Settings {
        let Snapshot { game, alternate, extras, .. } = &self.facts;
        Settings {
            variant: game.variant(),
            alternate: *alternate,
            move_seconds: extras.move_seconds,
        }
    }

    /// The current game's result, however it came about.
    pub fn outcome(&self) -> Option<Outcome> {
        self.facts.current().outcome()
    }

    /// The latest game that has a result.
    pub fn last_result(&self) -> Option<Played<G>> {
        Some(self.facts.current()).filter(|game| game.outcome().is_some()).or(self.facts.earlier())
    }

    /// Who has won more games, or a tie; nothing, until a game has a result.
    pub fn leader(&self) -> Option<Outcome> {
        let wins = self.facts.wins;
        let ahead = Mark::BOTH.into_iter().find(|&mark| wins[mark] > wins[mark.opponent()]);
        self.last_result().map(|_| ahead.map_or(Outcome::Tie, Outcome::Win))
    }

    /// The game of the new match that both players have offered.
    pub fn agreed(&self) -> Option<Variant> {
        let offers = self.facts.extras.offers;
        offers.x.filter(|_| offers.x == offers.o)
    }

    /// The six statistics as the player of `mark` sees them.
    pub fn statistics(&self, mark: Mark) -> Statistics<'_> {
        Statistics {
            name: self.name(mark).unwrap_or_default(),
            last_move_by: self.facts.last_mover().and_then(|mover| self.name(mover)),
            games: self.facts.games,
            wins: self.facts.wins[mark],
            losses: self.facts.wins[mark.opponent()],
            ties: self.facts.ties,
        }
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
        self.facts.extras.move_seconds.is_some() && self.to_move().is_some()
    }

    /// The action that marks `point` now.
    pub fn move_to(&self, point: Point) -> Action {
        let (row, col) = (point.row().into(), point.col().into());
        Action::Move { game: self.game_number(), turn: self.game().turn() as u32, row, col }
    }

    pub(crate) fn empty(game: G, alternate: bool) -> Series<G> {
        Series { facts: Snapshot { alternate, ..Snapshot::before(game) } }
    }

    /// The same match over another type of game, if its games can be converted.
    pub(crate) fn convert<H>(self, convert: impl Fn(G) -> Option<H>) -> Option<Series<H>> {
        self.facts.convert(convert).map(|facts| Series { facts })
    }
}
