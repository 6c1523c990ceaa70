//! Who plays whom next.

use std::cmp::Reverse;

use super::results::{EntrantId, Pair, Results};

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
pub fn pair(results: &Results, mut free: Vec<Candidate>) -> impl Iterator<Item = Pair> {
    free.sort_by_key(|candidate| (Reverse(candidate.waited), candidate.id));
    std::iter::from_fn(move || {
        while !free.is_empty() {
            let chooser = free.remove(0);
            if let Some(index) = choose(results, chooser, &free) {
                return Some(seat(results, chooser.id, free.remove(index).id));
            }
        }
        None
    })
}

fn choose(results: &Results, chooser: Candidate, others: &[Candidate]) -> Option<usize> {
    let (points, openings) = (results.score(chooser.id).points(), results.openings(chooser.id));
    let is_rematch = |other: &Candidate| results.is_rematch(chooser.id, other.id);
    let may_play =
        |other: &Candidate| !is_rematch(other) || chooser.waited.min(other.waited) >= REMATCH_AFTER;
    let drawbacks = |other: &Candidate| {
        let gap = points.abs_diff(results.score(other.id).points());
        let due_the_same_seat = openings.signum() * results.openings(other.id).signum();
        (is_rematch(other), results.meetings(chooser.id, other.id), gap, due_the_same_seat)
    };
    let allowed = others.iter().enumerate().filter(|(_, other)| may_play(other));
    allowed.min_by_key(|(_, other)| drawbacks(other)).map(|(index, _)| index)
}

/// Seats two entrants: whoever has opened less often plays X.
fn seat(results: &Results, chooser: EntrantId, other: EntrantId) -> Pair {
    if results.openings(chooser) <= results.openings(other) {
        Pair { x: chooser, o: other }
    } else {
        Pair { x: other, o: chooser }
    }
}
