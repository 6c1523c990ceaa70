//! A match taken apart for storing or sending, and checked when it is put back together.

use serde::{Deserialize, Serialize};

use super::settings::Settings;
use crate::rules::{AnyGame, Rules, Variant};
use crate::{Game, Mark, Outcome, PerMark};

/// The facts of a [`Series`](crate::Series), not yet checked against each other. Start from
/// [`Series::snapshot`](crate::Series::snapshot) or from `default()`, which is a match with both
/// seats free.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Snapshot<G = Game> {
    /// The name in each seat that is taken.
    pub names: PerMark<Option<String>>,
    /// Whether O opens the even-numbered games.
    pub alternate: bool,
    /// How many games have started.
    pub games: u32,
    /// The current game.
    pub game: G,
    /// The game before it.
    pub previous: Option<G>,
    /// The games that each seat has won, the current one included.
    pub wins: PerMark<u32>,
    /// The games tied, the current one included.
    pub ties: u32,
    /// Whether player 2 has asked for another game.
    pub rematch_wish: bool,
    /// Who said "Fun Times".
    pub ended_by: Option<Mark>,
    /// The clock, forfeits, offers and the like.
    pub extras: Extras,
}

/// The facts of a match that protocol 1 does not have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Extras {
    /// The time for each move, if there is a clock.
    pub move_seconds: Option<u32>,
    /// Which seats are held by programs.
    pub bots: PerMark<bool>,
    /// Whether the match belongs to a tournament, and so has one game that the players cannot call
    /// off.
    pub one_game: bool,
    /// Whether the relay ended it, and neither player.
    pub called_off: bool,
    /// How the current game was lost, if not on the board.
    pub forfeit: Option<Forfeit>,
    /// The same for the game before it.
    pub previous_forfeit: Option<Forfeit>,
    /// Who made the match's latest move, if neither of those two games has a move.
    pub earlier_mover: Option<Mark>,
    /// The game of the new match that each player has offered.
    pub offers: PerMark<Option<Variant>>,
}

/// How a game can end before the board decides it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ending {
    /// The clock ran out.
    Time,
    /// The player gave up.
    Resigned,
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
pub struct Played<G = AnyGame> {
    /// The moves.
    pub game: G,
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

impl<G: Rules> Played<G> {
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

impl Default for Snapshot {
    fn default() -> Snapshot {
        Snapshot::before(Game::new(Mark::X))
    }
}

impl<G: Rules> Snapshot<G> {
    /// A match with both seats free, whose first game will be `game`.
    pub fn before(game: G) -> Snapshot<G> {
        Snapshot {
            names: PerMark::default(),
            alternate: false,
            games: 0,
            game,
            previous: None,
            wins: PerMark::default(),
            ties: 0,
            rematch_wish: false,
            ended_by: None,
            extras: Extras::default(),
        }
    }

    /// The same facts about another type of game, if the games can be converted.
    pub(super) fn convert<H>(self, convert: impl Fn(G) -> Option<H>) -> Option<Snapshot<H>> {
        let previous = match self.previous {
            Some(game) => Some(convert(game)?),
            None => None,
        };
        let Snapshot { names, alternate, games, wins, ties, rematch_wish, ended_by, .. } = self;
        let (game, extras) = (convert(self.game)?, self.extras);
        Some(Snapshot {
            names,
            alternate,
            games,
            game,
            previous,
            wins,
            ties,
            rematch_wish,
            ended_by,
            extras,
        })
    }

    /// The current game.
    pub fn current(&self) -> Played<G> {
        Played { game: self.game, forfeit: self.extras.forfeit }
    }

    /// The game before the current one.
    pub fn earlier(&self) -> Option<Played<G>> {
        self.previous.map(|game| Played { game, forfeit: self.extras.previous_forfeit })
    }

    /// Who made the match's latest move.
    pub fn last_mover(&self) -> Option<Mark> {
        let latest = self.game.last_move().or_else(|| self.previous?.last_move());
        latest.map(|(mark, _)| mark).or(self.extras.earlier_mover)
    }

    pub(super) fn is_consistent(&self) -> bool {
        let started = self.games > 0;
        let is_earlier_game = |played: Played<G>| {
            played.game.variant() == self.game.variant()
                && played.is_consistent()
                && played.outcome().is_some()
        };
        started == (self.names.x.is_some() && self.names.o.is_some())
            && (started || (self.game.turn() == 0 && self.extras.forfeit.is_none()))
            && self.current().is_consistent()
            && self.earlier().map(is_earlier_game) == (self.games > 1).then_some(true)
            && (self.current().outcome().is_some() || !self.rematch_wish)
            && self.extras.move_seconds.is_none_or(|it| Settings::MOVE_SECONDS.contains(&it))
            && self.score_fits_games()
    }

    /// Whether the score adds up to the finished games, and includes the latest two results.
    fn score_fits_games(&self) -> bool {
        let known = [self.current().outcome(), self.earlier().and_then(|played| played.outcome())];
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
