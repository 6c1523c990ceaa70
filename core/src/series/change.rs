//! What changed between two states of a match.

use super::snapshot::Played;
use super::state::{Phase, Series};
use crate::mark::Mark;
use crate::rules::{AnyGame, Point, Rules, Variant};

/// One thing that happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// The game with this number began.
    Began(u32),
    /// A move was made.
    Moved {
        /// Who made it.
        mark: Mark,
        /// Where.
        point: Point,
        /// The game as that move left it.
        position: AnyGame,
    },
    /// This game got its result.
    Finished(Played),
    /// Player 2 asked for another game.
    RematchWished,
    /// A player offered a new match, which the other has not accepted.
    Offered(Mark, Variant),
    /// This player's offer was declined or withdrawn.
    OfferDropped(Mark, Variant),
    /// The match was ended by this player, or with `None` by the relay.
    Ended(Option<Mark>),
    /// A tournament's host changed a player's name.
    Renamed(Mark),
    /// A player lost their last connection.
    Left(Mark),
    /// A player who had left has a connection again.
    Returned(Mark),
}

impl Series {
    /// What has happened since `before`, in order. With no `before`, that is the current game so far.
    ///
    /// Two states can be several moves and the end of a game apart, if the connection was down
    /// between them.
    pub fn changes_since(&self, before: Option<&Series>) -> Vec<Change> {
        let mut changes = Vec::new();
        let same_game = before.filter(|before| before.game_number() == self.game_number());
        if same_game.is_none() && self.game_number() > 0 {
            if let (Some(before), Some(earlier)) = (before, self.snapshot().previous) {
                let was_current = before.game_number() == self.game_number() - 1;
                game_changes(was_current.then(|| before.snapshot().current), earlier, &mut changes);
            }
            changes.push(Change::Began(self.game_number()));
        }
        let seen = same_game.map(|before| before.snapshot().current);
        game_changes(seen, self.snapshot().current, &mut changes);

        let ended = |series: &Series| series.phase() == Phase::Ended;
        if ended(self) && !before.is_some_and(ended) {
            changes.push(Change::Ended(self.ended_by()));
        }
        if self.rematch_wish() && !ended(self) && !same_game.is_some_and(Series::rematch_wish) {
            changes.push(Change::RematchWished);
        }
        for mark in Mark::BOTH {
            if self.is_one_game()
                && same_game.is_some_and(|before| before.name(mark) != self.name(mark))
            {
                changes.push(Change::Renamed(mark));
            }
            let offer_before = same_game.and_then(|before| before.offer(mark));
            match (offer_before, self.offer(mark)) {
                (Some(variant), None) => changes.push(Change::OfferDropped(mark, variant)),
                (before, Some(variant)) if before != Some(variant) && self.agreed().is_none() => {
                    changes.push(Change::Offered(mark, variant));
                }
                _ => {}
            }
        }
        changes
    }
}

fn game_changes(seen: Option<Played>, now: Played, changes: &mut Vec<Change>) {
    let turns_seen = seen.map_or(0, |seen| seen.game.turn());
    for (turn, point) in now.game.moves().enumerate().skip(turns_seen) {
        let mark = now.game.mover(turn);
        let position = now.game.rewound(turn + 1);
        changes.push(Change::Moved { mark, point, position });
    }
    if now.outcome().is_some() && seen.is_none_or(|seen| seen.outcome().is_none()) {
        changes.push(Change::Finished(now));
    }
}
