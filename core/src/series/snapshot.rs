//! A match taken apart for storing or sending, and checked when it is put back together.

use serde::{Deserialize, Serialize};

use super::clock::Clock;
use super::settings::Settings;
use crate::mark::{Mark, PerMark};
use crate::rules::{AnyGame, Outcome, Rules, Variant};

/// The facts of a [`Series`](crate::Series), not yet checked against each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// The name in each seat that is taken.
    pub names: PerMark<Option<String>>,
    /// Which seats are held by programs.
    pub bots: PerMark<bool>,
    /// Whether O opens the even-numbered games.
    pub alternate: bool,
    /// The clock, if there is one.
    pub clock: Option<Clock>,
    /// Whether it is a tournament's match, which has one game that the players cannot call off.
    pub one_game: bool,
    /// How many games have started.
    pub games: u32,
    /// The current game.
    pub current: Played,
    /// The game before it.
    pub previous: Option<Played>,
    /// Who made the match's latest move, if neither of those two games has a move.
    pub earlier_mover: Option<Mark>,
    /// The games that each seat has won, the current one included.
    pub wins: PerMark<u32>,
    /// The games tied, the current one included.
    pub ties: u32,
    /// Whether player 2 has asked for another game.
    pub rematch_wish: bool,
    /// The game of the new match that each player has offered.
    pub offers: PerMark<Option<Variant>>,
    /// Who said "Fun Times".
    pub ended_by: Option<Mark>,
    /// Whether the relay ended it, and neither player.
    pub called_off: bool,
}

/// How a game can end before the board decides it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// The clock ran out.
    Time,
    /// The player gave up.
    Resigned,
    /// A tournament's host took the player out.
    Removed,
    /// A way that only a later relay knows.
    #[serde(other)]
    Unknown,
}

/// A result that the board does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forfeit {
    /// The result. It is a tie only where the ending is [`Ending::Unknown`].
    pub outcome: Outcome,
    /// How it came about.
    pub ending: Ending,
}

/// A game, together with its forfeit if it ended in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    /// The moves.
    pub game: AnyGame,
    /// How it was lost, if not on the board.
    pub forfeit: Option<Forfeit>,
}

/// No match could have led to this [`Snapshot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the players, games and score of the match contradict each other")]
pub struct SnapshotError;

impl Forfeit {
    /// A game that `loser` lost.
    pub fn by(loser: Mark, ending: Ending) -> Forfeit {
        Forfeit { outcome: Outcome::Win(loser.opponent()), ending }
    }

    /// Who lost, unless it is a tie.
    pub fn loser(self) -> Option<Mark> {
        self.outcome.winner().map(Mark::opponent)
    }
}

impl Played {
    /// The result, however it came about.
    pub fn outcome(&self) -> Option<Outcome> {
        self.forfeit.map(|forfeit| forfeit.outcome).or(self.game.outcome())
    }

    /// Whether the forfeit is possible: only a game under way can be forfeited, and only the player
    /// to move can run out of time.
    fn is_consistent(&self) -> bool {
        self.forfeit.is_none_or(|forfeit| {
            let to_move = self.game.to_move();
            to_move.is_some() && (forfeit.ending != Ending::Time || forfeit.loser() == to_move)
        })
    }
}

impl Snapshot {
    /// A match with both seats free. A clock that is out of range is brought within it.
    pub(super) fn new(settings: Settings) -> Snapshot {
        Snapshot {
            names: PerMark::default(),
            bots: PerMark::default(),
            alternate: settings.alternate,
            clock: settings.clock.map(Clock::within_range),
            one_game: false,
            games: 0,
            current: Played { game: AnyGame::new(settings.variant, Mark::X), forfeit: None },
            previous: None,
            earlier_mover: None,
            wins: PerMark::default(),
            ties: 0,
            rematch_wish: false,
            offers: PerMark::default(),
            ended_by: None,
            called_off: false,
        }
    }

    /// Who made the match's latest move.
    pub fn last_mover(&self) -> Option<Mark> {
        let latest = self.current.game.last_move().or_else(|| self.previous?.game.last_move());
        latest.map(|(mark, _)| mark).or(self.earlier_mover)
    }

    pub(super) fn is_consistent(&self) -> bool {
        let Played { game, forfeit } = self.current;
        let started = self.games > 0;
        let is_earlier_game = |played: Played| {
            played.game.variant() == game.variant()
                && played.is_consistent()
                && played.outcome().is_some()
        };
        started == (self.names.x.is_some() && self.names.o.is_some())
            && (started || (game.turn() == 0 && forfeit.is_none()))
            && self.current.is_consistent()
            && self.previous.map(is_earlier_game) == (self.games > 1).then_some(true)
            && (self.current.outcome().is_some() || !self.rematch_wish)
            && self.clock.is_none_or(|it| it == it.within_range())
            && self.score_fits_games()
    }

    /// Whether the score adds up to the finished games, and includes the latest two results.
    fn score_fits_games(&self) -> bool {
        let known = [self.current.outcome(), self.previous.and_then(|played| played.outcome())];
        let counts = [
            (Outcome::Win(Mark::X), self.wins.x),
            (Outcome::Win(Mark::O), self.wins.o),
            (Outcome::Tie, self.ties),
        ];
        let mut total = u64::from(self.games > 0 && known[0].is_none());
        for (outcome, count) in counts {
            if known.iter().filter(|&&other| other == Some(outcome)).count() > count as usize {
                return false;
            }
            total += u64::from(count);
        }
        total == u64::from(self.games)
    }
}
