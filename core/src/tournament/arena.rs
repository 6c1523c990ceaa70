//! Who plays whom next in an arena.

use std::cmp::Reverse;

use super::results::{EntrantId, Pair, Results, Totals};
use super::waiting::Candidate;
use crate::connection::Millis;

/// How long two who have just met wait for somebody else.
const REMATCH_AFTER: Millis = 8_000;

struct Seeker<'a> {
    id: EntrantId,
    waited: Millis,
    totals: &'a Totals,
    /// How often they have met the middle one of their possible opponents.
    usual_meetings: u32,
}

/// Pairs as many of those who are `free` as should play now, while so many others are `playing`.
///
/// Whoever has waited longest chooses first, so the one left over is the first to be served next
/// time. They get the opponent whom they have met least often, and of those the nearest in points.
pub fn pair(results: &Results, free: Vec<Candidate>, playing: usize) -> impl Iterator<Item = Pair> {
    let others = (free.len() + playing).saturating_sub(1);
    let mut free = Vec::from_iter(free.into_iter().map(|Candidate { id, waited }| {
        let totals = results.of(id);
        Seeker { id, waited, totals, usual_meetings: usual_meetings(totals, others) }
    }));
    free.sort_by_key(|seeker| (Reverse(seeker.waited), seeker.id));
    std::iter::from_fn(move || {
        while !free.is_empty() {
            let chooser = free.remove(0);
            if let Some(index) = choose(&chooser, &free) {
                return Some(results.seat(chooser.id, free.remove(index).id));
            }
        }
        None
    })
}

fn choose(chooser: &Seeker, others: &[Seeker]) -> Option<usize> {
    let may_play = |other: &Seeker| chooser.waited.min(other.waited) >= delay(chooser, other);
    let drawbacks = |other: &Seeker| {
        let own = chooser.totals;
        let theirs = other.totals;
        let gap = own.points().abs_diff(theirs.points());
        let due_the_same_seat = own.openings.signum() * theirs.openings.signum();
        (is_rematch(chooser, other), own.meetings_with(other.id), gap, due_the_same_seat)
    };
    let allowed = others.iter().enumerate().filter(|(_, other)| may_play(other));
    allowed.min_by_key(|(_, other)| drawbacks(other)).map(|(index, _)| index)
}

/// How long two must wait for anybody else. It doubles with each meeting beyond what is usual for
/// them, so friends who throw games cannot keep each other to themselves.
fn delay(one: &Seeker, other: &Seeker) -> Millis {
    let usual = one.usual_meetings.min(other.usual_meetings);
    let surplus = one.totals.meetings_with(other.id).saturating_sub(usual);
    match surplus.max(is_rematch(one, other).into()) {
        0 => 0,
        surplus => REMATCH_AFTER.saturating_mul(2u64.saturating_pow(surplus - 1)),
    }
}

fn is_rematch(one: &Seeker, other: &Seeker) -> bool {
    one.totals.last_opponent == Some(other.id) || other.totals.last_opponent == Some(one.id)
}

/// The median of an entrant's meetings with so many `others`. Unlike the least or the mean, it is
/// moved neither by a latecomer nor by a few friends.
fn usual_meetings(totals: &Totals, others: usize) -> u32 {
    let middle = others / 2;
    if totals.meetings.len() <= middle {
        return 0;
    }
    let mut meetings = Vec::from_iter(totals.meetings.values().copied());
    *meetings.select_nth_unstable_by_key(middle, |&count| Reverse(count)).1
}
