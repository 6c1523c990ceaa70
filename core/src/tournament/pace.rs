//! Keeps a resignation from saving time in an arena, where time is points.

use std::collections::BTreeMap;

use super::results::{EntrantId, Pair};
use super::round::Round;
use crate::connection::Millis;

/// How long games take. It is not stored, so a restart lets everybody off.
#[derive(Clone, Debug, Default)]
pub struct Pace {
    /// When each entrant's latest game began, while it is under way or if it was resigned.
    began: BTreeMap<EntrantId, Millis>,
    /// The time that entrants have spent in games that nobody resigned, and in how many.
    spent: Millis,
    games: u64,
}

impl Pace {
    pub fn note_beginning(&mut self, pair: Pair, now: Millis) {
        self.began.extend([(pair.x, now), (pair.o, now)]);
    }

    /// Counts the games that have ended since the last look.
    pub fn observe(&mut self, round: &Round, now: Millis) {
        self.began.retain(|&id, began| {
            let goes_on = round.game_under_way(id).is_some() || round.ended_in_resignation(id);
            if !goes_on {
                self.spent += now.saturating_sub(*began);
                self.games += 1;
            }
            goes_on
        });
    }

    /// When an entrant's game would usually have ended, if it was resigned. Until some game has been
    /// played out, they are taken to last the `longest`, unless none is under way.
    pub fn usual_end(&self, id: EntrantId, round: &Round, longest: Millis) -> Option<Millis> {
        let unknown = if round.is_quiet() { 0 } else { longest };
        let usual = self.spent.checked_div(self.games).unwrap_or(unknown).min(longest);
        self.began.get(&id).map(|began| began + usual)
    }
}
