//! Who is waiting for a game, and who is being waited for. None of it is stored.

use std::collections::BTreeMap;
use std::mem::take;

use super::pace::Pace;
use super::results::EntrantId;
use super::roster::{Intent, Roster};
use super::round::Round;
use crate::connection::Millis;

/// How long a heat waits for somebody who is reading their result, or whose link has just dropped.
const GRACE: Millis = 15_000;

/// An entrant who is present, and ready for a game.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub id: EntrantId,
    /// For how long they have been free.
    pub waited: Millis,
}

/// What a tournament remembers from one look at its entrants to the next.
#[derive(Clone, Debug, Default)]
pub struct Waiting {
    /// Since when each entrant has been present and ready.
    free: BTreeMap<EntrantId, Millis>,
    /// Since when each has been absent or not ready, with no game and no break.
    missing: BTreeMap<EntrantId, Millis>,
    /// Since when the next heat could have begun.
    heat_possible: Option<Millis>,
    pub(super) pace: Pace,
}

impl Waiting {
    /// Has an entrant's wait start afresh.
    pub fn forget(&mut self, id: EntrantId) {
        self.free.remove(&id);
    }

    pub(super) fn observe(
        &mut self,
        roster: &Roster,
        round: &Round,
        is_present: impl Fn(EntrantId) -> bool,
        now: Millis,
    ) {
        let free = take(&mut self.free);
        let missing = take(&mut self.missing);
        for entrant in roster.remaining().filter(|it| round.game_under_way(it.id).is_none()) {
            let (list, earlier) = match entrant.intent {
                Intent::Ready if is_present(entrant.id) => (&mut self.free, &free),
                Intent::Ready | Intent::Resting => (&mut self.missing, &missing),
                Intent::Break | Intent::Absent | Intent::Removed => continue,
            };
            list.insert(entrant.id, earlier.get(&entrant.id).copied().unwrap_or(now));
        }
        let is_possible = self.free.len() >= 2 && round.is_quiet();
        self.heat_possible = is_possible.then(|| self.heat_possible.unwrap_or(now));
        self.pace.observe(round, now);
    }

    /// Notes that no heat can begin now, so that its wait for those who are missing is still to come.
    pub(super) fn put_off_heat(&mut self) {
        self.heat_possible = None;
    }

    pub(super) fn candidates(&self, now: Millis) -> impl Iterator<Item = Candidate> {
        let candidate = move |(&id, &since)| Candidate { id, waited: now.saturating_sub(since) };
        self.free.iter().map(candidate)
    }

    pub(super) fn is_free(&self, id: EntrantId) -> bool {
        self.free.contains_key(&id)
    }

    /// Whether the next heat should begin. Anybody who has missed the last is not waited for again.
    pub(super) fn is_heat_due(&self, round: &Round, now: Millis) -> bool {
        let is_awaited =
            |(&id, &since): (&EntrantId, &Millis)| round.is_in_heat(id) || now < since + GRACE;
        self.heat_possible
            .is_some_and(|since| now >= since + GRACE || !self.missing.iter().any(is_awaited))
    }
}
