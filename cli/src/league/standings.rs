//! The entrants from first to last.

use std::cmp::Reverse;

use super::rating::{self, Pairing, Rating};
use super::schedule::Schedule;
use super::tally::{Tally, Totals};

/// A line of the table.
pub struct Standing<'a> {
    pub rank: usize,
    /// The place in the roster.
    pub member: usize,
    pub name: &'a str,
    pub totals: &'a Totals,
    pub rating: Rating,
}

/// Those with equal points share a rank.
pub fn rank<'a>(schedule: &Schedule<'a>, tally: &'a Tally) -> Vec<Standing<'a>> {
    let roster = schedule.roster;
    let pairings = schedule.pairs.iter().map(|&pair| Pairing::new(pair, &tally.observations(pair)));
    let ratings = rating::fit(roster.members.len(), &Vec::from_iter(pairings), roster.opponents());
    let ranked = &tally.totals[..roster.ranked];
    let standing = |(member, totals): (usize, &'a Totals)| {
        let is_ahead = |other: &&Totals| other.results.points() > totals.results.points();
        let rank = 1 + ranked.iter().filter(is_ahead).count();
        Standing { rank, member, name: roster.name(member), totals, rating: ratings[member] }
    };
    let mut standings = Vec::from_iter(ranked.iter().enumerate().map(standing));
    standings.sort_by_key(|it| (it.rank, Reverse(it.totals.results.wins)));
    standings
}
