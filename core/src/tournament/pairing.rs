//! Who plays whom next.

use std::cmp::Reverse;

use super::ledger::{EntrantId, Ledger, Pair};

/// How long two who have just met wait for somebody else, in milliseconds.
pub const REMATCH_AFTER: u64 = 8_000;

/// An entrant who is connected, and ready for a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// Who it is.
    pub id: EntrantId,
    /// For how many milliseconds they have been free.
    pub waited: u64,
}

/// Pairs as many of the candidates as should play now.
///
/// Whoever has waited longest chooses first, so the one left over is the first to be served next
/// time. They get the opponent whom they have met least often, and of those the nearest in points.
/// An immediate rematch comes last, and only once both have waited for [`REMATCH_AFTER`].
pub fn pair(ledger: &Ledger, mut free: Vec<Candidate>) -> impl Iterator<Item = Pair> {
    free.sort_by_key(|candidate| (Reverse(candidate.waited), candidate.id));
    std::iter::from_fn(move || {
        while !free.is_empty() {
            let chooser = free.remove(0);
            if let Some(index) = choose(ledger, chooser, &free) {
                return Some(seat(ledger, chooser.id, free.remove(index).id));
            }
        }
        None
    })
}

fn choose(ledger: &Ledger, chooser: Candidate, others: &[Candidate]) -> Option<usize> {
    let (points, openings) = (ledger.score(chooser.id).points(), ledger.openings(chooser.id));
    let is_rematch = |other: &Candidate| ledger.is_rematch(chooser.id, other.id);
    let may_play =
        |other: &Candidate| !is_rematch(other) || chooser.waited.min(other.waited) >= REMATCH_AFTER;
    let drawbacks = |other: &Candidate| {
        let gap = points.abs_diff(ledger.score(other.id).points());
        let due_the_same_seat = openings.signum() * ledger.openings(other.id).signum();
        (is_rematch(other), ledger.meetings(chooser.id, other.id), gap, due_the_same_seat)
    };
    let allowed = others.iter().enumerate().filter(|(_, other)| may_play(other));
    allowed.min_by_key(|(_, other)| drawbacks(other)).map(|(index, _)| index)
}

/// Whoever is further behind in openings gets this one.
fn seat(ledger: &Ledger, chooser: EntrantId, other: EntrantId) -> Pair {
    if ledger.openings(chooser) <= ledger.openings(other) {
        Pair { x: chooser, o: other }
    } else {
        Pair { x: other, o: chooser }
    }
}
